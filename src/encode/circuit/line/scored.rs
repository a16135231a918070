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
use crate::circuit::{Circuit, Expr, Var};
use crate::game::{BySide, Cell, Direction, LineGame, Move, Side, Square, Tracks};
use crate::opponent::scoring::{Judge, Scorer, Standing, Weights};

/// A key is noise followed by a cell, in this many values.
const CELL_KEYS: i32 = 1024;

/// A cell's threats along one direction, if a line runs that way through it.
type Stored = Option<BySide<Var>>;

pub(super) fn build(
    circuit: &mut Circuit<Wiring>,
    log: &Log,
    game: &LineGame,
    cells: &Cells,
    entries: &[Entry],
) -> Thinking {
    let judge = Judge::new(game.rules, Weights::for_rules(game.rules));
    let sides = Log::computer_sides(&log.play);
    let at_start = Scorer::new(game, judge, &game.start);
    let (mut stores, mut lines): (Vec<Vec<Stored>>, Vec<Expr>) = (Vec::new(), Vec::new());
    for (tracks, initial) in game.tracks().iter().zip(&at_start.threats) {
        let stem = stem(tracks.direction);
        let stored = |cell: Cell| {
            let matters = !sides.is_empty()
                && game.start[cell] == Square::Empty
                && game
                    .lines_through(cell)
                    .any(|line| line.direction == tracks.direction || game.rules.length == 1 || game.rules.wrap);
            matters.then(|| {
                BySide::from_fn(|side| circuit.sparse(&format!("{side}{stem}{}", cell.0), initial[cell.index()][side]))
            })
        };
        stores.push(game.grid().cells().map(stored).collect());
        lines.push(bank(circuit, log, game, judge, cells, tracks, &stores[stores.len() - 1]));
    }
    let scores = if sides.is_empty() {
        Vec::new()
    } else {
        let standings = standings(circuit, log, game, judge, cells, &stores);
        choose(circuit, log, game, judge, cells, entries, &standings)
    };
    let scores = BySide::from_fn(|_| scores.clone());
    Thinking { line: Expr::greatest(lines), scores }
}

fn stem(direction: Direction) -> &'static str {
    match direction {
        Direction::Across => "h",
        Direction::Down => "u",
        Direction::DownRight => "k",
        Direction::DownLeft => "z",
    }
}

/// The registers of one direction. Returns the code of a line that they hold, or 0.
fn bank(
    circuit: &mut Circuit<Wiring>,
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
            let diagonal = circuit.state(&format!("track-{}", stem(direction)), -99);
            let top = log.column.get() - log.row.get() * direction.step().1;
            let offset = if tracks.closed { top.remainder(tracks.tracks.len() as i32) } else { top };
            circuit.assign(
                Wiring::new(Topic::Verdicts, CHOOSE).note("The diagonals through the move."),
                [(diagonal, offset)],
            );
            diagonal
        }
    };
    let wall = Judge::code(Square::Hole);
    let registers = (0..tracks.slots).map(|_| circuit.local(&format!("{}#", stem(direction)), wall)).collect_vec();
    let note = "One formula for whichever track is in the registers. --w sums a window (x counts 1, o 32), --v is its\n\
                worth to a side, --d the worth of all windows through a slot, and --t the threat of a mark there.";
    let (threats, first_slot) = circuit.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
        let codes = registers.iter().map(|register| register.get()).collect_vec();
        // Without a computer nobody reads the threats, so they get no gates.
        let wanted = |name: &str| stores.iter().any(Option::is_some) || !matches!(name, "d#" | "t#");
        let mut keep = |name: &str, value: Expr| if wanted(name) { gates.keep(name, value) } else { value };
        let (threats, lines) = judge.along(&codes, &tracks.windows(game.rules.length), &mut keep);
        let numbered = lines.into_iter().zip(1..).map(|(is_line, slot): (Expr, i32)| is_line * slot);
        (threats, gates.keep("l#", Expr::greatest(numbered)))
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
        circuit.assign(Wiring::new(Topic::Verdicts, PLAY).when_is(offset, track.offset).note(note), loads.chain(saves));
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
    circuit: &mut Circuit<Wiring>,
    log: &Log,
    game: &LineGame,
    judge: Judge,
    cells: &Cells,
    stores: &[Vec<Stored>],
) -> [Vec<Standing<Expr>>; 2] {
    let movers = Log::computer_sides(&log.play);
    let mut assignments = vec![Vec::new(); movers.len()];
    let standings = [("a#", "r#", true), ("b#", "q#", false)].map(|(threat_name, readiness_name, is_own)| {
        let standing = |cell: Cell| {
            let as_each = movers.iter().map(|&mover| {
                let side = if is_own { mover } else { !mover };
                let threats = stores.iter().filter_map(|direction| Some(direction[cell.index()]?[side].get()));
                judge.standing(threats, &cells.codes[cell.index()].get(), &cells.open[cell.index()].get(), side)
            });
            let (threats, readiness): (Vec<Expr>, Vec<Expr>) =
                as_each.map(|each| (each.threat, each.readiness)).unzip();
            let mut gate = |name: &str, values: Vec<Expr>| {
                if values.iter().all(|value| *value == 0.into()) {
                    return 0.into();
                }
                let var = circuit.local(name, 0);
                assignments.iter_mut().zip(values).for_each(|(block, value)| block.push((var, value)));
                var.get()
            };
            Standing { threat: gate(threat_name, threats), readiness: gate(readiness_name, readiness) }
        };
        game.grid().cells().map(standing).collect_vec()
    });
    for (&mover, mut block) in movers.iter().zip(assignments) {
        block.sort_by_key(|(var, _)| circuit.property(*var).chars().nth(2));
        let note = "--a and --b add up a cell's threats for the mover and for the other side.";
        circuit.assign(log.computer_as(mover).note(note), block);
    }
    standings
}

fn choose(
    circuit: &mut Circuit<Wiring>,
    log: &Log,
    game: &LineGame,
    judge: Judge,
    cells: &Cells,
    entries: &[Entry],
    standings: &[Vec<Standing<Expr>>; 2],
) -> Vec<(Move, Expr)> {
    let note = "--s is the score of a cell, or under gravity of a column. Among those near the top, noise picks one.";
    circuit.block(log.computer().note(note), |gates| {
        let [own, other] =
            [0, 1].map(|role| judge.prospects(game, &standings[role], &mut |name, value| gates.keep(name, value)));
        let score = |cell: Cell| {
            let place = cell.index();
            (cell, judge.score(&cells.open[place].get(), &own[place], &other[place], &log.skill))
        };
        let scores: BTreeMap<Cell, Expr> = game.start.cells_with(Square::Empty).map(score).collect();
        let offer = |entry: &Entry| {
            gates.keep("s#", Expr::greatest(entry.cells.iter().filter_map(|cell| scores.get(cell).cloned())))
        };
        let offers = entries.iter().map(offer).collect_vec();
        let floor = gates.keep("floor#", Expr::greatest(offers.iter().cloned()) - (judge.weights.slack + 1));
        let key = |(place, (entry, offer)): (usize, (&Entry, Expr))| {
            (offer - floor.clone()).positive() * (log.noise(place, i32::MAX) * CELL_KEYS + entry.landing.clone())
        };
        gates.set(log.at, Expr::greatest(entries.iter().zip(offers).enumerate().map(key)).remainder(CELL_KEYS));
        scores.into_iter().map(|(cell, score)| (Move::place(cell), score)).collect()
    })
}
