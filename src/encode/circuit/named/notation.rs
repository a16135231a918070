//! What standard algebraic notation must say of the cell that a piece left, to tell it from a like one.

use super::super::log::number;
use super::super::wiring::{CHOOSE, Topic, When, Wiring};
use super::aim::Reach;
use super::board::Frame;
use super::choice::Chosen;
use super::gaits::Gait;
use super::royal::pin_of;
use crate::game::Cell;
use crate::gates::{Expr, Graph};

/// The values of `--origin` add these up.
pub const BY_FILE: i32 = 1;
pub const BY_RANK: i32 = 2;

pub(super) fn build(graph: &mut Graph<Wiring>, frame: &Frame<'_>, reach: &Reach, chosen: &Chosen) {
    let (grid, area, packed) = (frame.game.grid(), frame.area(), chosen.packed.get());
    let note = "A rival is a like piece that could have gone to the same cell. --origin is 1 if the file that the piece\n\
                left tells it from them, 2 if the rank does, and 3 if it takes both.";
    let wiring = Wiring::new(Topic::Marks, CHOOSE).when(When::Real).when_is(frame.choosing, 0);
    graph.block(wiring.note(note), |gates| {
        // A piece that can go back the way it came finds its rivals by looking from the target.
        let [to, code, _] = reach.asked;
        gates.set(to, packed.clone().remainder(area));
        gates.set(code, frame.carried);
        let from = gates.bind("origin-cell", packed.quotient(area).remainder(area));
        let each = |value: &dyn Fn(Cell) -> Expr| Expr::any(frame.cells.iter().map(|&cell| value(cell)));
        let pin =
            gates.bind("target-pin", pin_of(each(&|it| to.get().equals(number(it)) * reach.ties[it.index()].clone())));
        let rivals = frame.each(|cell| {
            let (at, tie) = (cell.index(), reach.ties[cell.index()].clone());
            let is_free = (tie.clone() * tie.differs(pin.clone())).positive().not();
            let is_alike = reach.codes[at].clone().equals(frame.carried) * from.clone().differs(number(cell));
            gates.bind(frame.name("rival", cell), reach.cells[at].clone() * is_alike * is_free)
        });
        let sharing = |own: Expr, place: &dyn Fn(Cell) -> i32, count: i32| {
            let among = |it: i32| each(&|cell| rivals[cell.index()].clone().only_if(place(cell) == it));
            Expr::any((0..count).map(|it| own.clone().equals(it) * among(it)))
        };
        let file = gates
            .bind("rival-on-file", sharing(from.clone().remainder(grid.columns), &|it| grid.column(it), grid.columns));
        let rank = sharing(from.quotient(grid.columns), &|it| grid.row(it), grid.rows);
        let has_one = each(&|cell| rivals[cell.index()].clone());
        let origin = has_one * (file.clone() * BY_RANK + (file * rank.not()).not() * BY_FILE);
        // One that cannot says where it comes from, unless it is written without a letter.
        let is_one_way = |gait: &&Gait| {
            !(gait.walks && gait.takes && frame.gaits.contains(&Gait { way: gait.way.reversed(), ..**gait }))
        };
        let by_code =
            frame.own_codes().filter(|&code| frame.gaits.iter().filter(is_one_way).any(|gait| gait.code == code));
        let origin = by_code.fold(origin, |origin, code| {
            let whole = if frame.piece(code).is_unlettered() { 0 } else { BY_FILE + BY_RANK };
            frame.carried.get().equals(code).choose(whole, origin)
        });
        let origin = gates.publish("origin", origin);
        gates.graph.expose(origin);
    });
}
