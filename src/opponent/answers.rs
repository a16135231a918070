//! A score as it is, and an answer for each position where it could go wrong.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::game::{Game, Move, Position};
use crate::search::{Progress, TooLarge};

#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// The counters that run with the plies, such as that of quiet moves.
    pub clocks: Vec<usize>,
    /// Each serves its position whatever the clocks show, and has them at 0.
    pub entries: Vec<(Position, Move)>,
    /// These overrule them, for one reading of the clocks.
    pub exceptions: Vec<(Position, Move)>,
    /// The positions with the computer to move that it can then reach, whatever its luck.
    pub positions: usize,
    /// Whether a repetition could save one of those that is otherwise lost. No answer knows of that.
    pub may_miss_a_repetition: bool,
}

impl Answers {
    /// A page of this many takes about 25 KB more, compressed.
    pub const MOST: usize = 3_000;

    pub fn to(&self, position: &Position) -> Option<Move> {
        let find = |known: &[(Position, Move)], wanted: Position| Some(known.iter().find(|it| it.0 == wanted)?.1);
        find(&self.exceptions, position.timeless()).or_else(|| find(&self.entries, self.without_clocks(position)))
    }

    pub fn all(&self) -> impl Iterator<Item = &(Position, Move)> {
        self.entries.iter().chain(&self.exceptions)
    }

    pub fn count(&self) -> usize {
        self.entries.len() + self.exceptions.len()
    }

    fn without_clocks(&self, position: &Position) -> Position {
        let mut position = position.timeless();
        self.clocks.iter().for_each(|&clock| position.counters[clock] = 0);
        position
    }
}

/// Collects the answers that a page lacks, in a walk against every reply.
pub struct Mending<'a> {
    pub answers: Answers,
    /// The positions met, without their clocks, and the entry of each that has one.
    met: FxHashMap<Position, Option<Move>>,
    most_positions: usize,
    progress: Progress<'a>,
}

impl<'a> Mending<'a> {
    pub fn new(game: &Game, most_positions: usize, progress: Progress<'a>) -> Self {
        let clocks = game.program.counters.iter().positions(|counter| counter.is_a_clock()).collect();
        Self { answers: Answers { clocks, ..Answers::default() }, met: FxHashMap::default(), most_positions, progress }
    }

    /// What the mended page may play: its `own` replies if all are good, and otherwise the good move that it `likes` most.
    pub fn replies(
        &mut self,
        game: &Game,
        position: &Position,
        own: Vec<Move>,
        likes: impl FnOnce() -> Vec<(Move, i32)>,
        mut is_good: impl FnMut(Move) -> Result<bool, TooLarge>,
    ) -> Result<Vec<Move>, TooLarge> {
        let answers = &mut self.answers;
        answers.positions += 1;
        (self.progress)(answers.positions as u64, self.most_positions as u64);
        if answers.positions > self.most_positions {
            return Err(TooLarge::Reach { limit: self.most_positions });
        }
        let unclocked = answers.without_clocks(position);
        // Only the first visit may make an entry, or it would change replies that have been walked.
        let is_exception = self.met.contains_key(&unclocked) && !answers.clocks.is_empty();
        let entry = self.met.entry(unclocked.clone()).or_default();
        let own = entry.map_or(own, |answer| vec![answer]);
        let legal = game.moves(position);
        let mut verdicts = own.iter().map(|reply| Ok(legal.contains(reply) && is_good(*reply)?));
        if verdicts.fold_ok(!own.is_empty(), |all, one| all && one)? {
            return Ok(own);
        }
        let likings = likes().into_iter().into_grouping_map().max();
        let mut ranked = legal.into_iter().sorted_by_key(|reply| Reverse(likings.get(reply)));
        let answer = ranked.find_map(|reply| is_good(reply).map(|is_good| is_good.then_some(reply)).transpose());
        let answer = answer.expect("some move is best")?;
        let (list, key) = match is_exception {
            true => (&mut answers.exceptions, position.timeless()),
            false => (&mut answers.entries, unclocked),
        };
        list.retain(|(known, _)| *known != key);
        list.push((key, answer));
        *entry = if is_exception { *entry } else { Some(answer) };
        if answers.count() > Answers::MOST { Err(TooLarge::Rules { limit: Answers::MOST }) } else { Ok(vec![answer]) }
    }
}
