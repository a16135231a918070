//! Plays the circuit in Rust, element by element, as a browser would.

use super::log::{Log, sign};
use super::wiring::{Phase, Stage, Switched, When, Wiring};
use super::{Considered, Machine};
use crate::game::{Board, Cell, Move, Outcome, Side, Square};
use crate::gates::Values;
use crate::opponent::features::{Feature, Scoring};
use crate::spec::Opponent;

/// A page at the tip of its log. Undo is going back to an earlier clone.
#[derive(Clone, Debug)]
pub struct Session<'m> {
    pub(super) machine: &'m Machine,
    opponent: Opponent,
    first: Side,
    seed: usize,
    turn: Side,
    pub(super) tip: Values,
}

/// The inputs checked in one ply.
#[derive(Clone, Copy, Default)]
struct Checked {
    lifted: Option<Cell>,
    picked: Option<Cell>,
}

impl<'m> Session<'m> {
    /// The page just after Start.
    pub fn start(machine: &'m Machine, opponent: Opponent, first: Side, seed: usize) -> Self {
        let (turn, tip) = (Log::opener(&machine.log.play), machine.graph.initial_values());
        let mut session = Self { machine, opponent, first, seed, turn, tip };
        let elements: &[&[Stage]] =
            if machine.log.alternates { &[&[Stage::Log, Stage::Play]] } else { &[&[Stage::Log], &[Stage::Play]] };
        for stages in elements {
            session.tip = session.evaluate(&session.tip, stages, Checked::default());
        }
        session.turn = session.next_side(turn);
        if session.is(Phase::Skip) {
            session.advance(Checked::default());
        }
        session
    }

    fn evaluate(&self, parent: &Values, stages: &[Stage], checked: Checked) -> Values {
        let grid = self.machine.game.grid();
        let holds = |when: &When| match when {
            When::Opponent(opponent) => *opponent == self.opponent,
            When::Seed(seed) => *seed == self.seed,
            When::XStarts => self.first == Side::X,
            When::Mover(side) => *side == self.turn,
            When::Lifted(cell) => checked.lifted == Some(*cell),
            When::Picked(cell) => checked.picked == Some(*cell),
            When::PickedRow(row) => checked.picked.is_some_and(|cell| grid.row(cell) == *row),
            When::PickedColumn(column) => checked.picked.is_some_and(|cell| grid.column(cell) == *column),
            When::NothingPicked => checked.picked.is_none(),
        };
        let applies =
            |wiring: &Wiring| wiring.stages.iter().any(|stage| stages.contains(stage)) && wiring.when.iter().all(holds);
        self.machine.graph.evaluate(parent, applies)
    }

    fn advance(&mut self, checked: Checked) {
        let chosen = self.evaluate(&self.tip, &[Stage::Choose], checked);
        self.tip = self.evaluate(&chosen, &[Stage::Play], checked);
        self.turn = self.next_side(!self.turn);
    }

    fn next_side(&self, if_alternating: Side) -> Side {
        let log = &self.machine.log;
        Side::BOTH.into_iter().find(|&side| self.tip[log.next] == sign(side)).unwrap_or(if_alternating)
    }

    fn is(&self, state: Phase) -> bool {
        self.tip[self.machine.log.state] == state as i32
    }

    pub fn turn(&self) -> Side {
        self.turn
    }

    pub fn outcome(&self) -> Option<Outcome> {
        [Outcome::Unfinished, Outcome::Draw, Outcome::Won(Side::X), Outcome::Won(Side::O)]
            .into_iter()
            .find(|&end| self.is(Phase::of(end)))
    }

    pub fn is_computers_turn(&self) -> bool {
        self.is(Phase::Computer) || self.is(Phase::Step)
    }

    pub fn board(&self) -> Board {
        let (parts, start) = (&self.machine.parts, &self.machine.game.start);
        Board::from_fn(start.grid(), |cell| {
            // A king's code is twice a man's.
            let kinds = Side::BOTH
                .map(|side| [(Square::Mark(side), parts.codes[side]), (Square::King(side), 2 * parts.codes[side])]);
            let held = kinds.as_flattened().iter().find(|&&(_, code)| code == self.tip[parts.cells[cell.index()]]);
            if start[cell] == Square::Hole { Square::Hole } else { held.map_or(Square::Empty, |&(square, _)| square) }
        })
    }

    fn switched(&self, values: &Values, effects: &[Switched]) -> Vec<Cell> {
        let switches = self.machine.parts.switches.iter();
        let on =
            switches.filter(|switch| effects.contains(&switch.effect) && switch.values.contains(&values[switch.var]));
        on.map(|switch| switch.cell).collect()
    }

    /// The moves that the page's inputs would make now, in order.
    pub fn offered(&self) -> Vec<Move> {
        let made = |checked: Checked| self.move_in(&self.evaluate(&self.tip, &[Stage::Choose], checked));
        let mut moves: Vec<Move> = if !self.is(Phase::Person) {
            Vec::new()
        } else if self.machine.draws_positions() {
            let targets = |from: Cell| {
                let aimed = self.evaluate(&self.tip, &[Stage::Aim], Checked { lifted: Some(from), picked: None });
                let targets = self.switched(&aimed, &[Switched::Step, Switched::Capture]);
                targets.into_iter().map(move |to| Move { from: Some(from), to })
            };
            let placed = self.switched(&self.tip, &[Switched::Open]).into_iter().map(Move::place);
            self.switched(&self.tip, &[Switched::Liftable]).into_iter().flat_map(targets).chain(placed).collect()
        } else {
            let closed = self.switched(&self.tip, &[Switched::Closed]);
            let inputs = self.machine.inputs();
            let open = inputs.iter().copied().filter(|input| closed.binary_search(input).is_err());
            // Only an input that stands for a whole column needs the circuit to say where it leads.
            let one_each = inputs.len() == self.machine.game.grid().area();
            open.map(
                |input| if one_each { Move::place(input) } else { made(Checked { lifted: None, picked: Some(input) }) },
            )
            .collect()
        };
        moves.sort_unstable();
        moves
    }

    fn move_in(&self, values: &Values) -> Move {
        let cell = |var| Cell(values[var] as u16);
        Move {
            from: self.machine.parts.from.filter(|&from| values[from] >= 0).map(cell),
            to: cell(self.machine.log.at),
        }
    }

    /// Makes a person's move.
    pub fn play(&mut self, legal: Move) {
        let grid = self.machine.game.grid();
        let leads_there = |input: &&Cell| **input <= legal.to && grid.column(**input) == grid.column(legal.to);
        let picked = self.machine.inputs().iter().rfind(leads_there).copied();
        self.advance(Checked { lifted: legal.from, picked });
    }

    /// Lets the computer move.
    pub fn reply(&mut self) -> Move {
        self.advance(Checked::default());
        self.move_in(&self.tip)
    }

    /// Every move that some luck would have a composed circuit play.
    pub(super) fn possible_replies(&self) -> Vec<Move> {
        let (chosen, parts) = (self.thought(), &self.machine.parts);
        if chosen.of(&parts.recalled) > 0 {
            return vec![self.move_in(&chosen)];
        }
        let scores =
            parts.scores[self.turn].iter().map(|(legal, score)| (*legal, chosen.of(score))).collect::<Vec<_>>();
        let floor = scores.iter().map(|&(_, score)| score - Scoring::SLACK).max().unwrap_or(0);
        scores.into_iter().filter(|&(_, score)| score >= floor).map(|(legal, _)| legal).collect()
    }

    /// The gates of the computer's move, as if it were its turn.
    fn thought(&self) -> Values {
        self.evaluate(
            &self.tip.with(self.machine.log.state, Phase::Computer as i32),
            &[Stage::Choose],
            Checked::default(),
        )
    }

    /// What the computer would play for the side to move.
    pub fn suggestion(&self) -> Move {
        self.move_in(&self.thought())
    }

    /// Makes a move as a person would, whoever's turn it is.
    pub fn impose(&mut self, legal: Move) {
        self.tip = self.tip.with(self.machine.log.state, Phase::Person as i32);
        self.play(legal);
    }

    /// Every custom property on the last `.play`.
    #[cfg(feature = "internals")]
    pub fn gates(&self) -> Vec<(String, i32)> {
        self.machine.graph.vars().map(|var| (self.machine.graph.property(var), self.tip[var])).collect()
    }

    /// The cells whose pieces the page lights as having ended the game.
    #[cfg(feature = "internals")]
    pub fn lit(&self) -> Vec<Cell> {
        self.switched(&self.evaluate(&self.tip, &[Stage::View], Checked::default()), &[Switched::Lit])
    }

    /// The features of each legal move, where the policy asks to see them.
    pub fn features(&self) -> Vec<(Move, Vec<(Feature, i32)>)> {
        let chosen = self.thought();
        let features =
            |it: &Considered| it.features.iter().map(|(feature, value)| (*feature, chosen.of(value))).collect();
        let legal = self.machine.parts.considered[self.turn].iter().filter(|it| chosen.of(&it.score) > 0);
        legal.map(|it| (it.legal, features(it))).collect()
    }

    /// What the computer thinks of each move that it considers now.
    pub fn scores(&self) -> Vec<(Move, i32)> {
        let chosen = self.thought();
        self.machine.parts.scores[self.turn].iter().map(|(candidate, score)| (*candidate, chosen.of(score))).collect()
    }
}
