//! `[play]` and `encoding`: what the page offers its visitor.

use std::fmt;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::keys::GameFile;
use super::layers::Layers;
use super::puzzle;
use super::refusals::refuse;
use super::setup::{LAYOUT, LINKS, START};
use super::{Problem, TreeShape};
use crate::game::{Game, Limit, Position, Puzzle, Side};

const FIRST: &str = "rules.first";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EncodingChoice {
    #[default]
    Auto,
    Selectors,
    Circuit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum First {
    #[default]
    Choose,
    X,
    O,
}

impl First {
    /// The sides that may move first.
    pub fn sides(self) -> &'static [Side] {
        match self {
            First::Choose => &Side::BOTH,
            First::X => &[Side::X],
            First::O => &[Side::O],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Easy,
    Medium,
    Hard,
    Friend,
    Watch,
}

impl Opponent {
    /// Whether the computer plays as well as it can.
    pub fn plays_hard(self) -> bool {
        matches!(self, Opponent::Hard | Opponent::Watch)
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Opponent::Easy => "easy",
            Opponent::Medium => "medium",
            Opponent::Hard => "hard",
            Opponent::Friend => "friend",
            Opponent::Watch => "watch",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    /// Sorted, without repeats, and never empty.
    pub opponents: Vec<Opponent>,
    pub first: First,

    /// In plies, from 1 to [`Limit::MOST_PLIES`].
    pub max_moves: Option<u16>,
    pub puzzle: Option<Puzzle>,
    /// `None` leaves it to the size of the circuit.
    pub look_ahead: Option<TreeShape>,
}

impl Play {
    /// The deepest log that still leaves a fragment room under a host 40 levels deep.
    pub const USUAL_MOVES: u16 = 228;

    /// Where a page of `game` stops.
    pub fn limit(&self, game: &Game) -> Limit {
        let longest = game.longest().unwrap_or(u16::MAX);
        let plies = self.max_moves.unwrap_or(Self::USUAL_MOVES - game.most_choices()).min(longest).max(1);
        Limit { plies, is_a_rule: self.max_moves.is_some() || plies >= longest }
    }

    pub fn offers(&self, opponent: Opponent) -> bool {
        self.opponents.contains(&opponent)
    }

    /// Whether the visitor has anything to choose before a game.
    pub fn has_settings(&self) -> bool {
        self.opponents.len() > 1 || self.first == First::Choose
    }

    /// Whether an opponent on offer plays at random.
    pub fn uses_chance(&self) -> bool {
        self.offers(Opponent::Easy) || self.offers(Opponent::Medium)
    }

    /// The strongest computer on offer, or else the first opponent.
    pub fn preselected(&self) -> Opponent {
        self.opponents.iter().copied().rfind(|&opponent| opponent <= Opponent::Hard).unwrap_or(self.opponents[0])
    }

    pub(super) fn resolve(file: &GameFile, game: &Game, layers: &Layers) -> Result<Self, Problem> {
        let usual = [Opponent::Easy, Opponent::Medium, Opponent::Hard, Opponent::Friend];
        let opponents = file.play.opponents.as_deref().unwrap_or(&usual).iter().copied().sorted().dedup().collect();
        let max_moves = file.play.max_moves.map(|asked| move_limit(asked, game, layers)).transpose()?;

        let look_ahead = file.play.look_ahead.as_ref().map(|widths| TreeShape::read(widths, layers)).transpose()?;
        let mut play = match file.play.win_in {
            Some(moves) => puzzle::play(moves, file, game, layers)?,
            None => Self { opponents, first: file.play.first.unwrap_or_default(), max_moves, puzzle: None, look_ahead },
        };
        if game.traits.is_solitary {
            play.fit_to_one_player(layers)?;
        }
        if file.encoding == Some(EncodingChoice::Selectors) {
            play.fit_to_selectors(game, layers)?;
        }
        let mut openers = play.first.sides().iter().map(|&seat| game.opener.unwrap_or(seat));
        if let Some(side) = openers.find(|&side| game.start(side).outcome.is_some()) {
            let (reason, help) = match game.moves(&Position { outcome: None, ..game.start(side) }).is_empty() {
                true => ("has no move", "leave that side a move, or set `play.first`"),
                false => ("has nothing to play for", "draw a start in which none of `rules.ends` holds yet"),
            };
            let message = format!("the start is already over when {side} moves first: {side} {reason}");
            return Err(refuse(layers, &[START], message, help));
        }
        Ok(play)
    }

    /// Nobody plays a record, so each seat is its own side, and the page names both.
    pub(super) fn of_a_record(file: &GameFile, game: &Game, layers: &Layers) -> Result<Self, Problem> {
        if layers.is_own(puzzle::WIN_IN) {
            let message = format!("`{}` makes a puzzle, and a record is only shown", puzzle::WIN_IN);
            return Err(layers.problem(puzzle::WIN_IN, message, "remove it, or else [record]"));
        }
        let count = |side: Side| game.start.pieces(side).count();
        let has_just_placed = game.traits.only_adds_pieces() && count(Side::X) > count(Side::O);
        let first = match (game.opener, file.play.first) {
            (Some(Side::O), _) | (None, Some(First::O)) => First::O,
            (None, None | Some(First::Choose)) if has_just_placed => First::O,
            _ => First::X,
        };
        Ok(Self { opponents: vec![Opponent::Friend], first, max_moves: None, puzzle: None, look_ahead: None })
    }

    /// One person plays, as friends do.
    fn fit_to_one_player(&mut self, layers: &Layers) -> Result<(), Problem> {
        let clashes = [
            ("play.opponents", self.opponents != [Opponent::Friend]),
            ("play.first", self.first != First::X),
            (FIRST, true),
        ];
        if let Some((key, _)) = clashes.into_iter().find(|&(key, clashes)| clashes && layers.is_set_by_user(key)) {
            return Err(layers.problem(key, "`rules.players` is 1, so nobody else moves", format!("remove `{key}`")));
        }
        (self.opponents, self.first) =
            (if self.puzzle.is_some() { vec![Opponent::Hard] } else { vec![Opponent::Friend] }, First::X);
        Ok(())
    }

    /// Refuses what the user asked of selectors that only a circuit can do, and drops what only the built-in asked.
    fn fit_to_selectors(&mut self, game: &Game, layers: &Layers) -> Result<(), Problem> {
        let watches = self.offers(Opponent::Watch) && layers.is_set_by_user("play.opponents");
        let needs = [
            (game.as_line().is_none(), "encoding", "a game that is more than marks in a row", ""),
            (watches, "play.opponents", "the opponent `watch`", ", or remove `watch`"),
            (layers.is_set_by_user("play.max-moves"), "play.max-moves", "`play.max-moves`", ", or remove the limit"),
        ];
        if let Some((_, key, what, otherwise)) = needs.into_iter().find(|&(needed, ..)| needed) {
            let message = format!("{what} needs the circuit encoding, but `encoding` is \"selectors\"");
            let help = format!("set `encoding` to \"circuit\" or \"auto\"{otherwise}");
            return Err(layers.problem(layers.culprit(&[key, "encoding"]), message, help));
        }
        self.opponents.retain(|&opponent| opponent != Opponent::Watch);
        self.max_moves = self.max_moves.filter(|_| self.puzzle.is_some());
        Ok(())
    }
}

/// A later layer's own start or `play.first` says for itself who has which pieces, and so drops `rules.first`.
pub(super) fn with_opener(game: Game, file: &GameFile, layers: &Layers) -> Result<Game, Problem> {
    if game.traits.names_pieces {
        let help = format!("remove `{FIRST}`, and write w or b after the rows of `{START}`");
        return file.rules.first.map_or(Ok(game), |_| Err(layers.problem(FIRST, "a FEN says which side opens", help)));
    }
    let stands = [START, LAYOUT, LINKS, "play.first"].iter().all(|key| layers.layer(key) <= layers.layer(FIRST));
    // So do words of the user's own about a seat.
    let is_contradicted = !layers.is_set_by_user(FIRST) && super::messages::speaks_of_seats(&file.text);
    let opener = file.rules.first.filter(|_| stands && !is_contradicted && !game.traits.is_solitary);
    if opener.is_some() && game.as_line().is_some() && game.start.marks() > 0 {
        let message = format!("`{FIRST}` needs an empty start in a game of marks in a row");
        return Err(layers.problem(FIRST, message, "remove it, and say who starts with `play.first`"));
    }
    if opener == Some(Side::O) && file.play.win_in.is_some() {
        let message = format!("`{}` makes a puzzle, and x always moves first", puzzle::WIN_IN);
        return Err(layers.problem(FIRST, message, format!("remove `{FIRST}`, and draw the side to move as x")));
    }
    Ok(if opener.is_some() && file.play.win_in.is_none() {
        game.starting_with(game.start.clone(), opener)
    } else {
        game
    })
}

fn move_limit(asked: u64, game: &Game, layers: &Layers) -> Result<u16, Problem> {
    // To choose a promotion takes a level of the page.
    let most = Limit::MOST_PLIES - game.most_choices();
    if asked > most.into() && game.longest().is_none_or(|longest| longest > most) {
        let help = format!("set it to {most} or less: each move nests the page deeper, and browsers stop there");
        return Err(layers.problem("play.max-moves", format!("a page cannot hold {asked} moves"), help));
    }
    Ok(asked.min(most.into()) as u16)
}
