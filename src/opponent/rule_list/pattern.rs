//! Rules on bitboards.

use super::{ReplyRule, RuleReason};
use crate::search::{Bits, Engine, State};

/// A rule without its reason. A slot in both `not_x` and `not_o` must be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitRule<const W: usize> {
    x: Bits<W>,
    o: Bits<W>,
    not_x: Bits<W>,
    not_o: Bits<W>,
    pub reply: u16,
}

impl<const W: usize> BitRule<W> {
    /// The rule that asks for `slots` to be as they are in `state`.
    pub fn like(state: State<W>, slots: Bits<W>, reply: usize) -> Self {
        let empty = slots - state.filled();
        Self { x: state.x & slots, o: state.o & slots, not_x: empty, not_o: empty, reply: reply as u16 }
    }

    pub fn always(reply: usize) -> Self {
        Self::like(State::START, Bits::NONE, reply)
    }

    pub fn from_rule(engine: &Engine<W>, rule: &ReplyRule) -> Self {
        let [x, o, empty, not_x, not_o] =
            [&rule.x, &rule.o, &rule.empty, &rule.not_x, &rule.not_o].map(|cells| engine.slots_of(cells));
        let reply = engine.cells.partition_point(|&cell| cell < rule.reply) as u16;
        Self { x, o, not_x: not_x | empty, not_o: not_o | empty, reply }
    }

    pub fn to_rule(self, engine: &Engine<W>, reason: RuleReason) -> ReplyRule {
        let empty = self.not_x & self.not_o;
        let [x, o, empty, not_x, not_o] =
            [self.x, self.o, empty, self.not_x - empty, self.not_o - empty].map(|slots| engine.cells_of(slots));
        ReplyRule { x, o, empty, not_x, not_o, reply: engine.cells[self.reply()], reason }
    }

    #[inline]
    pub fn reply(&self) -> usize {
        usize::from(self.reply)
    }

    #[inline]
    pub fn fires(&self, state: State<W>, playable: Bits<W>) -> bool {
        let unmet = (self.x - state.x) | (self.o - state.o) | (self.not_x & state.x) | (self.not_o & state.o);
        unmet.is_empty() & playable.has(self.reply())
    }

    /// The slots that have a literal.
    pub fn slots(&self) -> Bits<W> {
        self.x | self.o | self.not_x | self.not_o
    }

    pub fn without(self, slot: usize) -> Self {
        let [x, o, not_x, not_o] = [self.x, self.o, self.not_x, self.not_o].map(|slots| slots - Bits::only(slot));
        Self { x, o, not_x, not_o, ..self }
    }

    /// The inputs that a page must test: one for a mark, two for an empty cell.
    pub fn tests(&self) -> usize {
        self.x.len() + self.o.len() + self.not_x.len() + self.not_o.len()
    }
}
