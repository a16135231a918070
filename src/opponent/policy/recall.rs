//! What a policy's plan or book says of one position.

use itertools::{Itertools, iproduct};

use super::Policy;
use crate::game::{Cell, Game, Position, Side, Symmetry};
use crate::search::bitboard::each;
use crate::spec::Opponent;

impl Policy {
    /// The replies that some seed knows by heart in a line game, and why, if there are any.
    pub(super) fn recalled(
        &self,
        game: &Game,
        level: Opponent,
        position: &Position,
    ) -> Option<(Vec<Cell>, &'static str)> {
        let line = game.as_line().filter(|_| level == Opponent::Hard && position.turn == Side::O)?;
        let (grid, board) = (game.grid(), &position.board);
        let planned = self.plan().map(|plan| {
            let cells = each(plan.replies_at(plan.bitboard.marks(board, Side::O))).map(|bit| plan.bitboard.cell(bit));
            (cells.collect_vec(), "It follows its plan, which wins against every reply.")
        });
        let booked = self.book().map(|book| {
            let cells = iproduct!(Symmetry::of(line), &book.entries).filter_map(|(view, entry)| {
                let is_seen = grid.cells().all(|cell| entry.board[view.apply(grid, cell)] == board[cell]);
                is_seen.then(|| grid.cells().find(|&cell| view.apply(grid, cell) == entry.reply.to))?
            });
            (cells.unique().collect_vec(), "Its book has this reply, for the seeds whose games come this way.")
        });
        planned.into_iter().chain(booked).find(|(cells, _)| !cells.is_empty())
    }
}
