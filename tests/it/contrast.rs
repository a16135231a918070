//! WCAG AA contrast of every theme, look and colour scheme, read from the emitted sheet.

use std::collections::BTreeMap;

use csscolorparser::Color;
use cssttt::internals::game::BySide;
use cssttt::internals::spec::{BoardStyle, Pieces, Theme, ThemeName};
use itertools::iproduct;

use crate::support::built::{Built, READABLE};
use crate::support::sheet::{self, Rule};

const TEXT: f32 = 4.5;
const SHAPE: f32 = 3.0;
/// A black stone has a light edge too, so it need only be plainly darker than the board.
const BLACK_STONE: f32 = 2.0;
const WITH_EVERY_FITTING: &str = "extends = 'surakarta'\nboard = { rows = 4, columns = 4, start = 'oooo/..../..../xxxx' }\nplay = { opponents = ['friend'], max-moves = 2 }";

fn over(top: &Color, below: &Color) -> Color {
    let mix = |above: f32, under: f32| above * top.a + under * (1.0 - top.a);
    Color::new(mix(top.r, below.r), mix(top.g, below.g), mix(top.b, below.b), 1.0)
}

fn ratio(top: &Color, below: &Color) -> f32 {
    let luminance = |color: &Color| {
        let [red, green, blue, _] = color.to_linear_rgba();
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let (one, other) = (luminance(&over(top, below)), luminance(below));
    one.max(other) / one.min(other)
}

struct Scheme<'a> {
    rules: &'a [Rule],
    properties: BTreeMap<&'a str, &'a str>,
}

impl<'a> Scheme<'a> {
    fn new(rules: &'a [Rule], is_dark: bool) -> Self {
        let applies = |rule: &&Rule| rule.within.iter().all(|query| is_dark && query.contains("scheme: dark"));
        let declarations =
            rules.iter().filter(|rule| rule.head == ":root").filter(applies).flat_map(|it| &it.declarations);
        Self { rules, properties: declarations.map(|it| (&*it.name, &*it.value)).collect() }
    }

    fn property(&self, name: &str) -> Color {
        self.properties.get(name).unwrap_or_else(|| panic!("the sheet sets no {name}")).parse().unwrap()
    }

    /// The last colour that a property is given for a selector with all these parts.
    fn drawn(&self, parts: &[&str], property: &str) -> Option<Color> {
        let is_meant = |rule: &&Rule| rule.within.is_empty() && parts.iter().all(|part| rule.head.contains(part));
        self.rules.iter().rev().filter(is_meant).find_map(|rule| {
            let last = rule.value(property)?.rsplit(' ').next()?;
            last.strip_prefix("var(")
                .map_or_else(|| last.parse().ok(), |name| Some(self.property(name.trim_end_matches(')'))))
        })
    }

    /// Each thing that must stand out, with its contrast and the least that it may have.
    fn contrasts(&self, style: BoardStyle, pieces_are_bare: bool) -> Vec<(String, f32, f32)> {
        let [page, board] = ["--page", "--board"].map(|name| self.property(name));
        let mut found = Vec::new();
        let mut measure =
            |name: &str, below: &Color, least| found.push((name.into(), ratio(&self.property(name), below), least));
        ["--ink", "--accent", "--cheer"].into_iter().for_each(|name| measure(name, &page, TEXT));
        ["--outer", "--inner"].into_iter().for_each(|name| measure(name, &board, SHAPE));
        if style != BoardStyle::Tiles {
            measure("--coordinates", &board, TEXT);
        }
        if style.has_points() || style == BoardStyle::Hexagons {
            measure("--line", &board, SHAPE);
        }
        // A disc fills a hole in the frame, through which the page shows.
        let grounds = match style {
            BoardStyle::Frame => vec![page],
            BoardStyle::Checkered => vec![board, self.property("--dark-square")],
            _ => vec![board],
        };
        let highlight = self.drawn(&[".cells > :not(:checked)::before"], "background").expect("a legal move has a dot");
        for ground in &grounds {
            found.push(("the highlight".into(), ratio(&highlight, ground), SHAPE));
            for side in ["--x", "--o"] {
                let fill = ratio(&self.property(side), ground);
                found.push(match pieces_are_bare {
                    true => (side.into(), fill, TEXT),
                    false => (side.into(), fill.max(ratio(&self.property("--stone-edge"), ground)), SHAPE),
                });
            }
        }
        found
    }
}

#[test]
fn the_ratio_is_that_of_wcag() {
    let of = |top: &str, below: &str| ratio(&top.parse().unwrap(), &below.parse().unwrap());
    assert!((of("black", "white") - 21.0).abs() < 0.01);
    assert!(of("#767676", "white") > TEXT && of("#777", "white") < TEXT);
}

#[test]
fn a_users_colour_is_lightened_only_where_a_dark_board_would_swallow_it() {
    for (theme, dark) in iproduct!(["paper", "neon"], ["#2e317c", "#863020", "#000000", "#0000ff"]) {
        let file = format!("theme = {{ name = '{theme}', colors = {{ x = '{dark}', o = '#ffd700' }} }}");
        let rules = sheet::parse(&Built::new(&file).text(&READABLE).css);
        let [by_day, by_night] = [false, true].map(|is_dark| Scheme::new(&rules, is_dark));
        assert_eq!([by_day.properties["--x"], by_night.properties["--o"]], [dark, "#ffd700"]);
        let contrast = ratio(&by_night.property("--x"), &by_night.property("--board"));
        assert!((TEXT..TEXT + 1.0).contains(&contrast), "{dark} in {theme} has {contrast}");
    }
}

#[test]
fn every_theme_meets_wcag_aa() {
    let mut faults = Vec::new();
    let mut built = Built::new(WITH_EVERY_FITTING);
    let boards = {
        use BoardStyle::*;
        [Tiles, Go, Frame, Felt, Hexagons, Checkered, Lines]
    };
    let pieces = [Pieces::Marks, Pieces::Stones, Pieces::Discs, Pieces::Counters];
    let names = [ThemeName::Paper, ThemeName::Wood, ThemeName::Neon];
    for (name, board, pieces, is_text) in iproduct!(names, boards, pieces, [false, true]) {
        let marks = is_text.then(|| BySide { x: "A".into(), o: "あ".into() });
        built.spec.theme = Theme { name, board, pieces, marks, ..Theme::default() };
        let rules = sheet::parse(&built.text(&READABLE).css);
        for is_dark in [false, true] {
            let scheme = Scheme::new(&rules, is_dark);
            let mut contrasts = scheme.contrasts(board, is_text || pieces == Pieces::Marks);
            if pieces == Pieces::Stones && !is_text && !matches!(board, BoardStyle::Tiles | BoardStyle::Frame) {
                let ground = scheme.property(if board == BoardStyle::Checkered { "--dark-square" } else { "--board" });
                contrasts.push(("a black stone".into(), ratio(&scheme.property("--x"), &ground), BLACK_STONE));
            }
            let faint = contrasts.into_iter().filter(|(_, ratio, least)| ratio < least);
            faults.extend(faint.map(|(what, ratio, least)| {
                format!(
                    "{name}, {board:?}, {pieces:?}, text {is_text}, dark {is_dark}: {what} has {ratio:.2} of {least}"
                )
            }));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[should_panic(expected = "the sheet sets no --coordinates")]
fn a_missing_colour_is_not_passed_over() {
    let css = Built::new(WITH_EVERY_FITTING).text(&READABLE).css;
    Scheme::new(&sheet::parse(&css.replace("--coordinates:", "--other:")), false).contrasts(BoardStyle::Go, false);
}
