//! A record as a row of steps, one for each radio, and as the entries of its list of moves.
//!
//! The steps of the game come first and those of the variations follow, so that the arrow keys keep to one line.

use super::scene::{Frame, Scene};
use crate::game::Position;
use crate::spec::{Count, Line, Remark, Turn};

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

/// One piece of the list.
pub enum Entry {
    Number(String),
    /// The empty half of a row. It has words if a side passed there.
    Gap {
        is_a_pass: bool,
    },
    /// By its step.
    Move(usize),
    Remark(usize),
    /// The brackets of a variation. The first is the step from which it begins.
    Open(usize),
    Close,
}

/// A stretch of the game's own moves, and the variations on its last.
#[derive(Default)]
pub struct Part {
    pub moves: Vec<Entry>,
    pub variations: Vec<Entry>,
    pub variation_steps: std::ops::Range<usize>,
}

pub struct Steps<'a> {
    pub scene: Scene<'a>,
    pub all: Vec<Step<'a>>,
    pub parts: Vec<Part>,
}

impl<'a> Steps<'a> {
    pub fn new(scene: Scene<'a>, game: &'a Line) -> Self {
        let mut steps = Self { scene, all: Vec::new(), parts: Vec::new() };
        steps.add(game, None);
        let mut part = Part::default();
        // The count of the last entry, while its row has room for another.
        let mut open_row: Option<Count> = None;
        for (turn, step) in game.turns.iter().zip(1..) {
            let follows_a_pass = steps.all[step - 1].position.passed;
            if open_row.is_none_or(|row| !turn.count.is_second || row.number != turn.count.number) {
                part.moves.extend(open_row.map(|_| Entry::Gap { is_a_pass: follows_a_pass }));
                let goes_again = steps.all[step - 1].turn.is_some_and(|last| last.count == turn.count);
                part.moves.push(Entry::Number(if goes_again { String::new() } else { turn.count.number.to_string() }));
                part.moves.extend(turn.count.is_second.then_some(Entry::Gap { is_a_pass: follows_a_pass }));
            }
            part.moves.push(Entry::Move(step));
            open_row = Some(turn.count).filter(|count| !count.is_second);
            if !turn.remark.text.is_empty() || !turn.variations.is_empty() {
                part.moves.extend(open_row.take().map(|_| Entry::Gap { is_a_pass: false }));
                part.moves.extend(steps.remark(step));
            }
            if !turn.variations.is_empty() {
                let first = steps.all.len();
                part.variations = steps.variations(turn, step);
                part.variation_steps = first..steps.all.len();
                steps.parts.push(std::mem::take(&mut part));
            }
        }
        part.moves.extend(open_row.map(|_| Entry::Gap { is_a_pass: false }));
        steps.parts.push(part);
        steps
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

    /// Adds the variations on `turn`, which is step number `step`, and writes them as running text.
    fn variations(&mut self, turn: &'a Turn, step: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        for line in &turn.variations {
            let start = self.all.len();
            self.add(line, self.all[step].previous);
            entries.extend([Entry::Open(start)].into_iter().chain(self.remark(start)));
            for (turn, step) in line.turns.iter().zip(start + 1..) {
                let last = self.all[step - 1].turn.filter(|_| matches!(entries.last(), Some(Entry::Move(_))));
                if last.is_none_or(|last| last.count.number != turn.count.number) {
                    entries.push(Entry::Number(turn.count.to_string()));
                }
                entries.extend([Entry::Move(step)].into_iter().chain(self.remark(step)));
                entries.extend(self.variations(turn, step));
            }
            entries.push(Entry::Close);
        }
        entries
    }

    fn remark(&self, step: usize) -> Option<Entry> {
        (!self.all[step].remark.text.is_empty()).then_some(Entry::Remark(step))
    }
}
