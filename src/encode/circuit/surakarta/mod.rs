//! Surakarta as a graph. A move writes two cells, and the last write to a cell wins, so a capture needs nothing more.

mod computer;
mod danger;
mod lane;
mod sight;

use itertools::Itertools;

use super::log::{Log, number, sign};
use super::wiring::{CHOOSE, PLAY, Phase, Stage, Switch, Switched, Topic, When, Wiring};
use super::{Grouping, Parts};
use crate::game::{BySide, Cell, Ring, Side, Square};
use crate::gates::{Expr, Gates, Graph, Var};
use lane::Lane;
use sight::Sight;

const GRID: crate::game::Grid = crate::game::Grid { rows: 6, columns: 6 };

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> + Clone {
    let steps = crate::game::Heading::ALL.into_iter().map(|heading| heading.step()).sorted();
    steps.filter_map(move |(down, right)| GRID.cell(GRID.row(cell) + down, GRID.column(cell) + right))
}

const AIM_AND_CHOOSE: &[Stage] = &[Stage::Aim, Stage::Choose];

/// The position and the move, as variables.
struct Points {
    /// 1 for `x`, −1 for `o`.
    codes: Vec<Var>,
    empty: Vec<Var>,
    /// 1 for a piece of the side to move, −1 for an enemy.
    own: Vec<Var>,
    from: Var,
    /// 1 for a step, else 1 more than the inset of the circuit that the capture used.
    way: Var,
}

impl Points {
    fn enemy(&self, cell: Cell) -> Expr {
        (-self.own[cell.index()].get()).at_least(0)
    }

    /// 1 if nothing stands on `points`, apart from a piece that has `left`.
    fn clear(&self, points: &[Cell], left: Option<Cell>) -> Expr {
        // In one order, so that both directions share a gate.
        let points = points.iter().filter(|&&point| Some(point) != left).sorted().dedup();
        Expr::product(points.map(|point| self.empty[point.index()]))
    }
}

pub(super) fn build(graph: &mut Graph<Wiring>, log: &Log, game: &crate::game::Game) -> Parts {
    let cells = GRID.cells();
    let code = |cell: Cell| if let Square::Mark(side) = game.start[cell] { sign(side) } else { 0 };
    let points = Points {
        codes: cells.clone().map(|cell| graph.state("c#", code(cell))).collect(),
        empty: cells.clone().map(|cell| graph.state("f#", (code(cell) == 0).into())).collect(),
        own: cells.clone().map(|_| graph.state("u#", 0)).collect(),
        from: graph.state("from", -1),
        way: graph.state("way", 0),
    };
    graph.distinguish(points.from, log.at);
    graph.expose(points.way);
    let targets = aim(graph, log, game, &points);
    for (end, code, empty) in [(points.from, Expr::from(0), 1), (log.at, log.side.get(), 0)] {
        for cell in cells.clone() {
            let note =
                "The move empties one point and fills another: --c holds the piece, and --f is 1 when there is none.";
            let wiring = Wiring::new(Topic::Marks, PLAY).when_is(end, number(cell)).note(note);
            graph.assign(
                wiring,
                [(points.codes[cell.index()], code.clone()), (points.empty[cell.index()], empty.into())],
            );
        }
    }
    let for_next = cells.clone().map(|cell| (points.own[cell.index()], -(log.side.get() * points.codes[cell.index()])));
    graph.assign(
        Wiring::new(Topic::Marks, PLAY).note("--u is 1 for a piece of the side to move, and −1 for an enemy."),
        for_next,
    );
    judge(graph, log, game, &points);
    let scores =
        if Log::computer_sides(&log.play).is_empty() { Vec::new() } else { computer::build(graph, log, game, &points) };

    let switches = cells.clone().flat_map(|cell| {
        let switch = |vars: &[Var], values: &[i32], effect| Switch {
            var: vars[cell.index()],
            values: values.to_vec(),
            cell,
            effect,
        };
        [
            switch(&points.own, &[1], Switched::Liftable),
            switch(&targets, &[1], Switched::Step),
            switch(&targets, &[2, 3], Switched::Capture),
            switch(&points.codes, &[1], Switched::Piece(Side::X)),
            switch(&points.codes, &[-1], Switched::Piece(Side::O)),
        ]
    });
    Parts {
        switches: switches.collect(),
        cells: points.codes,
        codes: BySide::from_fn(sign),
        from: Some(points.from),
        inputs: cells.collect(),
        grouping: Grouping::Targets,
        soonest: BySide::default(),
        scores: BySide::from_fn(|_| scores.clone()),
    }
}

/// The `way` to each point from the piece that a person has lifted, or 0.
fn aim(graph: &mut Graph<Wiring>, log: &Log, game: &crate::game::Game, points: &Points) -> Vec<Var> {
    let cells = GRID.cells();
    let lifted = cells.clone().map(|_| graph.local("s#", 0)).collect_vec();
    let targets = cells.clone().map(|_| graph.local("t#", 0)).collect_vec();
    for cell in cells.clone() {
        // After an undo a radio can stay checked on a point that no longer holds one's piece.
        let flag = (lifted[cell.index()], points.own[cell.index()].get().at_least(0));
        let wiring =
            Wiring::new(Topic::Marks, AIM_AND_CHOOSE).when(When::Lifted(cell)).note("--s is 1 for the lifted piece.");
        graph.assign(wiring, [flag, (points.from, number(cell).into())]);
    }
    let note = "--t is 1 where the lifted piece can step, and 2 or 3 where it can capture. --e is 1 where it can pass,\n\
                and --i where it comes into a straight from an arc.";
    let wiring = Wiring::new(Topic::Marks, AIM_AND_CHOOSE).when_is(log.state, Phase::Person as i32).note(note);
    graph.block(wiring, |gates| {
        let lifted = lifted.iter().map(|flag| flag.get()).collect_vec();
        let passable = cells
            .clone()
            .map(|cell| gates.bind("e#", lifted[cell.index()].clone() + points.empty[cell.index()]).at_most(1));
        let passable = passable.collect_vec();
        let mut ways = vec![Vec::new(); lifted.len()];
        for ring in game.rings() {
            for (cell, reached) in reach(gates, ring, &lifted, &passable) {
                ways[cell.index()].push(reached * (1 + ring.inset));
            }
        }
        for (cell, ways) in cells.clone().zip(ways) {
            let beside = Expr::greatest(neighbours(cell).map(|neighbour| lifted[neighbour.index()].clone()));
            let way = (beside * points.empty[cell.index()]).at_least(points.enemy(cell) * Expr::greatest(ways));
            gates.set(targets[cell.index()], way);
        }
    });
    for cell in cells {
        let wiring =
            Wiring::new(Topic::Marks, CHOOSE).when(When::Picked(cell)).note("A checked target completes the move.");
        graph.assign(wiring, [(log.at, number(cell).into()), (points.way, targets[cell.index()].get())]);
    }
    targets
}

/// For each slot of `ring`, whether the lifted piece slides there through at least one arc.
fn reach(gates: &mut Gates<'_, Wiring>, ring: &Ring, lifted: &[Expr], passable: &[Expr]) -> Vec<(Cell, Expr)> {
    let clear = |cells: &[Cell]| Expr::product(cells.iter().map(|cell| passable[cell.index()].clone()));
    let leaves = ring.straights.each_ref().map(|straight| {
        let carried = |behind: Expr, cell: &Cell| {
            (behind * passable[cell.index()].clone()).at_least(lifted[cell.index()].clone())
        };
        gates.bind("l#", straight.iter().fold(0.into(), carried))
    });
    let through = ring.straights.each_ref().map(|straight| gates.bind("k#", clear(straight)));
    let mut reached = Vec::new();
    for (place, straight) in ring.straights.iter().enumerate() {
        let earlier = (place..place + 4).map(|earlier| earlier % 4);
        let enters = earlier.fold(Expr::from(0), |behind, earlier| {
            (behind * through[earlier].clone()).at_least(leaves[earlier].clone())
        });
        let enters = gates.bind("i#", enters);
        reached.extend((0..6).map(|slot| (straight[slot], enters.clone() * clear(&straight[..slot]))));
    }
    reached
}

fn judge(graph: &mut Graph<Wiring>, log: &Log, game: &crate::game::Game, points: &Points) {
    let [quiet, was_quiet] = ["quiet", "was-quiet"].map(|name| graph.state(name, 0));
    let limit = i32::from(game.rules.longest_quiet());
    let stepped = points.way.get().remainder(2) - points.way.get().reaches(3);
    let note = "Plies since the last capture.";
    graph.assign(
        Wiring::new(Topic::Verdicts, CHOOSE).note(note),
        [(quiet, ((was_quiet.get() + 1) * stepped.positive()).at_most(limit))],
    );
    let taken = BySide::from_fn(|side| graph.state(&format!("taken-{side}"), 0));
    Side::BOTH.into_iter().for_each(|side| graph.expose(taken[side]));
    let note = "A side without a move has lost. Otherwise the pieces are counted when either limit is reached.";
    graph.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
        let cells = GRID.cells();
        let mut total = |name: &str, vars: &[Var]| {
            let halves = vars.chunks(18).map(|half| gates.bind(name, Expr::sum(half.iter().copied()))).collect_vec();
            gates.bind(name, Expr::sum(halves))
        };
        let (lead, pieces) = (total("lead#", &points.codes), Expr::from(36) - total("gaps#", &points.empty));
        for side in Side::BOTH {
            let enemies = (pieces.clone() - lead.clone() * sign(side)).quotient(2);
            gates.set(taken[side], Expr::from(game.start.count(Square::Mark(!side)) as i32) - enemies);
        }
        let mut moves = cells
            .map(|cell| Expr::greatest(neighbours(cell).map(|to| points.empty[to.index()])) * points.own[cell.index()])
            .collect_vec();
        // A piece without a step is walled in, so it can capture only from the very end of a straight.
        let sight = Sight::new(gates, points, "n#", |cell| points.enemy(cell));
        for lane in Lane::all(game).into_iter().filter(|lane| lane.before_the_arc().is_empty()) {
            moves.push(sight.after_an_arc(gates, lane, Some(lane.point())) * points.own[lane.point().index()]);
        }
        let can_move = gates.bind("mobile#", Expr::greatest(moves).positive());
        let counted = lead.clone().positive() + (-lead).positive() * 2 + Phase::Draw as i32;
        let called = quiet.get().reaches(limit).at_least(log.is_at_limit());
        let verdict = can_move.clone() * called * counted + can_move.negated() * log.verdict_for_mover(true);
        gates.set(was_quiet, quiet);
        gates.set(log.state, log.state_after(verdict));
    });
}
