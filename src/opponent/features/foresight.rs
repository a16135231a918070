//! How much of a game's ends the gates see one move ahead, and so what `medium` and `hard` may be held to.

use itertools::Itertools;

use crate::game::program::{Contents, Ending, Guard};
use crate::game::{Award, Game, Move, Outcome, Position, Side};

/// The other side's winning moves are a list of patterns, and a longer one would make every move lag.
const MOST_THREATS: usize = 1_500;
/// Where the rules are not plain, the moves of a side are counted only while both have at most this many actions.
const MOST_COUNTED_ACTIONS: usize = 600;
/// A piece that moves can come to a cell from this many sides.
const WAYS_IN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foresight {
    /// Whether it looks for the other side's moves that make a goal.
    pub sees_threats: bool,
    /// Whether it counts the moves that a side would have after one.
    pub counts_moves: bool,
    /// Whether it knows exactly which moves end the game, and how.
    sees_ends: bool,
    /// Whether it knows exactly which moves allow a goal.
    is_sure_of_threats: bool,
    /// Whether a side can make something that decides the game, and the gates may not see it coming.
    pub overlooks_sudden_ends: bool,
}

/// Whether a change to a few known cells tells exactly how `part` will stand after a move of `x`.
fn is_countable(game: &Game, part: &Guard) -> bool {
    match part {
        // Gates take a piece that arrives to be a man.
        Guard::CanMove(side) => *side == Side::O || !game.has_kings(),
        Guard::Connected(..) => game.traits.only_adds_pieces(),
        // A repetition only ever draws, which ranks with playing on.
        Guard::Shows(_) | Guard::AtLeast(..) | Guard::Repeated(_) => true,
        _ => false,
    }
}

impl Foresight {
    pub fn of(game: &Game) -> Self {
        let (traits, endings) = (game.traits, &game.program.endings);
        let has_sequels = traits.has_stages || !game.program.effects.x.is_empty() || game.program.sowing.is_some();
        let are_few = game.program.all_actions().count() <= MOST_COUNTED_ACTIONS;
        let counts_moves = traits.is_local && (traits.is_plain || are_few && !has_sequels);
        let sees_ends = traits.is_plain
            && traits.is_local
            && !endings.iter().any(|ending| ending.asks(|part| !is_countable(game, part)));
        let cells: usize = endings.iter().flat_map(|ending| ending.rows(Side::X)).map(|row| row.len()).sum();
        let sees_threats =
            !traits.turns_pieces && cells * if traits.moves_pieces { WAYS_IN } else { 1 } <= MOST_THREATS;
        let sees_threats = sees_threats && (traits.is_plain || game.program.all_actions().count() <= MOST_THREATS * 2);
        let goals_come_first = endings.iter().skip_while(|it| it.is_a_goal()).all(|ending| !ending.is_made);
        // Otherwise a goal can be made by leaving a cell, and only arrivals are counted.
        let mut facts = endings.iter().flat_map(|ending| ending.holds.x.patterns()).flat_map(|pattern| pattern.facts());
        let needs_only_pieces = facts.all(|(_, contents)| contents.is_within(Contents::of(Side::X)));
        let is_free = traits.top_priority == 0 && !traits.has_mid_turns;
        let is_sure_of_threats = sees_ends && sees_threats && goals_come_first && needs_only_pieces && is_free;
        let mut decisive = endings.iter().filter(|ending| ending.is_made && ending.award != Award::Draw);
        let overlooks_sudden_ends = decisive.any(|ending| !is_sure_of_threats || ending.award.counts_pieces());
        Self { sees_threats, counts_moves, sees_ends, is_sure_of_threats, overlooks_sudden_ends }
    }

    /// The moves that `medium` and `hard` may play, from the interpreter.
    pub fn sound_moves(self, game: &Game, position: &Position) -> Vec<Move> {
        let (mover, legal) = (position.turn, game.moves(position));
        let after = legal.iter().map(|&each| (each, game.play(&position.timeless(), each).timeless())).collect_vec();
        let those = |wanted: &dyn Fn(&Position) -> bool| {
            Some(after.iter().filter(|(_, next)| wanted(next)).map(|&(each, _)| each).collect_vec())
                .filter(|it| !it.is_empty())
        };
        let wins = |next: &Position| next.outcome == Some(Outcome::Won(mover));
        if !self.sees_ends {
            let wipes_out =
                those(&|next| sees_the_last_piece_go(game) && wins(next) && next.board.pieces(!mover).next().is_none());
            return wipes_out.and_then(|_| those(&wins)).unwrap_or(legal);
        }
        let loses = |next: &Position| next.outcome == Some(Outcome::Won(!mover));
        let allows = |next: &Position, counts: &dyn Fn(&Ending) -> bool| {
            let mut replies = game.moves(next).into_iter().filter(|_| next.turn != mover).map(|it| game.play(next, it));
            replies.any(|last| loses(&last) && game.ending(&last, !mover).is_some_and(counts))
        };
        let has_a_way_out =
            || self.is_sure_of_threats && those(&|next| !loses(next) && !allows(next, &|_| true)).is_some();
        those(&wins)
            .or_else(|| has_a_way_out().then(|| those(&|next| !loses(next) && !allows(next, &Ending::is_a_goal)))?)
            .or_else(|| those(&|next| !loses(next)))
            .unwrap_or(legal)
    }
}

/// What is left to gates that cannot count moves. No ending that they miss may come first, no piece may be counted in
/// two runs, and a side that can pass must be stuck too without enemies.
fn sees_the_last_piece_go(game: &Game) -> bool {
    let program = &game.program;
    game.traits.is_plain
        && program.endings.iter().all(|ending| !ending.is_made)
        && program.all_actions().all(|action| action.runs().flat_map(|(scan, _)| scan.passable()).all_unique())
        && (!program.passes || program.all_actions().all(|action| action.depends_on(Contents::of(!action.side))))
}
