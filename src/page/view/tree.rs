//! The lengths and times by which layout searches a tree.

use crate::encode::circuit::Machine;
use crate::encode::circuit::tree::EVEN;
use crate::spec::TreeShape;

/// In pixels, what one branch differs from the next by. It outlasts rounding at the least zoom.
const UNIT: i32 = 8;
/// In milliseconds: the wait before the first branch, in which the person's move is painted, and the time for them all.
const HEAD_START: i32 = 90;
const THINKING: i32 = 330;
/// The ticks of a clock are this many pixels apart.
const TICK: i32 = 10;

pub(super) struct TreeLayout {
    pub shape: TreeShape,
    pub unit: i32,
    pub head_start: i32,
    pub thinking: i32,
    pub tick: i32,
}

impl TreeLayout {
    pub fn of(machine: &Machine) -> Option<Self> {
        let shape = machine.look_ahead()?.shape.clone();
        Some(Self { shape, unit: UNIT, head_start: HEAD_START, thinking: THINKING, tick: TICK })
    }

    /// The length of one point of loss, which has room for a unit of every branch.
    pub fn step(&self) -> i32 {
        self.unit * i32::from(TreeShape::MOST_MOVES)
    }

    /// Longer than any loss.
    pub fn span(&self) -> i32 {
        2 * EVEN * self.step()
    }

    pub fn answers(&self) -> i32 {
        self.shape.width(1).into()
    }

    pub fn widest(&self) -> i32 {
        self.shape.widest().into()
    }

    /// The computer's own moves.
    pub fn moves(&self) -> i32 {
        self.shape.width(0).into()
    }

    /// A query that holds from this tick on.
    pub fn after(&self, tick: i32) -> String {
        format!("@container ticks (inline-size > {}px)", tick * TICK + TICK / 2)
    }

    /// The values of `--tries` under which the try with this number is made.
    pub fn tries_with(&self, number: i32) -> Vec<i32> {
        (number + 1..=self.widest()).collect()
    }
}
