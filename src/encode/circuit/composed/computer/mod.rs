//! The computer's move: every move that the rules can allow gets a score, and the greatest is played.
//!
//! A score is a tier from [`tactics`], then the weighted [`features`] of the move, then noise.

mod features;
mod measure;
pub(super) mod recall;
mod tactics;

use itertools::Itertools;

use super::super::log::{NOISE, number, sign};
use super::super::wiring::Wiring;
use super::endings::Verdicts;
use super::scans::rings;
use super::turn::Offer;
use super::{Wires, guards, target};
use crate::game::program::Action;
use crate::game::{Cell, Game, Move, Side};
use crate::gates::{Expr, Gates, Graph, Var};
use crate::opponent::features::{Feature, Scoring};
use crate::opponent::scoring::Number;
use features::Features;
use tactics::{Impact, Tactics};

/// What the computer thinks of one move, for `inspect` and for fitting weights.
#[derive(Clone, Debug)]
pub struct Considered {
    pub legal: Move,
    /// Without noise. 0 unless the move can be made this way.
    pub score: Expr,
    /// Empty unless the scoring asks for them.
    pub features: Vec<(Feature, Expr)>,
}

/// An action on known cells, or whatever capture one lane of a ring allows.
struct Choice {
    from: Option<Cell>,
    to: Expr,
    /// The cells that `to` can name.
    targets: Vec<Cell>,
    action: Expr,
    /// 1 when its piece may move, or its cell is open. Otherwise its gates do not run.
    gate: Expr,
    /// 1 if it is legal, given that.
    is_open: Expr,
    tier: Expr,
    features: Vec<(Feature, Expr)>,
}

pub(super) fn build(
    graph: &mut Graph<Wiring>,
    wires: &Wires<'_>,
    offer: &Offer,
    verdicts: &Verdicts,
    scoring: &Scoring,
    recalled: &Expr,
    side: Side,
) -> Vec<Considered> {
    let log = wires.log;
    let thinking = || log.computer().when_is(wires.roles.next, sign(side));
    let note = "What several moves need to know. A --change is how one write would alter a count of patterns.";
    let (candidates, level) = graph.block(thinking().note(note), |gates| {
        let is_opening = Scoring::is_opening(wires.game, wires.counts.x.get() + wires.counts.o);
        let level =
            scoring.level(&log.skill, is_opening, &mut |name, value| gates.bind(format_args!("{name}-{side}"), value));
        (candidates(gates, wires, offer, verdicts, scoring, side), level)
    });

    let (mut considered, mut scores) = (Vec::new(), Vec::new());
    for (gate, group) in &candidates.iter().chunk_by(|candidate| &candidate.gate) {
        let Expr::Var(gate) = *gate else { continue };
        let note = "The --score of each move of a piece that may move, or on a cell that is open. The rest stay at 0.";
        let group = group.collect_vec();
        let label = format!("For {}.", group.iter().map(|choice| choice.name(wires.game)).format(", "));
        graph.block(thinking().when_is(gate, 1).note(note).label(label), |gates| {
            for candidate in group {
                let sure = scoring.score(&candidate.tier, &candidate.features, &level);
                let score = gates.graph.local(format_args!("score-{side}#"), 0);
                let noise = log.noise(scores.len(), NOISE);
                gates.set(score, candidate.is_open.clone() * (sure + noise.clone()));
                scores.push((score, candidate));
                considered.extend(candidate.considered((score.get() - noise).at_least(0), scoring));
            }
        });
    }

    let note = "The move with the top score, as (action × cells + from + 1) × cells + to, unless the book has another.";
    graph.block(thinking().note(note), |gates| {
        let floor = gates.bind(format_args!("runner-up-{side}"), Expr::any(scores.iter().map(|&(score, _)| score)) - 1);
        let packed = |(score, it): &(Var, &Choice)| {
            (score.get() - floor.clone()).positive() * pack(wires.game, it.action.clone(), it.from, it.to.clone())
        };
        let unbooked = Expr::any(scores.iter().map(packed)) * recalled.clone().positive().not();
        let best = gates.bind(format_args!("best-{side}"), Expr::any([unbooked, (recalled.clone() - 1).at_least(0)]));
        unpack(gates, wires, best);
    });
    considered
}

/// A move as one number.
fn pack<N: Number>(game: &Game, action: N, from: Option<Cell>, to: N) -> N {
    let cells = game.grid().area() as i32 + 1;
    (action * cells + from.map_or(0, |from| number(from) + 1)) * if game.traits.moves_pieces { cells } else { 0 } + to
}

fn unpack(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, packed: Expr) {
    let cells = wires.game.grid().area() as i32 + 1;
    gates.set(wires.log.at, packed.clone().remainder(cells));
    if wires.game.traits.moves_pieces {
        gates.set(wires.from, packed.clone().quotient(cells).remainder(cells) - 1);
        gates.set(wires.action, packed.quotient(cells * cells).at_least(0).at_most(super::action::LAST));
    }
}

fn candidates(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    offer: &Offer,
    verdicts: &Verdicts,
    scoring: &Scoring,
    side: Side,
) -> Vec<Choice> {
    let mut tactics = Tactics::new(gates, wires, verdicts.groups.as_ref(), side);
    let mut features = Features::new(gates, wires, scoring, side, verdicts.ways_back[side].clone());
    let known = |&action: &&Action| {
        let (impact, to) = (Impact::new(gates, wires, action), target(action));
        let (gate, is_open) = match action.from {
            Some(from) => {
                (&offer.movable[from.index()], guards::is_open(gates, wires, action).and(offer.allows(action)))
            }
            None => (&offer.open[to.index()], Expr::TRUE),
        };
        Choice {
            from: action.from,
            to: number(to).into(),
            targets: vec![to],
            action: wires.drawn_as(action),
            gate: gate.clone(),
            is_open,
            tier: tactics.tier(gates, &impact),
            features: features.of_known(gates, &impact, &mut tactics),
        }
    };
    let mut candidates = wires.actions[side].iter().map(known).collect_vec();
    for capture in rings::Danger::new(wires, side).captures(gates) {
        let impact = Impact::new(gates, wires, capture.action);
        let tier = tactics.tier(gates, &impact);
        candidates.push(Choice {
            features: features.of_slide(gates, &capture),
            from: Some(capture.from),
            gate: offer.movable[capture.from.index()].clone(),
            is_open: capture.is_open.and(offer.allows(capture.action)),
            to: capture.to,
            targets: capture.targets,
            action: wires.drawn_as(capture.action),
            tier: gates.bind("capture-tier#", tier),
        });
    }
    candidates.sort_by_key(|candidate| candidate.from);
    candidates
}

impl Choice {
    fn name(&self, game: &Game) -> String {
        match self.targets[..] {
            [to] => Move { from: self.from, to }.name(game.grid()),
            _ => "a loop".into(),
        }
    }

    fn considered<'a>(&'a self, score: Expr, scoring: &'a Scoring) -> impl Iterator<Item = Considered> + 'a {
        self.targets.iter().map(move |&to| Considered {
            legal: Move { from: self.from, to },
            score: self.to.clone().equals(number(to)) * score.clone(),
            features: if scoring.shows_features() { self.features.clone() } else { Vec::new() },
        })
    }
}
