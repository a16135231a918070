//! The gallery: the front page of a site of several games. It keeps only a small card of each.

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;

use super::art::{Art, Fittings, Palette};
use super::head::OpenGraph;
use super::words::Words;
use super::{Form, Format, Head, Page, PageFile, address_in_site, assemble, text};
use crate::css;
use crate::game::{Award, Board, BySide, Game, Rank, Side, Square};
use crate::spec::{self, BoardStyle, ColorScheme, Opponent, Pieces, Sharing, Spec, Theme, ThemeName};

/// The messages of the front page, which any of its games may replace.
const MESSAGES: [&str; 4] = ["games", "games-about", "games-about-friends", "answer"];

pub struct Gallery {
    /// In the order shown. There is at least one.
    cards: Vec<GameCard>,
    /// Games that look alike share one.
    pictures: Vec<String>,
    looks: Vec<CardLook>,
    /// The images that its page needs beside it.
    assets: Vec<PageFile>,
    format: Format,
}

/// How a game's page is linked into its site.
pub struct SitePlace {
    /// The addresses, from the page, of the gallery and of the puzzle that follows this one.
    pub gallery: String,
    pub next_puzzle: Option<String>,
    /// A puzzle's place among those of its folder, from 1, and how many they are.
    pub number: Option<(usize, usize)>,
}

impl SitePlace {
    /// That of a game which is no puzzle.
    pub fn of(name: &str) -> Self {
        Self { gallery: "../".repeat(name.split('/').count()) + "index.html", next_puzzle: None, number: None }
    }
}

struct GameCard {
    name: String,
    head: Head,
    game_name: Option<String>,
    /// Places in the gallery's lists.
    picture: usize,
    look: usize,
    theme: (ThemeName, ColorScheme),
    own_messages: BTreeMap<&'static str, String>,
    kind: CardKind,
}

#[derive(Clone, Copy, PartialEq)]
enum CardKind {
    Computer,
    Puzzle,
    /// A game for friends, or a record.
    Other,
}

impl CardKind {
    fn of(spec: &Spec) -> Self {
        match spec.play.puzzle {
            Some(_) => CardKind::Puzzle,
            None if spec.play.opponents == [Opponent::Friend] => CardKind::Other,
            None => CardKind::Computer,
        }
    }
}

impl GameCard {
    fn is_a_puzzle(&self) -> bool {
        self.kind == CardKind::Puzzle
    }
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
    /// Where there are puzzles to print, the word before the line for an answer.
    worksheet: Option<&'a str>,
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
    /// `format` is that of the gallery's own page.
    pub fn new(specs: impl Iterator<Item = Spec>, format: &Format) -> Self {
        let (mut pictures, mut looks, mut assets) = (Vec::new(), Vec::new(), BTreeMap::new());
        let card = |spec: Spec| {
            let kind = CardKind::of(&spec);
            // On paper, a puzzle is answered by the names of its cells.
            let art = Art::new(&spec, kind == CardKind::Puzzle, &format.form);
            let sample = match &spec.record {
                Some(record) => record.line.end().board.clone(),
                None if kind == CardKind::Puzzle => spec.game.start.clone(),
                None => sample(&spec.game),
            };
            let sharing = spec.sharing.is_of_the_site.then_some(&spec.sharing);
            let drawn = spec.theme.images.iter().map(|image| &image.asset).chain(&spec.theme.icon);
            let files = drawn.filter(|_| format.form == Form::Linked).chain(sharing.and_then(Sharing::file));
            assets.extend(files.map(|asset| (asset.file_name.clone(), PageFile::from(asset))));
            let piece = BySide::from_fn(|side| format!(".{side}"));
            let own_messages = MESSAGES.into_iter().filter(|key| spec.text.is_own(key));
            let card = GameCard {
                name: spec.name.clone(),
                head: Head {
                    open_graph: sharing.map(|sharing| OpenGraph::new(sharing, None)),
                    ..Head::new(&spec.language, &spec.title, &Words::of(&spec).description(), art.icon())
                },
                game_name: spec.game_name.clone(),
                picture: place_in(&mut pictures, text(&CardHtml { art: &art, sample })),
                look: place_in(&mut looks, CardLook(text(&CardCss { art: &art, palette: &art.palette, piece }))),
                theme: (spec.theme.name, spec.theme.scheme),
                own_messages: own_messages.map(|key| (key, spec.text.get(key).into())).collect(),
                kind,
            };
            (order(&spec), card)
        };
        let cards = specs.map(card).sorted_by(|one, other| one.0.cmp(&other.0)).map(|(_, card)| card).collect();
        Self { cards, pictures, looks, assets: assets.into_values().collect(), format: format.clone() }
    }

    /// It takes the language and the theme that most of the games have.
    pub fn page(&self) -> Page {
        let (language, (name, scheme)) = (self.usual(|card| &card.head.language), self.usual(|card| card.theme));
        let plain = Theme { name, scheme, board: BoardStyle::Tiles, pieces: Pieces::Marks, ..Theme::default() };
        let messages = spec::index_text(language);
        let [title, with_computer, without, answer] = MESSAGES.map(|key| {
            self.cards.iter().find_map(|card| card.own_messages.get(key)).map_or(messages.get(key), String::as_str)
        });
        let has_computer = self.cards.iter().any(|card| matches!(card.kind, CardKind::Computer | CardKind::Puzzle));
        let (description, icon) = (if has_computer { with_computer } else { without }, &self.cards[0].head.icon);
        let open_graph = self.cards.iter().find_map(|card| card.head.open_graph.clone());
        let head = Head { open_graph, ..Head::new(language, title, description, icon.clone()) };
        let worksheet = self.cards.iter().any(GameCard::is_a_puzzle).then_some(answer);
        let css =
            text(&IndexCss { palette: &Palette::new(&plain, Fittings::default()), cards: &self.looks, worksheet });
        let html = text(&IndexHtml { head: &head, gallery: self });
        let mut page = assemble::document(&head, &html, &css, "\n", &self.format);
        page.files.extend(self.assets.iter().cloned());
        page
    }

    /// How the page of each game is linked, by its name.
    pub fn places(&self) -> BTreeMap<String, SitePlace> {
        let of_section = |(_, cards): (String, &[GameCard])| {
            let puzzles = cards.iter().filter(|card| card.is_a_puzzle()).collect_vec();
            let place = |card: &GameCard| {
                let at = puzzles.iter().position(|puzzle| puzzle.name == card.name);
                let next = at.and_then(|at| puzzles.get(at + 1));
                SitePlace {
                    next_puzzle: next
                        .map(|next| format!("../{}/index.html", address_in_site(split_name(&next.name).1))),
                    number: at.map(|at| (at + 1, puzzles.len())).filter(|_| puzzles.len() > 1),
                    ..SitePlace::of(&card.name)
                }
            };
            cards.iter().map(|card| (card.name.clone(), place(card))).collect_vec()
        };
        self.sections().flat_map(of_section).collect()
    }

    /// The cards of each folder, under its heading. Those of the top folder have none.
    fn sections(&self) -> impl Iterator<Item = (String, &[GameCard])> {
        let sections = self.cards.chunk_by(|one, other| split_name(&one.name).0 == split_name(&other.name).0);
        sections.map(|cards| (heading(split_name(&cards[0].name).0), cards))
    }

    /// What most cards have, and of equals the first.
    fn usual<'a, T: PartialEq>(&'a self, of: impl Fn(&'a GameCard) -> T) -> T {
        let likes = |one: &T| self.cards.iter().filter(|other| of(other) == *one).count();
        self.cards.iter().rev().map(&of).max_by_key(likes).expect("a site has a game")
    }
}

/// The folders that a game lies in, and its own name.
fn split_name(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

/// `chess/mate-in-two` is headed "Chess · Mate in two".
fn heading(folders: &str) -> String {
    let capitalised =
        |name: &str| name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect::<String>();
    folders.replace(['-', '_'], " ").split('/').map(capitalised).join(" · ")
}

/// Adds `item` to the list, unless it is there.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Within a folder, games with an `order` come first. The rest run from simple to deep, and then by name.
fn order(spec: &Spec) -> impl Ord + use<> {
    let rules = &spec.rules;
    let depth = spec.game.grid().area() * (1 + usize::from(spec.game.traits.moves_pieces));
    let is_misere = rules.ends.first().is_some_and(|end| end.result == Award::Lose);
    let (folder, name) = split_name(&spec.name);
    (
        naturally(folder),
        folder.to_owned(),
        spec.order.is_none(),
        spec.order,
        depth,
        rules.moves.len(),
        is_misere,
        naturally(name),
    )
}

/// A key under which `level-9` comes before `level-10`.
fn naturally(name: &str) -> String {
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    let padded = runs.into_iter().map(|(is_number, run)| match String::from_iter(run).to_lowercase() {
        digits if is_number => format!("{digits:0>20}"),
        letters => letters,
    });
    padded.collect()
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
