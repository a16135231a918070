//! `theme.images`: pictures in place of the drawn pieces.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::layers::Layers;
use super::problem::quoted;
use super::{Asset, Problem, suggest};
use crate::game::{Game, Rank, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceImage {
    pub piece: Square,
    pub asset: Asset,
    /// Whether both sides have this picture, so that it needs a ground in the side's colour.
    pub is_for_both: bool,
}

impl PieceImage {
    pub(super) fn resolve(keys: &BTreeMap<String, String>, game: &Game, layers: &Layers) -> Result<Vec<Self>, Problem> {
        let (known, mut images) = (names(game), Vec::<Self>::new());
        for (name, path) in keys {
            let key = format!("theme.images.{name}");
            let is_meant = |(known, piece): &&(String, Square)| known == name || piece.to_string() == *name;
            let pieces = known.iter().filter(is_meant).map(|&(_, piece)| piece).unique().collect_vec();
            if pieces.is_empty() {
                let help = match &known.iter().map(|(name, _)| name.as_str()).unique().collect_vec()[..] {
                    [] => "remove it: seeds are always drawn".into(),
                    names => suggest::help(name, names),
                };
                return Err(layers.problem(&key, format!("this game has no piece called {}", quoted(name)), help));
            } else if images.iter().any(|image| pieces.contains(&image.piece)) {
                return Err(layers.problem(&key, "this piece already has a picture", "remove one of the two"));
            }
            let asset = Asset::read(&key, path, Asset::SMALL, layers)?.fingerprinted();
            if images.iter().any(|image| image.piece == pieces[0].turned() && image.asset.bytes == asset.bytes) {
                return Err(layers.problem(&key, "both sides have the same picture", "give two that differ"));
            }
            images.extend(pieces.iter().map(|&piece| Self {
                piece,
                asset: asset.clone(),
                is_for_both: pieces.len() > 1,
            }));
        }
        // The two sides of a named piece share one outline, which a picture does away with.
        let is_missing = |piece: Square| {
            let has_one = |piece: Square| images.iter().any(|image| image.piece == piece);
            matches!(piece, Square::Named(..)) && has_one(piece.turned()) && !has_one(piece)
        };
        match known.iter().find(|&&(_, piece)| is_missing(piece)) {
            Some((name, _)) => Err(layers.problem(
                "theme.images",
                format!("`{name}` has no picture, though the other side's has"),
                format!("add `{name}`, or give one picture for both sides under the piece's own name"),
            )),
            None => Ok(images),
        }
    }
}

/// Each key that can have a picture, with its piece. The key of a named piece alone stands for both sides.
fn names(game: &Game) -> Vec<(String, Square)> {
    let named =
        || iproduct!(&game.program.pieces, Side::BOTH).map(|(it, side)| (&it.name, side, Square::piece(side, it.rank)));
    let has_men = !game.traits.names_pieces && !game.traits.only_shares;
    let unnamed = [(Rank::Man, "", has_men), (Rank::King, "-king", game.has_kings())].into_iter().filter(|it| it.2);
    let unnamed = iproduct!(unnamed, Side::BOTH)
        .map(|((rank, ending, _), side)| (format!("{side}{ending}"), Square::piece(side, rank)));
    let is_shared = game.traits.shares_pieces && game.program.sowing.is_none();
    unnamed
        .chain(named().map(|(name, side, piece)| (format!("{side}-{name}"), piece)))
        .chain(named().map(|(name, _, piece)| (name.clone(), piece)))
        .chain(is_shared.then(|| ("shared".into(), Square::Shared(1))))
        .collect()
}
