//! Fits the value of a position, by temporal differences (Sutton, 1988).
//!
//! The score plays itself on the page's own gates. Each position's value is then drawn towards a blend of the values
//! that followed it and of the game's result.

use itertools::{Itertools, izip};

use super::fit::{Descent, exp};
use crate::encode::circuit::tree::Node;
use crate::encode::circuit::{Machine, Session};
use crate::game::{Outcome, Side};
use crate::opponent::ahead::{Aspect, DOUBT_PARTS, POINTS};
use crate::opponent::weights::Weights;
use crate::search::Progress;
use crate::spec::{Opponent, TreeShape};

/// A game opens with this many slips, and later one move in so many is a slip: any of those that a tree could try.
const OPENING: usize = 4;
const SLIP_EVERY: u32 = 6;
/// How much of a target comes from beyond the next position.
const PATIENCE: f64 = 0.75;
const PASSES: usize = 24;
const BATCH: usize = 256;
const FIRST_STRIDE: f64 = 0.02;
/// The pull of each weight towards 0, in positions' worth.
const DECAY: f64 = 4.0;

/// A position that was met.
struct Step {
    aspects: Vec<i32>,
    mover: Side,
    /// What follows a slip says nothing of the position.
    slipped: bool,
}

struct Record {
    steps: Vec<Step>,
    /// The share of the points of `x`, unless the page ran out of plies.
    result: Option<f64>,
}

/// `machine` shows every aspect.
pub fn fit(machine: &Machine, games: u64, seed: u64, progress: Progress<'_>) -> Weights {
    let mut rng = fastrand::Rng::with_seed(seed);
    let records =
        (1..=games).filter_map(|game| play(machine, &mut rng).inspect(|_| progress(game, games))).collect_vec();
    let names = machine.aspects().iter().map(Aspect::to_string).collect_vec();
    let mut descent = Descent::new(spreads(names.len(), &records));
    for pass in 0..PASSES {
        let mut lessons = records.iter().flat_map(|record| targets(record, &descent.weights)).collect_vec();
        lessons.sort_by_cached_key(|_| rng.u32(..));
        let (stride, decay) = (FIRST_STRIDE * (PASSES - pass) as f64 / PASSES as f64, DECAY / lessons.len() as f64);
        for batch in lessons.chunks(BATCH) {
            let mut slopes = descent.weights.iter().map(|weight| -decay * weight).collect_vec();
            for (aspects, target) in batch {
                let error = (target - chance(aspects, &descent.weights)) / batch.len() as f64;
                izip!(&mut slopes, *aspects).for_each(|(slope, &amount)| *slope += error * f64::from(amount));
            }
            descent.step(slopes.into_iter(), stride);
        }
    }
    let mut weights = descent.rounded_to(&names, POINTS.into());
    weights.0.insert(Aspect::Doubt.to_string(), DOUBT_PARTS);
    weights
}

fn play(machine: &Machine, rng: &mut fastrand::Rng) -> Option<Record> {
    let (first, seed) = (Side::BOTH[rng.u32(..2) as usize], rng.u32(..machine.seeds() as u32) as usize);
    let (mut node, mut steps) = (Node::root(&Session::start(machine, Opponent::Hard, first, seed))?, Vec::new());
    while let Some(aspects) = node.aspects() {
        let slips = steps.len() < OPENING || rng.u32(..SLIP_EVERY) == 0;
        let branch = if slips { rng.u8(..TreeShape::MOST_MOVES) } else { 0 };
        steps.push(Step { aspects, mover: node.turn(), slipped: branch > 0 });
        node = node.after(branch)?.1;
    }
    let result = match node.outcome()? {
        Outcome::Won(side) => Some(f64::from(side == Side::X)),
        Outcome::Draw => Some(0.5),
        Outcome::Unfinished => None,
    };
    Some(Record { steps, result })
}

/// The share of the points that the side to move can expect.
fn chance(aspects: &[i32], weights: &[f64]) -> f64 {
    let value: f64 = izip!(aspects, weights).map(|(&amount, weight)| f64::from(amount) * weight).sum();
    let odds_against = exp(-value.abs());
    (if value < 0.0 { odds_against } else { 1.0 }) / (1.0 + odds_against)
}

/// Each position, with the share that its mover should expect.
fn targets<'r>(record: &'r Record, weights: &[f64]) -> Vec<(&'r [i32], f64)> {
    let (mut later, mut targets) = (record.result, Vec::new());
    for step in record.steps.iter().rev() {
        // The same sum turns the share of `x` into the mover's, and back.
        let turned = |share: f64| if step.mover == Side::X { share } else { 1.0 - share };
        let (own, target) = (turned(chance(&step.aspects, weights)), later.filter(|_| !step.slipped));
        targets.extend(target.map(|target| (&step.aspects[..], turned(target))));
        later = Some(target.map_or(own, |target| PATIENCE * target + (1.0 - PATIENCE) * own));
    }
    targets
}

/// The root of each aspect's mean square, and at least 1.
fn spreads(aspects: usize, records: &[Record]) -> Vec<f64> {
    let steps = records.iter().flat_map(|record| &record.steps).collect_vec();
    let squares = |aspect: usize| steps.iter().map(|step| f64::from(step.aspects[aspect].pow(2))).sum::<f64>();
    (0..aspects).map(|aspect| (squares(aspect) / steps.len() as f64).sqrt().max(1.0)).collect()
}
