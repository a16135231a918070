//! The cells of the board, as the templates draw them.

use super::{Look, View};
use crate::game::{Cell, Grid, Side, Square};

pub(super) struct CellView {
    pub name: String,
    square: Square,
    /// A class for a cell that is drawn differently.
    pub kind: Option<&'static str>,
}

impl CellView {
    pub(super) fn is_free(&self) -> bool {
        self.square == Square::Empty
    }

    pub(super) fn holds(&self, side: Side) -> bool {
        self.square == Square::Mark(side)
    }
}

impl View<'_> {
    pub(super) fn cells(&self) -> Vec<CellView> {
        let view = |cell: Cell| {
            let square = self.spec.game.start[cell];
            let kind = if square == Square::Hole { Some("hole") } else { self.is_star(cell).then_some("star") };
            CellView { name: self.grid.name(cell), square, kind }
        };
        self.grid.cells().map(view).collect()
    }

    /// A go board's dots: near each corner, at the centre, and on a big board halfway along each side.
    fn is_star(&self, cell: Cell) -> bool {
        let Grid { rows, columns } = self.grid;
        let inset = if rows.min(columns) >= 13 { 3 } else { 2 };
        let place = |at: i32, size: i32| (at == inset || at == size - 1 - inset, 2 * at == size - 1);
        let ((near_row, middle_row), (near_column, middle_column)) =
            (place(self.grid.row(cell), rows), place(self.grid.column(cell), columns));
        let on_a_side = rows.min(columns) >= 19 && (near_row && middle_column || middle_row && near_column);
        self.look == Look::Stones
            && rows.min(columns) >= 9
            && (near_row && near_column || middle_row && middle_column || on_a_side)
    }
}
