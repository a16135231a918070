//! A puzzle: `x` moves first, and has only so many moves in which to win.

use super::program::Ending;
use super::{Award, Game, Move, Outcome, Position, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The turns that `x` has. A pass is one, and so is a whole chain, and each stage of a turn.
    pub moves: u16,
    /// Whether `o` can lose by a move of its own, and so must still answer the last of `x`.
    pub awaits_reply: bool,
}

/// A position of a puzzle. Once the time is up, it is a draw.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub position: Position,
    /// The turns that `x` has yet to finish.
    pub left: u16,
    awaits_reply: bool,
}

impl Puzzle {
    pub const MOST_MOVES: u16 = 12;

    pub fn new(game: &Game, moves: u16) -> Self {
        let can_hurt_the_mover = |ending: &Ending| match ending.award {
            Award::Win => !ending.is_made,
            Award::Lose => ending.is_made,
            Award::Most | Award::Fewest => true,
            Award::Draw => false,
        };
        Self { moves, awaits_reply: game.program.endings.iter().any(can_hurt_the_mover) }
    }

    /// The most plies that an attempt can take. Each ply beyond the first of a turn needs a piece to take.
    pub fn plies(self, game: &Game) -> u16 {
        /// Where a side can go again, it is given room for so many decisions in answer to each move.
        const LONGEST_ANSWER: u16 = 16;
        if game.traits.has_stages {
            return self.moves * if game.traits.is_solitary { 1 } else { 1 + LONGEST_ANSWER };
        }
        let pieces = |side: Side| game.start.pieces(side).count() as u16 + self.moves;
        let jumps = if game.traits.has_mid_turns { pieces(Side::X) + pieces(Side::O) } else { 0 };
        2 * self.moves - u16::from(!self.awaits_reply) + jumps
    }

    pub fn start(self, game: &Game) -> Attempt {
        self.at(game.start(Side::X), 0)
    }

    /// The attempt that has come to `position` in `spent` turns of `x`.
    pub fn at(self, position: Position, spent: u16) -> Attempt {
        Attempt { position, left: self.moves, awaits_reply: self.awaits_reply }.spending(spent)
    }
}

impl Position {
    /// Whether `x` has used up a turn with the ply of `mover` that led here.
    pub fn ends_a_turn_of_x(&self, mover: Side) -> bool {
        if mover == Side::X { self.held.is_none() } else { self.passed }
    }
}

impl Attempt {
    pub fn after(&self, game: &Game, legal: Move) -> Self {
        let position = game.play(&self.position, legal);
        let ends_a_turn = position.ends_a_turn_of_x(self.position.turn);
        Self { position, ..*self }.spending(ends_a_turn.into())
    }

    fn spending(mut self, turns: u16) -> Self {
        let reprieve = u16::from(self.awaits_reply && self.position.turn == Side::O);
        if self.left + reprieve <= turns {
            self.position.outcome.get_or_insert(Outcome::Draw);
        }
        Self { left: self.left.saturating_sub(turns), ..self }
    }

    /// Whether it is over, and `x` has not won.
    pub fn has_failed(&self) -> bool {
        self.position.outcome.is_some_and(|outcome| outcome != Outcome::Won(Side::X))
    }
}
