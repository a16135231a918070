//! The features of a move, as gates.

use itertools::{Itertools, iproduct};

use super::super::Wires;
use super::super::ends::{
    connect::{Distances, bridges_from},
    line,
};
use super::super::moves::{Route, flips, loops};
use super::super::pattern::{Fact, Pattern};
use super::Measure;
use super::tactics::{Impact, Tactics, leading_to};
use crate::encode::circuit::wiring::Wiring;
use crate::game::{BySide, Cell, Condition, Grid, Heading, Rank, Side};
use crate::gates::{Expr, Gates};
use crate::opponent::features::{Feature, Scoring, Zone};

/// The most slack that a feature asks about.
const MOST_SLACK: i32 = 2;

pub(super) struct Surveyor<'a> {
    wires: &'a Wires<'a>,
    scoring: &'a Scoring,
    side: Side,
    /// Each side's captures by step or jump, with the cell of the victim.
    captures: BySide<Vec<(&'a Route, Cell, Pattern)>>,
    exposure: Measure,
    danger: loops::Danger<'a>,
    screens: Vec<Expr>,
    /// For the mover and the other side, without bridges and with them.
    chains: Vec<((bool, bool), Distances)>,
}

/// Features with a weight. The rest are never built.
struct Found<'s> {
    scoring: &'s Scoring,
    features: Vec<(Feature, Expr)>,
}

impl Found<'_> {
    fn add(&mut self, feature: Feature, value: impl FnOnce() -> Expr) {
        let value = if self.scoring.reads(feature) { value() } else { 0.into() };
        self.features.extend((value != 0.into()).then_some((feature, value)));
    }
}

impl<'a> Surveyor<'a> {
    pub fn new(gates: &mut Gates<'_, Wiring>, wires: &'a Wires<'a>, scoring: &'a Scoring, side: Side) -> Self {
        let captures = BySide::from_fn(|side| {
            let capture = |route: &'a Route| route.capture().map(|(victim, pattern)| (route, victim, pattern));
            wires.routes[side].iter().filter_map(capture).collect_vec()
        });
        let connects = wires.game.rules.ends.iter().any(|end| end.when == Condition::Connect);
        let chains = iproduct!([true, false], [false, true]).filter(|_| connects).map(|(own, bridged)| {
            ((own, bridged), Distances::new(gates, wires, if own { side } else { !side }, bridged))
        });
        let exposure = Measure::new("captures", captures[!side].iter().map(|(.., pattern)| pattern.clone()));
        let danger = loops::Danger::new(wires, side);
        Self {
            wires,
            scoring,
            side,
            chains: chains.collect(),
            captures,
            exposure,
            screens: danger.screens(gates),
            danger,
        }
    }

    pub fn of_route(
        &mut self,
        gates: &mut Gates<'_, Wiring>,
        route: &Route,
        impact: &Impact<'_>,
        tactics: &mut Tactics<'_>,
    ) -> Vec<(Feature, Expr)> {
        let mut found = Found { scoring: self.scoring, features: Vec::new() };
        self.ground(gates, &mut found, route);
        self.material(&mut found, route, impact);
        self.safety(gates, &mut found, route, impact);
        self.lines(gates, &mut found, route);
        if !self.chains.is_empty() {
            self.chains(&mut found, route);
        }
        // A board that wraps has no edges or corners.
        if self.wires.game.rules.flips() && !self.wires.game.terrain.topology.wrap {
            self.edges(gates, &mut found, route, impact);
            self.flips(gates, &mut found, route);
        }
        if !self.wires.game.rules.flips() && !self.wires.game.rules.has_loops() && route.from.is_some() {
            found.add(Feature::Replies, || tactics.mobility[!self.side].after(gates, self.wires, route));
        }
        found.features
    }

    pub fn of_slide(&self, gates: &mut Gates<'_, Wiring>, capture: &loops::Capture) -> Vec<(Feature, Expr)> {
        let mut found = Found { scoring: self.scoring, features: Vec::new() };
        found.add(Feature::Takes, || 1.into());
        found.add(Feature::Hangs, || capture.is_attacked.clone());
        found.add(Feature::Escapes, || self.danger.bears_on(gates, capture.from, None));
        found.features
    }

    /// 1 if `pattern` would hold after `route`, given that it is legal.
    fn after(&self, route: &Route, pattern: &Pattern) -> Expr {
        let rest = leading_to(route, pattern).and_then(|before| before.given(&route.needs));
        rest.map_or(0.into(), |rest| self.wires.pieces.show(&rest))
    }

    fn is(&self, route: &Route, rank: Rank) -> Expr {
        let Some(from) = route.from else { return i32::from(rank == Rank::Man).into() };
        let rest = Pattern::new([(from, Fact::Is(rank))]).given(&route.needs);
        rest.map_or(0.into(), |rest| self.wires.pieces.show(&rest))
    }

    /// Where on the board the move goes.
    fn ground(&self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, route: &Route) {
        let (game, side, is_a_man) = (self.wires.game, self.side, self.is(route, Rank::Man));
        found.add(Feature::To(Zone::of(game, side, route.to)), || is_a_man.clone());
        if let Some(from) = route.from {
            let rows = game.terrain.rows_to_go(side, from) - game.terrain.rows_to_go(side, route.to);
            found.add(Feature::From(Zone::of(game, side, from)), || is_a_man.clone());
            found.add(Feature::Advances, || is_a_man.clone() * rows.clamp(-2, 2) * i32::from(game.has_a_forward()));
            found.add(Feature::ByAKing, || self.is(route, Rank::King));
            if route.over.is_none() {
                found.add(Feature::Hunts, || self.is(route, Rank::King) * self.pursuit(gates, from, route.to));
            }
        }
        let around = Heading::ALL.into_iter().filter_map(|heading| game.terrain.neighbour(route.to, heading));
        let around = around.filter(|&cell| self.wires.pieces.is_in_play(cell));
        // Gaps follow from the rest, so the many routes of pieces that move go without them.
        let gaps = route.from.is_none().then_some((Feature::Gaps, Fact::Empty));
        for (feature, fact) in
            [(Feature::Friends, Fact::Owned(side)), (Feature::Foes, Fact::Owned(!side))].into_iter().chain(gaps)
        {
            found.add(feature, || {
                gates.bind(
                    format_args!("{feature}#"),
                    Expr::sum(around.clone().map(|cell| self.wires.pieces.fact(cell, fact))),
                )
            });
        }
    }

    /// For the rows and the columns each: 1 if the move goes towards the mean place of the enemies, and −1 if away.
    /// That holds for a side with more pieces. It is the reverse for one with fewer, and 0 while they are level.
    fn pursuit(&self, gates: &mut Gates<'_, Wiring>, from: Cell, to: Cell) -> Expr {
        let (wires, grid) = (self.wires, self.wires.game.grid());
        let enemies = wires.counts[!self.side].get();
        let lead = gates.bind("lead#", (wires.counts[self.side].get() - enemies.clone()).at_least(-1).at_most(1));
        let along = |place: fn(Grid, Cell) -> i32| {
            let places = grid.cells().map(|cell| wires.pieces.owned(!self.side, cell) * place(grid, cell));
            let places = gates.bind("enemy-places#", Expr::sum(places));
            let (start, end) = (place(grid, from), place(grid, to));
            let beyond_halfway = (places * 2 - enemies.clone() * (start + end)).at_least(-1).at_most(1);
            gates.bind("pull#", lead.clone() * beyond_halfway) * (end - start).signum()
        };
        Expr::sum([Grid::row, Grid::column].map(along))
    }

    fn material(&self, found: &mut Found<'_>, route: &Route, impact: &Impact<'_>) {
        let pieces = &self.wires.pieces;
        found.add(if route.from.is_some() { Feature::Takes } else { Feature::Flips }, || impact.captured.clone());
        found.add(Feature::TakesAKing, || {
            route.capture().map_or(0.into(), |(victim, _)| pieces.fact(victim, Fact::Is(Rank::King)))
        });
        found.add(Feature::Crowns, || route.crowns(self.wires.game, pieces));
        found.add(Feature::JumpsOn, || impact.goes_on.clone());
    }

    fn safety(&mut self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, route: &Route, impact: &Impact<'_>) {
        let (side, stops) = (self.side, impact.goes_on.clone().negated());
        let takers = |victim: Cell| self.captures[!side].iter().filter(move |(_, cell, _)| *cell == victim);
        let by_slide = self.danger.bears_on(gates, route.to, route.from);
        let attackers = Expr::sum(takers(route.to).map(|(.., pattern)| self.after(route, pattern))) + by_slide;
        // A friend guards the piece if it could take whichever enemy had taken it.
        let guards = takers(route.to).map(|(reply, _, taking)| {
            let answers = self.captures[side].iter().filter(|(_, victim, _)| *victim == reply.to);
            let answers = answers.filter_map(|(.., answer)| leading_to(reply, answer)?.given(taking));
            // Every step ends on the same cell, so the same friends answer them all.
            let applies = if reply.over.is_some() { self.after(route, taking) } else { 1.into() };
            applies * Expr::sum(answers.map(|answer| self.after(route, &answer)))
        });
        let guards = Expr::any(guards.unique());
        found.add(Feature::Attacked, || attackers.clone().positive() * stops.clone());
        found.add(Feature::Hangs, || (attackers.clone() - guards.clone()).positive() * stops.clone());
        // Where captures are forced, guards tell little beyond `Hangs`, and cost a kilobyte.
        if !self.wires.game.rules.jumps().any(|jump| jump.forced) {
            found.add(Feature::Guarded, || guards);
        }
        if let Some(from) = route.from {
            found.add(Feature::Uncovers, || self.danger.uncovers(gates, &self.screens, from, route.to));
            found.add(Feature::Escapes, || {
                let by_route = self.wires.pieces.show_any(takers(from).map(|(.., pattern)| pattern));
                let was_attacked = Expr::any([by_route, self.danger.bears_on(gates, from, None)]);
                gates.bind("attacked#", was_attacked) * attackers.positive().negated()
            });
        }
        found.add(Feature::Attacks, || {
            let own = self.captures[side].iter().filter(|(next, ..)| next.from == Some(route.to));
            Expr::sum(own.map(|(.., pattern)| self.after(route, pattern))) * stops.clone()
        });
        let exposures = self.exposure.after(gates, &self.wires.pieces, route) * stops;
        found.add(Feature::Exposes, || exposures.clone().positive());
        found.add(Feature::Exposures, || exposures);
    }

    /// Where pieces flip, those on an edge are hard to turn, and those in a corner are safe.
    fn edges(&self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, route: &Route, impact: &Impact<'_>) {
        let (game, wires, grid) = (self.wires.game, self.wires, self.wires.game.grid());
        let (zone, corner) = (Zone::of(game, self.side, route.to), grid.nearest_corner(route.to));
        let is_late =
            gates.bind("is-late#", (wires.counts.x.get() + wires.counts.o).reaches(grid.area() as i32 * 3 / 4));
        found.add(Feature::FlipsLate, || impact.captured.clone() * is_late);
        if corner != route.to && zone.along.max(zone.across) <= 2 {
            found.add(Feature::BesideAFreeCorner(zone), || wires.pieces.empty(corner));
        }
        let is_on_an_edge = |cell: Cell| game.terrain.touching(cell).count() < 4;
        let beside = game.terrain.touching(route.to).filter(|&cell| is_on_an_edge(cell) && is_on_an_edge(route.to));
        let count = |side: Side| Expr::sum(beside.clone().map(|cell| wires.pieces.owned(side, cell)));
        for (friends, foes) in [(1, 0), (2, 0), (0, 1), (1, 1), (0, 2)].into_iter().filter(|_| corner != route.to) {
            found.add(Feature::OnTheEdge { friends, foes }, || {
                gates.bind("along-the-edge#", count(self.side) * 3 + count(!self.side)).equals(friends * 3 + foes)
            });
        }
    }

    fn flips(&self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, route: &Route) {
        let (wires, game, grid, side) = (self.wires, self.wires.game, self.wires.game.grid(), self.side);
        let flipped = if route.from.is_none() { flips::flipped(gates, wires, side, route.to) } else { return };
        let zone = |cell: Cell| Zone::of(game, side, cell);
        for (zone, cells) in &flipped.iter().sorted_by_key(|(cell, _)| zone(*cell)).chunk_by(|(cell, _)| zone(*cell)) {
            // The middle of the board is all alike.
            if zone.along < 2 {
                found.add(Feature::FlipsIn(zone), || Expr::sum(cells.map(|(_, flips)| flips.clone())));
            }
        }
        let around =
            |cell: Cell| Heading::ALL.into_iter().filter_map(move |heading| game.terrain.neighbour(cell, heading));
        found.add(Feature::FlipsBesideAFreeCorner, || {
            let beside = flipped.iter().filter(|(cell, _)| around(*cell).contains(&grid.nearest_corner(*cell)));
            Expr::sum(beside.map(|(cell, flips)| flips.clone() * wires.pieces.empty(grid.nearest_corner(*cell))))
        });
        found.add(Feature::FlipsOnTheFrontier, || {
            let mut gaps = |cell: Cell| gates.bind("gaps#", Expr::sum(around(cell).map(|it| wires.pieces.empty(it))));
            Expr::sum(flipped.iter().map(|(cell, flips)| flips.clone() * gaps(*cell)).collect_vec())
        });
        found.add(Feature::GivesCorners, || {
            let mut imagined = flips::imagine(gates, wires, side, route.to);
            imagined.owned[!side][route.to.index()] = 0.into();
            let corners = grid.cells().filter(|&cell| grid.nearest_corner(cell) == cell && cell != route.to);
            Expr::sum(corners.map(|corner| flips::is_legal(gates, wires, &imagined, !side, corner)).collect_vec())
        });
    }

    fn lines(&self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, route: &Route) {
        for end in (0..self.wires.game.rules.ends.len()).filter(|&end| !self.wires.game.lines(end).is_empty()) {
            found.add(Feature::Builds(end), || line::gain(gates, self.wires, end, route));
            found.add(Feature::Blocks(end), || line::promise(gates, self.wires, end, !self.side, route.to));
        }
    }

    fn chains(&self, found: &mut Found<'_>, route: &Route) {
        let (terrain, pieces) = (&self.wires.game.terrain, &self.wires.pieces);
        for bridged in [false, true] {
            let slacks = self
                .chains
                .iter()
                .filter(|(kind, _)| kind.1 == bridged)
                .map(|(_, it)| it.slack[route.to.index()].clone());
            found.add(Feature::OnBothChains { bridged }, || Expr::sum(slacks).positive().negated());
        }
        for (own, side) in [(true, self.side), (false, !self.side)] {
            let bridges = bridges_from(self.wires, route.to).into_iter();
            let stands = |(end, [one, other]): (Cell, [Cell; 2])| {
                pieces.owned(side, end) * pieces.empty(one) * pieces.empty(other)
            };
            found.add(Feature::Bridges { own }, || Expr::sum(bridges.map(stands)));
            let spans = terrain
                .touching(route.to)
                .flat_map(|start| bridges_from(self.wires, start).into_iter().map(move |it| (start, it)));
            let crossing = spans.filter(|(start, (end, between))| start < end && between.contains(&route.to));
            let is_last = |(start, (end, between)): (Cell, (Cell, [Cell; 2]))| {
                let other = between[usize::from(between[0] == route.to)];
                pieces.owned(side, start) * pieces.owned(side, end) * pieces.owned(!side, other)
            };
            found.add(Feature::Between { own }, || Expr::any(crossing.map(is_last)));
        }
        for (&((own, bridged), ref distances), slack) in iproduct!(&self.chains, 0..=MOST_SLACK) {
            let is_on_one = |cell: Cell| distances.slack[cell.index()].clone().reaches(slack + 1).negated();
            found.add(Feature::OnChain { own, bridged, slack }, || {
                is_on_one(route.to) - route.from.map_or(0.into(), is_on_one)
            });
        }
    }
}
