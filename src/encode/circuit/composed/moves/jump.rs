//! `jump`: one route for each direction, a third cell to write, and a test of whether the piece must go on.

use super::super::pattern::{Fact, Pattern};
use super::super::{Wires, action};
use super::{Precedence, Route};
use crate::game::{Cell, Game, Jump, Side};
use crate::gates::{Expr, Var};

pub(super) fn routes(game: &Game, rule: usize, jump: &Jump, side: Side, from: Cell) -> Vec<Route> {
    let route = |(over, to)| {
        let needs = Pattern::new([(from, Fact::Owned(side)), (over, Fact::Owned(!side)), (to, Fact::Empty)]);
        let precedence = Precedence { forced: jump.forced, chain: jump.chain };
        Route { side, from: Some(from), over: Some(over), to, needs, precedence }
    };
    game.leaps(rule, side, from).map(route).collect()
}

/// 1 if this ply was a jump.
pub(in super::super) fn was_made(wires: &Wires<'_>) -> Expr {
    wires.action.get().equals(action::JUMP)
}

/// The cell halfway along this ply's jump, or −1.
pub(in super::super) fn cell_leapt(wires: &Wires<'_>) -> Expr {
    let (grid, from, log) = (wires.game.grid(), wires.from.get(), wires.log);
    // Across a wrapping edge, the way from one end to the other is whichever is at most two cells.
    let halfway = |start: Expr, end: Var, size: i32| {
        ((end.get() - start.clone() + 2).remainder(size).quotient(2) + start - 1).remainder(size)
    };
    let middle = match wires.game.terrain.topology.wrap {
        false => (from + log.at).quotient(2),
        true => {
            halfway(from.clone().quotient(grid.columns), log.row, grid.rows) * grid.columns
                + halfway(from.remainder(grid.columns), log.column, grid.columns)
        }
    };
    was_made(wires) * (middle + 1) - 1
}

/// The routes by which a piece of `side` on `cell` would continue a chain.
pub(in super::super) fn onward<'w>(wires: &'w Wires<'_>, side: Side, cell: Cell) -> impl Iterator<Item = &'w Route> {
    wires.routes[side].iter().filter(move |route| route.from == Some(cell) && route.precedence.chain)
}

/// 1 if the piece would have to jump on after `route`, given that it is legal.
pub(in super::super) fn would_go_on(wires: &Wires<'_>, route: &Route) -> Expr {
    let (Some(from), Some(_), pieces) = (route.from, route.over, &wires.pieces) else { return 0.into() };
    let open = |next: &Route| {
        // The piece brings its rank with it.
        let moved = |(cell, fact)| (if matches!(fact, Fact::Is(_)) { from } else { cell }, fact);
        let (ranks, rest) = split_ranks(&next.needs);
        let ranks = Pattern::new(ranks.facts().map(moved)).given(&route.needs)?;
        Some(pieces.show(&ranks.and(&rest.given(&route.leaves())?)))
    };
    Expr::any(onward(wires, route.side, route.to).filter_map(open)) * route.crowns(wires.game, pieces).negated()
}

fn split_ranks(pattern: &Pattern) -> (Pattern, Pattern) {
    let is_a_rank = |fact: Fact| matches!(fact, Fact::Is(_));
    (pattern.only(|_, fact| is_a_rank(fact)), pattern.only(|_, fact| !is_a_rank(fact)))
}
