//! Searches for better weights of the evaluation function, by matches.
//!
//! `cargo bench --bench tune -- gomoku 1500` starts from the current weights and tries one change at a time, over
//! that many openings. It prints each improvement; the last line goes into `src/opponent/scoring/weights.rs`.

mod sparring;

use cssttt::internals::opponent::scoring::Weights;
use sparring::{FIRST_TUNING_SEED, Partner};

type Knob = fn(&mut Weights) -> &mut i32;

/// The slack is left alone, as it buys variety, which a match cannot value. A weight of 0 saves bytes in every page.
const KNOBS: [Knob; 10] = [
    |weights| &mut weights.defence,
    |weights| &mut weights.two,
    |weights| &mut weights.three,
    |weights| &mut weights.open_three,
    |weights| &mut weights.free_three,
    |weights| &mut weights.four,
    |weights| &mut weights.one,
    |weights| &mut weights.open_four,
    |weights| &mut weights.attack,
    |weights| &mut weights.pressure,
];

fn main() {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let game = sparring::line_game(&args.next().unwrap_or_else(|| "gomoku".into()));
    let openings: u64 = args.next().map_or(1500, |count| count.parse().expect("a number of openings"));
    // The weakest result is the one to raise.
    let strength = |weights: Weights| {
        let seeds = FIRST_TUNING_SEED..FIRST_TUNING_SEED + openings;
        let shares = Partner::of(&game).iter().map(|&partner| {
            let share = sparring::play_match(&game, weights, partner, seeds.clone()).share();
            eprint!("{} {share:.1}%  ", partner.name());
            share
        });
        shares.fold(f64::MAX, f64::min)
    };
    let mut best = Weights::for_rules(game.rules);
    let mut record = strength(best);
    println!("\n{record:.1}% {best:?}");
    for stride in [2, 4] {
        for knob in KNOBS {
            for direction in [1, -1] {
                let before = record;
                loop {
                    let mut tried = best;
                    *knob(&mut tried) += direction * (knob(&mut { best }).abs() / stride).max(4 / stride);
                    let Some(result) = tried.is_in_range().then(|| strength(tried)).filter(|&result| result > record)
                    else {
                        break;
                    };
                    (best, record) = (tried, result);
                    println!("\n{record:.1}% {best:?}");
                }
                if record > before {
                    break;
                }
            }
        }
    }
}
