//! The rules alone. Nothing here knows of opponents or CSS, and everything else is tested against it.
//!
//! A [`Game`] is a board, a list of moves and a list of ends, with a plain interpreter of them.

mod board;
mod ends;
mod grid;
mod heading;
mod line_game;
mod moves;
mod position;
mod puzzle;
mod range;
mod rules;
mod side;
mod symmetry;
mod terrain;
mod track;

use itertools::Itertools;

pub use board::{Board, Square};
pub use ends::connect::group;
pub use ends::line::Line;
pub use grid::{Cell, Grid, Numbering};
pub use heading::{Course, Heading};
pub use line_game::{LineGame, LineRules};
pub use moves::Ring;
pub use position::{History, Limit, Move, Outcome, Position};
pub use puzzle::{Attempt, Puzzle};
pub use rules::{Action, Award, Condition, End, Jump, MoveRule, Onto, Placing, Rank, Rules, Step};
pub use side::{BySide, Side};
pub use symmetry::Symmetry;
pub use terrain::{Shape, Terrain, Topology};
pub use track::{Direction, Tracks, Window};

#[derive(Clone, Debug)]
pub struct Game {
    pub start: Board,
    pub terrain: Terrain,
    pub rules: Rules,
    /// The lines of each end, by its number.
    lines: Vec<Vec<Line>>,
    /// The headings open to each move rule, by its number, then by side, then by cell.
    headings: Vec<BySide<Vec<Vec<Heading>>>>,
    rings: Vec<Ring>,
    line_game: Option<LineGame>,
}

impl Game {
    /// On a wrapping board, steps need three rows and columns and jumps five, so that two cells name one move.
    pub fn new(start: Board, topology: Topology, rules: Rules) -> Self {
        let (grid, terrain) = (start.grid(), Terrain::new(&start, topology));
        let lines_of = |end: &End| match end.when {
            Condition::Line { length, exact } => {
                ends::line::lines(&ends::line::tracks(&start, topology), &start, length, exact)
            }
            _ => Vec::new(),
        };
        let lines = rules.ends.iter().map(lines_of).collect_vec();
        let follows_a_line = |cell: Cell, heading: Heading| {
            let mut links =
                lines.iter().flatten().flat_map(|line| line.cells.iter().copied().tuple_windows::<(_, _)>());
            terrain
                .neighbour(cell, heading)
                .is_some_and(|to| links.any(|link| link == (cell, to) || link == (to, cell)))
        };
        let headings_of = |rule: &MoveRule| {
            let courses = match &rule.action {
                Action::Step(Step { courses, .. }) | Action::Jump(Jump { courses, .. }) => &courses[..],
                Action::Place(_) | Action::Loop => &[],
            };
            let is_open = |side: Side, cell: Cell, heading: Heading| {
                courses.iter().any(|course| course.includes(heading, side, topology.shape))
                    || courses.contains(&Course::Lines) && follows_a_line(cell, heading)
            };
            let open =
                |side: Side, cell: Cell| Heading::ALL.into_iter().filter(|&it| is_open(side, cell, it)).collect();
            BySide::from_fn(|side| grid.cells().map(|cell| open(side, cell)).collect())
        };
        let headings = rules.moves.iter().map(headings_of).collect();
        let rings = if rules.has_loops() { Ring::all(grid) } else { Vec::new() };
        let line_game = LineRules::of(topology, &rules)
            .filter(|_| grid.cells().all(|cell| start[cell].rank() != Some(Rank::King)))
            .map(|rules| LineGame::new(start.clone(), rules));
        Self { start, terrain, rules, lines, headings, rings, line_game }
    }

    /// The same rules from another start.
    pub fn starting_with(&self, start: Board) -> Self {
        Self::new(start, self.terrain.topology, self.rules.clone())
    }

    /// A game that is only `place` and `line` has quicker ways to be solved and encoded.
    pub fn as_line(&self) -> Option<&LineGame> {
        self.line_game.as_ref()
    }

    pub fn grid(&self) -> Grid {
        self.start.grid()
    }

    /// The lines of end number `end`; none unless it is a `line`.
    pub fn lines(&self, end: usize) -> &[Line] {
        self.lines.get(end).map_or(&[], Vec::as_slice)
    }

    /// None unless some move is a `loop`.
    pub fn rings(&self) -> &[Ring] {
        &self.rings
    }

    /// The neighbours of `from` that lie in the directions of move rule number `rule`.
    pub fn steps(&self, rule: usize, side: Side, from: Cell) -> impl Iterator<Item = (Heading, Cell)> + '_ {
        let headings = self.headings[rule][side][from.index()].iter();
        headings.filter_map(move |&heading| Some((heading, self.terrain.neighbour(from, heading)?)))
    }

    /// Each two such steps in a straight line: the cell passed over, and the cell reached.
    pub fn leaps(&self, rule: usize, side: Side, from: Cell) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        self.steps(rule, side, from).filter_map(move |(heading, over)| {
            self.steps(rule, side, over).find(|&(onward, _)| onward == heading).map(|(_, to)| (over, to))
        })
    }

    pub fn start(&self, first: Side) -> Position {
        self.position(self.start.clone(), first)
    }

    /// A position without a history. Each piece more than at the start is taken to have come from its side's hand.
    pub fn position(&self, board: Board, turn: Side) -> Position {
        let placed = |side: Side| board.pieces(side).count().saturating_sub(self.start.pieces(side).count()) as u16;
        let hand = BySide::from_fn(|side| self.rules.supply().unwrap_or(0).saturating_sub(placed(side)));
        let position = Position {
            board,
            turn,
            hand,
            jumping: None,
            passed: false,
            plies: 0,
            quiet: 0,
            history: History::default(),
            outcome: None,
        };
        let mut position = self.after_turn(position, !turn);
        // A picture can also show a game that ended a turn earlier. To have been blocked for a moment is no such end.
        let is_gone = position.board.pieces(!turn).next().is_none();
        let earlier = self.end_after(&position, turn).filter(|end| end.when != Condition::Stuck || is_gone);
        position.outcome = position.outcome.or(earlier.map(|end| end.outcome(&position.board, turn)));
        position
    }

    /// The position after a legal move.
    pub fn play(&self, position: &Position, legal: Move) -> Position {
        let (mut next, mover) = (position.clone(), position.turn);
        let mut captures = false;
        for (cell, square) in self.writes(position, legal) {
            captures |= next.board[cell].owner() == Some(!mover);
            next.board[cell] = square;
        }
        next.hand[mover] = next.hand[mover].saturating_sub(1);
        next.plies = next.plies.saturating_add(1);
        let rank = legal.from.map_or(next.board[legal.to].rank(), |from| position.board[from].rank());
        next.quiet = if captures || self.rules.quiet_rank().is_some_and(|by| Some(by) != rank) {
            0
        } else {
            (next.quiet + 1).min(self.rules.longest_quiet())
        };
        next.jumping = (self.rules.chains() && self.jumps_on(&position.board, legal, &next.board)).then_some(legal.to);
        next.passed = false;
        if next.jumping.is_some() { next } else { self.after_turn(next, mover) }
    }

    /// Tests the ends, and hands the turn to whoever has it next.
    fn after_turn(&self, mut position: Position, mover: Side) -> Position {
        position.outcome = self.end_after(&position, mover).map(|end| end.outcome(&position.board, mover));
        position.passed = self.rules.pass && position.outcome.is_none() && !self.can_move(&position, !mover);
        position.turn = if position.passed { mover } else { !mover };
        position
    }

    /// As [`Game::play`], on a page that stops at `limit`.
    pub fn play_within(&self, position: &Position, legal: Move, limit: Limit) -> Position {
        let mut next = self.play(position, legal);
        if next.outcome.is_none() && next.plies >= limit.plies {
            let called = self.rules.at_the_limit().outcome(&next.board, next.turn);
            next.outcome = Some(if limit.is_a_rule { called } else { Outcome::Unfinished });
        }
        next
    }

    /// Whether a legal move takes a piece off the board.
    pub fn captures(&self, position: &Position, legal: Move) -> bool {
        legal.from.is_some()
            && self
                .writes(position, legal)
                .iter()
                .any(|&(cell, _)| position.board[cell].owner() == Some(!position.turn))
    }

    /// The position as if nobody had claimed its draw, if it is one by repetition or by a count of quiet moves.
    pub fn resumed(&self, position: &Position) -> Option<Position> {
        let end = self.end_after(position, !position.turn).filter(|_| position.outcome == Some(Outcome::Draw))?;
        let is_claimed = matches!(end.when, Condition::Quiet { .. } | Condition::Repetition { .. });
        is_claimed.then(|| Position { outcome: None, ..position.clone() })
    }
}

impl From<&LineGame> for Game {
    fn from(game: &LineGame) -> Self {
        Self::new(game.start.clone(), game.rules.topology(), game.rules.as_lists())
    }
}
