//! The rules alone. Nothing here knows of opponents or CSS, and everything else is tested against it.

mod board;
mod grid;
mod line;
mod position;
mod side;
mod surakarta;
mod symmetry;
mod track;

pub use board::{Board, Square};
pub use grid::{Cell, Grid};
pub use line::{Line, LineGame, LineRules};
pub use position::{Move, Outcome, Position};
pub use side::{BySide, Side};
pub use surakarta::{Ring, Surakarta};
pub use symmetry::Symmetry;
pub use track::{Direction, Track, Tracks, Window};

#[derive(Clone, Debug)]
pub enum Game {
    Line(LineGame),
    Surakarta(Surakarta),
}

impl Game {
    pub fn start_board(&self) -> &Board {
        match self {
            Game::Line(game) => &game.start,
            Game::Surakarta(game) => &game.start,
        }
    }

    pub fn grid(&self) -> Grid {
        self.start_board().grid()
    }

    pub fn start(&self, first: Side) -> Position {
        self.position(self.start_board().clone(), first)
    }

    /// A position without a history.
    pub fn position(&self, board: Board, turn: Side) -> Position {
        let outcome = match self {
            Game::Line(game) => game.outcome(&board),
            Game::Surakarta(game) => game.outcome(&board, turn, 0),
        };
        Position { board, turn, plies: 0, quiet: 0, outcome }
    }

    /// The legal moves, in order. None once the game is over.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        match self {
            _ if position.outcome.is_some() => Vec::new(),
            Game::Line(game) => game.playable(&position.board).map(Move::place).collect(),
            Game::Surakarta(game) => game.moves(&position.board, position.turn),
        }
    }

    /// The position after a legal move.
    pub fn play(&self, position: &Position, legal: Move) -> Position {
        let (mut board, mover) = (position.board.clone(), position.turn);
        let captures = board[legal.to] != Square::Empty;
        board[legal.to] = Square::Mark(mover);
        if let Some(from) = legal.from {
            board[from] = Square::Empty;
        }
        let (quiet, outcome) = match self {
            Game::Line(game) => (0, game.outcome_after(&board, mover, legal.to)),
            Game::Surakarta(game) => {
                let quiet = if captures { 0 } else { position.quiet + 1 };
                (quiet, game.outcome(&board, !mover, quiet))
            }
        };
        Position { board, turn: !mover, plies: position.plies + 1, quiet, outcome }
    }

    /// As [`Game::play`], on a page that calls the game after `limit` plies.
    pub fn play_within(&self, position: &Position, legal: Move, limit: u16) -> Position {
        let mut next = self.play(position, legal);
        if next.outcome.is_none() && next.plies >= limit {
            next.outcome = Some(match self {
                Game::Line(_) => Outcome::Draw,
                Game::Surakarta(_) => Surakarta::by_pieces(&next.board),
            });
        }
        next
    }

    /// The most plies that the rules allow, if they bound the game at all closely.
    pub fn longest(&self) -> Option<u16> {
        match self {
            Game::Line(game) => Some(game.start.count(Square::Empty) as u16),
            Game::Surakarta(_) => None,
        }
    }
}
