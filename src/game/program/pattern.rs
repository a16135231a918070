//! Conditions on a few cells. Most rules are lists of them, so one can ask of any rule how a move would change it.

use super::Contents;
use crate::game::{Board, Cell};

/// Holds when each of its cells holds one of the contents beside it. A cell may come more than once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pattern(Vec<(Cell, Contents)>);

impl Pattern {
    pub fn new(facts: impl IntoIterator<Item = (Cell, Contents)>) -> Self {
        let mut facts: Vec<(Cell, Contents)> = facts.into_iter().collect();
        facts.sort_unstable();
        facts.dedup();
        Self(facts)
    }

    pub fn facts(&self) -> impl Iterator<Item = (Cell, Contents)> + Clone + '_ {
        self.0.iter().copied()
    }

    pub fn holds(&self, board: &Board) -> bool {
        self.facts().all(|(cell, contents)| contents.has(board[cell]))
    }

    pub fn touches(&self, cell: Cell) -> bool {
        self.facts().any(|(other, _)| other == cell)
    }

    /// What it lets `cell` hold.
    pub fn allows(&self, cell: Cell) -> Contents {
        self.facts().filter(|&(other, _)| other == cell).fold(!Contents::NONE, |all, (_, contents)| all & contents)
    }

    /// The cells on which it needs one of `contents`.
    pub fn cells_of(&self, contents: Contents) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.facts().filter(move |(_, needed)| needed.is_within(contents)).map(|(cell, _)| cell)
    }

    /// What is left to test once `known` holds, or `None` if that rules the pattern out.
    pub fn given(&self, known: &Pattern) -> Option<Pattern> {
        let is_possible = self.facts().all(|(cell, contents)| known.allows(cell).meets(contents));
        is_possible.then(|| self.only(|cell, contents| !known.allows(cell).is_within(contents)))
    }

    /// Only the facts that pass `keep`.
    pub fn only(&self, keep: impl Fn(Cell, Contents) -> bool) -> Pattern {
        Pattern(self.facts().filter(|&(cell, contents)| keep(cell, contents)).collect())
    }

    pub fn and(&self, other: &Pattern) -> Pattern {
        Pattern::new(self.facts().chain(other.facts()))
    }
}
