//! Plays the circuit in Rust, element by element, as a browser would.

use super::log::{Log, number, sign};
use super::tree::Node;
use super::wiring::{Phase, Stage, Switched, When, Wiring};
use super::{Considered, Machine, composed};
use crate::game::{Board, Cell, Move, Outcome, Rank, Side, Square};
use crate::gates::Values;
use crate::opponent::ahead::Tried;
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
    looks_ahead: bool,
    pub(super) tip: Values,
}

/// What selectors can tell of one ply: the inputs checked in it, and its place in a tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Checked {
    lifted: Option<Cell>,
    picked: Option<Cell>,
    promoted: Option<Rank>,
    is_imagined: bool,
    branch: Option<u8>,
}

impl Checked {
    pub fn imagined(branch: Option<u8>) -> Self {
        Self { is_imagined: true, branch, ..Self::default() }
    }

    fn by_hand(lifted: Option<Cell>, picked: Option<Cell>) -> Self {
        Self { lifted, picked, ..Self::default() }
    }
}

impl<'m> Session<'m> {
    /// The page just after Start.
    pub fn start(machine: &'m Machine, opponent: Opponent, first: Side, seed: usize) -> Self {
        let (turn, tip) = (Log::opener(&machine.log.play), machine.graph.initial_values());
        let mut session = Self { machine, opponent, first, seed, turn, looks_ahead: opponent == Opponent::Hard, tip };
        for stage in [Stage::Log, Stage::Play] {
            session.tip = session.evaluate(&session.tip, stage, Checked::default());
        }
        session.turn = session.next_side(turn);
        if session.is(Phase::Skip) {
            session.advance(Checked::default());
        }
        session
    }

    /// The same page in a browser that cannot lay out a tree.
    #[cfg(feature = "internals")]
    pub fn without_trees(self) -> Self {
        Self { looks_ahead: false, ..self }
    }

    pub(super) fn evaluate(&self, parent: &Values, stage: Stage, checked: Checked) -> Values {
        let held = self.machine.parts.named.as_ref().zip(checked.lifted).map(|(it, cell)| (it.held, number(cell)));
        self.machine.graph.evaluate_given(parent, held, self.is_at(stage, checked))
    }

    /// The terms that a browser works out for the computer's move and the position after it.
    pub(super) fn work(&self) -> usize {
        let thinking = self.tip.with(self.machine.log.state, Phase::Computer.code());
        let elements = [(&thinking, Stage::Choose), (&self.thought(None), Stage::Play)];
        elements
            .iter()
            .map(|&(parent, stage)| self.machine.graph.work(parent, self.is_at(stage, Checked::default())))
            .sum()
    }

    fn is_at(&self, stage: Stage, checked: Checked) -> impl Fn(&Wiring) -> bool {
        let grid = self.machine.game.grid();
        let holds = move |when: &When| match when {
            When::Opponent(opponent) => *opponent == self.opponent,
            When::Seed(seed) => *seed == self.seed,
            When::XStarts => self.first == Side::X,
            When::Mover(side) => *side == self.turn,
            When::Lifted(cell) => checked.lifted == Some(*cell),
            When::Picked(cell) => checked.picked == Some(*cell),
            When::Promoted(rank) => checked.promoted == Some(*rank),
            When::PickedRow(row) => checked.picked.is_some_and(|cell| grid.row(cell) == *row),
            When::PickedColumn(column) => checked.picked.is_some_and(|cell| grid.column(cell) == *column),
            When::NothingPicked => checked.picked.is_none(),
            When::Imagined => checked.is_imagined,
            When::Real => !checked.is_imagined,
            When::Branch(branch) => checked.branch == Some(*branch),
        };
        move |wiring: &Wiring| wiring.stages.contains(&stage) && wiring.when.iter().all(holds)
    }

    fn advance(&mut self, checked: Checked) {
        let chosen = self.evaluate(&self.tip, Stage::Choose, checked);
        *self = self.with_tip(self.evaluate(&chosen, Stage::Play, checked));
    }

    /// The page one ply later.
    pub(super) fn with_tip(&self, tip: Values) -> Self {
        let page = Self { tip, ..*self };
        Self { turn: page.next_side(!self.turn), ..page }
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
        if let Some(named) = &parts.named {
            let board = named.board(&self.machine.game, &self.tip);
            return if self.machine.game.is_swapped(self.first) { board.with_sides_swapped() } else { board };
        }
        Board::from_fn(start.grid(), |cell| match self.tip[parts.cells[cell.index()]] {
            _ if start[cell] == Square::Hole => Square::Hole,
            code if self.machine.draws_positions() => composed::square(code),
            code => Side::BOTH.into_iter().find(|&side| parts.codes[side] == code).map_or(Square::Empty, Square::Mark),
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
        let made = |checked: Checked| self.move_in(&self.evaluate(&self.tip, Stage::Choose, checked));
        let mut moves: Vec<Move> = if !self.is(Phase::Person) {
            Vec::new()
        } else if self.machine.draws_positions() {
            let targets = |from: Cell| {
                let aimed = self.evaluate(&self.tip, Stage::Aim, Checked::by_hand(Some(from), None));
                let targets = self.switched(&aimed, &[Switched::Step, Switched::Capture]);
                targets.into_iter().flat_map(move |to| self.with_promotions(Move::new(Some(from), to)))
            };
            let placed = self.switched(&self.tip, &[Switched::Open]).into_iter().map(Move::place);
            self.switched(&self.tip, &[Switched::Liftable]).into_iter().flat_map(targets).chain(placed).collect()
        } else {
            let closed = self.switched(&self.tip, &[Switched::Closed]);
            let inputs = self.machine.inputs();
            let open = inputs.iter().copied().filter(|input| closed.binary_search(input).is_err());
            // Only an input that stands for a whole column needs the circuit to say where it leads.
            let one_each = inputs.len() == self.machine.game.grid().area();
            open.map(|input| if one_each { Move::place(input) } else { made(Checked::by_hand(None, Some(input))) })
                .collect()
        };
        moves.sort_unstable();
        moves
    }

    /// A move for each thing that the page would then let its piece become, or else the move itself.
    fn with_promotions(&self, legal: Move) -> Vec<Move> {
        let (game, named) = (&self.machine.game, self.machine.parts.named.as_ref());
        let is_at_an_end = Side::BOTH.into_iter().any(|side| game.terrain.rows_to_go(side, legal.to) == 0);
        let person = self.tip.with(self.machine.log.state, Phase::Person.code());
        let made = || self.evaluate(&person, Stage::Choose, Checked::by_hand(legal.from, Some(legal.to)));
        match named.filter(|_| is_at_an_end).and_then(|named| game.program.piece(named.waiting(&made())?)) {
            Some(piece) => piece.promotions.iter().map(|&rank| Move { becomes: Some(rank), ..legal }).collect(),
            None => vec![legal],
        }
    }

    pub(super) fn move_in(&self, values: &Values) -> Move {
        let cell = |var| Cell(values[var] as u16);
        Move {
            from: self.machine.parts.from.filter(|&from| values[from] >= 0).map(cell),
            to: cell(self.machine.log.at),
            becomes: self.machine.parts.named.as_ref().and_then(|named| named.promotion(values)),
        }
    }

    /// Makes a person's move.
    pub fn play(&mut self, legal: Move) {
        let grid = self.machine.game.grid();
        let leads_there = |input: &&Cell| **input <= legal.to && grid.column(**input) == grid.column(legal.to);
        let picked = self.machine.inputs().iter().rfind(leads_there).copied();
        self.advance(Checked::by_hand(legal.from, picked));
        if legal.becomes.is_some() {
            self.advance(Checked { promoted: legal.becomes, ..Checked::default() });
        }
    }

    /// Lets the computer move.
    pub fn reply(&mut self) -> Move {
        self.advance(Checked { branch: self.branch(), ..Checked::default() });
        self.move_in(&self.tip)
    }

    /// The root of the tree that the page lays out for the side to move, if it has one here.
    fn tree(&self) -> Option<Node<'m>> {
        let log = &self.machine.log;
        let is_first_empty = log.alternates && self.first != Log::opener(&log.play);
        let has_one =
            self.looks_ahead && self.machine.looks_after(self.tip[log.count] as usize + usize::from(is_first_empty));
        has_one.then(|| Node::root(self)).flatten()
    }

    fn branch(&self) -> Option<u8> {
        self.tree().map(|root| root.best_branch())
    }

    /// What the computer would try for the side to move. Empty where it has no tree.
    pub fn tried(&self) -> Vec<Tried> {
        self.tree().map(|root| root.tried()).unwrap_or_default()
    }

    /// Every move that some luck would have a composed circuit play.
    pub(super) fn possible_replies(&self) -> Vec<Move> {
        let (chosen, parts) = (self.thought(None), &self.machine.parts);
        if chosen.of(&parts.recalled) > 0 {
            return vec![self.move_in(&chosen)];
        }
        let scores =
            parts.scores[self.turn].iter().map(|(legal, score)| (*legal, chosen.of(score))).collect::<Vec<_>>();
        let floor = scores.iter().map(|&(_, score)| score - Scoring::SLACK).max().unwrap_or(0);
        scores.into_iter().filter(|&(_, score)| score >= floor).map(|(legal, _)| legal).collect()
    }

    /// The gates of the computer's move, as if it were its turn.
    fn thought(&self, branch: Option<u8>) -> Values {
        self.evaluate(
            &self.tip.with(self.machine.log.state, Phase::Computer as i32),
            Stage::Choose,
            Checked { branch, ..Checked::default() },
        )
    }

    /// What the computer would play for the side to move.
    pub fn suggestion(&self) -> Move {
        self.move_in(&self.thought(self.branch()))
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
        self.switched(&self.evaluate(&self.tip, Stage::View, Checked::default()), &[Switched::Lit])
    }

    /// The features of each legal move, where the policy asks to see them.
    pub fn features(&self) -> Vec<(Move, Vec<(Feature, i32)>)> {
        let chosen = self.thought(None);
        let features =
            |it: &Considered| it.features.iter().map(|(feature, value)| (*feature, chosen.of(value))).collect();
        let legal = self.machine.parts.considered[self.turn].iter().filter(|it| chosen.of(&it.score) > 0);
        legal.map(|it| (it.legal, features(it))).collect()
    }

    /// What the computer thinks of each move that it considers now.
    pub fn scores(&self) -> Vec<(Move, i32)> {
        if let Some(named) = &self.machine.parts.named {
            // It always promotes to the most valuable piece.
            let value = |it: &Move| named.ranks.iter().position(|&rank| Some(rank) == it.becomes);
            let promoted = |legal: Move| self.with_promotions(legal).into_iter().max_by_key(value).unwrap_or(legal);
            return named
                .offers(&self.machine.game, &self.tip)
                .into_iter()
                .map(|(it, score)| (promoted(it), score))
                .collect();
        }
        let chosen = self.thought(None);
        self.machine.parts.scores[self.turn].iter().map(|(candidate, score)| (*candidate, chosen.of(score))).collect()
    }
}
