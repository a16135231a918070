//! The gallery: the front page of a site of several games. It keeps only a small card of each.

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::art::{Art, Fittings, Palette};
use super::words::Words;
use super::{Form, Format, Head, Page, assemble, text};
use crate::css;
use crate::game::{Award, Board, BySide, Game, Rank, Side, Square};
use crate::spec::{self, BoardStyle, ColorScheme, Opponent, Pieces, Spec, Theme, ThemeName};

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
/// The messages of the front page, which any of its games may replace.
const MESSAGES: [&str; 3] = ["games", "games-about", "games-about-friends"];

pub struct Gallery {
    /// In the order shown. There is at least one.
    cards: Vec<GameCard>,
    /// Games that look alike share one.
    pictures: Vec<String>,
    looks: Vec<CardLook>,
}

/// How a game's page is linked into its site.
pub struct SitePlace {
    /// The addresses, from the page, of the gallery and of the puzzle that follows this one.
    pub gallery: String,
    pub next_puzzle: Option<String>,
}

struct GameCard {
    name: String,
    head: Head,
    /// Places in the gallery's lists.
    picture: usize,
    look: usize,
    theme: (ThemeName, ColorScheme),
    own_messages: BTreeMap<&'static str, String>,
    is_a_puzzle: bool,
    has_computer: bool,
}

/// The sheet of a game's own board and pieces.
#[derive(PartialEq)]
struct CardLook(String);

#[derive(Template)]
#[template(path = "index.html")]
struct IndexHtml<'a> {
    head: &'a Head,
    gallery: &'a Gallery,
}

#[derive(Template)]
#[template(path = "css/index.css")]
struct IndexCss<'a> {
    palette: &'a Palette,
    cards: &'a [CardLook],
}

#[derive(Template)]
#[template(path = "card.html")]
struct CardHtml<'a> {
    art: &'a Art<'a>,
    sample: Board,
}

#[derive(Template)]
#[template(path = "css/card.css")]
struct CardCss<'a> {
    art: &'a Art<'a>,
    palette: &'a Palette,
    piece: BySide<String>,
}

impl CardLook {
    /// For the cards with this number, from 1.
    fn css(&self, number: usize) -> String {
        css::scoped(&format!(".game-{number}"), &self.0)
    }
}

impl Gallery {
    pub fn new(specs: impl Iterator<Item = Spec>) -> Self {
        let (mut pictures, mut looks) = (Vec::new(), Vec::new());
        let card = |spec: Spec| {
            let (art, is_a_puzzle) = (Art::new(&spec, false, &Form::Inline), spec.play.puzzle.is_some());
            let sample = if is_a_puzzle { spec.game.start.clone() } else { sample(&spec.game) };
            let piece = BySide::from_fn(|side| format!(".{side}"));
            let own_messages = MESSAGES.into_iter().filter(|key| spec.text.is_own(key));
            let card = GameCard {
                name: spec.name.clone(),
                head: Head::new(&spec.language, &spec.title, &Words::of(&spec).description(), art.icon()),
                picture: place_in(&mut pictures, text(&CardHtml { art: &art, sample })),
                look: place_in(&mut looks, CardLook(text(&CardCss { art: &art, palette: &art.palette, piece }))),
                theme: (spec.theme.name, spec.theme.scheme),
                own_messages: own_messages.map(|key| (key, spec.text.get(key).into())).collect(),
                is_a_puzzle,
                has_computer: spec.play.opponents != [Opponent::Friend],
            };
            (order(&spec), card)
        };
        let cards = specs.map(card).sorted_by(|one, other| one.0.cmp(&other.0)).map(|(_, card)| card).collect();
        Self { cards, pictures, looks }
    }

    /// It takes the language and the theme that most of the games have.
    pub fn page(&self, format: &Format) -> Page {
        let (language, (name, scheme)) = (self.usual(|card| &card.head.language), self.usual(|card| card.theme));
        let plain = Theme { name, scheme, board: BoardStyle::Tiles, pieces: Pieces::Marks, ..Theme::default() };
        let messages = spec::index_text(language);
        let [title, with_computer, without] = MESSAGES.map(|key| {
            self.cards.iter().find_map(|card| card.own_messages.get(key)).map_or(messages.get(key), String::as_str)
        });
        let has_computer = self.cards.iter().any(|card| card.has_computer);
        let head = Head::new(
            language,
            title,
            if has_computer { with_computer } else { without },
            self.cards[0].head.icon.clone(),
        );
        let css = text(&IndexCss { palette: &Palette::new(&plain, Fittings::default()), cards: &self.looks });
        assemble::document(&head, &text(&IndexHtml { head: &head, gallery: self }), &css, "\n", format)
    }

    /// By the name of a puzzle, the address from its page of the one that follows it.
    pub fn next_puzzles(&self) -> BTreeMap<String, String> {
        let pairs = self.cards.iter().filter(|card| card.is_a_puzzle).tuple_windows();
        pairs.map(|(card, next)| (card.name.clone(), format!("../{}index.html", folder_address(&next.name)))).collect()
    }

    /// What most cards have, and of equals the first.
    fn usual<'a, T: PartialEq>(&'a self, of: impl Fn(&'a GameCard) -> T) -> T {
        let likes = |one: &T| self.cards.iter().filter(|other| of(other) == *one).count();
        self.cards.iter().rev().map(&of).max_by_key(likes).expect("a site has a game")
    }
}

/// The address of a game's folder within a site, with its slash.
pub fn folder_address(name: &str) -> String {
    format!("{}/", utf8_percent_encode(name, NOT_IN_A_PATH))
}

/// Adds `item` to the list, unless it is there.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Games with an `order` come first. The rest run from simple to deep, and then by name, with numbers as numbers.
fn order(spec: &Spec) -> impl Ord + use<> {
    let rules = &spec.rules;
    let depth = spec.game.grid().area() * (1 + usize::from(spec.game.traits.moves_pieces));
    let is_misere = rules.ends.first().is_some_and(|end| end.result == Award::Lose);
    let runs = spec.name.chars().chunk_by(char::is_ascii_digit);
    let name = runs.into_iter().map(|(is_number, run)| match String::from_iter(run).to_lowercase() {
        digits if is_number => format!("{digits:0>20}"),
        letters => letters,
    });
    (spec.order.is_none(), spec.order, depth, rules.moves.len(), is_misere, name.collect::<String>())
}

/// A few moves near the middle, which differ from game to game. A start with pieces on it shows as it is.
fn sample(game: &Game) -> Board {
    let (grid, mut position) = (game.grid(), game.start(Side::X));
    let is_bare = position.board.marks() + position.board.shared() == 0;
    let mut rng = fastrand::Rng::with_seed(game.program.endings.iter().map(|ending| 3 + ending.award as u64).sum());
    for _ in 0..if is_bare || game.traits.turns_pieces { (grid.area() * 5 / 9).min(16) } else { 0 } {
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
