//! A board with the threats of each cell, kept up to date a move at a time.

use itertools::Itertools;

use super::{Judge, Skill};
use crate::game::{Board, BySide, Cell, LineGame, Side, Square, Track, Window};

#[derive(Clone, Debug)]
pub struct Scorer<'g> {
    game: &'g LineGame,
    judge: Judge,
    board: Board,
    windows: Vec<Vec<Window>>,
    /// By direction, then by cell.
    pub threats: Vec<Vec<BySide<i32>>>,
}

impl<'g> Scorer<'g> {
    pub fn new(game: &'g LineGame, judge: Judge, board: &Board) -> Self {
        let windows = game.tracks().iter().map(|tracks| tracks.windows(game.rules.length)).collect();
        let threats = vec![vec![BySide::default(); game.grid().area()]; game.tracks().len()];
        let mut scorer = Self { game, judge, board: board.clone(), windows, threats };
        scorer.update(|_| true);
        scorer
    }

    /// For matches, which cannot afford a new scorer at each move.
    #[cfg(feature = "internals")]
    pub fn place(&mut self, side: Side, cell: Cell) {
        self.board[cell] = Square::Mark(side);
        self.update(|track| track.cells.contains(&Some(cell)));
    }

    fn update(&mut self, is_stale: impl Fn(&Track) -> bool) {
        for (direction, tracks) in self.game.tracks().iter().enumerate() {
            for track in tracks.tracks.iter().filter(|track| is_stale(track)) {
                let square = |cell: &Option<Cell>| cell.map_or(Square::Hole, |cell| self.board[cell]);
                let codes = track.cells.iter().map(square).map(Judge::code).collect_vec();
                let (threats, _) = self.judge.along(&codes, &self.windows[direction], &mut |_, value| value);
                for (cell, threat) in
                    track.cells.iter().zip(threats).filter_map(|(cell, threat)| Some(((*cell)?, threat)))
                {
                    self.threats[direction][cell.index()] = threat;
                }
            }
        }
    }

    /// The moves that `hard` chooses among.
    pub fn best(&self, mover: Side) -> Vec<Cell> {
        let grid = self.game.grid();
        let playable = grid.cells().map(|cell| self.game.is_playable(&self.board, cell).into()).collect_vec();
        let [own, other] = [mover, !mover].map(|side| {
            let standing = |cell: Cell| {
                let threats = self.threats.iter().map(|direction| direction[cell.index()][side]);
                self.judge.standing(threats, &Judge::code(self.board[cell]), &playable[cell.index()], side)
            };
            self.judge.prospects(self.game, &grid.cells().map(standing).collect_vec(), &mut |_, value| value)
        });
        let skill = Skill { tactics: 1, judgement: 1 };
        let score = |cell: usize| self.judge.score(&playable[cell], &own[cell], &other[cell], &skill);
        let scores = (0..grid.area()).map(score).collect_vec();
        let floor = scores.iter().max().map_or(0, |top| top - self.judge.weights.slack).max(1);
        grid.cells().filter(|cell| scores[cell.index()] >= floor).collect()
    }
}
