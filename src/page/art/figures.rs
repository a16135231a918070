//! The drawings of named pieces. They are polygons, which need no picture, and so no leave from a host's policy.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use crate::game::program::Piece;
use crate::spec::Spec;

const POINTS_A_LINE: usize = 8;
/// Values of `clip-path`.
const NOTHING: &str = "inset(50%)";
const EVERYTHING: &str = "none";

#[derive(Deserialize)]
struct Drawing {
    outline: Vec<String>,
    fill: Vec<String>,
}

pub struct Figure {
    pub piece: Piece,
    /// What a gate holds for it.
    pub code: i32,
    /// Values of `clip-path`: the whole of it, and the parts that have its side's colour.
    pub outline: String,
    pub fill: String,
    /// Whether it has no drawing of its own, and so bears its letter.
    pub is_a_token: bool,
    pub has_an_image: bool,
}

/// From the least valuable.
pub struct Figures(pub Vec<Figure>);

impl Figures {
    pub fn of(spec: &Spec) -> Option<Self> {
        let game = &spec.game;
        // A record can begin from a position of its own, and diagrams share one sheet whatever they show.
        let pieces = if spec.record.is_some() {
            game.program.pieces.iter().collect_vec()
        } else {
            game.pieces_in_play().collect()
        };
        pieces.first()?;
        let drawings: BTreeMap<String, Drawing> =
            toml::from_str(include_str!("../../../templates/art/figures.toml")).expect("each drawing has two lists");
        let figure = |(piece, code): (&Piece, i32)| {
            let image = spec.theme.images.iter().find(|image| image.piece.rank() == Some(piece.rank));
            let own = drawings.get(&piece.name).filter(|_| piece.name != "token" && image.is_none());
            let Drawing { outline, fill } = own.unwrap_or(&drawings["token"]);
            let (outline, fill) = match image {
                Some(image) if !image.is_for_both => (NOTHING.into(), EVERYTHING.into()),
                _ => (polygon(outline), polygon(fill)),
            };
            let (is_a_token, has_an_image) = (own.is_none() && image.is_none(), image.is_some());
            Figure { piece: piece.clone(), code, outline, fill, is_a_token, has_an_image }
        };
        Some(Self(pieces.into_iter().zip(1..).map(figure).collect()))
    }

    /// Those that `piece` may become, in the order in which a page offers them.
    pub fn promotions_of(&self, piece: &Piece) -> Vec<&Figure> {
        piece.promotions.iter().filter_map(|&rank| self.0.iter().find(|it| it.piece.rank == rank)).collect()
    }

    /// The same for all the pieces.
    pub fn promotions(&self) -> Vec<&Figure> {
        self.0.iter().flat_map(|it| self.promotions_of(&it.piece)).unique_by(|it| it.code).collect()
    }
}

/// Several rings as one polygon. Each is joined to the first point by a line there and back, which has no width.
fn polygon(rings: &[String]) -> String {
    let rings = rings.iter().map(|ring| ring.split(", ").collect_vec()).collect_vec();
    let points = rings.iter().flat_map(|ring| ring.iter().chain([&ring[0], &rings[0][0]])).dedup();
    let points = points.map(|point| format!("{}%", point.replace(' ', "% "))).collect_vec();
    format!("polygon(evenodd,\n    {})", points.chunks(POINTS_A_LINE).map(|line| line.join(", ")).join(",\n    "))
}
