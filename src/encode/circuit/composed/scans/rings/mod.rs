//! Scans that find a target round a ring. Their paths are too many and too long to list, so gates follow them a straight at a time.

mod captures;
mod lane;
mod sightline;

use itertools::Itertools;

pub(in super::super) use captures::{Capture, Danger};

use super::super::{Wires, action, guards};
use crate::encode::circuit::log::Log;
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::{Action, Contents, Motion, Pattern};
use crate::game::{Cell, Ring, Side};
use crate::gates::{Expr, Gates};
use lane::Lane;
use sightline::Sightline;

pub(in super::super) const AIMING: &str = "The lifted piece --leaves a straight if it stands on it with a clear way to the end.\n\
    It --enters the next if it left this one, or entered it and found it --clear.";

/// The actions of `side` that find their target from `cell`. They differ in nothing but their path.
fn slides<'a>(wires: &Wires<'a>, side: Side, cell: Cell) -> impl Iterator<Item = &'a Action> {
    wires.game.actions_from(side, Some(cell)).iter().filter(|action| action.to().is_none())
}

/// 1 if a piece of `side` on `cell` may set off along a ring.
fn may_slide(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, cell: Cell) -> Expr {
    Expr::any(slides(wires, side, cell).map(|action| guards::is_open(gates, wires, action)).unique())
}

/// For each cell, the `--action` by which the lifted piece slides there through at least one arc, or 0.
pub(in super::super) fn aim(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, lifted: &[Expr]) -> Vec<Expr> {
    let cells = wires.game.grid().cells();
    // The piece may pass over its own start.
    let passable = |cell: Cell| {
        gates.bind(wires.name("passable", cell), Expr::any([lifted[cell.index()].clone(), wires.pieces.empty(cell)]))
    };
    let passable = cells.clone().map(passable).collect_vec();
    let slider = |cell: Cell| {
        let [x, o] = Side::BOTH.map(|side| may_slide(gates, wires, side, cell));
        lifted[cell.index()].clone() * Log::is(wires.roles.next, Side::X).choose(x, o)
    };
    let sliders = cells.map(slider).collect_vec();
    let mut ways = vec![Vec::new(); lifted.len()];
    for ring in wires.game.rings() {
        reach(gates, ring, &sliders, &passable).into_iter().for_each(|(cell, way)| ways[cell.index()].push(way));
    }
    let cells = wires.game.grid().cells();
    cells.zip(ways).map(|(cell, ways)| gates.bind(wires.name("slide", cell), Expr::any(ways))).collect()
}

fn reach(gates: &mut Gates<'_, Wiring>, ring: &Ring, sliders: &[Expr], passable: &[Expr]) -> Vec<(Cell, Expr)> {
    // In one order, so that both directions share a gate.
    let clear = |cells: &[Cell]| Expr::product(cells.iter().sorted().map(|cell| passable[cell.index()].clone()));
    let leaves = [0, 1, 2, 3].map(|straight| {
        let carried = |behind: Expr, cell: &Cell| {
            Expr::any([behind * passable[cell.index()].clone(), sliders[cell.index()].clone()])
        };
        gates.bind(
            "leaves#",
            ring.straights[straight].iter().fold(0.into(), carried)
                * action::of(Motion::Round(ring.headings[straight]), true),
        )
    });
    let through = ring.straights.each_ref().map(|straight| gates.bind("clear#", clear(straight)));
    let mut reached = Vec::new();
    for (place, straight) in ring.straights.iter().enumerate() {
        let earlier = (place..place + 4).map(|earlier| earlier % 4);
        let enters =
            earlier.fold(Expr::from(0), |behind, it| Expr::any([behind * through[it].clone(), leaves[it].clone()]));
        let enters = gates.bind("enters#", enters);
        reached.extend((0..straight.len()).map(|slot| (straight[slot], enters.clone() * clear(&straight[..slot]))));
    }
    reached
}

/// For each cell, 1 if a piece of `side` there could capture. It may be 0 where such a piece could also step.
pub(in super::super) fn can_capture(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side) -> Vec<Expr> {
    let enemies = Sightline::new(&wires.pieces, wires.pieces.owned[!side].clone());
    // To set off, the piece needs an empty point ahead. If it could simply go there, it has a move anyway.
    let is_needless = |lane: &Lane<'_>| {
        let known = Pattern::new(
            [(lane.point(), Contents::of(side))]
                .into_iter()
                .chain(lane.before_the_arc().first().map(|&ahead| (ahead, Contents::EMPTY))),
        );
        slides(wires, side, lane.point()).all(|slide| {
            let is_as_good = |other: &Action| other.when == slide.when && other.priority >= slide.priority;
            wires
                .actions_from(side, Some(lane.point()))
                .any(|other| is_as_good(other) && other.needs.given(&known) == Some(Pattern::default()))
        })
    };
    let mut captures = vec![Vec::new(); wires.game.grid().area()];
    for lane in Lane::all(wires.game.rings()).into_iter().filter(|lane| !is_needless(lane)) {
        captures[lane.point().index()].push(enemies.after_an_arc(gates, lane, Some(lane.point())));
    }
    let cells = wires.game.grid().cells().zip(captures);
    cells.map(|(cell, lanes)| Expr::any(lanes).and(may_slide(gates, wires, side, cell))).collect()
}

/// The inset of the ring that this ply's capture used, or 0.
pub(in super::super) fn ring_used(wires: &Wires<'_>, from_row: &Expr, from_column: &Expr) -> Expr {
    let (grid, action) = (wires.game.grid(), wires.action.get());
    let inset = |place: &Expr, size: i32| place.clone().at_most(Expr::from(size - 1) - place.clone());
    let along_a_row = (action.clone() - action::LOOP).remainder(2);
    let inset = along_a_row.clone() * inset(from_row, grid.rows) + along_a_row.not() * inset(from_column, grid.columns);
    action.reaches(action::LOOP) * inset.only_if(wires.game.traits.finds_targets)
}
