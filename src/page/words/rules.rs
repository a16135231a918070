//! "How to play", composed from the rules: a paragraph for each kind of move, one for the board, and one for the ends.

use itertools::Itertools;

use super::Words;
use crate::game::Square;
use crate::game::program::Piece;
use crate::page::seating::Seating;
use crate::rules::{Course, Figure, MoveEntry, Phrases};

pub struct Paragraph {
    pub text: String,
    pub figure: Option<Figure>,
}

impl Words<'_> {
    pub fn how_to_play(&self) -> Vec<Paragraph> {
        let (game, rules) = (self.game, self.rules);
        let kinds = rules.moves.iter().map(|rule| rule.action.name()).unique();
        let of_kind = |kind| rules.moves.iter().filter(|rule| rule.action.name() == kind).collect_vec();
        let mut paragraphs = match game.traits.names_pieces {
            true => game.pieces_in_play().rev().map(|piece| self.piece(piece)).collect_vec(),
            false => kinds.map(|kind| self.moves(&of_kind(kind))).collect_vec(),
        };
        let has_a_forward =
            rules.crown || rules.moves.iter().flat_map(|rule| rule.action.courses()).any(Course::differs_between_sides);
        let has_rows = rules.ends.iter().any(|end| end.when.is_a_row());
        let either = |applies: bool, usual, otherwise| if applies { usual } else { self.closer(otherwise, usual) };
        let general = [
            (rules.crown, either(game.traits.has_mid_turns, "how-crown", "how-crown-plain")),
            (
                has_a_forward,
                either(!Seating::of(self.game, self.play).turns(game), "how-forward", "how-forward-turned"),
            ),
            (game.may_pass(), "how-pass"),
            (game.start.count(Square::Hole) > 0, either(has_rows, "how-holes", "how-holes-plain")),
            (game.terrain.topology.wrap, "how-wrap"),
        ];
        let opener = game.opener;
        let opens =
            opener.map(|side| self.optional("how-opens").replace("{side}", self.messages.get(&side.to_string())));
        let general = opens.into_iter().chain([self.those(&general)]).filter(|text| !text.is_empty()).join(" ");
        let pointer = match game.traits.takes_pieces {
            true => either(!game.traits.always_takes, "how-step", "how-step-captures"),
            false => self.closer("how-step-plain", "how-step"),
        };
        let texts = [general, self.endings(), self.those(&[(game.traits.moves_pieces, pointer)])];
        paragraphs.extend(texts.map(|text| Paragraph { text, figure: None }));
        paragraphs.retain(|paragraph| !paragraph.text.is_empty());
        paragraphs
    }

    /// How to play by keyboard.
    pub fn keys(&self) -> String {
        let keys = self.text(if self.game.traits.moves_pieces { "how-keys" } else { "keys" });
        [keys, self.optional("keys-safari")].into_iter().filter(|text| !text.is_empty()).join(" ")
    }

    /// The paragraph of a named piece.
    fn piece(&self, piece: &Piece) -> Paragraph {
        let own = self.rules.moves.iter().filter(|entry| entry.by == Some(piece.rank)).collect_vec();
        let promotions = piece.promotions.iter().filter_map(|&rank| self.game.program.piece(rank));
        let promotions = promotions.map(|it| self.piece_name(&it.name)).join(&self.text("way-or"));
        let more = self.those(&[(piece.is_royal, "how-royal"), (!promotions.is_empty(), "how-promotes")]);
        let text = format!("{} {}", self.moves(&own).text, more.replace("{ways}", &promotions));
        let text = text.trim_end().replace("{name}", &self.piece_name(&piece.name));
        Paragraph { text, figure: None }
    }

    /// The paragraph of some moves of one kind.
    fn moves(&self, alike: &[&MoveEntry]) -> Paragraph {
        let sentence = |(place, entry): (usize, &&MoveEntry)| {
            entry.action.sentence(self, self.game, alike, place).replace("{piece}", &self.text(entry.piece()))
        };
        Paragraph { text: alike.iter().enumerate().map(sentence).join(" "), figure: alike[0].action.figure() }
    }
}
