//! How a game's board and pieces are drawn, on its own page and on a gallery's card.

mod cells;
mod contrast;
mod figures;
mod geometry;
mod icon;
mod images;
mod marks;
mod palette;

use askama::Template;

pub use cells::CellArt;
pub use figures::Figures;
pub use geometry::Geometry;
use geometry::Hundredths;
use marks::CustomMarks;
pub use palette::{PUBLIC, Palette};

use super::{Form, text};
use crate::game::{Award, BySide, Game, Grid, Shape, Side};
use crate::spec::{BoardStyle, Pieces, Spec, Theme, ThemeName};

/// What a board has besides its cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fittings {
    pub coordinates: bool,
    /// Each side's two edges, in its colour.
    pub edges: bool,
    /// How many rings `loop` runs on.
    pub rings: i32,
}

pub struct Art<'a> {
    pub game: &'a Game,
    pub theme: &'a Theme,
    pub grid: Grid,
    pub fittings: Fittings,
    pub geometry: Geometry,
    pub palette: Palette,
    /// Where the pieces have names.
    pub figures: Option<Figures>,
    /// Whether the board turns half round when the seats are swapped.
    pub turns: bool,
    /// Decides whether pictures are files, or lie in the sheet.
    form: Form,
}

#[derive(Template)]
#[template(path = "css/board.css")]
struct BoardCss<'a> {
    art: &'a Art<'a>,
}

#[derive(Template)]
#[template(path = "css/pieces.css")]
struct PiecesCss<'a> {
    art: &'a Art<'a>,
    /// The selector of whatever draws each seat's piece, and that of whatever has each side's shape.
    piece: BySide<String>,
    shape: BySide<String>,
}

#[derive(Template)]
#[template(path = "plate.html")]
struct Plate<'a> {
    art: &'a Art<'a>,
}

impl<'a> Art<'a> {
    pub fn new(spec: &'a Spec, coordinates: bool, form: &Form) -> Self {
        let (game, theme) = (&spec.game, &spec.theme);
        let fittings = Fittings {
            coordinates,
            edges: game.program.edges(Side::X).is_some(),
            rings: game.rings().iter().map(|ring| ring.inset).max().unwrap_or(0),
        };
        let geometry = Geometry::new(game.grid(), game.terrain.topology.shape, theme.board, fittings);
        Self {
            game,
            theme,
            grid: game.grid(),
            fittings,
            geometry,
            palette: Palette::new(theme, fittings),
            figures: Figures::of(spec),
            turns: false,
            form: form.clone(),
        }
    }

    pub fn turning(mut self, turns: bool) -> Self {
        (self.turns, self.geometry.turns) = (turns, turns);
        self
    }

    pub fn board_css(&self) -> String {
        text(&BoardCss { art: self })
    }

    pub fn pieces_css(&self, piece: BySide<String>) -> String {
        self.shaped_pieces_css(piece.clone(), piece)
    }

    pub fn shaped_pieces_css(&self, piece: BySide<String>, shape: BySide<String>) -> String {
        text(&PiecesCss { art: self, piece, shape })
    }

    /// All that lies beneath the cells.
    pub fn plate(&self) -> String {
        text(&Plate { art: self })
    }

    pub fn has_a_plate(&self) -> bool {
        self.theme.board != BoardStyle::Tiles
            || self.fittings.coordinates
            || self.fittings.edges
            || self.block().is_some()
    }

    /// The side of each block, if the board has any.
    pub fn block(&self) -> Option<usize> {
        self.game.program.blocks.first().map(|block| block.cells.len().isqrt())
    }

    /// Where each seed lies in a heap, in percentages of it. They spread evenly however many there are.
    #[rustfmt::skip]
    pub fn seed_spots(&self) -> [(i32, i32); 18] {
        [
            (32, 30), (66, 34), (62, 68), (28, 64), (48, 8), (90, 54), (46, 92), (6, 46), (47, 49),
            (80, 14), (82, 84), (14, 86), (14, 14), (64, 52), (34, 46), (50, 74), (56, 22), (22, 38),
        ]
    }

    pub fn is_slanted(&self) -> bool {
        self.game.terrain.topology.shape == Shape::Hex
    }

    pub fn custom_marks(&self) -> Option<CustomMarks> {
        CustomMarks::of(self.theme)
    }

    /// Whether the pieces are a drawn X and O.
    pub fn has_strokes(&self) -> bool {
        self.theme.pieces == Pieces::Marks && self.theme.marks.is_none()
    }

    /// Whether the pieces are only strokes or letters, which the board shows through.
    pub fn has_bare_pieces(&self) -> bool {
        self.theme.pieces == Pieces::Marks || self.theme.marks.is_some()
    }

    /// The width of a solid piece, in cells.
    pub fn piece_size(&self) -> Hundredths {
        Hundredths(match (self.theme.board, self.theme.pieces) {
            (_, Pieces::Figures) => 84,
            (BoardStyle::Frame, _) => 84,
            (BoardStyle::Lines, _) if self.game.terrain.is_linked => 72,
            (BoardStyle::Lines, _) => 62,
            (BoardStyle::Go, Pieces::Stones) if !self.game.traits.moves_pieces => 94,
            (BoardStyle::Go | BoardStyle::Hexagons, _) | (_, Pieces::Counters) => 70,
            _ => 78,
        })
    }

    /// From the side of a cell to a solid piece.
    pub fn piece_gap(&self) -> Hundredths {
        Hundredths((100 - self.piece_size().0) / 2)
    }

    /// From the side of a cell to the inside of a ring round its piece.
    pub fn halo_gap(&self) -> Hundredths {
        match (self.fills_tiles(), self.has_bare_pieces()) {
            (true, _) => Hundredths(1),
            (_, true) => Hundredths(10),
            // A diamond's corners stand out.
            _ if self.theme.pieces == Pieces::Counters => Hundredths(self.piece_gap().0 - 4),
            _ => Hundredths(self.piece_gap().0.max(8)),
        }
    }

    /// Thin on a few large cells, and thick on many small ones.
    pub fn halo_width(&self) -> Hundredths {
        Hundredths(if self.fills_tiles() { 1 + self.grid.columns / 3 } else { (3 + self.grid.columns).min(15) })
    }

    pub fn has_square_cells(&self) -> bool {
        self.theme.board.has_square_cells()
    }

    /// The custom property of the dot on a free cell.
    pub fn hint(&self) -> &'static str {
        if self.theme.board == BoardStyle::Frame { "ink" } else { self.palette.highlight }
    }

    /// The custom property of the colour that pieces stand on.
    pub fn ground(&self) -> &'static str {
        match self.theme.board {
            BoardStyle::Frame => "page",
            BoardStyle::Checkered => "dark-square",
            _ => "board",
        }
    }

    /// The `border-radius` of such a ring.
    pub fn halo_radius(&self) -> &'static str {
        if self.fills_tiles() { "min(var(--radius) * 1.5, .16em)" } else { "50%" }
    }

    /// For `counter-reset`: two counters that name the cell at `row` and `column`.
    pub fn counters(&self, stem: &str, row: &str, column: &str) -> String {
        let grid = self.grid;
        let way = if grid.rank(1) > grid.rank(0) { '+' } else { '-' };
        format!("{stem}file calc({column} + 1) {stem}rank calc({} {way} {row})", grid.rank(0))
    }

    /// The style of a lit piece's outline, and the share of its tile that is filled, if any ever is.
    pub fn light_style(&self) -> (&'static str, &'static str) {
        match (self.has_losing_lights(), self.game.as_line()) {
            (false, _) => ("solid", "var(--lit, 0)"),
            (true, Some(_)) => ("dashed", ""),
            (true, None) => ("var(--lit-style, solid)", "var(--lit, 0) * var(--lit-fill, 1)"),
        }
    }

    /// Whether a line can lose the game for the side that made it.
    pub fn has_losing_lights(&self) -> bool {
        self.game.program.endings.iter().any(|ending| ending.is_made && ending.award == Award::Lose)
    }

    /// Whether a piece takes up its whole tile, so that to light the piece is to light the tile.
    pub fn fills_tiles(&self) -> bool {
        self.has_bare_pieces() && self.theme.board == BoardStyle::Tiles
    }
}
