//! Labels for groups of touching pieces.
//!
//! A label is 4 × (a cell of the group + 1), plus 1 if the group touches its side's first edge, plus 2 for the second.
//! An empty cell has a label of its own. A move gives one new label to its cell and to every group beside it.

use itertools::Itertools;

use super::super::Wires;
use super::on_edges;
use crate::encode::circuit::log::{Log, number};
use crate::encode::circuit::wiring::{PLAY, Topic, Wiring};
use crate::game::{Cell, Side};
use crate::gates::{Expr, Gates, Graph, Var};
use crate::opponent::scoring::Number;

const EDGE_FLAGS: i32 = 4;
const BOTH_EDGES: i32 = 3;

pub(in super::super) struct Groups {
    labels: Vec<Expr>,
    /// The label that this ply gave out.
    newest: Var,
}

fn label<N: Number>(cell: N, edges: [N; 2]) -> N {
    (cell + 1) * EDGE_FLAGS + flags(edges)
}

fn flags<N: Number>([first, second]: [N; 2]) -> N {
    first + second * 2
}

fn edges_of(label: Expr) -> [Expr; 2] {
    [label.clone().remainder(2), label.remainder(EDGE_FLAGS).reaches(2)]
}

impl Groups {
    /// `None` unless the game has edges to join, and no piece ever leaves its cell or its side.
    pub fn follow(graph: &mut Graph<Wiring>, wires: &Wires<'_>) -> Option<Self> {
        let (game, log) = (wires.game, wires.log);
        if game.program.edges(Side::X).is_none() || !game.traits.only_adds_pieces() {
            return None;
        }
        let labels = game.grid().cells().map(|cell| graph.state(wires.name("group", cell), at_start(wires, cell)));
        let labels = labels.collect_vec();
        let widest = game.grid().cells().map(|cell| game.terrain.touching(cell).count()).max().unwrap_or(0);
        let beside = (0..widest).map(|_| graph.local("beside#", 0)).collect_vec();
        let touched = graph.local("edges", 0);
        for cell in wires.cells_in_play() {
            let loads = beside.iter().zip(game.terrain.touching(cell)).map(|(&register, neighbour)| {
                let is_own = (wires.pieces.codes[neighbour.index()].get() * log.side).positive();
                (register, graph.previous(labels[neighbour.index()]) * is_own)
            });
            let [x, o] = Side::BOTH.map(|side| flags(on_edges(wires, side, cell).map(i32::from)));
            let edges = Some((touched, Log::is(wires.roles.mover, Side::X).choose(x, o)))
                .filter(|(_, edges)| !edges.is_false());
            let loads = loads.chain(edges).collect_vec();
            let note =
                "--beside holds the labels of the mover's groups round the move, and --edges those that it touches.";
            graph.assign(Wiring::new(Topic::Verdicts, PLAY).when_is(log.at, number(cell)).note(note), loads);
        }
        let newest = graph.local("new-group", 0);
        let note = "--group is 4 × a number for each group, plus 1 and 2 for the edges that it touches. The move merges\n\
                    the groups beside it.";
        graph.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
            let grid = game.grid();
            let touches = |edge: usize| {
                Expr::any(beside.iter().chain([&touched]).map(|label| edges_of(label.get())[edge].clone()))
            };
            let edges = [0, 1].map(touches);
            gates.set(newest, label(log.at.get(), edges) * wires.has_moved());
            let own = label(log.at.get(), [0.into(), 0.into()]);
            // Labels differ by less than this, so only equal ones leave no remainder.
            let span = (grid.area() as i32 + 2) * EDGE_FLAGS;
            let merging = beside.iter().map(|label| label.get()).chain([own]);
            let opposites = merging.map(|label| gates.bind("opposite#", Expr::from(span) - label)).collect_vec();
            for cell in wires.cells_in_play() {
                let old = gates.graph.previous(labels[cell.index()]);
                let differences = opposites.iter().map(|opposite| (old.clone() + opposite.clone()).remainder(span));
                let is_apart = Expr::least(differences).positive();
                // The bounds change nothing, and let the range proof end.
                gates.set(labels[cell.index()], ((old - newest) * is_apart + newest).at_least(0).at_most(span));
            }
        });
        Some(Self { labels: labels.into_iter().map(Var::get).collect(), newest })
    }

    /// The same groups, with each label as `seen` makes it.
    pub fn seen(&self, seen: impl FnOnce(&[Expr]) -> Vec<Expr>) -> Self {
        Self { labels: seen(&self.labels), newest: self.newest }
    }

    pub fn has_just_joined(&self) -> Expr {
        self.newest.get().remainder(EDGE_FLAGS).reaches(BOTH_EDGES)
    }

    pub fn joins_both_edges(&self, cell: Cell) -> Expr {
        self.labels[cell.index()].clone().remainder(EDGE_FLAGS).reaches(BOTH_EDGES)
    }

    /// For each cell, 1 if a piece of `side` there would join its edges.
    pub fn would_join(&self, gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side) -> Vec<Expr> {
        let (terrain, cells) = (&wires.game.terrain, wires.game.grid().cells());
        let touches = cells.clone().map(|cell| {
            let edges = edges_of(self.labels[cell.index()].clone());
            edges.map(|edge| gates.bind(format_args!("edge-{side}#"), edge * wires.pieces.owned(side, cell)))
        });
        let touches = touches.collect_vec();
        let joins = |cell: Cell| {
            Expr::product([0, 1].map(|edge| match on_edges(wires, side, cell)[edge] {
                true => 1.into(),
                false => Expr::any(terrain.touching(cell).map(|neighbour| touches[neighbour.index()][edge].clone())),
            }))
        };
        cells.map(|cell| gates.bind(format_args!("joins-{side}#"), joins(cell))).collect()
    }
}

fn at_start(wires: &Wires<'_>, cell: Cell) -> i32 {
    let (terrain, start) = (&wires.game.terrain, &wires.game.start);
    let group = start[cell].owner().map(|side| (side, terrain.group(start, [cell])));
    let first = group.iter().flat_map(|(_, cells)| cells).min().unwrap_or(&cell);
    let touches =
        |edge: usize| group.iter().any(|(side, cells)| cells.iter().any(|&it| on_edges(wires, *side, it)[edge]));
    label(number(*first), [0, 1].map(|edge| i32::from(touches(edge))))
}
