//! `quiet`: a count that starts again whenever a side has fewer pieces than before.

use super::super::Wires;
use crate::encode::circuit::wiring::{PLAY, Topic, Wiring};
use crate::game::{Position, Side};
use crate::gates::{Expr, Graph, Var};

pub(super) fn count(graph: &mut Graph<Wiring>, wires: &Wires<'_>, start: &Position) -> Var {
    let quiet = graph.state("quiet", start.quiet.into());
    let lost = Expr::any(Side::BOTH.map(|side| graph.previous(wires.counts[side]) - wires.counts[side])).positive();
    let counted = (graph.previous(quiet) + wires.has_moved()).at_most(i32::from(wires.game.rules.longest_quiet()));
    graph.assign(
        Wiring::new(Topic::Verdicts, PLAY).note("Plies since the last capture."),
        [(quiet, counted * lost.negated())],
    );
    graph.expose(quiet.get() * i32::from(wires.game.rules.longest_quiet() > 0));
    quiet
}

/// 1 if one more ply makes `plies` quiet ones, unless it `captures`.
pub(in super::super) fn would_hold(quiet: Var, plies: u16, captures: Expr) -> Expr {
    quiet.get().reaches(i32::from(plies) - 1) * captures.negated()
}
