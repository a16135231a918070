//! The rules alone. Nothing here knows of opponents or CSS.
//!
//! A [`Game`] is a start and a [`program`], with an interpreter of it and what can be worked out about it.

mod attack;
mod blockade;
mod board;
mod foreseen;
mod grid;
mod heading;
mod line;
mod line_game;

mod play;
mod position;
pub mod program;
mod puzzle;
mod range;
mod ring;

mod side;
mod symmetry;
mod terrain;
mod track;
mod traits;

use std::borrow::Cow;
use std::sync::Arc;

pub use board::{Board, Rank, Square};
pub use grid::{Cell, Grid, Numbering};
pub use heading::Heading;
pub use line::Line;
pub use line_game::{LineGame, LineRules};
pub use position::{Award, History, Limit, Move, Outcome, Position, Recall};
use program::{Action, Contents, Program};
pub use puzzle::{Attempt, Puzzle};
pub use ring::Ring;

pub use side::{BySide, Side};
pub use symmetry::Symmetry;
pub use terrain::{Link, Shape, Terrain, Topology};
pub use track::{Direction, Tracks, Window};
pub use traits::Traits;

#[derive(Clone, Debug)]
pub struct Game {
    pub start: Board,
    pub terrain: Terrain,

    pub program: Arc<Program>,
    pub traits: Traits,
    /// The side that opens by the rules, whichever seat starts.
    pub opener: Option<Side>,
    /// What the start remembers.
    pub recall: Recall,
    attacks: BySide<Vec<Vec<attack::Attack>>>,
    /// Whether a repetition can end the game, and the counter of the plies that could be undone, if there is one.
    repeats: bool,
    pub run_of_returns: Option<usize>,
    /// Where the actions that lift no piece begin in their list, then those of each cell, and where the last end.
    first_actions: BySide<Vec<usize>>,
    /// For each action, the pieces that it can lift. Most are ruled out by this alone.
    lifted: BySide<Vec<Contents>>,
    possible: Vec<Contents>,
    longest: Option<u16>,
    line_game: Option<LineGame>,
}

impl Game {
    pub fn new(start: Board, terrain: Terrain, program: Program) -> Self {
        let picks = || [None].into_iter().chain(start.grid().cells().map(Some)).chain([Some(Cell(u16::MAX))]);
        let first_actions = BySide::from_fn(|side| {
            picks().map(|from| program.actions[side].partition_point(|it| it.from < from)).collect()
        });
        let lifted = |action: &Action| action.from.map_or(Contents::NONE, |from| action.needs.allows(from));
        let game = Self {
            start: start.clone(),
            traits: Traits::of(&program, &start, &terrain),
            terrain,
            opener: None,
            recall: Recall::default(),
            attacks: attack::by_cell(&program, start.grid()),
            repeats: program.repetitions().is_some(),
            run_of_returns: None,
            first_actions,
            lifted: BySide::from_fn(|side| program.actions[side].iter().map(lifted).collect()),
            possible: Vec::new(),
            longest: None,
            line_game: None,
            program: Arc::new(program),
        };
        game.starting_with(start, None)
    }

    /// The same rules from another start on the same cells, and opened by `opener` whichever seat starts.
    pub fn starting_with(&self, start: Board, opener: Option<Side>) -> Self {
        // Where the rules are even, seats that trade need only trade their pieces.
        let traded = opener.filter(|_| self.traits.is_even).map(|_| start.with_sides_swapped());
        let possible =
            range::possible(&self.program, &[start.clone()].into_iter().chain(traded).collect::<Vec<Board>>());
        let mut game = Self { start, opener, possible, ..self.clone() };
        game.longest = game.find_longest();
        game.run_of_returns = game.find_run_of_returns();
        game.line_game = LineGame::of(&game);
        game
    }

    /// The same game, where so many quiet plies have passed before the start.
    pub fn clocked(&self, plies: u16) -> Cow<'_, Self> {
        let clocks = self.program.counters.iter().filter(|counter| counter.is_a_clock());
        if { clocks }.all(|clock| clock.start == plies.min(clock.most)) {
            return Cow::Borrowed(self);
        }
        let mut program = Program::clone(&self.program);
        let clocks = program.counters.iter_mut().filter(|counter| counter.is_a_clock());
        clocks.for_each(|clock| clock.start = plies.min(clock.most));
        Cow::Owned(Self { program: Arc::new(program), ..self.clone() })
    }

    /// Whether each seat plays the other's pieces, colour and rules in a game that the seat `first` starts.
    pub fn is_swapped(&self, first: Side) -> bool {
        self.opener.is_some_and(|opener| opener != first)
    }

    /// A game of marks in a row has quicker ways to be solved and encoded.
    pub fn as_line(&self) -> Option<&LineGame> {
        self.line_game.as_ref()
    }

    /// The most promotions by choice that one game can have.
    pub fn most_choices(&self) -> u16 {
        let promoters = self.program.pieces.iter().filter(|piece| !piece.promotions.is_empty());
        let count = |rank: Rank| Side::BOTH.map(|side| self.start.count(Square::piece(side, rank)));
        promoters.flat_map(|piece| count(piece.rank)).sum::<usize>() as u16
    }

    pub fn grid(&self) -> Grid {
        self.start.grid()
    }

    /// The most plies that the rules allow, if they bound the game at all closely.
    pub fn longest(&self) -> Option<u16> {
        self.longest
    }

    pub fn rings(&self) -> &[Ring] {
        &self.program.rings
    }
}
