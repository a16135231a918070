//! The solver and the minimiser, against published figures and against the plain rules.

mod any_game;
mod as_played;
mod figures;
mod limits;
mod random_games;
mod rule_lists;

use cssttt::internals::game::{Board, Cell, Game, Grid, LineGame, LineRules, Move, Outcome, Position, Side, Square};
use cssttt::internals::opponent::rule_list::{RuleList, RuleReason, minimise, tactics};
use cssttt::internals::search::{
    Budget, Census, Pace, Progress, Solution, Solver, TooLarge, Value, line_solver, solve,
};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::plain_negamax::PlainNegamax;
use crate::support::reference::{after, best_moves, board, hard_moves};

fn in_a_row(length: usize) -> LineRules {
    LineRules { length, exact: false, misere: false, gravity: false, wrap: false }
}

fn with_gravity(length: usize) -> LineRules {
    LineRules { gravity: true, ..in_a_row(length) }
}

fn empty(columns: i32, rows: i32, rules: LineRules) -> LineGame {
    LineGame::new(Board::empty(Grid::new(rows, columns)), rules)
}

fn names(game: &LineGame, cells: &[Cell]) -> String {
    cells.iter().map(|&cell| game.grid().name(cell)).join(" ")
}

fn solved(game: &LineGame, first: Side) -> Result<Solution, TooLarge> {
    solved_within(game, first, Budget::default(), &|_, _| {})
}

fn solved_within(game: &LineGame, first: Side, budget: Budget, progress: Progress<'_>) -> Result<Solution, TooLarge> {
    let game = Game::from(game);
    solve(&game, &game.start(first), budget, progress)
}

fn census(solution: Solution) -> Census {
    solution.census.expect("`solve` counts")
}

fn best_cells(solution: &Solution) -> Vec<Cell> {
    solution.keeping_moves().into_iter().map(|legal| legal.to).collect()
}

/// The solver's outcome and good moves on a board.
fn verdict(solver: &mut dyn Solver, game: &Game, board: &Board, turn: Side) -> Result<(Outcome, Vec<Cell>), TooLarge> {
    let position = game.position(board.clone(), turn);
    let moves = solver.good_moves(&position, Pace::Free)?.into_iter().map(|legal| legal.to).collect();
    Ok((solver.value(&position)?.outcome(position.turn), moves))
}

fn starts(game: &LineGame, firsts: &[Side]) -> Vec<Position> {
    firsts.iter().map(|&first| Game::from(&game.clone()).start(first)).collect()
}

fn minimised(game: &LineGame, firsts: &[Side], share_tactics: bool) -> Result<RuleList, TooLarge> {
    minimise(game, &starts(game, firsts), share_tactics, Pace::Free, Budget::default(), &|_, _| {})
}

/// Every position that play reaches from `roots`, when `moves` gives the moves of an unfinished one.
fn reach(game: &LineGame, roots: &[Position], mut moves: impl FnMut(&Position) -> Vec<Cell>) -> Vec<Position> {
    let rules = Game::from(&game.clone());
    let (mut pending, mut seen, mut found) = (roots.to_vec(), FxHashSet::default(), Vec::new());
    while let Some(position) = pending.pop() {
        if seen.insert(position.clone()) {
            if position.outcome.is_none() {
                pending.extend(moves(&position).into_iter().map(|cell| rules.play(&position, Move::place(cell))));
            }
            found.push(position);
        }
    }
    found
}

fn every_position(game: &LineGame, firsts: &[Side]) -> Vec<Position> {
    reach(game, &starts(game, firsts), |position| game.playable(&position.board).collect())
}

/// Minimises, then plays every line against the list and judges each reply by the reference.
fn checked_list(game: &LineGame, plain: &mut PlainNegamax, firsts: &[Side], share_tactics: bool) -> RuleList {
    let context = format!("{} {:?}, first {firsts:?}, shared {share_tactics}", game.start, game.rules);
    let list = minimised(game, firsts, share_tactics).expect(&context);
    let mut replies = 0;
    reach(game, &starts(game, firsts), |Position { board, turn, .. }| {
        if *turn == Side::X {
            return game.playable(board).collect();
        }
        let rule = list.choose(game, board).unwrap_or_else(|| panic!("no rule in {board} of {context}"));
        assert!(hard_moves(game, plain, board, Side::O).contains(&rule.reply), "{rule:?} in {board} of {context}");
        let reason_holds = match rule.reason {
            RuleReason::Win => game.outcome(&after(board, Side::O, rule.reply)) == Some(Outcome::Won(Side::O)),
            RuleReason::Block => game.completes(board, Side::X, rule.reply),
            RuleReason::Pattern => rule.literals() > 0,
            RuleReason::Default => rule.literals() == 0,
            RuleReason::Avoid => false,
        };
        assert!(reason_holds, "{rule:?} in {board} of {context}");
        replies += 1;
        vec![rule.reply]
    });
    assert_eq!(list.positions, replies, "{context}");
    for cells in list.rules.iter().flat_map(|rule| [&rule.x, &rule.o, &rule.empty, &rule.not_x, &rule.not_o]) {
        assert!(cells.is_sorted() && cells.iter().all(|&cell| game.start[cell] == Square::Empty), "{context}");
    }
    if share_tactics && !game.rules.misere {
        assert!(list.rules.starts_with(&tactics(game)), "{context}");
    }
    list
}
