//! What the rules allow in any game at all: where a piece can come to stand, and how long play can last.

use itertools::iproduct;

use super::{Action, Cell, Condition, Game, Rank, Side, Square};

impl Game {
    /// For each cell, whether a piece of this side and rank may ever stand there. It errs on the side of yes.
    pub fn range(&self, side: Side, rank: Rank) -> Vec<bool> {
        let grid = self.grid();
        let placed = self.rules.placing().into_iter().flat_map(|(_, rank)| {
            let is_open = |cell: &Cell| self.rules.moves_pieces() && self.start[*cell] != Square::Hole;
            grid.cells()
                .filter(move |cell| self.start[*cell] == Square::Empty || is_open(cell))
                .map(move |cell| (cell, rank))
        });
        let is_ours = |cell: &Cell| self.rules.flips() || self.start[*cell].owner() == Some(side);
        let given = grid.cells().filter(is_ours).filter_map(|cell| Some((cell, self.start[cell].rank()?)));
        let crowned = |(cell, rank): (Cell, Rank)| {
            (cell, if self.rules.crown && self.terrain.is_far_row(side, cell) { Rank::King } else { rank })
        };
        let mut pending: Vec<(Cell, Rank)> = given.chain(placed.map(crowned)).collect();
        // A flip can hand over a piece of either rank, wherever it stands.
        if self.rules.flips() && self.has_kings() {
            let solid = grid.cells().filter(|&cell| self.start[cell] != Square::Hole);
            pending.extend(iproduct!(solid, [Rank::Man, Rank::King]));
        }
        let mut found = vec![[false; 2]; grid.area()];
        while let Some((cell, rank)) = pending.pop() {
            if !std::mem::replace(&mut found[cell.index()][rank as usize], true) {
                pending.extend(self.destinations(side, rank, cell).into_iter().map(|to| crowned((to, rank))));
            }
        }
        found.into_iter().map(|ranks| ranks[rank as usize]).collect()
    }

    /// Where such a piece could go from `from` on some board.
    pub fn destinations(&self, side: Side, rank: Rank, from: Cell) -> Vec<Cell> {
        let usable = self.rules.moves.iter().enumerate().filter(|(_, rule)| rule.by.is_none_or(|by| by == rank));
        let on_its_rings = || {
            let rings = self.rings().iter().map(|ring| ring.straights.concat()).filter(|points| points.contains(&from));
            rings.flatten().filter(|&to| to != from && self.start[to] != Square::Hole).collect()
        };
        usable
            .flat_map(|(number, rule)| match rule.action {
                Action::Place(_) => Vec::new(),
                Action::Step(_) => self.steps(number, side, from).map(|(_, to)| to).collect(),
                Action::Jump(_) => self.leaps(number, side, from).map(|(_, to)| to).collect(),
                Action::Loop => on_its_rings(),
            })
            .collect()
    }

    /// Whether the two ends of the board differ to a side.
    pub fn has_a_forward(&self) -> bool {
        let is_one_way =
            |(rule, cell): (usize, Cell)| !self.steps(rule, Side::X, cell).eq(self.steps(rule, Side::O, cell));
        self.rules.crown
            || self.rules.ends.iter().any(|end| end.when == Condition::Reach)
            || iproduct!(0..self.rules.moves.len(), self.grid().cells()).any(is_one_way)
    }

    pub fn has_kings(&self) -> bool {
        self.rules.crown
            || self.rules.placing().is_some_and(|(_, rank)| rank == Rank::King)
            || Side::BOTH.into_iter().any(|side| self.start.count(Square::King(side)) > 0)
    }

    /// The most plies that the rules allow, if they bound the game at all closely: where pieces are only placed, or
    /// only go forward.
    pub fn longest(&self) -> Option<u16> {
        let in_hand = self.rules.supply().map(|supply| 2 * usize::from(supply));
        if !self.rules.moves_pieces() {
            return Some(self.start.count(Square::Empty).min(in_hand.unwrap_or(usize::MAX)) as u16);
        }
        let always_takes = |rule: &super::MoveRule| match &rule.action {
            Action::Place(_) => false,
            Action::Step(step) => step.onto == super::Onto::Enemy,
            Action::Jump(_) | Action::Loop => true,
        };
        if self.rules.moves.iter().all(always_takes) {
            return Some(self.start.marks().saturating_sub(1) as u16);
        }
        let only_advances = |(side, rank, from): (Side, Rank, Cell)| {
            let to_go = |cell: Cell| self.terrain.rows_to_go(side, cell);
            self.destinations(side, rank, from).into_iter().all(|to| to_go(to) < to_go(from))
        };
        let ranks = [Rank::Man, Rank::King].into_iter().filter(|&rank| rank == Rank::Man || self.has_kings());
        if self.rules.flips() || !iproduct!(Side::BOTH, ranks, self.grid().cells()).all(only_advances) {
            return None;
        }
        // Where reaching the far row ends the game, all but the last move stop short of it.
        let spared = i32::from(self.rules.ends.iter().any(|end| end.when == Condition::Reach) && !self.rules.chains());
        let pieces = Side::BOTH.into_iter().flat_map(|side| self.start.pieces(side).map(move |cell| (side, cell)));
        let advances: i32 = pieces.map(|(side, cell)| (self.terrain.rows_to_go(side, cell) - spared).max(0)).sum();
        u16::try_from((advances + spared) as usize + in_hand.unwrap_or(0) * self.grid().rows as usize).ok()
    }
}
