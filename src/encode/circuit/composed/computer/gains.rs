//! What a move gains by its effects or by sowing, and which effects it leaves each side within reach of.

use itertools::Itertools;

use super::super::{Wires, guards, sowing, target};
use super::measure::Measure;
use super::tactics::{ActionCounts, Impact, tally, tally_after};
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::{Action, Contents, Effect, Guard, Pattern, Program, Sowing};
use crate::game::{BySide, Side};
use crate::gates::{Expr, Gates};
use crate::opponent::ahead::Aspect;
use crate::opponent::features::Feature;

/// A longer list of the ways to bring an effect about would make every move lag.
const MOST_WAYS: usize = 700;
static ALWAYS: Guard = Guard::ALWAYS;

pub(super) struct Gains<'a> {
    wires: &'a Wires<'a>,
    side: Side,
    /// The ways in which each side could bring about an effect that gains something.
    within_reach: BySide<ActionCounts<'a>>,
}

/// In pieces or points, for the side that has the effect.
fn worth(program: &Program, effect: &Effect, side: Side) -> i32 {
    let takes = effect.then.is_some_and(|stage| program.only_removes(stage));
    if effect.points > 0 {
        effect.points.into()
    } else {
        effect.cost_to(!side) - effect.cost_to(side) + i32::from(takes)
    }
}

impl<'a> Gains<'a> {
    pub fn new(wires: &'a Wires<'a>, mover: Side) -> Self {
        let program = &wires.game.program;
        let ways = |side: Side| {
            let gainful = program.effects[side].iter().filter(|it| worth(program, it, side) > 0).collect_vec();
            let leading = |action: &Action| {
                let there = gainful.iter().filter(|effect| effect.at == target(action));
                there.filter_map(|effect| action.leading_to(&effect.needs)).collect_vec()
            };
            let local = wires.actions[side].iter().filter(|action| action.is_local());
            if (1..=MOST_WAYS).contains(&local.map(|action| leading(action).len()).sum()) {
                return tally("ways", &wires.actions[side], leading);
            }
            // Failing that, any empty cell is taken to be within reach.
            let open =
                |it: &&Effect| it.needs.only(|cell, _| cell != it.at).and(&Pattern::new([(it.at, Contents::EMPTY)]));
            let is_wanted = side != mover || gainful.len() <= MOST_WAYS;
            vec![(&ALWAYS, Measure::new("ways", gainful.iter().map(open).filter(|_| is_wanted)))]
        };
        Self { wires, side: mover, within_reach: BySide::from_fn(ways) }
    }

    pub fn features(&mut self, gates: &mut Gates<'_, Wiring>, impact: &Impact<'_>) -> Vec<(Feature, Expr)> {
        let (wires, side, action) = (self.wires, self.side, impact.action);
        let (program, to) = (&wires.game.program, target(action));
        if let Some(rules) = &program.sowing {
            let before = wires.seeds.iter().map(|seeds| seeds.get()).collect_vec();
            let pit = rules.pits[side].iter().take_while(|&&pit| pit != to).count() as i32;
            let sown = sowing::sow(gates, wires.game, rules, &before, (side, pit.into()));
            return vec![
                (Feature::Gains, sown.stored[side].clone() - sown.stored[!side].clone()),
                (Feature::GoesAgain, sown.again.clone()),
                (Feature::AgainFrom(pit), sown.again),
                (Feature::Sows, before[to.index()].clone()),
                (Feature::Pit(pit), Expr::TRUE),
            ];
        }
        let after = |it: &Effect| {
            action.leading_to(&it.needs).map_or(Expr::FALSE, |it| wires.pieces.show_given(&it, &action.needs))
        };
        let due =
            program.effects_at(side, to).iter().map(|it| (it, gates.bind("would-be-due#", after(it)))).collect_vec();
        let again = Expr::any(due.iter().filter(|(it, _)| it.then == Some(0)).map(|(_, is_due)| is_due.clone()));
        let gains = Expr::sum(due.iter().map(|(it, is_due)| is_due.clone() * worth(program, it, side)));
        let theirs =
            program.effects_at(!side, to).iter().filter(|it| it.needs.allows(to).is_within(Contents::of(!side)));
        let denied =
            theirs.map(|it| wires.pieces.show(&it.needs.only(|cell, _| cell != to)) * worth(program, it, !side));
        let denied = gates.bind("denied#", Expr::sum(denied)).only_if(action.needs.allows(to) == Contents::EMPTY);
        let mut features = vec![(Feature::Gains, gains), (Feature::Denies, denied)];
        // A piece that can go anywhere has too many moves for each to be followed further.
        if action.from.is_none() || action.is_local() {
            let [own, others] =
                [side, !side].map(|side| tally_after(gates, wires, &mut self.within_reach[side], impact));
            let others = gates.bind("offered#", others * again.clone().not());
            features.extend([
                (Feature::Readies, own),
                (Feature::Offers, others.clone()),
                (Feature::OffersAny, others.positive()),
            ]);
        }
        features.push((Feature::GoesAgain, again));
        features
    }

    pub fn aspects(&mut self, gates: &mut Gates<'_, Wiring>) -> Vec<(Aspect, Expr)> {
        let (wires, side, program) = (self.wires, self.side, &self.wires.game.program);
        let points = |side: Side| program.points(side).map_or(0.into(), |it| wires.counters[it].get());
        let seeds = |side: Side| {
            Expr::sum(program.sowing.iter().flat_map(|it| &it.pits[side]).map(|pit| wires.seeds[pit.index()]))
        };
        let mut aspects =
            vec![(Aspect::Points, points(side) - points(!side)), (Aspect::Seeds, seeds(side) - seeds(!side))];
        for (own, side) in [(true, side), (false, !side)] {
            if let Some(rules) = &program.sowing {
                aspects.extend(sowings(gates, wires, rules, (own, side)));
                continue;
            }
            let counts =
                self.within_reach[side].iter_mut().map(|(when, measure)| (*when, measure.now(gates, &wires.pieces)));
            let counts = counts
                .collect_vec()
                .into_iter()
                .map(|(when, now)| guards::holds(gates, wires, &wires.pieces, when) * now);
            aspects.push((Aspect::WithinReach { own }, Expr::sum(counts.collect_vec())));
        }
        aspects
    }
}

/// What `side` could do with its pits if it were its turn.
fn sowings(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    rules: &Sowing,
    (own, side): (bool, Side),
) -> Vec<(Aspect, Expr)> {
    let before = wires.seeds.iter().map(|seeds| seeds.get()).collect_vec();
    let sown = (0..rules.pits[side].len() as i32)
        .map(|pit| sowing::sow(gates, wires.game, rules, &before, (side, pit.into())));
    let (gains, agains): (Vec<Expr>, Vec<Expr>) = sown.map(|it| (it.stored[side].clone(), it.again)).unzip();
    let pits = rules.pits[side]
        .iter()
        .zip(0..)
        .map(|(pit, number)| (Aspect::SeedsIn { own, pit: number }, before[pit.index()].clone()));
    let chances = [(Aspect::WithinReach { own }, Expr::any(gains)), (Aspect::FreeTurns { own }, Expr::sum(agains))];
    pits.chain(chances).collect()
}
