//! How much of a game's ends the gates see one move ahead, and so what `medium` and `hard` may be held to.

use itertools::Itertools;

use crate::game::{Award, Condition, End, Game, Move, Outcome, Position};

/// The other side's winning moves are a list of patterns, and a longer one would make every move lag.
const MOST_THREATS: usize = 1_500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foresight {
    /// Whether it counts the moves left to a side. Otherwise it sees a side stuck only once its last piece goes.
    pub counts_moves: bool,
    /// Whether it sees the other side's wins by `line`, `reach` and `connect`.
    pub sees_threats: bool,
    /// Whether it knows exactly which moves end the game, and how.
    sees_ends: bool,
    /// Whether it knows exactly which moves allow such a win.
    is_sure_of_threats: bool,
}

impl Foresight {
    pub fn of(game: &Game) -> Self {
        let rules = &game.rules;
        let has = |when: fn(Condition) -> bool| rules.ends.iter().any(|end| when(end.when));
        let counts_moves = !rules.flips() && !rules.has_loops();
        let sees_ends = counts_moves
            && !(rules.pass && game.has_kings())
            && (rules.only_adds_pieces() || !has(|when| when == Condition::Connect));
        let ways_in = if rules.moves_pieces() { 8 } else { 1 };
        let threats = (0..rules.ends.len()).flat_map(|end| game.lines(end)).map(|line| line.cells.len() * ways_in);
        let sees_threats = !rules.flips() && threats.sum::<usize>() <= MOST_THREATS;
        let wins_come_first =
            rules.ends.iter().skip_while(|end| is_a_threat(end)).all(|end| !end.when.speaks_of_mover());
        let is_sure_of_threats = sees_ends
            && sees_threats
            && wins_come_first
            && !rules.jumps().any(|jump| jump.forced || jump.chain)
            && !has(|when| matches!(when, Condition::Line { exact: true, .. }));
        Self { counts_moves, sees_threats, sees_ends, is_sure_of_threats }
    }

    /// The moves that `medium` and `hard` may play, from the plain rules.
    pub fn sound_moves(self, game: &Game, position: &Position) -> Vec<Move> {
        let (mover, legal) = (position.turn, game.moves(position));
        let after = legal.iter().map(|&each| (each, game.play(position, each))).collect_vec();
        let those = |wanted: &dyn Fn(&Position) -> bool| {
            Some(after.iter().filter(|(_, next)| wanted(next)).map(|&(each, _)| each).collect_vec())
                .filter(|it| !it.is_empty())
        };
        let wins = |next: &Position| next.outcome == Some(Outcome::Won(mover));
        if !self.sees_ends {
            // Even then it sees the last piece go, unless an end that it cannot see may come first.
            let is_plain =
                !game.terrain.topology.wrap && !game.rules.pass || game.rules.flips() && !game.rules.moves_pieces();
            let only_stuck =
                game.rules.ends.iter().all(|end| !end.when.speaks_of_mover()) && !game.terrain.topology.wrap;
            let wipes_out =
                those(&|next| is_plain && only_stuck && wins(next) && next.board.pieces(!mover).next().is_none());
            return wipes_out.and_then(|_| those(&wins)).unwrap_or(legal);
        }
        let loses = |next: &Position| next.outcome == Some(Outcome::Won(!mover));
        let allows = |next: &Position, counts: &dyn Fn(End) -> bool| {
            let mut replies = game.moves(next).into_iter().filter(|_| next.turn != mover).map(|it| game.play(next, it));
            replies.any(|last| loses(&last) && game.end_after(&last, !mover).is_some_and(counts))
        };
        let has_a_way_out =
            || self.is_sure_of_threats && those(&|next| !loses(next) && !allows(next, &|_| true)).is_some();
        those(&wins)
            .or_else(|| {
                has_a_way_out().then(|| those(&|next| !loses(next) && !allows(next, &|end| is_a_threat(&end))))?
            })
            .or_else(|| those(&|next| !loses(next)))
            .unwrap_or(legal)
    }
}

fn is_a_threat(end: &End) -> bool {
    end.when.speaks_of_mover() && end.result == Award::Win
}
