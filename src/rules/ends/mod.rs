//! The primitives of `rules.ends`.

mod blocks;
mod connect;
mod fewer;
mod insufficient;
mod line;
mod mate;
mod quiet;
mod reach;
mod repetition;
mod score;
mod shape;
mod stuck;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub(super) use connect::Connect;
pub(super) use line::InARow;
pub(super) use stuck::Stuck;

use super::primitive::kinds;
use super::{Figure, Ground, Kind, Misfit, Phrases, Rules, Suits};
use crate::game::program::{Counter, Ending, Guard, Program};
use crate::game::{Award, BySide, Cell, Game, Line, Side};

pub const ENDS: &[Kind<dyn EndPrimitive>] = kinds![
    line::InARow,
    connect::Connect,
    reach::Reach,
    stuck::Stuck,
    quiet::Quiet,
    repetition::Repetition,
    mate::Mate,
    insufficient::Insufficient,
    shape::Pictured,
    fewer::Fewer,
    score::Score,
    blocks::Blocks
];

#[derive(Clone, Debug)]
pub struct End {
    pub when: Arc<dyn EndPrimitive>,
    pub result: Award,
    pub scope: EndScope,
}

/// The keys that any end can have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct EndScope {
    /// The one side that it speaks of; by default either.
    pub side: Option<Side>,
    /// Its sentence in "How to play", or the key of a message. That of the first end with a winner is also the goal.
    #[schemars(length(max = 1000))]
    pub says: Option<String>,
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

    /// Any sentences that follow that one, and any picture.
    fn places(&self, _: &dyn Phrases) -> Vec<String> {
        Vec::new()
    }

    fn figure(&self) -> Option<Figure> {
        None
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
    pub fn new(when: Arc<dyn EndPrimitive>, result: Award) -> Self {
        Self { when, result, scope: EndScope::default() }
    }

    pub fn speaks_of(&self, side: Side) -> bool {
        self.scope.side.is_none_or(|own| own == side)
    }

    /// In a game for one, every end speaks of that one, after its move.
    pub(super) fn lower(&self, ground: &Ground<'_>, program: &Program) -> Ending {
        let is_made = self.when.is_made() || ground.rules.is_solitary;
        let holds = BySide::from_fn(|mover| {
            let subject = if is_made { mover } else { !mover };
            match self.speaks_of(subject) && ground.rules.sides().contains(&subject) {
                true => self.when.guard(ground, program, if self.when.is_made() { subject } else { !subject }),
                false => Guard::NEVER,
            }
        });
        Ending { holds, is_made, award: self.result }
    }

    pub(super) fn signature(&self) -> Option<String> {
        let result = match self.result {
            Award::Win => "win",
            Award::Lose => "lose",
            Award::Draw => "draw",
            Award::Most => "most",
            Award::Fewest => "fewest",
        };
        let side = self.scope.side.map(|side| format!(" for {side}")).unwrap_or_default();
        Some(format!("{} {result}{side}", self.when.signature()?))
    }
}
