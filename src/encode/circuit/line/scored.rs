//! The evaluation function as gates.
//!
//! A move changes only the four tracks through it. So a ply loads those into four banks of registers, runs one copy
//! of the formula on each bank, and stores the threats back; every other cell inherits what it had. That keeps both
//! the sheet and the work of a move small, however rich the formula.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::log::Log;
use super::super::wiring::{CHOOSE, PLAY, Topic, Wiring};
use super::{Cells, Entry, Thinking, line_code};
use crate::game::{BySide, Cell, Direction, LineGame, Move, Side, Square, Tracks};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::scoring::{Judge, Scorer, Standing};

/// A key is noise followed by a cell, in this many values.
const CELL_KEYS: i32 = 1024;

/// A cell's threats along one direction, if a line runs that way through it.
type Stored = Option<BySide<Var>>;

pub(super) fn build(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    judge: Judge,
    cells: &Cells,
    entries: &[Entry],
) -> Thinking {
    let sides = Log::computer_sides(&log.play);
    let at_start = Scorer::new(game, judge, &game.start);
    let (mut stores, mut lines): (Vec<Vec<Stored>>, Vec<Expr>) = (Vec::new(), Vec::new());
    for (tracks, initial) in game.tracks().iter().zip(&at_start.threats) {
        let stem = stem(tracks.direction);
        let stored = |cell: Cell| {
            let matters = game.start[cell] == Square::Empty
                && game
                    .lines_through(cell)
                    .any(|line| line.direction == tracks.direction || game.rules.length == 1 || game.rules.wrap);
            matters.then(|| {
                BySide::from_fn(|side| graph.sparse(&format!("{side}-{stem}-{}", cell.0), initial[cell.index()][side]))
            })
        };
        stores.push(game.grid().cells().map(stored).collect());
        lines.push(bank(graph, log, game, judge, cells, tracks, &stores[stores.len() - 1]));
    }
    let scores = if sides.is_empty() {
        Vec::new()
    } else {
        let standings = standings(graph, log, game, judge, cells, &stores);
        choose(graph, log, game, judge, cells, entries, &standings)
    };
    let scores = BySide::from_fn(|_| scores.clone());
    Thinking { line: Expr::greatest(lines), scores }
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
    judge: Judge,
    cells: &Cells,
    tracks: &Tracks,
    stores: &[Stored],
) -> Expr {
    let (grid, direction) = (game.grid(), tracks.direction);
    let offset = match direction {
        Direction::Across => log.row,
        Direction::Down => log.column,
        _ => {
            let diagonal = graph.state(&format!("track-{}", stem(direction)), -99);
            let top = log.column.get() - log.row.get() * direction.step().1;
            let offset = if tracks.closed { top.remainder(tracks.tracks.len() as i32) } else { top };
            graph.assign(
                Wiring::new(Topic::Verdicts, CHOOSE).note("The diagonals through the move."),
                [(diagonal, offset)],
            );
            diagonal
        }
    };
    let wall = Judge::code(Square::Hole);
    let registers = (0..tracks.slots).map(|_| graph.local(&format!("{}#", stem(direction)), wall)).collect_vec();
    let note = "One formula for whichever track is in the registers. --window sums a window (x counts 1, o 32), --worth\n\
                is its worth to a side, --rows that of all windows through a slot, and --threat that of a mark there.";
    let (threats, first_slot) = graph.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
        let codes = registers.iter().map(|register| register.get()).collect_vec();
        let mut bind = |name: &str, value: Expr| gates.bind(format_args!("{name}#"), value);
        let (threats, lines) = judge.along(&codes, &tracks.windows(game.rules.length), &mut bind);
        let numbered = lines.into_iter().zip(1..).map(|(is_line, slot): (Expr, i32)| is_line * slot);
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
        let note = "Load the track through the move, and store its threats.";
        graph.assign(Wiring::new(Topic::Verdicts, PLAY).when_is(offset, track.offset).note(note), loads.chain(saves));
    }
    let slot = first_slot.clone() - 1;
    let first_cell = match direction {
        Direction::Across => offset.get() * grid.columns + slot,
        _ => {
            slot.clone().remainder(grid.rows) * grid.columns
                + (slot * direction.step().1 + offset).remainder(grid.columns)
        }
    };
    first_slot.at_most(1) * line_code(first_cell, direction)
}

/// Each cell's standing for the mover and for the other side. Only these gates depend on which side moves.
fn standings(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    judge: Judge,
    cells: &Cells,
    stores: &[Vec<Stored>],
) -> [Vec<Standing<Expr>>; 2] {
    let movers = Log::computer_sides(&log.play);
    // By mover, then by kind of gate: gates of one kind read and compress best side by side.
    let mut assignments = vec![[const { Vec::new() }; 2]; movers.len()];
    let standings = [("attack#", "own-ready#", true), ("defence#", "other-ready#", false)].map(
        |(threat_name, readiness_name, is_own)| {
            let standing = |cell: Cell| {
                let as_each = movers.iter().map(|&mover| {
                    let side = if is_own { mover } else { !mover };
                    let threats = stores.iter().filter_map(|direction| Some(direction[cell.index()]?[side].get()));
                    judge.standing(threats, &cells.codes[cell.index()].get(), &cells.open[cell.index()].get(), side)
                });
                let (threats, readiness): (Vec<Expr>, Vec<Expr>) =
                    as_each.map(|each| (each.threat, each.readiness)).unzip();
                let mut gate = |kind: usize, name: &str, values: Vec<Expr>| {
                    if values.iter().all(|value| *value == 0.into()) {
                        return 0.into();
                    }
                    let var = graph.local(name, 0);
                    assignments.iter_mut().zip(values).for_each(|(block, value)| block[kind].push((var, value)));
                    var.get()
                };
                Standing { threat: gate(0, threat_name, threats), readiness: gate(1, readiness_name, readiness) }
            };
            game.grid().cells().map(standing).collect_vec()
        },
    );
    for (&mover, block) in movers.iter().zip(assignments) {
        let note = "--attack and --defence add up a cell's threats for the mover and for the other side.";
        graph.assign(log.computer_as(mover).note(note), block.concat());
    }
    standings
}

fn choose(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    judge: Judge,
    cells: &Cells,
    entries: &[Entry],
    standings: &[Vec<Standing<Expr>>; 2],
) -> Vec<(Move, Expr)> {
    let note = "--score is that of a cell, or under gravity of a column. Among those near the top, noise picks one.";
    graph.block(log.computer().note(note), |gates| {
        let [own, other] = [0, 1].map(|role| {
            judge.prospects(game, &standings[role], &mut |name, value| gates.bind(format_args!("{name}#"), value))
        });
        let score = |cell: Cell| {
            let place = cell.index();
            (cell, judge.score(&cells.open[place].get(), &own[place], &other[place], &log.skill))
        };
        let scores: BTreeMap<Cell, Expr> = game.start.cells_with(Square::Empty).map(score).collect();
        let offer = |entry: &Entry| {
            gates.bind("score#", Expr::greatest(entry.cells.iter().filter_map(|cell| scores.get(cell).cloned())))
        };
        let offers = entries.iter().map(offer).collect_vec();
        let floor = gates.bind("floor#", Expr::greatest(offers.iter().cloned()) - (judge.weights.slack + 1));
        let key = |(place, (entry, offer)): (usize, (&Entry, Expr))| {
            (offer - floor.clone()).positive() * (log.noise(place, i32::MAX) * CELL_KEYS + entry.landing.clone())
        };
        gates.set(log.at, Expr::greatest(entries.iter().zip(offers).enumerate().map(key)).remainder(CELL_KEYS));
        scores.into_iter().map(|(cell, score)| (Move::place(cell), score)).collect()
    })
}
