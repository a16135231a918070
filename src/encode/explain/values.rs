//! Whether each move wins, draws or loses, in a form that either encoding can hold.
//!
//! Each move has a decision list. That takes far fewer rules than one for each position.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::shorten;
use crate::game::{Cell, Game, Move, Position, Side};
use crate::search::{Budget, Tablebase, Value, Walk};
use crate::spec::{Opponent, Play};

/// Past these, a build would take many seconds and a move would lag.
const MOST_POSITIONS: usize = 60_000;
const MOST_RULES: usize = 6_000;
/// The solver's budget also pays for each move, at two positions or more.
const BUDGET_A_POSITION: u64 = 20;

/// A number that a page knows of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    /// 1 for a man of `x`, 2 for its king, the same below zero for `o`, and otherwise 0.
    Cell(Cell),
    /// By its number in the program.
    Counter(usize),
    MidTurn,
    /// 1 where each seat plays by the other's rules.
    Traded,
    Stage,
    /// One more than its cell, or 0.
    Trail,
}

/// That a fact is at least `bound`, or that it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub fact: Fact,
    pub bound: i32,
    pub reaches: bool,
}

/// For the side that moves. A better one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    /// The piece can move, but not there.
    Illegal,
    Loss,
    Draw,
    Win,
}

#[derive(Clone, Debug)]
pub struct ValueRule {
    pub literals: Vec<Literal>,
    pub worth: Worth,
}

/// It is right wherever the move's cell is open, or its piece may move.
#[derive(Clone, Debug)]
pub struct ValueList {
    pub side: Side,
    pub legal: Move,
    /// The first that holds decides. The last has no literals.
    pub rules: Vec<ValueRule>,
}

#[derive(Clone, Debug, Default)]
pub struct MoveValues {
    pub lists: Vec<ValueList>,
}

impl Fact {
    fn all(game: &Game) -> impl Iterator<Item = Fact> {
        game.grid().cells().map(Fact::Cell).chain((0..game.program.counters.len()).map(Fact::Counter)).chain([
            Fact::MidTurn,
            Fact::Traded,
            Fact::Stage,
            Fact::Trail,
        ])
    }

    fn of(self, position: &Position) -> i32 {
        match self {
            Fact::Cell(cell) => super::super::circuit::code(position.board[cell]),
            Fact::Stage => position.recall.stage.into(),
            Fact::Trail => position.recall.trail.map_or(0, |cell| i32::from(cell.0) + 1),
            Fact::Counter(number) => position.counters[number].into(),
            Fact::MidTurn => position.held.is_some().into(),
            Fact::Traded => position.is_traded.into(),
        }
    }
}

impl Literal {
    pub(super) fn holds(self, position: &Position) -> bool {
        (self.fact.of(position) >= self.bound) == self.reaches
    }

    /// All that tell some of `positions` from others.
    fn telling(game: &Game, positions: &[&Position]) -> Vec<Literal> {
        let of_fact = |fact: Fact| {
            let bounds = positions.iter().map(|position| fact.of(position)).minmax().into_option();
            let bounds = bounds.into_iter().flat_map(|(least, most)| least + 1..=most);
            bounds.flat_map(move |bound| [true, false].map(|reaches| Literal { fact, bound, reaches }))
        };
        Fact::all(game).flat_map(of_fact).collect()
    }
}

impl Worth {
    pub const SHOWN: [Worth; 3] = [Worth::Win, Worth::Draw, Worth::Loss];

    fn of(value: Value) -> Self {
        match value {
            Value::Win(_) => Worth::Win,
            Value::Draw => Worth::Draw,
            Value::Loss(_) => Worth::Loss,
        }
    }

    pub fn number(self) -> i32 {
        self as i32
    }

    /// Its `data-value`.
    pub fn hook(self) -> &'static str {
        ["illegal", "loss", "draw", "win"][self as usize]
    }
}

impl MoveValues {
    /// `None` if they are too many for a page, or for the budget.
    pub fn new(game: &Game, play: &Play, budget: Budget) -> Option<Self> {
        // No list tells named pieces apart.
        if game.traits.names_pieces {
            return None;
        }
        let roots = play.first.sides().iter().map(|&first| game.start(first)).collect_vec();
        let budget = Budget { positions: budget.positions.min(BUDGET_A_POSITION * MOST_POSITIONS as u64) };
        let tablebase = Tablebase::new(game, &roots, budget, &|_, _| {}).ok()?;
        let positions = unfinished(game, &roots)?;
        let (mut lists, mut room) = (Vec::new(), MOST_RULES);
        for side in Side::BOTH {
            let positions = positions.iter().filter(|position| position.turn == side).collect_vec();
            let literals = shorten::Literals::new(Literal::telling(game, &positions), &positions);
            let list = |(legal, cases): (Move, Vec<(usize, Worth)>)| {
                let rules = literals.list(&cases, room)?;
                room = room.checked_sub(rules.len())?;
                Some(ValueList { side, legal, rules })
            };
            match cases(&tablebase, &positions).into_iter().map(list).collect::<Option<Vec<ValueList>>>() {
                Some(own) => lists.extend(own),
                // Where only a computer plays `o`, the visitor's values are still worth having alone.
                None if side == Side::O && !play.offers(Opponent::Friend) => {}
                None => return None,
            }
        }
        Some(Self { lists })
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = &ValueList> {
        self.lists.iter().filter(move |list| list.side == side)
    }

    /// The cells that can show a value: those that a move goes to or leaves.
    pub fn cells(&self) -> Vec<Cell> {
        self.lists.iter().flat_map(|list| list.legal.from.into_iter().chain([list.legal.to])).sorted().dedup().collect()
    }
}

/// Every position with a move to make that play can reach, unless they are too many.
fn unfinished(game: &Game, roots: &[Position]) -> Option<Vec<Position>> {
    let (mut walk, mut positions) =
        (Walk::new(roots.iter().map(|root| (root.timeless(), root.timeless()))), Vec::new());
    while let Some(position) = walk.nearest() {
        let followers = game.moves(&position).into_iter().map(|legal| game.play(&position, legal).timeless());
        followers.filter(|next| next.outcome.is_none()).for_each(|next| walk.reach(next.clone(), || next));
        positions.push(position);
        if walk.seen.len() > MOST_POSITIONS {
            return None;
        }
    }
    Some(positions)
}

/// For each move, the places in `positions` where its list must be right, with its worth there.
fn cases(tablebase: &Tablebase<'_>, positions: &[&Position]) -> BTreeMap<Move, Vec<(usize, Worth)>> {
    let values = positions.iter().map(|position| tablebase.move_values(position)).collect_vec();
    let of_move = |legal: Move| {
        let case = |(place, values): (usize, &Vec<(Move, Value)>)| {
            let may_move = || legal.from.is_some() && values.iter().any(|(other, _)| other.from == legal.from);
            let worth = values.iter().find(|(other, _)| *other == legal).map(|&(_, value)| Worth::of(value));
            Some((place, worth.or_else(|| may_move().then_some(Worth::Illegal))?))
        };
        (legal, values.iter().enumerate().filter_map(case).collect())
    };
    values.iter().flatten().map(|&(legal, _)| legal).sorted().dedup().map(of_move).collect()
}
