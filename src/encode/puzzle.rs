//! From a puzzle to the logic of its page: the proof that it can be won, and a computer that makes that hard.

use super::circuit::Session;
use super::line::selectors;
use super::selectors::puzzle::defence;
use super::{Effort, Encoding, Logic, Score, circuit};
use crate::count::{HumanCount, counted};
use crate::game::{BySide, LineGame, Puzzle, Side};
use crate::opponent::answers::Answers;
use crate::opponent::attempts::{missing_answers, solution};
use crate::opponent::policy::{Claim, Layer, Policy};
use crate::opponent::rule_list::RuleList;
use crate::search::{NoWin, Pace, PuzzleSolver, TooLarge, Win};
use crate::spec::{EncodingChoice, Opponent, Problem, Spec, WIN_IN};

pub(super) fn logic(
    spec: &Spec,
    line: Option<&LineGame>,
    puzzle: Puzzle,
    score: &Score<'_>,
    effort: Effort<'_>,
) -> Result<Logic, Problem> {
    if effort.exhaustive {
        let message = "--exhaustive spells out `hard` for a whole game, but this is a puzzle";
        return Err(spec.problem(WIN_IN, message.into(), "Leave out --exhaustive.".into()));
    }
    let mut solver = PuzzleSolver::new(&spec.game, puzzle, effort.budget);
    let win = solver.prove().map_err(|reason| unwon(spec, puzzle, reason))?;
    let mut mend = |logic: &Logic| logic.weaknesses(&mut solver, effort).map_err(|reason| too_deep(spec, reason));
    let logic = match line.filter(|_| spec.encoding == EncodingChoice::Selectors) {
        Some(game) => listed(spec, game, &mut mend)?,
        None => {
            let scored = circuit(spec, score.policy(None))?;
            let answers = mend(&scored)?;
            circuit(spec, scored.policy.with_answers(answers, Claim::Evaluation(None)))?
        }
    };
    // Of equally long defences, the solution shows the one that this page plays.
    let line = match &logic.encoding {
        Encoding::Selectors(page) => solution(&&**page, &mut solver),
        Encoding::Circuit(machine) => solution(&Session::start(machine, Opponent::Hard, Side::X, 0), &mut solver),
    };
    Ok(Logic { win: Some(Win { line: line.map_err(|reason| too_deep(spec, reason))?, ..win }), ..logic })
}

/// A new rule can change replies that come after its own, so each round settles one more move of the computer.
fn listed(
    spec: &Spec,
    game: &LineGame,
    mend: &mut dyn FnMut(&Logic) -> Result<Answers, Problem>,
) -> Result<Logic, Problem> {
    let mut answers = Vec::new();
    loop {
        let lists = Layer::Rules(BySide { x: RuleList::default(), o: defence(game, &answers) });
        let policy = Policy::listed(lists, Claim::Evaluation(None), Pace::Free);
        let logic = selectors(spec, game, &spec.play, policy)?;
        match mend(&logic)?.entries {
            missing if missing.is_empty() => return Ok(logic),
            missing => answers.extend(missing),
        }
    }
}

impl Logic {
    /// Where the computer of a puzzle's page gives in too soon, and what it should play there.
    pub fn weaknesses(&self, solver: &mut PuzzleSolver<'_>, effort: Effort<'_>) -> Result<Answers, TooLarge> {
        let Effort { budget, progress, .. } = effort;
        match &self.encoding {
            Encoding::Selectors(page) => missing_answers(&&**page, solver, budget, progress),
            Encoding::Circuit(machine) => {
                missing_answers(&Session::start(machine, Opponent::Hard, Side::X, 0), solver, budget, progress)
            }
        }
    }
}

fn unwon(spec: &Spec, puzzle: Puzzle, reason: NoWin) -> Problem {
    let asked = format!("x cannot force a win in {}", counted(puzzle.moves, "move"));
    let another = "Change `board.start`, or remove the key for an ordinary game. `cssttt solve` values each move.";
    let (message, help) = match reason {
        NoWin::Longer(turns) => {
            (format!("{asked}: the shortest takes {turns}"), format!("Set `{WIN_IN}` to {turns}, or change the start."))
        }
        NoWin::Within(turns) if spec.game.longest().is_some_and(|plies| is_whole_game(spec, plies, turns)) => {
            (format!("{asked}, or at all"), another.into())
        }
        NoWin::Within(turns) if turns > puzzle.moves => (format!("{asked}, or even in {turns}"), another.into()),
        NoWin::Within(_) => (asked, another.into()),
        NoWin::Unknown(reason) => return too_deep(spec, reason),
    };
    spec.problem(WIN_IN, message, help)
}

/// Whether so many turns of `x` see out a game of so many plies. With passes, each ply can cost one.
fn is_whole_game(spec: &Spec, plies: u16, turns: u16) -> bool {
    plies <= if spec.game.program.passes { turns } else { 2 * turns }
}

fn too_deep(spec: &Spec, reason: TooLarge) -> Problem {
    let (limit, more) = match reason {
        TooLarge::Rules { limit } => (format!("its defence needs more than {} replies", HumanCount(limit as u64)), ""),
        TooLarge::Reach { limit } => {
            let limit = HumanCount(limit as u64);
            (format!("attempts at it reach more than {limit} positions"), ", or raise --max-positions")
        }
        TooLarge::Positions { .. } => (reason.to_string(), ", or raise --max-positions"),
        _ => (reason.to_string(), ""),
    };
    let help = format!("Start nearer to the win or on a smaller board{more}.");
    spec.problem(WIN_IN, format!("this puzzle is too deep to prove: {limit}"), help)
}
