//! Solves a position of a game that is too large, if one side can force a win soon.

use std::collections::BTreeMap;

use super::{Budget, Clock, ForcedWins, Progress, Solution, TooLarge, Value, step};
use crate::game::{BySide, Game, Move, Outcome, Position};

/// Once the position is decided, its other moves are looked into until this fraction of the budget is spent.
const CURIOSITY: u64 = 16;

/// Looks one ply further at a time, after every move that is still undecided, so the first win found is the shortest.
pub(super) fn solve(
    game: &Game,
    root: &Position,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Solution, TooLarge> {
    let searches = BySide::from_fn(|side| ForcedWins::new(game, root, side, Clock::Plies, budget));
    let is_drawn = |legal: &Move| game.play(root, *legal).outcome == Some(Outcome::Draw);
    let (drawn, open): (Vec<Move>, Vec<Move>) = game.moves(root).into_iter().partition(is_drawn);
    let decided = drawn.into_iter().map(|legal| (legal, Value::Draw)).collect();
    let mut look = Deepening { game, root, searches, decided, open };
    let mut horizon = 0;
    while !look.open.is_empty() && horizon < ForcedWins::LONGEST {
        let allowed = if look.value().is_some() { budget.positions / CURIOSITY } else { budget.positions };
        if look.deepen(horizon + 1, allowed, progress).is_err() {
            break;
        }
        horizon += 1;
    }
    let value = look.value().ok_or(TooLarge::Horizon { plies: horizon })?;
    let line = look.line(value, budget)?;
    let horizon = (!look.open.is_empty()).then_some(horizon.into());
    Ok(Solution { value, moves: look.decided.into_iter().collect(), horizon, line, census: None })
}

struct Deepening<'a> {
    game: &'a Game,
    root: &'a Position,
    /// By winner.
    searches: BySide<ForcedWins<'a>>,
    decided: BTreeMap<Move, Value>,
    open: Vec<Move>,
}

impl Deepening<'_> {
    fn value(&self) -> Option<Value> {
        self.decided.values().copied().max().filter(|&best| best > Value::Draw || self.open.is_empty())
    }

    /// Decides the open moves that end the game in exactly `plies`, until `allowed` positions are spent in all.
    fn deepen(&mut self, plies: u16, allowed: u64, progress: Progress<'_>) -> Result<(), TooLarge> {
        let mover = self.root.turn;
        for winner in [mover, !mover] {
            // In a line game the sides alternate, and only a side's own mark makes it win, or under misère lose.
            let last_mover = if plies % 2 == 1 { mover } else { !mover };
            if self.game.as_line().is_some_and(|game| game.outcome_of_line(last_mover) != Outcome::Won(winner)) {
                continue;
            }
            let others = self.searches[!winner].spent();
            let search = &mut self.searches[winner];
            search.budget.positions = allowed.saturating_sub(others);
            for legal in self.open.clone() {
                progress((search.spent() + others).min(allowed), allowed);
                if search.wins_after(self.root, legal, plies)? {
                    self.decided.insert(legal, Value::of(Outcome::Won(winner), plies.into(), mover));
                    self.open.retain(|&other| other != legal);
                }
            }
        }
        Ok(())
    }

    /// It gets a budget of its own, of which it needs little, since most of its questions have been answered.
    fn line(&mut self, value: Value, budget: Budget) -> Result<Vec<Move>, TooLarge> {
        let mut line = Vec::from_iter(self.decided.iter().find(|&(_, &it)| it == value).map(|(&legal, _)| legal));
        let (Outcome::Won(winner), Some(plies)) = (value.outcome(self.root.turn), value.plies()) else {
            return Ok(line);
        };
        let search = &mut self.searches[winner];
        search.budget.positions = search.spent().saturating_add(budget.positions);
        let mut position = step(self.game, self.root, line[0]);
        for left in (1..plies as u16).rev() {
            let best = search.best_move(&position, left)?.expect("the shortest win has a move that makes it so");
            position = step(self.game, &position, best);
            line.push(best);
        }
        Ok(line)
    }
}
