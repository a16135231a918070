//! The gallery: the front page of a site of several games.

use askama::Template;
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::art::{Art, Fittings, Palette};
use super::words::Words;
use super::{Format, Head, Page, assemble, text};
use crate::css;
use crate::encode::Logic;
use crate::game::{Award, Board, BySide, Game, Rank, Side};
use crate::spec::{self, BoardStyle, Opponent, Pieces, Spec, Theme};

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

struct Card<'a> {
    address: String,
    head: Head,
    art: Art<'a>,
    sample: Board,
}

#[derive(Template)]
#[template(path = "index.html")]
struct IndexHtml<'a> {
    head: &'a Head,
    cards: &'a [Card<'a>],
}

#[derive(Template)]
#[template(path = "css/index.css")]
struct IndexCss<'a> {
    palette: &'a Palette,
    cards: &'a [Card<'a>],
}

#[derive(Template)]
#[template(path = "css/card.css")]
struct CardCss<'a> {
    art: &'a Art<'a>,
    palette: &'a Palette,
    piece: BySide<String>,
}

impl Card<'_> {
    /// The sheet of the game's own board and pieces, for the card with this number.
    fn css(&self, number: usize) -> String {
        let piece = BySide::from_fn(|side| format!(".{side}"));
        css::scoped(&format!(".game-{number}"), &text(&CardCss { art: &self.art, palette: &self.art.palette, piece }))
    }
}

/// Takes the language and the theme that most of the games have. There must be at least one game.
pub fn index(games: &[(Spec, Logic)], format: &Format) -> Page {
    let games = games.iter().sorted_by_cached_key(|(spec, _)| place(spec)).collect_vec();
    let cards = games.iter().map(|(spec, logic)| card(spec, logic)).collect_vec();
    let specs = games.iter().map(|(spec, _)| spec);
    let typical = |alike: fn(&Spec, &Spec) -> bool| {
        let likes = |spec: &&Spec| specs.clone().filter(|other| alike(spec, other)).count();
        specs.clone().rev().max_by_key(likes).expect("a site has a game")
    };
    let language = &typical(|a, b| a.language == b.language).language;
    let Theme { name, scheme, .. } =
        typical(|a, b| (a.theme.name, a.theme.scheme) == (b.theme.name, b.theme.scheme)).theme;
    let plain = Theme { name, scheme, board: BoardStyle::Tiles, pieces: Pieces::Marks, ..Theme::default() };
    let messages = spec::index_text(language);
    let say =
        |key: &str| specs.clone().map(|spec| &spec.text).find(|own| own.is_own(key)).unwrap_or(&messages).get(key);
    let has_computer = games.iter().any(|(_, logic)| logic.play.opponents != [Opponent::Friend]);
    let head = Head::new(language, say("games"), say(if has_computer { "games-about" } else { "games-about-friends" }));
    let css = text(&IndexCss { palette: &Palette::new(&plain, Fittings::default()), cards: &cards });
    assemble::document(&head, &text(&IndexHtml { head: &head, cards: &cards }), &css, "\n", format)
}

/// Games with an `order` come first. The rest run from simple to deep, and then by name, with numbers as numbers.
fn place(spec: &Spec) -> impl Ord + use<> {
    let rules = &spec.game.rules;
    let depth = spec.game.grid().area() * (1 + usize::from(rules.moves_pieces()));
    let is_misere = rules.ends.first().is_some_and(|end| end.result == Award::Lose);
    let runs = spec.name.chars().chunk_by(char::is_ascii_digit);
    let name = runs.into_iter().map(|(is_number, run)| match String::from_iter(run).to_lowercase() {
        digits if is_number => format!("{digits:0>20}"),
        letters => letters,
    });
    (spec.order.is_none(), spec.order, depth, rules.moves.len(), is_misere, name.collect::<String>())
}

/// From the page of a puzzle, the address of the one that follows it in the gallery.
pub(super) fn next_puzzle(gallery: &[Spec], spec: &Spec) -> Option<String> {
    let puzzles = gallery.iter().filter(|it| it.play.puzzle.is_some()).sorted_by_cached_key(|it| place(it));
    let next = puzzles.skip_while(|it| it.name != spec.name).nth(1)?;
    Some(format!("../{}index.html", folder_address(next)))
}

/// The address of a game's folder within a site, with its slash.
pub fn folder_address(spec: &Spec) -> String {
    format!("{}/", utf8_percent_encode(&spec.name, NOT_IN_A_PATH))
}

fn card<'a>(spec: &'a Spec, logic: &Logic) -> Card<'a> {
    Card {
        address: folder_address(spec) + "index.html",
        head: Head::new(&spec.language, &spec.title, &Words::new(spec, logic).goal()),
        art: Art::new(spec, false),
        sample: if spec.play.puzzle.is_some() { spec.game.start.clone() } else { sample(&spec.game) },
    }
}

/// A few moves near the middle, which differ from game to game. A start with pieces on it shows as it is.
fn sample(game: &Game) -> Board {
    let (grid, mut position) = (game.grid(), game.start(Side::X));
    let is_bare = Side::BOTH.into_iter().all(|side| position.board.pieces(side).next().is_none());
    let mut rng = fastrand::Rng::with_seed(game.rules.all_ends().map(|end| 3 + end.result as u64).sum());
    for _ in 0..if is_bare || game.rules.flips() { (grid.area() * 5 / 9).min(16) } else { 0 } {
        let distance = |at: i32, size: i32| (2 * at + 1 - size).abs();
        let moves = game.moves(&position).into_iter().map(|candidate| {
            let spread =
                distance(grid.row(candidate.to), grid.rows) + distance(grid.column(candidate.to), grid.columns);
            (spread + rng.i32(0..8), candidate)
        });
        let next = moves.sorted().map(|(_, chosen)| game.play(&position, chosen)).find(|next| next.outcome.is_none());
        position = next.unwrap_or(position);
    }
    position.board
}
