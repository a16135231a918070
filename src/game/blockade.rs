//! Whether all of a side's pieces could be hemmed in at once, in a game where nothing is ever taken.

use itertools::Itertools;

use super::program::Contents;
use super::{Cell, Game, Side};

/// A search that has not finished after this many steps, a few milliseconds, answers yes.
const MOST_STEPS: usize = 100_000;

pub(super) fn is_possible(game: &Game, side: Side) -> bool {
    let exits = |cell: Cell| {
        let pieces = (game.possible(cell) & Contents::of(side)).squares();
        let by_rank = pieces.map(|piece| game.destinations((cell, piece)).map(|(to, _)| to).collect_vec());
        by_rank.reduce(|men, kings| men.into_iter().filter(|to| kings.contains(to)).collect())
    };
    let cells = game.grid().cells();
    let mut search = Search {
        exits: cells.clone().map(exits).collect(),
        is_open_to_enemies: cells.map(|cell| game.may_stand(!side, cell)).collect(),
        own: Vec::new(),
        enemies: Vec::new(),
        steps: 0,
    };
    search.completes(game.most_pieces(side), game.most_pieces(!side), 0)
}

struct Search {
    /// By cell: where any piece of the side could go from there, or `None` if none can stand there.
    exits: Vec<Option<Vec<Cell>>>,
    is_open_to_enemies: Vec<bool>,
    own: Vec<Cell>,
    enemies: Vec<Cell>,
    steps: usize,
}

impl Search {
    /// Whether `own` more pieces and up to `enemies` more can shut every exit. A new cluster begins at `first` or later.
    fn completes(&mut self, own: usize, enemies: usize, first: usize) -> bool {
        self.steps += 1;
        let is_free = |cell: &Cell| !self.own.contains(cell) && !self.enemies.contains(cell);
        let open = self.own.iter().flat_map(|cell| self.exits[cell.index()].iter().flatten().copied()).find(is_free);
        match open {
            _ if self.steps > MOST_STEPS => true,
            Some(exit) => self.with_enemy(exit, own, enemies, first) || self.with_own(exit, own, enemies, first),
            None if own == 0 => true,
            None => {
                let free = (first..self.exits.len()).map(|index| Cell(index as u16)).filter(is_free).collect_vec();
                free.into_iter().any(|cell| self.with_own(cell, own, enemies, cell.index()))
            }
        }
    }

    fn with_own(&mut self, cell: Cell, own: usize, enemies: usize, first: usize) -> bool {
        self.own.push(cell);
        let found = own > 0 && self.exits[cell.index()].is_some() && self.completes(own - 1, enemies, first);
        self.own.pop();
        found
    }

    fn with_enemy(&mut self, cell: Cell, own: usize, enemies: usize, first: usize) -> bool {
        self.enemies.push(cell);
        let found = enemies > 0 && self.is_open_to_enemies[cell.index()] && self.completes(own, enemies - 1, first);
        self.enemies.pop();
        found
    }
}
