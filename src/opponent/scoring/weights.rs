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
    /// How much the mover's own rows count.
    pub attack: i32,
    /// How much spoiling the other side's rows counts.
    pub defence: i32,
    /// Under gravity, how much the mover's rows through the cell above count against a move.
    pub own_above: i32,
    /// Likewise for the other side's rows.
    pub other_above: i32,
    /// Moves within this of the best score are equally likely, so that games vary.
    pub slack: i32,
}

const _: () = assert!(Weights::FREE.is_in_range() && Weights::GRAVITY.is_in_range());

impl Weights {
    pub const FREE: Weights = Weights {
        one: 1,
        two: 8,
        three: 10,
        open_three: 25,
        free_three: 10,
        four: 0,
        open_four: 40,
        attack: 10,
        defence: 8,
        own_above: 0,
        other_above: 0,
        slack: 4,
    };

    pub const GRAVITY: Weights = Weights {
        one: 0,
        two: 4,
        three: 6,
        open_three: 8,
        free_three: 6,
        four: 20,
        open_four: 20,
        attack: 10,
        defence: 8,
        own_above: 2,
        other_above: 4,
        slack: 16,
    };

    /// Whether points stay below a threat's units, and weighted points below half a tier.
    pub const fn is_in_range(self) -> bool {
        let low = 5 * self.one + 4 * self.two + self.three;
        let open = low + self.open_three + self.free_three;
        let rising = self.one | self.two | self.three | self.open_three | self.free_three | self.open_four >= 0;
        let weights = self.attack | self.defence | self.own_above | self.other_above >= 0;
        let bounded = self.attack + self.defence <= 48 && self.own_above + self.other_above <= 48;
        rising && weights && bounded && open <= 249 && open + self.four >= 0 && open + self.four + self.open_four <= 249
    }

    pub fn for_rules(rules: LineRules) -> Weights {
        if rules.gravity { Self::GRAVITY } else { Self::FREE }
    }
}
