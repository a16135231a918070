//! Finds lines, and keeps each cell's threats up to date.
//!
//! A move changes only the four tracks through it. So a ply loads those into four banks of registers, runs one copy
//! of the formula on each bank, and stores the threats back; every other cell inherits what it had. That keeps both
//! the sheet and the work of a move small, however rich the formula. Threats that nothing reads get no gates.

use itertools::Itertools;

use super::super::log::Log;
use super::super::wiring::{CHOOSE, PLAY, Topic, Wiring};
use super::{Cells, line_code, named};
use crate::game::{BySide, Cell, Direction, LineGame, Side, Square, Tracks};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::scoring::{LineScore, Rows, Scorer, code};

/// A cell's threats along one direction, if they can ever change.
type Stored = Option<BySide<Var>>;

pub(super) struct Banks {
    /// The [`line_code`] of a line that this ply made, or 0.
    pub line: Expr,
    /// By cell, the sum of its threats.
    pub threats: Vec<BySide<Expr>>,
}

pub(super) fn build(graph: &mut Graph<Wiring>, log: &Log, game: &LineGame, formula: &Rows, cells: &Cells) -> Banks {
    let at_start = Scorer::new(game, LineScore::Rows(Box::new(formula.clone()))).sheet(&game.start);
    let mut threats = vec![BySide::from_fn(|_| Expr::from(0)); game.grid().area()];
    let mut lines = Vec::new();
    for (direction, tracks) in game.tracks().iter().enumerate() {
        let stem = stem(tracks.direction);
        let stored = |cell: Cell| {
            let initial = Scorer::threats(&at_start, direction, cell);
            let matters = game.start[cell] == Square::Empty
                && game
                    .lines_through(cell)
                    .any(|line| line.direction == tracks.direction || game.rules.length == 1 || game.rules.wrap);
            let store = matters.then(|| {
                BySide::from_fn(|side| graph.sparse(named(format_args!("{side}-{stem}"), game, cell), initial[side]))
            });
            let sum = &mut threats[cell.index()];
            *sum = BySide::from_fn(|side| sum[side].clone() + store.map_or(initial[side].into(), |it| it[side].get()));
            store
        };
        let stores = game.grid().cells().map(stored).collect_vec();
        lines.push(bank(graph, log, game, formula, cells, tracks, &stores));
    }
    Banks { line: Expr::greatest(lines), threats }
}

fn stem(direction: Direction) -> &'static str {
    match direction {
        Direction::Across => "across",
        Direction::Down => "down",
        Direction::DownRight => "falling",
        Direction::DownLeft => "rising",
    }
}

/// The registers of one direction. Returns the code of a line that they hold, or 0.
fn bank(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    formula: &Rows,
    cells: &Cells,
    tracks: &Tracks,
    stores: &[Stored],
) -> Expr {
    let (grid, direction) = (game.grid(), tracks.direction);
    let offset = match direction {
        Direction::Across => log.row,
        Direction::Down => log.column,
        _ => {
            // Before the first move it names no track.
            let diagonal = graph.state(format!("track-{}", stem(direction)), -grid.rows);
            let top = log.column.get() - log.row.get() * direction.step().1;
            let offset = if tracks.closed { top.remainder(tracks.tracks.len() as i32) } else { top };
            graph.assign(
                Wiring::new(Topic::Verdicts, CHOOSE).note("The diagonals through the move."),
                [(diagonal, offset)],
            );
            diagonal
        }
    };
    let wall = code(Square::Hole);
    let registers = (0..tracks.slots).map(|_| graph.local(format!("{}#", stem(direction)), wall)).collect_vec();
    let note = "One formula for whichever track is in the registers. --window sums a window (o counts 1, x 32), --worth\n\
                is its worth to a side, --rows that of all windows through a slot, and --threat that of a mark there.";
    let (threats, first_slot) = graph.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
        let codes = registers.iter().map(|register| register.get()).collect_vec();
        let mut bind = |name: &str, value: Expr| gates.bind(format_args!("{name}#"), value);
        let windows = tracks.windows(game.rules.length);
        let worths = formula.worths(&codes, &windows, &mut bind);
        let threat = |slot: usize| {
            let rows = Rows::rows(&codes, &windows, &worths, slot);
            let rows = BySide::from_fn(|side| bind("rows", rows[side].clone()));
            BySide::from_fn(|side| bind("threat", formula.threat(&rows, side)))
        };
        let threats = (0..tracks.slots).map(threat).collect_vec();
        let numbered = worths.iter().zip(1..).map(|(worth, slot): (_, i32)| formula.is_line(worth) * slot);
        (threats, gates.bind("line#", Expr::greatest(numbered)))
    });
    for track in &tracks.tracks {
        let solid = track.cells.iter().enumerate().filter_map(|(slot, cell)| Some((slot, (*cell)?))).collect_vec();
        if solid.len() < game.rules.length {
            continue;
        }
        let loads = solid.iter().map(|&(slot, cell)| (registers[slot], cells.codes[cell.index()].get()));
        let kept = solid.iter().filter_map(|&(slot, cell)| Some((stores[cell.index()]?, &threats[slot])));
        let saves = kept.flat_map(|(store, threat)| Side::BOTH.map(|side| (store[side], threat[side].clone())));
        let note = "Load the track through the move: into the registers --across, --down, --falling or --rising. Then\n\
                    store each side's threat along it for each of its cells, as in --x-across-a1.";
        let [first, last] = [solid[0], solid[solid.len() - 1]].map(|(_, cell)| grid.name(cell));
        let wiring = Wiring::new(Topic::Verdicts, PLAY).when_is(offset, track.offset).note(note);
        graph.assign(wiring.label(format!("From {first} to {last}.")), loads.chain(saves));
    }
    let slot = first_slot.clone() - 1;
    let first_cell = match direction {
        Direction::Across => offset.get() * grid.columns + slot,
        _ => {
            // A diagonal can start off the board. Whole widths keep its column positive, for a single `mod()`.
            let drift = direction.step().1;
            let widths = drift.abs() * (grid.rows + tracks.slots as i32) / grid.columns * grid.columns;
            slot.clone().remainder(grid.rows) * grid.columns + (slot * drift + offset + widths).remainder(grid.columns)
        }
    };
    first_slot.at_most(1) * line_code(first_cell, direction)
}
