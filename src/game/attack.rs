//! Which cells a side attacks, and so whether a royal piece is in check.

use itertools::Itertools;

use super::program::{Contents, Program};
use super::{Board, BySide, Cell, Game, Grid, Side, Square};

/// One way to attack a cell: by these pieces on that cell, if the cells between are empty.
#[derive(Clone, Debug)]
pub(super) struct Attack {
    from: Cell,
    pieces: Contents,
    between: Vec<Cell>,
}

/// For each side and cell, the ways in which the side can attack it. Empty in a game without a royal piece.
pub(super) fn by_cell(program: &Program, grid: Grid) -> BySide<Vec<Vec<Attack>>> {
    BySide::from_fn(|side| {
        let mut by_cell = vec![Vec::<Attack>::new(); grid.area()];
        for action in program.actions[side].iter().filter(|action| program.royal().is_some() && action.attacks()) {
            let Some((from, to)) = action.from.zip(action.to()) else { continue };
            let (pieces, between) = (action.needs.allows(from), action.needs.cells_of(Contents::EMPTY).collect_vec());
            match by_cell[to.index()].iter_mut().find(|known| (known.from, &known.between) == (from, &between)) {
                Some(known) => known.pieces = known.pieces | pieces,
                None => by_cell[to.index()].push(Attack { from, pieces, between }),
            }
        }
        by_cell
    })
}

impl Game {
    pub(super) fn attacks(&self, board: &Board, side: Side, cell: Cell) -> bool {
        let is_open =
            |it: &Attack| it.pieces.has(board[it.from]) && it.between.iter().all(|&it| board[it] == Square::Empty);
        self.attacks[side][cell.index()].iter().any(is_open)
    }

    /// The cell of the royal piece of `side`, if it is attacked.
    pub fn checked(&self, board: &Board, side: Side) -> Option<Cell> {
        let royal = board.cells_with(Square::piece(side, self.program.royal()?.rank)).next()?;
        self.attacks(board, !side, royal).then_some(royal)
    }
}
