//! The gallery: the front page of a site of several games. It keeps only a small card of each.

mod card;

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;

use super::art::{Fittings, Palette};
use super::{Format, Head, Page, address_in_site, assemble, text};
use crate::css;
use crate::game::Award;
use crate::spec::{self, BoardStyle, Pieces, Spec, Theme};
use card::{ABOUT, Card, Drawings, MESSAGES, TITLE, split_name};

pub struct Gallery {
    /// In the order shown. There is at least one.
    cards: Vec<Card>,
    drawings: Drawings,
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

/// The cards of one folder. Those of the top folder have no heading.
struct Section<'a> {
    heading: String,
    about: Option<&'a str>,
    cards: &'a [Card],
}

impl Section<'_> {
    fn has_puzzles(&self) -> bool {
        self.cards.iter().any(|card| card.is_a_puzzle)
    }
}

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
    looks: &'a [String],
    /// Where there are puzzles to print, the word before the line for an answer.
    worksheet: Option<&'a str>,
}

impl Gallery {
    /// `format` is that of the gallery's own page.
    pub fn new(specs: impl Iterator<Item = Spec>, format: &Format) -> Self {
        let mut drawings = Drawings::default();
        let cards = specs.map(|spec| (order(&spec), Card::new(&spec, &format.form, &mut drawings)));
        let cards = cards.sorted_by(|one, other| one.0.cmp(&other.0)).map(|(_, card)| card).collect();
        Self { cards, drawings, format: format.clone() }
    }

    /// It takes the language and the theme that most of the games have.
    pub fn page(&self) -> Page {
        let (language, (name, scheme)) = (self.usual(|card| &card.head.language), self.usual(|card| card.theme));
        let plain = Theme { name, scheme, board: BoardStyle::Tiles, pieces: Pieces::Marks, ..Theme::default() };
        let messages = spec::index_text(language);
        let [title, with_computer, without, answer] = MESSAGES.map(|key| self.own(key).unwrap_or(messages.get(key)));
        let has_computer = self.cards.iter().any(|card| card.has_computer);
        let (description, icon) = (if has_computer { with_computer } else { without }, &self.cards[0].head.icon);
        let open_graph = self.cards.iter().find_map(|card| card.head.open_graph.clone());
        let head = Head { open_graph, ..Head::new(language, title, description, icon.clone()) };
        let worksheet = self.sections().any(|section| section.has_puzzles()).then_some(answer);
        let css = text(&IndexCss {
            palette: &Palette::new(&plain, Fittings::default()),
            looks: &self.drawings.looks,
            worksheet,
        });
        let html = text(&IndexHtml { head: &head, gallery: self });
        let mut page = assemble::document(&head, &html, &css, "\n", &self.format);
        page.files.extend(self.drawings.files.values().cloned());
        page
    }

    /// How the page of each game is linked, by its name.
    pub fn places(&self) -> BTreeMap<String, SitePlace> {
        let of_section = |Section { cards, .. }: Section<'_>| {
            let puzzles = cards.iter().filter(|card| card.is_a_puzzle).collect_vec();
            let place = |card: &Card| {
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

    fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        self.cards.chunk_by(|one, other| one.folder() == other.folder()).map(|cards| {
            let own = |key| cards.iter().find_map(|card| card.own(key)).filter(|&own| Some(own) != self.own(key));
            let heading = own(TITLE).map_or_else(|| heading(cards[0].folder()), String::from);
            Section { heading, about: own(ABOUT), cards }
        })
    }

    /// The authors' wording of a message of the whole site: that of a game of the top folder, or else of them all.
    fn own(&self, key: &str) -> Option<&str> {
        let of_the_top = self.cards.iter().filter(|card| card.folder().is_empty()).find_map(|card| card.own(key));
        of_the_top.or(self.cards.iter().map(|card| card.own(key)).all_equal_value().ok().flatten())
    }

    /// What most cards have, and of equals the first.
    fn usual<'a, T: PartialEq>(&'a self, of: impl Fn(&'a Card) -> T) -> T {
        let likes = |one: &T| self.cards.iter().filter(|other| of(other) == *one).count();
        self.cards.iter().rev().map(&of).max_by_key(likes).expect("a site has a game")
    }
}

/// `chess/mate-in-two` is headed "Chess · Mate in two".
fn heading(folders: &str) -> String {
    let capitalised =
        |name: &str| name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect::<String>();
    folders.replace(['-', '_'], " ").split('/').map(capitalised).join(" · ")
}

/// Within a folder, games with an `order` come first. The rest run from simple to deep, and then by name.
fn order(spec: &Spec) -> impl Ord + use<> {
    let rules = &spec.rules;
    let depth = spec.game.grid().area() * (1 + usize::from(spec.game.traits.moves_pieces));
    let is_misere = rules.ends.first().is_some_and(|end| end.result == Award::Lose);
    let (folder, name) = split_name(&spec.name);
    (
        folder.split('/').map(naturally).collect_vec(),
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
    /// As many as the largest 64-bit number has.
    const DIGITS: usize = 20;
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    let padded = runs.into_iter().map(|(is_number, run)| match String::from_iter(run).to_lowercase() {
        digits if is_number => format!("{digits:0>DIGITS$}"),
        letters => letters,
    });
    padded.collect()
}
