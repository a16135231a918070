//! What the rules allow in any game at all: where a piece can come to stand, and how long play can last.
//! Every answer errs on the side of "it can".

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::program::{Action, Contents, Guard, Pattern, Piece, Program, Term};
use super::{Board, Cell, Game, Rank, Side, Square};

/// A piece where it stands.
type Standing = (Cell, Square);

/// For each cell, all that it can come to hold from `starts`. An action is taken to be open wherever its piece can
/// stand, or for a new piece wherever there can be room.
pub(super) fn possible(program: &Program, starts: &[Board]) -> Vec<Contents> {
    let at_start = |cell: Cell| starts.iter().map(|start| start[cell]).collect();
    let mut possible: Vec<Contents> = starts[0].grid().cells().map(at_start).collect();
    loop {
        let before = possible.clone();
        for action in program.all_actions() {
            let picked = action.from.unwrap_or_else(|| action.targets()[0]);
            for carried in (possible[picked.index()] & action.needs.allows(picked)).squares() {
                let arrivals = action.targets().iter().map(|&to| (to, action.arrival(to)));
                let runs = action.runs().flat_map(|(scan, term)| scan.passable().iter().map(move |&cell| (cell, term)));
                let left = action.from.map(|from| (from, Term::Put(Square::Empty)));
                for (cell, term) in arrivals.chain(runs).chain(action.effects()).chain(left) {
                    let there = possible[cell.index()];
                    possible[cell.index()] = there | there.squares().map(|it| term.value(carried, it)).collect();
                }
            }
        }
        for effect in program.effects.x.iter().chain(&program.effects.o) {
            if effect.needs.facts().all(|(cell, contents)| possible[cell.index()].meets(contents)) {
                let add =
                    |&(cell, it): &(Cell, Square)| possible[cell.index()] = possible[cell.index()] | Contents::just(it);
                effect.writes.iter().for_each(add);
            }
        }
        if program.sowing.is_some() {
            possible.fill(Contents::EMPTY | Contents::SHARED);
        }
        if possible == before {
            return possible;
        }
    }
}

impl Game {
    /// All that a cell can come to hold.
    pub fn possible(&self, cell: Cell) -> Contents {
        self.possible[cell.index()]
    }

    /// Whether a piece of this side and rank may ever stand on `cell`.
    pub fn may_hold(&self, cell: Cell, side: Side, rank: Rank) -> bool {
        self.possible(cell).meets(Contents::of(side) & Contents::ranked(rank))
    }

    pub fn may_stand(&self, side: Side, cell: Cell) -> bool {
        self.possible(cell).meets(Contents::of(side))
    }

    /// Whether an enemy could ever stand where `action` would take it.
    pub fn may_take(&self, action: &Action) -> bool {
        action.victims().any(|cell| self.may_stand(!action.side, cell))
    }

    /// The named pieces that can come to stand somewhere.
    pub fn pieces_in_play(&self) -> impl DoubleEndedIterator<Item = &Piece> {
        let is_possible = |piece: &&Piece| self.possible.iter().any(|it| it.meets(Contents::ranked(piece.rank)));
        self.program.pieces.iter().filter(is_possible)
    }

    /// The most shared pieces that one cell can come to hold.
    pub fn tallest_heap(&self) -> usize {
        if self.program.sowing.is_some() { self.start.shared() } else { self.traits.shares_pieces.into() }
    }

    pub fn has_kings(&self) -> bool {
        self.possible.iter().any(|contents| contents.meets(Contents::ranked(Rank::King)))
    }

    /// Whether the board can ever show what `action` needs.
    pub fn may_make(&self, action: &Action) -> bool {
        action.needs.facts().all(|(cell, contents)| self.possible(cell).meets(contents))
    }

    /// Where a piece could go from where it stands, on some board, and what it would then be.
    pub fn destinations(&self, (from, piece): Standing) -> impl Iterator<Item = Standing> + '_ {
        let actions = piece.owner().into_iter().flat_map(move |side| self.actions_from(side, Some(from)));
        let arrivals = actions.filter(move |action| action.needs.allows(from).has(piece)).flat_map(move |action| {
            action.targets().iter().map(move |&to| (to, action.arrival(to).value(piece, piece)))
        });
        arrivals.filter(|&(to, _)| self.start[to] != Square::Hole)
    }

    /// The new pieces that `side` can bring into play.
    pub(super) fn reserve(&self, side: Side) -> usize {
        let unlimited = if self.traits.places { self.start.count(Square::Empty) } else { 0 };
        self.program.hand(side).map_or(unlimited, |hand| self.program.counters[hand].start.into())
    }

    /// The most pieces that `side` can have on the board.
    pub fn most_pieces(&self, side: Side) -> usize {
        if !self.traits.is_plain {
            return self.grid().cells().filter(|&cell| self.may_stand(side, cell)).count();
        }
        let own = |side: Side| self.start.pieces(side).count() + self.reserve(side);
        own(side) + if self.traits.turns_pieces { own(!side) } else { 0 }
    }

    /// The most plies that the rules allow, if they bound the game at all closely: where pieces are only placed, where
    /// every move takes one, or where none can ever come back.
    pub(super) fn find_longest(&self) -> Option<u16> {
        if !self.traits.is_plain {
            return self.longest_by_filling_or_clearing().and_then(|plies| plies.try_into().ok());
        }
        let reserves = self.reserve(Side::X) + self.reserve(Side::O);
        if !self.traits.moves_pieces {
            return Some(reserves.min(self.start.count(Square::Empty)) as u16);
        }
        let always_takes = self.program.all_actions().all(|action| action.from.is_none() || action.always_takes());
        let by_captures = always_takes.then(|| (self.start.marks() + 2 * reserves).saturating_sub(1));
        by_captures.into_iter().chain(self.longest_by_advances(reserves)).min().and_then(|plies| plies.try_into().ok())
    }

    /// Where every move fills a cell and nothing ever empties one, or the reverse.
    fn longest_by_filling_or_clearing(&self) -> Option<usize> {
        let (program, is_empty) = (&self.program, |term: Term| term == Term::Put(Square::Empty));
        // Whether a write fills a cell that must be empty, and whether it empties one that cannot be.
        let changes = |needs: &Pattern, (cell, term): (Cell, Term)| match is_empty(term) {
            true => -i32::from(!needs.allows(cell).meets(Contents::EMPTY)),
            false => i32::from(needs.allows(cell).meets(Contents::EMPTY)),
        };
        let writes = |it: &Action| {
            let picks = it.from.map(|from| (from, Term::Put(Square::Empty))).into_iter();
            picks.chain(it.to().map(|to| (to, it.arrival(to)))).chain(it.effects()).collect_vec()
        };
        let effects = program.effects.x.iter().chain(&program.effects.o).flat_map(|effect| &effect.writes);
        let after_effects = effects.map(|&(_, square)| square == Square::Empty).collect_vec();
        let fills = |it: &Action| {
            it.needs.allows(it.targets()[0]) == Contents::EMPTY
                && !writes(it).into_iter().any(|(_, term)| is_empty(term))
        };
        let clears = |it: &Action| writes(it).into_iter().map(|write| changes(&it.needs, write)).sum::<i32>() < 0;
        let mut actions = program.all_actions().filter(|_| program.sowing.is_none()).peekable();
        actions.peek()?;
        if actions.clone().all(fills) && !after_effects.contains(&true) {
            return Some(actions.flat_map(Action::to).filter(|&to| self.start[to] == Square::Empty).unique().count());
        }
        (actions.all(clears) && !after_effects.contains(&false)).then(|| self.start.marks() + self.start.shared())
    }

    fn longest_by_advances(&self, reserves: usize) -> Option<usize> {
        // Where getting somewhere ends the game, all but the last move stop short of it.
        let races = self.program.endings.iter().filter(|it| it.is_a_race() && !self.traits.has_mid_turns).collect_vec();
        let goes_on = |_: Standing, (cell, piece): Standing| {
            let goals = races.iter().flat_map(|race| piece.owner().map_or(&[][..], |side| race.holds[side].patterns()));
            !{ goals }.any(|goal| goal.touches(cell) && goal.allows(cell).has(piece))
        };
        let journeys = self.journeys(!Contents::EMPTY, &goes_on).filter(|_| !self.traits.turns_pieces)?;
        let given = self.grid().cells().filter_map(|cell| journeys.get(&(cell, self.start[cell])));
        let longest = journeys.values().max().unwrap_or(&0);
        Some(given.sum::<usize>() + reserves * (1 + longest) + usize::from(!races.is_empty()))
    }

    /// The counter that an ending waits for, if nothing that restarts it can ever be undone. No position can then come
    /// round again once it has restarted.
    pub(super) fn find_run_of_returns(&self) -> Option<usize> {
        self.program.counters.iter().enumerate().position(|(number, counter)| {
            let ends_the_game = |guard: &Guard| *guard == Guard::AtLeast(number, counter.most);
            self.program.endings.iter().any(|ending| ends_the_game(&ending.holds.x) && ends_the_game(&ending.holds.o))
                && (self.traits.is_plain || self.has_only_hands())
                && (counter.step.x, counter.step.o) == (1, 1)
                && self.journeys(counter.restarted_by & !Contents::EMPTY, &|from, to| from.1 == to.1).is_some()
        })
    }

    /// Whether a new piece can come only from a hand, so that a capture can never be made good.
    fn has_only_hands(&self) -> bool {
        let is_own = |term: Term| matches!(term, Term::Put(square) if square.owner().is_some());
        let is_from_a_hand = |it: &Action| it.when.demands().iter().any(|part| matches!(part, Guard::AtLeast(..)));
        let effects = self.program.effects.x.iter().chain(&self.program.effects.o);
        self.program.all_actions().all(|it| is_from_a_hand(it) || !it.writes.iter().any(|write| is_own(write.value)))
            && effects.flat_map(|effect| &effect.writes).all(|(_, square)| square.owner().is_none())
    }

    /// The most moves that each of `pieces` can make from each cell, by the moves that `counts`. `None` if one can come back.
    fn journeys(
        &self,
        pieces: Contents,
        counts: &dyn Fn(Standing, Standing) -> bool,
    ) -> Option<FxHashMap<Standing, usize>> {
        let standings =
            self.grid().cells().flat_map(|cell| (self.possible(cell) & pieces).squares().map(move |it| (cell, it)));
        let mut pending = standings
            .map(|from| (from, self.destinations(from).filter(|&to| counts(from, to)).collect_vec()))
            .collect_vec();
        let mut lengths = FxHashMap::default();
        // Each round settles the standings from which every move leads to a settled one.
        while !pending.is_empty() {
            let before = pending.len();
            pending.retain(|(from, onward)| {
                let length = onward.iter().try_fold(0, |most: usize, to| Some(most.max(lengths.get(to)? + 1)));
                length.map(|length| lengths.insert(*from, length)).is_none()
            });
            if pending.len() == before {
                return None;
            }
        }
        Some(lengths)
    }
}
