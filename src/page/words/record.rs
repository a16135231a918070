//! What a record says of itself.

use itertools::Itertools;

use super::{Given, Words};
use crate::game::{Position, Side, Square};
use crate::spec::Record;

impl Words<'_> {
    /// The line under the title of a record whose author gave none.
    pub(super) fn outline(&self, record: &Record) -> String {
        let caption = Some(&record.line.remark.text).filter(|caption| record.is_a_diagram() && !caption.is_empty());
        let otherwise = || self.text(if record.is_a_diagram() { "diagram" } else { "record" });
        caption.cloned().or(self.occasion(record)).unwrap_or_else(otherwise)
    }

    /// The result, the event, the place and the date, where its tags give more than the title says.
    pub fn occasion(&self, record: &Record) -> Option<String> {
        let parts = record.occasion.iter().map(String::as_str).filter(|&part| part != self.title);
        let occasion = record.outcome.map(|outcome| record.score(outcome)).into_iter().chain(parts).join(" · ");
        Some(occasion).filter(|occasion| !record.occasion.is_empty() && !occasion.is_empty())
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
