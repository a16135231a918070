//! The primitives of `rules.moves`.

mod castle;
mod change;
mod double_step;
mod en_passant;
mod fly;
mod jump;
mod leap;
mod loops;
mod place;
mod remove;
mod slide;
mod sow;
mod step;
mod swap;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;

pub(super) use place::Place;

use super::primitive::kinds;
use super::{Course, Ground, Kind, Misfit, Phrases, Scope, Suits};
use crate::game::program::{Action, Program};
use crate::game::{Cell, Game, Rank, Side};

pub const MOVES: &[Kind<dyn MovePrimitive>] = kinds![
    place::Place,
    step::Step,
    jump::Jump,
    loops::Loop,
    slide::Slide,
    leap::Leap,
    double_step::DoubleStep,
    en_passant::EnPassant,
    castle::Castle,
    fly::Fly,
    change::Change,
    remove::Remove,
    sow::Sow,
    swap::Swap
];

#[derive(Clone, Debug)]
pub struct MoveEntry {
    pub action: Arc<dyn MovePrimitive>,
    /// The pieces that may make it, if not all. A move that lifts none puts down this rank, or else men.
    pub by: Option<Rank>,
    pub scope: Scope,
}

/// A picture of an unusual move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Some cells, and perhaps what they become, in the symbols of a rule's picture and with `/` between the rows.
    Cells(Vec<String>),
    Loop,
}

impl Figure {
    fn cells(pictures: [&str; 2]) -> Self {
        Self::Cells(pictures.map(String::from).into())
    }
}

pub trait MovePrimitive: Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;

    fn suits(&self) -> Suits {
        Suits::Unnamed
    }

    /// Whether it is a way for a piece on the board to go somewhere.
    fn lifts(&self) -> bool {
        true
    }

    /// Whether it can bring a king onto the board, and whether it gives points.
    fn crowns(&self) -> bool {
        false
    }

    fn scores(&self) -> bool {
        false
    }

    fn courses(&self) -> Vec<Course> {
        Vec::new()
    }

    /// For entry number `number`.
    fn misfit(&self, ground: &Ground<'_>, number: usize) -> Option<Misfit>;

    /// The actions of `side` that pick `cell` first. Those that lift a piece are then narrowed to the rank `by`.
    fn actions(&self, ground: &Ground<'_>, side: Side, cell: Cell, by: Option<Rank>) -> Vec<Action>;

    /// Adds whatever else it needs, once every entry has given its actions.
    fn amend(&self, _: &Ground<'_>, _: &mut Program, _number: usize) {}

    /// Its options, in the words of a weights file.
    fn signature(&self) -> Vec<String> {
        Vec::new()
    }

    /// What a description of the game calls it: the end of a `title-with-` message.
    fn noun(&self) -> Option<&'static str> {
        None
    }

    /// For number `place` among the entries that are `alike`. It may leave `{piece}` to be filled.
    fn sentence(&self, say: &dyn Phrases, game: &Game, alike: &[&MoveEntry], place: usize) -> String;

    fn figure(&self) -> Option<Figure> {
        None
    }

    /// Whether each entry has a figure of its own.
    fn is_pictured(&self) -> bool {
        false
    }
}

impl MoveEntry {
    /// The message for the pieces that make it.
    pub fn piece(&self) -> &'static str {
        match self.by {
            None => "piece-any",
            Some(Rank::Man) => "piece-men",
            Some(Rank::King) => "piece-kings",
            Some(Rank::Named(_)) => "piece-named",
        }
    }

    pub(super) fn signature(&self) -> String {
        let by = self.by.map(|rank| match rank {
            Rank::Man => "man".into(),
            Rank::King => "king".into(),
            Rank::Named(letter) => char::from(letter).into(),
        });
        [self.action.name().into()]
            .into_iter()
            .chain(self.action.signature())
            .chain(by)
            .chain(self.scope.signature())
            .join(" ")
    }
}

/// A sentence for number `place` among the entries that are `alike`, which does not name the same piece again.
fn following(sentence: String, say: &dyn Phrases, alike: &[&MoveEntry], place: usize) -> String {
    let is_the_same_piece = place > 0 && alike[place - 1].by == alike[place].by;
    let piece = say.closer("piece-again", alike[place].piece());
    if is_the_same_piece { sentence.replace("{piece}", &say.text(piece)) } else { sentence }
}

/// The words of the flags that are set.
fn flags<const N: usize>(flags: [(Option<bool>, &str); N]) -> impl Iterator<Item = String> {
    flags.into_iter().filter(|flag| flag.0 == Some(true)).map(|flag| flag.1.into())
}
