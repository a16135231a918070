//! Moves of named pieces: standard algebraic notation (`Nf3`, `exd5`, `O-O`), its long form (`Ng1-f3`), and the two
//! cells alone (`g1f3`, `e7e8q`).

use itertools::Itertools;

use super::words::{DASHES, Word, WordKind, is_a_mark, may_be_castling};
use crate::game::program::Piece;
use crate::game::{Cell, Game, Move, Outcome, Position, Rank};

/// Typeset games have these in place of the letters: a white and a black one for each name.
const FIGURINES: [(&str, &str); 6] =
    [("king", "♔♚"), ("queen", "♕♛"), ("rook", "♖♜"), ("bishop", "♗♝"), ("knight", "♘♞"), ("pawn", "♙♟")];

/// A legal move, taken apart.
struct Parts<'g> {
    piece: &'g Piece,
    from: Cell,
    castling: Option<&'static str>,
}

impl<'g> Parts<'g> {
    fn of(game: &'g Game, position: &Position, legal: Move) -> Option<Self> {
        let (from, castling) = (legal.from?, game.action(position, legal).castling());
        Some(Self { piece: game.program.piece(position.board[from].rank()?)?, from, castling })
    }
}

/// The words of a record, where `0-0` is no result, `e8(Q)` has no variation, and `e.p.` is no move. Nor are
/// `N` for a novelty and `D` for a diagram.
pub(super) fn regrouped(words: Vec<Word>) -> Vec<Word> {
    let words = words.into_iter().filter(|word| !matches!(word.place.text(), "e.p." | "ep" | "D" | "(D)"));
    let words = words.map(|word| if word.place.text() == "N" { Word { kind: WordKind::Mark, ..word } } else { word });
    let is_castling = |word: &Word| may_be_castling(word.place.text());
    let words = words.map(|word| if is_castling(&word) { Word { kind: WordKind::Moves, ..word } } else { word });
    let joined = words.coalesce(|one, next| match (one.kind, next.kind, next.place.text().len()) {
        (WordKind::Moves, WordKind::Variation, length) if length == "(Q)".len() => {
            Ok(Word { place: one.place.through(&next.place), ..one })
        }
        _ => Err((one, next)),
    });
    joined.collect()
}

/// In standard algebraic notation.
pub(super) fn write(game: &Game, position: &Position, legal: Move) -> Option<String> {
    let (grid, parts, next) = (game.grid(), Parts::of(game, position, legal)?, game.play(position, legal));
    let roles = next.in_roles();
    let check = match game.checked(&roles.board, roles.turn) {
        Some(_) if matches!(next.outcome, Some(Outcome::Won(_))) => "#",
        Some(_) => "+",
        None => "",
    };
    if let Some(castling) = parts.castling {
        return Some(format!("{castling}{check}"));
    }
    let (from, takes) = (parts.from, game.captures(position, legal));
    let rivals = game.moves(position).into_iter().filter(|other| other.to == legal.to).filter_map(|other| other.from);
    let rivals = rivals.filter(|&other| other != from && position.board[other] == position.board[from]).collect_vec();
    let name = grid.name(from);
    let (file, rank) = name.split_at(1);
    let origin = match &rivals[..] {
        [] if !(takes && parts.piece.is_unlettered()) => "",
        _ if rivals.iter().all(|&other| grid.column(other) != grid.column(from)) => file,
        _ if rivals.iter().all(|&other| grid.row(other) != grid.row(from)) => rank,
        _ => &name,
    };
    let capital = |rank: Rank| rank.letter().map(|letter| letter.to_ascii_uppercase());
    let letter = String::from_iter(capital(parts.piece.rank).filter(|_| !parts.piece.is_unlettered()));
    let choice = legal.becomes.and_then(capital).map(|letter| format!("={letter}")).unwrap_or_default();
    Some(format!("{letter}{origin}{}{}{choice}{check}", if takes { "x" } else { "" }, grid.name(legal.to)))
}

/// The legal moves that `word` could mean. A promotion without its choice means them all.
pub(super) fn read(game: &Game, position: &Position, word: &str) -> Vec<Move> {
    let (grid, word) = (game.grid(), bare(game, word));
    let spellings = |legal: Move| {
        let Some(parts) = Parts::of(game, position, legal) else { return Vec::new() };
        let (from, to) = (grid.name(parts.from), grid.name(legal.to));
        let letters = [parts.piece.letter().to_ascii_uppercase().to_string(), String::new()];
        let origins = ["", &from[..1], &from[1..], &from];
        let starts = letters.iter().cartesian_product(origins);
        let starts =
            starts.filter(|(letter, origin)| !letter.is_empty() || parts.piece.is_unlettered() || *origin == from);
        // A piece without a letter names its file when it leaves it.
        let starts = starts.filter(|(letter, origin)| !letter.is_empty() || !origin.is_empty() || from[..1] == to[..1]);
        let choices = legal.becomes.and_then(Rank::letter).into_iter().flat_map(|it| [it, it.to_ascii_uppercase()]);
        let choices = choices.map(String::from).chain([String::new()]);
        let plain =
            starts.cartesian_product(choices).map(|((letter, origin), choice)| format!("{letter}{origin}{to}{choice}"));
        let castling =
            parts.castling.into_iter().flat_map(|it| ["O", "0"].map(|zero| it.replace('O', zero).replace('-', "")));
        plain.chain(castling).collect_vec()
    };
    let spelt = game.moves(position).into_iter().map(|legal| (legal, spellings(legal))).collect_vec();
    let fitting = |is_same: &dyn Fn(&String) -> bool| {
        spelt.iter().filter(|(_, spellings)| spellings.iter().any(is_same)).map(|&(legal, _)| legal).collect_vec()
    };
    // Capitals matter only where they tell two moves apart, as `bxc3` and `Bxc3`.
    let exact = fitting(&|spelling| *spelling == word);
    if exact.is_empty() { fitting(&|spelling| spelling.eq_ignore_ascii_case(&word)) } else { exact }
}

/// Without the signs that say nothing of which move it is.
fn bare(game: &Game, word: &str) -> String {
    let word = word.trim_end_matches(is_a_mark).trim_end_matches("e.p");
    let is_a_sign = |symbol: &char| DASHES.contains(symbol) || "xX×:=/()+!? ".contains(*symbol);
    let lettered = |symbol: char| {
        let name = FIGURINES.iter().find(|(_, figurines)| figurines.contains(symbol)).map(|(name, _)| *name);
        let piece = game.program.pieces.iter().find(|piece| Some(piece.name.as_str()) == name);
        piece.map_or(symbol, |piece| piece.letter().to_ascii_uppercase())
    };
    word.chars().filter(|symbol| !is_a_sign(symbol)).map(lettered).collect()
}
