//! What a record says of itself.

use itertools::Itertools;

use super::{Given, Words};
use crate::game::{Outcome, Position, Side, Square};
use crate::spec::Record;

impl Words<'_> {
    /// The line under the title of a record whose author gave none.
    pub(super) fn outline(&self, record: &Record) -> String {
        if record.is_a_diagram() {
            let caption = &record.line.remark.text;
            return if caption.is_empty() { self.text("diagram") } else { caption.clone() };
        }
        let occasion = record.occasion.iter().map(String::as_str).filter(|&part| part != self.title);
        let outline =
            occasion.chain(record.outcome.filter(|_| !self.game.traits.is_solitary).map(Self::score)).join(" · ");
        if record.occasion.is_empty() || outline.is_empty() { self.text("record") } else { outline }
    }

    pub fn score(outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::Won(Side::X) => "1–0",
            Outcome::Won(Side::O) => "0–1",
            Outcome::Draw | Outcome::Unfinished => "½–½",
        }
    }

    /// Why the game is over in `position`, after a turn of `mover`.
    pub fn reason_in(&self, position: &Position, mover: Side) -> String {
        let (endings, board) = (&self.game.program.endings, &position.board);
        let ending = self.game.ending(position, mover);
        let number =
            endings.iter().position(|it| ending.is_some_and(|ending| std::ptr::eq(it, ending))).map(|place| place + 1);
        let is_given = |given: Given| match given {
            Given::NoPieces(side) => board.pieces(side).next().is_none(),
            Given::FullBoard => board.count(Square::Empty) == 0,
        };
        let closer = self.closer_reasons().into_iter().rfind(|&(end, given, _)| Some(end) == number && is_given(given));
        let usual = || self.reasons().into_iter().find(|reason| Some(reason.number) == number && reason.mover == mover);
        closer.map(|(.., text)| text).or_else(|| Some(usual()?.text)).unwrap_or_default()
    }
}
