//! Whether a game against `hard` can come to a position. Its rules need be right only where one can.

use crate::encode::{Encoding, Logic};
use crate::game::{Move, Position, Side};
use crate::opponent::policy::{Claim, Layer};
use crate::search::{Budget, Walk};
use crate::spec::{Opponent, Spec};

/// In all the boards that are tried: every position of a 4×4 puzzle, or about a second's worth of a large game.
const MOST_CELLS: usize = 400_000;

/// Plays `hard` against every move that could still lead to `target`. `None` if that is too much to try.
pub fn is_reached(spec: &Spec, logic: &Logic, target: &Position, budget: Budget) -> Option<bool> {
    let game = &spec.game;
    if game.as_line().is_none() && logic.policy.claim != Claim::Perfect {
        return None;
    }
    let mut allowed = logic.policy.allowed(game, Opponent::Hard, budget);
    let pieces_stay = game.traits.only_adds_pieces();
    let starts = spec.play.first.sides().iter().map(|&first| (game.start(first), (first, game.start(first))));
    let mut walk = Walk::new(starts);
    while let Some((first, position)) = walk.deepest() {
        if (&position.board, position.turn) == (&target.board, target.turn) {
            return Some(true);
        }
        if position.outcome.is_some() {
            continue;
        }
        if walk.seen.len() * game.grid().area() > MOST_CELLS {
            return None;
        }
        let mut moves = match (&logic.encoding, logic.policy.last(), game.as_line()) {
            _ if position.turn == Side::X => game.moves(&position),
            (Encoding::Selectors(selectors), ..) => {
                selectors.read(Opponent::Hard, first, &position.board).replies.into_iter().map(Move::place).collect()
            }
            (_, Layer::Rules(lists), Some(line)) => {
                lists.o.choose(line, &position.board).map(|rule| Move::place(rule.reply)).into_iter().collect()
            }
            _ => allowed.at(&position).ok()?,
        };
        moves.retain(|legal| !pieces_stay || target.board[legal.to].owner() == Some(position.turn));
        for next in moves.into_iter().map(|legal| game.play(&position, legal).timeless()) {
            walk.reach(next.clone(), || (first, next));
        }
    }
    Some(false)
}
