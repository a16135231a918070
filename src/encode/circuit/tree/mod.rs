//! The gates of looking ahead.
//!
//! A tree is made of the log's own elements, so a move that is tried runs the same gates as a real one. Values cannot
//! flow up to the log, but sizes can: each line ends in a box as long as its `--loss`, and the template's layout
//! finds the move whose worst line is best.
//!
//! ```text
//! <span class="play">                a copy of the position
//!   <span class="choose">            scores the moves, and ranks the best
//!     <span class="choose try-0">    takes one of them
//!       <span class="play">
//!         <span class="choose">      ranks the answers, or ends the line
//!           …                        a follow-up needs no try, as it is the best move
//! ```

mod offers;
mod search;

pub(super) use offers::{Offer, Offers};
pub use search::Node;

use super::log::{Log, sign};
use super::wiring::{CHOOSE, PLAY, Phase, Stage, Topic, When, Wiring};
use crate::game::Side;
use crate::gates::{Expr, Graph, Var};
use crate::opponent::ahead::{Aspect, DOUBT_PARTS, LUCK, LookAhead, MOST_VALUE, WON};
use crate::opponent::tier::{Tier, Tiers};
use crate::spec::TreeShape;

/// The `--loss` of an even position. It leaves every loss above 0, and below twice as much.
pub const EVEN: i32 = 4_000;
/// Doubt counts up to this many points of merit.
const MOST_DOUBT: i32 = 1_500;

#[derive(Clone, Debug)]
pub struct Tree {
    pub ahead: LookAhead,
    /// The count of the first ply that is imagined. In the log it is more than any count.
    root: Var,
    /// The `--side` of that ply. On a page it is always `o`, but a match seats the computer on both sides.
    thinker: Var,
    /// The imagined plies before this one, or −1 in the log.
    pub depth: Var,
    /// Which of the ranked moves to make, or −1 where no tree says.
    pub branch: Var,
    /// How many of its moves a `.choose` has tried.
    tries: Var,
    /// How bad the end of a line is for the computer, or 0 on the way there.
    pub loss: Var,
}

/// What the gates of a score hand to the tree.
pub(super) struct Judgement {
    pub tiers: Tiers,
    /// The points of a score that make one of merit.
    pub sharpness: i32,
    /// 1 if a line should not end before the best move is made.
    pub is_urgent: Expr,
    /// Those that are the game's own.
    pub aspects: Vec<(Aspect, Expr)>,
}

impl Tree {
    pub fn new(graph: &mut Graph<Wiring>, ahead: &LookAhead, limit: u16) -> Self {
        let tree = Self {
            ahead: ahead.clone(),
            root: graph.state("root", i32::from(limit) + 1),
            thinker: graph.state("thinker", sign(Side::O)),
            depth: graph.state("depth", -1),
            branch: graph.local("branch", -1),
            tries: graph.local("tries", 0),
            loss: graph.local("loss", 0),
        };
        graph.expose(tree.root.get() + tree.thinker + tree.depth + tree.branch + tree.tries + tree.loss);
        tree
    }

    /// 1 if the ply with this count is imagined.
    pub fn holds(&self, count: Var) -> Expr {
        (count.get() - self.root).reaches(0)
    }

    /// Returns every aspect of a position.
    pub(super) fn build(
        &self,
        graph: &mut Graph<Wiring>,
        log: &Log,
        offers: &Offers,
        judgement: Judgement,
    ) -> Vec<(Aspect, Expr)> {
        let imagined = |wiring: Wiring| wiring.when(When::Imagined);
        let anywhere = |stages| imagined(Wiring::new(Topic::Replies, stages));
        let note = "Looking ahead. --root is the count of the first imagined ply, and --depth counts from there.";
        let wiring = Wiring::new(Topic::Replies, &[Stage::Clock]).note(note);
        graph.assign(wiring, [(self.root, log.count.get() + 1)]);
        let depth = (log.count.get() - self.root).at_least(0).at_most(self.ahead.shape.0.len() as i32);
        graph.assign(anywhere(CHOOSE), [(self.depth, depth), (log.state, Phase::Trying.code().into())]);
        for number in 0..self.ahead.shape.widest() {
            let wiring = Wiring::new(Topic::Replies, CHOOSE).when(When::Branch(number));
            graph.assign(
                wiring.note("Each try takes another of the ranked moves."),
                [(self.branch, i32::from(number).into())],
            );
        }

        let doubt = graph.state("doubt", 0);
        let shortfall = offers.shortfall().quotient(judgement.sharpness).at_least(0).at_most(MOST_DOUBT);
        let wiring = anywhere(CHOOSE).when_is(log.state, Phase::Trying.code()).when_is(self.depth, 0);
        let note = "--doubt holds against a line that its first move was not the score's favourite.";
        graph
            .assign(wiring.note(note), [(doubt, (shortfall * self.ahead.weight(Aspect::Doubt)).quotient(DOUBT_PARTS))]);
        let loss =
            |gain_for_x: Expr| (-gain_for_x * self.thinker + doubt).at_least(-MOST_VALUE).at_most(MOST_VALUE) + EVEN;
        // The sooner, the more a win counts.
        let decided = |x_wins: Expr| -x_wins * self.thinker * (Expr::from(WON) - self.depth) + EVEN;

        let is = |phase: Phase| log.state.get().equals(phase.code());
        let has_ended = log.state.get().reaches(Phase::Unfinished.code());
        let ended =
            log.state.get().reaches(Phase::WonX.code()).choose(decided(is(Phase::WonX) * 2 - 1), loss(0.into()));
        graph.assign(
            anywhere(PLAY).note("Where the game ends, its result is the --loss."),
            [(self.loss, has_ended * ended)],
        );

        let note = "--tries is how many of the ranked moves to try from here. With none, the line ends, and --loss is\n\
                    the --value for the side to move, as the computer sees it.";
        graph.block(imagined(log.computer()).note(note), |gates| {
            let Judgement { tiers, sharpness, is_urgent, aspects } = judgement;
            let best = offers.best();
            let wins = gates.bind("can-win", best.clone().reaches(tiers.least_score(Tier::Wins)));
            let is_urgent = gates.bind("is-urgent", is_urgent);
            gates.set(self.tries, self.tries(log, offers.sound(), &is_urgent, &wins));
            let merit = best.clone() - tiers.least_beside(best.clone()) - tiers.step / 2;
            let shared = [
                (Aspect::Turn, Expr::TRUE),
                (Aspect::Merit, merit.quotient(4 * sharpness).at_least(-MOST_DOUBT / 8).at_most(MOST_DOUBT / 8)),
                (Aspect::Doomed, best.reaches(tiers.least_score(Tier::Sound)).not().only_if(!log.alternates)),
                (Aspect::Urgent, is_urgent),
            ];
            let aspects: Vec<_> = shared.into_iter().chain(aspects).filter(|(_, amount)| !amount.is_false()).collect();
            let value = gates.bind("value", self.ahead.value(&aspects).at_least(-MOST_VALUE).at_most(MOST_VALUE));
            let judged = loss(value * log.side + log.noise(0, LUCK) - LUCK / 2);
            gates.set(self.loss, self.tries.get().positive().not() * wins.choose(decided(log.side.get()), judged));
            aspects
        })
    }

    /// A turn of the computer that goes on is not the person's to choose in, and so takes its best move alone.
    fn tries(&self, log: &Log, sound: Expr, is_urgent: &Expr, wins: &Expr) -> Expr {
        let (shape, depth) = (&self.ahead.shape, self.depth.get());
        let answers = (-log.side.get() * self.thinker)
            .positive()
            .choose(i32::from(shape.width(1)), i32::from(shape.width(1).min(1)));
        let follows = depth.clone().reaches(shape.0.len() as i32).not() * is_urgent.clone();
        let later =
            depth.clone().reaches(TreeShape::BRANCHING_LEVELS as i32).choose(follows, answers) * wins.clone().not();
        depth.positive().choose(later, i32::from(shape.width(0))).at_most(sound)
    }
}
