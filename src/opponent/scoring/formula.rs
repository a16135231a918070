//! The formulas.
//!
//! A *threat* is one number: thousands of [`UNIT`]s for rows that force an answer, plus points for everything.
//! An open three is 2 units, a four 3, an open four 6 and a full line 25. So a cell whose directions total 4 units
//! makes two open threes, and one with 5 or more cannot be stopped.

use itertools::Itertools;

use super::{Number, Prospect, Weights};
use crate::game::{BySide, LineRules, Side, Square, Window};

const UNIT: i32 = 1000;
const DOUBLE: i32 = 4 * UNIT;
const UNSTOPPABLE: i32 = 5 * UNIT;
const LINE: i32 = 25 * UNIT;
/// More than any cell's weighted points, so a higher tier always wins.
const TIER: i32 = 100_000;
/// Every playable cell scores at least this, which is more than the slack.
const FLOOR: i32 = 1000;

/// Flags: `easy` has neither, `medium` has tactics, `hard` has both.
#[derive(Clone, Debug)]
pub struct Skill<N> {
    pub tactics: N,
    pub judgement: N,
}

#[derive(Clone, Copy, Debug)]
pub struct Judge {
    pub rules: LineRules,
    pub weights: Weights,
    /// More than the windows through a cell, so that a sum of powers counts the windows of each fullness apart.
    base: i32,
    /// The power of a window that lacks one mark.
    top: i32,
}

impl Judge {
    /// A window's sum of codes holds its x marks below 32 and its o marks above. A wall counts as both.
    pub fn code(square: Square) -> i32 {
        match square {
            Square::Empty => 0,
            Square::Mark(Side::X) | Square::King(Side::X) => 1,
            Square::Mark(Side::O) | Square::King(Side::O) => 32,
            Square::Hole => 33,
        }
    }

    pub fn new(rules: LineRules, weights: Weights) -> Self {
        let length = rules.length as i32;
        let base = (length + 1).max(8);
        let fits = |top: &i32| i64::from(length) * i64::from(base).pow(*top as u32 + 1) <= 999_999;
        Self { rules, weights, base, top: (1..=4).rev().find(fits).unwrap_or(1) }
    }

    fn holds<N: Number>(code: &N, side: Side) -> N {
        let wanted = Self::code(Square::Mark(side));
        code.clone().reaches(wanted) - code.clone().reaches(wanted + 1)
    }

    /// For one track of cell codes: each slot's threat for each side, and for each window whether it is a line.
    /// `bind` is given each value that is read more than once.
    pub fn along<N: Number>(
        &self,
        codes: &[N],
        windows: &[Window],
        bind: &mut impl FnMut(&str, N) -> N,
    ) -> (Vec<BySide<N>>, Vec<N>) {
        let length = self.rules.length as i32;
        let sum = |window: &Window| N::total(window.slots.iter().map(|&slot| codes[slot].clone()));
        let sums = windows.iter().map(|window| bind("window", sum(window))).collect_vec();
        let worths = BySide::from_fn(|side| {
            let worth = |(window, sum): (&Window, &N)| {
                // Very negative as soon as the window holds anything else.
                let marks = match side {
                    Side::X => sum.clone().lesser(N::from(900) - sum.clone() * 32),
                    Side::O => sum.clone().quotient(32) - sum.clone().remainder(32) * 32,
                };
                let flanks = window.flanks.iter().filter(|_| self.rules.exact);
                let overlong = N::total(flanks.map(|&slot| Self::holds(&codes[slot], side))) * 32;
                let power = (marks - overlong + (self.top + 1 - length)).lesser((self.top + 1).into());
                bind("worth", power.power_of(self.base))
            };
            windows.iter().zip(&sums).map(worth).collect_vec()
        });
        let threats = codes.iter().enumerate().map(|(slot, code)| {
            BySide::from_fn(|side| {
                let through = windows.iter().zip(&worths[side]).filter(|(window, _)| window.slots.contains(&slot));
                let total = N::total(through.map(|(_, worth)| worth.clone()));
                let rows = bind("rows", total * code.clone().reaches(1).negated());
                bind("threat", self.threat(&rows))
            })
        });
        let full = self.base.pow(self.top as u32 + 1);
        let lines = worths.x.iter().zip(&worths.o).map(|(x, o)| (x.clone() + o.clone()).reaches(full));
        (threats.collect(), lines.collect())
    }

    fn threat<N: Number>(&self, rows: &N) -> N {
        let weights = self.weights;
        // The worth of a window that the mark would leave `short` of a line.
        let worth = |short: i32| u32::try_from(self.top - short).ok().map(|power| self.base.pow(power));
        let counted = [(4, 5, weights.one), (3, 4, weights.two)].into_iter().filter_map(|(short, most, weight)| {
            Some(rows.clone().quotient(worth(short)?).lesser(most.into()) * weight)
        });
        // Under gravity a row forces nothing until it can be played, so only a full line has units.
        let unit = if self.rules.gravity { 0 } else { UNIT };
        let steps = [
            (2, 1, weights.three),
            (2, 2, weights.open_three + 2 * unit),
            (2, 3, weights.free_three),
            (1, 1, weights.four + unit),
            (1, 2, weights.open_four + 3 * unit),
            (0, 1, LINE - 6 * unit),
        ];
        let stepped = steps
            .into_iter()
            .filter_map(|(short, windows, weight)| Some(rows.clone().reaches(worth(short)? * windows) * weight));
        N::total(counted.chain(stepped))
    }

    pub fn makes_line<N: Number>(threat: &N) -> N {
        threat.clone().reaches(LINE)
    }

    /// 0 for a cell that cannot be played. The computer takes a cell whose score is within the slack of the best.
    pub fn score<N: Number>(&self, playable: &N, own: &Prospect<N>, other: &Prospect<N>, skill: &Skill<N>) -> N {
        let (tactics, judgement) = (skill.tactics.clone(), skill.judgement.clone());
        let merit = if self.rules.misere {
            // Keep out of one's own rows, and leave the other side the cells that it cannot use.
            let crowding = (own.threat.clone() + other.threat.clone()).lesser(TIER.into());
            Self::makes_line(&own.threat).negated() * (tactics * TIER + judgement * (N::from(TIER) - crowding))
        } else {
            let urgent = (Self::makes_line(&own.threat) * 9).greater(Self::makes_line(&other.threat) * 8);
            (tactics * urgent * TIER).greater(judgement * self.quiet_merit(own, other))
        };
        playable.clone() * (merit + FLOOR)
    }

    fn quiet_merit<N: Number>(&self, own: &Prospect<N>, other: &Prospect<N>) -> N {
        let weights = self.weights;
        let points = |threat: &N| threat.clone().remainder(UNIT);
        let weighted = |threat: &N, weight: i32| points(threat) * (points(threat) * weights.crossing + weight);
        let pressure = other.threat.clone() * weights.pressure;
        let gains = weighted(&own.threat, weights.attack) + weighted(&other.threat, weights.defence) + pressure;
        let rows = gains.quotient(32);
        if !self.rules.gravity {
            let tier = |prospect: &Prospect<N>, threat: i32, tier: i32| prospect.threat.clone().reaches(threat) * tier;
            let tiers = tier(own, UNSTOPPABLE, 4).greater(tier(other, UNSTOPPABLE, 3));
            return tiers.greater(tier(own, DOUBLE, 2)).greater(tier(other, DOUBLE, 1)) * TIER + rows;
        }
        // A threat that nobody can play yet forces nothing, so under gravity only playable wins make a double threat.
        let forks = |prospect: &Prospect<N>, tier: i32| prospect.playable_wins.clone().reaches(2) * tier;
        let keeps_own_win = Self::makes_line(&own.above).negated();
        let tier = forks(own, 4).greater(forks(other, 3)).greater(keeps_own_win * 2).greater(1.into());
        Self::makes_line(&other.above).negated() * (tier * TIER + rows)
    }

    /// Why a move with this score was chosen.
    pub fn reason(&self, score: i32) -> &'static str {
        let tier = (score - FLOOR + TIER / 2).div_euclid(TIER);
        match (tier, self.rules.misere, self.rules.gravity) {
            (0, true, _) => "Every move makes a line.",
            (_, true, _) => "It makes no line, and keeps clearest of the rows of both sides.",
            (9.., ..) => "It wins.",
            (8, ..) => "It blocks a win.",
            (4, ..) => "It makes a double threat that cannot be stopped.",
            (3, ..) => "It stops a double threat.",
            (2, _, false) => "It opens two rows at once.",
            (1, _, false) => "It stops two rows from opening at once.",
            (0, _, true) => "Every move opens a win for the other side.",
            _ => "It does most for its own rows and against the other side's.",
        }
    }
}
