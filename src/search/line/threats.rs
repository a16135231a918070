//! The few moves of a line game that matter when one side must make a line soon.
//!
//! Nothing is lost by leaving out the others. A side that can win does; one that is threatened must block; and without
//! gravity, cells on no line that can be finished in time are all alike, so one stands for the rest.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::game::{BySide, Cell, LineGame, Position, Side, Square};

/// The cells to try, likeliest first, when `attacker` has `marks` more to place. None if it cannot be in time.
/// Not for misère games.
pub fn candidates(game: &LineGame, position: &Position, attacker: Side, marks: usize) -> Vec<Cell> {
    let (board, mover) = (&position.board, position.turn);
    let marks_left = BySide::from_fn(|side| marks.saturating_sub(usize::from(side != attacker && mover == attacker)));
    // For each cell: how much it matters, and whether it would finish a line of each side.
    let mut weights = vec![0u32; game.grid().area()];
    let mut finishing = BySide::<Vec<Cell>>::default();
    let mut is_in_time = false;
    for line in game.lines() {
        let mut held = BySide::<usize>::default();
        line.cells.iter().filter_map(|&cell| board[cell].owner()).for_each(|side| held[side] += 1);
        for side in Side::BOTH {
            let missing = line.cells.len() - held[side];
            if held[!side] > 0
                || missing > marks_left[side]
                || line.flanks.iter().any(|&it| board[it] == Square::Mark(side))
            {
                continue;
            }
            is_in_time |= side == attacker;
            // A line counts four times as much for each mark that it is nearer to the end.
            let weight = 1 << (2 * 6usize.saturating_sub(missing));
            line.cells.iter().chain(&line.flanks).for_each(|cell| weights[cell.index()] += weight);
            finishing[side].extend(line.cells.iter().filter(|&&cell| missing == 1 && game.is_playable(board, cell)));
        }
    }
    if !is_in_time {
        return Vec::new();
    }
    if let Some(&cell) = finishing[mover].first().or(finishing[!mover].first()) {
        return vec![cell];
    }
    if mover == attacker && marks == 1 {
        return Vec::new();
    }
    let (mut cells, idle): (Vec<Cell>, Vec<Cell>) =
        game.playable(board).partition(|cell| game.rules.gravity || weights[cell.index()] > 0);
    cells.extend(idle.first());
    cells.into_iter().sorted_by_key(|cell| Reverse(weights[cell.index()])).collect()
}
