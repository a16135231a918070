//! Checks a puzzle's page: seeded attempts against the engine, and a walk of its replies against the solver.

use super::referee::{Referee, unsolved};
use super::subject::Subject;
use super::{Extent, bug, picture};
use crate::encode::{Effort, Logic};
use crate::game::{Game, Puzzle, Side};
use crate::search::{Budget, Progress, PuzzleSolver};
use crate::spec::Problem;

/// Attempts for each number of right moves that come before the first random one.
const ATTEMPTS: usize = 8;

/// Plays attempts that stray at each turn, and some that never do.
pub(super) fn attempts(
    referee: &mut Referee<'_>,
    game: &Game,
    start: &impl Subject,
    puzzle: Puzzle,
    budget: Budget,
) -> Result<Extent, Problem> {
    let (mut defender, mut rng) = (PuzzleSolver::new(game, puzzle, budget), fastrand::Rng::with_seed(1));
    let (games, mut positions) = (ATTEMPTS * usize::from(puzzle.moves + 1), 0);
    for strays_with in (0..=puzzle.moves).cycle().take(games) {
        let mut next = Some((start.clone(), puzzle.start(game)));
        while let Some((page, attempt)) = next {
            let mut moves = referee.judge(&page, &attempt.position)?;
            positions += 1;
            if attempt.position.turn == Side::X && attempt.left > strays_with {
                moves = defender.winning_moves(&attempt).map_err(unsolved)?;
            }
            let chosen = (!moves.is_empty()).then(|| moves[rng.u32(..moves.len() as u32) as usize]);
            next = chosen.map(|chosen| (page.after(chosen), attempt.after(game, chosen)));
        }
    }
    Ok(Extent::Seeded { games, positions })
}

/// The number of positions in which the computer's reply had to be proven the longest defence.
pub fn prove_defence(
    game: &Game,
    logic: &Logic,
    puzzle: Puzzle,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<usize, Problem> {
    let mut defender = PuzzleSolver::new(game, puzzle, budget);
    let missing = logic.weaknesses(&mut defender, Effort { exhaustive: false, budget, progress }).map_err(unsolved)?;
    let Some((position, answer)) = missing.entries.first() else { return Ok(missing.positions) };
    let (picture, answer) = (picture(&position.board), answer.name(game.grid()));
    Err(bug(format!("the computer gives in too soon: {answer} holds out longer than its reply\n\n{picture}")))
}
