//! The moves of each piece of the side to move, by a style query for the piece on its cell.
//!
//! A piece deals its ways of moving into a few *slots*, each of which keeps the greatest key. So a tree can try several
//! moves of one piece.

use itertools::{Itertools, iproduct};

use super::super::log::{Log, number};
use super::super::tree::Offers;
use super::super::wiring::{PLAY, Topic, When, Wiring};
use super::attacks::Survey;
use super::board::Frame;
use super::gains::{EVEN, Gains, LEGAL};
use super::gaits::{Gait, Way};
use super::royal::{Threats, may_leave, stays_between};
use super::special::Special;
use crate::game::Cell;
use crate::gates::{Expr, Graph, Var};

const SLOTS: usize = 4;
/// What a move of two pieces is worth, besides the cell that the first one reaches.
const PARTNERS: i32 = 40;

/// What the gates of the rules have found in a position.
pub(super) type Findings<'f, 'a> = (&'f Survey, &'f Threats, &'f [Special<'a>]);

pub(super) struct Slots {
    /// By cell, the greatest of its slots.
    best: Vec<Expr>,
    /// The most that a move gains, apart from any peril that it escapes.
    pub gain: Expr,
    pub can_move: Expr,
}

pub(super) fn build(
    graph: &mut Graph<Wiring>,
    frame: &Frame<'_>,
    found: Findings<'_, '_>,
    gains: &Gains,
    offers: &Offers,
) -> Slots {
    let slots = (0..SLOTS).map(|slot| frame.locals(graph, &format!("move-{slot}"))).collect_vec();
    for (from, code) in frame.standings().filter(|&(_, code)| code > 0) {
        let gaits =
            frame.gaits.iter().filter(|gait| gait.code == code).map(|gait| best_key(frame, found, gains, from, gait));
        let specials =
            found.2.iter().filter(|it| (it.from, it.code) == (from, code)).map(|it| special_key(frame, gains, it));
        let keys = gaits.chain(specials).filter(|key| !key.is_false()).collect_vec();
        let shares = slots.iter().enumerate().take(keys.len()).map(|(slot, gates)| {
            let best = Expr::any(keys.iter().skip(slot).step_by(SLOTS).cloned());
            (gates[from.index()], best + gains.leaving[from.index()].clone())
        });
        let note = "The moves of a piece on its cell. Each --move is the best key along some of its ways, as far as the\n\
                    cells are vacant and a pin allows.";
        let label =
            format!("The {} on {}.", frame.piece(code).letter().to_ascii_uppercase(), frame.game.grid().name(from));
        graph.assign(frame.holding(Topic::Turns, from, code).note(note).label(label), shares.collect_vec());
    }
    if !Log::computer_sides(&frame.log.play).is_empty() {
        offer(graph, frame, &slots, offers);
    }
    let note = "--top-key is that of the best move, apart from any peril that it escapes. Without a move it is small.";
    graph.block(Wiring::new(Topic::Turns, PLAY).note(note), |gates| {
        let best = frame.each(|cell| Expr::greatest(slots.iter().map(|slot| slot[cell.index()])));
        let plain =
            frame.cells.iter().map(|it| best[it.index()].clone() - gains.peril[it.index()].clone() * frame.area());
        let top = gates.bind("top-key", Expr::greatest(plain));
        let can_move = gates.bind("can-move", top.clone().reaches(LEGAL * frame.area()));
        Slots { best, gain: top.at_least(EVEN * frame.area()).quotient(frame.area()) - EVEN, can_move }
    })
}

fn best_key(frame: &Frame<'_>, (survey, threats, _): Findings<'_, '_>, gains: &Gains, from: Cell, gait: &Gait) -> Expr {
    let key = |to: Cell| match (gait.walks, gait.takes) {
        (true, true) => gains.key(gait.code, to),
        (true, false) => gains.key(gait.code, to) * survey.empty[to.index()].clone(),
        (false, _) => gains.key(gait.code, to) * survey.foe[to.index()].clone(),
    };
    let offset = gait.way.offset();
    let best = match gait.way {
        Way::Leap(_) => frame.beside(from, offset).map_or(Expr::FALSE, key),
        Way::Slide(heading) => {
            let ray = frame.game.terrain.ray(from, heading).collect_vec();
            ray.into_iter()
                .rfold(Expr::FALSE, |beyond, to| Expr::any([key(to), survey.empty[to.index()].clone() * beyond]))
        }
    };
    match frame.piece(gait.code).is_royal {
        true => best,
        false => {
            best * may_leave(threats.line[from.index()].clone(), offset)
                * stays_between(frame, &threats.line, from, offset)
        }
    }
}

fn special_key(frame: &Frame<'_>, gains: &Gains, special: &Special<'_>) -> Expr {
    let key = match special.passed {
        // It takes its own like, and may answer a check without its target doing so.
        Some(_) => ((EVEN + frame.piece(special.code).value) * frame.area() + number(special.to)).into(),
        None => gains.key(special.code, special.to) + special.action.partner().map_or(0, |_| PARTNERS * frame.area()),
    };
    special.is_legal.clone() * key
}

/// Fills the offers from the slots.
fn offer(graph: &mut Graph<Wiring>, frame: &Frame<'_>, slots: &[Vec<Var>], offers: &Offers) {
    let slots = iproduct!(&frame.cells, slots).map(|(&from, slot)| (from, slot[from.index()])).collect_vec();
    let note = "An --offer is the move with the --top score in one group of slots, as from × cells + to.";
    graph.block(frame.above_leaves(Wiring::new(Topic::Replies, PLAY)).note(note), |gates| {
        for (offer, share) in offers.deal(&slots) {
            let floor =
                gates.bind("runner-up#", Expr::greatest(share.iter().map(|(_, (_, key))| *key)).at_least(1) - 1);
            let (top, starts) = (floor.clone() + 1, share.iter());
            let from = Expr::any(starts.map(|(_, (from, key))| (key.get() - floor.clone()).positive() * number(*from)));
            gates.set(offer.score, top.clone().reaches(LEGAL * frame.area()) * top.clone().quotient(frame.area()));
            gates.set(offer.packed, frame.pack(0, from, top.remainder(frame.area())));
        }
    });
}

impl Slots {
    /// For each real cell, 1 if its piece may move.
    pub fn movable(&self, graph: &mut Graph<Wiring>, frame: &Frame<'_>) -> Vec<Expr> {
        let note = "--movable is 1 for a piece that has a move. Here a cell is the real one.";
        graph.block(Wiring::new(Topic::Turns, PLAY).when(When::Real).when_is(frame.choosing, 0).note(note), |gates| {
            let can = frame.each(|it| {
                gates.bind(frame.name("can-go", it), self.best[it.index()].clone().reaches(LEGAL * frame.area()))
            });
            let is_upright = gates.bind("is-upright", frame.facing.get().positive());
            frame
                .each(|cell| gates.copy(frame.name("movable", cell), frame.upright(&can, cell, &is_upright).positive()))
        })
    }
}
