//! What sort of game a program makes, read off its actions.

use super::program::{Action, Guard, Image, Program, Term};

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// Some action lifts no piece, and some action lifts one.
    pub places: bool,
    pub moves_pieces: bool,
    /// A piece can leave the board, change sides, or become another.
    pub takes_pieces: bool,
    pub turns_pieces: bool,
    pub promotes: bool,
    pub always_takes: bool,
    /// Pieces are placed from a hand that can run out.
    pub has_hands: bool,
    pub passes: bool,
    /// The pieces have names, and each its own moves.
    pub names_pieces: bool,
    /// Every action is [local](Action::is_local).
    pub is_local: bool,
    /// Some action has a target that depends on the position.
    pub finds_targets: bool,
    /// A turn can take several plies.
    pub has_mid_turns: bool,
    pub top_priority: u8,
    /// The two ends of the board differ to a side.
    pub has_a_forward: bool,
    /// The rules would be the same if the sides exchanged their pieces.
    pub is_even: bool,
}

impl Traits {
    pub(super) fn of(program: &Program) -> Self {
        let any = |test: &dyn Fn(&Action) -> bool| program.all_actions().any(test);
        let exchanged = Image { program, cell: &|cell| cell, exchanges_sides: true };
        let names_pieces = !program.pieces.is_empty();
        let mut races = program.endings.iter().filter(|ending| ending.is_a_race());
        let has_a_forward = names_pieces || !exchanged.keeps_actions() || races.any(|race| !exchanged.keeps(race));
        Self {
            places: any(&|action| action.from.is_none()),
            moves_pieces: any(&|action| action.from.is_some()),
            takes_pieces: any(&|action| action.victims().next().is_some()),
            turns_pieces: any(&|action| action.writes.iter().any(|write| write.value == Term::Turned)),
            promotes: any(&|action| action.targets().iter().any(|&to| action.promotes(to))),
            always_takes: program.all_actions().all(Action::always_takes),
            has_hands: program.counters.iter().any(|counter| counter.hand_of.is_some()),
            passes: program.passes,
            names_pieces,
            is_local: program.all_actions().all(Action::is_local),
            finds_targets: any(&|action| action.to().is_none()),
            has_mid_turns: any(&|action| action.goes_on != Guard::NEVER) && any(&|action| action.continues),
            top_priority: program.all_actions().map(|action| action.priority).max().unwrap_or(0),
            has_a_forward,
            is_even: !has_a_forward && program.endings.iter().all(|ending| exchanged.keeps(ending)),
        }
    }

    /// Whether a side can have to move twice running.
    pub fn repeats_turns(&self) -> bool {
        self.passes || self.has_mid_turns
    }

    /// Whether every piece stays where it is put, and on its side.
    pub fn only_adds_pieces(&self) -> bool {
        !self.moves_pieces && !self.takes_pieces && !self.turns_pieces
    }
}
