//! Walks a puzzle's page against every attempt, to find where its computer gives in too soon.
//!
//! A build answers those positions. `check` walks the finished page again, and must find none. A puzzle has no chance,
//! so a reply depends on the position alone. One that holds out longest with more time to go does so with less, and so
//! a position is walked again only with more.

use super::answers::{Answers, Mending};
use crate::game::{Move, Position, Side};
use crate::search::{Budget, Progress, PuzzleSolver, TooLarge, Walk};

/// What one position of the walk counts as against the budget, for each thousand of a page's size.
const COST: u64 = 16;
/// A walk gives up once it is on course for this many budgets, so that a hopeless one is refused early.
const HOPELESS: u64 = 2;
/// The course is reckoned as if so many more first moves were done, since the earliest meet nothing already known.
const HEAD_START: u64 = 3;

/// A page at some moment of an attempt.
pub trait Replying: Clone {
    /// A measure of the work in one reply: about the number of terms that it evaluates.
    fn size(&self) -> usize;
    fn after(&self, legal: Move) -> Self;
    fn reply_in(&self, position: &Position) -> Option<Move>;
    /// How much it likes each move, by which the walk chooses among equally long defences.
    fn likings(&self) -> Vec<(Move, i32)>;
}

/// The quickest win against the replies of `page`, which is at the start.
pub fn solution<P: Replying>(page: &P, solver: &mut PuzzleSolver<'_>) -> Result<Vec<Move>, TooLarge> {
    solver.line(|played, position| played.iter().fold(page.clone(), |page, &it| page.after(it)).reply_in(position))
}

/// The answers that `page`, at the start, lacks to hold out as long as possible in every attempt.
pub fn missing_answers(
    page: &impl Replying,
    solver: &mut PuzzleSolver<'_>,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Answers, TooLarge> {
    let most = (budget.positions / (COST * page.size().div_ceil(1_000) as u64)) as usize;
    let (game, start) = (solver.game, solver.start());
    let (first_moves, spent_before) = (solver.attacks(&start)?, solver.spent());
    let (mut mending, mut walk) = (Mending::new(game, most, progress), Walk::new([]));
    let is_walked = |walk: &Walk<_, _>, position: &Position, time: u16| {
        (time..=start.left).any(|left| walk.seen.contains(&(position.timeless(), left)))
    };
    for (done, &first_move) in (1..).zip(&first_moves) {
        let mut next = Some((page.clone(), start.clone()));
        while let Some((page, attempt)) = next {
            let position = &attempt.position;
            let moves = match position.turn {
                _ if is_walked(&walk, position, attempt.left + 1) => Vec::new(),
                Side::X if position.plies == 0 => vec![first_move],
                Side::X => solver.attacks(&attempt)?,
                Side::O => {
                    let own = page.reply_in(position).into_iter().collect();
                    mending.replies(game, position, own, || page.likings(), |it| solver.holds_out(&attempt, it))?
                }
            };
            for legal in moves.into_iter().rev() {
                let mut after = attempt.after(game, legal);
                after.position.history = position.history.clone();
                if !solver.is_settled(&after)? && !is_walked(&walk, &after.position, after.left) {
                    walk.reach((after.position.timeless(), after.left), || (page.after(legal), after));
                }
            }
            next = walk.deepest();
        }
        let course = |so_far: u64| so_far * first_moves.len() as u64 / (done + HEAD_START) / HOPELESS;
        if course(solver.spent() - spent_before) > budget.positions {
            return Err(budget.exceeded());
        } else if course(mending.answers.positions as u64) > most as u64 {
            return Err(TooLarge::Reach { limit: most });
        }
    }
    Ok(mending.answers)
}
