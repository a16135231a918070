//! The author's own pictures, in place of the drawn pieces.

use itertools::Itertools;

use super::Art;
use super::figures::Figure;
use crate::css;
use crate::game::{BySide, Rank, Side, Square};
use crate::page::address_of;
use crate::spec::PieceImage;

impl Art<'_> {
    /// The name of each picture's custom property, and its address as a CSS string.
    pub fn image_addresses(&self) -> Vec<(String, String)> {
        let address = |image: &PieceImage| (property(image), css::string(&address_of(&image.asset, &self.form)));
        self.theme.images.iter().map(address).unique().collect()
    }

    /// The custom property of the picture of a piece, if it has one.
    pub fn image_of(&self, piece: Square) -> Option<String> {
        self.theme.images.iter().find(|image| image.piece == piece).map(property)
    }

    /// The selector of each piece without a name that has a picture, the picture's property, and whether the piece
    /// still needs its crown drawn. `shape` selects each side's pieces.
    pub fn pictured(&self, shape: &BySide<String>) -> Vec<(String, String, bool)> {
        let of_a_side = Side::BOTH.into_iter().flat_map(|side| {
            [(shape[side].clone(), Square::Mark(side)), (format!("{}[data-king]", shape[side]), Square::King(side))]
        });
        let shared = (":is([data-mark=shared], .piece.shared)".into(), Square::Shared(1));
        let pictured = |(selector, piece): (String, Square)| {
            Some((selector, self.image_of(piece)?, piece.rank() == Some(Rank::Man) && self.game.has_kings()))
        };
        of_a_side.chain([shared]).filter_map(pictured).collect()
    }

    /// What a rule for the fill of a named piece must add where any piece has a picture.
    pub fn paint(&self, figure: &Figure) -> String {
        match figure.has_an_image {
            true => format!(" background: var(--paint-{});", figure.piece.letter()),
            false if self.theme.images.is_empty() => String::new(),
            false => " background: currentColor;".into(),
        }
    }

    /// Rules that give whatever `shape` selects the `--paint` of each named piece of its side that has a picture.
    pub fn paints(&self, shape: &BySide<String>) -> String {
        let paint = |image: &PieceImage| {
            let ground = if image.is_for_both { "50% / 58% no-repeat currentColor" } else { "50% / contain no-repeat" };
            Some(format!("--paint-{}: var(--{}) {ground};", image.piece.rank()?.letter()?, property(image)))
        };
        let of_side = |side: Side| {
            let own = self.theme.images.iter().filter(|image| image.piece.owner() == Some(side));
            format!("{} {{ {} }}", shape[side], own.filter_map(paint).join(" "))
        };
        Side::BOTH.into_iter().filter(|&side| !shape[side].is_empty()).map(of_side).join("\n")
    }
}

fn property(image: &PieceImage) -> String {
    let side = image.piece.owner().filter(|_| !image.is_for_both).map(|side| format!("-{side}")).unwrap_or_default();
    match image.piece.rank() {
        Some(Rank::Man) => format!("image{side}"),
        Some(Rank::King) => format!("image{side}-king"),
        Some(Rank::Named(letter)) => format!("image{side}-{}", char::from(letter)),
        None => "image-shared".into(),
    }
}
