//! Who moves next, and with which pieces or on which cells.

use itertools::Itertools;

use super::super::log::Log;
use super::super::wiring::{PLAY, Switch, Switched, Topic, Wiring};
use super::scans::rings;
use super::writes::Landing;
use super::{Wires, guards};
use crate::game::program::Action;
use crate::game::{BySide, Cell, Game, Side};
use crate::gates::{Expr, Gates, Graph};

const THEN: &str = "--leads-to is one more than the stage in which the mover decides again if it can, or 0.";

/// What the position offers the side to move.
#[derive(Clone)]
pub(super) struct Offer {
    /// For each cell, 1 if its piece may move.
    pub movable: Vec<Expr>,
    /// For each cell, 1 if a piece may be placed there.
    pub open: Vec<Expr>,
    /// 1 in mid-turn.
    pub again: Expr,
    /// 1 if the mover decides again, in the stage that is then due.
    pub stays: Expr,
    stage: Expr,
    /// 1 if the side that would move next has to pass.
    pub passed: Expr,
    /// The highest priority among the open actions, and the highest that there is.
    forced: Expr,
    top_priority: u8,
    /// 1 if a side has a move. Not inherited, and for the mover worked out only where it may move again.
    pub can_move: BySide<Expr>,
    /// Where a side may move again, the pieces that could move and the cells that would be open if it were the other's turn.
    pub other_options: Expr,
}

/// What one side could do if it were its turn. Each value is 0, or one more than the priority of an open action.
struct Freedom {
    /// For each cell: by moving its piece, and by placing one there.
    moves: Vec<Expr>,
    places: Vec<Expr>,
    /// The greatest of them all.
    most: Expr,
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, landing: &Landing) -> Offer {
    let (roles, passes, top_priority) = (&wires.roles, wires.game.program.passes, wires.game.traits.top_priority);
    let (has_stages, asks_both) = (wires.game.traits.has_stages, passes || wires.game.traits.has_stages);
    let then =
        graph.block(Wiring::new(Topic::Turns, PLAY).note(THEN), |gates| gates.bind("leads-to", landing.then.clone()));
    let pending = wires.stages.pending(wires, &then);
    let note = "What a side could do next. --can is 1 for a piece with a move, and 2 if that move is forced.";
    let freedom = BySide::from_fn(|side| {
        // Unless it may have to move again, the side that has just moved needs no gates, and they stay at 0.
        let wiring = if asks_both { Wiring::new(Topic::Turns, PLAY) } else { wires.after(Topic::Turns, !side) };
        graph.block(wiring.note(note), |gates| Freedom::of(gates, wires, side, &pending[side]))
    });
    let note = "Who moves next, which pieces may move, and which cells are open.";
    graph.block(Wiring::new(Topic::Turns, PLAY).note(note), |gates| {
        let again = gates.publish("again", landing.again.clone());
        let can_move = BySide::from_fn(|side| freedom[side].most.clone().positive());
        let has_a_move = Expr::any(Side::BOTH.map(|side| Log::is(roles.mover, side) * can_move[side].clone()));
        let stays = gates.publish("stays", (then.clone().positive() * has_a_move).only_if(has_stages));
        wires.stages.settle(gates, wires, &then, &stays);
        let must_pass = |side: Side| {
            Expr::all([Log::is(roles.mover, !side), can_move[side].clone().not(), can_move[!side].clone()])
        };
        let passed = gates.publish(
            "passed",
            Expr::any(Side::BOTH.map(must_pass)).and(again.clone().or(stays.clone()).not()).only_if(passes),
        );
        let moves_twice = again.clone().and(landing.resumes.clone().not()).or(passed.clone()).or(stays.clone());
        gates.set(roles.next, roles.mover.get() * (moves_twice * 2 - 1));
        if roles.may_trade() {
            gates.set(wires.log.next, roles.next.get() * roles.rules.clone());
        }
        let is_next = BySide::from_fn(|side| match asks_both {
            true => gates.bind(format_args!("{side}-is-next"), Log::is(roles.next, side)),
            false => Expr::TRUE,
        });
        let of_the_next = |value: &dyn Fn(&Freedom) -> Expr| {
            Expr::sum(Side::BOTH.map(|side| is_next[side].clone() * value(&freedom[side])))
        };
        let forced = (of_the_next(&|it| it.most.clone()) - 1).at_least(0).only_if(top_priority > 0);
        let forced = gates.publish("forced", forced);
        gates.graph.expose(passed.clone() + again.clone() + stays.clone() + forced.clone());
        let is_free = gates.bind("is-free", again.clone().not());
        let is_offered = |value: &dyn Fn(&Freedom) -> Expr| match of_the_next(value) {
            never if never.is_false() => never,
            priority => (priority - forced.clone()).positive().and(is_free.clone()),
        };
        let cells = wires.game.grid().cells();
        let movable = cells.clone().map(|cell| {
            let held = landing.here[cell.index()].clone().and(again.clone()).only_if(wires.pieces.is_in_play(cell));
            gates.publish(wires.name("movable", cell), is_offered(&|it| it.moves[cell.index()].clone()).or(held))
        });
        let movable = movable.collect_vec();
        let open = cells
            .map(|cell| gates.publish(wires.name("open", cell), is_offered(&|it| it.places[cell.index()].clone())));
        let open = open.collect();
        let options = |it: &Freedom| Expr::sum(it.moves.iter().chain(&it.places).cloned());
        let others = Expr::sum(Side::BOTH.map(|side| is_next[!side].clone() * options(&freedom[side])));
        let other_options = gates.publish("other-options", others.only_if(asks_both));
        Offer {
            movable,
            open,
            again,
            stays,
            stage: wires.stages.due.clone(),
            passed,
            forced,
            top_priority,
            can_move,
            other_options,
        }
    })
}

impl Freedom {
    fn of(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, stage: &Expr) -> Self {
        let stage = gates.bind(format_args!("stage-of-{side}"), stage.clone());
        let (cells, by_rings) = (wires.game.grid().cells(), rings::can_capture(gates, wires, side));
        let best = |gates: &mut Gates<'_, Wiring>, actions: Vec<&Action>| {
            // Actions of one stage and priority ask for those once.
            let alike =
                actions.into_iter().into_grouping_map_by(|it| (it.stage, it.priority)).collect::<Vec<&Action>>();
            let best = alike.into_iter().sorted_by_key(|(key, _)| *key).map(|((own, priority), actions)| {
                let is_due = gates.bind("in-stage#", stage.clone().equals(i32::from(own)));
                Expr::any(actions.into_iter().map(|action| guards::is_open(gates, wires, action)))
                    * is_due
                    * (1 + i32::from(priority))
            });
            Expr::any(best.collect_vec())
        };
        let moves = cells.clone().map(|cell| {
            let can = best(gates, wires.actions_from(side, Some(cell)).collect());
            let can = Expr::any([can, by_rings[cell.index()].clone()]);
            gates.copy(wires.name(format_args!("can-{side}"), cell), wires.pieces.owned(side, cell) * can)
        });
        let moves = moves.collect_vec();
        let places = cells.map(|cell| {
            let can = best(gates, wires.actions_from(side, None).filter(|action| action.to() == Some(cell)).collect());
            gates.copy(wires.name(format_args!("may-{side}"), cell), can)
        });
        let places = places.collect_vec();
        let most = Expr::any(moves.iter().chain(&places).cloned());
        Self { most: gates.bind(format_args!("most-{side}"), most), moves, places }
    }
}

impl Offer {
    /// 1 if a movable piece may make an action of this kind now.
    pub fn allows(&self, action: &Action) -> Expr {
        let is_high_enough = self
            .forced
            .clone()
            .reaches(i32::from(action.priority) + 1)
            .only_if(action.priority < self.top_priority)
            .not();
        let is_due = self.stage.clone().equals(i32::from(action.stage));
        is_due
            * if action.continues {
                is_high_enough.or(self.again.clone())
            } else {
                is_high_enough.and(self.again.clone().not())
            }
    }

    pub fn switches(&self, game: &Game) -> Vec<Switch> {
        let on = |flags: &[Expr], effect: Switched| {
            game.grid()
                .cells()
                .filter_map(|cell: Cell| Switch::on(&flags[cell.index()], [1], cell, effect))
                .collect_vec()
        };
        [on(&self.movable, Switched::Liftable), on(&self.open, Switched::Open)].concat()
    }
}
