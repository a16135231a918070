//! What the roster follows where pieces have names: what each piece is, a second one that moves, and those that are taken.

use itertools::Itertools;

use super::super::Machine;
use super::super::log::{Log, sign};
use super::super::wiring::{CHOOSE, PLAY, Topic, Wiring};
use super::{Following, Member, Roster, real, standing_on};
use crate::game::Side;
use crate::gates::{Expr, Graph, Var};

/// What the look needs in order to draw one piece.
pub struct NamedPiece {
    pub side: Side,
    pub selector: String,
    /// Every code that it can have.
    pub codes: Vec<i32>,
    /// The names of its gates.
    pub code: String,
    pub lost: String,
    pub loss: String,
}

pub fn named_pieces(machine: &Machine) -> Vec<NamedPiece> {
    let (roster, program) = (Roster::of(machine), &machine.game.program);
    let piece = |member: &Member| {
        let starts = Side::BOTH.into_iter().filter_map(|first| program.piece(member.starts[first]?.1));
        let ranks = starts.flat_map(|piece| piece.promotions.iter().copied().chain([piece.rank]));
        NamedPiece {
            side: member.side,
            selector: roster.element(member, 0).to_string(),
            codes: ranks.map(|rank| machine.parts.code(Some(rank))).unique().collect(),
            code: member.gate("rank"),
            lost: member.gate("lost"),
            loss: member.gate("loss"),
        }
    };
    roster.members.iter().map(piece).collect()
}

pub(super) fn follow_partner(
    graph: &mut Graph<Wiring>,
    log: &Log,
    [moved, id]: [Var; 2],
    [from, to]: [Var; 2],
    members: &[(Member, Var)],
) {
    graph.distinguish(moved, id);
    graph.expose(id.get() + from + to);
    let note = "--roster-partner is the number of a second piece that the move carries, or 0.";
    for side in Side::BOTH {
        let wiring = real(Topic::Marks, CHOOSE, log).when_is(log.next, sign(side)).note(note);
        graph.assign(wiring, [(id, standing_on(members, side, from.get()))]);
    }
    for &(member, cell) in members {
        graph.assign(real(Topic::Marks, PLAY, log).when_is(id, member.id).note(note), [(cell, to.get())]);
    }
}

pub(super) fn follow_codes(
    graph: &mut Graph<Wiring>,
    log: &Log,
    following: &Following,
    [moved, taken]: [Var; 2],
    members: &[(Member, Var)],
    codes: &[Var],
) {
    for (&(member, _), &code) in members.iter().zip(codes) {
        let wiring = real(Topic::Marks, PLAY, log).when_is(moved, member.id);
        graph.assign(wiring.note("--roster-rank is the code of a piece."), [(code, following.arriving.get())]);
    }
    let note = "--roster-lost is the code of a piece that has been taken, or 0, and --roster-loss counts those so far.";
    graph.block(real(Topic::Marks, PLAY, log).note(note), |gates| {
        for side in Side::BOTH {
            let mut count = Expr::FALSE;
            for (&(member, cell), &code) in members.iter().zip(codes).filter(|((it, _), _)| it.side == side) {
                let is_gone = (-cell.get()).positive().or(taken.get().equals(member.id));
                let lost = gates.publish(member.gate("lost"), is_gone * code);
                count = gates.publish(member.gate("loss"), count + lost.clone().positive());
                gates.graph.expose(lost + count.clone() + code);
            }
        }
    });
}
