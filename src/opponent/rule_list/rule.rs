//! Rules, in the terms of [`crate::game`].

use crate::game::{Board, Cell, Grid, LineGame, Side, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum RuleReason {
    /// The reply completes a line of `o`.
    Win,
    /// The reply takes the cell that would complete a line of `x`.
    Block,
    /// Under misère: the reply would complete a line of `o`, so any other playable cell is better.
    Avoid,
    /// The solver found the reply good wherever this rule decides.
    Pattern,
    /// No literals: a place in the fixed order of cells.
    Default,
}

/// A reply and its conditions, the *literals*. They are sorted, and name only cells that start empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReplyRule {
    pub x: Vec<Cell>,
    pub o: Vec<Cell>,
    pub empty: Vec<Cell>,
    /// Flanks of an exact line of `x`.
    pub not_x: Vec<Cell>,
    /// Flanks of an exact line of `o`.
    pub not_o: Vec<Cell>,
    pub reply: Cell,
    pub reason: RuleReason,
}

impl ReplyRule {
    /// A rule without literals.
    pub fn new(reply: Cell, reason: RuleReason) -> Self {
        Self { x: Vec::new(), o: Vec::new(), empty: Vec::new(), not_x: Vec::new(), not_o: Vec::new(), reply, reason }
    }

    /// Whether the literals hold and the reply is playable.
    pub fn fires(&self, game: &LineGame, board: &Board) -> bool {
        let all = |cells: &[Cell], square| cells.iter().all(|&cell| board[cell] == square);
        let none = |cells: &[Cell], square| cells.iter().all(|&cell| board[cell] != square);
        game.is_playable(board, self.reply)
            && all(&self.x, Square::Mark(Side::X))
            && all(&self.o, Square::Mark(Side::O))
            && all(&self.empty, Square::Empty)
            && none(&self.not_x, Square::Mark(Side::X))
            && none(&self.not_o, Square::Mark(Side::O))
    }

    pub fn why(&self, grid: Grid) -> String {
        let cell = grid.name(self.reply);
        match self.reason {
            RuleReason::Win => format!("Win on {cell}."),
            RuleReason::Block => format!("Block on {cell}."),
            RuleReason::Avoid => format!("Avoid {cell}, which would lose."),
            RuleReason::Pattern => format!("Keep the best result with {cell}."),
            RuleReason::Default => format!("Unless a stronger rule fires, take {cell}."),
        }
    }

    pub fn literals(&self) -> usize {
        self.x.len() + self.o.len() + self.empty.len() + self.not_x.len() + self.not_o.len()
    }
}

/// Perfect play. It has no [`RuleReason::Avoid`], and some rule fires in every position that it can reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleList {
    /// Highest priority first.
    pub rules: Vec<ReplyRule>,
    /// The positions with the computer to move that the list can reach, and was proven on.
    pub positions: usize,
}

impl RuleList {
    pub fn choose(&self, game: &LineGame, board: &Board) -> Option<&ReplyRule> {
        self.rules.iter().find(|rule| rule.fires(game, board))
    }
}
