//! From a puzzle to the logic of its page: the proof that it can be won, and a computer that makes that hard.

use super::{Effort, Encoding, Logic, circuit, own_weights};
use crate::count::{HumanCount, counted};
use crate::game::Puzzle;
use crate::opponent::policy::{Claim, Layer, Policy};
use crate::opponent::solver::{Defender, NoWin, TooLarge};
use crate::spec::{Problem, Spec, WIN_IN};

pub(super) fn logic(spec: &Spec, puzzle: Puzzle, effort: Effort<'_>) -> Result<Logic, Problem> {
    if effort.exhaustive {
        let message = "--exhaustive spells out `hard` in selectors, but a puzzle is a circuit";
        return Err(spec.problem(WIN_IN, message.into(), "Leave out --exhaustive.".into()));
    }
    let mut defender = Defender::new(&spec.game, puzzle, effort.budget);
    let win = defender.prove().map_err(|reason| unwon(spec, puzzle, reason))?;
    let mut policy = Policy::scoring(&spec.game, &spec.play, own_weights(spec)?.as_ref(), Claim::Evaluation(None));
    let Encoding::Circuit(scored) = circuit(spec, policy.clone())?.encoding else { unreachable!("it is a circuit") };
    let answers = scored.missing_defences(puzzle, &mut defender, effort.budget, effort.progress);
    policy.layers.insert(0, Layer::Answers(answers.map_err(|reason| too_deep(spec, reason))?));
    Ok(Logic { win: Some(win), ..circuit(spec, policy)? })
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
    plies <= if spec.game.rules.pass { turns } else { 2 * turns }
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
