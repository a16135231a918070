//! For the computer: the captures that it has along the rings, and whether the other side could take a piece back.

use itertools::Itertools;

use super::super::super::Wires;
use super::lane::Lane;
use super::sightline::Sightline;
use super::{may_slide, slides};
use crate::encode::circuit::log::number;
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::Action;
use crate::game::{Cell, Side};
use crate::gates::{Expr, Gates};

/// A victim is known by its point's number plus 1, and plus this if no other enemy bears on that point.
const UNGUARDED: i32 = 256;

/// What the piece on a lane would take along it.
pub(in super::super::super) struct Capture<'a> {
    pub action: &'a Action,
    pub from: Cell,
    pub to: Expr,
    /// The points that `to` can name.
    pub targets: Vec<Cell>,

    pub is_open: Expr,
    /// 1 if an enemy would then bear on the piece.
    pub is_attacked: Expr,
}

pub(in super::super::super) struct Danger<'a> {
    wires: &'a Wires<'a>,
    side: Side,
    lanes: Vec<Lane<'a>>,
    enemies: Sightline<'a>,
}

impl<'a> Danger<'a> {
    /// The danger to the pieces of `side`.
    pub fn new(wires: &'a Wires<'a>, side: Side) -> Self {
        let enemies = Sightline::new(&wires.pieces, wires.pieces.owned[!side].clone());
        Self { wires, side, lanes: Lane::all(wires.game.rings()), enemies }
    }

    fn lanes_at(&self, point: Cell) -> impl Iterator<Item = Lane<'a>> + '_ {
        self.lanes.iter().copied().filter(move |lane| lane.point() == point)
    }

    /// 1 if an enemy bears on `point`, once the piece on `left` has gone. It looks back along each ring from there.
    pub fn bears_on(&self, gates: &mut Gates<'_, Wiring>, point: Cell, left: Option<Cell>) -> Expr {
        let threat = |lane: Lane<'_>| {
            let left = left.filter(|left| lane.points().contains(left));
            let threat =
                Expr::any([self.enemies.after_an_arc(gates, lane, left), self.enemies.by_its_loop(gates, lane, left)]);
            // Several steps share a lane that none of them changes.
            if left.is_none() { gates.bind("borne#", threat) } else { threat }
        };
        let threat = Expr::any(self.lanes_at(point).map(threat));
        if left.is_none() { gates.bind("endangered#", threat) } else { threat }
    }

    /// For each lane, the first enemy ahead of its piece, and that enemy again if an arc lies between them.
    fn sightings(&self, gates: &mut Gates<'_, Wiring>) -> (Vec<Expr>, Vec<Expr>) {
        let (wires, pieces) = (self.wires, &self.wires.pieces);
        let known_as = |cell: Cell| {
            let unguarded = self.bears_on(gates, cell, None).not();
            gates.bind("prey#", pieces.owned(!self.side, cell) * (unguarded * UNGUARDED + number(cell) + 1))
        };
        let prey = Sightline::new(pieces, wires.game.grid().cells().map(known_as).collect());
        let look = |&lane: &Lane<'_>| {
            let (first, left) = (prey.ahead(gates, lane, Some(lane.point())), Some(lane.point()));
            let first = gates.bind("ahead#", first);
            (first.clone(), gates.bind("victim#", prey.clear(lane.before_the_arc(), left) * first))
        };
        self.lanes.iter().map(look).unzip()
    }

    /// For each lane, 1 if its piece is all that keeps an enemy ahead from taking a friend behind.
    pub fn screens(&self, gates: &mut Gates<'_, Wiring>) -> Vec<Expr> {
        let (firsts, victims) = self.sightings(gates);
        let screen = |&lane: &Lane<'_>| {
            let left = Some(lane.point());
            let arc_behind = self.enemies.clear(self.lanes[lane.reverse].before_the_arc(), left);
            let takes_an_arc =
                Expr::any([arc_behind, victims[lane.number].clone(), self.enemies.by_its_loop(gates, lane, left)]);
            // A ring is closed. So if a piece is ahead, one is behind, and that is a friend unless it is an enemy.
            let has_a_friend_behind = firsts[lane.reverse].clone().positive().not();
            Expr::least([firsts[lane.number].clone(), takes_an_arc, has_a_friend_behind])
        };
        self.lanes.iter().map(screen).collect()
    }

    /// 1 if a step ends one of the [`Danger::screens`]. A step along the straight keeps it.
    pub fn uncovers(&self, gates: &mut Gates<'_, Wiring>, screens: &[Expr], from: Cell, to: Cell) -> Expr {
        let left = self.lanes_at(from).filter(|lane| !lane.is_next_to(to)).collect_vec();
        let both_ways = |lane: &Lane<'_>| Expr::any([lane.number, lane.reverse].map(|way| screens[way].clone()));
        let straights = left.iter().filter(|lane| lane.number < lane.reverse);
        Expr::any(straights.map(|lane| gates.bind("screens#", both_ways(lane))))
    }

    pub fn captures(&self, gates: &mut Gates<'_, Wiring>) -> Vec<Capture<'a>> {
        let (wires, (firsts, victims)) = (self.wires, self.sightings(gates));
        let uncovered = self.lanes.iter().map(|&lane| self.uncovered(gates, lane, &firsts, &victims)).collect_vec();
        let capture = |(lane, victim): (&Lane<'_>, Expr)| {
            let stays_covered =
                self.lanes_at(lane.point()).map(|each| uncovered[each.number].clone().differs(victim.clone()));
            Some(Capture {
                action: slides(wires, self.side, lane.point()).find(|it| it.motion == lane.motion())?,
                from: lane.point(),
                targets: lane.points().unique().filter(|&to| to != lane.point()).collect(),

                is_attacked: (victim.clone().reaches(UNGUARDED) * Expr::product(stays_covered)).not(),
                is_open: victim.clone().at_most(1) * may_slide(gates, wires, self.side, lane.point()),
                to: victim.remainder(UNGUARDED) - 1,
            })
        };
        self.lanes.iter().zip(victims).filter_map(capture).collect()
    }

    /// The first enemy ahead, if another enemy could follow along this lane once its piece has gone; else 0.
    ///
    /// This misses one case: a piece that is all that blocks an enemy's own loop.
    fn uncovered(&self, gates: &mut Gates<'_, Wiring>, lane: Lane<'_>, firsts: &[Expr], victims: &[Expr]) -> Expr {
        let (ahead, behind) = (&firsts[lane.number], &firsts[lane.reverse]);
        let arc_ahead = victims[lane.number].clone().at_most(behind.clone());
        let looping = self.enemies.by_its_loop(gates, self.lanes[lane.reverse], Some(lane.point()));
        let follows = Expr::any([arc_ahead, victims[lane.reverse].clone(), looping]);
        gates.bind("uncovered#", ahead.clone() * follows.at_most(ahead.clone().differs(behind.clone())))
    }
}
