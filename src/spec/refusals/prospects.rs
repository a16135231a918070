//! The most that each side could ever have: where its pieces may stand, and how many.

use itertools::{Itertools, iproduct};

use crate::game::{Action, Board, BySide, Cell, Game, Onto, Rank, Side, Square, group};

pub(super) const RANKS: [Rank; 2] = [Rank::Man, Rank::King];

pub(super) struct Prospects<'a> {
    pub game: &'a Game,
    /// By side, then by rank, then by cell.
    ranges: BySide<[Vec<bool>; 2]>,
}

impl<'a> Prospects<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, ranges: BySide::from_fn(|side| RANKS.map(|rank| game.range(side, rank))) }
    }

    /// `None` stands for either rank.
    pub fn may_stand(&self, side: Side, rank: Option<Rank>, cell: Cell) -> bool {
        RANKS.into_iter().any(|it| rank.is_none_or(|rank| rank == it) && self.ranges[side][it as usize][cell.index()])
    }

    /// Each side and cell of a piece that could use move rule number `rule`.
    pub fn movers(&self, rule: usize) -> impl Iterator<Item = (Side, Cell)> {
        let by = self.game.rules.moves[rule].by;
        iproduct!(Side::BOTH, self.game.grid().cells()).filter(move |&(side, cell)| self.may_stand(side, by, cell))
    }

    /// Whether move rule number `rule` could ever take a piece off the board.
    pub fn may_take(&self, rule: usize) -> bool {
        let game = self.game;
        self.movers(rule).any(|(side, from)| {
            let is_prey = |cell: Cell| cell != from && self.may_stand(!side, None, cell);
            match &game.rules.moves[rule].action {
                Action::Place(_) => false,
                Action::Step(step) => {
                    step.onto != Onto::Empty && game.steps(rule, side, from).any(|(_, to)| is_prey(to))
                }
                Action::Jump(_) => game.leaps(rule, side, from).any(|(over, _)| is_prey(over)),
                Action::Loop => {
                    let mut rings = game.rings().iter().map(|ring| ring.straights.concat());
                    rings.any(|points| points.contains(&from) && points.into_iter().any(is_prey))
                }
            }
        })
    }

    pub fn most_pieces(&self, side: Side) -> usize {
        let (game, area) = (self.game, self.game.grid().area());
        let in_hand = game.rules.placing().map_or(0, |(placing, _)| placing.supply.map_or(area, usize::from));
        let own = |side: Side| game.start.pieces(side).count() + in_hand;
        own(side) + if game.rules.flips() { own(!side) } else { 0 }
    }

    /// A board with a piece of `side` wherever one may ever stand.
    pub fn everywhere(&self, side: Side) -> Board {
        let square = |cell: Cell| if self.may_stand(side, None, cell) { Square::Mark(side) } else { Square::Empty };
        Board::from_fn(self.game.grid(), square)
    }
}

/// The end of a chain that joins the edges of `side`, if there is one.
pub(super) fn joining_cell(game: &Game, board: &Board, side: Side) -> Option<Cell> {
    let on_the_first_edge = board.pieces(side).filter(|&cell| game.terrain.on_edges(side, cell)[0]).collect_vec();
    group(&game.terrain, board, on_the_first_edge).into_iter().find(|&cell| game.terrain.on_edges(side, cell)[1])
}
