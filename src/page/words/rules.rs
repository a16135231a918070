//! "How to play", composed from the rules: a paragraph for each kind of move, one for the board, and one for the ends.

use std::mem::discriminant;

use itertools::Itertools;

use super::{Words, possible};
use crate::game::{Action, Condition, Course, Jump, MoveRule, Onto, Placing, Rank, Shape, Square};
use crate::page::seating::Seating;

pub struct Paragraph {
    pub text: String,
    pub figure: Option<Figure>,
}

/// A picture of an unusual move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Some cells before and after, each `x`, `o` or `.`, with `/` between the rows.
    Cells([&'static str; 2]),
    Loop,
}

impl Words<'_> {
    pub fn how_to_play(&self) -> Vec<Paragraph> {
        let (game, rules) = (self.game, &self.game.rules);
        let kinds = rules.moves.iter().map(|rule| discriminant(&rule.action)).unique();
        let of_kind = |kind| rules.moves.iter().filter(|rule| discriminant(&rule.action) == kind).collect_vec();
        let mut paragraphs = kinds.map(|kind| self.moves(&of_kind(kind))).collect_vec();
        let has_a_forward = rules.crown || rules.moves.iter().flat_map(courses).any(|course| course_of(course).1);
        let has_rows = rules.ends.iter().any(|end| matches!(end.when, Condition::Line { .. }));
        let either = |applies: bool, usual, otherwise| if applies { usual } else { self.closer(otherwise, usual) };
        let general = [
            (rules.crown, either(rules.chains(), "how-crown", "how-crown-plain")),
            (has_a_forward, either(!Seating::of(self.play).turns(game), "how-forward", "how-forward-turned")),
            (possible::passes(game), "how-pass"),
            (game.start.count(Square::Hole) > 0, either(has_rows, "how-holes", "how-holes-plain")),
            (game.terrain.topology.wrap, "how-wrap"),
        ];
        let opener = self.play.opener.filter(|_| self.play.puzzle.is_none());
        let opens =
            opener.map(|side| self.optional("how-opens").replace("{side}", self.messages.get(&side.to_string())));
        let general = opens.into_iter().chain([self.those(&general)]).filter(|text| !text.is_empty()).join(" ");
        let pointer = match rules.takes_pieces() {
            true => either(!possible::always_captures(game), "how-step", "how-step-captures"),
            false => self.closer("how-step-plain", "how-step"),
        };
        let texts = [general, self.endings(), self.those(&[(rules.moves_pieces(), pointer)])];
        paragraphs.extend(texts.map(|text| Paragraph { text, figure: None }));
        paragraphs.retain(|paragraph| !paragraph.text.is_empty());
        paragraphs
    }

    /// How to play by keyboard.
    pub fn keys(&self) -> String {
        let keys = self.text(if self.game.rules.moves_pieces() { "how-keys" } else { "keys" });
        [keys, self.optional("keys-safari")].into_iter().filter(|text| !text.is_empty()).join(" ")
    }

    /// The messages that apply.
    fn those(&self, keys: &[(bool, &str)]) -> String {
        keys.iter().filter(|(applies, _)| *applies).map(|(_, key)| self.text(key)).join(" ")
    }

    /// The paragraph of some moves of one kind.
    fn moves(&self, alike: &[&MoveRule]) -> Paragraph {
        let jump = |rule: &MoveRule| {
            if let Action::Jump(jump) = &rule.action { Some((jump.chain, jump.forced)) } else { None }
        };
        // What all the jumps have in common is said once, after the last.
        let jump_alike = alike.iter().map(|rule| jump(rule)).all_equal();
        let sentence = |(place, rule): (usize, &&MoveRule)| {
            let text = match &rule.action {
                Action::Place(placing) => self.placing(*placing, rule.by),
                Action::Step(step) => self.text(match step.onto {
                    Onto::Empty => "how-step-empty",
                    Onto::Enemy => "how-step-enemy",
                    Onto::Any => "how-step-any",
                }),
                Action::Jump(jump) => {
                    let key =
                        if place == 0 || !jump_alike { "how-jump" } else { self.closer("how-jump-too", "how-jump") };
                    let is_last = !jump_alike || place + 1 == alike.len();
                    self.those(&[
                        (true, key),
                        (is_last && jump.chain, "how-chain"),
                        (is_last && jump.forced, "how-forced"),
                    ])
                }
                Action::Loop => {
                    let by = |rank| rule.by == Some(rank);
                    self.those(&[
                        (true, "how-capture"),
                        (by(Rank::Man), "how-only-men"),
                        (by(Rank::King), "how-only-kings"),
                    ])
                }
            };
            let piece = match rule.by {
                None => "piece-any",
                Some(Rank::Man) => "piece-men",
                Some(Rank::King) => "piece-kings",
            };
            let follows_its_like =
                matches!(rule.action, Action::Step(_)) && place > 0 && alike[place - 1].by == rule.by;
            let piece = if follows_its_like { self.closer("piece-again", piece) } else { piece };
            let ways = courses(rule).map(|course| self.text(self.way(course))).join(&self.text("way-or"));
            text.replace("{piece}", &self.text(piece)).replace("{ways}", &ways)
        };
        let figure = match &alike[0].action {
            Action::Place(placing) => placing.flips.then_some(Figure::Cells(["xoo.", "xxxx"])),
            Action::Step(_) => None,
            Action::Jump(jump) => Some(leap(jump)),
            Action::Loop => Some(Figure::Loop),
        };
        Paragraph { text: alike.iter().enumerate().map(sentence).join(" "), figure }
    }

    fn way(&self, course: Course) -> &'static str {
        let usual = course_of(course).0;
        match (self.game.terrain.topology.shape, course) {
            (Shape::Hex, Course::Forward) => self.closer("way-forward-hex", usual),
            (Shape::Hex, Course::Backward) => self.closer("way-backward-hex", usual),
            (Shape::Hex, Course::Orthogonal) => self.closer("way-all", usual),
            _ => usual,
        }
    }

    fn placing(&self, Placing { flips, supply }: Placing, by: Option<Rank>) -> String {
        let keys = [
            (true, if self.game.terrain.topology.gravity { "how-drop" } else { "how-place" }),
            (flips, "how-flips"),
            (by == Some(Rank::King), "how-place-kings"),
            (supply.is_some(), "how-supply"),
            (supply.is_some() && self.game.rules.moves_pieces(), "how-then-move"),
        ];
        self.those(&keys).replace("{count}", &supply.unwrap_or(0).to_string())
    }
}

/// A jump in a direction that the piece really has.
fn leap(jump: &Jump) -> Figure {
    Figure::Cells(match jump.courses.first() {
        Some(Course::ForwardDiagonal | Course::Diagonal) => [".../.o./x..", "..x/.../..."],
        Some(Course::BackwardDiagonal) => ["x../.o./...", ".../.../..x"],
        Some(Course::Forward) => ["./o/x", "x/./."],
        Some(Course::Backward) => ["x/o/.", "././x"],
        _ => ["xo.", "..x"],
    })
}

fn courses(rule: &MoveRule) -> impl Iterator<Item = Course> {
    let courses = match &rule.action {
        Action::Step(step) => &step.courses[..],
        Action::Jump(jump) => &jump.courses[..],
        Action::Place(_) | Action::Loop => &[],
    };
    courses.iter().copied()
}

/// Its message, and whether it differs between the sides.
fn course_of(course: Course) -> (&'static str, bool) {
    match course {
        Course::Forward => ("way-forward", true),
        Course::Backward => ("way-backward", true),
        Course::ForwardDiagonal => ("way-forward-diagonal", true),
        Course::BackwardDiagonal => ("way-backward-diagonal", true),
        Course::Sideways => ("way-sideways", false),
        Course::Orthogonal => ("way-orthogonal", false),
        Course::Diagonal => ("way-diagonal", false),
        Course::All => ("way-all", false),
        Course::Lines => ("way-lines", false),
    }
}
