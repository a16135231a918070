//! The themes' colours. A test holds each to WCAG AA.

use itertools::Itertools;

use super::{Fittings, contrast};
use crate::game::Side;
use crate::spec::{BoardStyle, ColorScheme, Pieces, Theme, ThemeName};

/// The custom properties that users may set. Every other one is private, and may be renamed.
pub const PUBLIC: &[&str] = &[
    "--font",
    "--radius",
    "--size",
    "--page",
    "--ink",
    "--accent",
    "--board",
    "--dark-square",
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

/// The colours of a theme that are the same on every board.
struct Base {
    page: &'static str,
    ink: &'static str,
    accent: &'static str,
    /// Of marks.
    x: &'static str,
    o: &'static str,
}

#[rustfmt::skip]
fn base(theme: ThemeName, scheme: Scheme) -> Base {
    let [page, ink, accent, x, o] = match (theme, scheme) {
        (ThemeName::Paper, Scheme::Light) => ["#f6f3ec", "#1d2230", "#1d2230", "#3d4fd6", "#c93c1f"],
        (ThemeName::Paper, Scheme::Dark)  => ["#12151d", "#f0f2f7", "#f0f2f7", "#8c9bff", "#ff8a6b"],
        (ThemeName::Wood,  Scheme::Light) => ["#f7eedf", "#33200f", "#7a3e12", "#2a1a0c", "#961c10"],
        (ThemeName::Wood,  Scheme::Dark)  => ["#1f150d", "#f3e4cc", "#e8b866", "#1f150d", "#82140a"],
        (ThemeName::Neon,  Scheme::Light) => ["#f4f1ff", "#1d1140", "#a80074", "#0060c9", "#d1006f"],
        (ThemeName::Neon,  Scheme::Dark)  => ["#0b0720", "#ece8ff", "#ff6ad5", "#38f0ff", "#ffe14d"],
    };
    Base { page, ink, accent, x, o }
}

/// The colour of the board, and its second one: that of its lines, or of its dark squares.
#[rustfmt::skip]
fn surface(theme: ThemeName, scheme: Scheme, board: BoardStyle) -> [&'static str; 2] {
    use BoardStyle::*;
    //                                             paper, light          paper, dark           wood, light           wood, dark            neon, light           neon, dark
    let row = match board {
        Tiles | Dots                        => [["#fff",    "#6f6552"], ["#222836", "#9aa3b8"], ["#e3ba76", "#5b3c17"], ["#c69a58", "#3a240c"], ["#fff",    "#7a3cff"], ["#150f38", "#8f7aff"]],
        Go | Lines | Hexagons | Pegs | Pits => [["#e9ddc1", "#6f6552"], ["#4b5468", "#a9b2c6"], ["#e3ba76", "#5b3c17"], ["#c69a58", "#3a240c"], ["#d5c8ff", "#6a2cf0"], ["#4a3ba8", "#b9abff"]],
        Frame                               => [["#2857d0", "#16348a"], ["#2a55c4", "#16348a"], ["#6e4119", "#40230a"], ["#7d4c20", "#40230a"], ["#4a24c9", "#a58cff"], ["#34219c", "#8f7aff"]],
        Felt                                => [["#1c7650", "#0b3824"], ["#1a6e4b", "#082c1c"], ["#2f6f3e", "#35200c"], ["#2a6639", "#2a1808"], ["#5a36d6", "#1d1140"], ["#4a3ba8", "#8f7aff"]],
        Checkered                           => [["#eee6d0", "#8fae8b"], ["#c9c2ad", "#82a17f"], ["#f0d9ae", "#c08f58"], ["#dcbb84", "#bd8c54"], ["#f1ebff", "#b9a2f7"], ["#6554d0", "#4a3ba8"]],
    };
    row[theme as usize * 2 + scheme as usize]
}

impl Palette {
    pub fn new(theme: &Theme, fittings: Fittings) -> Self {
        let (font, radius) = match theme.name {
            ThemeName::Paper => ("system-ui, sans-serif", "12px"),
            ThemeName::Wood => ("Palatino, \"Palatino Linotype\", Georgia, serif", "4px"),
            ThemeName::Neon => ("ui-monospace, Menlo, Consolas, monospace", "14px"),
        };
        // `only` asks a browser not to darken the page by itself.
        let (color_scheme, by_day, by_night) = match theme.scheme {
            ColorScheme::Auto => ("light dark", Scheme::Light, Scheme::Dark),
            ColorScheme::Light => ("only light", Scheme::Light, Scheme::Light),
            ColorScheme::Dark => ("only dark", Scheme::Dark, Scheme::Dark),
        };
        let light = Self::properties(theme, fittings, by_day);
        let dark =
            Self::properties(theme, fittings, by_night).into_iter().filter(|entry| !light.contains(entry)).collect();
        let highlight = if light.iter().any(|&(name, _)| name == "highlight") { "highlight" } else { "accent" };
        Self { font, radius, adapts: theme.scheme == ColorScheme::Auto, color_scheme, light, dark, highlight }
    }

    /// The name, light colour and dark colour of each property that has two.
    pub fn pairs(&self) -> Vec<(&str, &str, &str)> {
        let both = self.light.iter().cartesian_product(&self.dark).filter(|(light, dark)| light.0 == dark.0);
        both.map(|((name, light), (_, dark))| (*name, light.as_str(), dark.as_str())).collect()
    }

    /// Whether nothing but colour tells the sides' pieces apart, and the colours do not.
    pub fn confuses_the_sides(theme: &Theme) -> bool {
        let colors = Self::properties(theme, Fittings::default(), Scheme::Light);
        let of = |side: &str| &colors.iter().find(|(name, _)| *name == side).expect("each side has a colour").1;
        let is_round =
            theme.marks.is_none() && matches!(theme.pieces, Pieces::Stones | Pieces::Discs | Pieces::Figures);
        is_round && contrast::look_alike(of("x"), of("o"))
    }

    /// Every colour that the page uses, by the name of its custom property.
    fn properties(theme: &Theme, fittings: Fittings, scheme: Scheme) -> Vec<(&'static str, String)> {
        let (base, [board, second]) = (base(theme.name, scheme), surface(theme.name, scheme, theme.board));
        let is_dark = contrast::is_dark(board);
        let on_board = |light: &'static str, dark: &'static str| if is_dark { dark } else { light };
        // What a piece is hardest to see against. Through the holes of a frame, the page shows.
        let ground = match theme.board {
            BoardStyle::Frame => base.page,
            BoardStyle::Checkered if !is_dark => second,
            _ => board,
        };
        let is_ground_dark = contrast::is_dark(ground);
        let on_ground = |light: &'static str, dark: &'static str| if is_ground_dark { dark } else { light };
        let (x, o) = match theme.pieces {
            Pieces::Stones if theme.marks.is_none() => ("#16130f", "#f8f5ee"),
            Pieces::Marks | Pieces::Stones => (base.x, base.o),
            Pieces::Figures => ("#f8f5ee", "#2b2723"),
            Pieces::Discs => ("#e0362c", "#f6c62d"),
            Pieces::Counters => (on_ground("#b3201a", "#ff7a6e"), on_ground("#1a4fb0", "#74adff")),
        };
        // A solid piece has an edge to set it off. A stroke or a letter has none.
        let is_bare = theme.marks.is_some() || theme.pieces == Pieces::Marks;
        let piece = |side: Side, usual: &str| match &theme.colors[side] {
            Some(own) if is_ground_dark && (is_bare || theme.pieces == Pieces::Counters) => {
                contrast::legible(own, ground)
            }
            Some(own) => own.clone(),
            None if is_bare => contrast::legible(usual, ground),
            None => usual.into(),
        };
        let is_tiled = theme.board == BoardStyle::Tiles;
        let highlight = match theme.board {
            BoardStyle::Tiles => (theme.name == ThemeName::Wood).then_some("#0b4d33"),
            BoardStyle::Frame => Some("#fff"),
            BoardStyle::Felt => Some("#ffe27a"),
            // Red is for a check.
            _ if theme.pieces == Pieces::Figures => Some(on_board("#123d24", "#ffd166")),
            _ if theme.pieces == Pieces::Counters => Some(on_board("#1d2230", "#fff")),
            _ => Some(on_board("#8f0b0b", "#ffd166")),
        };
        let has_lines = !matches!(theme.board, BoardStyle::Tiles | BoardStyle::Checkered);
        let colors = [
            ("page", Some(base.page)),
            ("ink", Some(base.ink)),
            ("accent", Some(base.accent)),
            ("cheer", Some(if scheme == Scheme::Dark { "#6fe3a5" } else { "#0a7040" })),
            ("board", Some(board)),
            ("dark-square", (theme.board == BoardStyle::Checkered).then_some(second)),
            ("line", (has_lines || is_tiled && theme.name == ThemeName::Neon).then_some(second)),
            ("highlight", highlight),
            ("coordinates", (fittings.coordinates && !is_tiled).then_some(on_board("#33200f", "#fff"))),
            ("stone-edge", (!is_bare).then_some(on_ground("#000a", "#fffa"))),
            ("outer", (fittings.rings > 0).then_some(on_board("#094a30", "#7df0c4"))),
            ("inner", (fittings.rings > 0).then_some(on_board("#6b1c72", "#ffc966"))),
        ];
        let used = colors.into_iter().filter_map(|(name, color)| Some((name, color?.into())));
        used.chain([("x", piece(Side::X, x)), ("o", piece(Side::O, o))]).collect()
    }
}
