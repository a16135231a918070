//! The primitives of `rules.ends`.

mod connect;
mod insufficient;
mod line;
mod mate;
mod quiet;
mod reach;
mod repetition;
mod stuck;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub(super) use line::InARow;
pub(super) use stuck::Stuck;

use super::primitive::kinds;
use super::{Ground, Kind, Misfit, Phrases, Rules, Suits};
use crate::game::program::{Counter, Ending, Guard, Program};
use crate::game::{Award, Cell, Game, Line, Side};

pub const ENDS: &[Kind<dyn EndPrimitive>] = kinds![
    line::InARow,
    connect::Connect,
    reach::Reach,
    stuck::Stuck,
    quiet::Quiet,
    repetition::Repetition,
    mate::Mate,
    insufficient::Insufficient
];

#[derive(Clone, Debug)]
pub struct End {
    pub when: Arc<dyn EndPrimitive>,
    pub result: Award,
}

/// A cell to point at, what a side has done there, and a fix.
pub type Achievement = (Cell, String, &'static str);

/// An end's messages are `when-NAME`, `end-NAME` and `title-NAME`, unless it says otherwise.
pub trait EndPrimitive: Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;

    fn suits(&self) -> Suits {
        Suits::Both
    }

    /// Whether the mover makes it. Otherwise its result speaks of the side to move.
    fn is_made(&self) -> bool;

    /// Whether it can only be a draw, which then goes without saying.
    fn only_draws(&self) -> bool {
        false
    }

    /// Whether it is about pieces in a row, and the rows.
    fn is_a_row(&self) -> bool {
        false
    }

    fn lines(&self, _: &Ground<'_>) -> Vec<Line> {
        Vec::new()
    }

    fn misfit(&self, _: &Ground<'_>) -> Option<Misfit> {
        None
    }

    /// What it needs counted. It is then the last of the program's counters.
    fn counter(&self, _: &Rules) -> Option<Counter> {
        None
    }

    /// Whether it holds after a turn of `mover`.
    fn guard(&self, ground: &Ground<'_>, program: &Program, mover: Side) -> Guard;

    /// A fix, if `other`, a different end, can never get its say beside this one, which `comes_first` or not.
    fn forestalls(&self, _other: &dyn Any, _comes_first: bool) -> Option<&'static str> {
        None
    }

    /// Why it can never hold, and a fix.
    fn obstacle(&self, _: &Game, _: &Ending) -> Option<(String, &'static str)> {
        None
    }

    /// How `side` meets it at the start.
    fn achievement(&self, _: &Game, _: &Ending, _: Side) -> Option<Achievement> {
        None
    }

    /// Its words in a weights file. `None` if no weight could depend on it.
    fn signature(&self) -> Option<String> {
        Some(self.name().into())
    }

    /// In the few English words of `cssttt games`.
    fn outline(&self) -> String;

    fn title(&self, text: &dyn Fn(&str) -> String) -> String {
        text("title-other")
    }

    /// The message that gives it as the goal of the game.
    fn goal(&self, _: &dyn Phrases, _: &Game, _: Award) -> Option<&'static str> {
        None
    }

    /// What follows "If" in the rules, for ending number `number`.
    fn condition(&self, say: &dyn Phrases, game: &Game, _number: usize) -> String {
        self.fill(say, game, &format!("when-{}", self.name()))
    }

    /// The message that says why the game has ended.
    fn reason(&self, _: &dyn Phrases, _: &Game, _: Award) -> String {
        format!("end-{}", self.name())
    }

    /// A message with its particulars filled in.
    fn fill(&self, say: &dyn Phrases, _: &Game, key: &str) -> String {
        say.text(key)
    }
}

impl dyn EndPrimitive {
    pub(super) fn is<P: EndPrimitive>(&self) -> bool {
        (self as &dyn Any).is::<P>()
    }
}

impl End {
    pub(super) fn signature(&self) -> Option<String> {
        let result = match self.result {
            Award::Win => "win",
            Award::Lose => "lose",
            Award::Draw => "draw",
            Award::Most => "most",
            Award::Fewest => "fewest",
        };
        Some(format!("{} {result}", self.when.signature()?))
    }
}
