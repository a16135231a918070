//! All that the gallery keeps of one game.

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;

use crate::game::{Board, BySide, Game, Rank, Side, Square};
use crate::page::art::{Art, Palette};
use crate::page::head::OpenGraph;
use crate::page::words::Words;
use crate::page::{Form, Head, PageFile, text};
use crate::spec::{BoardStyle, ColorScheme, Opponent, Sharing, Spec, ThemeName};

pub const TITLE: &str = "games";
pub const ABOUT: &str = "games-about";
/// The messages of the front page, which any of its games may replace.
pub const MESSAGES: [&str; 4] = [TITLE, ABOUT, "games-about-friends", "answer"];

pub struct Card {
    pub name: String,
    pub head: Head,
    pub game_name: Option<String>,
    /// Places in the lists of [`Drawings`].
    pub picture: usize,
    pub look: usize,
    pub theme: (ThemeName, ColorScheme),
    pub is_a_puzzle: bool,
    pub has_computer: bool,
    own_messages: BTreeMap<&'static str, String>,
}

/// What cards are drawn with. Games that look alike share it.
#[derive(Default)]
pub struct Drawings {
    /// The markup of a board with its pieces, and the sheet of one.
    pub pictures: Vec<String>,
    pub looks: Vec<String>,
    /// The images that must lie beside the gallery, by name.
    pub files: BTreeMap<String, PageFile>,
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

impl Card {
    /// `form` is that of the gallery's page.
    pub fn new(spec: &Spec, form: &Form, drawings: &mut Drawings) -> Self {
        let is_a_puzzle = spec.play.puzzle.is_some();
        // On paper, a puzzle is answered by the names of its cells.
        let art = Art::new(spec, is_a_puzzle, form);
        let sample = match &spec.record {
            Some(record) => record.line.end().board.clone(),
            None if is_a_puzzle => spec.game.start.clone(),
            None => sample(&spec.game),
        };
        let sharing = spec.sharing.is_of_the_site.then_some(&spec.sharing);
        let drawn = spec.theme.images.iter().map(|image| &image.asset).chain(&spec.theme.icon);
        let files = drawn.filter(|_| *form == Form::Linked).chain(sharing.and_then(Sharing::file));
        drawings.files.extend(files.map(|asset| (asset.file_name.clone(), PageFile::from(asset))));
        let piece = BySide::from_fn(|side| format!(".{side}"));
        let own_messages = MESSAGES.into_iter().filter(|key| spec.text.is_own(key));
        Self {
            name: spec.name.clone(),
            head: Head {
                open_graph: sharing.map(|sharing| OpenGraph::new(sharing, None)),
                ..Head::new(&spec.language, &spec.title, &Words::of(spec).description(), art.icon())
            },
            game_name: spec.game_name.clone(),
            picture: place_in(&mut drawings.pictures, text(&CardHtml { art: &art, sample })),
            look: place_in(&mut drawings.looks, text(&CardCss { art: &art, palette: &art.palette, piece })),
            theme: (spec.theme.name, spec.theme.scheme),
            is_a_puzzle,
            has_computer: spec.play.opponents != [Opponent::Friend],
            own_messages: own_messages.map(|key| (key, spec.text.get(key).into())).collect(),
        }
    }

    pub fn folder(&self) -> &str {
        split_name(&self.name).0
    }

    /// The game file's own wording of one of the [`MESSAGES`].
    pub fn own(&self, key: &str) -> Option<&str> {
        self.own_messages.get(key).map(String::as_str)
    }
}

/// The folders that a game lies in, and its own name.
pub fn split_name(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

/// Adds `item` to the list, unless it is there.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// A few moves near the middle, which differ from game to game. A start with pieces on it shows as it is.
fn sample(game: &Game) -> Board {
    /// Of every nine cells five are played on, as in a game of tic-tac-toe that is well under way, up to this many.
    const MOST_MOVES: usize = 16;
    /// In half cells: how much further from the middle chance can make a move seem.
    const SCATTER: i32 = 8;
    let (grid, mut position) = (game.grid(), game.start(Side::X));
    let is_bare = position.board.marks() + position.board.shared() == 0;
    // Games that differ only in their ends, as a game and its misère form do, get different moves.
    let mut rng = fastrand::Rng::with_seed(game.program.endings.iter().map(|ending| 3 + ending.award as u64).sum());
    for _ in 0..if is_bare || game.traits.turns_pieces { (grid.area() * 5 / 9).min(MOST_MOVES) } else { 0 } {
        let distance = |at: i32, size: i32| (2 * at + 1 - size).abs();
        let moves = game.moves(&position).into_iter().map(|candidate| {
            let spread =
                distance(grid.row(candidate.to), grid.rows) + distance(grid.column(candidate.to), grid.columns);
            (spread + rng.i32(0..SCATTER), candidate)
        });
        let next = moves.sorted().map(|(_, chosen)| game.play(&position, chosen)).find(|next| next.outcome.is_none());
        position = next.unwrap_or(position);
    }
    position.board
}
