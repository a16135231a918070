//! Conditions on a few cells. Most primitives are lists of them, which lets the computer ask of any such list how a
//! move would change it.

use crate::game::{Cell, Rank, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fact {
    Empty,
    Filled,
    Owned(Side),
    /// Empty, or held by the other side.
    NotOwned(Side),
    Is(Rank),
}

impl Fact {
    /// What knowing this about a cell says of another fact about it.
    fn decides(self, other: Fact) -> Option<bool> {
        match (self, other) {
            _ if self == other => Some(true),
            (Fact::Empty, _) => Some(matches!(other, Fact::NotOwned(_) | Fact::Is(Rank::Man))),
            (Fact::Owned(_) | Fact::Filled, Fact::Empty) => Some(false),
            (Fact::Owned(_), Fact::Filled) => Some(true),
            (Fact::Owned(_), Fact::Owned(_)) | (Fact::Is(_), Fact::Is(_)) => Some(false),
            (Fact::Owned(owner), Fact::NotOwned(side)) => Some(owner != side),
            (Fact::NotOwned(side), Fact::Owned(owner)) if owner == side => Some(false),
            _ => None,
        }
    }
}

/// Holds when all its facts do.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern(Vec<(Cell, Fact)>);

impl Pattern {
    pub fn new(facts: impl IntoIterator<Item = (Cell, Fact)>) -> Self {
        let mut facts: Vec<(Cell, Fact)> = facts.into_iter().collect();
        facts.sort_unstable();
        facts.dedup();
        Self(facts)
    }

    pub fn facts(&self) -> impl Iterator<Item = (Cell, Fact)> + Clone + '_ {
        self.0.iter().copied()
    }

    pub fn touches(&self, cell: Cell) -> bool {
        self.facts().any(|(other, _)| other == cell)
    }

    /// What is left to test once `known` holds, or `None` if that rules the pattern out.
    pub fn given(&self, known: &Pattern) -> Option<Pattern> {
        let mut rest = Vec::new();
        for (cell, fact) in self.facts() {
            match known.facts().filter(|&(other, _)| other == cell).find_map(|(_, known)| known.decides(fact)) {
                Some(false) => return None,
                Some(true) => {}
                None => rest.push((cell, fact)),
            }
        }
        Some(Pattern(rest))
    }

    /// Only the facts that pass `keep`.
    pub fn only(&self, keep: impl Fn(Cell, Fact) -> bool) -> Pattern {
        Pattern(self.facts().filter(|&(cell, fact)| keep(cell, fact)).collect())
    }

    pub fn and(&self, other: &Pattern) -> Pattern {
        Pattern::new(self.facts().chain(other.facts()))
    }
}
