//! Which moves are legal, and what each writes on the board. One file a primitive.

mod flips;
mod jump;
mod loops;
mod place;
mod step;

use itertools::{Either, Itertools};

pub use loops::Ring;

use super::{Action, Board, Cell, Game, Jump, Move, Position, Rank, Side, Square};

impl Game {
    /// The legal moves, in order. None once the game is over.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let (board, side) = (&position.board, position.turn);
        let mut moves: Vec<Move> = match position.jumping {
            _ if position.outcome.is_some() => Vec::new(),
            Some(from) => self.jumps(board, from, |jump| jump.chain).map(|to| Move::carry(from, to)).collect(),
            None if self.is_placing(position, side) => place::targets(self, board, side).map(Move::place).collect(),
            None => {
                let forced =
                    |from: Cell| self.jumps(board, from, |jump| jump.forced).map(move |to| Move::carry(from, to));
                let any = |from: Cell| self.targets(board, from).map(move |to| Move::carry(from, to));
                let forced = board.pieces(side).flat_map(forced).collect_vec();
                if forced.is_empty() { board.pieces(side).flat_map(any).collect() } else { forced }
            }
        };
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// Whether `side` would have a move if it were its turn.
    pub(super) fn can_move(&self, position: &Position, side: Side) -> bool {
        let board = &position.board;
        match self.is_placing(position, side) {
            true => place::targets(self, board, side).next().is_some(),
            false => board.pieces(side).any(|from| self.targets(board, from).next().is_some()),
        }
    }

    pub fn is_placing(&self, position: &Position, side: Side) -> bool {
        self.rules.placing().is_some_and(|(place, _)| place.supply.is_none() || position.hand[side] > 0)
    }

    /// Each rule that the piece on `from` may use, with its number.
    fn actions(&self, board: &Board, from: Cell) -> impl Iterator<Item = (usize, &Action)> + use<'_> {
        let rank = board[from].rank();
        let usable = self.rules.moves.iter().enumerate().filter(move |(_, rule)| rule.by.is_none() || rule.by == rank);
        usable.map(|(number, rule)| (number, &rule.action))
    }

    /// Where the piece on `from` can go, unless a forced jump forbids it. A cell may come more than once.
    fn targets<'a>(&'a self, board: &'a Board, from: Cell) -> impl Iterator<Item = Cell> + 'a {
        let others = self.actions(board, from).filter_map(move |(number, action)| match action {
            Action::Step(step) => Some(Either::Left(step::targets(self, board, from, number, step.onto))),
            Action::Loop => Some(Either::Right(loops::targets(self, board, from))),
            Action::Place(_) | Action::Jump(_) => None,
        });
        others.flatten().chain(self.jumps(board, from, |_| true))
    }

    fn jumps<'a>(&'a self, board: &'a Board, from: Cell, wanted: fn(&Jump) -> bool) -> impl Iterator<Item = Cell> + 'a {
        let rules =
            self.actions(board, from).filter(move |(_, action)| matches!(action, Action::Jump(it) if wanted(it)));
        rules.flat_map(move |(number, _)| jump::targets(self, board, from, number))
    }

    /// What a legal move puts on which cells.
    pub fn writes(&self, position: &Position, legal: Move) -> Vec<(Cell, Square)> {
        let (board, side) = (&position.board, position.turn);
        let rank = legal.from.map_or(self.rules.placing().map(|(_, rank)| rank), |from| board[from].rank());
        let is_king = rank == Some(Rank::King) || self.rules.crown && self.terrain.is_far_row(side, legal.to);
        let mut writes = vec![(legal.to, if is_king { Square::King(side) } else { Square::Mark(side) })];
        match legal.from {
            Some(from) => {
                writes.extend([Some(from), jump::victim(self, board, legal)].into_iter().flatten().map(emptied))
            }
            None if self.rules.flips() => {
                writes.extend(flips::bracketed(self, board, side, legal.to).map(|cell| (cell, board[cell].turned())));
            }
            None => {}
        }
        writes
    }

    /// Whether the piece that made `legal` on `before` must jump on from where it stands `after`.
    pub(super) fn jumps_on(&self, before: &Board, legal: Move, after: &Board) -> bool {
        legal.from.is_some_and(|from| {
            jump::victim(self, before, legal).is_some()
                && before[from] == after[legal.to]
                && self.jumps(after, legal.to, |jump| jump.chain).next().is_some()
        })
    }
}

fn emptied(cell: Cell) -> (Cell, Square) {
    (cell, Square::Empty)
}
