//! What an annotator says of a position, and draws on it.

use itertools::Itertools;

use super::notation::{Named, Notation};
use crate::game::Cell;
use crate::spec::Problem;
use crate::spec::problem::{TextPlace, quoted};

/// By the letters that PGN's `[%csl]` and `[%cal]` give them.
const COLOURS: [(char, &str); 4] = [('G', "green"), ('R', "red"), ('Y', "yellow"), ('B', "blue")];
/// How ChessBase asks for a diagram in print.
const DIAGRAM_HERE: &str = "[#]";
/// More would hide any board.
const MOST_DRAWINGS: usize = 400;

#[derive(Clone, Debug, Default)]
pub struct Remark {
    /// With a line break between paragraphs, and empty if there is none.
    pub text: String,
    pub drawings: Vec<Drawing>,
}

/// A ring round a cell, or an arrow to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub from: Option<Cell>,
    pub to: Cell,
    pub colour: &'static str,
}

impl Remark {
    pub(super) fn say(&mut self, text: &str) {
        let is_a_gap = |symbol: char| symbol.is_whitespace() || symbol.is_control();
        for (number, paragraph) in text.replace(DIAGRAM_HERE, " ").split("\n\n").enumerate() {
            let (words, gap) = (
                paragraph.split(is_a_gap).filter(|word| !word.is_empty()).join(" "),
                if number == 0 { " " } else { "\n" },
            );
            self.text.extend([if self.text.is_empty() || words.is_empty() { "" } else { gap }, &words]);
        }
    }

    /// Adds a comment, with its brackets. Of the commands in it, such as `[%clk 0:03:00]`, only drawings are kept.
    pub(super) fn add(&mut self, comment: &TextPlace, notation: &Notation<'_>) -> Result<(), Problem> {
        let text = comment.text();
        let (mut at, end) = (1, if text.starts_with('{') { text.len() - 1 } else { text.len() });
        let mut said = String::new();
        while let Some((start, length)) =
            text[at..end].find("[%").and_then(|it| Some((at + it, text[at + it..end].find(']')?)))
        {
            said += text[at..start].trim_end_matches(' ');
            if ["[%csl", "[%cal"].iter().any(|command| text[start..].starts_with(command)) {
                self.draw(&comment.part(start + "[%csl".len()..start + length), notation)?;
            }
            at = start + length + 1;
            said += if text[at..].starts_with(char::is_alphanumeric) { " " } else { "" };
        }
        self.say(&(said + &text[at..end]));
        Ok(())
    }

    /// Adds the drawings of a list such as `e4 Rd5 e2-e4`.
    pub(super) fn draw(&mut self, list: &TextPlace, notation: &Notation<'_>) -> Result<(), Problem> {
        let mut at = 0;
        for word in list.text().split([' ', ',', '\n', '\t']) {
            let place = list.part(at..at + word.len());
            at += word.len() + 1;
            self.drawings.extend((!word.is_empty()).then(|| Drawing::read(&place, notation)).transpose()?);
            if self.drawings.len() > MOST_DRAWINGS {
                return Err(place.problem(format!("a position can have {MOST_DRAWINGS} marks"), "remove some"));
            }
        }
        Ok(())
    }
}

impl Drawing {
    fn read(word: &TextPlace, notation: &Notation<'_>) -> Result<Self, Problem> {
        let text = word.text();
        // `B2` is a cell and `Bb2` a blue circle, unless the squares have numbers.
        let is_given = |&(letter, _): &(char, &str)| {
            let is_a_name =
                |rest: &str| rest.starts_with(char::is_alphabetic) || !notation.squares_like(rest).is_empty();
            text.strip_prefix(letter).is_some_and(is_a_name)
        };
        let colour = COLOURS.into_iter().find(is_given).map(|(_, colour)| colour);
        let mentions = notation.mentions(&word.part(usize::from(colour.is_some())..text.len()))?;
        let colour = colour.unwrap_or(COLOURS[0].1);
        match mentions.iter().map(|mention| mention.named).dedup().collect_vec()[..] {
            [Named::Cell(to)] => Ok(Self { from: None, to, colour }),
            [Named::Cell(from), Named::Cell(to)] => Ok(Self { from: Some(from), to, colour }),
            _ => Err(word
                .problem(format!("{} cannot be marked", quoted(text)), "write a cell like b2, or an arrow like a1-b2")),
        }
    }
}
