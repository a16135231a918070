//! Looking ahead: the score proposes a few moves at each level of a tree, and a value judges where each line ends.
//!
//! A value is for the side to move. It is the sum of the position's aspects, each times a weight.

mod aspect;

pub use aspect::Aspect;

use super::scoring::Number;
use super::weights::Weights;
use crate::game::{Game, Move};
use crate::spec::TreeShape;

/// The points of a value that multiply the odds of winning by e.
pub const POINTS: i32 = 256;
/// The value of a game that is won at once. Each ply that it takes counts one less.
pub const WON: i32 = 3_980;
/// No value of an unfinished game goes beyond this, either way.
pub const MOST_VALUE: i32 = 3_900;
/// Luck shifts a value by less than this: about one chance in a hundred of winning. So games vary among sound moves alone.
pub const LUCK: i32 = 12;
/// The weight of [`Aspect::Doubt`] is in this many parts of a point.
pub const DOUBT_PARTS: i32 = 16;

/// The terms that a browser may work out for one reply, in about half a second of a laptop.
const BUDGET: usize = 600_000;
/// From the cheapest. Where a move can be urgent, a line is better followed up than widened.
const URGENT_SHAPES: &[&[u8]] = &[&[3, 1, 1], &[3, 2, 1], &[4, 2, 1], &[6, 2, 1], &[6, 2, 1, 1]];
/// Where captures come from afar, exchanges run longer.
const FAR_SHAPES: &[&[u8]] = &[&[3, 1, 1], &[3, 2, 1, 1], &[4, 2, 1, 1, 1, 1], &[6, 2, 1, 1, 1, 1]];
/// In a line game most answers are forced, so more moves are worth more than more answers.
const LINE_SHAPES: &[&[u8]] = &[&[3, 1, 1], &[4, 1, 1], &[5, 1, 1], &[6, 1, 1], &[6, 2, 1]];
const CALM_SHAPES: &[&[u8]] = &[&[3, 1], &[3, 2], &[4, 2], &[4, 3], &[5, 3], &[6, 4]];
/// Where the score can overlook a sudden end, the one move that makes or averts it may rank anywhere.
const WIDE_SHAPES: &[&[u8]] = &[&[6], &[9], &[12], &[12, 1], &[12, 1, 1]];
/// Where the rules are not plain, no move is known to be urgent, so every line is followed to its end.
const VARIED_SHAPES: &[&[u8]] = &[&[3, 1], &[4, 1], &[6, 1], &[6, 2], &[8, 2], &[8, 3]];
/// Named pieces have many moves, and their score sees one capture further by itself. A ply has room for no more elements.
const NAMED_SHAPE: &[u8] = &[8, 3];
/// About one line in this many is urgent enough to follow up for another move of each side.
const FOLLOWED: usize = 3;

#[derive(Clone, Debug)]
pub struct LookAhead {
    pub shape: TreeShape,
    /// `None` shows every aspect, so that weights can be fitted to them.
    pub value: Option<Weights>,
}

/// One of the computer's moves, as its tree saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tried {
    pub legal: Move,
    /// The next move of the line that is worst for the computer, if the line has one.
    pub feared: Option<Move>,
    /// For the computer.
    pub value: i32,
}

impl LookAhead {
    /// The largest shape within the budget, where one position takes `terms`. It has no levels if none fits.
    pub fn affordable(game: &Game, terms: usize, overlooks_sudden_ends: bool) -> TreeShape {
        let shapes = match game.as_line() {
            None if game.traits.names_pieces => return TreeShape(NAMED_SHAPE.to_vec()),
            Some(_) => LINE_SHAPES,
            None if !game.traits.is_plain => VARIED_SHAPES,
            None if overlooks_sudden_ends => WIDE_SHAPES,
            None if game.traits.finds_targets => FAR_SHAPES,
            None if game.traits.takes_pieces => URGENT_SHAPES,
            None => CALM_SHAPES,
        };
        let mut shapes = shapes.iter().map(|widths| TreeShape(widths.to_vec()));
        shapes.rfind(|shape| Self::positions(shape) * terms <= BUDGET).unwrap_or(TreeShape(Vec::new()))
    }

    /// About how many positions a reply works out. That of the game counts twice: in the tree, and in the log.
    pub fn positions(shape: &TreeShape) -> usize {
        let share = |depth: usize| FOLLOWED.pow((depth / TreeShape::BRANCHING_LEVELS) as u32);
        2 + shape.positions().enumerate().map(|(depth, count)| count / share(depth)).sum::<usize>()
    }

    pub fn weight(&self, aspect: Aspect) -> i32 {
        self.value.as_ref().map_or(1, |weights| weights.of(&aspect.to_string()))
    }

    pub fn value<N: Number>(&self, aspects: &[(Aspect, N)]) -> N {
        N::total(aspects.iter().map(|(aspect, amount)| amount.clone() * self.weight(*aspect)))
    }
}
