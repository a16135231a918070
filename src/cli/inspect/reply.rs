//! What a page's own rules make of a position.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::encode::circuit::{Machine, Session};
use crate::encode::selectors::{SelectorRules, Selectors};
use crate::encode::{Encoding, Logic};
use crate::game::{Move, Position, Side};
use crate::opponent::ahead::Tried;
use crate::page::Subject;
use crate::spec::{Opponent, Spec};

#[derive(Default)]
pub struct Reply {
    /// One move, or all those among which chance picks, best first. None unless the computer is to move.
    pub moves: Vec<Move>,
    pub why: Option<String>,
    /// The rule that decides the reply, or else the status.
    pub rule: Option<SheetRule>,
    /// The other rules that fire for a legal move, strongest first.
    pub beaten: Vec<SheetRule>,
    pub scores: BTreeMap<Move, i32>,
    /// In the order of the tree.
    pub tried: Vec<Tried>,
}

pub struct SheetRule {
    pub text: String,
    /// In the readable `style.css`, from 1.
    pub line: Option<usize>,
    pub why: Option<String>,
}

impl Reply {
    /// In a game that `first` began.
    pub fn new(spec: &Spec, logic: &Logic, first: Side, position: &Position) -> Self {
        let opponent = logic.play.preselected();
        let is_computers = opponent == Opponent::Watch || opponent != Opponent::Friend && position.turn == Side::O;
        let replies = position.outcome.is_none() && is_computers;
        match &logic.encoding {
            Encoding::Selectors(selectors) => Self::by_selectors(spec, logic, selectors, first, position, replies),
            Encoding::Circuit(machine) if replies => Self::by_circuit(spec, logic, machine, position),
            Encoding::Circuit(_) => Self::default(),
        }
    }

    fn by_selectors(
        spec: &Spec,
        logic: &Logic,
        selectors: &Selectors,
        first: Side,
        position: &Position,
        replies: bool,
    ) -> Self {
        let sheet = Subject::Game(logic).sheet(spec);
        let reading = selectors.read(logic.play.preselected(), first, &position.board);
        let in_sheet = |trigger| {
            let text = SelectorRules::emit(selectors, trigger);
            // A short chain is also the end of every longer one, and verdicts stand in lists of selectors.
            let in_a_list = || sheet.find(&format!("\n{},", text.split(" {").next()?));
            let start = sheet.find(&format!("\n{text}")).or_else(in_a_list);
            SheetRule { line: start.map(|at| sheet[..at].matches('\n').count() + 2), text, why: trigger.why.clone() }
        };
        if !replies {
            return Self { rule: reading.status_trigger.map(in_sheet), ..Self::default() };
        }
        let rule = reading.reply_trigger.map(in_sheet);
        let why = rule.as_ref().and_then(|rule| rule.why.clone());
        Self {
            moves: reading.replies.into_iter().map(Move::place).collect(),
            why: Some(why.unwrap_or_else(|| "No rule raises a label, so chance decides.".into())),
            rule,
            beaten: reading.beaten.into_iter().map(in_sheet).collect(),
            ..Self::default()
        }
    }

    fn by_circuit(spec: &Spec, logic: &Logic, machine: &Machine, position: &Position) -> Self {
        // The circuit only follows moves, so it is rebuilt with this position as its start.
        let Some(machine) = machine.starting_from(position) else { return Self::default() };
        let (game, opponent) = (&spec.game, logic.play.preselected());
        let session = Session::start(&machine, opponent, position.turn, 0);
        let legal = game.moves(position);
        let scores = session.scores().into_iter().filter(|(each, _)| legal.contains(each)).into_grouping_map().max();
        let scores: BTreeMap<Move, i32> = scores.into_iter().map(|(each, score)| (each, score.max(0))).collect();
        let reply = session.clone().reply();
        let tree = |seed: usize| Session::start(&machine, opponent, position.turn, seed).tried();
        let trees = (0..machine.seeds()).map(tree).collect_vec();
        // A move that can be made in two ways is tried twice.
        let tried = trees[0].iter().copied().unique_by(|it| it.legal).collect_vec();
        let (ties, why) = logic.policy.explain(game, opponent, position, reply, (&scores, &trees));
        // A tree overrules the scores.
        let order = |tie: &Move| (Reverse(scores.get(tie).filter(|_| tried.is_empty())), *tie != reply);
        let moves = ties.into_iter().sorted_by_key(order).collect();
        Self { moves, why: Some(why), scores, tried, ..Self::default() }
    }
}
