//! Plays a page's generated rules against the engine.

mod answers;
mod comparison;
mod playable;
mod promises;

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, thread};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use crate::count::HumanCount;
use crate::encode::circuit::Session;
use crate::encode::{Encoding, Logic};
use crate::game::{Attempt, Board, Game, Move, Position, Puzzle, Side};
use crate::opponent::ahead::LookAhead;
use crate::search::{Budget, Progress, PuzzleSolver, Walk, pick};
use crate::spec::{Opponent, Problem};
pub use answers::{prove_defence, prove_perfect};
use comparison::Comparison;
use playable::{Playable, SelectorsPage};
pub use promises::prove;

/// Rules or gates evaluated, for one opponent and first mover, before listing gives way to seeded games.
const WORK: usize = 120_000_000;
/// With more free cells than this, only a proven list has few enough positions to list.
const MOST_LISTED_CELLS: u16 = 13;
/// Attempts at a puzzle, for each number of right moves that come before the first random one.
const ATTEMPTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Everything that the page can reach.
    All {
        positions: usize,
    },
    Seeded {
        games: usize,
        positions: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    pub opponent: Opponent,
    pub first: Side,
    pub extent: Extent,
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:6} {} first: ", self.opponent.to_string(), self.first)?;
        match self.extent {
            Extent::All { positions } => write!(f, "all {} reachable positions", HumanCount(positions as u64)),
            Extent::Seeded { games, positions } => {
                let [games, positions] = [games, positions].map(|count| HumanCount(count as u64));
                write!(f, "{games} seeded games, {positions} positions (too many to list)")
            }
        }
    }
}

/// A fault of the page, which no game file should be able to cause.
fn bug(message: String) -> Problem {
    Problem::new(message, "This is a bug in cssttt; please report it with the game file.")
}

fn unsolved(reason: impl fmt::Display) -> Problem {
    Problem::new(format!("cannot check perfect play: {reason}"), "Raise --max-positions.")
}

/// A row to a line.
fn picture(board: &Board) -> String {
    board.to_string().replace('/', "\n")
}

pub fn check(game: &Game, logic: &Logic, budget: Budget, progress: Progress<'_>) -> Result<Vec<Coverage>, Problem> {
    check_within(game, logic, budget, progress, WORK)
}

/// As [`check`], evaluating about `work` rules or gates for each opponent and first mover. These settings share
/// nothing, so each gets a thread.
pub fn check_within(
    game: &Game,
    logic: &Logic,
    budget: Budget,
    progress: Progress<'_>,
    work: usize,
) -> Result<Vec<Coverage>, Problem> {
    let settings = iproduct!(&logic.play.opponents, logic.play.first.sides()).collect_vec();
    let finished = AtomicU64::new(0);
    let cover = |opponent: Opponent, first: Side| {
        let comparison = Comparison::new(game, logic, opponent, budget);
        let mut trial = Trial { comparison, start: game.start(first), rng: fastrand::Rng::with_seed(1), positions: 0 };
        let is_proven = trial.comparison.allowed.expects_perfect_play();
        let extent = match (&logic.encoding, logic.play.puzzle) {
            (Encoding::Selectors(page), Some(puzzle)) => {
                trial.attempts(SelectorsPage::start(page, opponent, first), puzzle, budget)
            }
            (Encoding::Circuit(machine), Some(puzzle)) => {
                trial.attempts(Session::start(machine, opponent, first, 0), puzzle, budget)
            }
            (Encoding::Selectors(page), None) => {
                let most = if is_proven { usize::MAX } else { work / page.triggers().count() };
                trial.explore(&[SelectorsPage::start(page, opponent, first)], most, true)
            }
            (Encoding::Circuit(machine), None) => {
                let seeds = if opponent == Opponent::Friend { 1 } else { machine.seeds().max(1) };
                let pages = (0..seeds).map(|seed| Session::start(machine, opponent, first, seed)).collect_vec();
                let tree = machine.look_ahead().filter(|_| opponent == Opponent::Hard);
                let size = machine.size() * tree.map_or(1, |ahead| LookAhead::positions(&ahead.shape));
                // Chance is stirred by every move, so under it two ways to one position can get different replies.
                trial.explore(&pages, work / size, is_proven || opponent == Opponent::Friend)
            }
        }?;
        progress(finished.fetch_add(1, Ordering::Relaxed) + 1, settings.len() as u64);
        Ok(Coverage { opponent, first, extent })
    };
    thread::scope(|scope| {
        let threads = settings.iter().map(|&(&opponent, &first)| scope.spawn(move || cover(opponent, first)));
        threads
            .collect_vec()
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    })
}

/// One opponent and first mover.
struct Trial<'a> {
    comparison: Comparison<'a>,
    start: Position,
    rng: fastrand::Rng,
    /// Those met in seeded games.
    positions: usize,
}

impl Trial<'_> {
    /// Lists up to `most` positions; failing that, plays seeded games that add up to an eighth as many.
    fn explore(&mut self, pages: &[impl Playable], most: usize, forgetful: bool) -> Result<Extent, Problem> {
        let is_short = self.comparison.game.longest().is_some_and(|plies| plies <= MOST_LISTED_CELLS);
        if (is_short || self.comparison.allowed.expects_perfect_play())
            && let Some(positions) = self.list(pages, most, forgetful)?
        {
            return Ok(Extent::All { positions });
        }
        let mut games = 0;
        while games < 4 || games < 1000 && self.positions < most / 8 {
            self.play(pages[games % pages.len()].clone(), None, |_, moves| Ok(moves))?;
            games += 1;
        }
        Ok(Extent::Seeded { games, positions: self.positions })
    }

    /// Plays attempts that stray at each turn, and some that never do.
    fn attempts(&mut self, page: impl Playable, puzzle: Puzzle, budget: Budget) -> Result<Extent, Problem> {
        let mut solver = PuzzleSolver::new(self.comparison.game, puzzle, budget);
        let games = ATTEMPTS * usize::from(puzzle.moves + 1);
        for strays_with in (0..=puzzle.moves).cycle().take(games) {
            self.play(page.clone(), Some(solver.start()), |attempt, moves| match attempt.position.turn {
                Side::X if attempt.left > strays_with => solver.winning_moves(attempt).map_err(unsolved),
                _ => Ok(moves),
            })?;
        }
        Ok(Extent::Seeded { games, positions: self.positions })
    }

    /// One seeded game, or an attempt at a puzzle in which `narrow` picks among the moves.
    fn play(
        &mut self,
        mut page: impl Playable,
        mut attempt: Option<Attempt>,
        mut narrow: impl FnMut(&Attempt, Vec<Move>) -> Result<Vec<Move>, Problem>,
    ) -> Result<(), Problem> {
        let (game, mut position) = (self.comparison.game, self.start.clone());
        loop {
            let moves = self.comparison.moves(&page, attempt.as_ref().map_or(&position, |it| &it.position))?;
            let moves = if let Some(attempt) = &attempt { narrow(attempt, moves)? } else { moves };
            self.positions += 1;
            let Some(chosen) = pick(&moves, &mut self.rng) else { return Ok(()) };
            (page, attempt) = (page.after(chosen), attempt.map(|attempt| attempt.after(game, chosen)));
            position = game.play_within(&position, chosen, self.comparison.limit);
        }
    }

    /// The number of distinct positions, or `None` once more than `most` have been visited.
    fn list(&mut self, pages: &[impl Playable], most: usize, forgetful: bool) -> Result<Option<usize>, Problem> {
        let (mut distinct, mut visits) = (FxHashSet::default(), 0);
        for page in pages {
            let mut walk = Walk::new([(self.start.timeless(), (page.clone(), self.start.clone()))]);
            while let Some((page, position)) = walk.deepest() {
                visits += 1;
                if visits > most {
                    return Ok(None);
                }
                for legal in self.comparison.moves(&page, &position)? {
                    let next = self.comparison.game.play_within(&position, legal, self.comparison.limit);
                    if walk.seen.insert(next.timeless()) || !forgetful {
                        walk.pending.push_back((page.after(legal), next));
                    }
                }
            }
            distinct.extend(walk.seen);
        }
        Ok(Some(distinct.len()))
    }
}
