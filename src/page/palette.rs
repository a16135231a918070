//! The themes' colours. A test holds each to WCAG AA.

use itertools::Itertools;

use super::{Look, contrast};
use crate::game::Side;
use crate::spec::{ColorScheme, Theme, ThemeName};

/// The custom properties that users may set. Every other one is private, and may be renamed.
pub const PUBLIC: &[&str] = &[
    "--font",
    "--radius",
    "--size",
    "--page",
    "--ink",
    "--accent",
    "--board",
    "--line",
    "--x",
    "--o",
    "--highlight",
    "--coordinates",
    "--stone-edge",
    "--outer",
    "--inner",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Light,
    Dark,
}

pub struct Palette {
    pub font: &'static str,
    pub radius: &'static str,
    /// Whether the colours follow the visitor or the host, rather than being pinned.
    pub adapts: bool,
    /// The value of `color-scheme` for a whole page.
    pub color_scheme: &'static str,
    /// The pinned colours, where they are pinned.
    pub light: Vec<(&'static str, String)>,
    /// Only what differs from `light`.
    pub dark: Vec<(&'static str, String)>,
    /// The property that marks the last move and the winning line.
    pub highlight: &'static str,
}

struct Colors {
    page: &'static str,
    ink: &'static str,
    accent: &'static str,
    board: &'static str,
    line: &'static str,
    x: &'static str,
    o: &'static str,
    /// The board under stones, which must set off both black and white.
    goban: &'static str,
    /// The frame that holds discs.
    frame: &'static str,
    is_board_dark: bool,
}

#[rustfmt::skip]
fn colors(theme: ThemeName, scheme: Scheme) -> Colors {
    let [page, ink, accent, board, line, x, o, goban, frame] = match (theme, scheme) {
        //                                  page       ink        accent     board      line       x          o          goban      frame
        (ThemeName::Paper, Scheme::Light) => ["#fcf9f2", "#222",    "#165",    "#eee6d6", "#6f6552", "#338",    "#b32",    "#e2d6bc", "#2454a8"],
        (ThemeName::Paper, Scheme::Dark)  => ["#222",    "#eee",    "#8db",    "#383838", "#aaa",    "#abf",    "#f98",    "#4a4844", "#2c56a0"],
        (ThemeName::Wood,  Scheme::Light) => ["#f7eedf", "#33200f", "#7a3e12", "#e3ba76", "#5b3c17", "#2a1a0c", "#961c10", "#e3ba76", "#6e4119"],
        (ThemeName::Wood,  Scheme::Dark)  => ["#1f150d", "#f3e4cc", "#e8b866", "#c69a58", "#3a240c", "#1f150d", "#82140a", "#c69a58", "#7d4c20"],
        (ThemeName::Neon,  Scheme::Light) => ["#f4f1ff", "#1d1140", "#a80074", "#fff",    "#7a3cff", "#0060c9", "#d1006f", "#d5c8ff", "#4a24c9"],
        (ThemeName::Neon,  Scheme::Dark)  => ["#0b0720", "#ece8ff", "#ff6ad5", "#150f38", "#8f7aff", "#38f0ff", "#ffe14d", "#2b2270", "#34219c"],
    };
    let is_board_dark = scheme == Scheme::Dark && theme != ThemeName::Wood;
    Colors { page, ink, accent, board, line, x, o, goban, frame, is_board_dark }
}

impl Palette {
    pub fn new(theme: &Theme, look: Look) -> Self {
        let (font, radius) = match theme.name {
            ThemeName::Paper => ("system-ui, sans-serif", "10px"),
            ThemeName::Wood => ("Palatino, \"Palatino Linotype\", Georgia, serif", "4px"),
            ThemeName::Neon => ("ui-monospace, Menlo, Consolas, monospace", "14px"),
        };
        // `only` asks a browser not to darken the page by itself.
        let (color_scheme, by_day, by_night) = match theme.scheme {
            ColorScheme::Auto => ("light dark", Scheme::Light, Scheme::Dark),
            ColorScheme::Light => ("only light", Scheme::Light, Scheme::Light),
            ColorScheme::Dark => ("only dark", Scheme::Dark, Scheme::Dark),
        };
        let light = Self::properties(theme, look, by_day);
        let dark = Self::properties(theme, look, by_night).into_iter().filter(|entry| !light.contains(entry)).collect();
        let highlight = if light.iter().any(|&(name, _)| name == "highlight") { "highlight" } else { "accent" };
        Self { font, radius, adapts: theme.scheme == ColorScheme::Auto, color_scheme, light, dark, highlight }
    }

    /// The name, light colour and dark colour of each property that has two.
    pub fn pairs(&self) -> Vec<(&str, &str, &str)> {
        let both = self.light.iter().cartesian_product(&self.dark).filter(|(light, dark)| light.0 == dark.0);
        both.map(|((name, light), (_, dark))| (*name, light.as_str(), dark.as_str())).collect()
    }

    /// Whether nothing but colour tells the sides' pieces apart, and the colours do not.
    pub fn confuses_the_sides(theme: &Theme, look: Look) -> bool {
        let colors = Self::properties(theme, look, Scheme::Light);
        let of = |side: &str| &colors.iter().find(|(name, _)| *name == side).expect("each side has a colour").1;
        theme.marks.is_none() && matches!(look, Look::Stones | Look::Discs) && contrast::look_alike(of("x"), of("o"))
    }

    /// Every colour that a page with this look uses, by the name of its custom property.
    pub fn properties(theme: &Theme, look: Look, scheme: Scheme) -> Vec<(&'static str, String)> {
        let base = colors(theme.name, scheme);
        let on_board = |light: &'static str, dark: &'static str| if base.is_board_dark { dark } else { light };
        let (board, x, o, more) = match look {
            Look::Marks => (
                base.board,
                base.x,
                base.o,
                match theme.name {
                    ThemeName::Paper => vec![],
                    ThemeName::Wood => vec![("highlight", "#0b4d33")],
                    ThemeName::Neon => vec![("line", base.line)],
                },
            ),
            Look::Stones => (
                base.goban,
                "#16130f",
                "#f8f5ee",
                vec![
                    ("line", base.line),
                    ("highlight", on_board("#a50d0d", "#ff9a8a")),
                    ("coordinates", on_board("#33200f", base.ink)),
                    ("stone-edge", on_board("#0000", "#fff8")),
                ],
            ),
            Look::Discs => (base.frame, "#e0362c", "#f6c62d", vec![("line", base.line), ("highlight", "#fff")]),
            Look::Surakarta => (
                base.board,
                on_board("#9e1612", "#ff7a6e"),
                on_board("#14479c", "#74adff"),
                vec![
                    ("line", base.line),
                    ("highlight", on_board("#222", "#fff")),
                    ("outer", on_board("#0c5a3c", "#4fd1a1")),
                    ("inner", on_board("#7a2680", "#e3a93c")),
                ],
            ),
        };
        // A disc fills a hole in the frame, through which the page shows.
        let (ground, is_ground_dark) =
            if look == Look::Discs { (base.page, scheme == Scheme::Dark) } else { (board, base.is_board_dark) };
        // A stone or a disc has an edge or a frame to set it off. Text in its place has neither.
        let is_text = theme.marks.is_some();
        let is_bare = is_text || matches!(look, Look::Marks | Look::Surakarta);
        let (x, o) = if is_text && look == Look::Stones { (base.x, base.o) } else { (x, o) };
        let piece = |side: Side, usual: &str| match &theme.colors[side] {
            Some(own) if is_bare && is_ground_dark => contrast::legible(own, ground),
            Some(own) => own.clone(),
            None if is_text => contrast::legible(usual, ground),
            None => usual.into(),
        };
        let common = [("page", base.page), ("ink", base.ink), ("accent", base.accent), ("board", board)];
        let fixed = common.into_iter().chain(more).map(|(name, color)| (name, color.into()));
        fixed.chain([("x", piece(Side::X, x)), ("o", piece(Side::O, o))]).collect()
    }
}
