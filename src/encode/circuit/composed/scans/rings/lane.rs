//! A place on a ring, with a direction of travel.

use itertools::Itertools;

use crate::game::program::Motion;
use crate::game::{Cell, Ring};

#[derive(Clone, Copy)]
pub(super) struct Lane<'g> {
    ring: &'g Ring,
    straight: usize,
    slot: usize,
    /// Its place among [`Lane::all`], and that of the lane that runs the other way.
    pub number: usize,
    pub reverse: usize,
}

impl<'g> Lane<'g> {
    pub fn all(rings: &'g [Ring]) -> Vec<Self> {
        let mut lanes = Vec::new();
        for (place, ring) in rings.iter().enumerate() {
            let slots =
                (0..4).flat_map(|straight| (0..ring.straights[straight].len()).map(move |slot| (straight, slot)));
            // The rings are equally long, and come in pairs, each the reverse of the other.
            let length = slots.clone().count();
            lanes.extend(slots.enumerate().map(|(along, (straight, slot))| {
                let (number, reverse) = (place * length + along, (place ^ 1) * length + length - 1 - along);
                Self { ring, straight, slot, number, reverse }
            }));
        }
        lanes
    }

    pub fn point(self) -> Cell {
        self.ring.straights[self.straight][self.slot]
    }

    pub fn motion(self) -> Motion {
        Motion::Round(self.ring.headings[self.straight])
    }

    /// Every slot of the ring, from the next one round to this. A crossing has two.
    pub fn points(self) -> impl Iterator<Item = Cell> + Clone + 'g {
        let beyond = self.other_straights().flatten();
        self.before_the_arc().iter().chain(beyond).chain(self.home_stretch()).copied().chain([self.point()])
    }

    /// The points between here and the next arc.
    pub fn before_the_arc(self) -> &'g [Cell] {
        &self.ring.straights[self.straight][self.slot + 1..]
    }

    /// Whether `point` is one step along this straight, either way.
    pub fn is_next_to(self, point: Cell) -> bool {
        [self.before_the_arc().first(), self.home_stretch().last()].contains(&Some(&point))
    }

    /// The three straights that follow, in order.
    pub fn other_straights(self) -> impl Iterator<Item = &'g [Cell]> + Clone {
        (1..4).map(move |ahead| &self.ring.straights[(self.straight + ahead) % 4][..])
    }

    /// The points between the last arc and here.
    pub fn home_stretch(self) -> &'g [Cell] {
        &self.ring.straights[self.straight][..self.slot]
    }

    /// If the ring crosses itself after `between` points, the loop that leads from there back to the crossing.
    pub fn loop_from(self, between: usize) -> Option<Vec<Cell>> {
        let length = self.points().count();
        let mut onward = self.points().cycle().skip(between).take(length);
        let crossing = onward.next()?;
        let path = onward.take_while(|&point| point != crossing).collect_vec();
        (path.len() < length - 1).then_some(path)
    }
}
