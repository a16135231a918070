//! The features of a move, as gates.

use itertools::{Itertools, iproduct};

use super::super::connect::{Distances, bridges_from};
use super::super::scans::{self, rings};
use super::super::{Wires, guards, target};
use super::blocks;
use super::gains::Gains;
use super::measure::Measure;
use super::tactics::{Impact, Tactics};
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::{Action, Contents, Pattern};
use crate::game::{BySide, Cell, Grid, Rank, Side};
use crate::gates::{Expr, Gates};
use crate::opponent::features::{Feature, Foresight, Scoring, Zone};

/// The most slack that a feature asks about.
const MOST_SLACK: i32 = 2;
/// The opening lasts until so many pieces stand, and the middle begins so far from every edge.
const OPENING_PIECES: i32 = 4;
const MIDDLE: i32 = 4;

pub(super) struct Features<'a> {
    pub wires: &'a Wires<'a>,
    scoring: &'a Scoring,
    pub side: Side,
    /// Each side's captures on known cells, with the cell of the victim.
    captures: BySide<Vec<(&'a Action, Cell, Pattern)>>,
    /// By the number of their ending.
    pub rows: Vec<Vec<Vec<Cell>>>,
    pub exposure: Measure,
    pub danger: rings::Danger<'a>,
    screens: Vec<Expr>,
    pub gains: Gains<'a>,
    counts_moves: bool,
    /// For the mover and the other side, without bridges and with them.
    pub chains: Vec<((bool, bool), Distances)>,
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

impl<'a> Features<'a> {
    pub fn new(gates: &mut Gates<'_, Wiring>, wires: &'a Wires<'a>, scoring: &'a Scoring, side: Side) -> Self {
        let captures = BySide::from_fn(|side| {
            let captures =
                |&action: &&'a Action| action.victims().map(move |victim| (action, victim, action.taking(victim)));
            wires.actions[side].iter().filter(|action| action.from.is_some()).flat_map(captures).collect_vec()
        });
        let chains = iproduct!([true, false], [false, true]).filter_map(|(own, bridged)| {
            let side = if own { side } else { !side };
            Some(((own, bridged), Distances::new(gates, wires, (side, wires.game.program.edges(side)?), bridged)))
        });
        let exposure = Measure::new("captures", captures[!side].iter().map(|(.., pattern)| pattern.clone()));
        let danger = rings::Danger::new(wires, side);
        Self {
            wires,
            scoring,
            side,
            chains: chains.collect(),
            rows: wires.game.program.endings.iter().map(|ending| ending.rows(side)).collect(),
            captures,
            exposure,
            gains: Gains::new(wires, side),
            counts_moves: Foresight::of(wires.game).counts_moves,
            screens: danger.screens(gates),
            danger,
        }
    }

    pub fn of_known(
        &mut self,
        gates: &mut Gates<'_, Wiring>,
        impact: &Impact<'_>,
        tactics: &mut Tactics<'_>,
    ) -> Vec<(Feature, Expr)> {
        let (action, traits) = (impact.action, self.wires.game.traits);
        let mut found = Found { scoring: self.scoring, features: Vec::new() };
        self.ground(gates, &mut found, action);
        self.material(&mut found, action, impact);
        self.safety(gates, &mut found, action, impact);
        self.lines(gates, &mut found, action);
        if !self.chains.is_empty() {
            self.chains(&mut found, action);
            found.add(Feature::Opens, || self.opening(gates, action));
        }
        // A board that wraps has no edges or corners.
        if traits.turns_pieces && !self.wires.game.terrain.topology.wrap {
            self.edges(gates, &mut found, action, impact);
            self.flips(gates, &mut found, action);
        }
        if !traits.is_plain {
            self.gains.features(gates, impact).into_iter().for_each(|(feature, value)| found.add(feature, || value));
        }
        if !self.wires.game.program.blocks.is_empty() {
            blocks::features(gates, self.wires, action)
                .into_iter()
                .for_each(|(feature, value)| found.add(feature, || value));
        }
        if self.counts_moves && (action.from.is_some() || !traits.is_plain) {
            found.add(Feature::Replies, || tactics.mobility(gates, !self.side, impact));
        }
        found.features
    }

    pub fn of_slide(&self, gates: &mut Gates<'_, Wiring>, capture: &rings::Capture<'_>) -> Vec<(Feature, Expr)> {
        let mut found = Found { scoring: self.scoring, features: Vec::new() };
        found.add(Feature::Takes, || 1.into());
        found.add(Feature::Hangs, || capture.is_attacked.clone());
        found.add(Feature::Escapes, || self.danger.bears_on(gates, capture.from, None));
        found.features
    }

    /// 1 if `pattern` would hold after `action`, given that it is legal.
    fn after(&self, action: &Action, pattern: &Pattern) -> Expr {
        action.leading_to(pattern).map_or(Expr::FALSE, |before| self.wires.pieces.show_given(&before, &action.needs))
    }

    fn is(&self, action: &Action, rank: Rank) -> Expr {
        let Some(from) = action.from else { return (rank == Rank::Man).into() };
        self.wires.pieces.show_given(&Pattern::new([(from, Contents::ranked(rank))]), &action.needs)
    }

    /// Where on the board the move goes.
    fn ground(&self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, action: &Action) {
        let (game, side, is_a_man) = (self.wires.game, self.side, self.is(action, Rank::Man));
        found.add(Feature::To(Zone::of(game, side, target(action))), || is_a_man.clone());
        if let Some(from) = action.from {
            let rows = game.terrain.rows_to_go(side, from) - game.terrain.rows_to_go(side, target(action));
            found.add(Feature::From(Zone::of(game, side, from)), || is_a_man.clone());
            found.add(Feature::Advances, || is_a_man.clone().only_if(game.traits.has_a_forward) * rows.clamp(-2, 2));
            found.add(Feature::ByAKing, || self.is(action, Rank::King));
            if action.effects().next().is_none() {
                found.add(Feature::Hunts, || self.is(action, Rank::King) * self.pursuit(gates, from, target(action)));
            }
        }
        let around = game.terrain.around(target(action));
        let around = around.filter(|&cell| self.wires.pieces.is_in_play(cell));
        // Gaps follow from the rest, so the many actions of pieces that move go without them.
        let gaps = action.from.is_none().then_some((Feature::Gaps, Contents::EMPTY));
        for (feature, contents) in
            [(Feature::Friends, Contents::of(side)), (Feature::Foes, Contents::of(!side))].into_iter().chain(gaps)
        {
            found.add(feature, || {
                gates.bind(
                    format_args!("{feature}#"),
                    Expr::sum(around.clone().map(|cell| self.wires.pieces.holds(cell, contents))),
                )
            });
        }
    }

    fn opening(&self, gates: &mut Gates<'_, Wiring>, action: &Action) -> Expr {
        let (game, counts) = (self.wires.game, &self.wires.counts);
        let edges = Side::BOTH.into_iter().filter_map(|side| game.program.edges(side)).flatten();
        let inset = edges.map(|edge| game.terrain.distance(target(action), edge)).fold(MIDDLE, i32::min);
        let is_early = gates.bind("is-early#", (counts.x.get() + counts.o).reaches(OPENING_PIECES).not());
        is_early * inset
    }

    /// 1 if the mover has more pieces, and −1 if it has fewer.
    pub fn lead(&self, gates: &mut Gates<'_, Wiring>) -> Expr {
        let counts = &self.wires.counts;
        gates.bind("lead#", (counts[self.side].get() - counts[!self.side]).at_least(-1).at_most(1))
    }

    /// For the rows and the columns each: 1 if the move goes towards the mean place of the enemies, and −1 if away.
    /// That holds for a side with more pieces. It is the reverse for one with fewer, and 0 while they are level.
    fn pursuit(&self, gates: &mut Gates<'_, Wiring>, from: Cell, to: Cell) -> Expr {
        let (wires, grid) = (self.wires, self.wires.game.grid());
        let enemies = wires.counts[!self.side].get();
        let lead = self.lead(gates);
        let along = |place: fn(Grid, Cell) -> i32| {
            let places = grid.cells().map(|cell| wires.pieces.owned(!self.side, cell) * place(grid, cell));
            let places = gates.bind("enemy-places#", Expr::sum(places));
            let (start, end) = (place(grid, from), place(grid, to));
            let beyond_halfway = (places * 2 - enemies.clone() * (start + end)).at_least(-1).at_most(1);
            gates.bind("pull#", lead.clone() * beyond_halfway) * (end - start).signum()
        };
        Expr::sum([Grid::row, Grid::column].map(along))
    }

    fn material(&self, found: &mut Found<'_>, action: &Action, impact: &Impact<'_>) {
        let pieces = &self.wires.pieces;
        found.add(if action.from.is_some() { Feature::Takes } else { Feature::Flips }, || impact.captured());
        found.add(Feature::TakesAKing, || {
            Expr::sum(action.victims().map(|victim| pieces.holds(victim, Contents::ranked(Rank::King))))
        });
        found.add(Feature::Crowns, || self.is(action, Rank::Man).only_if(action.promotes(target(action))));
        found.add(Feature::JumpsOn, || impact.goes_on.clone());
    }

    fn safety(&mut self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, action: &Action, impact: &Impact<'_>) {
        let (side, stops) = (self.side, impact.goes_on.clone().not());
        let takers = |victim: Cell| self.captures[!side].iter().filter(move |(_, cell, _)| *cell == victim);
        let by_slide = self.danger.bears_on(gates, target(action), action.from);
        let attackers = Expr::sum(takers(target(action)).map(|(.., pattern)| self.after(action, pattern))) + by_slide;
        // A friend guards the piece if it could take whichever enemy had taken it.
        let guards = takers(target(action)).map(|(reply, victim, taking)| {
            let answers = self.captures[side].iter().filter(|(_, victim, _)| *victim == target(reply));
            let answers = answers.filter_map(|(.., answer)| reply.leading_to(answer)?.given(taking));
            // Every step ends on the same cell, so the same friends answer them all.
            let applies = if *victim != target(reply) { self.after(action, taking) } else { 1.into() };
            applies * Expr::sum(answers.map(|answer| self.after(action, &answer)))
        });
        let guards = Expr::any(guards.unique());
        found.add(Feature::Attacked, || attackers.clone().positive() * stops.clone());
        found.add(Feature::Hangs, || (attackers.clone() - guards.clone()).positive() * stops.clone());
        // Where captures are forced, guards tell little beyond `Hangs`, and cost a kilobyte.
        if self.wires.game.traits.top_priority == 0 {
            found.add(Feature::Guarded, || guards);
        }
        if let Some(from) = action.from {
            found.add(Feature::Uncovers, || self.danger.uncovers(gates, &self.screens, from, target(action)));
            found.add(Feature::Escapes, || {
                let by_known = self.wires.pieces.show_any(takers(from).map(|(.., pattern)| pattern));
                let was_attacked = Expr::any([by_known, self.danger.bears_on(gates, from, None)]);
                gates.bind("attacked#", was_attacked) * attackers.positive().not()
            });
        }
        found.add(Feature::Attacks, || {
            let own = self.captures[side].iter().filter(|(next, ..)| next.from == Some(target(action)));
            Expr::sum(own.map(|(.., pattern)| self.after(action, pattern))) * stops.clone()
        });
        let exposures = self.exposure.after(gates, &self.wires.pieces, action) * stops;
        found.add(Feature::Exposes, || exposures.clone().positive());
        found.add(Feature::Exposures, || exposures);
    }

    /// Where pieces flip, those on an edge are hard to turn, and those in a corner are safe.
    fn edges(&self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, action: &Action, impact: &Impact<'_>) {
        let (game, wires, grid) = (self.wires.game, self.wires, self.wires.game.grid());
        let (zone, corner) = (Zone::of(game, self.side, target(action)), grid.nearest_corner(target(action)));
        let is_late =
            gates.bind("is-late#", (wires.counts.x.get() + wires.counts.o).reaches(grid.area() as i32 * 3 / 4));
        found.add(Feature::FlipsLate, || impact.captured() * is_late);
        if corner != target(action) && zone.along.max(zone.across) <= 2 {
            found.add(Feature::BesideAFreeCorner(zone), || wires.pieces.empty(corner));
        }
        let is_on_an_edge = |cell: Cell| game.terrain.touching(cell).count() < 4;
        let beside =
            game.terrain.touching(target(action)).filter(|&cell| is_on_an_edge(cell) && is_on_an_edge(target(action)));
        let count = |side: Side| Expr::sum(beside.clone().map(|cell| wires.pieces.owned(side, cell)));
        for (friends, foes) in [(1, 0), (2, 0), (0, 1), (1, 1), (0, 2)].into_iter().filter(|_| corner != target(action))
        {
            found.add(Feature::OnTheEdge { friends, foes }, || {
                gates.bind("along-the-edge#", count(self.side) * 3 + count(!self.side)).equals(friends * 3 + foes)
            });
        }
    }

    fn flips(&self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, action: &Action) {
        let (wires, game, grid, side) = (self.wires, self.wires.game, self.wires.game.grid(), self.side);
        let flipped = if action.from.is_none() { scans::turned(gates, wires, action) } else { return };
        let zone = |cell: Cell| Zone::of(game, side, cell);
        for (zone, cells) in &flipped.iter().sorted_by_key(|(cell, _)| zone(*cell)).chunk_by(|(cell, _)| zone(*cell)) {
            // The middle of the board is all alike.
            if zone.along < 2 {
                found.add(Feature::FlipsIn(zone), || Expr::sum(cells.map(|(_, flips)| flips.clone())));
            }
        }
        let around = |cell: Cell| game.terrain.around(cell);
        found.add(Feature::FlipsBesideAFreeCorner, || {
            let beside = flipped.iter().filter(|(cell, _)| around(*cell).contains(&grid.nearest_corner(*cell)));
            Expr::sum(beside.map(|(cell, flips)| flips.clone() * wires.pieces.empty(grid.nearest_corner(*cell))))
        });
        found.add(Feature::FlipsOnTheFrontier, || {
            Expr::sum(flipped.iter().map(|(cell, flips)| flips.clone() * self.gaps(gates, *cell)).collect_vec())
        });
        found.add(Feature::GivesCorners, || {
            let imagined = scans::imagine(gates, wires, action);
            let is_a_corner = |cell: Cell| grid.nearest_corner(cell) == cell && cell != target(action);
            let replies = wires.actions_from(!side, None).filter(|reply| is_a_corner(target(reply)));
            Expr::sum(
                replies
                    .map(|reply| guards::holds(gates, wires, &imagined, &reply.when).and(imagined.show(&reply.needs))),
            )
        });
    }

    /// The empty cells round `cell`.
    pub fn gaps(&self, gates: &mut Gates<'_, Wiring>, cell: Cell) -> Expr {
        let around = self.wires.game.terrain.around(cell);
        gates.bind("gaps#", Expr::sum(around.map(|it| self.wires.pieces.empty(it))))
    }

    fn lines(&self, gates: &mut Gates<'_, Wiring>, found: &mut Found<'_>, action: &Action) {
        for (end, rows) in self.rows.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            found.add(Feature::Builds(end), || {
                let left = action.from.map_or(0.into(), |from| self.promise(gates, rows, self.side, from));
                self.promise(gates, rows, self.side, target(action)) - left
            });
            found.add(Feature::Blocks(end), || self.promise(gates, rows, !self.side, target(action)));
        }
    }

    /// How far `side` has got with the rows through `cell` that the other side has not entered: the sum of the squares
    /// of its pieces on them.
    fn promise(&self, gates: &mut Gates<'_, Wiring>, rows: &[Vec<Cell>], side: Side, cell: Cell) -> Expr {
        let total = Expr::sum(rows.iter().filter(|row| row.contains(&cell)).map(|row| self.worth(gates, row, side)));
        gates.bind(format_args!("rows-{side}#"), total)
    }

    /// The same for one row.
    pub fn worth(&self, gates: &mut Gates<'_, Wiring>, row: &[Cell], side: Side) -> Expr {
        let count = |side: Side| Expr::sum(row.iter().map(|&cell| self.wires.pieces.owned(side, cell)));
        let alone =
            gates.bind(format_args!("row-{side}#"), (count(side) - count(!side) * row.len() as i32).at_least(0));
        alone.clone() * alone
    }

    fn chains(&self, found: &mut Found<'_>, action: &Action) {
        let (terrain, pieces) = (&self.wires.game.terrain, &self.wires.pieces);
        for bridged in [false, true] {
            let slacks = self
                .chains
                .iter()
                .filter(|(kind, _)| kind.1 == bridged)
                .map(|(_, it)| it.slack[target(action).index()].clone());
            found.add(Feature::OnBothChains { bridged }, || Expr::sum(slacks).positive().not());
        }
        for (own, side) in [(true, self.side), (false, !self.side)] {
            let bridges = bridges_from(self.wires, target(action)).into_iter();
            let stands = |(end, [one, other]): (Cell, [Cell; 2])| {
                pieces.owned(side, end) * pieces.empty(one) * pieces.empty(other)
            };
            found.add(Feature::Bridges { own }, || Expr::sum(bridges.map(stands)));
            let spans = terrain
                .touching(target(action))
                .flat_map(|start| bridges_from(self.wires, start).into_iter().map(move |it| (start, it)));
            let crossing = spans.filter(|(start, (end, between))| start < end && between.contains(&target(action)));
            let is_last = |(start, (end, between)): (Cell, (Cell, [Cell; 2]))| {
                let other = between[usize::from(between[0] == target(action))];
                pieces.owned(side, start) * pieces.owned(side, end) * pieces.owned(!side, other)
            };
            found.add(Feature::Between { own }, || Expr::any(crossing.map(is_last)));
        }
        for (&((own, bridged), ref distances), slack) in iproduct!(&self.chains, 0..=MOST_SLACK) {
            let is_on_one = |cell: Cell| distances.slack[cell.index()].clone().reaches(slack + 1).not();
            found.add(Feature::OnChain { own, bridged, slack }, || {
                is_on_one(target(action)) - action.from.map_or(0.into(), is_on_one)
            });
        }
    }
}
