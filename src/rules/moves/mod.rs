//! The primitives of `rules.moves`.

mod jump;
mod loops;
mod place;
mod step;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;

pub(super) use place::Place;

use super::primitive::kinds;
use super::{Course, Ground, Kind, Misfit, Phrases};
use crate::game::program::{Action, Program};
use crate::game::{Cell, Game, Rank, Side};

pub const MOVES: &[Kind<dyn MovePrimitive>] = kinds![place::Place, step::Step, jump::Jump, loops::Loop];

#[derive(Clone, Debug)]
pub struct MoveEntry {
    pub action: Arc<dyn MovePrimitive>,
    /// The pieces that may make it, if not all. A move that lifts none puts down this rank, or else men.
    pub by: Option<Rank>,
}

/// A picture of an unusual move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Some cells before and after, each `x`, `o` or `.`, with `/` between the rows.
    Cells([&'static str; 2]),
    Loop,
}

pub trait MovePrimitive: Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;

    /// Whether it moves a piece that is on the board.
    fn lifts(&self) -> bool {
        true
    }

    fn courses(&self) -> Vec<Course> {
        Vec::new()
    }

    /// For entry number `number`.
    fn misfit(&self, ground: &Ground<'_>, number: usize) -> Option<Misfit>;

    /// The actions of `side` that pick `cell` first. Those that lift a piece are then narrowed to the rank `by`.
    fn actions(&self, ground: &Ground<'_>, side: Side, cell: Cell, by: Option<Rank>) -> Vec<Action>;

    /// Adds whatever else it needs, once every entry has given its actions.
    fn amend(&self, _: &Ground<'_>, _: &mut Program) {}

    /// Its options, in the words of a weights file.
    fn signature(&self) -> Vec<String>;

    /// What a description of the game calls it: the end of a `title-with-` message.
    fn noun(&self) -> Option<&'static str>;

    /// For number `place` among the entries that are `alike`. It may leave `{piece}` to be filled.
    fn sentence(&self, say: &dyn Phrases, game: &Game, alike: &[&MoveEntry], place: usize) -> String;

    fn figure(&self) -> Option<Figure> {
        None
    }
}

impl MoveEntry {
    /// The message for the pieces that make it.
    pub fn piece(&self) -> &'static str {
        match self.by {
            None => "piece-any",
            Some(Rank::Man) => "piece-men",
            Some(Rank::King) => "piece-kings",
        }
    }
    pub(super) fn signature(&self) -> String {
        let by = self.by.map(|rank| if rank == Rank::King { "king" } else { "man" }.into());
        [self.action.name().into()].into_iter().chain(self.action.signature()).chain(by).join(" ")
    }
}

/// The words of the flags that are set.
fn flags<const N: usize>(flags: [(Option<bool>, &str); N]) -> impl Iterator<Item = String> {
    flags.into_iter().filter(|flag| flag.0 == Some(true)).map(|flag| flag.1.into())
}
