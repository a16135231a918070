//! What a page says, in words that fit its rules and whoever plays.

mod endings;
mod puzzle;
mod record;
mod rules;

pub use endings::Given;

use super::seating::Seating;
use crate::encode::{Encoding, Logic};
use crate::game::{BySide, Game, Limit, Side};
use crate::rules::{Phrases, Rules};
use crate::spec::{Messages, Opponent, Pieces, Play, Record, Spec, Theme};

#[derive(Clone)]
pub struct Words<'a> {
    messages: &'a Messages,
    title: &'a str,
    description: Option<&'a str>,
    record: Option<&'a Record>,
    rules: &'a Rules,
    game: &'a Game,
    play: &'a Play,
    theme: &'a Theme,
    limit: Limit,
    /// What each seat is called.
    names: BySide<String>,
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
            Encoding::Circuit(machine) => machine.limit_rule(),
            Encoding::Selectors(_) => Limit { plies: spec.game.longest().unwrap_or_default(), is_a_rule: true },
        };
        Self { play: &logic.play, limit, ..Self::of(spec) }
    }

    /// The words of a game that has not been compiled.
    pub fn of(spec: &'a Spec) -> Self {
        let is_swapped = Seating::of(&spec.game, &spec.play) == Seating::Swapped;
        let names = BySide::from_fn(|seat| spec.text.get(&if is_swapped { !seat } else { seat }.to_string()).into());
        let (game, play) = (&spec.game, &spec.play);
        Self {
            messages: &spec.text,
            title: &spec.title,
            description: spec.description.as_deref(),
            record: spec.record.as_ref(),
            rules: &spec.rules,
            game,
            play,
            theme: &spec.theme,
            limit: play.limit(game),
            names,
        }
    }

    /// Where the switch decides who is which side, the same words with `{x}` and `{o}` left for the sheet to fill.
    pub fn seated(&self) -> Self {
        match Seating::of(self.game, self.play).varies() {
            true => Self { names: BySide::from_fn(|seat| format!("{{{seat}}}")), ..self.clone() },
            false => self.clone(),
        }
    }

    pub fn text(&self, key: &str) -> String {
        self.messages.naming(key, &self.names).replace("{moves}", &self.limit.plies.to_string())
    }

    pub fn name(&self, side: Side) -> String {
        self.names[side].clone()
    }

    /// Whether the page's limit can end a game that the rules would not.
    pub fn is_cut_short(&self) -> bool {
        self.play.puzzle.is_none() && self.game.longest().is_none_or(|longest| self.limit.plies < longest)
    }

    /// Whether such a game then has no result.
    pub fn is_left_unfinished(&self) -> bool {
        self.is_cut_short() && !self.limit.is_a_rule
    }

    fn phrase(&self, solo: String, named: String) -> Phrase {
        let offered = &self.play.opponents;
        match (offered[0] <= Opponent::Hard, offered[offered.len() - 1] > Opponent::Hard) {
            _ if self.game.traits.is_solitary => Phrase { named: solo.clone(), solo },
            (true, false) => Phrase { named: solo.clone(), solo },
            (false, _) => Phrase { solo: named.clone(), named },
            (true, true) => Phrase { solo, named },
        }
    }

    /// The message `STEM-x` or `STEM-o`, and in its place `STEM-you` or `STEM-computer`. The user's own words win.
    pub fn about(&self, stem: &str, side: Side) -> Phrase {
        let (named, solo) = (format!("{stem}-{side}"), format!("{stem}-{}", Self::player(side)));
        let is_own = |key: &str| self.messages.is_own(key);
        let keeps_name = !is_own(&solo) && (is_own(&named) || is_own(&side.to_string()));
        self.phrase(self.text(if keeps_name { &named } else { &solo }), self.text(&named))
    }

    fn number(&self, side: Side) -> String {
        self.text(if side == Side::X { "player-1" } else { "player-2" })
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
            Some(("won", side)) if self.game.traits.is_solitary => {
                let text = self.text(if side == "x" { "solved" } else { "failed" });
                self.phrase(text.clone(), text)
            }
            Some((stem, side)) => self.about(stem, if side == "x" { Side::X } else { Side::O }),
            None => self.phrase(self.text(hook), self.text(hook)),
        }
    }

    /// The label of the switch that lets the second seat start.
    pub fn switch(&self) -> Phrase {
        let Some(opener) = self.game.opener else { return self.about("first", Side::O) };
        let swap = |key: &str| self.text(key).replace("{side}", self.messages.get(&(!opener).to_string()));
        let named = if self.messages.is_own("first-o") && !self.messages.is_own("first-swap") {
            // The switch hands the opening side to that seat.
            let names = BySide { x: !opener, o: opener };
            self.messages.naming("first-o", &BySide::from_fn(|seat| self.messages.get(&names[seat].to_string()).into()))
        } else {
            swap("first-swap")
        };
        let solo = self.closer("first-swap-computer", "first-computer");
        let keeps_name = !self.messages.is_own(solo) && self.messages.is_own("first-o");
        self.phrase(if keeps_name { named.clone() } else { swap(solo) }, named)
    }

    /// Who sits on a side, and in smaller letters what else there is to say. The sheet adds the computer's level.
    pub fn seat(&self, side: Side) -> (Phrase, Phrase) {
        if self.game.traits.is_solitary {
            return (self.phrase(self.text("pieces-left"), String::new()), self.phrase(String::new(), String::new()));
        }
        let (player, is_own) =
            (self.text(&format!("seat-{}", Self::player(side))), self.messages.is_own(&side.to_string()));
        let number = self.number(side);
        // A side that is named after its mark would only repeat the piece beside it.
        let is_its_mark = !is_own
            && (self.theme.pieces == Pieces::Marks || self.theme.marks.is_some() || self.game.traits.only_shares);
        let name = if is_its_mark && !number.is_empty() { number } else { self.name(side) };
        let (first, second) = match player.is_empty() || is_own {
            true => (name.clone(), player),
            false => (player, if is_its_mark { String::new() } else { name.clone() }),
        };
        let second = if side == Side::X { second } else { String::new() };
        (self.phrase(first, name), self.phrase(second, String::new()))
    }

    /// A name for a seat that holds whichever side it plays.
    pub fn owner(&self, side: Side) -> String {
        match Seating::of(self.game, self.play).varies() {
            true => self.number(side),
            false => self.name(side),
        }
    }

    pub fn leads(&self, side: Side) -> String {
        self.text("leads").replace("{side}", &self.name(side))
    }

    pub fn passed(&self, side: Side) -> String {
        self.text("passed").replace("{side}", &self.name(side))
    }
}

impl Phrases for Words<'_> {
    fn text(&self, key: &str) -> String {
        Words::text(self, key)
    }

    fn unseated(&self, key: &str) -> String {
        self.messages.get(key).into()
    }

    fn piece_name(&self, name: &str) -> String {
        self.messages.piece_name(name)
    }

    fn stage(&self, name: &str) -> String {
        self.messages.stage(name)
    }

    fn own(&self, says: &str) -> String {
        if self.messages.has(says) { self.text(says) } else { says.into() }
    }

    fn closer<'k>(&self, closer: &'k str, usual: &'k str) -> &'k str {
        if self.messages.is_own(usual) && !self.messages.is_own(closer) { usual } else { closer }
    }
}
