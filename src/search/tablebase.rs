//! The value of every position of a small game of any kind, by retrograde analysis.
//!
//! Values spread backward from the finished positions, nearest first. A position is won as soon as one move leads to a
//! win, and lost once every move leads to a loss. What is never reached is a draw, so play that can go round in
//! circles needs no special care, and a winner who keeps to the best moves gets nearer with each.

use std::collections::VecDeque;

use itertools::Itertools;

use super::graph::PositionGraph;
use super::{Budget, Census, Pace, Progress, Solver, TooLarge, Value, solver};
use crate::game::{Game, Move, Outcome, Position};

pub struct Tablebase<'a> {
    game: &'a Game,
    graph: PositionGraph,
    /// By node.
    values: Vec<Value>,
}

impl<'a> Tablebase<'a> {
    /// Solves every position that play from any of `roots` can reach. A game far past the budget is refused at once.
    pub fn new(game: &'a Game, roots: &[Position], budget: Budget, progress: Progress<'_>) -> Result<Self, TooLarge> {
        let graph = PositionGraph::explore(game, roots, budget, progress)?;
        Ok(Self { game, values: back_up(&graph), graph })
    }

    /// For the side to move, unless the position follows from none of the roots.
    pub fn known(&self, position: &Position) -> Option<Value> {
        self.graph.numbers.get(&self.graph.keys.key(position)).map(|&node| self.values[node as usize])
    }

    /// Each legal move in order, with its value for the side that makes it.
    pub fn move_values(&self, position: &Position) -> Vec<(Move, Value)> {
        solver::move_values(self.game, position, |next| self.known(next).ok_or(())).unwrap_or_default()
    }

    /// For a tablebase with one root.
    pub(super) fn census(&self) -> Census {
        self.graph.census()
    }
}

impl Solver for Tablebase<'_> {
    fn value(&mut self, position: &Position) -> Result<Value, TooLarge> {
        Ok(self.known(position).expect("it follows from a root"))
    }

    fn good_moves(&mut self, position: &Position, pace: Pace) -> Result<Vec<Move>, TooLarge> {
        let as_good_as = |&(_, value): &(Move, Value)| match (value, pace) {
            (Value::Win(plies), Pace::Free) => Value::Win(plies.min(2)),
            (Value::Loss(plies), Pace::Free) => Value::Loss(plies.min(3)),
            _ => value,
        };
        Ok(self.move_values(position).into_iter().max_set_by_key(as_good_as).into_iter().map(|it| it.0).collect())
    }
}

fn back_up(graph: &PositionGraph) -> Vec<Value> {
    let (nodes, ways_in) = (&graph.nodes, graph.moves.reversed());
    let mut values =
        nodes.iter().map(|node| Value::of(node.outcome.unwrap_or(Outcome::Draw), 0, node.turn)).collect_vec();
    let mut hopes = (0..nodes.len()).map(|node| graph.moves.of(node).len() as u16).collect_vec();
    let mut decided: VecDeque<usize> = values.iter().positions(|&value| value != Value::Draw).collect();
    while let Some(node) = decided.pop_front() {
        let (outcome, plies) = (values[node].outcome(nodes[node].turn), values[node].plies().unwrap_or(0));
        for earlier in ways_in.of(node) {
            hopes[earlier] -= 1;
            let value = Value::of(outcome, plies + 1, nodes[earlier].turn);
            if values[earlier] == Value::Draw && (value > Value::Draw || hopes[earlier] == 0) {
                values[earlier] = value;
                decided.push_back(earlier);
            }
        }
    }
    values
}
