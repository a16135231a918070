//! Diagrams that explain the computer's rules in the sheet.

use itertools::Itertools;

use crate::game::{Cell, LineGame};
use crate::opponent::rule_list::{ReplyRule, RuleReason};

/// The reason, beside a diagram: `*` is the reply, `_` must be empty, and `!` must not extend the line.
pub fn pattern(game: &LineGame, rule: &ReplyRule) -> String {
    let (grid, why) = (game.grid(), rule.why(game.grid()));
    // A diagram of a large board would bury the rule that it explains.
    if rule.reason == RuleReason::Default || grid.is_large() {
        return why;
    }
    let literals = [(&rule.x, 'x'), (&rule.o, 'o'), (&rule.empty, '_'), (&rule.not_x, '!'), (&rule.not_o, '!')];
    let symbol = |cell: Cell| match literals.iter().find(|(cells, _)| cells.contains(&cell)) {
        Some(&(_, symbol)) => symbol,
        None if cell == rule.reply => '*',
        None => game.start[cell].symbol(),
    };
    let rows = grid.cells().map(symbol).chunks(grid.columns as usize);
    let margins = std::iter::once(why.as_str()).chain(std::iter::repeat(""));
    margins.zip(&rows).map(|(margin, mut row)| format!("{margin:32}{}", row.join(" "))).join("\n")
}
