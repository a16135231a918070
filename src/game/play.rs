//! The interpreter: which moves are legal, and what follows from one.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::program::{Action, Contents, Counter, Effect, Ending, Guard, Slot, Target, Term};
use super::{Award, Board, BySide, Cell, Game, History, Limit, Move, Outcome, Position, Recall, Side, Square};

impl Game {
    /// The legal moves, in order. None once the game is over.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let position = position.in_roles();
        let (mut moves, mut top) = (Vec::new(), 0);
        for (action, to) in
            self.open(&position, position.turn, position.held).take_while(|_| position.outcome.is_none())
        {
            let priority = if position.held.is_some() { 0 } else { action.priority };
            if priority > top {
                moves.clear();
                top = priority;
            }
            moves.extend((priority == top).then_some(Move { from: action.from, to, becomes: action.becomes }));
        }
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// The actions whose guards hold, with their targets: at the start of a turn, or for the piece that is `held`.
    fn open<'a>(
        &'a self,
        position: &'a Position,
        side: Side,
        held: Option<Cell>,
    ) -> impl Iterator<Item = (&'a Action, Cell)> {
        let lifts = position.board.pieces(side).filter(move |&cell| held.is_none_or(|held| held == cell));
        let of_its_piece = move |from: Cell| {
            let (numbers, piece) = (self.numbers_from(side, Some(from)), Contents::just(position.board[from]));
            numbers.filter(move |&it| self.lifted[side][it].meets(piece)).map(move |it| &self.program.actions[side][it])
        };
        let actions = self.actions_from(side, None).iter().chain(lifts.flat_map(of_its_piece));
        let offered =
            actions.filter(move |action| action.stage == position.recall.stage && (held.is_none() || action.continues));
        let is_safe = move |&(action, to): &(&Action, Cell)| {
            self.program.royal().is_none() || self.checked(&written(action, &position.board, to).0, side).is_none()
        };
        offered.filter_map(|action| Some((action, self.target(action, position)?))).filter(is_safe)
    }

    /// The actions that lift the piece on `from`, or with `None` those that lift none.
    pub fn actions_from(&self, side: Side, from: Option<Cell>) -> &[Action] {
        &self.program.actions[side][self.numbers_from(side, from)]
    }

    fn numbers_from(&self, side: Side, from: Option<Cell>) -> Range<usize> {
        let (bounds, place) = (&self.first_actions[side], from.map_or(0, |from| from.index() + 1));
        bounds[place]..bounds[place + 1]
    }

    fn target(&self, action: &Action, position: &Position) -> Option<Cell> {
        let is_open = action.needs.holds(&position.board) && self.holds(&action.when, position);
        is_open.then_some(&action.target).and_then(|target| match target {
            Target::Cell(to) => Some(*to),
            Target::Found(scan) => scan.on(&position.board).map(|(_, found)| found),
        })
    }

    fn holds(&self, guard: &Guard, position: &Position) -> bool {
        let board = &position.board;
        match guard {
            Guard::Shows(patterns) => patterns.iter().any(|pattern| pattern.holds(board)),
            Guard::Finds(scans) => scans.iter().any(|scan| scan.on(board).is_some()),
            Guard::AtLeast(counter, value) => position.counters[*counter] >= *value,
            Guard::Connected(side, edges) => self.terrain.joining(board, *side, edges).is_some(),
            Guard::CanMove(side) => self.can_move(position, *side),
            Guard::Repeated(times) => position.history.count(position) + 1 >= usize::from(*times),
            Guard::AtMost(facts, most) => {
                facts.iter().filter(|&&(cell, contents)| contents.has(board[cell])).nth((*most).into()).is_none()
            }
            Guard::Fewer(side, rank, count) => {
                let on_the_board = board.pieces(*side).filter(|&cell| rank.is_none() || board[cell].rank() == *rank);
                let hand = self.program.hand(*side).filter(|_| rank.is_none());
                on_the_board.count() + hand.map_or(0, |hand| position.counters[hand].into()) < usize::from(*count)
            }
            Guard::Holds(side, block) => self.program.blocks[*block].is_held(board, *side),
            Guard::Live(block) => {
                let (blocks, trail) = (&self.program.blocks, position.recall.trail);
                let sent = blocks.iter().position(|it| Some(it.corner()) == trail).filter(|sent| sent != block);
                sent.is_none_or(|sent| !blocks[sent].is_undecided(board)) && blocks[*block].is_undecided(board)
            }
            Guard::HasRight(number) => position.recall.has_right(*number),
            Guard::Trails(cell) => position.recall.trail == Some(*cell),
            Guard::Attacks(side, cell) => self.attacks(board, *side, *cell),
            Guard::InCheck(side) => self.checked(board, *side).is_some(),
            Guard::All(guards) => guards.iter().all(|guard| self.holds(guard, position)),
            Guard::Not(guard) => !self.holds(guard, position),
        }
    }

    fn can_move(&self, position: &Position, side: Side) -> bool {
        self.open(position, side, None).next().is_some()
    }

    /// The action that makes a legal move. Its side is a role.
    pub fn action(&self, position: &Position, legal: Move) -> &Action {
        let position = position.in_roles();
        let actions = self.actions_from(position.turn, legal.from);
        let skipped = actions.partition_point(|action| action.to().is_some_and(|to| to < legal.to));
        let is_picked = |it: &&Action| {
            it.to().is_none_or(|to| to == legal.to) && it.becomes == legal.becomes && it.stage == position.recall.stage
        };
        let mut likely = actions[skipped..].iter().filter(is_picked);
        likely.find(|action| self.target(action, &position) == Some(legal.to)).expect("a legal move has an action")
    }

    /// Whether a legal move takes a piece off the board.
    pub fn captures(&self, position: &Position, legal: Move) -> bool {
        let is_taken = |cell: Cell| position.board[cell].owner() == Some(!position.turn);
        let removed = self.action(position, legal).effects().filter(|(_, term)| *term == Term::Put(Square::Empty));
        removed.map(|(cell, _)| cell).chain([legal.to]).any(is_taken)
    }

    /// The position after a legal move.
    pub fn play(&self, position: &Position, legal: Move) -> Position {
        if position.is_traded {
            return self.play(&position.in_roles(), legal).traded();
        }
        let (action, before, mover) = (self.action(position, legal), &position.board, position.turn);
        let (board, captures) = written(action, before, legal.to);
        let plies = position.plies.saturating_add(1);
        let mut next = Position { board, plies, passed: false, history: History::default(), ..*position };
        let is_touched = |cell: &Cell| legal.from == Some(*cell) || legal.to == *cell;
        for lost in self.program.rights.iter().positions(|right| right.cells().iter().any(is_touched)) {
            next.recall.rights &= !(1 << lost);
        }
        next.recall.trail = action.trail;
        let moved = legal.from.map_or(next.board[legal.to], |from| before[from]);
        let (points, then) = self.follow(action, &mut next.board, legal.to, before[legal.to]);
        let has_lost = |side: Side| next.board.pieces(side).count() < before.pieces(side).count();
        let captures = if self.traits.is_plain { captures } else { Side::BOTH.into_iter().any(has_lost) };
        for (value, counter) in next.counters.iter_mut().zip(&self.program.counters) {
            let restarts = counter.restarts_on_capture && captures || counter.restarted_by.has(moved);
            // A piece leaves the hand only as a turn begins.
            let step = if counter.is_a_clock() || action.stage == 0 { counter.step[mover] } else { 0 };
            let counted = value.saturating_add_signed(step) + counter.points_of.map_or(0, |side| points[side]);
            *value = if restarts { 0 } else { counted.min(counter.most) };
        }
        // Hands never fill again and points are never lost, so no earlier position can follow a change in either.
        let is_kept =
            |(number, it): (usize, &Counter)| it.is_a_clock() || next.counters[number] == position.counters[number];
        let can_recur = self.repeats
            && match self.traits.is_plain {
                true => !captures && legal.from.is_some(),
                false => self.program.counters.iter().enumerate().all(is_kept),
            };
        let can_recur = can_recur && self.run_of_returns.is_none_or(|counter| next.counters[counter] > 0);
        next.history = if can_recur { position.history.and(position) } else { History::default() };
        next.recall.stage = then.unwrap_or(0);
        if then.is_some() && self.can_move(&next, mover) {
            let mut made = self.program.endings.iter().filter(|ending| ending.is_made);
            let ending = made.find(|ending| self.holds(&ending.holds[mover], &next));
            return ending.map_or(next.clone(), |ending| self.ended(next, ending, mover));
        }
        next.recall.stage = 0;
        let goes_on = self.holds(&action.goes_on, position) && self.open(&next, mover, Some(legal.to)).next().is_some();
        next.held = goes_on.then_some(legal.to);
        if goes_on { next } else { self.after_turn(next, mover) }
    }

    /// Brings about what follows from an action on `to`, which held `was`. Returns the points that each side gains,
    /// and the stage in which the mover is to decide again.
    fn follow(&self, action: &Action, board: &mut Board, to: Cell, was: Square) -> (BySide<u16>, Option<u8>) {
        if let Some(sowing) = &self.program.sowing {
            let (points, again) = sowing.sow(board, action.side, to, was.shared());
            return (points, again.then_some(0));
        }
        let (mut points, mut then) = (BySide::<u16>::default(), action.then);
        let due = self.program.effects_at(action.side, to).iter().filter(|effect| effect.needs.holds(board));
        let due = due.collect_vec();
        let writes =
            due.iter().flat_map(|effect| &effect.writes).sorted_by_key(|it| Effect::precedence(it.1, action.side));
        writes.for_each(|&(cell, square)| board[cell] = square);
        for effect in due {
            (points[action.side], then) = (points[action.side] + effect.points, then.max(effect.then));
        }
        (points, then)
    }

    /// What decides a game by count: a side's points where there are any, and else its pieces.
    pub fn tally(&self, position: &Position, seat: Side) -> usize {
        let points = self.program.points(position.role(seat));
        points.map_or_else(|| position.board.pieces(seat).count(), |points| position.counters[points].into())
    }

    fn outcome(&self, award: Award, position: &Position, seat: Side) -> Outcome {
        award.outcome(seat, || self.tally(position, seat).cmp(&self.tally(position, !seat)))
    }

    fn outcome_of(&self, ending: &Ending, position: &Position, mover: Side) -> Outcome {
        self.outcome(ending.award, position, if ending.is_made { mover } else { !mover })
    }

    fn ended(&self, position: Position, ending: &Ending, mover: Side) -> Position {
        Position { outcome: Some(self.outcome_of(ending, &position, mover)), passed: false, turn: !mover, ..position }
    }

    /// Hands the turn to whoever has it next, and tests the endings.
    fn after_turn(&self, mut position: Position, mover: Side) -> Position {
        // A trail that is of no use makes no difference to a repetition.
        let is_used = |&cell: &Cell| self.open(&position, !mover, None).any(|(it, _)| it.when == Guard::Trails(cell));
        position.recall.trail = position.recall.trail.filter(|cell| !self.traits.names_pieces || is_used(cell));
        position.passed = self.program.passes && !self.can_move(&position, !mover) && self.can_move(&position, mover);
        position.turn = if position.passed { mover } else { !mover };
        match self.ending(&position, mover) {
            Some(ending) => self.ended(position, ending, mover),
            None => position,
        }
    }

    /// The first ending that holds now that `mover` has had its turn.
    pub fn ending(&self, position: &Position, mover: Side) -> Option<&Ending> {
        let (mover, position) = (position.role(mover), position.in_roles());
        self.program.endings.iter().find(|ending| self.holds(&ending.holds[mover], &position))
    }

    /// As [`Game::play`], on a page that stops at `limit`.
    pub fn play_within(&self, position: &Position, legal: Move, limit: Limit) -> Position {
        self.within(self.play(position, legal), limit)
    }

    /// The position as a page that stops at `limit` judges it.
    pub fn within(&self, mut next: Position, limit: Limit) -> Position {
        if next.outcome.is_none() && next.plies >= limit.plies {
            let called = self.outcome(self.program.at_the_limit(), &next, next.turn);
            next.outcome = Some(if limit.is_a_rule { called } else { Outcome::Unfinished });
        }
        next
    }

    /// The position as if nobody had called its draw, if it is one by repetition, by a count or for want of pieces.
    /// Players go on past those, and so do their records.
    pub fn unclaimed(&self, position: &Position) -> Position {
        let ending = self.ending(position, !position.turn).filter(|_| position.outcome == Some(Outcome::Draw));
        let is_called = |part: &Guard| matches!(part, Guard::AtLeast(..) | Guard::Repeated(_) | Guard::AtMost(..));
        Position {
            outcome: position.outcome.filter(|_| !ending.is_some_and(|it| it.asks(is_called))),
            ..position.clone()
        }
    }

    /// The pieces that have just decided the game by a row, a shape or a connection, once `mover` has had its turn.
    pub fn deciding_pieces(&self, position: &Position, mover: Side) -> Vec<Cell> {
        let Some(ending) = self.ending(position, mover).filter(|ending| ending.is_shown()) else { return Vec::new() };
        let (side, board) = (position.role(mover), &position.in_roles().board);
        let shown = |part: &Guard| match part {
            Guard::Shows(patterns) => {
                patterns.iter().filter(|it| it.holds(board)).flat_map(|it| it.cells_of(Contents::of(side))).collect()
            }
            Guard::Connected(side, edges) => self.terrain.group(board, self.terrain.joining(board, *side, edges)),
            _ => Vec::new(),
        };
        ending.holds[side].parts().into_iter().flat_map(shown).collect()
    }

    /// The start when the seat `first` begins. If the rules have the other side open, the seats trade.
    pub fn start(&self, first: Side) -> Position {
        let start = self.recalling(self.start.clone(), self.opener.unwrap_or(first), self.recall);
        match self.is_swapped(first) {
            true => Position { is_traded: !self.traits.is_even, ..start.traded() },
            false => start,
        }
    }

    /// A position without a history. Each piece more than at the start is taken to have come from its side's hand.
    pub fn position(&self, board: Board, turn: Side) -> Position {
        self.recalling(board, turn, Recall::default())
    }

    /// The same, with what it remembers.
    pub fn recalling(&self, board: Board, turn: Side, recall: Recall) -> Position {
        let placed = |side: Side| board.pieces(side).count().saturating_sub(self.start.pieces(side).count()) as u16;
        let counters = self.program.counters.iter().map(|it| it.start.saturating_sub(it.hand_of.map_or(0, placed)));
        let counters = counters.chain(std::iter::repeat(0)).next_array().unwrap_or_default();
        let mut position = self.after_turn(Position { recall, ..Position::new(board, turn, counters) }, !turn);
        // A picture can also show a game that ended a turn earlier. To have been blocked for a moment is no such end.
        let is_gone = self.traits.is_plain && position.board.pieces(!turn).next().is_none();
        let earlier = self.ending(&position, turn).filter(|it| it.is_made || !it.is_a_blockade() || is_gone);
        position.outcome = position.outcome.or(earlier.map(|ending| self.outcome_of(ending, &position, turn)));
        position
    }
}

/// The board after an open action, and whether that has taken or turned an enemy.
fn written(action: &Action, before: &Board, to: Cell) -> (Board, bool) {
    let (mut board, mut captures) = (before.clone(), false);
    let carried = action.from.map_or(Square::Empty, |from| std::mem::replace(&mut board[from], Square::Empty));
    for write in &action.writes {
        let cells = match &write.slot {
            Slot::TargetIn(region) if !region.contains(&to) => &[],
            Slot::Target | Slot::TargetIn(_) => std::slice::from_ref(&to),
            Slot::Cell(cell) => std::slice::from_ref(cell),
            Slot::Run(scan) => scan.on(before).map_or(&[][..], |(run, _)| run),
        };
        for &cell in cells {
            captures |= before[cell].owner() == Some(!action.side);
            board[cell] = write.value.value(carried, before[cell]);
        }
    }
    (board, captures)
}

impl Position {
    /// The position with each side's pieces as the rules name them.
    pub fn in_roles(&self) -> Cow<'_, Position> {
        if self.is_traded { Cow::Owned(self.clone().traded()) } else { Cow::Borrowed(self) }
    }

    /// The side of the rules that a seat plays.
    pub fn role(&self, seat: Side) -> Side {
        if self.is_traded { !seat } else { seat }
    }

    /// The same position with the seats changed over.
    pub fn traded(self) -> Position {
        let outcome = self.outcome.map(|it| if let Outcome::Won(side) = it { Outcome::Won(!side) } else { it });
        Position {
            board: self.board.with_sides_swapped(),
            turn: !self.turn,
            is_traded: !self.is_traded,
            outcome,
            ..self
        }
    }
}
