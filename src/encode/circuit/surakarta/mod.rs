//! Surakarta as a circuit. A move writes two cells, and the last write to a cell wins, so a capture needs nothing more.

mod computer;
mod danger;
mod lane;
mod sight;

use itertools::Itertools;

use super::log::{Log, number, sign};
use super::wiring::{CHOOSE, PLAY, Stage, State, Switch, Switched, Topic, When, Wiring};
use super::{Grouping, Parts};
use crate::circuit::{Circuit, Expr, Gates, Var};
use crate::game::{BySide, Cell, Ring, Side, Square, Surakarta};
pub(super) use computer::reason;
use lane::Lane;
use sight::Sight;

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

pub(super) fn build(circuit: &mut Circuit<Wiring>, log: &Log, game: &Surakarta) -> Parts {
    let cells = Surakarta::GRID.cells();
    let code = |cell: Cell| if let Square::Mark(side) = game.start[cell] { sign(side) } else { 0 };
    let points = Points {
        codes: cells.clone().map(|cell| circuit.state("c#", code(cell))).collect(),
        empty: cells.clone().map(|cell| circuit.state("f#", (code(cell) == 0).into())).collect(),
        own: cells.clone().map(|_| circuit.state("u#", 0)).collect(),
        from: circuit.state("from", -1),
        way: circuit.state("way", 0),
    };
    let targets = aim(circuit, log, game, &points);
    for (end, code, empty) in [(points.from, Expr::from(0), 1), (log.at, log.side.get(), 0)] {
        for cell in cells.clone() {
            let note =
                "The move empties one point and fills another: --c holds the piece, and --f is 1 when there is none.";
            let wiring = Wiring::new(Topic::Marks, PLAY).when_is(end, number(cell)).note(note);
            circuit.assign(
                wiring,
                [(points.codes[cell.index()], code.clone()), (points.empty[cell.index()], empty.into())],
            );
        }
    }
    let for_next = cells.clone().map(|cell| (points.own[cell.index()], -(log.side.get() * points.codes[cell.index()])));
    circuit.assign(
        Wiring::new(Topic::Marks, PLAY).note("--u is 1 for a piece of the side to move, and −1 for an enemy."),
        for_next,
    );
    judge(circuit, log, game, &points);
    let scores = if Log::computer_sides(&log.play).is_empty() {
        Vec::new()
    } else {
        computer::build(circuit, log, game, &points)
    };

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
fn aim(circuit: &mut Circuit<Wiring>, log: &Log, game: &Surakarta, points: &Points) -> Vec<Var> {
    let cells = Surakarta::GRID.cells();
    let lifted = cells.clone().map(|_| circuit.local("s#", 0)).collect_vec();
    let targets = cells.clone().map(|_| circuit.local("t#", 0)).collect_vec();
    for cell in cells.clone() {
        // After an undo a radio can stay checked on a point that no longer holds one's piece.
        let flag = (lifted[cell.index()], points.own[cell.index()].get().at_least(0));
        let wiring =
            Wiring::new(Topic::Marks, AIM_AND_CHOOSE).when(When::Lifted(cell)).note("--s is 1 for the lifted piece.");
        circuit.assign(wiring, [flag, (points.from, number(cell).into())]);
    }
    let note = "--t is 1 where the lifted piece can step, and 2 or 3 where it can capture. --e is 1 where it can pass,\n\
                and --i where it comes into a straight from an arc.";
    let wiring = Wiring::new(Topic::Marks, AIM_AND_CHOOSE).when_is(log.state, State::Person as i32).note(note);
    circuit.block(wiring, |gates| {
        let lifted = lifted.iter().map(|flag| flag.get()).collect_vec();
        let passable = cells
            .clone()
            .map(|cell| gates.keep("e#", lifted[cell.index()].clone() + points.empty[cell.index()]).at_most(1));
        let passable = passable.collect_vec();
        let mut ways = vec![Vec::new(); lifted.len()];
        for ring in &game.rings {
            for (cell, reached) in reach(gates, ring, &lifted, &passable) {
                ways[cell.index()].push(reached * (1 + ring.inset));
            }
        }
        for (cell, ways) in cells.clone().zip(ways) {
            let beside = Expr::greatest(Surakarta::neighbours(cell).map(|neighbour| lifted[neighbour.index()].clone()));
            let way = (beside * points.empty[cell.index()]).at_least(points.enemy(cell) * Expr::greatest(ways));
            gates.set(targets[cell.index()], way);
        }
    });
    for cell in cells {
        let wiring =
            Wiring::new(Topic::Marks, CHOOSE).when(When::Picked(cell)).note("A checked target completes the move.");
        circuit.assign(wiring, [(log.at, number(cell).into()), (points.way, targets[cell.index()].get())]);
    }
    targets
}

/// For each slot of `ring`, whether the lifted piece slides there through at least one arc.
fn reach(gates: &mut Gates<'_, Wiring>, ring: &Ring, lifted: &[Expr], passable: &[Expr]) -> Vec<(Cell, Expr)> {
    let clear = |cells: &[Cell]| Expr::product(cells.iter().map(|cell| passable[cell.index()].clone()));
    let leaves = ring.straights.map(|straight| {
        let carried = |behind: Expr, cell: &Cell| {
            (behind * passable[cell.index()].clone()).at_least(lifted[cell.index()].clone())
        };
        gates.keep("l#", straight.iter().fold(0.into(), carried))
    });
    let through = ring.straights.map(|straight| gates.keep("k#", clear(&straight)));
    let mut reached = Vec::new();
    for (place, straight) in ring.straights.iter().enumerate() {
        let earlier = (place..place + 4).map(|earlier| earlier % 4);
        let enters = earlier.fold(Expr::from(0), |behind, earlier| {
            (behind * through[earlier].clone()).at_least(leaves[earlier].clone())
        });
        let enters = gates.keep("i#", enters);
        reached.extend((0..6).map(|slot| (straight[slot], enters.clone() * clear(&straight[..slot]))));
    }
    reached
}

fn judge(circuit: &mut Circuit<Wiring>, log: &Log, game: &Surakarta, points: &Points) {
    let [quiet, was_quiet] = ["quiet", "was-quiet"].map(|name| circuit.state(name, 0));
    let limit = i32::from(Surakarta::QUIET_LIMIT);
    let stepped = points.way.get().remainder(2) - points.way.get().reaches(3);
    let note = "Plies since the last capture.";
    circuit.assign(
        Wiring::new(Topic::Verdicts, CHOOSE).note(note),
        [(quiet, ((was_quiet.get() + 1) * stepped.positive()).at_most(limit))],
    );
    let taken = BySide::from_fn(|side| circuit.state(&format!("taken-{side}"), 0));
    let note = "A side without a move has lost. Otherwise the pieces are counted when either limit is reached.";
    circuit.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
        let cells = Surakarta::GRID.cells();
        let mut total = |name: &str, vars: &[Var]| {
            let halves = vars.chunks(18).map(|half| gates.keep(name, Expr::sum(half.iter().copied()))).collect_vec();
            gates.keep(name, Expr::sum(halves))
        };
        let (lead, pieces) = (total("lead#", &points.codes), Expr::from(36) - total("gaps#", &points.empty));
        for side in Side::BOTH {
            let enemies = (pieces.clone() - lead.clone() * sign(side)).quotient(2);
            gates.set(taken[side], Expr::from(game.start.count(Square::Mark(!side)) as i32) - enemies);
        }
        let mut moves = cells
            .map(|cell| {
                Expr::greatest(Surakarta::neighbours(cell).map(|to| points.empty[to.index()]))
                    * points.own[cell.index()]
            })
            .collect_vec();
        // A piece without a step is walled in, so it can capture only from the very end of a straight.
        let sight = Sight::new(gates, points, "n#", |cell| points.enemy(cell));
        for lane in Lane::all(game).into_iter().filter(|lane| lane.before_the_arc().is_empty()) {
            moves.push(sight.after_an_arc(gates, lane, Some(lane.point())) * points.own[lane.point().index()]);
        }
        let can_move = gates.keep("mobile#", Expr::greatest(moves).positive());
        let counted = lead.clone().positive() + (-lead).positive() * 2 + State::Draw as i32;
        let called = quiet.get().reaches(limit).at_least(log.is_at_limit());
        let verdict = can_move.clone() * called * counted + can_move.negated() * log.verdict_for_mover(true);
        gates.set(was_quiet, quiet);
        gates.set(log.state, log.state_after(verdict));
    });
}
