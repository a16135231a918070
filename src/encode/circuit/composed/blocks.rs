//! The small boards of a large one: who holds each, and where play may go on.

use itertools::Itertools;

use super::super::log::number;
use super::super::wiring::{PLAY, Topic, Wiring};
use super::pieces::PieceGates;
use super::roles::Roles;
use crate::game::program::Block;
use crate::game::{BySide, Game};
use crate::gates::{Expr, Graph, Var};

/// A flag for each block.
#[derive(Clone)]
pub(super) struct BlockGates {
    pub held: BySide<Vec<Expr>>,
    pub undecided: Vec<Expr>,
    pub live: Vec<Expr>,
}

impl BlockGates {
    pub fn new(graph: &mut Graph<Wiring>, game: &Game, roles: &Roles, pieces: &PieceGates, trail: Var) -> Self {
        let blocks = || game.program.blocks.iter().zip(0..);
        let note = "A side that has a line in a block --holds it. A block is --live if the next move may go there.";
        graph.block(Wiring::new(Topic::Marks, PLAY).note(note), |gates| {
            let held = BySide::from_fn(|side| {
                let has_a_line = |it: &Block| {
                    Expr::any(it.lines.iter().map(|line| Expr::all(line.iter().map(|&at| pieces.owned(side, at)))))
                };
                blocks()
                    .map(|(it, at): (_, usize)| gates.publish(format_args!("holds-{side}-{at}"), has_a_line(it)))
                    .collect_vec()
            });
            let undecided = blocks().map(|(block, at)| {
                let has_room = Expr::any(block.cells.iter().map(|&cell| pieces.empty(cell)));
                gates.publish(
                    format_args!("undecided-{at}"),
                    has_room * held.x[at].clone().not() * held.o[at].clone().not(),
                )
            });
            let undecided = undecided.collect_vec();
            let sent = blocks()
                .map(|(it, at)| gates.bind("sent#", trail.get().equals(number(it.corner())) * undecided[at].clone()));
            let sent = sent.collect_vec();
            let is_free = gates.bind("goes-anywhere", Expr::any(sent.clone()).not());
            let live = blocks().map(|(_, at)| {
                let live = gates
                    .publish(format_args!("live-{at}"), undecided[at].clone() * sent[at].clone().or(is_free.clone()));
                let holder = gates.publish(
                    format_args!("holder-{at}"),
                    (held.x[at].clone() - held.o[at].clone()) * roles.rules.clone(),
                );
                gates.graph.expose(live.clone() + holder);
                live
            });
            Self { live: live.collect(), held, undecided }
        })
    }

    /// The same blocks, with the sides' holdings made by `seen` from a side's own and the other's.
    pub fn seen(&self, mut seen: impl FnMut(Expr, Expr) -> Expr) -> Self {
        let held = BySide::from_fn(|side| {
            self.held[side].iter().zip(&self.held[!side]).map(|(own, other)| seen(own.clone(), other.clone())).collect()
        });
        Self { held, ..self.clone() }
    }
}
