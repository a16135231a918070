//! What is drawn on a board and bears on its rules: links between points, blocks of cells, and marked cells.

use itertools::Itertools;

use super::{Ground, Misfit, SIZE, scope};
use crate::game::program::{Block, Guard, Program};
use crate::game::{Cell, Link, Shape, Square};

#[derive(Clone, Debug, Default)]
pub struct Markings {
    pub links: Vec<Link>,
    /// The side of each block.
    pub block: Option<i32>,
    /// The names of some cells.
    pub marked: Option<String>,
}

/// The rows, columns and long diagonals of a square, as places in reading order.
pub(super) fn lines_across(side: usize) -> Vec<Vec<usize>> {
    let ways = (0..side).flat_map(|it| [(it * side, 1), (it, side)]).chain([(0, side + 1), (side - 1, side - 1)]);
    ways.map(|(first, step)| (0..side).map(|it| first + it * step).collect()).collect()
}

impl Markings {
    /// The key to blame, and why.
    pub fn misfit(&self, ground: &Ground<'_>) -> Option<(&'static str, Misfit)> {
        let (grid, topology) = (ground.start.grid(), ground.terrain.topology);
        let is_flat = topology.shape == Shape::Square && !topology.wrap && !topology.gravity;
        if !self.links.is_empty() && !is_flat {
            let message =
                "a drawing of links says how the points join, so the board cannot also wrap, fall or be of hexagons";
            return Some((
                "board.links",
                Misfit::new(&[], message, "remove `board.wrap`, `board.gravity` and `board.shape`"),
            ));
        }
        let divides = |size: i32| grid.rows == grid.columns && grid.rows % size == 0 && grid.rows > size;
        if self.block.is_some_and(|size| !divides(size) || !is_flat || ground.start.count(Square::Hole) > 0) {
            let help = "use a plain square board without holes, such as 9×9 for blocks of 3";
            return Some(("board.blocks", Misfit::new(&SIZE, "this board does not divide into such blocks", help)));
        }
        Some(("board.marked", scope::cells(ground, self.marked.as_deref()?).err()?))
    }

    /// A move may end only in a block that is live.
    pub(super) fn amend(&self, ground: &Ground<'_>, program: &mut Program) {
        let (Some(size), grid) = (self.block, ground.start.grid()) else { return };
        let number = |cell: Cell| (grid.row(cell) / size * (grid.columns / size) + grid.column(cell) / size) as usize;
        for (_, cells) in &grid.cells().sorted_by_key(|&cell| number(cell)).chunk_by(|&cell| number(cell)) {
            let cells = cells.collect_vec();
            let lines =
                lines_across(size as usize).into_iter().map(|line| line.into_iter().map(|it| cells[it]).collect());
            program.blocks.push(Block { lines: lines.collect(), cells });
        }
        for action in program.actions.x.iter_mut().chain(&mut program.actions.o) {
            action.when = action.when.clone().and(Guard::Live(number(action.targets()[0])));
        }
    }

    pub(super) fn signature(&self) -> impl Iterator<Item = String> {
        let links = Some(self.links.iter().map(|it| format!("{}-{}", it.from.0, it.to.0)).join("+"))
            .filter(|it| !it.is_empty());
        scope::words([
            ("links", links),
            ("blocks", self.block.map(|it| it.to_string())),
            ("marked", self.marked.clone()),
        ])
    }
}
