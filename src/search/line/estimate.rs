//! Refuses hopeless games without enumerating them.
//!
//! This is Knuth's estimate of a tree's size, adapted to transpositions. Along a random game, the number of positions
//! at each ply is the number at the last, times the moves available, divided by the ways into the new position. The
//! ways in are never undercounted, so the average errs low. The games are seeded: every machine gets the same answer.

use crate::game::Side;
use crate::search::{Bits, Budget, Engine, State, TooLarge};

const GAMES: u32 = 200;

/// How far past the budget an estimate must be, so that chance does not refuse a game that fits.
const MARGIN: f64 = 2.0;

/// Which moves the positions are reached by.
#[derive(Clone, Copy)]
pub enum Manner {
    Legal,
    /// Takes a win and avoids a loss, as the search does.
    Sensible,
}

pub fn admit<const W: usize>(
    engine: &Engine<W>,
    from: State<W>,
    first: Side,
    manner: Manner,
    budget: Budget,
) -> Result<(), TooLarge> {
    let mut allowed = budget.positions as f64 * MARGIN * f64::from(GAMES);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..GAMES {
        let (mut state, mut turn, mut positions) = (from, first, 1.0);
        loop {
            let moves = moves(engine, state, turn, manner);
            let Some(slot) = moves.slots().nth(random.u32(..moves.len().max(1) as u32) as usize) else { break };
            state = state.with(turn, slot);
            let placed = state.of(turn) - from.filled();
            let ways_in = placed.slots().filter(|&slot| !engine.above(slot).meets(state.filled())).count();
            positions *= moves.len() as f64 / ways_in as f64;
            allowed -= positions * engine.weight() as f64;
            if allowed < 0.0 {
                return Err(budget.exceeded());
            }
            turn = !turn;
        }
    }
    Ok(())
}

fn moves<const W: usize>(engine: &Engine<W>, state: State<W>, turn: Side, manner: Manner) -> Bits<W> {
    let playable = engine.playable(state);
    match manner {
        Manner::Legal => engine.continuing(state, turn),
        Manner::Sensible if engine.winning(state, turn, playable).is_empty() => engine.safe(state, turn, playable),
        Manner::Sensible => Bits::NONE,
    }
}
