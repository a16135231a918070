//! For the computer: how many more pieces a side needs for a chain through each cell.

use itertools::Itertools;

use super::super::Wires;
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::Region;
use crate::game::{Cell, Side};
use crate::gates::{Expr, Gates};

/// What an enemy in the way counts as. Chains that need one are longer than any that do not.
const WALL: i32 = 40;

pub(in super::super) struct Distances {
    /// For each cell, the pieces needed for the best chain through it, beyond those for the best chain of all.
    pub slack: Vec<Expr>,
    pub least: Expr,
}

impl Distances {
    /// With `bridges`, two cells count as touching when two empty ones lie between them, as one of those can always be had.
    pub fn new(
        gates: &mut Gates<'_, Wiring>,
        wires: &Wires<'_>,
        (side, edges): (Side, &[Region; 2]),
        bridges: bool,
    ) -> Self {
        let cells = wires.game.grid().cells().collect_vec();
        let cost = |&cell: &Cell| {
            gates.bind(
                format_args!("cost-{side}#"),
                Expr::from(WALL) - wires.pieces.empty(cell) * (WALL - 1) - wires.pieces.owned(side, cell) * WALL,
            )
        };
        let costs = cells.iter().map(cost).collect_vec();
        let [first, second] = edges.each_ref().map(|edge| from_edge(gates, wires, &costs, edge, bridges));
        let through = |cell: usize| first[cell].clone() + second[cell].clone() - costs[cell].clone();

        let least = gates.bind("least#", Expr::least(edges[0].iter().map(|cell| through(cell.index()))));
        let slack =
            (0..cells.len()).map(|cell| gates.bind(format_args!("slack-{side}#"), through(cell) - least.clone()));
        Self { slack: slack.collect(), least }
    }
}

/// For each cell, the pieces that a chain from one edge needs, that cell's included. The chain may go one cell sideways
/// in each rank, and never back, so one pass finds it.
fn from_edge(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    costs: &[Expr],
    edge: &Region,
    bridges: bool,
) -> Vec<Expr> {
    let (terrain, grid) = (&wires.game.terrain, wires.game.grid());
    let depth = |cell: Cell| terrain.distance(cell, edge);
    let mut distances = vec![Expr::from(WALL); grid.area()];
    for (rank, cells) in &grid.cells().sorted_by_key(|&cell| depth(cell)).chunk_by(|&cell| depth(cell)) {
        let cells = cells.collect_vec();
        let straight = |cell: Cell| {
            let nearer = terrain.touching(cell).filter(|&other| depth(other) < rank).collect_vec();
            let direct = nearer.iter().map(|other| distances[other.index()].clone());
            let spans = bridges_from(wires, cell).into_iter().filter(|(other, _)| bridges && depth(*other) < rank);
            let spans = spans.map(|(other, between)| (distances[other.index()].clone(), between.to_vec()));
            let to_the_edge = (bridges && rank == 1 && nearer.len() == 2).then(|| (0.into(), nearer.clone()));
            let bridged = spans.chain(to_the_edge).map(|(distance, between): (Expr, Vec<Cell>)| {
                distance + Expr::product(between.into_iter().map(|cell| wires.pieces.empty(cell))).not() * WALL
            });
            let before = if rank == 0 { 0.into() } else { Expr::least(direct.chain(bridged).chain([WALL.into()])) };
            before + costs[cell.index()].clone()
        };
        let straight = cells.iter().map(|&cell| straight(cell)).collect_vec();
        let straight = straight.into_iter().map(|distance| gates.bind("straight#", distance)).collect_vec();
        for (place, &cell) in cells.iter().enumerate() {
            let sideways =
                cells.iter().zip(&straight).filter(|(other, _)| rank > 0 && terrain.touching(cell).contains(other));
            let sideways = sideways.map(|(_, distance)| distance.clone() + costs[cell.index()].clone());
            distances[cell.index()] =
                gates.bind("distance#", Expr::least([straight[place].clone()].into_iter().chain(sideways)));
        }
    }
    distances
}

/// The cells that do not touch `cell` but share two neighbours with it, and those neighbours.
pub(in super::super) fn bridges_from(wires: &Wires<'_>, cell: Cell) -> Vec<(Cell, [Cell; 2])> {
    let terrain = &wires.game.terrain;
    let pairs = terrain.touching(cell).sorted().array_combinations();
    let far_end = |[one, other]: [Cell; 2]| {
        let is_far =
            |end: &Cell| *end != cell && !terrain.touching(cell).contains(end) && terrain.touching(other).contains(end);
        Some((terrain.touching(one).find(is_far)?, [one, other]))
    };
    pairs.filter_map(far_end).collect()
}
