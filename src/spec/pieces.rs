//! `[rules.pieces]`: pieces with names, each with its own moves.

use itertools::Itertools;

use super::keys::{PieceKeys, RuleKeys};
use super::layers::Layers;
use super::lists::{self, MOVES};
use super::problem::quoted;
use super::{Problem, suggest};
use crate::game::Rank;
use crate::game::program::Piece;
use crate::rules::{MoveEntry, Rules};

pub(super) const PIECES: &str = "rules.pieces";
/// A chooser has room for this many.
pub(super) const MOST_PROMOTIONS: usize = 8;
/// Each has gates on every cell.
const MOST_PIECES: usize = 12;
/// An action keeps a bit for each.
const MOST_MOVES: usize = u32::BITS as usize;

/// The pieces, and all their moves.
pub(super) fn read(keys: &RuleKeys, layers: &Layers) -> Result<(Vec<Piece>, Vec<MoveEntry>), Problem> {
    let (mut pieces, mut moves) = (Vec::<Piece>::new(), Vec::new());
    for (name, own) in &keys.pieces {
        let key = |part: &str| format!("{PIECES}.{name}.{part}");
        let rank = rank(name, own, layers)?;
        if let Some(other) = pieces.iter().find(|other| other.rank == rank) {
            let message = format!("`{}` and `{name}` both have the letter {}", other.name, other.letter());
            return Err(layers.problem(PIECES, message, "give one of them another `letter`"));
        } else if own.royal && pieces.iter().any(|other| other.is_royal) {
            return Err(layers.problem(PIECES, "only one piece can be royal", "set `royal` to false for the others"));
        }
        let Some(entries) = &own.moves else {
            let help = "add, for example, moves = [{ action = \"slide\" }]";
            return Err(layers.problem(&format!("{PIECES}.{name}"), format!("`{name}` has no `moves`"), help));
        };
        for (number, entry) in lists::moves(&key("moves"), entries, layers)?.into_iter().enumerate() {
            if entry.by.is_some() {
                let key = lists::option_key(&key("moves"), number, "by");
                return Err(layers.problem(&key, "a piece's own move needs no `by`", "remove it"));
            }
            moves.push(MoveEntry { by: Some(rank), ..entry });
        }
        let promotions = promotions(name, keys, layers)?;
        pieces.push(Piece { name: name.clone(), rank, value: own.value.unwrap_or(0), is_royal: own.royal, promotions });
    }
    if pieces.len() > MOST_PIECES || moves.len() > MOST_MOVES {
        let message = format!("a game can name {MOST_PIECES} pieces, with {MOST_MOVES} moves among them");
        return Err(layers.problem(PIECES, message, "remove some"));
    }
    Ok((pieces, moves))
}

fn rank(name: &str, keys: &PieceKeys, layers: &Layers) -> Result<Rank, Problem> {
    // An `x` stands for a capture.
    let letter = keys.letter.as_deref().unwrap_or(name).bytes().next().map(|letter| letter.to_ascii_lowercase());
    letter.filter(|&letter| letter.is_ascii_lowercase() && letter != b'x').map(Rank::Named).ok_or_else(|| {
        let message = format!("`{name}` needs a letter from a to z, and not x");
        layers.problem(&format!("{PIECES}.{name}"), message, "give it one, such as letter = \"a\"")
    })
}

fn promotions(name: &str, keys: &RuleKeys, layers: &Layers) -> Result<Vec<Rank>, Problem> {
    let (own, key) = (&keys.pieces[name], format!("{PIECES}.{name}.promotes"));
    let promotion = |other: &String| match keys.pieces.get(other) {
        None => {
            let help = suggest::help(other, &keys.pieces.keys().map(String::as_str).collect_vec());
            Err(layers.problem(&key, format!("there is no piece called {}", quoted(other)), help))
        }
        Some(it) if own.royal || it.royal || !it.promotes.is_empty() => {
            let help = "a royal piece takes no part in promotion, and no piece is promoted twice";
            Err(layers.problem(&key, format!("`{name}` cannot become `{other}`"), help))
        }
        Some(it) => rank(other, it, layers),
    };
    own.promotes.iter().unique().map(promotion).collect()
}

/// The list in which move number `number` was written, and its number there.
pub(super) fn origin(rules: &Rules, number: usize) -> (String, usize) {
    match rules.maker(number) {
        Some(piece) => {
            let earlier = rules.moves[..number].iter().filter(|entry| entry.by == Some(piece.rank));
            (format!("{PIECES}.{}.moves", piece.name), earlier.count())
        }
        None => (MOVES.into(), number),
    }
}
