//! Plays a page's generated rules against the engine.

mod perfect;
mod puzzle;
mod referee;
mod subject;
mod walk;

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, thread};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use crate::count::HumanCount;
use crate::encode::circuit::Session;
use crate::encode::{Encoding, Logic};
use crate::game::{Board, Game, Position, Side};
use crate::opponent::answers::timeless;
use crate::search::{Budget, Progress};
use crate::spec::{Opponent, Problem};
pub use perfect::prove_perfect;
pub use puzzle::prove_defence;
use referee::Referee;
use subject::{SelectorsPage, Subject};
pub use walk::prove;

/// Rules or gates evaluated, for one opponent and first mover, before listing gives way to seeded games.
const WORK: usize = 120_000_000;
/// With more free cells than this, only a proven list has few enough positions to list.
const MOST_LISTED_CELLS: u16 = 13;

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
        let mut referee = Referee::new(game, logic, opponent, budget)?;
        let extent = match (&logic.encoding, logic.play.puzzle) {
            (Encoding::Selectors(page), Some(puzzle)) => {
                puzzle::attempts(&mut referee, game, &SelectorsPage::start(page, opponent, first), puzzle, budget)
            }
            (Encoding::Circuit(machine), Some(puzzle)) => {
                puzzle::attempts(&mut referee, game, &Session::start(machine, opponent, first, 0), puzzle, budget)
            }
            _ => check_setting(&mut referee, game, logic, first, work),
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

fn check_setting(
    referee: &mut Referee<'_>,
    game: &Game,
    logic: &Logic,
    first: Side,
    work: usize,
) -> Result<Extent, Problem> {
    let (opponent, is_proven, start) = (referee.opponent, referee.expects_perfect_play(), game.start(first));
    let may_list = is_proven || game.longest().is_some_and(|cells| cells <= MOST_LISTED_CELLS);
    match &logic.encoding {
        Encoding::Selectors(selectors) => {
            let page = SelectorsPage::start(selectors, opponent, first);
            let cost = selectors.triggers().count();
            let most = if is_proven { usize::MAX } else { work / cost };
            explore(referee, &[page], &start, may_list.then_some(most), true, work / cost / 8)
        }
        Encoding::Circuit(machine) => {
            let seeds = if opponent == Opponent::Friend { 1 } else { machine.seeds().max(1) };
            let pages = (0..seeds).map(|seed| Session::start(machine, opponent, first, seed)).collect_vec();
            // Chance is stirred by every move, so under it two ways to one position can get different replies.
            let forgetful = is_proven || opponent == Opponent::Friend;
            let cost = machine.size();
            explore(referee, &pages, &start, may_list.then_some(work / cost), forgetful, work / cost / 8)
        }
    }
}

/// Lists up to `most` positions; failing that, plays seeded games that add up to about `sample` positions.
fn explore<S: Subject>(
    referee: &mut Referee<'_>,
    pages: &[S],
    start: &Position,
    most: Option<usize>,
    forgetful: bool,
    sample: usize,
) -> Result<Extent, Problem> {
    if let Some(positions) = most.map(|most| list(referee, pages, start, most, forgetful)).transpose()?.flatten() {
        return Ok(Extent::All { positions });
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut games, mut positions) = (0, 0);
    while games < 4 || games < 1000 && positions < sample {
        let mut next = Some((pages[games % pages.len()].clone(), start.clone()));
        while let Some((page, position)) = next {
            let moves = referee.judge(&page, &position)?;
            positions += 1;
            let chosen = (!moves.is_empty()).then(|| moves[rng.u32(..moves.len() as u32) as usize]);
            next = chosen.map(|chosen| (page.after(chosen), referee.play(&position, chosen)));
        }
        games += 1;
    }
    Ok(Extent::Seeded { games, positions })
}

/// The number of distinct positions, or `None` once more than `most` have been visited.
fn list<S: Subject>(
    referee: &mut Referee<'_>,
    pages: &[S],
    start: &Position,
    most: usize,
    forgetful: bool,
) -> Result<Option<usize>, Problem> {
    let (mut distinct, mut visits) = (FxHashSet::default(), 0);
    for page in pages {
        let mut seen = FxHashSet::from_iter([timeless(start)]);
        let mut pending = vec![(page.clone(), start.clone())];
        while let Some((page, position)) = pending.pop() {
            visits += 1;
            if visits > most {
                return Ok(None);
            }
            for next_move in referee.judge(&page, &position)? {
                let next = referee.play(&position, next_move);
                if seen.insert(timeless(&next)) || !forgetful {
                    pending.push((page.after(next_move), next));
                }
            }
        }
        distinct.extend(seen);
    }
    Ok(Some(distinct.len()))
}
