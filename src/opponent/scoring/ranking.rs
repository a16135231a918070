//! What both sets of features share: the codes of cells, the tiers, and how each level chooses.

use super::Number;
use crate::game::{LineGame, Side, Square};
use crate::opponent::tier::{Tier, Tiers};

/// Merit stays within this of 0.
pub(super) const MOST_MERIT: i32 = 15_000;
/// Luck runs through the nonzero remainders of this prime.
pub const LUCK_PRIME: i32 = 997;

/// Moves within this many points of the best are equally likely: for `easy`, `medium` and `hard`.
const SLACK: [i32; 3] = [56, 38, 2];
/// For `hard` under gravity. So few moves seldom tie that with less, every seed would play the same game.
const GRAVITY_SLACK: i32 = 6;

/// What an `x` counts in a window's sum of codes. An `o` counts 1, and no line is this long.
pub(super) const X_CODE: i32 = 32;

/// A wall counts as both sides.
pub fn code(square: Square) -> i32 {
    match square {
        Square::Empty => 0,
        Square::Mark(Side::O) => 1,
        Square::Mark(_) => X_CODE,
        _ => X_CODE + 1,
    }
}

/// From a window's sum of codes, the marks of `side`. Very negative as soon as the window holds anything else.
#[inline]
pub(super) fn marks<N: Number>(sum: &N, side: Side) -> N {
    match side {
        // 900 lies between 32 times the longest line and 32 times the sum of one `x`.
        Side::O => sum.clone().lesser(N::from(900) - sum.clone() * X_CODE),
        Side::X => sum.clone().quotient(X_CODE) - sum.clone().remainder(X_CODE) * X_CODE,
    }
}

/// What a mark of `side` on a window's flank takes off its [`marks`], where the length is exact.
pub(super) fn overlong<N: Number>(flank: &N, side: Side) -> N {
    let wanted = code(Square::Mark(side));
    (flank.clone().reaches(wanted) - flank.clone().reaches(wanted + 1)) * X_CODE
}

/// A number from 1 to 996 that shuffles the places anew for each `luck` in that range.
pub fn noise<N: Number>(luck: &N, place: usize) -> N {
    // Fifth powers shuffle the nonzero remainders of the prime.
    let multiplier = (place as i64 + 2).pow(5) % i64::from(LUCK_PRIME);
    (luck.clone() * multiplier as i32).remainder(LUCK_PRIME)
}

/// Flags: `easy` has neither, `medium` has tactics, `hard` has both.
#[derive(Clone, Debug)]
pub struct Skill<N> {
    pub tactics: N,
    pub judgement: N,
}

impl Skill<i32> {
    pub const HARD: Self = Skill { tactics: 1, judgement: 1 };
}

/// What a mark on one cell would do.
pub(super) struct Prospect<N> {
    pub playable: N,
    pub makes_line: N,
    pub blocks_line: N,
    /// The best tier below those, and the best of them that a casual player sees.
    pub foresight: N,
    pub caution: N,
    pub merit: N,
}

/// How the levels rank the moves of one game.
#[derive(Clone, Copy, Debug)]
pub struct Ranking {
    misere: bool,
    hard_slack: i32,
    /// Whether `easy` and `medium` use the merit too, with more slack. On a large board chance alone only scatters.
    pub is_ladder: bool,
}

impl Ranking {
    pub fn new(game: &LineGame) -> Self {
        let hard_slack = if game.rules.gravity { GRAVITY_SLACK } else { SLACK[2] };
        Self { hard_slack, misere: game.rules.misere, is_ladder: game.grid().is_large() && !game.rules.misere }
    }

    /// 0 for a cell that cannot be played.
    #[inline]
    pub(super) fn score<N: Number>(self, prospect: Prospect<N>, skill: &Skill<N>) -> N {
        let Prospect { playable, makes_line, blocks_line, foresight, caution, merit } = prospect;
        let (tactics, judgement) = (skill.tactics.clone(), skill.judgement.clone());
        if self.misere {
            return playable
                * (tactics * Tiers::LINES.when(Tier::Sound, makes_line.not())
                    + judgement * merit
                    + Tiers::LINES.floor);
        }
        let urgent = Tiers::LINES.when(Tier::Wins, makes_line).greater(Tiers::LINES.when(Tier::Blocks, blocks_line));
        let worth = if self.is_ladder {
            urgent.greater(tactics * caution).greater(judgement * foresight) + merit
        } else {
            (tactics * urgent).greater(judgement.clone() * foresight) + judgement * merit
        };
        playable * (worth + Tiers::LINES.floor)
    }

    pub fn slack<N: Number>(self, skill: &Skill<N>) -> N {
        let hard = self.hard_slack;
        let [easy, medium] = if self.is_ladder { [SLACK[0], SLACK[1]] } else { [hard; 2] };
        skill.tactics.clone() * (medium - easy) + skill.judgement.clone() * (hard - medium) + easy
    }

    /// The luck of a page that plays by a book. It depends on the position and not on the way there, so that a walk
    /// can cover it.
    pub fn steady_luck<N: Number>(style: N, marks: N) -> N {
        (style * 331 + marks * 173 + 58).remainder(LUCK_PRIME - 1) + 1
    }

    /// The least scores of a move that wins, of one that blocks a win, and of one that looks further ahead.
    pub fn floors() -> [i32; 3] {
        [Tier::Wins, Tier::Blocks, Tier::StopsFork].map(|tier| Tiers::LINES.least_score(tier))
    }
}
