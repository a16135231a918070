//! The features of a large board without gravity. Rows are named as in five in a row, after the mark is placed.
//!
//! Along one track, each cell gets a *threat* for each side: its strength times [`STRENGTH`], plus the merit of the
//! mark for that side, attack and defence together. A cell's four threats add up, so rows that cross count as one
//! stronger threat. A small row has strength 1, an open three 10, a four 15 and an open four 25. So 21 is two open
//! threes and a small row, and 25 or more cannot be stopped.

use itertools::Itertools;

use super::GATE_LIMIT;
use super::Number;
use super::ranking::{Prospect, Ranking, Skill, marks, overlong};
use crate::game::{BySide, Cell, LineGame, LineRules, Side, Square, Window};
use crate::opponent::ahead::Aspect;
use crate::opponent::tier::{Tier, Tiers};
use crate::opponent::weights::Weights;

/// Four tracks' merits stay below this.
const STRENGTH: i32 = 2000;
const UNSTOPPABLE: i32 = 25;
/// More than four open fours.
const LINE: i32 = 101;

/// A row: its name, the marks by which it falls short of a line, in how many windows, and the strength that it adds
/// to the row before. A cell that has one has all those before it.
const ROWS: [(&str, i32, i32, i32); 12] = [
    ("one-in-3-windows", 4, 3, 0),
    ("one-in-5-windows", 4, 5, 0),
    ("two", 3, 1, 0),
    ("two-in-2-windows", 3, 2, 1),
    ("two-in-3-windows", 3, 3, 0),
    ("two-in-4-windows", 3, 4, 0),
    ("three", 2, 1, 0),
    ("open-three", 2, 2, 9),
    ("three-in-3-windows", 2, 3, 0),
    ("four", 1, 1, 5),
    ("open-four", 1, 2, 10),
    ("line", 0, 1, LINE - UNSTOPPABLE),
];
/// The rows with a weight. A line needs none, as it is a tier.
const WEIGHED_ROWS: usize = 11;

/// Rows that cross: a name, and the strength from which a cell has it.
const CROSSINGS: [(&str, i32); 7] = [
    ("two-small-rows", 2),
    ("three-small-rows", 3),
    ("open-three-and-a-small-row", 11),
    ("open-three-and-two-small-rows", 12),
    ("four-or-more", 15),
    ("four-and-a-small-row", 16),
    ("two-open-threes", 20),
];

/// A value counts the cells with threats of these strengths, and asks of the rarer ones only whether there is any.
const COUNTED: [i32; 5] = [1, 2, 10, 11, 15];
const RARE: [i32; 5] = [10, 16, 20, UNSTOPPABLE, LINE];

/// With few marks on the board most cells score alike, and the slack of `medium` would cover them all. So that its
/// opening stays near the action, it starts with the slack of `hard`, and gains this much with each mark.
const SLACK_A_MARK: i32 = 5;

const ROLES: [&str; 2] = ["own", "other"];

#[derive(Clone, Debug)]
pub struct Rows {
    rules: LineRules,
    pub ranking: Ranking,
    /// More than the windows through a slot, so that a sum of powers counts the windows of each fullness apart.
    base: i32,
    /// The power of a window that lacks one mark.
    top: i32,
    /// For the mover's rows, and for the other side's.
    rows: [[i32; WEIGHED_ROWS]; 2],
    crossings: [[i32; CROSSINGS.len()]; 2],
    /// Keeps a track's merit from falling below 0.
    lift: i32,
}

impl Rows {
    pub fn new(game: &LineGame, weights: &Weights) -> Self {
        let length = game.rules.length as i32;
        let base = (length + 1).max(8);
        let fits = |top: &i32| i64::from(length) * i64::from(base).pow(*top as u32 + 1) <= GATE_LIMIT.into();
        let top = (1..=4).rev().find(fits).unwrap_or(1);
        // Weights too large for a threat to hold are all scaled down alike.
        let scaled = |percent: i32| {
            let weight = |role: &str, name: &str| weights.of(&format!("{role}-{name}")) * percent / 100;
            let rows = ROLES.map(|role| std::array::from_fn(|row| weight(role, ROWS[row].0)));
            let crossings = ROLES.map(|role| CROSSINGS.map(|(name, _)| weight(role, name)));
            let (low, high) = rows.iter().map(extremes).fold((0, 0), |sum, each| (sum.0 + each.0, sum.1 + each.1));
            let scaled =
                Self { rules: game.rules, ranking: Ranking::new(game), base, top, rows, crossings, lift: -low };
            let swing: i32 = rows.as_flattened().iter().map(|weight| weight.abs()).sum();
            (high - low < STRENGTH / 4 && swing < STRENGTH).then_some(scaled)
        };
        (0..=100).rev().find_map(scaled).expect("weights of 0 fit")
    }

    pub fn feature_names() -> Vec<String> {
        let names = ROWS[..WEIGHED_ROWS].iter().map(|row| row.0).chain(CROSSINGS.map(|crossing| crossing.0));
        ROLES.iter().cartesian_product(names).map(|(role, name)| format!("{role}-{name}")).collect()
    }

    /// Where fitting starts: every row is worth a little more than the one before.
    pub fn naive_weights() -> Weights {
        Weights(Self::feature_names().into_iter().map(|name| (name, 6)).collect())
    }

    /// The features of a cell, given its [`Rows::rows`] along each track, as `side` sees them.
    pub fn features(&self, tracks: &[BySide<i32>], side: Side) -> Vec<i32> {
        let of = |side: Side| {
            let counts = (0..ROWS.len()).map(|row| tracks.iter().map(|rows| self.has(&rows[side], row)).sum());
            let counts: Vec<i32> = counts.collect();
            let strength: i32 = counts.iter().zip(ROWS).map(|(count, row)| count * row.3).sum();
            counts.into_iter().take(WEIGHED_ROWS).chain(CROSSINGS.map(|(_, least)| strength.reaches(least)))
        };
        of(side).chain(of(!side)).collect()
    }

    /// For one track of cell codes, each window's worth to each side: a power of the base, by its marks.
    /// `bind` is given each value that is read more than once.
    pub fn worths<N: Number>(
        &self,
        codes: &[N],
        windows: &[Window],
        bind: &mut impl FnMut(&str, N) -> N,
    ) -> Vec<BySide<N>> {
        let worth = |window: &Window| {
            let sum = bind("window", N::total(window.slots.iter().map(|&slot| codes[slot].clone())));
            BySide::from_fn(|side| {
                let flanks = window.flanks.iter().filter(|_| self.rules.exact);
                let marks = marks(&sum, side) - N::total(flanks.map(|&slot| overlong(&codes[slot], side)));
                let power = (marks + (self.top + 1 - self.rules.length as i32)).lesser((self.top + 1).into());
                bind("worth", power.power_of(self.base))
            })
        };
        windows.iter().map(worth).collect()
    }

    pub fn is_line<N: Number>(&self, worth: &BySide<N>) -> N {
        (worth.x.clone() + worth.o.clone()).reaches(self.base.pow(self.top as u32 + 1))
    }

    /// The worth of all windows through a slot, or 0 if it is taken.
    pub fn rows<N: Number>(codes: &[N], windows: &[Window], worths: &[BySide<N>], slot: usize) -> BySide<N> {
        BySide::from_fn(|side| {
            let through = windows.iter().zip(worths).filter(|(window, _)| window.slots.contains(&slot));
            N::total(through.map(|(_, worth)| worth[side].clone())) * codes[slot].clone().reaches(1).not()
        })
    }

    /// Whether a mark would make this row or a better one. A line too long to tell the lesser rows apart has only
    /// the better.
    fn has<N: Number>(&self, rows: &N, row: usize) -> N {
        let (_, short, windows, _) = ROWS[row];
        rows.clone().reaches(u32::try_from(self.top - short).map_or(1, |power| self.base.pow(power) * windows))
    }

    pub fn threat<N: Number>(&self, rows: &BySide<N>, side: Side) -> N {
        let weight = |role: usize, row: usize| self.rows[role].get(row).copied().unwrap_or(0);
        let own = (0..ROWS.len()).map(|row| self.has(&rows[side], row) * (ROWS[row].3 * STRENGTH + weight(0, row)));
        let other = (0..WEIGHED_ROWS).map(|row| self.has(&rows[!side], row) * weight(1, row));
        N::total(own.chain(other)) + self.lift
    }

    /// On a bare board every cell away from the edges scores alike, but above `easy` a player opens in the centre.
    pub fn opening(game: &LineGame) -> Option<Cell> {
        let grid = game.start.grid();
        let is_bare = grid.cells().all(|cell| game.start[cell] == Square::Empty);
        (is_bare && !game.rules.misere).then(|| Cell((grid.rows / 2 * grid.columns + grid.columns / 2) as u16))
    }

    pub fn slack<N: Number>(&self, skill: &Skill<N>, marks: N) -> N {
        let usual = self.ranking.slack(skill);
        let opening = marks * SLACK_A_MARK + self.ranking.slack(&Skill::HARD);
        N::either(&skill.tactics, usual.clone().lesser(opening), usual)
    }

    /// From the sums of each cell's threats for one side, which is the mover if `own`.
    pub fn aspects<N: Number>(threats: &[N], own: bool, bind: &mut impl FnMut(&str, N) -> N) -> Vec<(Aspect, N)> {
        let strongest = bind("strongest", N::most(threats.iter().cloned()));
        let count = |strength: i32| N::total(threats.iter().map(|threat| threat.clone().reaches(strength * STRENGTH)));
        let counted = COUNTED.map(|strength| (Aspect::Threats { own, strength }, count(strength)));
        let rare =
            RARE.map(|strength| (Aspect::Threat { own, strength }, strongest.clone().reaches(strength * STRENGTH)));
        // One cell that makes a line can be blocked, but not two.
        let lines = (!own).then(|| (Aspect::Threats { own, strength: LINE }, count(LINE)));
        counted.into_iter().chain(rare).chain(lines).collect()
    }

    /// From the sums of a cell's threats, for the mover and for the other side.
    #[inline]
    pub fn score<N: Number>(&self, playable: N, own: &N, other: &N, skill: &Skill<N>) -> N {
        let reaches = |threat: &N, strength: i32| threat.clone().reaches(strength * STRENGTH);
        let mut merit = own.clone().remainder(STRENGTH);
        for (threat, weights) in [(own, &self.crossings[0]), (other, &self.crossings[1])] {
            for (crossing, &weight) in CROSSINGS.iter().zip(weights) {
                merit = merit + reaches(threat, crossing.1) * weight;
            }
        }
        let caution = Tiers::LINES.when(Tier::StopsFork, reaches(other, UNSTOPPABLE));
        let forks = Tiers::LINES.when(Tier::Forks, reaches(own, UNSTOPPABLE));
        // On a ladder `hard` has tactics too, so the page need not say it twice.
        let foresight = if self.ranking.is_ladder { forks } else { forks.greater(caution.clone()) };
        let (makes_line, blocks_line) = (reaches(own, LINE), reaches(other, LINE));
        self.ranking.score(Prospect { playable, makes_line, blocks_line, foresight, caution, merit }, skill)
    }
}

/// The least and the greatest that the first few of `steps` add up to.
fn extremes(steps: &[i32; WEIGHED_ROWS]) -> (i32, i32) {
    let sums = (0..=steps.len()).map(|count| steps[..count].iter().sum::<i32>());
    sums.minmax().into_option().unwrap_or_default()
}
