//! A moment of a game as the command line gives it: a picture, or the moves that led there.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::problem::{Document, Place, quoted};
use super::{Problem, Spec, parse_position};
use crate::game::{Board, Condition, Game, Grid, Move, Position, Side};

pub struct Moment {
    /// The side that began the game.
    pub first: Side,
    pub position: Position,
    /// The turns that `x` has finished, passes included. Where a picture cannot tell, 0.
    pub turns: u16,
}

impl Moment {
    /// With `turn` to move, if that is given. Where the picture leaves it open, it is the computer's turn.
    pub fn from_picture(spec: &Spec, picture: &str, turn: Option<Side>) -> Result<Self, Problem> {
        let (game, firsts) = (&spec.game, spec.play.first.sides());
        let board = parse_position(game, picture)?;
        let placed = placed_pieces(game, &board);
        let (first, turn) = match placed {
            Some(placed) => turn_by_count(game, &board, placed, firsts, turn)?,
            None => (
                firsts[0],
                turn.unwrap_or(if let [first] = firsts { usual_turn(game, &board, *first) } else { Side::O }),
            ),
        };
        let turns = placed.and_then(|[x, _]| x.try_into().ok()).unwrap_or(0);
        Ok(Self { first, position: game.position(board, turn), turns })
    }

    /// Where either side may begin, it is `x`, unless only `o` has the first of the moves.
    pub fn from_moves(spec: &Spec, text: &str) -> Result<Self, Problem> {
        let (game, firsts) = (&spec.game, spec.play.first.sides());
        let document = Arc::new(Document { name: "--moves".into(), text: text.into(), folder: PathBuf::new() });
        // A pass happens by itself, so the word may be there or not.
        let words = words(text).filter(|word| !text[word.clone()].eq_ignore_ascii_case("pass"));
        let places = words.map(|word| Place::new(&document, word)).collect_vec();
        let start = |first: Side| Self { first, position: game.start(first), turns: 0 };
        let can_begin = |&side: &Side| places.first().is_none_or(|word| play(game, start(side), word).is_ok());
        let first = firsts.iter().copied().find(can_begin).unwrap_or(firsts[0]);
        places.iter().try_fold(start(first), |moment, word| play(game, moment, word))
    }
}

/// How many pieces `x` and `o` have placed, where that says whose turn it is.
fn placed_pieces(game: &Game, board: &Board) -> Option<[i64; 2]> {
    let rules = &game.rules;
    let placed = Side::BOTH.map(|side| board.pieces(side).count() as i64 - game.start.pieces(side).count() as i64);
    let is_placing = rules.supply().is_some_and(|supply| placed.iter().any(|&count| count < supply.into()));
    let counts_tell = !rules.moves_pieces() || is_placing && !rules.takes_pieces() && !rules.pass;
    (counts_tell && !rules.flips()).then_some(placed)
}

/// Who began and who is to move.
fn turn_by_count(
    game: &Game,
    board: &Board,
    placed: [i64; 2],
    firsts: &[Side],
    wanted: Option<Side>,
) -> Result<(Side, Side), Problem> {
    let turn_after = |first: Side| match placed[first as usize] - placed[!first as usize] {
        0 => Some((first, first)),
        1 => Some((first, !first)),
        _ => None,
    };
    let refuse = |reason: String, help: &str| Problem::new(format!("--position {board} cannot arise: {reason}"), help);
    let turns = firsts.iter().filter_map(|&first| turn_after(first));
    let turns = turns.filter(|&(_, turn)| wanted.is_none_or(|wanted| wanted == turn)).collect_vec();
    if turns.is_empty() {
        let wanted = wanted.map(|side| format!(", so it is not the turn of {side}")).unwrap_or_default();
        return Err(refuse(
            format!("x has made {} of the moves and o {}{wanted}", placed[0], placed[1]),
            "The sides take turns, so whoever moved first has as many marks as the other, or one more.",
        ));
    }
    let was_not_over = |&(_, turn): &(Side, Side)| {
        game.end_after(&game.position(board.clone(), turn), turn).is_none_or(|end| !end.when.speaks_of_mover())
    };
    turns.into_iter().filter(was_not_over).max_by_key(|&(_, turn)| turn).ok_or_else(|| {
        let is_row = game.rules.ends.iter().all(|end| matches!(end.when, Condition::Line { .. } | Condition::Stuck));
        let end = if is_row { "a row was complete" } else { "the game was over" };
        refuse(format!("a move was made after {end}"), "The game ends at once, so take a mark away.")
    })
}

/// Where `first` always begins. Flips hide who placed what, but without a pass the total still tells.
fn usual_turn(game: &Game, board: &Board, first: Side) -> Side {
    let total = |board: &Board| Side::BOTH.iter().map(|&side| board.pieces(side).count()).sum::<usize>();
    if game.rules.moves_pieces() || total(board) % 2 == total(&game.start) % 2 { first } else { !first }
}

/// Where each word of `text` lies. Spaces and commas part them.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let words = text.split(|symbol: char| symbol.is_whitespace() || symbol == ',').filter(|word| !word.is_empty());
    words.scan(0, |end, word| {
        let start = *end + text[*end..].find(word)?;
        *end = start + word.len();
        Some(start..*end)
    })
}

/// Plays one word: `b2`, `a2-b3`, a chain such as `a1-c3-e5`, or under gravity a column's letter.
fn play(game: &Game, moment: Moment, word: &Place) -> Result<Moment, Problem> {
    let Moment { first, mut position, mut turns } = moment;
    let (grid, written) = (game.grid(), word.text().to_lowercase());
    let cells = written.split('-').collect_vec();
    let names =
        if cells.len() == 1 { vec![written.clone()] } else { cells.windows(2).map(|pair| pair.join("-")).collect() };
    for (number, name) in names.iter().enumerate() {
        let legal = if number == 0 || position.jumping.is_some() { game.moves(&position) } else { Vec::new() };
        let is_column = |it: &Move| game.terrain.topology.gravity && *name == grid.file(grid.column(it.to)).to_string();
        let Some(&found) = legal.iter().find(|it| it.name(grid) == *name || is_column(it)) else {
            let (reason, help) = match position.outcome {
                Some(_) => ("the game is over by then".into(), "leave out the moves from here on".into()),
                None if legal.is_empty() => ("the turn is over by then".into(), "put a space between two turns".into()),
                None => (format!("it is not legal for {} in {}", position.turn, position.board), choices(&legal, grid)),
            };
            return Err(word.problem(format!("{} cannot be played: {reason}", quoted(name)), help));
        };
        let next = game.play(&position, found);
        turns = turns.saturating_add(next.ends_a_turn_of_x(position.turn).into());
        position = next;
    }
    Ok(Moment { first, position, turns })
}

fn choices(legal: &[Move], grid: Grid) -> String {
    const MOST_SHOWN: usize = 24;
    let more = if legal.len() > MOST_SHOWN { " …" } else { "" };
    format!("the legal moves are {}{more}", legal.iter().take(MOST_SHOWN).map(|it| it.name(grid)).join(" "))
}
