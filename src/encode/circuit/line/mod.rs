//! Line games as circuits: placing marks here, and finding lines and replies in one of two ways.

mod listed;
mod scored;

use itertools::Itertools;

use super::Parts;
use super::log::{Log, SEEDS, number, sign};
use super::wiring::{CHOOSE, PLAY, State, Switch, Switched, Topic, When, Wiring};
use crate::circuit::{Circuit, Expr, Var};
use crate::game::{BySide, Cell, Direction, LineGame, Move, Side, Square, Symmetry};
use crate::opponent::rule_list::Rule;
use crate::opponent::scoring::Judge;
use crate::spec::{Opponent, Play};

#[derive(Clone, Debug)]
pub enum Brain {
    /// A proven decision list for each side that the computer plays. In its rules, `o` means the mover.
    Listed(BySide<Vec<Rule>>),
    /// The evaluation function.
    Scored,
}

impl Brain {
    /// A list plays the same way every time, so alone it needs only a seed for each way of turning the board.
    pub(super) fn seeds(&self, game: &LineGame, play: &Play) -> usize {
        match self {
            Brain::Listed(_) if play.opponents[0] >= Opponent::Hard => match listed::mirrors(game, play).len() {
                1 => 0,
                mirrors => mirrors,
            },
            _ => SEEDS,
        }
    }
}

/// The position, as variables.
struct Cells {
    codes: Vec<Var>,
    /// 1 while the cell can be played.
    open: Vec<Var>,
}

/// What a brain hands back.
struct Thinking {
    /// The [`line_code`] of a line that this ply made, or at most 0.
    line: Expr,
    scores: BySide<Vec<(Move, Expr)>>,
}

/// Tells the look where to draw a line: its first cell, and its angle in eighths of a turn.
fn line_code(first_cell: Expr, direction: Direction) -> Expr {
    let eighths = match direction {
        Direction::Across => 0,
        Direction::DownRight => 1,
        Direction::Down => 2,
        Direction::DownLeft => 3,
    };
    first_cell * 4 + (4 + eighths)
}

pub(super) fn build(circuit: &mut Circuit<Wiring>, log: &Log, game: &LineGame, brain: &Brain) -> Parts {
    let grid = game.grid();
    let code = |square: Square| match (brain, square) {
        (Brain::Scored, _) => Judge::code(square),
        (Brain::Listed(_), Square::Mark(side)) => sign(side),
        (Brain::Listed(_), Square::Empty) => 0,
        (Brain::Listed(_), Square::Hole) => 2,
    };
    let codes = BySide::from_fn(|side| code(Square::Mark(side)));
    let cells = Cells {
        codes: grid.cells().map(|cell| circuit.state("c#", code(game.start[cell]))).collect(),
        open: grid.cells().map(|cell| circuit.state("f#", game.is_playable(&game.start, cell).into())).collect(),
    };
    let mark = if codes == BySide::from_fn(sign) { log.side } else { mover_code(circuit, codes) };
    let (inputs, switches) = pick(circuit, log, game, &cells, [codes.x, codes.o, code(Square::Hole)]);
    for cell in game.start.cells_with(Square::Empty) {
        let note = "The move fills its cell: --c holds what stands there, and --f whether it can be played.";
        let opened = game.above(cell).map(|above| (cells.open[above.index()], 1.into()));
        let filled = [(cells.codes[cell.index()], mark.get()), (cells.open[cell.index()], 0.into())];
        let wiring = Wiring::new(Topic::Marks, PLAY).when_is(log.at, number(cell)).note(note);
        circuit.assign(wiring, filled.into_iter().chain(opened));
    }

    let thinking = match brain {
        Brain::Listed(rules) => listed::build(circuit, log, game, &cells, rules),
        Brain::Scored => scored::build(circuit, log, game, &cells),
    };
    let line = circuit.state("win", 0);
    let won = line.get().at_most(1) * log.verdict_for_mover(!game.rules.misere);
    let state = log.state_after(won.at_least(log.is_at_limit() * State::Draw as i32));
    let wiring = Wiring::new(Topic::Verdicts, PLAY)
        .note("--win names the line that this ply made, and is positive only if it made one.");
    circuit.assign(wiring, [(line, thinking.line), (log.state, state)]);

    let missing = |side: Side| {
        let lacks = |cells: &[Cell]| cells.iter().filter(|&&cell| game.start[cell] != Square::Mark(side)).count();
        game.lines().iter().map(|line| lacks(&line.cells)).min().unwrap_or(usize::MAX)
    };
    Parts {
        cells: cells.codes,
        codes,
        from: None,
        inputs,
        switches,
        soonest: BySide::from_fn(missing),
        scores: thinking.scores,
    }
}

fn mover_code(circuit: &mut Circuit<Wiring>, codes: BySide<i32>) -> Var {
    let mark = circuit.state("code", 0);
    for side in Side::BOTH {
        circuit.assign(Wiring::new(Topic::Marks, CHOOSE).when(When::Mover(side)), [(mark, codes[side].into())]);
    }
    mark
}

/// A ply's inputs: one a cell, or under gravity one a column.
fn pick(
    circuit: &mut Circuit<Wiring>,
    log: &Log,
    game: &LineGame,
    cells: &Cells,
    filled: [i32; 3],
) -> (Vec<Cell>, Vec<Switch>) {
    let grid = game.grid();
    let inputs = grid.cells().filter(|&cell| !game.rules.gravity || grid.row(cell) == 0).collect_vec();
    let mut switches = Vec::new();
    for &input in &inputs {
        let column = grid.cells().filter(|&cell| grid.column(cell) == grid.column(input));
        let solid = column.filter(|&cell| game.start[cell] != Square::Hole);
        let (at, var, values) = if game.rules.gravity {
            let top = solid.clone().next().unwrap_or(input);
            let landing = Expr::greatest(solid.map(|cell| cells.open[cell.index()].get() * number(cell)));
            (landing, cells.codes[top.index()], filled[..if game.start[top] == Square::Hole { 3 } else { 2 }].to_vec())
        } else {
            (number(input).into(), cells.open[input.index()], vec![0])
        };
        let note = "A checked input names the cell of the move, counted from the top left.";
        circuit.assign(Wiring::new(Topic::Marks, CHOOSE).when(When::Picked(input)).note(note), [(log.at, at)]);
        switches.push(Switch { var, values, cell: input, effect: Switched::Closed });
    }
    (inputs, switches)
}

/// Where `symmetry` takes the cell numbered `cell`.
fn mirrored(game: &LineGame, symmetry: Symmetry, cell: &Expr) -> Expr {
    let grid = game.grid();
    if symmetry.flip_rows == symmetry.flip_columns && !symmetry.transpose {
        return if symmetry.flip_rows { Expr::from(grid.area() as i32 - 1) - cell.clone() } else { cell.clone() };
    }
    let flipped = |flip: bool, size: i32, place: Expr| if flip { Expr::from(size - 1) - place } else { place };
    let row = flipped(symmetry.flip_rows, grid.rows, cell.clone().quotient(grid.columns));
    let column = flipped(symmetry.flip_columns, grid.columns, cell.clone().remainder(grid.columns));
    if symmetry.transpose { column * grid.columns + row } else { row * grid.columns + column }
}
