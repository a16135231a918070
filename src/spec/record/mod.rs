//! Moves as people write them, and `[record]`: a played game with its annotations, or a diagram.
//!
//! A record is cut into [`words`], each of which keeps its place. The game's [`notation`] says what a word names, and
//! the position says which moves that means: `c3d4` is two moves while pieces are placed, and one once they move.

mod algebraic;
pub(super) mod file;
mod line;
mod notation;
mod reader;
mod remark;
mod signs;
mod words;

pub use line::{Line, Turn};
pub use notation::written;
pub(super) use reader::Played;
pub use remark::{Drawing, Remark};
pub(super) use words::DASHES;

use super::fen::Fen;
use super::keys::RecordKeys;
use super::layers::Layers;
use super::problem::{TextPlace, quoted};
use super::{Pieces, Play, Problem, Theme};
use crate::count::counted;
use crate::game::{BySide, Cell, Game, Outcome, Position, Side};
use file::{FILE, Tags};
use line::{Count, LineReader};
use reader::Reader;
use words::{Semicolon, Verdict, Word, WordKind};

const MOVES: &str = "record.moves";
const MARKED: &str = "record.marked";
pub(super) const GAME: &str = "record.game";

#[derive(Clone, Debug)]
pub struct Record {
    /// Without turns, the record is a diagram.
    pub line: Line,
    /// The side that opens a whole game, and whose name and score are written first.
    pub leader: Side,
    pub players: BySide<Player>,
    /// Such as the event and the date.
    pub occasion: Vec<String>,
    /// By the rules, or else as the record says.
    pub outcome: Option<Outcome>,
    /// Whether the board is first shown from the side of `o`.
    pub is_turned: bool,
    /// The cells from square 1, if its moves name them by number.
    pub squares: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub name: Option<String>,
    pub rating: Option<String>,
}

/// The game that a record is of.
pub(super) struct Setting<'a> {
    pub game: &'a Game,
    /// Its start, where pieces have names.
    pub fen: Option<&'a Fen>,
    pub play: &'a Play,
    pub theme: &'a Theme,
}

impl Record {
    pub fn is_a_diagram(&self) -> bool {
        self.line.turns.is_empty()
    }

    /// The result as a record ends with it.
    pub fn score(&self, outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::Won(side) if side == self.leader => "1-0",
            Outcome::Won(_) => "0-1",
            Outcome::Draw | Outcome::Unfinished => "½-½",
        }
    }

    pub(super) fn read(keys: &RecordKeys, setting: &Setting<'_>, layers: &Layers) -> Result<Self, Problem> {
        let game = setting.game;
        let reader = Reader::new(game, game.start(setting.play.first.sides()[0]));
        let semicolon = Semicolon::in_a_record(layers);
        let words = reader.regrouped(words::split(&text(keys, layers)?, semicolon)?);
        let (tags, has_moves) = (Tags::of(&words), words.iter().any(|word| word.kind == WordKind::Moves));
        check_variant(&tags, layers)?;
        let (start, number) = start(setting, &tags, has_moves)?;
        let first = Count::first(game, &start, number);
        let mut line = LineReader { game, semicolon, turns: 0 }.read(&words, start, first, 0)?;
        line.remark.say(keys.caption.as_deref().unwrap_or_default());
        if let Some(marked) = &keys.marked {
            line.remark.draw(&layers.text_place(MARKED, marked), &reader.notation)?;
        }
        let leader = game.opener.filter(|_| !game.traits.names_pieces).unwrap_or(Side::X);
        let colours = match setting.theme.pieces {
            Pieces::Stones => BySide { x: "black", o: "white" },
            _ => BySide { x: "white", o: "black" },
        };
        let player = |side: Side| Player {
            name: match &keys.players {
                Some(names) => {
                    Some(names[usize::from(side != leader)].trim().to_owned()).filter(|name| !name.is_empty())
                }
                None => tags.text(colours[side]),
            },
            rating: tags.text(&format!("{}elo", colours[side])).filter(|rating| rating != "0"),
        };
        let is_tagged_as_turned = tags.text("orientation").is_some_and(|it| it.eq_ignore_ascii_case(colours.o));
        Ok(Self {
            outcome: outcome(game, &line, leader, &words, &tags),
            squares: reader.notation.squares_like(line.turns.first().map_or("", |turn| &turn.written)).to_vec(),
            line,
            leader,
            players: BySide::from_fn(player),
            occasion: tags.occasion(),
            is_turned: keys.bottom.map_or(is_tagged_as_turned, |side| side == Side::O),
        })
    }
}

/// Of `record.moves` and `record.file`, the later layer's stands.
pub(super) fn file_of<'k>(keys: &'k RecordKeys, layers: &Layers) -> Option<&'k str> {
    keys.file.as_deref().filter(|_| layers.layer(FILE) >= layers.layer(MOVES))
}

fn text(keys: &RecordKeys, layers: &Layers) -> Result<TextPlace, Problem> {
    let Some(written) = file_of(keys, layers) else {
        if keys.game.is_some() && keys.file.is_none() {
            return Err(layers.problem(GAME, format!("`{GAME}` chooses among the games of `{FILE}`"), "remove it"));
        }
        let moves = keys.moves.as_deref();
        return Ok(moves.map_or_else(|| TextPlace::argument(MOVES, ""), |moves| layers.text_place(MOVES, moves)));
    };
    if layers.layer(FILE) == layers.layer(MOVES) {
        return Err(layers.problem(MOVES, format!("`{MOVES}` and `{FILE}` both give the moves"), "remove one of them"));
    }
    let games = file::games(written, layers)?;
    let holds = format!("{} holds {}", quoted(written), counted(games.len() as u64, "game"));
    match keys.game {
        None if games.len() > 1 => Err(layers.problem(FILE, holds, format!("choose one with `{GAME}`"))),
        number => {
            let refusal = || layers.problem(GAME, holds, format!("give a number from 1 to {}", games.len()));
            games.get(number.unwrap_or(1) - 1).cloned().ok_or_else(refusal)
        }
    }
}

/// Moves of another variant can be legal here too, and would then show wrong positions.
fn check_variant(tags: &Tags, layers: &Layers) -> Result<(), Problem> {
    const USUAL: [&str; 4] = ["standard", "chess", "normal", "from position"];
    match tags.place("variant").filter(|place| !USUAL.contains(&&*place.text().to_lowercase())) {
        Some(place) if !layers.is_set_by_user("rules") => Err(place.problem(
            format!("this is a game of {}, which has other rules", quoted(place.text())),
            format!("write its rules in a game file, and name this file there as `{FILE}`"),
        )),
        _ => Ok(()),
    }
}

/// The position, and the number of its move. That of a diagram need not be one that can arise.
fn start(setting: &Setting<'_>, tags: &Tags, has_moves: bool) -> Result<(Position, u16), Problem> {
    let game = setting.game;
    let tagged = match tags.place("fen") {
        Some(place) if game.traits.names_pieces => Some(Fen::on_the_board_of(game, place.text(), place)?),
        Some(place) => {
            return Err(place.problem("this tag gives another start", "remove it, and draw the start in `board.start`"));
        }
        None => None,
    };
    let Some(fen) = tagged.as_ref().or(setting.fen) else { return Ok((game.start(setting.play.first.sides()[0]), 1)) };
    let turn = fen.turn()?.unwrap_or(Side::X);
    let position = if has_moves { fen.position(game, turn)? } else { game.position(fen.picture.board.clone(), turn) };
    Ok((position, fen.move_number()))
}

/// A draw that had to be claimed gives way to the result that the record states.
fn outcome(game: &Game, line: &Line, leader: Side, words: &[Word], tags: &Tags) -> Option<Outcome> {
    let written = words.iter().rfind(|word| word.kind == WordKind::Result).map(|word| word.place.text().to_owned());
    let stated = written.into_iter().chain(tags.text("result")).find_map(|result| match words::verdict(&result)? {
        Verdict::First => Some(Outcome::Won(leader)),
        Verdict::Second => Some(Outcome::Won(!leader)),
        Verdict::Draw => Some(Outcome::Draw),
        Verdict::Resigned => Some(Outcome::Won(!line.end().turn)),
        Verdict::Unknown => None,
    });
    // Nothing has ended the game of a diagram, whatever its pieces.
    let end = Some(line.end()).filter(|_| !line.turns.is_empty());
    end.and_then(|end| game.unclaimed(end).outcome).or(stated).or(end.and_then(|end| end.outcome))
}
