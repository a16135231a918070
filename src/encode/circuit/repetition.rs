//! How often the position has stood before.
//!
//! Each position is packed, whole, into a few words, and the next ply files them in a slot. Where the rules count the
//! plies that could still be undone, that count names the slot, so few are needed: whatever an older slot still holds
//! can never come round again.

use itertools::Itertools;

use super::book::{Digit, words};
use super::log::Log;
use super::wiring::{CHOOSE, PLAY, Topic, Wiring};
use crate::game::Game;
use crate::gates::{Expr, Graph, Var};

/// A style query skips this many slots at a time, until a position has been filed among them.
const SLOTS_A_BLOCK: i32 = 16;

/// How often the position has stood, this time included. Its `digits` tell it from every other.
pub(super) fn count(graph: &mut Graph<Wiring>, log: &Log, game: &Game, counters: &[Var], digits: &[Digit]) -> Expr {
    if game.program.repetitions().is_none() {
        return 1.into();
    }
    let (slot, slots) = match game.run_of_returns {
        Some(counter) => (counters[counter], game.program.counters[counter].most.min(log.levels)),
        None => (log.count, log.levels),
    };
    let blocks = graph.state("seen-blocks", 0);
    let note = "For repetition: --now is the position, and --seen holds the earlier ones.";
    let now = graph.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
        gates.set(blocks, (slot.get() + (SLOTS_A_BLOCK - 1)).quotient(SLOTS_A_BLOCK));
        words(digits).into_iter().map(|word| gates.publish("now#", word)).collect_vec()
    });
    let seen = (0..i32::from(slots)).map(|number| {
        let copies = now.iter().map(|_| graph.sparse("seen#", -1)).collect_vec();
        let wiring =
            Wiring::new(Topic::Verdicts, CHOOSE).when_is(slot, number).note("A move files the position before it.");
        graph.assign(wiring, copies.iter().copied().zip(now.clone()));
        copies
    });
    let seen = seen.collect_vec();
    let all_blocks = seen.len().div_ceil(SLOTS_A_BLOCK as usize) as i32;
    let matches = seen.chunks(SLOTS_A_BLOCK as usize).zip(1..).map(|(slots, block)| {
        let differences = slots.iter().map(|copies| {
            let gaps =
                copies.iter().zip(&now).flat_map(|(&copy, word)| [word.clone() - copy, copy.get() - word.clone()]);
            Expr::greatest(gaps).positive()
        });
        let wiring = Wiring::new(Topic::Verdicts, PLAY).when_in(blocks, block..=all_blocks);
        graph.block(wiring.note("--stood counts the slots that hold this very position."), |gates| {
            gates.copy("stood#", Expr::from(slots.len() as i32) - Expr::sum(differences))
        })
    });
    Expr::sum(matches.collect_vec()) + 1
}
