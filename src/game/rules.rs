//! The rules of a game, as data: a list of moves and a list of ends.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Award, Course, Rank};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// At most one of them places pieces.
    pub moves: Vec<MoveRule>,
    /// Tested after each turn, in order. A side that is stuck when none holds has drawn.
    pub ends: Vec<End>,
    /// A side without a move passes, and "stuck" means that neither can move.
    pub pass: bool,
    /// A man that ends a move on the far row becomes a king, which ends the turn.
    pub crown: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveRule {
    pub action: Action,
    /// The pieces that may make it, if not all. A placing move puts down this rank, or else men.
    pub by: Option<Rank>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Place(Placing),
    Step(Step),
    Jump(Jump),
    Loop,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placing {
    /// It must bracket enemy pieces, which change sides.
    pub flips: bool,
    /// Pieces in each hand. A side's other moves begin when its hand is empty.
    pub supply: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub courses: Vec<Course>,
    pub onto: Onto,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Onto {
    #[default]
    Empty,
    Enemy,
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jump {
    pub courses: Vec<Course>,
    /// A piece that has just jumped must go on by such jumps while it can.
    pub chain: bool,
    /// While such a jump exists, only such jumps are legal.
    pub forced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    pub when: Condition,
    pub result: Award,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Line {
        length: usize,
        exact: bool,
    },
    Connect,
    Reach,
    Stuck,
    /// With `by`, only the moves of that rank are quiet.
    Quiet {
        plies: u16,
        by: Option<Rank>,
    },
    Repetition {
        times: u16,
    },
}

impl Rules {
    /// The placing move, and the rank that it puts down.
    pub fn placing(&self) -> Option<(Placing, Rank)> {
        self.moves.iter().find_map(|rule| match rule.action {
            Action::Place(place) => Some((place, rule.by.unwrap_or(Rank::Man))),
            _ => None,
        })
    }

    pub fn supply(&self) -> Option<u16> {
        self.placing()?.0.supply
    }

    pub fn flips(&self) -> bool {
        self.placing().is_some_and(|(place, _)| place.flips)
    }

    pub fn jumps(&self) -> impl Iterator<Item = &Jump> {
        self.moves.iter().filter_map(|rule| if let Action::Jump(jump) = &rule.action { Some(jump) } else { None })
    }

    pub fn has_loops(&self) -> bool {
        self.moves.iter().any(|rule| rule.action == Action::Loop)
    }

    pub fn moves_pieces(&self) -> bool {
        self.moves.iter().any(|rule| !matches!(rule.action, Action::Place(_)))
    }

    /// Whether every piece stays where it is put, and on its side.
    pub fn only_adds_pieces(&self) -> bool {
        !self.moves_pieces() && !self.flips()
    }

    /// Whether a piece can leave the board.
    pub fn takes_pieces(&self) -> bool {
        self.moves.iter().any(|rule| match &rule.action {
            Action::Place(_) => false,
            Action::Step(step) => step.onto != Onto::Empty,
            Action::Jump(_) | Action::Loop => true,
        })
    }

    pub fn chains(&self) -> bool {
        self.jumps().any(|jump| jump.chain)
    }

    /// Whether a side can have to move twice running.
    pub fn repeats_turns(&self) -> bool {
        self.pass || self.chains()
    }

    /// The most quiet plies that any end waits for, or 0.
    pub fn longest_quiet(&self) -> u16 {
        let plies = |end: &End| if let Condition::Quiet { plies, .. } = end.when { plies } else { 0 };
        self.ends.iter().map(plies).max().unwrap_or(0)
    }

    /// The ends, followed by the draw that being stuck is when they do not mention it.
    pub fn all_ends(&self) -> impl DoubleEndedIterator<Item = End> + Clone + '_ {
        let is_silent = self.ends.iter().all(|end| end.when != Condition::Stuck);
        self.ends.iter().copied().chain(is_silent.then_some(End { when: Condition::Stuck, result: Award::Draw }))
    }

    /// How a limit on moves calls a game: by pieces if some end counts them, and otherwise as a draw.
    pub fn at_the_limit(&self) -> Award {
        let counts = |award: &Award| matches!(award, Award::Most | Award::Fewest);
        self.ends.iter().map(|end| end.result).find(counts).unwrap_or(Award::Draw)
    }
}

impl Condition {
    /// Whether its award speaks of the side that has just moved, rather than the side to move.
    pub fn speaks_of_mover(self) -> bool {
        !matches!(self, Condition::Stuck | Condition::Quiet { .. } | Condition::Repetition { .. })
    }
}
