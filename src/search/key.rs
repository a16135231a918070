//! Positions of any game, packed small enough to keep millions.

use itertools::Itertools;

use crate::game::{Cell, Game, History, Outcome, Position, Side, Square, Symmetry};

/// One word of everything but the board, then a few bits a cell. It leaves out what has no bearing on further play:
/// the plies so far, whether there was a pass, and the history, which a whole search shares.
pub type Key = Box<[u64]>;

/// The bits of a cell, where pieces have no names and where they have.
const PLAIN_BITS: usize = 3;
const NAMED_BITS: usize = 6;
/// And where it is a pit of seeds.
const PIT_BITS: usize = 7;

/// Gives one key to all the turns and reflections of a position.
pub struct Keys {
    /// For each symmetry, the cell that takes each place of the key.
    orders: Vec<Vec<Cell>>,
    bits: usize,
}

impl Keys {
    /// With those symmetries of the rules that also keep each of `roots`.
    pub fn new(game: &Game, roots: &[Position]) -> Self {
        let grid = game.grid();
        let keeps = |symmetry: &Symmetry, root: &Position| {
            let is_fixed = |cell: Cell| symmetry.apply(grid, cell) == cell;
            let keeps_history = root.history == History::default() || grid.cells().all(is_fixed);
            symmetry.keeps(&root.board) && root.held.or(root.recall.trail).is_none_or(is_fixed) && keeps_history
        };
        let symmetries = Symmetry::of_rules(game).into_iter().filter(|it| roots.iter().all(|root| keeps(it, root)));
        // No symmetry turns what a position remembers.
        let (bits, most) = if game.traits.names_pieces { (NAMED_BITS, 1) } else { (PLAIN_BITS, usize::MAX) };
        let bits = if game.program.sowing.is_some() { PIT_BITS } else { bits };
        let orders = symmetries.take(most).map(|it| grid.cells().map(|cell| it.apply(grid, cell)).collect());
        Self { orders: orders.collect(), bits }
    }

    pub fn key(&self, position: &Position) -> Key {
        let (mut orders, words) = (self.orders.iter(), |position, order| words(position, order, self.bits));
        let first = orders.next().expect("the identity keeps everything");
        let least = orders
            .fold(first, |least, order| if words(position, order).lt(words(position, least)) { order } else { least });
        words(position, least).collect()
    }

    /// How many different positions have the key of this one.
    pub(super) fn family_size(&self, position: &Position) -> u64 {
        let is_itself =
            |order: &&Vec<Cell>| words(position, order, self.bits).eq(words(position, &self.orders[0], self.bits));
        (self.orders.len() / (1 + self.orders[1..].iter().filter(is_itself).count())) as u64
    }
}

fn words<'a>(position: &'a Position, order: &'a [Cell], bits: usize) -> impl Iterator<Item = u64> + 'a {
    let code = |cell: Cell| match position.board[cell] {
        Square::Empty | Square::Hole => 0,
        Square::Mark(side) => 2 + side as u64,
        Square::Shared(count) => 5 + u64::from(count),
        Square::King(side) => 4 + side as u64,
        Square::Named(side, letter) => 6 + 2 * u64::from(letter - b'a') + side as u64,
    };
    let board = order
        .chunks(u64::BITS as usize / bits)
        .map(move |cells| cells.iter().fold(0, |word, &cell| word << bits | code(cell)));
    std::iter::once(header(position, order)).chain(board)
}

/// The flags, and then fields of eight bits, which hold any cell or count of a game that has either.
fn header(position: &Position, order: &[Cell]) -> u64 {
    // A piece that is held has just moved, so any trail follows from it.
    let held = position.held.or(position.recall.trail).and_then(|cell| order.iter().find_position(|&&it| it == cell));
    let outcome = match position.outcome {
        None => 0,
        Some(Outcome::Draw | Outcome::Unfinished) => 1,
        Some(Outcome::Won(Side::X)) => 2,
        Some(Outcome::Won(Side::O)) => 3,
    };
    let held = held.map_or(0, |(place, _)| place as u16 + 1);
    let flags = position.turn as u16
        | u16::from(position.is_traded) << 1
        | outcome << 2
        | u16::from(position.recall.rights) << 4;
    let flags = u64::from(flags) << 4 | u64::from(position.recall.stage);
    [held].into_iter().chain(position.counters).fold(flags, |word, field| word << 8 | u64::from(field))
}
