//! What a puzzle offers a visitor who is stuck, and where it stands in its pack.

use itertools::Itertools;

use super::View;
use crate::game::Side;
use crate::spec::Line;

impl View<'_> {
    /// Such as "Chess · Puzzle 3 of 10".
    pub(super) fn puzzle_series(&self) -> Option<String> {
        let numbered = |(count, total): (usize, usize)| {
            self.text("puzzle-number").replace("{count}", &count.to_string()).replace("{total}", &total.to_string())
        };
        let number = self.place.and_then(|place| place.number).map(numbered);
        Some(self.spec.game_name.iter().chain(&number).join(" · ")).filter(|series| !series.is_empty())
    }

    /// The hook of the hint and that of the solution, each with its text. None but in a puzzle.
    pub(super) fn aids(&self) -> Vec<(&'static str, String)> {
        let Some((_, win)) = self.logic.puzzle() else { return Vec::new() };
        let (game, key) = (&self.spec.game, win.line[0]);
        let (grid, start) = (game.grid(), game.start(Side::X));
        // It narrows the choice, and where it can, leaves some.
        let (message, name) = match key.from {
            Some(from) => ("hint-piece", grid.name(from)),
            None if game.moves(&start).iter().map(|legal| grid.row(legal.to)).all_equal() => {
                ("hint-column", grid.file(grid.column(key.to)).to_string())
            }
            None => ("hint-row", grid.rank(grid.row(key.to)).to_string()),
        };
        vec![
            ("hint", self.text(message).replace("{cell}", &name)),
            ("solution", Line::of(game, start, &win.line).written()),
        ]
    }
}
