//! What can happen in a game, so that its rules speak of nothing else. Every answer errs on the side of yes.

use std::collections::HashSet;

use itertools::iproduct;

use crate::game::program::{Action, Contents, Ending, Guard, Pattern};
use crate::game::{Condition, Game, Position, Shape, Side, Square};

/// A board of at most so many cells is played out, as far as so many positions.
const MOST_CELLS: usize = 16;
const MOST_POSITIONS: usize = 20_000;

/// Whether an end can decide a game of at most so many plies. A game file is refused for any other end that cannot.
pub fn decides(game: &Game, when: Condition, limit: u16) -> bool {
    match when {
        Condition::Stuck if only_fills(game) && game.start.count(Square::Empty) > limit.into() => false,
        Condition::Stuck => gets_stuck(game),
        Condition::Quiet { plies, .. } => plies <= limit,
        // It takes a move and its reverse to come back.
        Condition::Repetition { times } => 2 * (times - 1) <= limit,
        Condition::Line { .. } | Condition::Connect | Condition::Reach => true,
    }
}

fn gets_stuck(game: &Game) -> bool {
    let is_stuck =
        |next: &Position, mover| next.outcome.is_some() && game.ending(next, mover).is_some_and(Ending::is_a_blockade);
    !is_joined_when_full(game) && (game.rules.takes_pieces() || gets_blocked(game)) && happens(game, is_stuck)
}

pub fn passes(game: &Game) -> bool {
    game.rules.pass && !only_fills(game) && happens(game, |next, _| next.passed)
}

/// Whether the board is full exactly when nobody can move.
pub fn only_fills(game: &Game) -> bool {
    game.rules.only_adds_pieces() && game.rules.supply().is_none()
}

pub fn fills(game: &Game) -> bool {
    let cells = game.start.count(Square::Empty);
    game.rules.placing().is_some_and(|(placing, _)| placing.supply.is_none_or(|each| 2 * usize::from(each) >= cells))
}

/// Whether a side that has pieces can be left without a move. Not if its foremost can always advance, friend or foe.
pub fn gets_blocked(game: &Game) -> bool {
    let (rules, terrain) = (&game.rules, &game.terrain);
    let advances = |(side, from)| {
        let is_free = |action: &Action, to| {
            let known = Pattern::new([(from, Contents::of(side)), (to, !Contents::of(side))]);
            action.when == Guard::ALWAYS && action.needs.given(&known) == Some(Pattern::default())
        };
        let is_ahead = |to| terrain.rows_to_go(side, to) < terrain.rows_to_go(side, from);
        game.actions_from(side, Some(from)).iter().any(|it| it.to().is_some_and(|to| is_ahead(to) && is_free(it, to)))
    };
    let ends_at_the_far_row = rules.ends.iter().any(|end| end.when == Condition::Reach);
    let mut stands = iproduct!(Side::BOTH, game.grid().cells())
        .filter(|&(side, cell)| game.start[cell] != Square::Hole && terrain.rows_to_go(side, cell) > 0);
    rules.placing().is_some() || !ends_at_the_far_row || !stands.all(advances)
}

pub fn always_captures(game: &Game) -> bool {
    game.program.all_actions().all(Action::always_takes)
}

/// The Hex theorem: on a full rhombus of hexagons, one side has joined its edges.
fn is_joined_when_full(game: &Game) -> bool {
    let mut earlier = game.rules.ends.iter().take_while(|end| end.when != Condition::Stuck);
    only_fills(game)
        && game.terrain.topology.shape == Shape::Hex
        && game.start.count(Square::Hole) == 0
        && earlier.any(|end| end.when == Condition::Connect)
}

/// Whether some move of some game leads to a position that `is_meant`, which is also told who moved.
fn happens(game: &Game, is_meant: impl Fn(&Position, Side) -> bool) -> bool {
    if game.grid().area() > MOST_CELLS {
        return true;
    }
    let (mut pending, mut seen) = (Side::BOTH.map(|first| game.start(first)).to_vec(), HashSet::new());
    while let Some(position) = pending.pop() {
        for legal in game.moves(&position) {
            let next = game.play(&position, legal);
            if is_meant(&next, position.turn) || seen.len() > MOST_POSITIONS {
                return true;
            }
            let mut next = next.timeless();
            game.run_of_returns.inspect(|&quiet| next.counters[quiet] = 0);
            if next.outcome.is_none() && seen.insert(next.clone()) {
                pending.push(next);
            }
        }
    }
    false
}
