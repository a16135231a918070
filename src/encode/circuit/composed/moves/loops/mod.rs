//! `loop`: sliding round a ring. Its paths are too many and too long to list, so gates follow them a straight at a time.

mod captures;
mod lane;
mod lookout;

use itertools::Itertools;

pub(in super::super) use captures::{Capture, Danger};

use super::super::pattern::Fact;
use super::super::{Wires, action};
use crate::encode::circuit::wiring::Wiring;
use crate::game::{Action, Cell, Course, Heading, Onto, Ring, Side};
use crate::gates::{Expr, Gates};
use lane::Lane;
use lookout::Lookout;

pub(in super::super) const AIMING: &str = "The lifted piece --leaves a straight if it stands on it with a clear way to the end.\n\
    It --enters the next if it left this one, or entered it and found it --clear.";

pub(in super::super) fn action_of(heading: Heading) -> i32 {
    action::LOOP + heading as i32 / 2
}

/// 1 if the piece on `cell` is of a rank that may slide.
fn may_slide(wires: &Wires<'_>, cell: Cell) -> Expr {
    let rules = wires.game.rules.moves.iter().filter(|rule| rule.action == Action::Loop);
    Expr::any(rules.map(|rule| rule.by.map_or(1.into(), |rank| wires.pieces.fact(cell, Fact::Is(rank)))))
}

/// For each cell, the `--action` by which the lifted piece slides there through at least one arc, or 0.
pub(in super::super) fn aim(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, lifted: &[Expr]) -> Vec<Expr> {
    let cells = wires.game.grid().cells();
    // The piece may pass over its own start.
    let passable = |cell: Cell| {
        gates.bind(wires.name("passable", cell), Expr::any([lifted[cell.index()].clone(), wires.pieces.empty(cell)]))
    };
    let passable = cells.clone().map(passable).collect_vec();
    let sliders = cells.map(|cell| lifted[cell.index()].clone() * may_slide(wires, cell)).collect_vec();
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
            ring.straights[straight].iter().fold(0.into(), carried) * action_of(ring.headings[straight]),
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
    let steps_along_lines = wires.game.rules.moves.iter().any(|rule| {
        let is_wide = |course: &Course| matches!(course, Course::All | Course::Orthogonal);
        matches!(&rule.action, Action::Step(step) if rule.by.is_none() && step.onto != Onto::Enemy && step.courses.iter().any(is_wide))
    });
    let enemies = Lookout::new(&wires.pieces, wires.pieces.owned[!side].clone());
    let mut captures = vec![Vec::new(); wires.game.grid().area()];
    // A piece without such a step is walled in, so it can set off only from the very end of a straight.
    for lane in
        Lane::all(wires.game.rings()).into_iter().filter(|it| !steps_along_lines || it.before_the_arc().is_empty())
    {
        captures[lane.point().index()].push(enemies.after_an_arc(gates, lane, Some(lane.point())));
    }
    wires.game.grid().cells().zip(captures).map(|(cell, lanes)| Expr::any(lanes) * may_slide(wires, cell)).collect()
}

/// The inset of the ring that this ply's capture used, or 0.
pub(in super::super) fn ring_used(wires: &Wires<'_>, from_row: &Expr, from_column: &Expr) -> Expr {
    let (grid, action) = (wires.game.grid(), wires.action.get());
    let inset = |place: &Expr, size: i32| place.clone().at_most(Expr::from(size - 1) - place.clone());
    let along_a_row = (action.clone() - action::LOOP).remainder(2);
    let inset =
        along_a_row.clone() * inset(from_row, grid.rows) + along_a_row.negated() * inset(from_column, grid.columns);
    action.reaches(action::LOOP) * inset * i32::from(wires.game.rules.has_loops())
}
