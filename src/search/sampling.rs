//! Refuses hopeless games of any kind without enumerating them.
//!
//! Random games meet positions as a survey meets species. Many that turn up in one game only, beside few that turn up
//! in two, mean that most are still unseen: Anne Chao's estimate of those is once² / (2 × twice), and it errs low. The
//! games are seeded, so every machine gets the same answer.

use rustc_hash::FxHashMap;

use super::key::{Key, Keys};
use crate::game::{Game, Position};

/// How far past the budget an estimate must be, so that chance does not refuse a game that fits.
const MARGIN: f64 = 1.25;
/// The survey may play this fraction of the moves that the budget allows.
const SHARE: u64 = 32;
/// A survey that is not worth making.
const FEWEST_PLIES: u64 = 4_096;
const LONGEST_GAME: usize = 200;

#[derive(Default)]
struct Sightings {
    games: u32,
    last_game: u32,
    moves: usize,
}

/// Whether the positions that follow `roots` have far more than `most_moves` moves between them.
pub(super) fn is_hopeless(game: &Game, roots: &[Position], keys: &Keys, most_moves: u64) -> bool {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(1), FxHashMap::<Key, Sightings>::default());
    let (mut plies, mut next_count) = (0, FEWEST_PLIES);
    for (number, root) in (1..).zip(roots.iter().cycle()).take_while(|_| most_moves / SHARE >= FEWEST_PLIES) {
        let mut position = root.clone();
        for _ in 0..LONGEST_GAME {
            let (moves, sightings) = (game.moves(&position), seen.entry(keys.key(&position)).or_default());
            let games = sightings.games + u32::from(sightings.last_game != number);
            *sightings = Sightings { games, last_game: number, moves: moves.len() };
            plies += 1;
            let Some(&legal) = moves.get(random.u32(..moves.len().max(1) as u32) as usize) else { break };
            position = game.play(&position, legal);
        }
        if plies >= next_count {
            let estimate = estimate_of_moves(&seen);
            let is_hopeless = estimate > most_moves as f64 * MARGIN;
            // A survey that costs as much as the whole game has nothing left to save.
            if is_hopeless || estimate < (plies * 8) as f64 || plies > most_moves / SHARE {
                return is_hopeless;
            }
            next_count = plies + plies / 2;
        }
    }
    false
}

fn estimate_of_moves(seen: &FxHashMap<Key, Sightings>) -> f64 {
    let moves_of = |games: u32| seen.values().filter(|it| it.games == games).map(|it| it.moves).sum::<usize>() as f64;
    let (once, twice) = (moves_of(1), moves_of(2));
    seen.values().map(|it| it.moves).sum::<usize>() as f64 + once * once / (2.0 * twice + once.sqrt() + 1.0)
}
