//! A place on a graph, with a direction of travel.

use itertools::Itertools;

use crate::game::{Cell, Ring};

const STRAIGHT: usize = 6;
const SLOTS: usize = 4 * STRAIGHT;

#[derive(Clone, Copy)]
pub(super) struct Lane<'g> {
    pub ring: &'g Ring,
    slot: usize,
    /// Its place among [`Lane::all`], and that of the lane that runs the other way.
    pub number: usize,
    pub reverse: usize,
}

impl<'g> Lane<'g> {
    pub fn all(game: &'g crate::game::Game) -> Vec<Self> {
        let lane = |((place, ring), slot): ((usize, &'g Ring), usize)| {
            // The rings come in pairs, each the reverse of the other.
            Self { ring, slot, number: place * SLOTS + slot, reverse: (place ^ 1) * SLOTS + SLOTS - 1 - slot }
        };
        game.rings().iter().enumerate().cartesian_product(0..SLOTS).map(lane).collect()
    }

    pub fn point(self) -> Cell {
        self.ring.straights[self.slot / STRAIGHT][self.slot % STRAIGHT]
    }

    /// Every slot of the graph. A crossing has two.
    pub fn points(self) -> Vec<Cell> {
        self.ring.straights.concat()
    }

    /// The points between here and the next arc.
    pub fn before_the_arc(self) -> &'g [Cell] {
        &self.ring.straights[self.slot / STRAIGHT][self.slot % STRAIGHT + 1..]
    }

    /// The three straights that follow, in order.
    pub fn other_straights(self) -> impl Iterator<Item = &'g [Cell]> {
        (1..4).map(move |ahead| &self.ring.straights[(self.slot / STRAIGHT + ahead) % 4][..])
    }

    /// The points between the last arc and here.
    pub fn home_stretch(self) -> &'g [Cell] {
        &self.ring.straights[self.slot / STRAIGHT][..self.slot % STRAIGHT]
    }

    /// If the circuit crosses itself `steps` points ahead, the loop that leads from there back to the crossing.
    pub fn loop_from(self, steps: usize) -> Option<Vec<Cell>> {
        let mut onward = self.points().into_iter().cycle().skip(self.slot + steps).take(SLOTS);
        let crossing = onward.next()?;
        let path = onward.take_while(|&point| point != crossing).collect_vec();
        (path.len() < SLOTS - 1).then_some(path)
    }
}
