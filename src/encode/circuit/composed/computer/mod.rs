//! The computer's move: every move that the rules can allow gets a score, and the greatest is played.
//!
//! A score is a tier from [`tactics`], then the weighted [`features`] of the move, then noise.

mod aspects;
mod blocks;
mod facing;
mod features;
mod gains;
mod measure;
pub(super) mod recall;
mod tactics;

use itertools::Itertools;

use super::super::log::{Log, NOISE, number, sign};
use super::super::tree::{Judgement, Offers};
use super::super::wiring::Wiring;
use super::connect::Groups;
use super::scans::rings;
use super::turn::Offer;
use super::{Wires, guards, target};
use crate::game::program::Action;
use crate::game::{BySide, Cell, Game, Move, Side};
use crate::gates::{Expr, Gates, Graph, Var};
use crate::opponent::ahead::Aspect;
use crate::opponent::features::{Feature, SHARPEST, Scoring};
use crate::opponent::scoring::Number;
use crate::opponent::tier::Tiers;
use facing::Facing;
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

/// What the computer's gates hand back.
#[derive(Default)]
pub(super) struct Computer {
    /// By the side of the rules that it plays.
    pub considered: BySide<Vec<Considered>>,
    pub aspects: Vec<(Aspect, Expr)>,
}

/// What the scores of one side are made from.
struct Outlook<'a> {
    wires: &'a Wires<'a>,
    offer: &'a Offer,
    groups: Option<&'a Groups>,
    side: Side,
    /// Where they apply.
    thinking: Wiring,
}

/// `sides` are those of the rules that it may have to play.
pub(super) fn build(
    graph: &mut Graph<Wiring>,
    wires: &Wires<'_>,
    (offer, groups): (&Offer, Option<&Groups>),
    scoring: &Scoring,
    recalled: &Expr,
    sides: &[Side],
) -> Computer {
    if sides.is_empty() {
        return Computer::default();
    }
    let (log, offers) = (wires.log, Offers::new(graph, wires.log));
    let facing = Facing::of(wires).filter(|_| sides.len() > 1);
    let mut computer = Computer::default();
    if let Some(facing) = facing {
        let (wires, offer, groups) = facing.view(graph, wires, offer, groups);
        let outlook =
            Outlook { wires: &wires, offer: &offer, groups: groups.as_ref(), side: Side::O, thinking: log.computer() };
        let (seen, aspects) = outlook.score(graph, scoring, &offers);
        let of = |side: Side, it: &Considered| Considered {
            legal: if side == Side::X { facing.real(it.legal) } else { it.legal },
            score: it.score.clone() * facing.plays(side),
            features: it.features.clone(),
        };
        computer =
            Computer { considered: BySide::from_fn(|side| seen.iter().map(|it| of(side, it)).collect()), aspects };
    }
    for &side in sides.iter().filter(|_| facing.is_none()) {
        let thinking = log.computer().when_is(wires.roles.next, sign(side));
        let (considered, aspects) = Outlook { wires, offer, groups, side, thinking }.score(graph, scoring, &offers);
        computer.considered[side] = considered;
        computer
            .aspects
            .extend(aspects.into_iter().map(|(aspect, amount)| (aspect, amount * Log::is(wires.roles.next, side))));
    }

    let note = "The move is the --offer that is wanted, unless the book has another.";
    graph.block(log.computer_or_try().note(note), |gates| {
        let is_unbooked = recalled.clone().positive().not();
        let unbooked = offers.chosen(gates, log) * is_unbooked.clone();
        let best = gates.bind("best", Expr::any([unbooked, (recalled.clone() - 1).at_least(0)]));
        unpack(gates, wires, best, |gates, cell| match facing {
            Some(facing) => facing.real_cell(gates, cell, is_unbooked.clone()),
            None => cell,
        });
    });
    if let Some(tree) = &log.tree {
        let scores = offers.groups.iter().map(|offer| offer.score.get()).collect_vec();
        let note = "The --place of each offer among the others, from 0 for the best.";
        graph.block(log.computer().note(note), |gates| offers.rank(gates, &scores, &Tiers::FEATURES));
        let by_aspect =
            computer.aspects.into_iter().sorted_by_key(|(aspect, _)| *aspect).chunk_by(|(aspect, _)| *aspect);
        let aspects =
            by_aspect.into_iter().map(|(aspect, amounts)| (aspect, Expr::sum(amounts.map(|it| it.1)))).collect();
        // Where nothing is ever taken, no move is more urgent than another.
        let is_urgent = if wires.game.traits.takes_pieces && wires.game.traits.is_plain {
            wires.action.get().reaches(super::action::TAKE)
        } else {
            Expr::TRUE
        };
        computer.aspects = tree.build(
            graph,
            log,
            &offers,
            Judgement { tiers: Tiers::FEATURES, sharpness: SHARPEST, is_urgent, aspects },
        );
    }
    computer
}

impl Outlook<'_> {
    /// Scores every move, and fills the offers. Returns the moves, and for a tree the aspects of the position.
    fn score(
        &self,
        graph: &mut Graph<Wiring>,
        scoring: &Scoring,
        offers: &Offers,
    ) -> (Vec<Considered>, Vec<(Aspect, Expr)>) {
        let Self { wires, offer, groups, side, .. } = *self;
        let (log, thinking) = (wires.log, || self.thinking.clone());
        let note = "What several moves need to know. A --change is how one write would alter a count of patterns.";
        let (candidates, level, aspects) = graph.block(thinking().note(note), |gates| {
            let level = scoring.level(&log.skill, &mut |name, value| gates.bind(format_args!("{name}-{side}"), value));
            let mut features = Features::new(gates, wires, scoring, side);
            let candidates = candidates(gates, offer, groups, &mut features);
            (candidates, level, log.tree.iter().flat_map(|_| aspects::of(gates, &mut features, offer)).collect())
        });

        let (mut considered, mut scores) = (Vec::new(), Vec::new());
        for (gate, group) in &candidates.iter().chunk_by(|candidate| &candidate.gate) {
            let Expr::Var(gate) = *gate else { continue };
            let note =
                "The --score of each move of a piece that may move, or on a cell that is open. The rest stay at 0.";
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

        let note = "An --offer is the move with the --top score, as (action × cells + from + 1) × cells + to.";
        graph.block(thinking().note(note), |gates| {
            for (offer, share) in offers.deal(&scores) {
                gates.set(offer.score, Expr::any(share.iter().map(|(_, (score, _))| *score)));
                let floor = gates.bind("runner-up#", offer.score.get() - 1);
                let packed = |(_, (score, it)): &(usize, &(Var, &Choice))| {
                    (score.get() - floor.clone()).positive()
                        * pack(wires.game, it.action.clone(), it.from, it.to.clone())
                };
                gates.set(offer.packed, Expr::any(share.iter().map(packed)));
            }
        });
        (considered, aspects)
    }
}

/// A move as one number.
fn pack<N: Number>(game: &Game, action: N, from: Option<Cell>, to: N) -> N {
    let cells = game.grid().area() as i32 + 1;
    (action * cells + from.map_or(0, |from| number(from) + 1)) * if game.traits.moves_pieces { cells } else { 0 } + to
}

/// `real` turns a cell back from the computer's view.
fn unpack(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    packed: Expr,
    real: impl Fn(&mut Gates<'_, Wiring>, Expr) -> Expr,
) {
    let cells = wires.game.grid().area() as i32 + 1;
    let to = real(gates, packed.clone().remainder(cells));
    gates.set(wires.log.at, to);
    if wires.game.traits.moves_pieces {
        let from = real(gates, packed.clone().quotient(cells).remainder(cells) - 1);
        gates.set(wires.from, from);
        gates.set(wires.action, packed.quotient(cells * cells).at_least(0).at_most(super::action::LAST));
    }
}

fn candidates(
    gates: &mut Gates<'_, Wiring>,
    offer: &Offer,
    groups: Option<&Groups>,
    features: &mut Features<'_>,
) -> Vec<Choice> {
    let (wires, side) = (features.wires, features.side);
    let mut tactics = Tactics::new(gates, wires, groups, side);
    let known = |&action: &&Action| {
        let (impact, to) = (Impact::new(gates, wires, action), target(action));
        let (gate, is_open) = match action.from {
            Some(from) => {
                (&offer.movable[from.index()], guards::is_open(gates, wires, action).and(offer.allows(action)))
            }
            None if wires.actions_from(side, None).filter(|it| target(it) == to).count() > 1 => {
                (&offer.open[to.index()], guards::is_open(gates, wires, action).and(offer.allows(action)))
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
            [to] => Move::new(self.from, to).name(game.grid()),
            _ => "a loop".into(),
        }
    }

    fn considered<'a>(&'a self, score: Expr, scoring: &'a Scoring) -> impl Iterator<Item = Considered> + 'a {
        self.targets.iter().map(move |&to| Considered {
            legal: Move::new(self.from, to),
            score: self.to.clone().equals(number(to)) * score.clone(),
            features: if scoring.shows_features() { self.features.clone() } else { Vec::new() },
        })
    }
}
