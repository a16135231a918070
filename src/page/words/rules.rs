//! "How to play", composed from the rules: a paragraph for each move, one for the board, and one for the ends.

use itertools::Itertools;

use super::Words;
use crate::game::{Action, Course, MoveRule, Onto, Placing, Rank, Square};

pub struct Paragraph {
    pub text: String,
    pub figure: Option<Figure>,
}

/// A picture of an unusual move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A row of cells before and after, each `x`, `o` or `.`.
    Row([&'static str; 2]),
    Loop,
}

impl Words<'_> {
    pub fn how_to_play(&self) -> Vec<Paragraph> {
        let (rules, topology) = (&self.game.rules, self.game.terrain.topology);
        let mut paragraphs = rules.moves.iter().map(|rule| self.move_rule(rule)).collect_vec();
        let has_a_forward = rules.crown || rules.moves.iter().flat_map(courses).any(|course| course_of(course).1);
        let general = [
            (rules.crown, "how-crown"),
            (has_a_forward, "how-forward"),
            (rules.pass, "how-pass"),
            (self.game.start.count(Square::Hole) > 0, "how-holes"),
            (topology.wrap, "how-wrap"),
        ];
        let pointer = [(rules.moves_pieces(), "how-step")];
        let keys = [(true, if rules.moves_pieces() { "how-keys" } else { "keys" })];
        let texts = [self.those(&general), self.endings(), self.those(&pointer), self.those(&keys)];
        paragraphs.extend(texts.map(|text| Paragraph { text, figure: None }));
        paragraphs.retain(|paragraph| !paragraph.text.is_empty());
        // Each picture shows once.
        let mut shown = Vec::new();
        for paragraph in &mut paragraphs {
            paragraph.figure = paragraph.figure.filter(|figure| !shown.contains(figure));
            shown.extend(paragraph.figure);
        }
        paragraphs
    }

    /// The messages that apply.
    fn those(&self, keys: &[(bool, &str)]) -> String {
        keys.iter().filter(|(applies, _)| *applies).map(|(_, key)| self.text(key)).join(" ")
    }

    fn move_rule(&self, rule: &MoveRule) -> Paragraph {
        let (text, figure) = match &rule.action {
            Action::Place(placing) => {
                (self.placing(*placing, rule.by), placing.flips.then_some(Figure::Row(["xoo.", "xxxx"])))
            }
            Action::Step(step) => {
                let key = match step.onto {
                    Onto::Empty => "how-step-empty",
                    Onto::Enemy => "how-step-enemy",
                    Onto::Any => "how-step-any",
                };
                (self.text(key), None)
            }
            Action::Jump(jump) => {
                let keys = [(true, "how-jump"), (jump.chain, "how-chain"), (jump.forced, "how-forced")];
                (self.those(&keys), Some(Figure::Row(["xo.", "..x"])))
            }
            Action::Loop => {
                let by = |rank| rule.by == Some(rank);
                let keys = [(true, "how-capture"), (by(Rank::Man), "how-only-men"), (by(Rank::King), "how-only-kings")];
                (self.those(&keys), Some(Figure::Loop))
            }
        };
        let piece = match rule.by {
            None => "piece-any",
            Some(Rank::Man) => "piece-men",
            Some(Rank::King) => "piece-kings",
        };
        let ways = courses(rule).map(|course| self.text(course_of(course).0)).join(&self.text("way-or"));
        Paragraph { text: text.replace("{piece}", &self.text(piece)).replace("{ways}", &ways), figure }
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
