//! From the endings that hold to what follows a ply.

use super::log::Log;
use super::puzzle;
use super::wiring::{PLAY, Phase, Topic, Wiring};
use crate::game::program::Ending;
use crate::game::{Award, Game, Side};
use crate::gates::{Expr, Graph, Var};

/// More than any verdict. A key is an ending's priority times this, plus its verdict.
const VERDICTS: i32 = Phase::Waiting as i32;

pub(super) struct Verdict {
    /// For each ending, a gate to set to 1 where it holds.
    pub holding: Vec<Var>,
    /// The number of the one that decides, from 1, or 0.
    pub decisive: Var,
}

/// How a ply has left the game.
pub(super) struct Progress {
    /// 1 in mid-turn, and 1 if the side that would move next has to pass.
    pub again: Expr,
    pub passed: Expr,
    /// 1 if the mover decides again, which puts off the ends that speak of the other side.
    pub stays: Expr,
    /// How many more pieces or points the seat `x` has than `o`.
    pub lead: Expr,
}

impl Verdict {
    pub fn new(graph: &mut Graph<Wiring>, endings: &[Ending]) -> Self {
        let holding = (1..=endings.len()).map(|number| graph.local(format!("holds-{number}"), 0)).collect();
        Self { holding, decisive: graph.state("end", 0) }
    }

    /// Sets `--state`.
    pub fn decide(&self, graph: &mut Graph<Wiring>, log: &Log, game: &Game, progress: Progress) {
        let (endings, called) = (&game.program.endings, progress.call(graph, log, game));
        let note = "The first end that holds decides, and after them all the move limit. --end is its number, or 0.";
        graph.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
            let key = |place: usize, verdict: Expr| verdict + (endings.len() + 1 - place) as i32 * VERDICTS;
            let keys = endings.iter().zip(&self.holding).enumerate();
            let keys = keys.map(|(place, (it, holds))| {
                holds.get()
                    * progress.stays.clone().only_if(!it.is_made).not()
                    * key(place, progress.verdict(log, it.award, it.is_made))
            });
            let by_rule = Expr::any(keys) * progress.again.clone().not();
            let first = gates.bind("first-end", Expr::any([by_rule, called.0 * key(endings.len(), called.1)]));
            let number = Expr::from(endings.len() as i32 + 2) - first.clone().quotient(VERDICTS);
            gates.set(self.decisive, first.clone().positive() * number);
            gates.set(log.state, log.state_after(first.remainder(VERDICTS)));
        });
        graph.expose(self.decisive);
    }
}

impl Progress {
    /// 1 once the page ends a game that the rules have not, and the value of `--state` when it does.
    fn call(&self, graph: &mut Graph<Wiring>, log: &Log, game: &Game) -> (Expr, Expr) {
        let Some(puzzle) = log.play.puzzle else {
            let by_rule = self.verdict(log, game.program.at_the_limit(), false);
            return (log.is_at_limit(), if log.limit.is_a_rule { by_rule } else { Phase::Unfinished.code().into() });
        };
        let ends_a_turn = Log::is(log.side, Side::X).choose(self.again.clone().not(), self.passed.clone());
        let reprieve = Log::is(log.next, Side::O).only_if(puzzle.awaits_reply);
        ((puzzle::moves_left(graph, puzzle, ends_a_turn) + reprieve).positive().not(), Phase::Draw.code().into())
    }

    /// The value of `--state` when `award` goes to the mover, or else to the other side.
    fn verdict(&self, log: &Log, award: Award, is_the_movers: bool) -> Expr {
        let by_pieces = |lead: Expr| lead.clone().positive() + (-lead).positive() * 2 + Phase::Draw.code();
        match award {
            Award::Win => log.verdict_for_mover(is_the_movers),
            Award::Lose => log.verdict_for_mover(!is_the_movers),
            Award::Draw => Phase::Draw.code().into(),
            Award::Most => by_pieces(self.lead.clone()),
            Award::Fewest => by_pieces(-self.lead.clone()),
        }
    }
}
