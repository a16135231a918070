//! The front page of a site of several games.

use askama::Template;
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{CustomMarks, Format, Head, Look, Page, Palette, View, assemble, text};
use crate::encode::Logic;
use crate::game::{Board, Game, Side, Square};
use crate::spec::{self, Spec};

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

struct Card<'a> {
    spec: &'a Spec,
    address: String,
    head: Head,
    look: Look,
    palette: Palette,
    /// A class for each cell.
    cells: Vec<&'static str>,
    marks: Option<CustomMarks>,
}

#[derive(Template)]
#[template(path = "index.html")]
struct IndexHtml<'a> {
    title: &'a str,
    cards: &'a [Card<'a>],
}

#[derive(Template)]
#[template(path = "css/index.css")]
struct IndexCss<'a> {
    palette: &'a Palette,
    cards: &'a [Card<'a>],
}

/// Takes the language and the theme that most of the games have. There must be at least one game.
pub fn index(games: &[(Spec, Logic)], format: &Format) -> Page {
    let cards = games.iter().map(|(spec, logic)| card(spec, logic)).collect_vec();
    let typical = |alike: fn(&Spec, &Spec) -> bool| {
        let specs = games.iter().map(|(spec, _)| spec);
        specs
            .clone()
            .rev()
            .max_by_key(|spec| specs.clone().filter(|other| alike(spec, other)).count())
            .expect("a site has a game")
    };
    let language = &typical(|a, b| a.language == b.language).language;
    let palette = Palette::new(
        &typical(|a, b| (a.theme.name, a.theme.scheme) == (b.theme.name, b.theme.scheme)).theme,
        Look::Marks,
    );
    let messages = spec::index_text(language);
    let title = messages.get("games");
    let head = Head::new(language, title, &cards.iter().map(|card| &card.spec.title).take(12).join(", "));
    assemble::document(
        &head,
        &text(&IndexHtml { title, cards: &cards }),
        &text(&IndexCss { palette: &palette, cards: &cards }),
        "\n",
        format,
    )
}

/// The address of a game's folder within a site, with its slash.
pub fn folder_address(spec: &Spec) -> String {
    format!("{}/", utf8_percent_encode(&spec.name, NOT_IN_A_PATH))
}

fn card<'a>(spec: &'a Spec, logic: &Logic) -> Card<'a> {
    let (look, board) = (Look::of(spec), sample(&spec.game));
    let class = |cell| match board[cell] {
        Square::Empty => "",
        Square::Mark(Side::X) | Square::King(Side::X) => "x",
        Square::Mark(Side::O) | Square::King(Side::O) => "o",
        Square::Hole => "hole",
    };
    Card {
        spec,
        address: folder_address(spec) + "index.html",
        head: View::new(spec, logic, &Format::default()).head(),
        look,
        palette: Palette::new(&spec.theme, look),
        cells: board.grid().cells().map(class).collect(),
        marks: CustomMarks::of(&spec.theme),
    }
}

/// The start position, or if that is bare, a few moves near the middle.
fn sample(game: &Game) -> Board {
    let (grid, mut position) = (game.grid(), game.start(Side::X));
    let is_bare = Side::BOTH.into_iter().all(|side| position.board.count(Square::Mark(side)) == 0);
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..if is_bare { (grid.area() / 3).min(14) } else { 0 } {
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
