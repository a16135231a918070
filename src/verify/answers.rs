//! Proves that a finished page lacks no answer, by the same walks that found them.

use super::{bug, picture, unsolved};
use crate::encode::circuit::Machine;
use crate::encode::{Effort, Logic};
use crate::game::{Game, Puzzle};
use crate::opponent::answers::Answers;
use crate::search::{Budget, Progress, PuzzleSolver};
use crate::spec::Problem;

/// The number of positions in which `hard` can come to move, whoever starts and whatever its luck.
pub fn prove_perfect(machine: &Machine, budget: Budget, progress: Progress<'_>) -> Result<usize, Problem> {
    none(machine.missing_answers(budget, progress).map_err(unsolved)?, "`hard` is not perfect")
}

/// The number of positions in which the computer's reply had to be proven the longest defence.
pub fn prove_defence(
    game: &Game,
    logic: &Logic,
    puzzle: Puzzle,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<usize, Problem> {
    let missing =
        logic.weaknesses(&mut PuzzleSolver::new(game, puzzle, budget), Effort { exhaustive: false, budget, progress });
    none(missing.map_err(unsolved)?, "the computer gives in too soon")
}

fn none(missing: Answers, fault: &str) -> Result<usize, Problem> {
    let Some((position, answer)) = missing.all().next() else { return Ok(missing.positions) };
    let (picture, answer) = (picture(&position.board), answer.name(position.board.grid()));
    Err(bug(format!("{fault}: it may play a worse move than {answer}\n\n{picture}")))
}
