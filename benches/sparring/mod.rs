//! Matches between the evaluation function and fixed partners.

mod partners;

use std::ops::Range;

use cssttt::internals::game::{Game, LineGame, Move, Outcome, Position, Side};
use cssttt::internals::opponent::scoring::{Judge, Scorer, Weights};
use cssttt::internals::spec::{Source, Spec};
use itertools::Itertools;
pub use partners::Partner;

/// Published figures use the openings below this seed, and tuning those from it up.
pub const FIRST_TUNING_SEED: u64 = 500;
/// As on the page.
const MOVE_LIMIT: u16 = 120;

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Score {
    pub fn add(&mut self, outcome: Outcome, side: Side) {
        match outcome {
            Outcome::Won(winner) if winner == side => self.won += 1,
            Outcome::Won(_) => self.lost += 1,
            Outcome::Draw => self.drawn += 1,
        }
    }

    /// The share of the points, in percent.
    pub fn share(self) -> f64 {
        100.0 * (f64::from(self.won) + f64::from(self.drawn) / 2.0) / f64::from(self.won + self.drawn + self.lost)
    }
}

pub fn built_in(name: &str) -> Spec {
    Spec::load(&Source::built_in(name).expect("a built-in"), &[]).expect("built-ins are valid")
}

pub fn line_game(name: &str) -> LineGame {
    built_in(name).game.as_line().expect("a line game").clone()
}

/// Two games from each opening, with the colours swapped.
pub fn play_match(line: &LineGame, weights: Weights, partner: Partner, openings: Range<u64>) -> Score {
    let game = Game::from(&line.clone());
    let mut score = Score::default();
    for seed in openings {
        let mut rng = fastrand::Rng::with_seed(seed);
        let opening = opening(&game, &mut rng);
        let opened = Scorer::new(line, Judge::new(line.rules, weights), &opening.board);
        for side in Side::BOTH {
            let (mut position, mut scorer) = (opening.clone(), opened.clone());
            let outcome = loop {
                if let Some(outcome) = position.outcome {
                    break outcome;
                }
                let best =
                    if position.turn == side { scorer.best(side) } else { partner.best(line, &position.board, !side) };
                let cell = best[rng.u32(..best.len() as u32) as usize];
                scorer.place(position.turn, cell);
                position = game.play_within(&position, Move::place(cell), MOVE_LIMIT);
            };
            score.add(outcome, side);
        }
    }
    score
}

/// Two to four random moves: in any column under gravity, otherwise within three cells of the centre.
fn opening(game: &Game, rng: &mut fastrand::Rng) -> Position {
    let grid = game.grid();
    let central = |each: &Move| {
        (2 * grid.row(each.to) + 1 - grid.rows).abs() <= 6 && (2 * grid.column(each.to) + 1 - grid.columns).abs() <= 6
    };
    (0..rng.u32(2..=4)).fold(game.start(Side::X), |position, _| {
        let moves = game.moves(&position).into_iter().filter(central).collect_vec();
        game.play(&position, moves[rng.u32(..moves.len() as u32) as usize])
    })
}
