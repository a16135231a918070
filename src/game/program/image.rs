//! A program as it would be with its cells moved or its sides exchanged, to tell whether that changes anything.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Action, Contents, Effect, Ending, Guard, Pattern, Program, Region, Scan, Slot, Target, Term, Write};
use crate::game::{Cell, Side, Square};

pub(in crate::game) struct Image<'a> {
    pub program: &'a Program,
    pub cell: &'a dyn Fn(Cell) -> Cell,
    pub exchanges_sides: bool,
}

/// All of an action that bears on the rules, with every list in order.
type Essence = (Option<Cell>, Target, Pattern, [Guard; 2], (u8, bool, Option<Cell>, u8, Option<u8>), BTreeSet<Write>);

impl Image<'_> {
    fn plain(&self) -> Image<'_> {
        Image { program: self.program, cell: &|cell| cell, exchanges_sides: false }
    }

    pub fn keeps_actions(&self) -> bool {
        let essences = |image: &Image<'_>, side: Side| -> BTreeSet<Essence> {
            self.program.actions[side].iter().map(|action| image.action(action)).collect()
        };
        let effects = |image: &Image<'_>, side: Side| -> BTreeSet<Effect> {
            self.program.effects[side].iter().map(|effect| image.effect(effect)).collect()
        };
        Side::BOTH.into_iter().all(|side| {
            essences(self, side) == essences(&self.plain(), self.side(side))
                && effects(self, side) == effects(&self.plain(), self.side(side))
        })
    }

    pub fn keeps(&self, ending: &Ending) -> bool {
        let keeps = |side: Side| self.guard(&ending.holds[side]) == self.plain().guard(&ending.holds[self.side(side)]);
        Side::BOTH.into_iter().all(keeps)
    }

    pub fn keeps_all(&self) -> bool {
        self.program.endings.iter().all(|ending| self.keeps(ending)) && self.keeps_actions()
    }

    fn side(&self, side: Side) -> Side {
        if self.exchanges_sides { !side } else { side }
    }

    fn contents(&self, contents: Contents) -> Contents {
        if self.exchanges_sides { contents.turned() } else { contents }
    }

    fn region(&self, region: &Region) -> Region {
        region.iter().map(|&cell| (self.cell)(cell)).sorted().collect()
    }

    fn pattern(&self, pattern: &Pattern) -> Pattern {
        Pattern::new(pattern.facts().map(|(cell, contents)| ((self.cell)(cell), self.contents(contents))))
    }

    fn scan(&self, scan: &Scan) -> Scan {
        let path = scan.path.iter().map(|&cell| (self.cell)(cell)).collect();
        Scan { path, through: self.contents(scan.through), least: scan.least, finds: self.contents(scan.finds) }
    }

    fn guard(&self, guard: &Guard) -> Guard {
        match guard {
            Guard::Shows(patterns) => Guard::Shows(patterns.iter().map(|it| self.pattern(it)).sorted().collect()),
            Guard::Finds(scans) => Guard::Finds(scans.iter().map(|it| self.scan(it)).sorted().collect()),
            Guard::AtLeast(counter, value) if self.exchanges_sides => {
                Guard::AtLeast(self.program.twin(*counter), *value)
            }
            Guard::Fewer(side, rank, count) => Guard::Fewer(self.side(*side), *rank, *count),
            Guard::Holds(side, block) => Guard::Holds(self.side(*side), *block),
            Guard::Connected(side, edges) => {
                let mut edges = edges.each_ref().map(|edge| self.region(edge));
                edges.sort();
                Guard::Connected(self.side(*side), edges)
            }
            Guard::CanMove(side) => Guard::CanMove(self.side(*side)),
            Guard::AtLeast(..) | Guard::Live(_) | Guard::Repeated(_) => guard.clone(),
            Guard::AtMost(facts, most) => {
                let facts = facts.iter().map(|&(cell, contents)| ((self.cell)(cell), self.contents(contents)));
                Guard::AtMost(facts.sorted().collect(), *most)
            }
            Guard::HasRight(number) => {
                let cells = self.program.rights[*number].cells().map(self.cell);
                self.program.rights.iter().position(|it| it.cells() == cells).map_or(Guard::NEVER, Guard::HasRight)
            }
            Guard::Trails(cell) => Guard::Trails((self.cell)(*cell)),
            Guard::Attacks(side, cell) => Guard::Attacks(self.side(*side), (self.cell)(*cell)),
            Guard::InCheck(side) => Guard::InCheck(self.side(*side)),
            Guard::All(guards) => Guard::All(guards.iter().map(|it| self.guard(it)).sorted().collect()),
            Guard::Not(guard) => Guard::unless(self.guard(guard)),
        }
    }

    fn effect(&self, effect: &Effect) -> Effect {
        let square = |square: Square| if self.exchanges_sides { square.turned() } else { square };
        let writes = effect.writes.iter().map(|&(cell, it)| ((self.cell)(cell), square(it))).sorted().collect();
        Effect { at: (self.cell)(effect.at), needs: self.pattern(&effect.needs), writes, ..*effect }
    }

    fn write(&self, write: &Write) -> Write {
        let slot = match &write.slot {
            Slot::Target => Slot::Target,
            Slot::TargetIn(region) => Slot::TargetIn(self.region(region)),
            Slot::Cell(cell) => Slot::Cell((self.cell)(*cell)),
            Slot::Run(scan) => Slot::Run(self.scan(scan)),
        };
        let value = match write.value {
            Term::Put(square) if self.exchanges_sides => Term::Put(square.turned()),
            other => other,
        };
        Write { slot, value }
    }

    fn action(&self, action: &Action) -> Essence {
        let target = match &action.target {
            Target::Cell(to) => Target::Cell((self.cell)(*to)),
            Target::Found(scan) => Target::Found(self.scan(scan)),
        };
        let guards = [&action.when, &action.goes_on].map(|guard| self.guard(guard));
        let writes = action.writes.iter().map(|write| self.write(write)).collect();
        (
            action.from.map(self.cell),
            target,
            self.pattern(&action.needs),
            guards,
            (action.priority, action.continues, action.trail.map(self.cell), action.stage, action.then),
            writes,
        )
    }
}
