//! Puts a move on the board: a style query for each cell that it can leave or land on, and one for each move that
//! writes anything more.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::log::{Log, number, sign};
use super::super::wiring::{CHOOSE, PLAY, Topic, Wiring};
use super::effects::{self, Slate};
use super::pieces::{self, PieceGates};
use super::scans::RunRegisters;
use super::{Wires, action, guards, stages, target};
use crate::game::program::{Action, Term};
use crate::game::{BySide, Cell, Move, Position, Side};
use crate::gates::{Expr, Gates, Graph};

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
    /// One more than the stage in which the mover is to decide again if it can, or 0.
    pub then: Expr,
    /// What each side scores.
    pub points: BySide<Expr>,
}

/// The board before the ply, as codes and as flags for the sides of the rules.
struct Earlier {
    codes: Vec<Expr>,
    pieces: PieceGates,
}

impl Earlier {
    /// Among actions with the same picks, 1 for one that may have been made.
    fn allowed(&self, wires: &Wires<'_>, action: &Action) -> Expr {
        self.pieces.show(&action.needs) * wires.stages.made_in.clone().equals(i32::from(action.stage))
    }
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, start: &Position) -> Landing {
    let (game, log, codes) = (wires.game, wires.log, &wires.pieces.codes);
    graph.distinguish(wires.from, log.at);
    let slate = Slate::new(graph, wires);
    deal(graph, wires, &slate);
    let carried = graph.local("carried", 0);
    for cell in wires.cells_in_play().filter(|_| game.traits.moves_pieces) {
        let writes = [slate.write(wires, cell, 0.into()), (carried, graph.previous(codes[cell.index()]))];
        let note = "The move empties the cell that its piece left.";
        graph.assign(Wiring::new(Topic::Marks, PLAY).when_is(wires.from, number(cell)).note(note), writes);
    }
    // Without ranks, a piece of the mover needs no looking at.
    let carried = if game.has_kings() { carried.get() } else { log.side.get() };
    let before = codes.iter().map(|&code| graph.previous(code)).collect_vec();
    let pieces = PieceGates::of_codes(game, before.iter().map(|code| code.clone() * wires.roles.rules.clone()));
    let earlier = Earlier { codes: before, pieces };
    let arrivals = graph.block(Wiring::new(Topic::Marks, PLAY).note("The code of the piece that lands."), |gates| {
        wires
            .cells_in_play()
            .map(|cell| (cell, gates.bind("arriving#", arrival(wires, &earlier, cell, &carried))))
            .collect_vec()
    });
    let here = game.grid().cells().map(|cell| graph.local(wires.name("landed", cell), 0)).collect_vec();
    let [can_go_on, placed] = ["can-go-on", "placed"].map(|name| graph.local(name, 0));
    let note = match game.traits.has_mid_turns {
        true => "The move fills its cell. --landed marks it, and --can-go-on is 1 if the piece could go on from there.",
        false => "The move fills its cell.",
    };
    for (cell, arrival) in arrivals {
        graph.block(Wiring::new(Topic::Marks, PLAY).when_is(log.at, number(cell)).note(note), |gates| {
            let (var, code) = slate.write(wires, cell, arrival.clone());
            gates.set(var, code);
            if game.traits.leaves_trails {
                let trail = game.program.all_actions().find(|it| it.to() == Some(cell)).and_then(|it| it.trail);
                gates.set(wires.trail, trail.map_or(-1, number));
            }
            let writes =
                [(placed, arrival), (here[cell.index()], Expr::TRUE), (can_go_on, could_go_on(gates, wires, cell))];
            writes.into_iter().filter(|(_, value)| !value.is_false()).for_each(|(var, value)| gates.set(var, value));
        });
    }
    let (goes_on, then) = besides(graph, wires, &slate, &earlier);
    let sequel = effects::build(graph, wires, &slate);
    // A start in mid-turn holds its piece as if it had just landed.
    let at_start = |is_held: bool| wires.has_moved().not().only_if(is_held);
    Landing {
        moved: lifts_a_piece(wires).choose(carried, placed),
        here: game.grid().cells().map(|cell| here[cell.index()].get().or(at_start(start.held == Some(cell)))).collect(),
        again: can_go_on.get().and(goes_on).only_if(game.traits.has_mid_turns).or(at_start(start.held.is_some())),
        resumes: at_start(start.held.is_some()),
        then: Expr::any([then, stages::then_by_kind(wires, &lifts_a_piece(wires)), sequel.then]),
        points: sequel.points,
    }
}

/// Gives the pieces of the start to the seats.
fn deal(graph: &mut Graph<Wiring>, wires: &Wires<'_>, slate: &Slate) {
    let given = wires
        .cells_in_play()
        .filter(|&cell| wires.game.start[cell].owner().is_some() && wires.roles.pieces != 1.into());
    let dealt =
        given.map(|cell| slate.write(wires, cell, wires.roles.pieces.clone() * pieces::code(wires.game.start[cell])));
    let wiring = Wiring::new(Topic::Marks, PLAY).when_is(wires.log.at, -1);
    let wiring = if wires.game.traits.moves_pieces { wiring.when_is(wires.from, -1) } else { wiring };
    graph.assign(wiring.note("Before the first move, each seat takes its pieces."), dealt);
}

fn lifts_a_piece(wires: &Wires<'_>) -> Expr {
    let traits = wires.game.traits;
    if traits.places && traits.moves_pieces { wires.from.get().reaches(0) } else { traits.moves_pieces.into() }
}

/// The code that a term of `mover` gives a cell.
pub(super) fn code_of(wires: &Wires<'_>, mover: Side, term: Term, carried: &Expr, there: &Expr) -> Expr {
    match term {
        Term::Put(square) if square.owner().is_none() => pieces::code(square).into(),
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

/// The code that a move gives its target. All the actions of a side that lift a piece agree on it.
fn arrival(wires: &Wires<'_>, earlier: &Earlier, cell: Cell, carried: &Expr) -> Expr {
    let of = |side: Side, lifts: bool| {
        let mut actions = wires.game.program.actions[side]
            .iter()
            .filter(|it| it.from.is_some() == lifts && it.targets().contains(&cell));
        let (usual, code) = (actions.next()?.arrival(cell), |term: Term| code_of(wires, side, term, carried, carried));
        let others = actions.filter(|it| it.arrival(cell) != usual);
        Some(
            others
                .fold(code(usual), |rest, it| either(wires, earlier.allowed(wires, it), code(it.arrival(cell)), rest)),
        )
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

/// Writes what moves do beyond their picks. Returns 1 if the move lets its chain go on, and one more than any stage
/// that it leads to where its kind does not tell.
fn besides(graph: &mut Graph<Wiring>, wires: &Wires<'_>, slate: &Slate, earlier: &Earlier) -> (Expr, Expr) {
    let (goes_on, then, banks) =
        (graph.local("goes-on", 0), graph.local("move-then", 0), RunRegisters::new(graph, wires));
    let (over, before, is_plain) = (graph.state("over", -1), &earlier.codes, wires.game.traits.is_plain);
    graph.assign(
        Wiring::new(Topic::Marks, CHOOSE).note("--over is the cell of a piece that is taken in passing."),
        [(over, (-1).into())],
    );
    let kinds = wires.actions.x.iter().chain(&wires.actions.o).unique_by(|it| (it.side, it.stage, it.from.is_some()));
    let varies = kinds
        .filter(|it| stages::usual_then(wires, it).is_none())
        .map(|it| (it.side, it.stage, it.from.is_some()))
        .collect_vec();
    // The actions of one side with the same picks and the same motion. Each writes only if it was the one allowed.
    let assignments = |rivals: &[&Action]| {
        let (first, mut written) = (rivals[0], BTreeMap::<Cell, Expr>::new());
        let agree = rivals.iter().map(|it| (&it.writes, it.then, &it.goes_on)).all_equal();
        let rivals = if agree { &rivals[..1] } else { rivals };
        let was_made = |action: &Action| if agree { Expr::TRUE } else { earlier.allowed(wires, action) };
        let carried = first.from.map_or(Expr::FALSE, |from| before[from.index()].clone());
        for (action, (cell, term)) in rivals.iter().flat_map(|it| it.effects().map(move |write| (it, write))) {
            let (was, rest) = (&before[cell.index()], written.remove(&cell));
            let code = code_of(wires, action.side, term, &carried, was);
            written.insert(cell, either(wires, was_made(action), code, rest.unwrap_or(was.clone())));
        }
        let chains = |it: &&Action| {
            was_made(it) * guards::join(&it.goes_on, &mut |part| earlier.pieces.show_any(part.patterns()))
        };
        let staged = rivals.iter().filter(|it| varies.contains(&(it.side, it.stage, it.from.is_some())));
        let turn = [
            (goes_on, Expr::any(rivals.iter().map(chains))),
            (then, Expr::any(staged.map(|it| was_made(it) * stages::then_of(it.then)))),
        ];
        let passed =
            first.victims().find(|&cell| is_plain && cell != target(first)).map(|cell| (over, number(cell).into()));
        let written = written.into_iter().map(|(cell, code)| slate.write(wires, cell, code));
        let turn = turn.into_iter().filter(|(_, value)| !value.is_false());
        written.chain(banks.assignments(wires, first, before)).chain(turn).chain(passed).collect_vec()
    };
    let mut by_move = BTreeMap::<Move, Vec<&Action>>::new();
    for &action in wires.actions.x.iter().chain(&wires.actions.o) {
        by_move.entry(Move::new(action.from, target(action))).or_default().push(action);
    }
    for (legal, actions) in by_move {
        // Another motion can share its picks, if only one whose target is found.
        let tells_motions =
            is_plain && (wires.game.traits.finds_targets || !actions.iter().map(|it| it.motion).all_equal());
        let kind = |action: &Action| (action.side, tells_motions.then_some(action.motion));
        let alike = |one: &Action| actions.iter().copied().filter(|it| kind(it) == kind(one)).collect_vec();
        let rivals = actions.iter().unique_by(|it| kind(it)).map(|&it| (it, assignments(&alike(it)))).collect_vec();
        let is_unanimous = rivals.iter().map(|(_, writes)| writes).all_equal();
        let told_apart = |(action, _): &&(&Action, _)| ((!is_unanimous).then_some(action.side), kind(action).1);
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
    (goes_on.get(), then.get().only_if(!varies.is_empty()))
}
