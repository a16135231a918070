//! `play.look-ahead`: the shape of the tree of moves that `hard` tries.

use std::fmt;

use itertools::Itertools;

use super::Problem;
use super::layers::Layers;

const KEY: &str = "play.look-ahead";

/// How many moves are tried at each level: the computer's, the answers to each, and then single follow-ups. Without
/// levels, the computer judges one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeShape(pub Vec<u8>);

impl TreeShape {
    /// A browser takes the greatest of some sizes and then the least, but each further choice would cost a page more
    /// depth than it has.
    pub const BRANCHING_LEVELS: usize = 2;
    pub const MOST_MOVES: u8 = 12;
    const MOST_ANSWERS: u8 = 6;
    const MOST_LEVELS: usize = 6;

    /// The moves tried at `depth`, which is 0 for the computer's own.
    pub fn width(&self, depth: usize) -> u8 {
        self.0.get(depth).copied().unwrap_or(0)
    }

    pub fn widest(&self) -> u8 {
        self.0.iter().copied().max().unwrap_or(0)
    }

    /// The positions at each level.
    pub fn positions(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().scan(1, |above, &width| {
            *above *= usize::from(width);
            Some(*above)
        })
    }

    pub(super) fn read(widths: &[u16], layers: &Layers) -> Result<Self, Problem> {
        let allowed = |depth: usize| match depth {
            0 => 2..=Self::MOST_MOVES.into(),
            1 => 1..=Self::MOST_ANSWERS.into(),
            _ => 1..=1,
        };
        if widths.len() > Self::MOST_LEVELS || widths.iter().zip(0..).any(|(it, depth)| !allowed(depth).contains(it)) {
            let help = format!(
                "list 2 to {} moves, then 1 to {} answers, then a 1 for each of up to {} follow-ups, as in [6, 2, 1]; \
                 or [] for none",
                Self::MOST_MOVES,
                Self::MOST_ANSWERS,
                Self::MOST_LEVELS - Self::BRANCHING_LEVELS
            );
            return Err(layers.problem(KEY, format!("a page cannot try {widths:?} moves"), help));
        }
        Ok(Self(widths.iter().map(|&width| width as u8).collect()))
    }
}

impl fmt::Display for TreeShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().format("×"))
    }
}
