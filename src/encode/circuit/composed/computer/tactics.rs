//! What the ends say of a move: whether it wins, loses, or lets the other side win at once.

use itertools::{Itertools, iproduct};

use super::super::Wires;
use super::super::ends::{Judges, line, quiet, reach, stuck};
use super::super::moves::{Route, flips};
use super::super::pattern::{Fact, Pattern};
use super::Measure;
use crate::encode::circuit::log::sign;
use crate::encode::circuit::wiring::Wiring;
use crate::game::{Award, BySide, Condition, End, Side};
use crate::gates::{Expr, Gates};
use crate::opponent::features::{Foresight, Tier};

/// A move, as far as the ends care.
pub(super) struct Impact<'r> {
    /// `None` for a `loop`, whose cells are not known when the page is built.
    pub route: Option<&'r Route>,
    /// The enemies that it takes or flips.
    pub captured: Expr,
    /// 1 if the piece must then jump on, which puts the ends off.
    pub goes_on: Expr,
}

pub(super) struct Tactics<'a> {
    wires: &'a Wires<'a>,
    judges: &'a Judges,
    side: Side,
    foresight: Foresight,
    /// The patterns of each end for the mover, by its number.
    made: Vec<Measure>,
    pub mobility: BySide<stuck::Mobility>,
    /// The other side's winning placements, and its other winning moves.
    threats: [Measure; 2],
    /// For each side and cell, 1 if a piece there would join its edges.
    joins: BySide<Vec<Expr>>,
}

fn patterns(wires: &Wires<'_>, (number, end): (usize, End), side: Side) -> Vec<Pattern> {
    match end.when {
        Condition::Line { .. } => line::patterns(wires.game, number, side),
        Condition::Reach => reach::patterns(wires.game, side),
        Condition::Connect | Condition::Stuck | Condition::Quiet { .. } | Condition::Repetition { .. } => Vec::new(),
    }
}

/// What the board shows when `route` is legal and makes `pattern` hold.
pub(super) fn leading_to(route: &Route, pattern: &Pattern) -> Option<Pattern> {
    Some(pattern.given(&route.leaves())?.given(&route.needs)?.and(&route.needs))
}

impl<'a> Tactics<'a> {
    pub fn new(gates: &mut Gates<'_, Wiring>, wires: &'a Wires<'a>, judges: &'a Judges, side: Side) -> Self {
        let (ends, foresight) = (wires.game.rules.all_ends().enumerate(), Foresight::of(wires.game));
        let winning = ends.clone().filter(|(_, end)| foresight.sees_threats && end.result == Award::Win);
        let winning = winning.flat_map(|end| patterns(wires, end, !side)).collect_vec();
        let threats = [true, false].map(|places| {
            let routes = wires.routes[!side].iter().filter(|route| route.from.is_none() == places);
            let completing = iproduct!(routes, &winning)
                .filter(|(route, pattern)| pattern.facts().contains(&(route.to, Fact::Owned(!side))));
            Measure::new("threats", completing.filter_map(|(route, pattern)| leading_to(route, pattern)))
        });
        Self {
            wires,
            judges,
            side,
            foresight,
            made: ends.map(|end| Measure::new("made", patterns(wires, end, side))).collect(),
            mobility: BySide::from_fn(|side| stuck::Mobility::new(wires, side)),
            threats,
            joins: BySide::from_fn(|side| {
                judges.groups.iter().flat_map(|it| it.would_join(gates, wires, side)).collect()
            }),
        }
    }

    /// The [`Tier`] of a legal move.
    pub fn tier(&mut self, gates: &mut Gates<'_, Wiring>, impact: &Impact<'_>) -> Expr {
        let ends_turn = impact.goes_on.clone().negated();
        let threatened = impact.route.map_or(0.into(), |route| self.threatened(gates, route)) * ends_turn.clone();
        let ends = self.wires.game.rules.all_ends().enumerate();
        let ends = ends.map(|(number, end)| (self.would_hold(gates, number, end, impact), self.award(end, impact)));
        let mut ends = ends.filter(|(holds, _)| *holds != 0.into()).collect_vec();
        // A draw ranks with playing on, so at the end of the list it changes nothing unless it forestalls a loss.
        while ends.last().is_some_and(|(_, tier)| *tier == (Tier::Sound as i32).into()) && threatened == 0.into() {
            ends.pop();
        }
        let otherwise = threatened * (Tier::Threatened as i32 - Tier::Sound as i32) + Tier::Sound as i32;
        if ends.iter().all(|(_, tier)| *tier == (Tier::Wins as i32).into()) {
            let wins = Expr::any(ends.into_iter().map(|(holds, _)| holds)) * ends_turn;
            return Expr::any([wins * Tier::Wins as i32, otherwise]);
        }
        // The first end that holds has the greatest key, and the remainder is its tier.
        let keys = ends
            .into_iter()
            .rev()
            .zip(1..)
            .map(|((holds, tier), priority): (_, i32)| holds * (tier + priority * Tier::COUNT));
        Expr::any([Expr::any(keys) * ends_turn, otherwise]).remainder(Tier::COUNT)
    }

    fn would_hold(&mut self, gates: &mut Gates<'_, Wiring>, number: usize, end: End, impact: &Impact<'_>) -> Expr {
        let (wires, side) = (self.wires, self.side);
        match (end.when, impact.route) {
            (Condition::Quiet { plies, .. }, _) => {
                quiet::would_hold(self.judges.quiet, plies, impact.captured.clone().positive())
            }
            (Condition::Stuck, Some(route)) if self.foresight.counts_moves => {
                let movers = [!side, side].into_iter().take(1 + usize::from(wires.game.rules.pass));
                Expr::sum(movers.map(|it| self.mobility[it].after(gates, wires, route)).collect_vec())
                    .positive()
                    .negated()
            }
            (Condition::Stuck, _) if impact.captured == 0.into() => 0.into(),
            (Condition::Stuck, _) => stuck::would_wipe_out(wires, side, impact.captured.clone()),
            (Condition::Connect, Some(route)) => self.joins[side].get(route.to.index()).cloned().unwrap_or(0.into()),
            (_, Some(route)) if route.from.is_none() && wires.game.rules.flips() => {
                let imagined = flips::imagine(gates, wires, side, route.to);
                let may_hold = |pattern: &Pattern| {
                    pattern.facts().any(|(cell, fact)| {
                        matches!(fact, Fact::NotOwned(_))
                            || imagined.owned(side, cell) != wires.pieces.owned(side, cell)
                    })
                };
                imagined.show_any(patterns(wires, (number, end), side).iter().filter(|pattern| may_hold(pattern)))
            }
            (_, Some(route)) => self.made[number].after(gates, &wires.pieces, route).positive(),
            (_, None) => 0.into(),
        }
    }

    fn award(&self, end: End, impact: &Impact<'_>) -> Expr {
        let is_placed = impact.route.is_some_and(|route| route.from.is_none());
        let swing = impact.captured.clone() * (1 + i32::from(is_placed)) + i32::from(is_placed);
        let lead = self.wires.lead() * sign(self.side) + swing;
        let by_pieces = |lead: Expr| {
            let (above, below) = (Tier::Wins as i32 - Tier::Sound as i32, Tier::Sound as i32 - Tier::Loses as i32);
            lead.clone().positive() * above - (-lead).positive() * below + Tier::Sound as i32
        };
        match (end.result, end.when.speaks_of_mover()) {
            (Award::Win, true) | (Award::Lose, false) => (Tier::Wins as i32).into(),
            (Award::Win, false) | (Award::Lose, true) => (Tier::Loses as i32).into(),
            (Award::Draw, _) => (Tier::Sound as i32).into(),
            (Award::Most, _) => by_pieces(lead),
            (Award::Fewest, _) => by_pieces(-lead),
        }
    }

    /// 1 if the other side could then win by a `line`, `reach` or `connect`.
    fn threatened(&mut self, gates: &mut Gates<'_, Wiring>, route: &Route) -> Expr {
        let (wires, placing) = (self.wires, self.wires.is_placing(!self.side));
        let [placed, moved] = self.threats.each_mut().map(|threats| threats.after(gates, &wires.pieces, route));
        let connects =
            wires.game.rules.ends.iter().any(|end| (end.when, end.result) == (Condition::Connect, Award::Win));
        let joining = wires.routes[!self.side].iter().filter(|_| connects && self.foresight.sees_threats);
        let joining = joining.filter_map(|reply| {
            let joins = self.joins[!self.side].get(reply.to.index())?.clone();
            let after = reply.needs.given(&route.leaves()).map_or(0.into(), |rest| wires.pieces.show(&rest));
            Some([wires.pieces.show(&reply.needs), after].map(|is_open| is_open * joins.clone()))
        });
        let (now, changes): (Vec<Expr>, Vec<Expr>) =
            joining.map(|[now, after]| (now.clone(), if now == after { 0.into() } else { after - now })).unzip();
        let joined = gates.bind("joining#", Expr::sum(now)) + Expr::sum(changes);
        (placing.clone() * (placed + joined) + placing.negated() * moved).positive()
    }
}
