//! What a page says, in words that fit its rules and whoever plays.

mod endings;
mod puzzle;
mod rules;

pub use rules::Figure;

use crate::css;
use crate::encode::{Encoding, Logic};
use crate::game::{Game, Side};
use crate::spec::{Messages, Opponent, Play, Spec};

pub struct Words<'a> {
    messages: &'a Messages,
    game: &'a Game,
    play: &'a Play,
    /// The plies after which the page calls the game.
    limit: u16,
}

/// A message in its two wordings. They are the same where the page needs only one.
pub struct Phrase {
    /// For one person against the computer, such as "You win!".
    pub solo: String,
    /// For two people or two computers, such as "Red wins!".
    pub named: String,
}

impl Phrase {
    pub fn varies(&self) -> bool {
        self.solo != self.named
    }
}

impl<'a> Words<'a> {
    pub fn new(spec: &'a Spec, logic: &'a Logic) -> Self {
        let limit = match &logic.encoding {
            Encoding::Circuit(machine) => machine.limit(),
            Encoding::Selectors(_) => spec.game.longest().unwrap_or_default(),
        };
        Self { messages: &spec.text, game: &spec.game, play: &logic.play, limit }
    }

    pub fn text(&self, key: &str) -> String {
        self.messages.get(key).replace("{moves}", &self.limit.to_string())
    }

    /// A message that the page can do without: empty unless it is in the page's language.
    pub fn optional(&self, key: &str) -> String {
        if self.messages.speaks(key) { self.text(key) } else { String::new() }
    }

    pub fn name(&self, side: Side) -> String {
        self.text(&side.to_string())
    }

    /// Whether the page's limit can end a game that the rules would not.
    pub fn is_cut_short(&self) -> bool {
        self.play.puzzle.is_none() && self.game.longest().is_none_or(|longest| self.limit < longest)
    }

    fn phrase(&self, solo: String, named: String) -> Phrase {
        let offered = &self.play.opponents;
        match (offered[0] <= Opponent::Hard, offered[offered.len() - 1] > Opponent::Hard) {
            (true, false) => Phrase { named: solo.clone(), solo },
            (false, _) => Phrase { solo: named.clone(), named },
            (true, true) => Phrase { solo, named },
        }
    }

    /// The message `STEM-x` or `STEM-o`, and in its place `STEM-you` or `STEM-computer`. The user's own words win.
    pub fn about(&self, stem: &str, side: Side) -> Phrase {
        let (named, solo) = (format!("{stem}-{side}"), format!("{stem}-{}", Self::player(side)));
        let is_own = |key: &str| self.messages.is_own(key);
        let keeps_name =
            !is_own(&solo) && (is_own(&named) || is_own(&side.to_string()) || !self.messages.speaks(&solo));
        self.phrase(self.text(if keeps_name { &named } else { &solo }), self.text(&named))
    }

    fn player(side: Side) -> &'static str {
        if side == Side::X { "you" } else { "computer" }
    }

    /// The text of a `data-status`.
    pub fn status(&self, hook: &str) -> Phrase {
        if let Some(solved) = self.solved().filter(|_| hook == "won-x") {
            return self.phrase(solved.clone(), solved);
        }
        match hook.split_once('-') {
            Some((stem, side)) => self.about(stem, if side == "x" { Side::X } else { Side::O }),
            None => self.phrase(self.text(hook), self.text(hook)),
        }
    }

    /// Who sits on a side, and in smaller letters what else there is to say. The sheet adds the computer's level.
    pub fn seat(&self, side: Side) -> (Phrase, Phrase) {
        let (player, name) = (self.optional(&format!("seat-{}", Self::player(side))), self.name(side));
        let (first, second) = match (player.is_empty(), self.messages.is_own(&side.to_string())) {
            (true, _) | (_, true) => (name.clone(), player),
            _ => (player, name.clone()),
        };
        let second = if side == Side::X { second } else { String::new() };
        (self.phrase(first, name), self.phrase(second, String::new()))
    }

    /// A message that something will follow, as a CSS string.
    pub fn spaced(text: &str) -> String {
        css::string(&format!("{text} "))
    }

    pub fn passed(&self, side: Side) -> String {
        self.optional("passed").replace("{side}", &self.name(side))
    }
}
