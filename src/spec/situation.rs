//! A point in a game as the command line gives it: a picture, the moves that led there, or a picture and then moves.

use itertools::Itertools;

use super::fen::Fen;
use super::problem::TextPlace;
use super::record::Played;
use super::{Problem, Spec, parse_position};
use crate::game::{Board, Game, Limit, Position, Side};

pub struct Situation {
    /// The side that began the game.
    pub first: Side,
    /// The turns that `x` had finished before the record. Where a picture cannot tell, 0.
    earlier_turns: u16,
    record: Played,
}

impl Situation {
    /// The start, or else `picture` with `turn` to move if that is given; and then `moves`.
    pub fn new(spec: &Spec, picture: Option<&str>, turn: Option<Side>, moves: &str) -> Result<Self, Problem> {
        let (game, text) = (&spec.game, TextPlace::argument("--moves", moves));
        let before = picture.map_or_else(|| Ok(Self::start(spec)), |picture| Self::pictured(spec, picture, turn))?;
        let other = !before.position().turn;
        let (played, problem) = match Played::read(game, before.position().clone(), &text) {
            Ok(record) => return Ok(Self { record, ..before }),
            Err(refusal) => refusal,
        };
        let (otherwise, flag) = match picture {
            Some(picture) => (Self::pictured(spec, picture, Some(other)).ok().map(|it| it.record.position), "--turn "),
            None => (spec.play.puzzle.is_none().then(|| game.position(game.start.clone(), other)), "--set play.first="),
        };
        let can_begin = |start| Played::read(game, start, &text).err().is_none_or(|(played, _)| played > 0);
        if played == 0 && otherwise.is_some_and(can_begin) {
            let help = format!("only {other} could begin so; to let {other} move first, give {flag}{other}");
            return Err(problem.with_help(help));
        }
        Err(problem)
    }

    /// Where either side may begin, it is the one that opens by the rules, or else `x`.
    fn start(spec: &Spec) -> Self {
        let firsts = spec.play.first.sides();
        let first = firsts.iter().copied().find(|&side| !spec.game.is_swapped(side)).unwrap_or(firsts[0]);
        Self { first, earlier_turns: 0, record: Played::starting_at(spec.game.start(first)) }
    }

    /// Where the picture leaves it open, it is the computer's turn.
    fn pictured(spec: &Spec, picture: &str, turn: Option<Side>) -> Result<Self, Problem> {
        let (game, firsts) = (&spec.game, spec.play.first.sides());
        let Self { first, record: Played { position: opening, .. }, .. } = Self::start(spec);
        if game.traits.names_pieces {
            let position = fen_position(game, &opening, picture, turn)?;
            return Ok(Self { first, earlier_turns: 0, record: Played::starting_at(position) });
        }
        let board = parse_position(game, &opening, picture)?;
        let placed = placed_pieces(game, &opening.board, &board);
        let position = |turn: Side| match opening.is_traded {
            true => game.position(board.with_sides_swapped(), !turn).traded(),
            false => game.position(board.clone(), turn),
        };
        let (first, turn) = match (placed, firsts) {
            (Some(placed), _) => turn_by_count(game, &board, placed, firsts, turn, position)?,
            (None, [_]) => (first, turn.unwrap_or(usual_turn(game, &board, first))),
            (None, _) => (first, turn.unwrap_or(Side::O)),
        };
        // Each piece more than at the start took a ply.
        let plies = board.marks().saturating_sub(game.start.marks()) as u16;
        let record = Played::starting_at(Position { plies, ..position(turn) });
        Ok(Self { first, earlier_turns: placed.and_then(|[x, _]| x.try_into().ok()).unwrap_or(0), record })
    }

    /// By the rules alone, which have no limit on moves.
    pub fn position(&self) -> &Position {
        &self.record.position
    }

    /// The turns that `x` has finished, passes included.
    pub fn turns(&self) -> u16 {
        let ended = self.positions().tuple_windows().filter(|(before, after)| after.ends_a_turn_of_x(before.turn));
        self.earlier_turns.saturating_add(ended.count().try_into().unwrap_or(u16::MAX))
    }

    /// The position as a page with this limit judges it, or else the ply after which the page's game is over.
    pub fn within(&self, game: &Game, limit: Limit) -> Result<Position, u16> {
        let position = game.within(self.position().clone(), limit);
        let claimed = self.record.plies.iter().find(|(earlier, _)| earlier.outcome.is_some());
        let last = claimed.map_or(limit.plies, |(earlier, _)| earlier.plies.min(limit.plies));
        if position.plies > last { Err(last) } else { Ok(position) }
    }

    fn positions(&self) -> impl Iterator<Item = &Position> {
        self.record.plies.iter().map(|(position, _)| position).chain([self.position()])
    }
}

/// A FEN names the sides of the rules, which the seats play as they do in `opening`.
fn fen_position(game: &Game, opening: &Position, text: &str, turn: Option<Side>) -> Result<Position, Problem> {
    let place = TextPlace::argument("--position", text);
    let fen = Fen::on_the_board_of(game, text, &place)?;
    let (said, given) = (fen.turn()?, turn.map(|seat| opening.role(seat)));
    if said.zip(given).is_some_and(|(said, given)| said != given) {
        return Err(place.problem("the FEN and --turn give different sides to move", "leave out --turn"));
    }
    let position = fen.position(game, said.or(given).unwrap_or(opening.role(Side::O)))?;
    Ok(if opening.is_traded { position.traded() } else { position })
}

/// How many pieces `x` and `o` have placed, where that says whose turn it is.
fn placed_pieces(game: &Game, start: &Board, board: &Board) -> Option<[i64; 2]> {
    let Game { program, traits, .. } = game;
    let placed = Side::BOTH.map(|side| board.pieces(side).count() as i64 - start.pieces(side).count() as i64);
    let has_more =
        |side| program.hand(side).is_some_and(|hand| placed[side as usize] < program.counters[hand].start.into());
    let is_placing = Side::BOTH.into_iter().any(has_more) && !traits.takes_pieces && !traits.passes;
    (traits.is_plain && (!traits.moves_pieces || is_placing) && !traits.turns_pieces).then_some(placed)
}

/// Who began and who is to move.
fn turn_by_count(
    game: &Game,
    board: &Board,
    placed: [i64; 2],
    firsts: &[Side],
    wanted: Option<Side>,
    position: impl Fn(Side) -> Position,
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
    let was_not_over = |&(_, turn): &(Side, Side)| game.ending(&position(turn), turn).is_none_or(|end| !end.is_made);
    turns.into_iter().filter(was_not_over).max_by_key(|&(_, turn)| turn).ok_or_else(|| {
        refuse("a move was made after the game was over".into(), "The game ends at once, so take a mark away.")
    })
}

/// Where `first` always begins. Flips hide who placed what, but without a pass the total still tells.
fn usual_turn(game: &Game, board: &Board, first: Side) -> Side {
    if game.traits.moves_pieces || !game.traits.is_plain || board.marks() % 2 == game.start.marks() % 2 {
        first
    } else {
        !first
    }
}
