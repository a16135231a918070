//! The tunable part of the evaluation function. `cargo bench --bench tune` searches for better values.

use crate::game::LineRules;

/// Rows are named as in five in a row, after the mark is placed: a "four" is one mark short of a line.
/// The first seven add up along one direction; `four` may be negative, as a four spends a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    /// For each window of a lone mark, up to five.
    pub one: i32,
    /// For each window of a two, up to four.
    pub two: i32,
    pub three: i32,
    /// More for a three in two windows, which is open.
    pub open_three: i32,
    /// More again for three windows.
    pub free_three: i32,
    pub four: i32,
    pub open_four: i32,
    /// The rest are in 32nds of a score. What a point of the mover's own counts.
    pub attack: i32,
    /// What a point of the other side's counts.
    pub defence: i32,
    /// What the square of either side's points counts, which rewards rows that cross.
    pub crossing: i32,
    /// What the other side's whole threat counts, units included.
    pub pressure: i32,
    /// Moves within this many whole points of the best score are equally likely, so that games vary.
    pub slack: i32,
}

const _: () = assert!(Weights::FREE.is_in_range() && Weights::GRAVITY.is_in_range());

impl Weights {
    pub const FREE: Weights = Weights {
        one: 3,
        two: 10,
        three: 0,
        open_three: 25,
        free_three: 21,
        four: -15,
        open_four: 40,
        attack: 220,
        defence: 22,
        crossing: 1,
        pressure: 2,
        slack: 4,
    };

    pub const GRAVITY: Weights = Weights {
        one: 0,
        two: 9,
        three: 0,
        open_three: 18,
        free_three: 9,
        four: 0,
        open_four: 0,
        attack: 320,
        defence: 192,
        crossing: 0,
        pressure: 0,
        slack: 10,
    };

    /// Whether points stay below a threat's units, and weighted points below half a tier.
    pub const fn is_in_range(self) -> bool {
        let low = 5 * self.one + 4 * self.two + self.three;
        let open = low + self.open_three + self.free_three;
        let rising = self.one | self.two | self.three | self.open_three | self.free_three | self.open_four >= 0;
        let weights = self.attack | self.defence | self.crossing | self.pressure >= 0;
        let most = 4 * (open + self.four + self.open_four);
        let weighted = most * (2 * most * self.crossing + self.attack + self.defence) + 24_000 * self.pressure;
        let bounded = weighted < 32 * 50_000;
        rising
            && weights
            && bounded
            && open <= 249
            && open + self.four >= 0
            && self.four + self.open_four >= 0
            && most < 1000
    }

    pub fn for_rules(rules: LineRules) -> Weights {
        if rules.gravity { Self::GRAVITY } else { Self::FREE }
    }
}
