//! The picture in the browser's tab. It is a `data:` address, so that a page needs no further file.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Art, Palette};
use crate::game::{Side, Square};
use crate::page::address_of;
use crate::spec::BoardStyle;

const NOT_IN_AN_ADDRESS: &AsciiSet = &CONTROLS.add(b' ').add(b'<').add(b'>').add(b'#').add(b':');
/// A grid of three by three, in a grey that shows on a light tab and on a dark one.
const GRID: &str = "<path d='M3 0v9M6 0v9M0 3h9M0 6h9' stroke='gray'/>";

impl Art<'_> {
    pub fn icon(&self) -> String {
        let of_x = self.theme.images.iter().find(|image| image.piece == Square::Mark(Side::X));
        match self.theme.icon.as_ref().or(of_x.map(|image| &image.asset)) {
            Some(asset) => address_of(asset, &self.form),
            None if self.theme.board == BoardStyle::Tiles => address(GRID),
            None => address(&two_pieces(&self.palette)),
        }
    }
}

/// A piece of each side on a corner of the board.
fn two_pieces(palette: &Palette) -> String {
    let colour = |name: &str| palette.light.iter().find(|it| it.0 == name).map(|it| it.1.as_str());
    let ground = colour("dark-square").or(colour("board")).unwrap_or_default();
    let piece = |side: &str, at: &str| {
        format!("<circle cx='{at}' cy='{at}' r='2' fill='{}'/>", colour(side).unwrap_or_default())
    };
    format!("<rect width='9' height='9' rx='2' fill='{ground}'/>{}{}", piece("x", "3"), piece("o", "6"))
}

fn address(shapes: &str) -> String {
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{shapes}</svg>");
    format!("data:image/svg+xml,{}", utf8_percent_encode(&svg, NOT_IN_AN_ADDRESS))
}
