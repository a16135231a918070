//! Turns in which a side decides more than once.

use itertools::Itertools;

use super::super::log::Log;
use super::super::wiring::{CHOOSE, Topic, Wiring};
use super::Wires;
use crate::game::program::Action;
use crate::game::{BySide, Game, Position, Side};
use crate::gates::{Expr, Gates, Graph, Var};

/// Both are 0 in a game whose turns have a single stage.
#[derive(Clone)]
pub(super) struct Stages {
    /// The stage that is to be played, and the one in which this ply was made.
    pub due: Expr,
    pub made_in: Expr,
    var: Option<Var>,
    at_start: i32,
}

impl Stages {
    pub fn new(graph: &mut Graph<Wiring>, game: &Game, start: &Position) -> Self {
        let at_start = start.recall.stage.into();
        if game.program.stages.is_empty() {
            return Self { due: Expr::FALSE, made_in: Expr::FALSE, var: None, at_start };
        }
        let (due, made_in) = (graph.state("stage", at_start), graph.state("made-in", 0));
        let note =
            "--stage is the stage of a turn that is due, and --made-in that of this ply. A turn begins in stage 0.";
        graph.assign(Wiring::new(Topic::Turns, CHOOSE).note(note), [(made_in, due.get())]);
        graph.expose(due.get() + made_in);
        Self { due: due.get(), made_in: made_in.get(), var: Some(due), at_start }
    }

    /// The stage in which each side would move next. `then` is one more than the stage that the ply leads to, or 0.
    pub fn pending(&self, wires: &Wires<'_>, then: &Expr) -> BySide<Expr> {
        let (own, others) = ((then.clone() - 1).at_least(0), wires.has_moved().not() * self.at_start);
        BySide::from_fn(|side| {
            Log::is(wires.roles.mover, side).choose(own.clone(), others.clone()).only_if(self.var.is_some())
        })
    }

    /// `stays` is 1 if the mover does move again.
    pub fn settle(&self, gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, then: &Expr, stays: &Expr) {
        let stage =
            Expr::any([stays.clone() * (then.clone() - 1).at_least(0), wires.has_moved().not() * self.at_start]);
        self.var.into_iter().for_each(|var| gates.set(var, stage.clone()));
    }
}

/// One more than the stage that an action leads to, or 0.
pub(super) fn then_of(then: Option<u8>) -> i32 {
    then.map_or(0, |stage| i32::from(stage) + 1)
}

/// The same for all the actions that have the side and the stage of this one and lift a piece as it does, if they agree.
pub(super) fn usual_then(wires: &Wires<'_>, action: &Action) -> Option<i32> {
    let kind = |it: &Action| (it.stage, it.from.is_some());
    wires.actions[action.side]
        .iter()
        .filter(|it| kind(it) == kind(action))
        .map(|it| then_of(it.then))
        .all_equal_value()
        .ok()
}

/// The same for this ply, where [`usual_then`] tells.
pub(super) fn then_by_kind(wires: &Wires<'_>, lifts: &Expr) -> Expr {
    let kinds = Side::BOTH
        .into_iter()
        .flat_map(|side| wires.actions[side].iter().unique_by(|it| (it.stage, it.from.is_some())));
    let then = |action: &&Action| {
        let is_of_its_kind = Log::is(wires.roles.mover, action.side)
            * wires.stages.made_in.clone().equals(i32::from(action.stage))
            * if action.from.is_some() { lifts.clone() } else { lifts.clone().not() };
        is_of_its_kind * usual_then(wires, action).unwrap_or(0)
    };
    Expr::any(kinds.map(then)) * wires.has_moved()
}
