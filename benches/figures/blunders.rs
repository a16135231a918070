//! What `hard` overlooks in games that nobody has tuned it for.

use cssttt::internals::encode::circuit::Session;
use cssttt::internals::encode::{Effort, Encoding, Logic};
use cssttt::internals::game::{Game, Move, Outcome, Position, Side};
use cssttt::internals::search::{Budget, pick, play_out};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;

use crate::mixes;
use crate::report::{Targets, grouped, row, table};

/// No test uses this seed.
const SEED: u64 = 1_000;
const MIXES: usize = 300;
const LONGEST_SIDE: u8 = 6;
const GAMES: usize = 10;

/// Of the positions in which some moves are right and some are not, those where it chose wrongly.
#[derive(Clone, Copy, Default)]
struct Misses {
    chances: usize,
    missed: usize,
}

impl Misses {
    fn add(&mut self, moves: &[Move], reply: Move, is_right: impl Fn(Move) -> bool) {
        let right = moves.iter().filter(|&&it| is_right(it)).count();
        if (1..moves.len()).contains(&right) {
            self.chances += 1;
            self.missed += usize::from(!is_right(reply));
        }
    }
}

fn wins(game: &Game, position: &Position, legal: Move) -> bool {
    game.play(position, legal).outcome == Some(Outcome::Won(position.turn))
}

/// It neither loses nor lets the other side win at once.
fn is_safe(game: &Game, position: &Position, legal: Move) -> bool {
    let next = game.play(position, legal);
    let is_threatened = next.turn != position.turn && game.moves(&next).into_iter().any(|it| wins(game, &next, it));
    next.outcome != Some(Outcome::Won(!position.turn)) && !is_threatened
}

pub fn section(targets: &mut Targets) {
    let (mut rng, mut lost_wins, mut losses) = (Rng::with_seed(SEED), Misses::default(), Misses::default());
    let mut built = 0;
    for file in mixes::game_files(SEED, LONGEST_SIDE).take(MIXES) {
        let spec = mixes::load(&format!("{file}encoding = 'circuit'\nplay = {{ opponents = ['hard'], first = 'x' }}"));
        let unsolved = Effort { budget: Budget { positions: 0 }, ..Effort::default() };
        // A few are refused as too large for a page.
        let Ok(logic) = Logic::new(&spec, unsolved) else { continue };
        built += 1;
        let (Encoding::Circuit(machine), game) = (&logic.encoding, &spec.game) else { panic!("{file} is no circuit") };
        for seed in 0..GAMES {
            let mut page = Session::start(machine, Opponent::Hard, Side::X, seed % machine.seeds());
            play_out(game, game.start(Side::X), machine.limit_rule(), |position| {
                let moves = game.moves(position);
                if position.turn == Side::X {
                    return pick(&moves, &mut rng).inspect(|&chosen| page.play(chosen));
                }
                let reply = page.reply();
                match moves.iter().any(|&it| wins(game, position, it)) {
                    true => lost_wins.add(&moves, reply, |it| wins(game, position, it)),
                    false => losses.add(&moves, reply, |it| is_safe(game, position, it)),
                }
                Some(reply)
            });
        }
    }
    table(&format!("Blunders in {built} random mixes"), &["Chance to", "Positions", "Missed", "Share"]);
    for (what, Misses { chances, missed }) in [("Win at once", lost_wins), ("Avoid a loss in one", losses)] {
        let share = 100.0 * missed as f64 / chances as f64;
        row(&[what.into(), grouped(chances), grouped(missed), format!("{share:.2}%")]);
        targets.at_most(&format!("{what}: % missed"), share, 1.0);
    }
}
