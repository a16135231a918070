//! Alpha-beta on the plain rules, over a tree whose shape and leaves the caller gives.

use crate::game::{Game, Move, Outcome, Position};

/// The value of a won game, beyond that of any leaf.
pub const WON: i32 = 1_000_000;

/// What a search makes of an unfinished position.
pub struct Branches {
    /// A value that the side to move can settle for. A leaf has this alone.
    pub standing: Option<i32>,
    /// The moves to try, likeliest first.
    pub moves: Vec<Move>,
}

pub struct Minimax<'g, B> {
    pub game: &'g Game,
    /// Given a position and the depth that is left, which may be below 0.
    pub branches: B,
    /// The positions visited so far.
    pub steps: u32,
}

impl<B: FnMut(&Position, i32) -> Branches> Minimax<'_, B> {
    /// The value of a move to its maker, with `depth` left after it. It is exact if it lies between the bounds.
    pub fn value(&mut self, position: &Position, legal: Move, depth: i32, (floor, ceiling): (i32, i32)) -> i32 {
        let next = self.game.play(position, legal);
        self.steps += 1;
        match next.outcome {
            Some(Outcome::Won(winner)) if winner == position.turn => WON,
            Some(Outcome::Won(_)) => -WON,
            Some(_) => 0,
            // A turn that goes on is no deeper.
            None if next.held.is_some() => self.best(&next, depth + 1, (floor, ceiling)),
            None if next.turn == position.turn => self.best(&next, depth, (floor, ceiling)),
            None => -self.best(&next, depth, (-ceiling, -floor)),
        }
    }

    fn best(&mut self, position: &Position, depth: i32, (floor, ceiling): (i32, i32)) -> i32 {
        let Branches { standing, moves } = (self.branches)(position, depth);
        moves.into_iter().fold(standing.unwrap_or(-WON), |best, legal| match best < ceiling {
            true => best.max(self.value(position, legal, depth - 1, (floor.max(best), ceiling))),
            false => best,
        })
    }
}
