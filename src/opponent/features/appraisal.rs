//! What a position is worth without looking ahead, from what the ends reward.

use itertools::Itertools;

use super::usual::{Aims, PIECE};
use super::{Feature, Zone};
use crate::game::program::Region;
use crate::game::{Board, BySide, Cell, Game, Position, Rank, Side, Square};

/// Where pieces flip, a move to spare counts for more than a piece.
const SPARE_MOVE: i32 = PIECE / 8;
/// More than the length of any chain.
const FAR: i32 = 200;

pub(super) struct Appraiser<'g> {
    game: &'g Game,
    aims: Aims,
    /// What a man is worth on each cell.
    men: BySide<Vec<i32>>,
    /// By the number of their ending.
    rows: Vec<Vec<Vec<Cell>>>,
}

impl<'g> Appraiser<'g> {
    pub fn new(game: &'g Game) -> Self {
        let aims = Aims::of(game);
        let man = |side: Side, cell: Cell| {
            let advance = game.terrain.rows_to_go(!side, cell) * aims.weight(Feature::Advances);
            let kept = aims.weight(if game.traits.turns_pieces { Feature::Flips } else { Feature::Takes });
            kept + advance + aims.weight(Feature::To(Zone::of(game, side, cell))) * i32::from(aims.connection == 0)
        };
        let men = BySide::from_fn(|side| game.grid().cells().map(|cell| man(side, cell)).collect());
        Self { game, aims, men, rows: game.program.endings.iter().map(|ending| ending.rows(Side::X)).collect() }
    }

    /// For the side to move.
    pub fn appraise(&self, position: &Position) -> i32 {
        let position = position.in_roles();
        self.standing(&position, position.turn) - self.standing(&position, !position.turn)
    }

    fn standing(&self, position: &Position, side: Side) -> i32 {
        let (game, aims, board) = (self.game, &self.aims, &position.board);
        let piece = |cell: Cell| match board[cell].rank() {
            Some(Rank::King) => aims.weight(Feature::Takes) + aims.weight(Feature::Crowns),
            // A cell beside a corner is a danger only while that corner is free.
            _ if game.traits.turns_pieces && board[game.grid().nearest_corner(cell)] != Square::Empty => {
                self.men[side][cell.index()].max(0)
            }
            _ => self.men[side][cell.index()],
        };
        let open = |row: &Vec<Cell>| {
            let count = |side: Side| row.iter().filter(|&&cell| board[cell].owner() == Some(side)).count() as i32;
            if count(!side) == 0 { count(side).pow(2) } else { 0 }
        };
        let lines = self
            .rows
            .iter()
            .enumerate()
            .map(|(end, rows)| aims.weight(Feature::Builds(end)) * rows.iter().map(open).sum::<i32>());
        let mut total = board.pieces(side).map(piece).sum::<i32>() + lines.sum::<i32>();
        if !game.traits.is_plain {
            let count = |counter: Option<usize>| counter.map_or(0, |it| i32::from(position.counters[it]));
            let blocks = game.program.blocks.iter().filter(|block| block.is_held(board, side)).count() as i32;
            total += count(game.program.points(side)) * aims.weight(Feature::Gains)
                + count(game.program.hand(side)) * aims.weight(Feature::Takes)
                + blocks * 4 * PIECE;
        }
        if game.traits.turns_pieces {
            total += SPARE_MOVE * game.moves(&Position { turn: side, ..position.clone() }).len() as i32;
        }
        if let Some(edges) = game.program.edges(side).filter(|_| aims.connection != 0) {
            total += aims.connection * self.nearness(board, side, edges);
        }
        total
    }

    /// How near `side` is to joining its edges. The other side can always block the best way, so a cell's distance from
    /// an edge is one more than that of its second best neighbour. The measure is van Rijswijck's two-distance (2000).
    fn nearness(&self, board: &Board, side: Side, edges: &[Region; 2]) -> i32 {
        let terrain = &self.game.terrain;
        // Two empty cells count as neighbours when one group touches both.
        let mut beside: Vec<Vec<Cell>> = board.grid().cells().map(|cell| terrain.touching(cell).collect()).collect();
        let mut on_edges =
            board.grid().cells().map(|cell| edges.each_ref().map(|edge| edge.contains(&cell))).collect_vec();
        let mut grouped = Vec::new();
        for piece in board.pieces(side) {
            if grouped.contains(&piece) {
                continue;
            }
            let cells = terrain.group(board, [piece]);
            let rim = cells
                .iter()
                .flat_map(|&cell| terrain.touching(cell))
                .filter(|&cell| board[cell] == Square::Empty)
                .collect_vec();
            let touched = [0, 1].map(|edge| cells.iter().any(|cell| edges[edge].contains(cell)));
            for cell in &rim {
                beside[cell.index()].extend(rim.iter().filter(|other| *other != cell));
                on_edges[cell.index()] = [0, 1].map(|edge| on_edges[cell.index()][edge] || touched[edge]);
            }
            grouped.extend(cells);
        }
        for cells in &mut beside {
            cells.retain(|&cell| board[cell] == Square::Empty);
            cells.sort_unstable();
            cells.dedup();
        }
        let distances = [0, 1].map(|edge| {
            let (mut distances, mut reached_by) = (vec![FAR; beside.len()], vec![0; beside.len()]);
            let mut queue = board.cells_with(Square::Empty).filter(|cell| on_edges[cell.index()][edge]).collect_vec();
            queue.iter().for_each(|cell| distances[cell.index()] = 1);
            let mut next = 0;
            while let Some(&cell) = queue.get(next) {
                for other in &beside[cell.index()] {
                    reached_by[other.index()] += 1;
                    if reached_by[other.index()] == 2 && distances[other.index()] == FAR {
                        distances[other.index()] = distances[cell.index()] + 1;
                        queue.push(*other);
                    }
                }
                next += 1;
            }
            distances
        });
        let longest = board.grid().rows + board.grid().columns;
        let best =
            distances[0].iter().zip(&distances[1]).map(|(first, second)| (first + second).min(longest)).min_set();
        // More ways of one length are better than few.
        best.len().min(8) as i32 * i32::from(best[0] < longest) * PIECE / 50 - best[0] * PIECE / 4
    }
}
