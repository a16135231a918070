//! What the endings say of a move: whether it wins, loses, or lets the other side win at once.
//!
//! Each guard is asked as it would stand after the move, from the change that the move's writes make to a count.

use itertools::Itertools;

use super::super::connect::Groups;
use super::super::{Wires, counters, guards, scans, target};
use super::blocks;
use super::measure::Measure;
use crate::encode::circuit::log::sign;
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::{Action, Contents, Ending, Guard, Pattern};
use crate::game::{Award, BySide, Side};
use crate::gates::{Expr, Gates};
use crate::opponent::features::Foresight;
use crate::opponent::tier::{Tier, Tiers};

const LOSES: i32 = Tiers::FEATURES.rank(Tier::Loses);
const THREATENED: i32 = Tiers::FEATURES.rank(Tier::Threatened);
const SOUND: i32 = Tiers::FEATURES.rank(Tier::Sound);
const WINS: i32 = Tiers::FEATURES.rank(Tier::Wins);
const TIERS: i32 = Tiers::FEATURES.order.len() as i32;

/// An open action, and what it would do.
pub(super) struct Impact<'a> {
    pub action: &'a Action,
    /// The enemies that it takes off the board, and those that it turns.
    pub taken: Expr,
    pub turned: Expr,
    /// 1 if the turn then goes on, which puts the endings off.
    pub goes_on: Expr,
}

/// A count of some actions of one side: for each guard that they have, a measure of their patterns.
pub(super) type ActionCounts<'a> = Vec<(&'a Guard, Measure)>;

pub(super) struct Tactics<'a> {
    wires: &'a Wires<'a>,
    side: Side,
    foresight: Foresight,
    /// The patterns of each ending for the mover, by its number.
    made: Vec<Measure>,
    mobility: BySide<ActionCounts<'a>>,
    /// The other side's moves that would complete a winning pattern.
    threats: ActionCounts<'a>,
    /// For each side and cell, 1 if a piece there would join its edges.
    joins: BySide<Vec<Expr>>,
}

impl<'a> Impact<'a> {
    pub fn new(gates: &mut Gates<'_, Wiring>, wires: &Wires<'a>, action: &'a Action) -> Self {
        let taken = if action.to().is_some() { wires.takes(action) } else { action.always_takes().into() };
        Self { action, taken, turned: scans::count_turned(gates, wires, action), goes_on: would_go_on(wires, action) }
    }

    pub fn captured(&self) -> Expr {
        self.taken.clone() + self.turned.clone()
    }
}

fn would_go_on(wires: &Wires<'_>, action: &Action) -> Expr {
    let (Some(from), Some(to), pieces) = (action.from, action.to(), &wires.pieces) else { return Expr::FALSE };
    let open = |next: &Action| {
        // The piece brings its rank with it.
        let ranks = Pattern::new(next.needs.facts().filter(|(_, it)| it.is_a_rank()).map(|(_, rank)| (from, rank)));
        let rest = next.needs.only(|_, contents| !contents.is_a_rank());
        pieces.show_given(&ranks, &action.needs).and(pieces.show_given(&rest, &action.leaves()))
    };
    let may_go_on = guards::join(&action.goes_on, &mut |part| {
        Expr::any(part.patterns().iter().map(|it| pieces.show_given(it, &action.needs)))
    });
    Expr::any(wires.actions_from(action.side, Some(to)).filter(|next| next.continues).map(open)).and(may_go_on)
}

pub(super) fn tally<'a>(
    name: &'static str,
    actions: &[&'a Action],
    patterns: impl Fn(&Action) -> Vec<Pattern>,
) -> ActionCounts<'a> {
    let under = |when: &'a Guard| {
        (
            when,
            Measure::new(
                name,
                actions.iter().filter(|it| it.when == *when && it.stage == 0).flat_map(|it| patterns(it)),
            ),
        )
    };
    actions.iter().filter(|action| action.is_local()).map(|action| &action.when).unique().map(under).collect()
}

/// The count after an action.
pub(super) fn tally_after(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    tally: &mut ActionCounts<'_>,
    impact: &Impact<'_>,
) -> Expr {
    Expr::sum(
        tally.iter_mut().map(|(when, measure)| {
            would_allow(wires, when, impact) * measure.after(gates, &wires.pieces, impact.action)
        }),
    )
}

/// 1 unless the counters would rule out `when` after an action.
fn would_allow(wires: &Wires<'_>, when: &Guard, impact: &Impact<'_>) -> Expr {
    guards::join(when, &mut |part| match *part {
        Guard::AtLeast(counter, value) => {
            counters::would_reach(wires, (counter, value), impact.action, impact.captured().positive())
        }
        _ => Expr::TRUE,
    })
}

impl<'a> Tactics<'a> {
    pub fn new(gates: &mut Gates<'_, Wiring>, wires: &'a Wires<'a>, groups: Option<&Groups>, side: Side) -> Self {
        let (endings, foresight) = (&wires.game.program.endings, Foresight::of(wires.game));
        let goals = endings.iter().filter(|ending| foresight.sees_threats && ending.is_a_goal());
        let winning = goals.flat_map(|ending| ending.holds[!side].patterns()).collect_vec();
        let completing = |reply: &Action| {
            let through =
                winning.iter().filter(|pattern| pattern.cells_of(Contents::of(!side)).contains(&target(reply)));
            through.filter_map(|pattern| reply.leading_to(pattern)).collect()
        };
        Self {
            wires,
            side,
            foresight,
            made: endings
                .iter()
                .map(|ending| Measure::new("made", ending.holds[side].patterns().iter().cloned()))
                .collect(),
            mobility: BySide::from_fn(|side| tally("moves", &wires.actions[side], |action| vec![action.needs.clone()])),
            threats: tally("threats", &wires.actions[!side], completing),
            joins: BySide::from_fn(|side| groups.iter().flat_map(|it| it.would_join(gates, wires, side)).collect()),
        }
    }

    /// The rank of the [`Tier`] of an open action.
    pub fn tier(&mut self, gates: &mut Gates<'_, Wiring>, impact: &Impact<'_>) -> Expr {
        let ends_turn = impact.goes_on.clone().not();
        let threatened = self.threatened(gates, impact).and(ends_turn.clone());
        let endings = self.wires.game.program.endings.iter().enumerate();
        let ends = endings
            .map(|(number, ending)| (self.would_hold(gates, number, ending, impact), self.award(ending, impact)));
        let mut ends = ends.filter(|(holds, _)| !holds.is_false()).collect_vec();
        // A draw ranks with playing on, so at the end of the list it changes nothing unless it forestalls a loss.
        while ends.last().is_some_and(|(_, tier)| *tier == SOUND.into()) && threatened.is_false() {
            ends.pop();
        }
        let otherwise = threatened.choose(THREATENED, SOUND);
        if ends.iter().all(|(_, tier)| *tier == WINS.into()) {
            let wins = Expr::any(ends.into_iter().map(|(holds, _)| holds)).and(ends_turn);
            return Expr::any([wins * WINS, otherwise]);
        }
        // The first ending that holds has the greatest key, and the remainder is its tier.
        let keys = ends
            .into_iter()
            .rev()
            .zip(1..)
            .map(|((holds, tier), priority): (_, i32)| holds * (tier + priority * TIERS));
        Expr::any([Expr::any(keys) * ends_turn, otherwise]).remainder(TIERS)
    }

    /// How many moves `side` would have after a local action, if none were forced.
    pub fn mobility(&mut self, gates: &mut Gates<'_, Wiring>, side: Side, impact: &Impact<'_>) -> Expr {
        tally_after(gates, self.wires, &mut self.mobility[side], impact)
    }

    fn would_hold(
        &mut self,
        gates: &mut Gates<'_, Wiring>,
        number: usize,
        ending: &Ending,
        impact: &Impact<'_>,
    ) -> Expr {
        let (wires, action) = (self.wires, impact.action);
        guards::join(&ending.holds[self.side], &mut |part| match (part, action.to()) {
            (Guard::AtLeast(..), _) => would_allow(wires, part, impact),
            (&Guard::CanMove(side), _) if self.foresight.counts_moves => self.mobility(gates, side, impact).positive(),
            (Guard::CanMove(_), _) if !wires.game.traits.is_plain => Expr::TRUE,
            (&Guard::Fewer(side, None, count), _) if side != self.side => {
                let left = wires.counts[side].get() + wires.in_hand(side) - impact.captured();
                left.reaches(count.into()).not().only_if(!impact.captured().is_false())
            }
            (&Guard::Holds(side, block), _) => {
                wires.blocks.held[side][block].clone().or(blocks::claims(gates, wires, action, block))
            }
            (&Guard::CanMove(side), _) => self.would_wipe_out(side, impact).not(),
            (&Guard::Connected(side, _), Some(to)) => self.joins[side].get(to.index()).cloned().unwrap_or(Expr::FALSE),
            (Guard::Shows(_), Some(_)) if action.is_local() || !wires.game.traits.is_plain => {
                self.made[number].after(gates, &wires.pieces, action).positive()
            }
            (Guard::Shows(patterns), Some(_)) => {
                let imagined = scans::imagine(gates, wires, action);
                let is_changed =
                    |(cell, contents)| imagined.holds(cell, contents) != wires.pieces.holds(cell, contents);
                imagined.show_any(patterns.iter().filter(|pattern| pattern.facts().any(is_changed)))
            }
            _ => Expr::FALSE,
        })
    }

    /// 1 if the action captures the last enemy, and `side` cannot move without one. Where moves are too involved to
    /// count, this is all that the computer sees of being stuck.
    fn would_wipe_out(&self, side: Side, impact: &Impact<'_>) -> Expr {
        let (wires, enemies) = (self.wires, Contents::of(!self.side));
        let others = wires.game.program.actions[side].iter().filter(|action| !action.depends_on(enemies));
        let can_go_on = others
            .map(|action| &action.when)
            .unique()
            .map(|when| would_allow(wires, when, impact))
            .fold(Expr::FALSE, Expr::or);
        let is_the_last = (impact.captured() - wires.counts[!self.side]).reaches(0);
        is_the_last.and(can_go_on.not()).only_if(!impact.captured().is_false())
    }

    fn award(&self, ending: &Ending, impact: &Impact<'_>) -> Expr {
        let swing = impact.taken.clone() + impact.turned.clone() * 2 + impact.action.from.is_none();
        let lead = self.wires.lead() * sign(self.side) + swing;
        let by_pieces = |lead: Expr| {
            let (above, below) = (WINS - SOUND, SOUND - LOSES);
            lead.clone().positive() * above - (-lead).positive() * below + SOUND
        };
        match (ending.award, ending.is_made) {
            (Award::Win, true) | (Award::Lose, false) => WINS.into(),
            (Award::Win, false) | (Award::Lose, true) => LOSES.into(),
            (Award::Draw, _) => SOUND.into(),
            (Award::Most, _) => by_pieces(lead),
            (Award::Fewest, _) => by_pieces(-lead),
        }
    }

    /// 1 if the other side could then make one of its goals.
    fn threatened(&mut self, gates: &mut Gates<'_, Wiring>, impact: &Impact<'_>) -> Expr {
        let (wires, action) = (self.wires, impact.action);
        if !wires.game.program.blocks.is_empty() {
            return blocks::allows_a_row(gates, wires, action);
        } else if !action.is_local() {
            return Expr::FALSE;
        }
        let completions = tally_after(gates, wires, &mut self.threats, impact);
        let is_a_chain =
            |ending: &Ending| ending.is_a_goal() && ending.asks(|part| matches!(part, Guard::Connected(..)));
        let connects = self.foresight.sees_threats && wires.game.program.endings.iter().any(is_a_chain);
        let joining = wires.actions[!self.side].iter().filter(|_| connects).filter_map(|reply| {
            let joins =
                self.joins[!self.side].get(target(reply).index())?.clone().and(would_allow(wires, &reply.when, impact));
            let after = wires.pieces.show_given(&reply.needs, &action.leaves());
            Some([wires.pieces.show(&reply.needs), after].map(|is_open| is_open.and(joins.clone())))
        });
        let (now, changes): (Vec<Expr>, Vec<Expr>) =
            joining.map(|[now, after]| (now.clone(), (after.clone() - now.clone()).only_if(now != after))).unzip();
        (completions + gates.bind("joining#", Expr::sum(now)) + Expr::sum(changes)).positive()
    }
}
