//! A puzzle's defence as a decision list: wins and blocks, then answers to whole positions, then a fixed order of cells.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Selectors;
use crate::game::{Cell, LineGame, Move, Position, Side, Square};
use crate::opponent::attempts::Replying;
use crate::opponent::rule_list::{self, ReplyRule, RuleList, RuleReason};
use crate::spec::Opponent;

/// To read one trigger takes about as long as so many terms of a circuit.
const TERMS_A_TRIGGER: usize = 8;

/// An answer names the marks played and no empty cells, so it fires in later positions too. Theirs come before it.
pub fn defence(game: &LineGame, answers: &[(Position, Move)]) -> RuleList {
    let free = game.start.cells_with(Square::Empty);
    let answers = answers.iter().map(|(position, answer)| {
        let played = |side: Side| free.clone().filter(|&cell| position.board[cell] == Square::Mark(side)).collect();
        ReplyRule { x: played(Side::X), o: played(Side::O), ..ReplyRule::new(answer.to, RuleReason::Pattern) }
    });
    let answers = answers.sorted_by_key(|rule| (Reverse(rule.literals()), rule.reply));
    let tactics = if game.rules.misere { Vec::new() } else { rule_list::tactics(game) };
    let order = free.clone().sorted_by_key(|&cell| Reverse(liking(game, cell)));
    let rules = tactics.into_iter().chain(answers).chain(order.map(|cell| ReplyRule::new(cell, RuleReason::Default)));
    RuleList { rules: rules.collect(), positions: 0 }
}

fn liking(game: &LineGame, cell: Cell) -> i32 {
    game.lines_through(cell).count() as i32 * if game.rules.misere { -1 } else { 1 }
}

/// The radios hold nothing but the position, so one page stands for every moment.
impl Replying for &Selectors {
    fn size(&self) -> usize {
        self.triggers().count() * TERMS_A_TRIGGER
    }

    fn after(&self, _: Move) -> Self {
        self
    }

    fn reply_in(&self, position: &Position) -> Option<Move> {
        self.read(Opponent::Hard, Side::X, &position.board).replies.into_iter().exactly_one().ok().map(Move::place)
    }

    fn likings(&self) -> Vec<(Move, i32)> {
        self.free_cells().into_iter().map(|cell| (Move::place(cell), liking(&self.game, cell))).collect()
    }
}
