//! What stands on the board of a record, and how it changes from step to step.
//!
//! A scene has one element for each piece, which keeps it as it moves, and a few for the marks of the last move. An
//! element's state is a few numbers. At the start they are its classes, and each later step sets those that change.

use itertools::{EitherOrBoth, Itertools};

use crate::game::{Cell, Game, Move, Position, Side, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    /// With its cell, where pieces never move.
    Piece(Square, Option<Cell>),
    /// The large piece over a block that a side has won.
    Holder(Side, usize),
    Pit(Cell),
    Store(Side),
    /// The cell that the last move left, and the one that it reached.
    From,
    To,
    /// The glow under a royal piece in check.
    Check,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub is_shown: bool,
    pub cell: Option<Cell>,
    pub seeds: usize,
    /// Whether some pieces have decided the game, and whether this is one of them.
    pub is_won: bool,
    pub is_lit: bool,
}

/// The state of each thing at one step. Those that it lacks had not yet been needed, and are hidden.
pub type Frame = Vec<State>;

pub struct Scene<'a> {
    game: &'a Game,
    pub things: Vec<Thing>,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, things: Vec::new() }
    }

    /// The frame of `position`, to which `plies` have led from the frame `before`. `mover` made them.
    pub fn frame(&mut self, before: &Frame, position: &Position, mover: Option<Side>, plies: &[Move]) -> Frame {
        let (game, board) = (self.game, &position.board);
        let mut frame = vec![State::default(); self.things.len()];
        let on = |cell: Cell| State { is_shown: true, cell: Some(cell), ..State::default() };
        let carried = plies.iter().take_while(|ply| ply.from.is_some()).collect_vec();
        let (from, to) =
            (plies.first().and_then(|ply| ply.from), carried.last().copied().or(plies.first()).map(|ply| ply.to));
        let checked = [position.turn, !position.turn].into_iter().find_map(|side| game.checked(board, side));
        let marks = [(Thing::From, from), (Thing::To, to), (Thing::Check, checked)];
        let marks = marks.into_iter().filter_map(|(thing, cell)| Some((thing, on(cell?))));
        let holders = game.program.blocks.iter().enumerate().filter_map(|(number, block)| {
            let side = Side::BOTH.into_iter().find(|&side| block.is_held(board, side))?;
            Some((Thing::Holder(side, number), on(block.corner())))
        });
        let sows = game.program.sowing.is_some();
        let pits = game
            .grid()
            .cells()
            .map(|cell| (Thing::Pit(cell), State { seeds: board[cell].shared().into(), ..on(cell) }));
        let store = |side: Side| {
            (Thing::Store(side), State { is_shown: true, seeds: game.tally(position, side), ..State::default() })
        };
        let heaps = pits.chain(Side::BOTH.into_iter().map(store)).filter(|_| sows);
        for (thing, state) in marks.chain(holders).chain(heaps) {
            let number = self.things.iter().position(|&known| known == thing);
            self.show(&mut frame, thing, number, state);
        }

        let movers = Side::BOTH.into_iter().filter(|&side| mover.is_none_or(|mover| mover == side));
        let lit = movers.flat_map(|side| game.deciding_pieces(position, side)).collect_vec();
        let piece = |cell: Cell| Thing::Piece(board[cell], (!game.traits.moves_pieces).then_some(cell));
        let was_on = |number: usize| before.get(number).and_then(|state| state.cell);
        let stays = |cell: Cell| (0..before.len()).any(|it| self.things[it] == piece(cell) && was_on(it) == Some(cell));
        let cells = board.solid_cells().filter(|&cell| board[cell] != Square::Empty && !sows);
        // Pieces that stay keep their elements, then the one that moved, and then any that moved with it.
        for cell in cells.sorted_by_cached_key(|&cell| (!stays(cell), Some(cell) != to)) {
            let free = (0..self.things.len()).filter(|&it| self.things[it] == piece(cell) && !frame[it].is_shown);
            let number = free.min_by_key(|&it| (was_on(it) != Some(cell), was_on(it) != from, was_on(it).is_none()));
            let state = State { is_won: !lit.is_empty(), is_lit: lit.contains(&cell), ..on(cell) };
            self.show(&mut frame, piece(cell), number, state);
        }
        frame
    }

    /// Without a `number`, the thing gets a new element.
    fn show(&mut self, frame: &mut Frame, thing: Thing, number: Option<usize>, state: State) {
        match number {
            Some(number) => frame[number] = state,
            None => {
                self.things.push(thing);
                frame.push(state);
            }
        }
    }

    /// The classes that give a state, each of which the sheet has whatever the position.
    pub fn classes(&self, state: State) -> Vec<String> {
        let set = self.numbers(state).into_iter().filter(|&(_, value)| value != 0);
        set.map(|(name, value)| format!("{name}-{value}")).chain((!state.is_shown).then(|| "absent".into())).collect()
    }

    /// The declarations that turn one frame into another, by the number of their thing.
    pub fn changes(&self, before: &Frame, after: &Frame) -> Vec<(usize, String)> {
        let change = |(number, states): (usize, EitherOrBoth<&State>)| {
            let (before, after) = states.map_any(|it| *it, |it| *it).or_default();
            let is_new = after.is_shown && !before.is_shown;
            let display = (before.is_shown != after.is_shown)
                .then(|| format!("display: {};", if is_new { "block" } else { "none" }));
            // What is hidden keeps its numbers, so one that comes back may have any.
            let pairs = self.numbers(before).into_iter().zip(self.numbers(after)).filter(|_| after.is_shown);
            let changed = pairs.filter(|(old, new)| old != new || is_new && self.can_vary(number, new.0));
            let declarations =
                display.into_iter().chain(changed.map(|(_, (name, value))| format!("--{name}: {value};")));
            Some((number, { declarations }.join(" "))).filter(|(_, text)| !text.is_empty())
        };
        before.iter().zip_longest(after).enumerate().filter_map(change).collect()
    }

    fn can_vary(&self, thing: usize, number: &str) -> bool {
        let can_be_lit = || self.game.program.endings.iter().any(|ending| ending.is_shown());
        matches!(number, "row" | "column")
            || matches!((self.things[thing], number), (Thing::Piece(..), "won" | "lit")) && can_be_lit()
    }

    /// A state as the custom properties that hold it.
    fn numbers(&self, state: State) -> [(&'static str, usize); 5] {
        let grid = self.game.grid();
        let (row, column) = state.cell.map_or((0, 0), |cell| (grid.row(cell), grid.column(cell)));
        [
            ("row", row as usize),
            ("column", column as usize),
            ("seeds", state.seeds),
            ("won", state.is_won.into()),
            ("lit", state.is_lit.into()),
        ]
    }
}
