//! A record as a row of steps, one for each radio, and as the entries of its list of moves.
//!
//! The steps of the game come first and those of the variations follow, so that the arrow keys keep to one line.

use itertools::Itertools;

use super::scene::{Frame, Scene};
use crate::game::Position;
use crate::spec::{Line, Remark, Turn};

pub struct Step<'a> {
    pub position: &'a Position,
    /// `None` at the start of a line.
    pub turn: Option<&'a Turn>,
    pub remark: &'a Remark,
    pub frame: Frame,
    /// The steps that Previous, Next and Last lead to.
    pub previous: Option<usize>,
    pub next: Option<usize>,
    pub last: usize,
}

/// One piece of the list. The game is set in rows of two moves, and its variations as running text.
pub enum Entry {
    /// The number of a row. A row in which the same side goes again has none.
    Number(Option<u32>),
    /// The empty half of a row.
    Gap {
        is_a_pass: bool,
    },
    /// The start of a line, a move and a remark, each by its step.
    Start(usize),
    Move(usize),
    Remark(usize),
    /// A move of a variation, and whether its number stands before it.
    Aside {
        step: usize,
        is_numbered: bool,
    },
    /// The end of a variation, and that of its last row of text.
    Close,
    Break,
}

pub struct Steps<'a> {
    pub scene: Scene<'a>,
    pub all: Vec<Step<'a>>,
    /// As they are read, each with the first step of its line.
    entries: Vec<(usize, Entry)>,
}

impl<'a> Steps<'a> {
    pub fn new(scene: Scene<'a>, game: &'a Line) -> Self {
        let mut steps = Self { scene, all: Vec::new(), entries: Vec::new() };
        steps.add(game, None);
        steps.write(0, [Entry::Start(0)].into_iter().chain(steps.remark(0)));
        // The number of the last row, while its second half is free.
        let mut open_row: Option<u32> = None;
        for (turn, step) in game.turns.iter().zip(1..) {
            let (count, before) = (turn.count, &steps.all[step - 1]);
            let gap = || Entry::Gap { is_a_pass: before.position.passed };
            let mut entries = Vec::new();
            if !count.is_second || open_row != Some(count.number) {
                let goes_again = before.turn.is_some_and(|last| last.count == count);
                entries.extend(open_row.map(|_| gap()));
                entries.push(Entry::Number((!goes_again).then_some(count.number)));
                entries.extend(count.is_second.then(gap));
            }
            entries.push(Entry::Move(step));
            open_row = (!count.is_second).then_some(count.number);
            if !turn.remark.text.is_empty() || !turn.variations.is_empty() {
                entries.extend(open_row.take().map(|_| Entry::Gap { is_a_pass: false }));
            }
            steps.write(0, entries.into_iter().chain(steps.remark(step)));
            for variation in &turn.variations {
                let start = steps.add_variation(variation, step);
                steps.write(start, [Entry::Break]);
            }
        }
        steps
    }

    /// The entries line by line, as the radios must stand, each with the number of its stretch in the order of reading.
    pub fn list(&self) -> impl Iterator<Item = (usize, &Entry)> {
        let stretches = self.stretches().enumerate().sorted_by_key(|(_, entries)| entries[0].0);
        stretches.flat_map(|(number, entries)| entries.iter().map(move |(_, entry)| (number, entry)))
    }

    /// The runs of entries that belong to one line.
    pub fn stretches(&self) -> impl Iterator<Item = &[(usize, Entry)]> {
        self.entries.chunk_by(|one, next| one.0 == next.0)
    }

    fn write(&mut self, line: usize, entries: impl IntoIterator<Item = Entry>) {
        self.entries.extend(entries.into_iter().map(|entry| (line, entry)));
    }

    /// Adds a step for the start of `line`, which is that of step `origin` again, and one for each of its turns.
    fn add(&mut self, line: &'a Line, origin: Option<usize>) {
        let (start, last) = (self.all.len(), self.all.len() + line.turns.len());
        let frame = match origin {
            Some(origin) => self.all[origin].frame.clone(),
            None => self.scene.frame(&Frame::new(), &line.start, None, &[]),
        };
        let (previous, next) =
            (origin.and_then(|origin| self.all[origin].previous), (start < last).then_some(start + 1));
        self.all.push(Step { position: &line.start, turn: None, remark: &line.remark, frame, previous, next, last });
        for (turn, step) in line.turns.iter().zip(start + 1..) {
            self.all.push(Step {
                position: &turn.after,
                turn: Some(turn),
                remark: &turn.remark,
                frame: self.scene.frame(&self.all[step - 1].frame, &turn.after, Some(turn.mover), &turn.plies),
                previous: origin.filter(|_| step == start + 1).or(Some(step - 1)),
                next: (step < last).then_some(step + 1),
                last,
            });
        }
    }

    /// Adds a line that could have been played in place of step `replaced`, and returns its first step.
    fn add_variation(&mut self, line: &'a Line, replaced: usize) -> usize {
        let start = self.all.len();
        self.add(line, self.all[replaced].previous);
        self.write(start, [Entry::Start(start)].into_iter().chain(self.remark(start)));
        for (turn, step) in line.turns.iter().zip(start + 1..) {
            let last =
                self.all[step - 1].turn.filter(|_| matches!(self.entries.last(), Some((_, Entry::Aside { .. }))));
            let is_numbered = last.is_none_or(|last| last.count.number != turn.count.number);
            self.write(start, [Entry::Aside { step, is_numbered }].into_iter().chain(self.remark(step)));
            for variation in &turn.variations {
                self.add_variation(variation, step);
            }
        }
        self.write(start, [Entry::Close]);
        start
    }

    fn remark(&self, step: usize) -> Option<Entry> {
        (!self.all[step].remark.text.is_empty()).then_some(Entry::Remark(step))
    }
}
