//! Walks a page's tree in Rust, element by element. Where the page has layout take the greatest or the least, this does.

use super::super::Session;
use super::super::log::sign;
use super::super::session::Checked;
use super::super::wiring::{Phase, Stage};
use super::{EVEN, Tree};
use crate::game::{Move, Outcome, Side};
use crate::gates::Values;
use crate::opponent::ahead::Tried;
use crate::spec::TreeShape;

/// An imagined position.
pub struct Node<'m> {
    /// Its tip is the position's `.play`.
    page: Session<'m>,
    tree: &'m Tree,
    /// The `.choose` that ranks its moves, unless the game has ended.
    ranked: Option<Values>,
}

impl<'m> Node<'m> {
    /// The copy of the position that `page` shows, with the computer to move. `None` if the page has no trees.
    pub fn root(page: &Session<'m>) -> Option<Self> {
        let (log, mut page) = (&page.machine.log, page.clone());
        let tree = log.tree.as_ref()?;
        page.tip = page.tip.with(tree.root, page.tip[log.count] + 1).with(log.state, Phase::Computer.code());
        page.tip = page.tip.with(tree.thinker, sign(page.turn()));
        Some(Self::at(page, tree))
    }

    fn at(page: Session<'m>, tree: &'m Tree) -> Self {
        let ranked = page.outcome().is_none().then(|| page.evaluate(&page.tip, Stage::Choose, Checked::imagined(None)));
        Self { page, tree, ranked }
    }

    pub fn turn(&self) -> Side {
        self.page.turn()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.page.outcome()
    }

    /// The amount of each of [`Machine::aspects`](super::super::Machine::aspects). `None` once the game has ended.
    pub fn aspects(&self) -> Option<Vec<i32>> {
        let (ranked, aspects) = (self.ranked.as_ref()?, &self.page.machine.parts.aspects);
        Some(aspects.iter().map(|(_, amount)| ranked.of(amount)).collect())
    }

    /// The move of this rank, or the last sound one, and where it leads. `None` once the game has ended.
    pub fn after(&self, branch: u8) -> Option<(Move, Self)> {
        let (ranked, page) = (self.ranked.as_ref()?, &self.page);
        let is_a_follow_up = branch == 0 && ranked[self.tree.depth] >= TreeShape::BRANCHING_LEVELS as i32;
        let tried = (!is_a_follow_up).then(|| page.evaluate(ranked, Stage::Choose, Checked::imagined(Some(branch))));
        let next = page.with_tip(page.evaluate(tried.as_ref().unwrap_or(ranked), Stage::Play, Checked::imagined(None)));
        Some((next.move_in(&next.tip), Self::at(next, self.tree)))
    }

    fn tries(&self) -> impl Iterator<Item = (Move, Self)> + '_ {
        let count = self.ranked.as_ref().map_or(0, |ranked| ranked[self.tree.tries]);
        (0..count as u8).filter_map(|branch| self.after(branch))
    }

    /// The greatest loss below, and the last move that leads there. It stops at the first that reaches `enough`.
    fn worst(&self, enough: i32) -> (i32, Option<Move>) {
        let mut worst = (self.ranked.as_ref().unwrap_or(&self.page.tip)[self.tree.loss], None);
        for (answer, next) in self.tries() {
            let (loss, _) = next.worst(enough);
            worst = if loss >= worst.0 { (loss, Some(answer)) } else { worst };
            if worst.0 >= enough {
                break;
            }
        }
        worst
    }

    /// Every move that the root tries, in order.
    pub fn tried(&self) -> Vec<Tried> {
        let tried = |(legal, next): (Move, Self)| {
            let (loss, feared) = next.worst(i32::MAX);
            Tried { legal, feared, value: EVEN - loss }
        };
        self.tries().map(tried).collect()
    }

    /// The first of the branches with the least loss.
    pub(in super::super) fn best_branch(&self) -> u8 {
        let mut best = (i32::MAX, 0);
        for ((_, next), branch) in self.tries().zip(0..) {
            best = best.min((next.worst(best.0).0, branch));
        }
        best.1
    }
}
