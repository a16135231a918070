//! A puzzle's task and verdicts.

use super::Words;
use crate::game::Side;
use crate::rules::Phrases;

impl Words<'_> {
    /// Such as "Black to move and win in 3 moves."
    pub(super) fn task(&self) -> Option<String> {
        let moves = self.play.puzzle?.moves;
        Some(self.text(if moves == 1 { "puzzle-one" } else { "puzzle" }).replace("{count}", &moves.to_string()))
    }

    /// A puzzle's own word for `won-x`, unless the game file has one only for the latter.
    pub(super) fn solved(&self) -> Option<String> {
        let is_own = |key: &str| self.messages.is_own(key);
        let has_own_cheer = !is_own("solved") && (is_own("won-x") || is_own("won-you"));
        (self.play.puzzle.is_some() && !has_own_cheer).then(|| self.text("solved"))
    }

    /// Why a puzzle in a line game was missed, where the computer has not won.
    pub fn missed(&self) -> String {
        self.text("end-puzzle")
    }

    /// The same where it has.
    pub fn beaten(&self) -> String {
        self.line_reason(Some(Side::O))
    }

    pub fn try_again(&self) -> String {
        self.text(self.closer("try-again", "again"))
    }
}
