//! The opponents that the games composed from primitives are measured against. None has any part in fitting weights.

use cssttt::internals::game::{Board, Cell, Game, Move, Outcome, Position, Side, Square};
use cssttt::internals::search::{Branches, Minimax, pick};
use fastrand::Rng;
use itertools::Itertools;

use super::shelf::{Dots, Mancala, Morris, Ultimate};
use super::uct::{self, Breakthrough, Hex, State};

pub struct Partner {
    pub name: &'static str,
    pub choose: fn(&Game, &Position, &mut Rng) -> Move,
    /// The share of the points that `hard` is to take, in percent.
    pub target: f64,
}

pub fn of(game: &str) -> Partner {
    match game {
        "reversi" => Partner { name: "weighted squares, three plies", choose: weighted_squares, target: 60.0 },
        "hex" => {
            let choose = |_: &Game, position: &Position, rng: &mut Rng| uct::search::<Hex>(position, 10_000, rng);
            Partner { name: "UCT with 10,000 playouts", choose, target: 55.0 }
        }
        "breakthrough" => short_uct::<Breakthrough>(),
        "mancala" => short_uct::<Mancala>(),
        "dots-and-boxes" => short_uct::<Dots>(),
        "nine-mens-morris" => short_uct::<Morris>(),
        "ultimate-tic-tac-toe" => short_uct::<Ultimate>(),
        "checkers" => Partner { name: "two-ply material", choose: two_ply_material, target: 70.0 },
        _ => Partner { name: "two-ply material", choose: two_ply_material, target: 55.0 },
    }
}

fn short_uct<S: State>() -> Partner {
    Partner {
        name: "UCT with 1,000 playouts",
        choose: |_, position, rng| uct::search::<S>(position, 1_000, rng),
        target: 60.0,
    }
}

/// The modified weighted squares of Peter Norvig, *Paradigms of Artificial Intelligence Programming*, chapter 18,
/// searched three plies deep.
fn weighted_squares(game: &Game, position: &Position, rng: &mut Rng) -> Move {
    const QUADRANT: [[i32; 4]; 4] = [[120, -20, 20, 5], [-20, -40, -5, -5], [20, -5, 15, 3], [5, -5, 3, 3]];
    let grid = game.grid();
    let weight = |board: &Board, cell: Cell| {
        let [row, column] = [grid.row(cell), grid.column(cell)].map(|place| place.min(7 - place) as usize);
        let is_beside_a_taken_corner = row.max(column) == 1 && board[grid.nearest_corner(cell)] != Square::Empty;
        if is_beside_a_taken_corner { 5 } else { QUADRANT[row][column] }
    };
    let sum = |board: &Board, side: Side| board.pieces(side).map(|cell| weight(board, cell)).sum::<i32>();
    let branches = |position: &Position, depth: i32| match depth {
        0 => Branches {
            standing: Some(sum(&position.board, position.turn) - sum(&position.board, !position.turn)),
            moves: Vec::new(),
        },
        _ => Branches { standing: None, moves: game.moves(position) },
    };
    let mut search = Minimax { game, branches, steps: 0 };
    let best = game
        .moves(position)
        .into_iter()
        .max_set_by_key(|&legal| search.value(position, legal, 2, (-i32::MAX, i32::MAX)));
    pick(&best, rng).expect("a game that goes on has a move")
}

/// Looks at its turn and the reply, plays out the captures that are then pending, and counts: 2 a man and 3 a king.
fn two_ply_material(game: &Game, position: &Position, rng: &mut Rng) -> Move {
    let (mut floor, mut best) = (-WON - 1, Vec::new());
    for legal in game.moves(position) {
        let value = after(game, position, legal, 2, (floor - 1, WON));
        if value > floor {
            (floor, best) = (value, Vec::new());
        }
        best.extend((value == floor).then_some(legal));
    }
    pick(&best, rng).expect("a game that goes on has a move")
}

const WON: i32 = 1_000;

/// The value of `legal` to its mover, with `turns` left to look at, this one included.
fn after(game: &Game, position: &Position, legal: Move, turns: i32, (floor, ceiling): (i32, i32)) -> i32 {
    match game.play(position, legal) {
        next if next.turn == position.turn => value(game, &next, turns, (floor, ceiling)),
        next => -value(game, &next, turns - 1, (-ceiling, -floor)),
    }
}

fn value(game: &Game, position: &Position, turns: i32, (floor, ceiling): (i32, i32)) -> i32 {
    let (board, mover) = (&position.board, position.turn);
    match position.outcome {
        Some(Outcome::Won(winner)) => return if winner == mover { WON } else { -WON },
        Some(Outcome::Draw | Outcome::Unfinished) => return 0,
        None => {}
    }
    let material = |side: Side| (2 * board.count(Square::Mark(side)) + 3 * board.count(Square::King(side))) as i32;
    let takes = |legal: &Move| game.captures(position, *legal);
    let (captures, steps): (Vec<Move>, Vec<Move>) = game.moves(position).into_iter().partition(takes);
    let may_stand = turns <= 0 && !steps.is_empty();
    let mut best = if may_stand { material(mover) - material(!mover) } else { -WON };
    for legal in captures.into_iter().chain(steps.into_iter().filter(|_| turns > 0)) {
        if best < ceiling {
            best = best.max(after(game, position, legal, turns, (floor.max(best), ceiling)));
        }
    }
    best
}
