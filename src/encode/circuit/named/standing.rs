//! The value of a position to the side to move, for the ends of a tree's lines.

use super::super::wiring::{PLAY, Topic, Wiring};
use super::attacks::Survey;
use super::board::Frame;
use super::gains::Gains;
use super::moves::Slots;
use super::royal::Threats;
use super::writes::Tally;
use crate::game::Cell;
use crate::gates::{Expr, Graph};
use crate::opponent::ahead::MOST_VALUE;

/// A move that gains this much is taken to settle whatever threatens the side to move.
const SETTLES: i32 = 150;
/// For a cell that a side attacks, and for one beside the other royal piece.
const CONTROL: i32 = 3;
const PRESSURE: i32 = 8;
/// A position that has stood before loses up to this much of its lead.
const STALE: i32 = 100;
/// Against a lone royal piece: what each cell that it can still reach costs, and each step between the royal pieces.
const A_CELL_OF_ROOM: i32 = 12;
const A_STEP_APART: i32 = 20;
/// A move's share of either stays within this.
const MOST_SHIFT: i32 = 200;

/// How to drive a lone royal piece to the edge. Every gate is 0 while the other side has more.
pub(super) struct Hunt {
    /// By cell: what a piece that fences would gain there, and what the royal piece would.
    pub fencing: Vec<Expr>,
    pub nearing: Vec<Expr>,
    is_on: Expr,
    progress: Expr,
}

pub(super) fn hunt(graph: &mut Graph<Wiring>, frame: &Frame<'_>, survey: &Survey, tally: &Tally) -> Hunt {
    let grid = frame.game.grid();
    let note = "Against a lone royal piece, --fencing is what a piece gains by shutting it in from a cell, and --nearing\n\
                what the royal piece gains by going there.";
    graph.block(Wiring::new(Topic::Replies, PLAY).when_is(tally.is_alone, 1).note(note), |gates| {
        let mut place = |stem: &str, cell: Expr| {
            let cell = gates.bind(format_args!("{stem}-cell"), cell.at_least(0));
            [("row", cell.clone().quotient(grid.columns)), ("column", cell.remainder(grid.columns))]
                .map(|(part, value)| gates.bind(format_args!("{stem}-{part}"), value))
        };
        let fence = Expr::greatest(frame.cells.iter().map(|cell| survey.fence[cell.index()])) - 1;
        let [prey, hunter, fence] =
            [place("prey", frame.royals.o.get()), place("hunter", frame.royals.x.get()), place("fence", fence)];
        let sizes = [grid.rows, grid.columns];
        // The rows, or the columns, on the lone piece's side of a fence.
        let room = |axis: usize, at: Expr| {
            let (before, after) =
                ((at.clone() - prey[axis].clone()).positive(), (prey[axis].clone() - at.clone()).positive());
            (Expr::from(sizes[axis]) - before * (Expr::from(sizes[axis]) - at.clone()) - after * (at + 1))
                .at_least(0)
                .at_most(sizes[axis])
        };
        let apart =
            |axis: usize, at: Expr| (at.clone() - prey[axis].clone()).at_least(prey[axis].clone() - at).at_least(0);
        let now = gates.bind("prey-room", room(0, fence[0].clone()) * room(1, fence[1].clone()));
        // The longer way counts twice, which brings the royal pieces face to face.
        let far = |rows: Expr, columns: Expr| rows.clone() + columns.clone() + rows.at_least(columns);
        let steps = gates.bind("steps-apart", far(apart(0, hunter[0].clone()), apart(1, hunter[1].clone())));
        let mut shifts = |stem: &str, shift: &dyn Fn([Expr; 2]) -> Expr, part: &dyn Fn(usize, Expr) -> Expr| {
            frame.each(|cell: Cell| {
                let parts = [0, 1]
                    .map(|axis| gates.bind("span#", part(axis, [grid.row(cell), grid.column(cell)][axis].into())));
                gates.copy(frame.name(stem, cell), shift(parts).at_least(-MOST_SHIFT).at_most(MOST_SHIFT))
            })
        };
        let fencing = shifts("fencing", &|[rows, columns]| (now.clone() - rows * columns) * A_CELL_OF_ROOM, &room);
        let nearing = shifts("nearing", &|[rows, columns]| (steps.clone() - far(rows, columns)) * A_STEP_APART, &apart);
        let progress = (Expr::from(frame.area()) - now) * A_CELL_OF_ROOM
            + (Expr::from(grid.rows + grid.columns) - steps) * A_STEP_APART;
        Hunt {
            fencing,
            nearing,
            is_on: gates.copy("is-hunting", Expr::TRUE),
            progress: gates.copy("hunt-progress", progress),
        }
    })
}

/// The value, and 1 if a line should not end here. `stood` is how often the position has stood.
pub(super) fn build(
    graph: &mut Graph<Wiring>,
    frame: &Frame<'_>,
    (survey, threats): (&Survey, &Threats),
    (gains, slots): (&Gains, &Slots),
    hunt: &Hunt,
    stood: Expr,
) -> (Expr, Expr) {
    let note = "--standing is the value of the position to the side to move: its pieces where they stand, its best move,\n\
                the perils that it cannot all escape, and the cells that each side attacks.";
    graph.block(Wiring::new(Topic::Replies, PLAY).note(note), |gates| {
        let each = |value: &dyn Fn(Cell) -> Expr| frame.cells.iter().map(|&cell| value(cell)).collect::<Vec<Expr>>();
        let perils = each(&|cell| gains.peril[cell.index()].clone());
        let (worst, gain) =
            (gates.bind("worst-peril", Expr::any(perils.clone())), gates.bind("best-gain", slots.gain.clone()));
        let (is_checked, settles) = (threats.checks.clone().positive(), gain.clone().reaches(SETTLES));
        // One piece can be saved, unless a check comes first.
        let unsaved = (Expr::sum(perils) - worst.clone() * is_checked.clone().not()).at_least(0).at_most(worst);
        let control = Expr::sum(each(&|it| survey.support[it.index()].clone().positive() - survey.is_attacked(it, 1)));
        let pressure = (threats.pressing.get() - threats.pressed) * PRESSURE;
        let play = gain - (unsaved * 3).quotient(4) * settles.clone().not() + control * CONTROL + pressure;
        let play = gates.bind("initiative", play * hunt.is_on.clone().not());
        let value = Expr::sum(each(&|cell| survey.worth[cell.index()].get())) + play + hunt.progress.clone();
        let value = gates.bind("fresh-standing", value.at_least(-MOST_VALUE).at_most(MOST_VALUE));
        let stale = stood.reaches(2) * value.clone().at_least(-STALE).at_most(STALE);
        (gates.publish("standing", value - stale), gates.publish("is-sharp", is_checked.or(settles)))
    })
}
