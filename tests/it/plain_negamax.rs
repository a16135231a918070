//! The reference solver: a memoised negamax over the plain rules, without bitboards, symmetry or pruning.

use cssttt::internals::game::{Board, Cell, LineGame, Outcome, Side, Square};
use rustc_hash::FxHashMap;

pub struct PlainNegamax<'a> {
    game: &'a LineGame,
    /// The cells that start empty.
    open: Vec<Cell>,
    /// By key: two bits for each open cell, then one for the turn. Scores are for the side to move.
    scores: FxHashMap<u128, i8>,
}

impl<'a> PlainNegamax<'a> {
    pub fn new(game: &'a LineGame) -> Self {
        let open: Vec<_> = game.start.cells_with(Square::Empty).collect();
        assert!(open.len() < 64, "the key holds 63 cells");
        Self { game, open, scores: FxHashMap::default() }
    }

    /// The outcome under perfect play.
    pub fn value(&mut self, board: &Board, turn: Side) -> Outcome {
        if let Some(outcome) = self.game.outcome(board) {
            return outcome;
        }
        let marks = self.open.iter().enumerate().map(|(place, &cell)| match board[cell] {
            Square::Mark(side) => mark_key(place, side),
            _ => 0,
        });
        let key = marks.sum::<u128>() + u128::from(turn == Side::O);
        match self.score(&mut board.clone(), turn, key) {
            1 => Outcome::Won(turn),
            -1 => Outcome::Won(!turn),
            _ => Outcome::Draw,
        }
    }

    /// The positions met so far, finished games included.
    pub fn positions(&self) -> u64 {
        self.scores.len() as u64
    }

    fn score(&mut self, board: &mut Board, turn: Side, key: u128) -> i8 {
        if let Some(&score) = self.scores.get(&key) {
            return score;
        }
        let mut best = None;
        for place in 0..self.open.len() {
            let cell = self.open[place];
            if !self.game.is_playable(board, cell) {
                continue;
            }
            let next = (key + mark_key(place, turn)) ^ 1;
            let theirs = if self.game.completes(board, turn, cell) {
                *self.scores.entry(next).or_insert(if self.game.rules.misere { 1 } else { -1 })
            } else {
                board[cell] = Square::Mark(turn);
                let theirs = self.score(board, !turn, next);
                board[cell] = Square::Empty;
                theirs
            };
            best = best.max(Some(-theirs));
        }
        let score = best.unwrap_or(0);
        self.scores.insert(key, score);
        score
    }
}

fn mark_key(place: usize, side: Side) -> u128 {
    (if side == Side::X { 2 } else { 4 }) << (2 * place)
}
