//! Checks and pins, by a style query on the cell of each royal piece.
//!
//! A cell's `--line` names the axis of a pin that runs through it, and adds [`STOP`] for each check that a move there
//! would stop.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::log::number;
use super::super::wiring::{PLAY, Topic, Wiring};
use super::attacks::Survey;
use super::board::Frame;
use super::gaits::{Offset, Way, heading_of};
use crate::game::{Cell, Heading};
use crate::gates::{Expr, Graph, Var};

/// More than the axes of eight pins together.
const STOP: i32 = 64;
/// Primes, so that one remainder tells whether a piece is free or pinned along some axis.
const AXES: [i32; 4] = [2, 3, 5, 7];

/// Every list is by cell.
pub(super) struct Threats {
    pub line: Vec<Expr>,
    /// How many pieces give check.
    pub checks: Expr,
    /// 1 if a piece may end its move there, and the same for the royal one.
    pub open: Vec<Expr>,
    pub safe: Vec<Expr>,
    /// A bit for each code whose piece would give check from there.
    checking: Vec<Var>,
    /// The cells round the royal piece that the other side attacks, and the same the other way round.
    pub pressed: Var,
    pub pressing: Var,
    /// The cells to which the other royal piece could step.
    pub flights: Var,
}

fn axis(heading: Heading) -> i32 {
    AXES[heading as usize % AXES.len()]
}

/// The axis of the pin in a `--line`, or 0.
pub(super) fn pin_of(line: Expr) -> Expr {
    line.remainder(STOP)
}

/// 1 if a piece with this `--line` may start off that way.
pub(super) fn may_leave(line: Expr, offset: Offset) -> Expr {
    heading_of(offset).map_or(line.clone(), |heading| line.remainder(axis(heading))).positive().not()
}

/// A long leap along a pin can land beyond either end of it. This is 0 then, and otherwise 1.
pub(super) fn stays_between(frame: &Frame<'_>, line: &[Expr], from: Cell, offset: Offset) -> Expr {
    let (Some(heading), Some(to)) = (heading_of(offset).filter(|it| it.step() != offset), frame.beside(from, offset))
    else {
        return Expr::TRUE;
    };
    // The line is broken at the royal piece, and stops at the piece that pins.
    let (down, right) = heading.step();
    let cells =
        (1..).map(|steps| frame.beside(from, (down * steps, right * steps))).take_while_inclusive(|&it| it != Some(to));
    let is_on_it =
        |cell: Option<Cell>| cell.map_or(Expr::FALSE, |it| pin_of(line[it.index()].clone()).equals(axis(heading)));
    line[from.index()].clone().positive().not().or(Expr::all(cells.map(is_on_it)))
}

impl Threats {
    /// 1 if a move that lands or takes on this cell answers every check.
    pub fn is_answered_on(&self, cell: Cell) -> Expr {
        (self.line[cell.index()].clone() - self.checks.clone() * STOP).reaches(0)
    }

    /// 1 if the piece with this code would give check from a cell.
    pub fn would_check(&self, code: i32, cell: Cell) -> Expr {
        self.checking[cell.index()].get().remainder(2 << code).reaches(1 << code)
    }
}

pub(super) fn build(graph: &mut Graph<Wiring>, frame: &Frame<'_>, survey: &Survey) -> Threats {
    let [line, checking] = ["line", "checking"].map(|stem| frame.locals(graph, stem));
    let [pressed, pressing, flights] = ["pressed", "pressing", "flights"].map(|name| graph.local(name, 0));
    let homes = || frame.cells.iter().copied().filter(|_| frame.royal_code().is_some());
    let around = |cell: Cell| frame.game.terrain.around(cell);
    for home in homes() {
        let note = "From the royal piece outward, a --line is 2, 3, 5 or 7 along a pin, and 64 more for each check that a\n\
                    move there would stop.";
        let wiring = Wiring::new(Topic::Turns, PLAY).when_is(frame.royals.x, number(home)).note(note);
        let lines = lines(frame, survey, &line, home).into_iter().map(|(cell, value)| (line[cell.index()], value));
        graph.assign(wiring, lines.chain([(pressed, Expr::sum(around(home).map(|it| survey.is_attacked(it, 1))))]));
    }
    for home in homes() {
        let note =
            "From the other royal piece outward, --checking has a bit for each piece that would give check there.";
        let wiring = Wiring::new(Topic::Replies, PLAY).when_is(frame.royals.o, number(home)).note(note);
        let masks =
            masks(frame, survey, &checking, home).into_iter().map(|(cell, value)| (checking[cell.index()], value));
        let is_held = |cell: Cell| survey.support[cell.index()].clone().positive();
        let is_free = |it: Cell| (survey.support[it.index()].clone() + survey.foe[it.index()].clone()).positive().not();
        let counts =
            [(pressing, Expr::sum(around(home).map(is_held))), (flights, Expr::sum(around(home).map(is_free)))];
        graph.assign(wiring, masks.chain(counts));
    }
    let line = frame.each(|cell| line[cell.index()].get().only_if(frame.royal_code().is_some()));
    let note = "--checks counts the pieces that give check. A piece may go where --entry is 1, and the royal one where\n\
                --refuge is.";
    graph.block(Wiring::new(Topic::Turns, PLAY).note(note), |gates| {
        // Each check is stopped on the cell of the piece that gives it.
        let on_enemies = frame.cells.iter().map(|it| survey.foe[it.index()].clone() * line[it.index()].clone());
        let checks = gates.bind("checks", Expr::sum(on_enemies).quotient(STOP).at_most(3));
        let mut threats =
            Threats { line, checks, open: Vec::new(), safe: Vec::new(), checking, pressed, pressing, flights };
        let has_room = |cell: Cell| survey.own[cell.index()].clone().not();
        threats.open = frame.each(|it| gates.bind(frame.name("entry", it), has_room(it) * threats.is_answered_on(it)));
        threats.safe =
            frame.each(|it| gates.bind(frame.name("refuge", it), has_room(it) * survey.is_attacked(it, 1).not()));
        threats
    })
}

fn lines(frame: &Frame<'_>, survey: &Survey, line: &[Var], home: Cell) -> Vec<(Cell, Expr)> {
    let mut values = BTreeMap::<Cell, Expr>::new();
    for heading in Heading::ALL {
        let (ray, is_checked) =
            (frame.game.terrain.ray(home, heading).collect_vec(), survey.is_aimed_at(home, heading));
        let is_pinned = ray.iter().rfold(Expr::FALSE, |beyond, &cell| {
            let here = survey.own[cell.index()].clone() * survey.is_aimed_at(cell, heading);
            Expr::any([here, survey.empty[cell.index()].clone() * beyond])
        });
        let onward = ray.iter().map(|it| line[it.index()].get() * survey.foe[it.index()].clone().not());
        let first = (!is_checked.is_false()).then(|| is_checked * STOP + is_pinned * axis(heading));
        values.extend(
            first.into_iter().flat_map(|first| ray.iter().copied().zip([first].into_iter().chain(onward.clone()))),
        );
    }
    for (way, weights, by_code) in &survey.leapers {
        // Two royal pieces are never in reach of each other.
        let can_check = by_code.keys().any(|&code| code < 0 && !frame.piece(code).is_royal);
        if let Some(from) = frame.beside(home, way.reversed().offset()).filter(|_| can_check) {
            let leap = survey.is_hostile(weights[from.index()].get()) * STOP;
            // A piece checks by one slide and one leap at most. The bound lets the range proof end.
            let both = values.remove(&from).map(|slide| (slide + leap.clone()).at_most(3 * STOP));
            values.insert(from, both.unwrap_or(leap));
        }
    }
    values.into_iter().collect()
}

fn masks(frame: &Frame<'_>, survey: &Survey, checking: &[Var], home: Cell) -> Vec<(Cell, Expr)> {
    let gaits = frame.gaits.iter().filter(|gait| gait.takes && !frame.piece(gait.code).is_royal);
    let by_way = gaits.sorted_by_key(|gait| gait.way).chunk_by(|gait| gait.way.reversed());
    let (mut leaps, mut values) = (BTreeMap::<Cell, i32>::new(), BTreeMap::<Cell, Expr>::new());
    let mut slides = Vec::new();
    for (way, gaits) in &by_way {
        match (way, gaits.fold(0, |mask, gait| mask | 1 << gait.code)) {
            (Way::Slide(heading), mask) => slides.push((heading, mask)),
            (Way::Leap(offset), mask) => leaps.extend(frame.beside(home, offset).map(|from| (from, mask))),
        }
    }
    for (heading, mask) in slides {
        let mut is_clear = Expr::from(mask);
        for cell in frame.game.terrain.ray(home, heading) {
            let (own, leap) = (checking[cell.index()].get(), leaps.remove(&cell));
            values.insert(cell, leap.map_or(is_clear.clone(), |it| is_clear.clone().positive() * (mask & !it) + it));
            is_clear = if leap.is_some() { is_clear } else { own } * survey.empty[cell.index()].clone();
        }
    }
    values.into_iter().chain(leaps.into_iter().map(|(cell, mask)| (cell, mask.into()))).collect()
}
