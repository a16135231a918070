//! Line games as circuits: placing marks here, and finding lines and replies in one of two ways.

mod answered;
mod banks;
mod booked;
mod listed;
mod planned;
mod scored;
mod surveyed;
mod view;

use itertools::Itertools;
pub(super) use surveyed::Sight;

use super::explain::Probe;
use super::log::{Log, SEEDS, number, sign};
use super::wiring::{CHOOSE, PLAY, Phase, Switch, Switched, Topic, When, Wiring};
use super::{Grouping, Parts, puzzle};
use crate::game::{BySide, Cell, Direction, LineGame, Move, Side, Square};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::ahead::Aspect;
use crate::opponent::policy::{Layer, Policy};
use crate::opponent::scoring;
use crate::spec::Play;

/// A list plays the same way every time, so alone it needs only a seed for each way of turning the board.
pub(super) fn seeds(game: &LineGame, play: &Play, policy: &Policy) -> usize {
    match policy.last() {
        Layer::Rules(_) if !play.uses_chance() => match listed::mirrors(game, play).len() {
            1 => 0,
            mirrors => mirrors,
        },
        _ => SEEDS,
    }
}

/// The position, as variables.
struct Cells {
    codes: Vec<Var>,
    /// 1 while the cell can be played.
    open: Vec<Var>,
}

/// The landing of a column without room.
const FULL: i32 = -1;

/// One input of a ply.
struct PlyInput {
    input: Cell,
    /// The cells that it can play, and the one that it plays now.
    cells: Vec<Cell>,
    landing: Expr,
}

/// What a policy's gates hand back.
struct Thinking {
    /// The [`line_code`] of a line that this ply made, or at most 0.
    line: Expr,
    scores: BySide<Vec<(Move, Expr)>>,
    sight: Option<Sight>,
    probe: Probe,
    aspects: Vec<(Aspect, Expr)>,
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

pub(super) fn build(graph: &mut Graph<Wiring>, log: &Log, game: &LineGame, policy: &Policy) -> Parts {
    let grid = game.grid();
    let code = |square: Square| match (policy.last(), square) {
        (Layer::Rules(_), Square::Hole) => 2,
        (Layer::Rules(_), _) => square.owner().map_or(0, sign),
        _ => scoring::code(square),
    };
    let codes = BySide::from_fn(|side| code(Square::Mark(side)));
    let cells = Cells {
        codes: grid.cells().map(|cell| graph.sparse(named("cell", game, cell), code(game.start[cell]))).collect(),
        open: grid
            .cells()
            .map(|cell| graph.state(named("free", game, cell), game.is_playable(&game.start, cell).into()))
            .collect(),
    };
    let mark = if codes == BySide::from_fn(sign) { log.side } else { mover_code(graph, codes) };
    let entries = entries(graph, game);
    let grouping = read_inputs(graph, log, game, &entries);
    let switches = entries.iter().map(|entry| place(graph, log, game, &cells, entry, mark)).collect();
    let inputs = entries.iter().map(|entry| entry.input).collect();

    let thinking = match policy.last() {
        Layer::Rules(lists) => listed::build(graph, log, game, &cells, lists),
        Layer::Threats(line_score) => answered::overrule(graph, log, game, &cells, policy.answers(), |graph, log| {
            scored::build(graph, log, game, policy, line_score, &cells)
        }),
        _ => unreachable!("the last layer of a line game's circuit is a list or its threats"),
    };
    if let Some(puzzle) = log.play.puzzle {
        // Only the look reads it, since here the log ends when the moves do.
        puzzle::moves_left(graph, puzzle, Log::is(log.side, Side::X));
    }
    let line = graph.state("win", 0);
    graph.expose(line);
    let won = line.get().at_most(1) * log.verdict_for_mover(!game.rules.misere);
    let state = log.state_after(
        won.at_least(log.is_at_limit() * if log.limit.is_a_rule { Phase::Draw } else { Phase::Unfinished } as i32),
    );
    let wiring = Wiring::new(Topic::Verdicts, PLAY)
        .note("--win names the line that this ply made, and is positive only if it made one.");
    graph.assign(wiring, [(line, thinking.line), (log.state, state)]);

    let missing = |side: Side| {
        let lacks = |cells: &[Cell]| cells.iter().filter(|&&cell| game.start[cell] != Square::Mark(side)).count();
        game.lines().iter().map(|line| lacks(&line.cells)).min().unwrap_or(usize::MAX)
    };
    Parts {
        probe: Probe { open: cells.open.iter().map(|open| open.get()).collect(), ..thinking.probe },
        cells: cells.codes,
        codes,
        from: None,
        inputs,
        grouping,
        switches,
        soonest: BySide::from_fn(missing),
        scores: thinking.scores,
        considered: BySide::default(),
        recalled: 0.into(),
        named: None,
        sight: thinking.sight,
        aspects: thinking.aspects,
    }
}

/// The name of a gate that belongs to one cell.
fn named(stem: impl std::fmt::Display, game: &LineGame, cell: Cell) -> String {
    format!("{stem}-{}", game.grid().name(cell))
}

fn mover_code(graph: &mut Graph<Wiring>, codes: BySide<i32>) -> Var {
    let mark = graph.state("code", 0);
    for side in Side::BOTH {
        let note = "--code is what the mover's mark counts in a sum of cells.";
        graph
            .assign(Wiring::new(Topic::Marks, CHOOSE).when(When::Mover(side)).note(note), [(mark, codes[side].into())]);
    }
    mark
}

/// A ply's inputs: one a cell, or under gravity one a column.
fn entries(graph: &mut Graph<Wiring>, game: &LineGame) -> Vec<PlyInput> {
    let grid = game.grid();
    let entry = |input: Cell| {
        if !game.rules.gravity {
            return PlyInput { input, cells: vec![input], landing: number(input).into() };
        }
        let cells = grid.cells().filter(|&cell| grid.column(cell) == grid.column(input)).collect_vec();
        let lowest = cells.iter().copied().find(|&cell| game.is_playable(&game.start, cell));
        PlyInput { input, cells, landing: graph.state("drop#", lowest.map_or(FULL, number)).get() }
    };
    grid.cells().filter(|&cell| !game.rules.gravity || grid.row(cell) == 0).map(entry).collect()
}

/// Wires the inputs to `--at`.
fn read_inputs(graph: &mut Graph<Wiring>, log: &Log, game: &LineGame, entries: &[PlyInput]) -> Grouping {
    let grid = game.grid();
    let when = |picked: When, note: &'static str| Wiring::new(Topic::Marks, CHOOSE).when(picked).note(note);
    if game.rules.gravity || !grid.is_large() {
        for entry in entries {
            let note = "A checked input names the cell of the move, counted from the top left.";
            graph.assign(when(When::Picked(entry.input), note), [(log.at, entry.landing.clone())]);
        }
        return Grouping::Loose;
    }
    let note = "The row and the column of the checked input name the cell of the move, counted from the top left.";
    let above = graph.state("above", 0);
    for row in 0..grid.rows {
        graph.assign(when(When::PickedRow(row), note), [(above, (row * grid.columns).into())]);
    }
    for column in 0..grid.columns {
        graph.assign(when(When::PickedColumn(column), note), [(log.at, above.get() + column)]);
    }
    Grouping::Rows { first: grid.rows / 2 }
}

/// Fills whichever of an input's cells is played. Returns the switch that closes the input.
fn place(graph: &mut Graph<Wiring>, log: &Log, game: &LineGame, cells: &Cells, entry: &PlyInput, mark: Var) -> Switch {
    let drop = if let Expr::Var(drop) = entry.landing { Some(drop) } else { None };
    for &cell in entry.cells.iter().filter(|&&cell| game.start[cell] == Square::Empty) {
        let note = "The move fills its cell: --cell holds what stands there, --free whether it can be played, and\n\
                    under gravity --drop the cell that its column fills next.";
        let filled = [(cells.codes[cell.index()], mark.get()), (cells.open[cell.index()], 0.into())];
        let opened = game.above(cell).map(|above| (cells.open[above.index()], 1.into()));
        let raised = drop.map(|drop| (drop, game.above(cell).map_or(FULL, number).into()));
        let wiring = Wiring::new(Topic::Marks, PLAY).when_is(log.at, number(cell)).note(note);
        graph.assign(wiring, filled.into_iter().chain(opened).chain(raised));
    }
    let (var, closed) = drop.map_or((cells.open[entry.input.index()], 0), |drop| (drop, FULL));
    Switch { var, values: vec![closed], cell: entry.input, effect: Switched::Closed }
}
