//! A board with the threats of each cell, kept up to date a move at a time.

use itertools::Itertools;

use super::{CellView, Judge, Number, Prospect, Skill};
use crate::game::{Board, BySide, Cell, Direction, LineGame, Side, Square, Track, Window};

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
        let codes = grid.cells().map(|cell| Judge::code(self.board[cell])).collect_vec();
        let playable = grid.cells().map(|cell| self.game.is_playable(&self.board, cell).into()).collect_vec();
        let threat = |direction: usize, cell: Cell, side: Side| self.threats[direction][cell.index()][side];
        let views = self.judge.views(self.game, &codes, &playable, threat, mover, &mut |_, value| value);
        let scores = views.iter().map(|view| self.judge.score(view, &Skill { tactics: 1, judgement: 1 })).collect_vec();
        let floor = scores.iter().max().map_or(0, |top| top - self.judge.weights.slack).max(1);
        grid.cells().filter(|cell| scores[cell.index()] >= floor).collect()
    }
}

impl Judge {
    /// Gathers each cell's directions. `threat` takes the place of a direction in [`LineGame::tracks`].
    pub fn views<N: Number>(
        &self,
        game: &LineGame,
        codes: &[N],
        playable: &[N],
        threat: impl Fn(usize, Cell, Side) -> N,
        mover: Side,
        keep: &mut impl FnMut(&str, N) -> N,
    ) -> Vec<CellView<N>> {
        let cells = game.grid().cells();
        let mut prospects = |side: Side, name: &str| {
            let total = |cell: Cell| N::total((0..game.tracks().len()).map(|direction| threat(direction, cell, side)));
            let totals = cells.clone().map(|cell| keep(name, total(cell))).collect_vec();
            let wins = self.playable_wins(game, codes, playable, side, keep);
            let down = game.tracks().iter().position(|tracks| tracks.direction == Direction::Down);
            let above = |cell: Option<Cell>| cell.map_or(0.into(), |cell| totals[cell.index()].clone());
            let prospect = |(cell, sideways): (Cell, N)| {
                let opened = game.above(cell);
                let stacked = Self::makes_line(&above(opened.and_then(|opened| game.above(opened)))) + 1;
                let column = down.filter(|_| opened.is_some()).map_or(0.into(), |down| threat(down, cell, side));
                let upwards = (Self::makes_line(&above(opened)) * stacked).greater(Self::makes_four(&column));
                Prospect {
                    threat: totals[cell.index()].clone(),
                    above: above(opened),
                    playable_wins: sideways + upwards,
                }
            };
            cells.clone().zip(wins).map(prospect).collect_vec()
        };
        let (own, other) = (prospects(mover, "a#"), prospects(!mover, "b#"));
        itertools::izip!(playable, own, other)
            .map(|(playable, own, other)| CellView { playable: playable.clone(), own, other })
            .collect()
    }

    /// For each cell, the wins in other columns that a mark there would leave playable.
    fn playable_wins<N: Number>(
        &self,
        game: &LineGame,
        codes: &[N],
        playable: &[N],
        side: Side,
        keep: &mut impl FnMut(&str, N) -> N,
    ) -> Vec<N> {
        let mut wins = vec![N::from(0); codes.len()];
        if !self.rules.gravity || self.rules.misere {
            return wins;
        }
        let readiness =
            codes.iter().zip(playable).map(|(code, playable)| Self::readiness(code, playable.clone(), side));
        let readiness = readiness.map(|value| keep("r#", value)).collect_vec();
        for direction in [Direction::Across, Direction::DownRight, Direction::DownLeft] {
            let mut along = vec![N::from(0); codes.len()];
            for line in game.lines().iter().filter(|line| line.direction == direction) {
                let sum = N::total(line.cells.iter().map(|cell| readiness[cell.index()].clone()));
                let leaves_win = keep("p#", self.leaves_playable_win(sum));
                line.cells
                    .iter()
                    .for_each(|cell| along[cell.index()] = along[cell.index()].clone() + leaves_win.clone());
            }
            // Long lines put more windows through a cell than one calculation may hold.
            let bounded = |sum: N| if self.rules.length > 8 { sum.lesser(2.into()) } else { sum };
            wins = wins.into_iter().zip(along).map(|(wins, along)| wins + bounded(along)).collect();
        }
        wins
    }
}
