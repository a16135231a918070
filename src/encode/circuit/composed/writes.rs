//! Puts a move on the board: a style query for each cell that it can leave or land on, and one for each move that
//! writes anything more.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::log::{Log, number, sign};
use super::super::wiring::{CHOOSE, PLAY, Topic, Wiring};
use super::pieces::{self, PieceGates};
use super::scans::RunRegisters;
use super::{Wires, action, guards, target};
use crate::game::program::{Action, Term};
use crate::game::{Cell, Move, Position, Side};
use crate::gates::{Expr, Gates, Graph, Var};

/// What came to rest, and where.
pub(super) struct Landing {
    /// The code of the piece that was lifted or put down.
    pub moved: Expr,
    /// For each cell, 1 if it is that one.
    pub here: Vec<Expr>,
    /// 1 if the turn goes on.
    pub again: Expr,
    /// 1 at a start in mid-turn, where the side to move is the one that has just moved.
    pub resumes: Expr,
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, start: &Position) -> Landing {
    let (game, log, codes) = (wires.game, wires.log, &wires.pieces.codes);
    graph.distinguish(wires.from, log.at);
    deal(graph, wires);
    let carried = graph.local("carried", 0);
    for cell in wires.cells_in_play().filter(|_| game.traits.moves_pieces) {
        let writes = [(codes[cell.index()], 0.into()), (carried, graph.previous(codes[cell.index()]))];
        let note = "The move empties the cell that its piece left.";
        graph.assign(Wiring::new(Topic::Marks, PLAY).when_is(wires.from, number(cell)).note(note), writes);
    }
    // Without ranks, a piece of the mover needs no looking at.
    let carried = if game.has_kings() { carried.get() } else { log.side.get() };
    let arrivals = graph.block(Wiring::new(Topic::Marks, PLAY).note("The code of the piece that lands."), |gates| {
        wires.cells_in_play().map(|cell| (cell, gates.bind("arriving#", arrival(wires, cell, &carried)))).collect_vec()
    });
    let here = game.grid().cells().map(|cell| graph.local(wires.name("landed", cell), 0)).collect_vec();
    let [can_go_on, placed] = ["can-go-on", "placed"].map(|name| graph.local(name, 0));
    let note = match game.traits.has_mid_turns {
        true => "The move fills its cell. --landed marks it, and --can-go-on is 1 if the piece could go on from there.",
        false => "The move fills its cell.",
    };
    for (cell, arrival) in arrivals {
        graph.block(Wiring::new(Topic::Marks, PLAY).when_is(log.at, number(cell)).note(note), |gates| {
            let writes = [
                (codes[cell.index()], arrival.clone()),
                (placed, arrival),
                (here[cell.index()], Expr::TRUE),
                (can_go_on, could_go_on(gates, wires, cell)),
            ];
            writes.into_iter().filter(|(_, value)| !value.is_false()).for_each(|(var, value)| gates.set(var, value));
        });
    }
    let goes_on = effects(graph, wires);
    // A start in mid-turn holds its piece as if it had just landed.
    let at_start = |is_held: bool| wires.has_moved().not().only_if(is_held);
    Landing {
        moved: lifts_a_piece(wires).choose(carried, placed),
        here: game.grid().cells().map(|cell| here[cell.index()].get().or(at_start(start.held == Some(cell)))).collect(),
        again: can_go_on.get().and(goes_on).only_if(game.traits.has_mid_turns).or(at_start(start.held.is_some())),
        resumes: at_start(start.held.is_some()),
    }
}

/// Gives the pieces of the start to the seats.
fn deal(graph: &mut Graph<Wiring>, wires: &Wires<'_>) {
    let given = wires
        .cells_in_play()
        .filter(|&cell| wires.game.start[cell].owner().is_some() && wires.roles.pieces != 1.into());
    let dealt = given.map(|cell| {
        (wires.pieces.codes[cell.index()], wires.roles.pieces.clone() * pieces::code(wires.game.start[cell]))
    });
    let wiring = Wiring::new(Topic::Marks, PLAY).when_is(wires.log.at, -1);
    let wiring = if wires.game.traits.moves_pieces { wiring.when_is(wires.from, -1) } else { wiring };
    graph.assign(wiring.note("Before the first move, each seat takes its pieces."), dealt);
}

fn lifts_a_piece(wires: &Wires<'_>) -> Expr {
    let traits = wires.game.traits;
    if traits.places && traits.moves_pieces { wires.from.get().reaches(0) } else { traits.moves_pieces.into() }
}

/// The code that a term of `mover` gives a cell.
fn code_of(wires: &Wires<'_>, mover: Side, term: Term, carried: &Expr, there: &Expr) -> Expr {
    match term {
        Term::Put(square) => wires.log.side.get() * (pieces::code(square) * sign(mover)),
        Term::Carried => carried.clone(),
        Term::Turned => -there.clone(),
    }
}

/// `flag.choose(..)` for codes. The bounds change nothing, and let the range proof end.
fn either(wires: &Wires<'_>, flag: Expr, then: Expr, otherwise: Expr) -> Expr {
    let (is_plain, largest) = (then == otherwise || matches!(flag, Expr::Const(_)), pieces::largest(wires.game));
    let code = flag.choose(then, otherwise);
    if is_plain { code } else { code.at_least(-largest).at_most(largest) }
}

/// The code of a cell that held `there`, if `term` is written on it where `flag` holds.
pub(super) fn written_if(wires: &Wires<'_>, flag: Expr, mover: Side, term: Term, there: Expr) -> Expr {
    match term {
        Term::Turned => there * (flag * 2).not(),
        _ => either(wires, flag, code_of(wires, mover, term, &there, &there), there),
    }
}

/// The code that a move gives its target. All the actions of a side that lift a piece agree on it, as do the others.
fn arrival(wires: &Wires<'_>, cell: Cell, carried: &Expr) -> Expr {
    let of = |side: Side, lifts: bool| {
        let mut actions = wires.game.program.actions[side].iter();
        let action = actions.find(|it| it.from.is_some() == lifts && it.targets().contains(&cell))?;
        Some(code_of(wires, side, action.arrival(cell), carried, carried))
    };
    let pick = |flag: Expr, then: Option<Expr>, otherwise: Option<Expr>| match (then, otherwise) {
        (Some(then), Some(otherwise)) => Some(either(wires, flag, then, otherwise)),
        (then, otherwise) => then.or(otherwise),
    };
    let [x, o] = Side::BOTH.map(|side| pick(lifts_a_piece(wires), of(side, true), of(side, false)));
    pick(Log::is(wires.roles.mover, Side::X), x, o).unwrap_or(Expr::FALSE)
}

/// 1 if the piece that has landed on `cell` has an action that continues a turn.
fn could_go_on(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, cell: Cell) -> Expr {
    Expr::any(Side::BOTH.map(|side| {
        let onward = wires.actions_from(side, Some(cell)).filter(|action| action.continues);
        wires.pieces.owned(side, cell).and(Expr::any(onward.map(|action| guards::is_open(gates, wires, action))))
    }))
}

/// Writes what moves do beyond their picks. Returns 1 if the move lets its turn go on.
fn effects(graph: &mut Graph<Wiring>, wires: &Wires<'_>) -> Expr {
    let (goes_on, banks) = (graph.local("goes-on", 0), RunRegisters::new(graph, wires));
    let over = graph.state("over", -1);
    graph.assign(
        Wiring::new(Topic::Marks, CHOOSE).note("--over is the cell of a piece that is taken in passing."),
        [(over, (-1).into())],
    );
    let before = wires.pieces.codes.iter().map(|&code| graph.previous(code)).collect_vec();
    let earlier = PieceGates::of_codes(before.iter().map(|code| code.clone() * wires.roles.rules.clone()));
    let assignments = |action: &Action| {
        let carried = action.from.map_or(Expr::FALSE, |from| before[from.index()].clone());
        let write = |(cell, term): (Cell, Term)| {
            (wires.pieces.codes[cell.index()], code_of(wires, action.side, term, &carried, &before[cell.index()]))
        };
        let may_go_on = guards::join(&action.goes_on, &mut |part| earlier.show_any(part.patterns()));
        let passed = action.victims().find(|&cell| cell != target(action)).map(|cell| (over, number(cell).into()));
        let turn = (!may_go_on.is_false()).then_some((goes_on, may_go_on));
        action
            .effects()
            .map(write)
            .chain(banks.assignments(wires, action, &before))
            .chain(turn)
            .chain(passed)
            .collect_vec()
    };
    let mut by_move = BTreeMap::<Move, Vec<(&Action, Vec<(Var, Expr)>)>>::new();
    for &action in wires.actions.x.iter().chain(&wires.actions.o) {
        by_move.entry(Move::new(action.from, target(action))).or_default().push((action, assignments(action)));
    }
    for (legal, rivals) in by_move {
        let is_unanimous = rivals.iter().map(|(_, writes)| writes).all_equal();
        // Another motion can share its picks, if only one whose target is found.
        let tells_motions =
            wires.game.traits.finds_targets || !rivals.iter().map(|(action, _)| action.motion).all_equal();
        let told_apart = |(action, _): &&(&Action, _)| {
            ((!is_unanimous).then_some(action.side), tells_motions.then_some(action.motion))
        };
        for (action, writes) in rivals.iter().unique_by(told_apart).filter(|(_, writes)| !writes.is_empty()) {
            let mut wiring = Wiring::new(Topic::Marks, PLAY).when_is(wires.log.at, number(legal.to));
            if wires.game.traits.moves_pieces {
                wiring = wiring.when_is(wires.from, legal.from.map_or(-1, number));
            }
            if !is_unanimous {
                wiring = wiring.when_is(wires.roles.mover, sign(action.side));
            }
            if tells_motions {
                wiring = wiring.when_in(
                    wires.action,
                    [false, true].map(|takes| action::of(action.motion, takes)).into_iter().dedup(),
                );
            }
            let label = format!("For {}.", legal.name(wires.game.grid()));
            graph.assign(
                wiring.note("What a move writes besides the cells that it picks.").label(label),
                writes.clone(),
            );
        }
    }
    goes_on.get()
}
