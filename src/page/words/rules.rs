//! "How to play", composed from the rules: a paragraph for each kind of move, one for the board, and one for the ends.

use itertools::Itertools;

use super::Words;
use crate::game::Square;
use crate::game::program::Piece;
use crate::page::seating::Seating;
use crate::rules::{Course, Figure, MoveEntry, Phrases, Scope};
use crate::spec::BoardStyle;

pub struct Paragraph {
    pub text: String,
    pub figure: Option<Figure>,
}

impl Words<'_> {
    pub fn how_to_play(&self) -> Vec<Paragraph> {
        let (game, rules) = (self.game, self.rules);
        // Moves of one kind share a paragraph, unless one has a picture, a scope or words of its own.
        let kind = |(number, entry): (usize, &MoveEntry)| {
            (entry.action.name(), (entry.action.is_pictured() || entry.scope != Scope::default()).then_some(number))
        };
        let (entries, kinds) = (rules.moves.iter().enumerate(), rules.moves.iter().enumerate().map(kind).unique());
        let of_kind = |wanted| entries.clone().filter(|&it| kind(it) == wanted).map(|(_, entry)| entry).collect_vec();
        let mut paragraphs = match game.traits.names_pieces {
            true => game.pieces_in_play().rev().map(|piece| self.piece(piece)).collect_vec(),
            false => kinds.map(|kind| self.moves(&of_kind(kind))).collect_vec(),
        };
        let effects =
            rules.effects.iter().map(|it| Paragraph { text: it.sentence(self, game), figure: Some(it.figure()) });
        // What follows from a move comes before the stage that it leads to.
        let in_stages = rules.moves.iter().rev().take_while(|entry| entry.scope.stage.is_some()).count();
        let place = paragraphs.len().saturating_sub(in_stages);
        paragraphs.splice(place..place, effects);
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
            (
                game.start.count(Square::Hole) > 0 && self.shows_holes(),
                either(has_rows, "how-holes", "how-holes-plain"),
            ),
            (game.terrain.topology.wrap, "how-wrap"),
        ];
        let opener = game.opener.filter(|_| !game.traits.only_shares);
        let opens = opener.map(|side| self.text("how-opens").replace("{side}", self.messages.get(&side.to_string())));
        let general = opens.into_iter().chain([self.those(&general)]).filter(|text| !text.is_empty()).join(" ");
        let pointer = match game.traits.takes_pieces {
            true => either(!game.traits.always_takes, "how-step", "how-step-captures"),
            false => self.closer("how-step-plain", "how-step"),
        };
        let plain = |text: String| Paragraph { text, figure: None };
        paragraphs.extend([plain(general)].into_iter().chain(self.endings()));
        paragraphs.push(plain(self.those(&[(game.traits.moves_pieces, pointer)])));
        paragraphs.retain(|paragraph| !paragraph.text.is_empty());
        // A figure has square cells with a piece in each, and so could not show lines between dots.
        paragraphs
            .iter_mut()
            .for_each(|it| it.figure = it.figure.take().filter(|_| self.theme.board != BoardStyle::Dots));
        paragraphs
    }

    /// How to play by keyboard.
    pub fn keys(&self) -> String {
        let keys = self.text(if self.game.traits.moves_pieces { "how-keys" } else { "keys" });
        [keys, self.text("keys-safari")].into_iter().filter(|text| !text.is_empty()).join(" ")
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
            let usual =
                entry.action.sentence(self, self.game, alike, place).replace("{piece}", &self.text(entry.piece()));
            entry.scope.sentence(self, usual)
        };
        Paragraph { text: alike.iter().enumerate().map(sentence).join(" "), figure: alike[0].action.figure() }
    }

    /// Whether a hole looks like a gap, rather than like the space between points or round the board.
    fn shows_holes(&self) -> bool {
        !self.game.terrain.is_linked && !matches!(self.theme.board, BoardStyle::Pegs | BoardStyle::Dots)
    }
}
