//! Scans: measuring a run, and writing over it. [`rings`] has those that find a move's target.

pub(super) mod rings;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::pieces::PieceGates;
use super::{Wires, writes};
use crate::encode::circuit::wiring::{PLAY, Topic, Wiring};
use crate::game::program::{Action, Contents, Scan, Term};
use crate::game::{Cell, Side, Square};
use crate::gates::{Expr, Gates, Graph, Var};

/// The length of the run if the scan finds what it looks for, and otherwise less than 0.
///
/// A gate is worked out from the next along the path, so that scans share them. What is passed adds 1, what is sought
/// starts the sum at more than any run is long, and anything else at 0. In `o o x` the gates are 10, 9 and 8.
fn run(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, scan: &Scan) -> Expr {
    let (pieces, grid) = (&wires.pieces, wires.game.grid());
    let found = if wires.game.terrain.topology.wrap { grid.area() as i32 } else { grid.rows.max(grid.columns) };
    let sum = scan.path.iter().rfold(None, |beyond: Option<Expr>, &cell| {
        let passed = beyond.map_or(0.into(), |beyond| pieces.holds(cell, scan.through) * (beyond + 1));
        Some(gates.bind("run#", passed + pieces.holds(cell, scan.finds) * found))
    });
    sum.unwrap_or(0.into()) - found
}

/// 1 if the scan finds what it looks for on the board that `pieces` shows, which need not be the real one.
pub(super) fn finds(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, pieces: &PieceGates, scan: &Scan) -> Expr {
    let is_real = |cell: Cell| pieces.holds(cell, scan.through) == wires.pieces.holds(cell, scan.through);
    if scan.path.iter().all(|&cell| is_real(cell)) {
        return run(gates, wires, scan).reaches(scan.least as i32);
    }
    // The far part of a path is often as it stands, and then shares the gates of other moves.
    let mut is_as_it_stands = true;
    let (near, far) = scan.path.split_at(scan.least);
    let closed = far.iter().rfold(Expr::FALSE, |beyond, &cell| {
        is_as_it_stands &= is_real(cell);
        let closed = Expr::any([pieces.holds(cell, scan.finds), pieces.holds(cell, scan.through) * beyond]);
        if is_as_it_stands { gates.bind("closes#", closed) } else { closed }
    });
    Expr::all(near.iter().map(|&cell| pieces.holds(cell, scan.through))).and(closed)
}

/// How many pieces an open action would turn.
pub(super) fn count_turned(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, action: &Action) -> Expr {
    let runs = action.runs().filter(|(_, term)| *term == Term::Turned);
    let count = Expr::sum(runs.map(|(scan, _)| run(gates, wires, scan).at_least(0)));
    gates.bind("gain#", count)
}

/// Each cell that an open action might turn, and 1 if it would.
pub(super) fn turned(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, action: &Action) -> Vec<(Cell, Expr)> {
    let along = |(scan, _): (&Scan, Term)| {
        let length = run(gates, wires, scan);
        let needed = |distance: usize| distance.max(scan.least) as i32;
        scan.passable()
            .iter()
            .zip(1..)
            .map(|(&cell, distance)| (cell, length.clone().reaches(needed(distance))))
            .collect_vec()
    };
    action.runs().filter(|(_, term)| *term == Term::Turned).flat_map(along).collect()
}

/// Who would own each cell after an open action that lifts no piece. Only the owners are brought up to date.
pub(super) fn imagine(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, action: &Action) -> PieceGates {
    let (mut pieces, side, to) = (wires.pieces.clone(), action.side, super::target(action));
    (pieces.owned[side][to.index()], pieces.owned[!side][to.index()]) = (Expr::TRUE, Expr::FALSE);
    for (cell, turns) in turned(gates, wires, action) {
        pieces.owned[side][cell.index()] = pieces.owned(side, cell).at_least(turns.clone());
        pieces.owned[!side][cell.index()] = pieces.owned(!side, cell) * turns.not();
    }
    pieces
}

/// What a run is made of and becomes, as if `x` were moving, and its place among the like runs of its action.
type RunKind = (Contents, usize, Contents, Term, usize);

/// The runs of an action, with the longest of each kind first.
fn kinds(action: &Action) -> Vec<(RunKind, &Scan)> {
    let seen = |contents: Contents| if action.side == Side::X { contents } else { contents.turned() };
    let term = |term: Term| {
        if let (Term::Put(it), Side::O) = (term, action.side) { Term::Put(Square::turned(it)) } else { term }
    };
    let runs = action.runs().sorted_by_key(|(scan, _)| Reverse(scan.path.len())).enumerate();
    runs.map(|(place, (scan, value))| ((seen(scan.through), scan.least, seen(scan.finds), term(value), place), scan))
        .collect()
}

/// Registers for the runs that a move writes. The move's own rule loads its paths into them, one formula serves every
/// place on the board, and the rule stores the results.
pub(super) struct RunRegisters(BTreeMap<RunKind, Vec<Register>>);

struct Register {
    loaded: Var,
    is_in_the_run: Expr,
    result: Expr,
}

impl RunRegisters {
    pub fn new(graph: &mut Graph<Wiring>, wires: &Wires<'_>) -> Self {
        let mut lengths = BTreeMap::new();
        for (kind, scan) in wires.actions.x.iter().chain(&wires.actions.o).flat_map(|action| kinds(action)) {
            lengths.insert(kind, scan.path.len().max(lengths.get(&kind).copied().unwrap_or(0)));
        }
        let note = "--ray holds the pieces along each path from the move. --closed is 1 if a run leads from there to what\n\
                    the scan seeks, --flips is 1 for the pieces of that run, and --turned is each piece afterwards.";
        graph.block(Wiring::new(Topic::Marks, PLAY).note(note), |gates| {
            Self(lengths.into_iter().map(|(kind, length)| (kind, Self::bank(gates, wires, kind, length))).collect())
        })
    }

    fn bank(
        gates: &mut Gates<'_, Wiring>,
        wires: &Wires<'_>,
        (through, least, sought, term, _): RunKind,
        length: usize,
    ) -> Vec<Register> {
        let loaded = (0..length).map(|_| gates.graph.local("ray#", 0)).collect_vec();
        let seen = PieceGates::of_codes(wires.game, loaded.iter().map(|var| var.get() * wires.log.side));
        let passes = |place: usize| seen.holds(Cell(place as u16), through);
        let closed = (0..length).rfold(Expr::FALSE, |beyond, place| {
            gates.bind(
                "closed#",
                Expr::any([seen.holds(Cell(place as u16), sought).only_if(place >= least), passes(place) * beyond]),
            )
        });
        let registers = loaded.into_iter().enumerate().scan(closed, |is_in_the_run, (place, loaded)| {
            *is_in_the_run = gates.bind("flips#", is_in_the_run.clone() * passes(place));
            let result =
                gates.bind("turned#", writes::written_if(wires, is_in_the_run.clone(), Side::X, term, loaded.get()));
            Some(Register { loaded, is_in_the_run: is_in_the_run.clone(), result })
        });
        registers.collect()
    }

    /// What the rule of `action` loads and stores. `before` is each cell's code before the move.
    pub fn assignments(&self, wires: &Wires<'_>, action: &Action, before: &[Expr]) -> Vec<(Var, Expr)> {
        let (mut assignments, mut stores) = (Vec::new(), BTreeMap::<Cell, Vec<(&Register, Term)>>::new());
        for (kind, scan) in kinds(action) {
            let registers = scan.path.iter().zip(&self.0[&kind]);
            assignments
                .extend(registers.clone().map(|(cell, register)| (register.loaded, before[cell.index()].clone())));
            registers
                .take(scan.passable().len())
                .for_each(|(&cell, register)| stores.entry(cell).or_default().push((register, kind.3)));
        }
        let stores = stores.into_iter().map(|(cell, copies)| {
            // On a wrapping board a cell can lie on several paths.
            let is_in_a_run = Expr::any(copies.iter().map(|(register, _)| register.is_in_the_run.clone()));
            let value = match copies[..] {
                [(register, _)] => register.result.clone(),
                _ => writes::written_if(wires, is_in_a_run, Side::X, copies[0].1, before[cell.index()].clone()),
            };
            (wires.pieces.codes[cell.index()], value)
        });
        assignments.into_iter().chain(stores).collect()
    }
}
