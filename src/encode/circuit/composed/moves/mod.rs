//! The moves that a game's rules can ever allow, as gates. One file a primitive.

pub(super) mod flips;
pub(super) mod jump;
pub(super) mod loops;
mod place;
mod step;

use itertools::Itertools;

use super::action;
use super::pattern::{Fact, Pattern};
use super::pieces::Pieces;
use crate::game::{Action, Cell, Game, Rank, Side};
use crate::gates::Expr;

/// A move between cells that are known when the page is built. Only a `loop` is not one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Route {
    pub side: Side,
    pub from: Option<Cell>,
    /// The piece that a jump takes.
    pub over: Option<Cell>,
    pub to: Cell,
    /// What the board must show. A move that flips needs more.
    pub needs: Pattern,
    pub precedence: Precedence,
}

/// When a move may be made in place of others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Precedence {
    /// While such a move exists, no other kind may be made.
    pub forced: bool,
    /// It may continue a chain.
    pub chain: bool,
}

/// The routes of `side`, in the order of the board.
pub(super) fn routes(game: &Game, pieces: &Pieces, side: Side) -> Vec<Route> {
    let cells = game.grid().cells();
    let of_rule = game.rules.moves.iter().enumerate().flat_map(|(number, rule)| {
        let mut routes = match &rule.action {
            Action::Place(_) => return cells.clone().map(|to| place::route(game, side, to)).collect_vec(),
            Action::Step(it) => cells.clone().flat_map(|from| step::routes(game, number, it, side, from)).collect_vec(),
            Action::Jump(it) => cells.clone().flat_map(|from| jump::routes(game, number, it, side, from)).collect_vec(),
            Action::Loop => Vec::new(),
        };
        for route in &mut routes {
            route.needs = route.needs.and(&Pattern::new(route.from.zip(rule.by.map(Fact::Is))));
        }
        routes
    });
    let can_arise = |route: &Route| pieces.show(&route.needs) * pieces.owned(side, route.to) != 0.into();
    let is_open = |route: &Route| game.rules.moves_pieces() || game.start[route.to].owner().is_none();
    let routes = of_rule.filter(can_arise).filter(is_open).sorted_by_key(|route| (route.from, route.to));
    routes.coalesce(Route::merge).collect()
}

impl Route {
    /// One route for two that differ at most in the rank of their piece.
    fn merge(self, other: Route) -> Result<Route, (Route, Route)> {
        let of_any_rank =
            |route: &Route| Route { needs: route.needs.only(|_, fact| !matches!(fact, Fact::Is(_))), ..*route };
        match of_any_rank(&self) {
            _ if self == other => Ok(self),
            merged if merged == of_any_rank(&other) => Ok(merged),
            _ => Err((self, other)),
        }
    }

    /// Who holds the cells that it changes, afterwards. Flips are left out.
    pub fn leaves(&self) -> Pattern {
        let emptied = self.from.into_iter().chain(self.over).map(|cell| (cell, Fact::Empty));
        Pattern::new(emptied.chain([(self.to, Fact::Owned(self.side))]))
    }

    /// 1 if it is open to a piece that is known to be the mover's.
    pub fn is_open(&self, pieces: &Pieces) -> Expr {
        pieces.show(&self.needs.only(|cell, fact| (Some(cell), fact) != (self.from, Fact::Owned(self.side))))
    }

    /// The cell on which it would take a piece, and what the board must show for that.
    pub fn capture(&self) -> Option<(Cell, Pattern)> {
        let victim = self.over.unwrap_or(self.to);
        let enemy = Pattern::new([(victim, Fact::Owned(!self.side))]);
        Some((victim, self.needs.given(&enemy)?.and(&enemy)))
    }

    /// 1 if it takes a piece, given that it is legal.
    pub fn takes(&self, pieces: &Pieces) -> Expr {
        self.capture().and_then(|(_, pattern)| pattern.given(&self.needs)).map_or(0.into(), |rest| pieces.show(&rest))
    }

    /// 1 if it makes a king, given that it is legal.
    pub fn crowns(&self, game: &Game, pieces: &Pieces) -> Expr {
        let is_a_man = Pattern::new(self.from.map(|from| (from, Fact::Is(Rank::Man)))).given(&self.needs);
        let arrives = game.rules.crown && game.terrain.is_far_row(self.side, self.to);
        is_a_man.filter(|_| arrives).map_or(0.into(), |rest| pieces.show(&rest))
    }

    /// Its value of `--action`.
    pub fn action(&self, pieces: &Pieces) -> Expr {
        match (self.from, self.over) {
            (None, _) => action::PLACE.into(),
            (_, Some(_)) => action::JUMP.into(),
            _ => self.takes(pieces) * (action::TAKE - action::STEP) + action::STEP,
        }
    }
}
