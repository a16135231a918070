//! A plan as gates.
//!
//! `--link` is twice the number of the present node, plus 1 if it is read mirrored. A node is one number a column: in
//! a diagram the column's digits from the bottom, and in a turn the link that an answer there leads to. A style query
//! for each node would slow every move, so one query loads a *sheaf* of nodes, and a second picks from it.

use itertools::{Itertools, iproduct};

use super::super::log::Log;
use super::super::wiring::{CHOOSE, LOG, PLAY, Topic, When, Wiring};
use super::scored::CELL_KEYS;
use super::surveyed::nth;
use crate::game::{Grid, Side};
use crate::gates::{Expr, Gates, Graph, Var};
use crate::opponent::promises::plan::{DIGITS, Plan, PlanLink, PlanNode};
use crate::opponent::scoring::{Number, OfferedMove, Windows};

const NODES_A_SHEAF: usize = 8;
/// Added to every number of a turn. So all have four digits, which compresses best.
const LIFT: i32 = 1_000;
/// Added to the number of the column that a turn plays. No link is this large.
const PLAYED: i32 = 4_000;

/// The ranks of a column. Digits that show once rank between `SAFE` and `TURN`.
const SAFE: i32 = 1;
const TURN: i32 = SAFE + DIGITS as i32 + 1;
const BLOCKS: i32 = TURN + 1;
const WINS: i32 = BLOCKS + 1;

pub(super) struct Planner {
    grid: Grid,
    pub link: Var,
    /// The link before this ply. When the computer plays `x` too, reading the new one would make a gate read itself.
    earlier: Expr,
    /// The link of the first node that is a diagram.
    pub first_diagram: i32,
    /// The present node, by column of the board.
    node: Vec<Var>,
}

fn packed(link: PlanLink) -> i32 {
    2 * link.node as i32 + i32::from(link.mirrored)
}

fn numbers(plan: &Plan, node: &PlanNode) -> Vec<i32> {
    let grid = plan.bitboard.grid;
    let number = |column: i32| match node {
        PlanNode::Turn { column: played, links } => {
            LIFT + links[column as usize].map_or(0, packed) + if column as usize == *played { PLAYED } else { 0 }
        }
        PlanNode::Diagram(diagram) => {
            let upwards = (0..grid.rows).rev().filter_map(|row| grid.cell(row, column));
            upwards.fold(0, |number, cell| number * 10 + diagram.digit(plan.bitboard.bit(cell)) as i32)
        }
    };
    (0..grid.columns).map(number).collect()
}

impl Planner {
    pub fn new(graph: &mut Graph<Wiring>, log: &Log, plan: &Plan, seed: &Expr) -> Self {
        let (grid, slots) = (plan.bitboard.grid, 2 * NODES_A_SHEAF as i32);
        assert!(2 * plan.nodes.len() <= PLAYED as usize, "the plan's links need more digits");
        let columns = grid.columns as usize;
        let [link, sheaf, slot] = ["link", "sheaf", "slot"].map(|name| graph.state(name, 0));
        let node = (0..columns).map(|_| graph.state("node#", 0)).collect_vec();
        let first_diagram = 2 * (plan.nodes.len() - plan.diagrams()) as i32;
        let of =
            |side: Side, note: &'static str| Wiring::new(Topic::Replies, CHOOSE).when(When::Mover(side)).note(note);

        let note = "Moving first, hard follows a plan: a tree of turns that ends in diagrams. --link is twice the number of\n\
                    its node, plus 1 if that is read mirrored. A turn holds the link for each answer.";
        graph.assign(Wiring::new(Topic::Replies, LOG).note(note), [(link, seed.clone().remainder(2))]);
        let earlier = graph.previous(link);
        graph.block(of(Side::X, note), |gates| {
            let answered = nth(node.iter().map(|var| var.get()), &log.column.get());
            let next = gates.bind("next-link", (answered - LIFT).remainder(PLAYED));
            let oriented = next.clone().quotient(2) * 2 + (next + earlier.clone()).remainder(2);
            gates.set(link, Expr::either(&earlier.clone().reaches(first_diagram), earlier.clone(), oriented));
        });
        let places = [(sheaf, link.get().quotient(slots)), (slot, link.get().remainder(slots))];
        graph.assign(Wiring::new(Topic::Replies, PLAY).note(note), places);

        let registers = (0..NODES_A_SHEAF * columns).map(|_| graph.local("in-sheaf#", 0)).collect_vec();
        for (number, nodes) in (0..).zip(plan.nodes.chunks(NODES_A_SHEAF)) {
            let note = "A sheaf of nodes, a number for each column. A turn adds 1000 to each link, and 4000 more in the\n\
                        column that it plays. A diagram gives each cell a digit, from the bottom: the lowest to show just once\n\
                        among the safe moves is played.";
            let values = registers.iter().copied().zip(nodes.iter().flat_map(|node| numbers(plan, node)));
            let loads = values.filter(|&(_, value)| value != 0).map(|(register, value)| (register, value.into()));
            let first = number as usize * NODES_A_SHEAF;
            let label = format!("Nodes {first} to {}.", first + nodes.len() - 1);
            graph.assign(of(Side::O, note).when_is(sheaf, number).label(label), loads);
        }
        for (number, (held, mirrored)) in (0..).zip(iproduct!(registers.chunks(columns), [false, true])) {
            let source = |column: usize| held[if mirrored { columns - 1 - column } else { column }].get();
            let copies = node.iter().enumerate().map(|(column, &var)| (var, source(column)));
            graph.assign(of(Side::O, "The present node, out of its sheaf.").when_is(slot, number), copies);
        }
        Self { grid, link, earlier, first_diagram, node }
    }

    /// The cell to play. `open` says of each cell whether it can be played.
    pub fn reply(
        &self,
        gates: &mut Gates<'_, Wiring>,
        windows: &Windows,
        offers: &[OfferedMove<Expr>],
        open: &[Expr],
    ) -> Expr {
        let (grid, digits) = (self.grid, DIGITS as i32);
        // A column that is left out shows a digit that no other can.
        let shown = |(column, offer): (i32, &OfferedMove<Expr>)| {
            let [_, _, opens_win] = windows.tactics(offer);
            let of_row = |row: i32| {
                let digits_up = self.node[column as usize].get().quotient(10_i32.pow(row as u32));
                Some(open[grid.cell(row, column)?.index()].clone() * digits_up)
            };
            let digit = Expr::greatest((0..grid.rows).filter_map(of_row)).remainder(10);
            gates.bind("digit#", digit.at_least(opens_win.at_least(offer.playable.clone().not()) * (digits + column)))
        };
        let shown = (0..).zip(offers).map(shown).collect_vec();
        let is_turn = gates.bind("is-turn", self.earlier.clone().reaches(self.first_diagram).not());
        let is_mirrored = gates.bind("is-mirrored", self.earlier.clone().remainder(2));
        let key = |(column, offer): (usize, &OfferedMove<Expr>)| {
            let ([wins, blocks, _], digit) = (windows.tactics(offer), &shown[column]);
            let others = shown.iter().enumerate().filter(|&(other, _)| other != column);
            let gaps = others.map(|(_, other)| (digit.clone() - other.clone()).at_least(other.clone() - digit.clone()));
            let by_digit = Expr::least(gaps).positive() * (Expr::from(digits) - digit.clone()) + SAFE;
            let rank = Expr::greatest([
                wins * WINS,
                blocks * BLOCKS,
                is_turn.clone() * self.node[column].get().reaches(LIFT + PLAYED) * TURN,
                digit.clone().reaches(digits).not() * by_digit,
            ]);
            let (left, right) = (column as i32 + 1, grid.columns - column as i32);
            let order = is_mirrored.clone() * (left - right) + right;
            offer.playable.clone() * ((rank * grid.columns + order) * CELL_KEYS + offer.landing.clone())
        };
        let cell = Expr::greatest(offers.iter().enumerate().map(key)).remainder(CELL_KEYS);
        gates.bind("planned", cell)
    }
}
