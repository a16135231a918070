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

/// What the position offers the side to move.
#[derive(Clone)]
pub(super) struct Offer {
    /// For each cell, 1 if its piece may move.
    pub movable: Vec<Expr>,
    /// For each cell, 1 if a piece may be placed there.
    pub open: Vec<Expr>,
    /// 1 in mid-turn.
    pub again: Expr,
    /// 1 if the side that would move next has to pass.
    pub passed: Expr,
    /// The highest priority among the open actions, and the highest that there is.
    forced: Expr,
    top_priority: u8,
    /// 1 if a side has a move. Not inherited, and for the mover worked out only where sides may pass.
    pub can_move: BySide<Expr>,
    /// Where sides may pass, the pieces that could move and the cells that would be open if it were the other's turn.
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
    let note = "What a side could do next. --can is 1 for a piece with a move, and 2 if that move is forced.";
    let freedom = BySide::from_fn(|side| {
        // Unless it may have to move again, the side that has just moved needs no gates, and they stay at 0.
        let wiring = if passes { Wiring::new(Topic::Turns, PLAY) } else { wires.after(Topic::Turns, !side) };
        graph.block(wiring.note(note), |gates| Freedom::of(gates, wires, side))
    });
    let note = "Who moves next, which pieces may move, and which cells are open.";
    graph.block(Wiring::new(Topic::Turns, PLAY).note(note), |gates| {
        let again = gates.publish("again", landing.again.clone());
        let can_move = BySide::from_fn(|side| freedom[side].most.clone().positive());
        let must_pass = |side: Side| {
            Expr::all([Log::is(roles.mover, !side), can_move[side].clone().not(), can_move[!side].clone()])
        };
        let passed =
            gates.publish("passed", Expr::any(Side::BOTH.map(must_pass)).and(again.clone().not()).only_if(passes));
        let moves_twice = again.clone().and(landing.resumes.clone().not()).or(passed.clone());
        gates.set(roles.next, roles.mover.get() * (moves_twice * 2 - 1));
        if roles.may_trade() {
            gates.set(wires.log.next, roles.next.get() * roles.rules.clone());
        }
        let is_next = BySide::from_fn(|side| match passes {
            true => gates.bind(format_args!("{side}-is-next"), Log::is(roles.next, side)),
            false => Expr::TRUE,
        });
        let of_the_next = |value: &dyn Fn(&Freedom) -> Expr| {
            Expr::sum(Side::BOTH.map(|side| is_next[side].clone() * value(&freedom[side])))
        };
        let forced = (of_the_next(&|it| it.most.clone()) - 1).at_least(0).only_if(top_priority > 0);
        let forced = gates.publish("forced", forced);
        gates.graph.expose(passed.clone() + again.clone() + forced.clone());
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
        let other_options = gates.publish("other-options", others.only_if(passes));
        Offer { movable, open, again, passed, forced, top_priority, can_move, other_options }
    })
}

impl Freedom {
    fn of(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side) -> Self {
        let (cells, by_rings) = (wires.game.grid().cells(), rings::can_capture(gates, wires, side));
        let best = |gates: &mut Gates<'_, Wiring>, actions: Vec<&Action>| {
            Expr::any(
                actions
                    .into_iter()
                    .map(|action| guards::is_open(gates, wires, action) * (1 + i32::from(action.priority))),
            )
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
        if action.continues {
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
