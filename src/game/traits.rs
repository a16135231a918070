//! What sort of game a program makes, read off its actions.

use itertools::Itertools;

use super::program::{Action, Contents, Guard, Image, Program, Term};
use super::{Board, Side, Square, Terrain};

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
    /// A side can decide again after a move, in a stage of its turn or afresh.
    pub has_stages: bool,
    /// Some pieces belong to neither side, and no others can stand on the board.
    pub shares_pieces: bool,
    pub only_shares: bool,
    /// Some rule asks where the last move went.
    pub leaves_trails: bool,
    /// Only `x` ever moves.
    pub is_solitary: bool,
    /// Each turn is [one plain action](Action::is_plain) or a chain of them, both sides have the same ends, and nothing
    /// else happens. Far more can then be foreseen of a game. Named pieces count as plain, having gates of their own.
    pub is_plain: bool,
}

impl Traits {
    pub(super) fn of(program: &Program, start: &Board, terrain: &Terrain) -> Self {
        let any = |test: &dyn Fn(&Action) -> bool| program.all_actions().any(test);
        let exchanged = Image { program, cell: &|cell| cell, exchanges_sides: true };
        let names_pieces = !program.pieces.is_empty();
        let mut races = program.endings.iter().filter(|ending| ending.is_a_race());
        let has_a_forward = names_pieces || !exchanged.keeps_actions() || races.any(|race| !exchanged.keeps(race));
        let effects = || program.effects.x.iter().chain(&program.effects.o);
        let pieces = program.contents(start);
        let only_shares = pieces.is_within(Contents::EMPTY | Contents::SHARED) && pieces.meets(Contents::SHARED);
        let takes_by_effect =
            Side::BOTH.iter().any(|&side| program.effects[side].iter().any(|it| it.cost_to(!side) > 0));
        let has_stages = any(&|action| action.then.is_some() || action.stage > 0)
            || effects().any(|effect| effect.then.is_some())
            || program.sowing.as_ref().is_some_and(|sowing| sowing.again);
        Self {
            has_stages,
            shares_pieces: pieces.meets(Contents::SHARED),
            only_shares,
            leaves_trails: any(&|action| action.trail.is_some()),
            is_solitary: program.is_solitary,
            is_plain: names_pieces || !pieces.meets(Contents::SHARED) && is_plain(program, start, terrain),
            places: any(&|action| action.from.is_none()),
            moves_pieces: any(&|action| action.from.is_some()),
            takes_pieces: !only_shares && (takes_by_effect || any(&|action| action.victims().next().is_some())),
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
            is_even: !has_a_forward
                && has_equal_hands(program)
                && program.endings.iter().all(|ending| exchanged.keeps(ending)),
        }
    }

    /// Whether a side can have to move twice running.
    pub fn repeats_turns(&self) -> bool {
        self.passes || self.has_mid_turns || self.has_stages
    }

    /// Whether every piece stays where it is put, and on its side.
    pub fn only_adds_pieces(&self) -> bool {
        self.is_plain && !self.moves_pieces && !self.takes_pieces && !self.turns_pieces
    }
}

fn has_equal_hands(program: &Program) -> bool {
    program.counters.iter().filter(|counter| counter.hand_of.is_some()).map(|hand| hand.start).all_equal()
}

fn is_plain(program: &Program, start: &Board, terrain: &Terrain) -> bool {
    let placings = Side::BOTH.map(|side| program.actions[side].iter().filter(|action| action.from.is_none()).count());
    let is_about_own_pieces = |side: Side, part: &Guard| match part {
        Guard::Shows(patterns) => {
            let mut facts = patterns.iter().flat_map(|pattern| pattern.facts());
            !patterns.is_empty() && facts.all(|(_, it)| it == Contents::of(side) || it == !Contents::of(side))
        }
        _ => !matches!(part, Guard::Fewer(..) | Guard::Holds(..)),
    };
    let ends = program.endings.iter().cartesian_product(Side::BOTH);
    [[0; 2], [start.grid().area() - start.count(Square::Hole); 2]].contains(&placings)
        && program.effects.x.is_empty()
        && program.effects.o.is_empty()
        && has_equal_hands(program)
        && program.all_actions().all(|action| action.is_plain(terrain))
        && { ends }.all(|(it, side)| it.holds[side].parts().into_iter().all(|part| is_about_own_pieces(side, part)))
}
