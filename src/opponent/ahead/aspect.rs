//! What gates can tell about a position.

use std::fmt;

use crate::opponent::features::Zone;

/// Each is a flag or a count. `own` is the side to move, and a *lead* is its count less the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    /// Always 1: what it is worth to have the move.
    Turn,
    /// A quarter of the merit of the best move.
    Merit,
    /// Even the best move lets the other side win.
    Doomed,
    /// The best move captures, or in a line game has to be answered.
    Urgent,
    /// How far the line's first move fell short of the best by its score. It is never fitted.
    Doubt,

    /// The leads in pieces, in kings, in pieces in hand, and in the men of one zone.
    Pieces,
    Kings,
    InHand,
    Men(Zone),
    /// 1 for a lead in pieces, and −1 for the other side's.
    Ahead,
    /// The lead in pieces again, from the first or the second of two late stages of the game.
    PiecesLate(i32),
    /// The pieces that may move and the cells that are open. The other side's are known only where a side may move again.
    Options {
        own: bool,
    },
    /// The turn has begun, and must go on.
    MidTurn,
    /// The other side has at least this many captures.
    Exposed(i32),
    /// Where pieces flip: the lead in the empty cells round each piece, and in the pieces of a zone by a free corner.
    Frontier,
    BesideAFreeCorner(Zone),
    /// The sum of the squares of a side's pieces on each line that the other has not entered, for the end with this number.
    Lines {
        own: bool,
        end: usize,
    },
    /// The pieces that a side's best chain lacks, whether that is fewer than some, and the empty cells on such chains.
    Lacks {
        own: bool,
        bridged: bool,
    },
    LacksUnder {
        own: bool,
        pieces: i32,
    },
    Ways {
        own: bool,
        bridged: bool,
    },
    /// The leads in points, and in the seeds that are in a side's pits.
    Points,
    Seeds,
    /// The seeds in a side's pit with this number, from 0, and the pits from which it would go again.
    SeedsIn {
        own: bool,
        pit: i32,
    },
    FreeTurns {
        own: bool,
    },
    /// The ways in which a side could gain by an effect, or the most that it could store by sowing.
    WithinReach {
        own: bool,
    },
    /// The blocks that a side holds, and the sum of its chances on each row of them, in hundredths.
    HeldBlocks {
        own: bool,
    },
    RowsOfBlocks {
        own: bool,
    },

    /// In a line game: the best move makes a threat that cannot be stopped, or must block a win.
    Forks,
    Blocks,
    /// The cells where a side's mark would make a threat of this strength, and whether there is one.
    Threats {
        own: bool,
        strength: i32,
    },
    Threat {
        own: bool,
        strength: i32,
    },
}

/// The name in a file of weights.
impl fmt::Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = |own: bool| if own { "own" } else { "other" };
        let kind = |bridged: bool| if bridged { "bridged-" } else { "" };
        match *self {
            Aspect::Turn => f.write_str("turn"),
            Aspect::Merit => f.write_str("merit"),
            Aspect::Doomed => f.write_str("doomed"),
            Aspect::Urgent => f.write_str("urgent"),
            Aspect::Forks => f.write_str("forks"),
            Aspect::Blocks => f.write_str("blocks"),
            Aspect::Doubt => f.write_str("doubt"),
            Aspect::Pieces => f.write_str("pieces"),
            Aspect::Kings => f.write_str("kings"),
            Aspect::InHand => f.write_str("in-hand"),
            Aspect::Ahead => f.write_str("ahead"),
            Aspect::MidTurn => f.write_str("mid-turn"),
            Aspect::Frontier => f.write_str("frontier"),
            Aspect::Points => f.write_str("points"),
            Aspect::Seeds => f.write_str("seeds"),
            Aspect::SeedsIn { own, pit } => write!(f, "{}-seeds-in-pit-{}", whose(own), pit + 1),
            Aspect::FreeTurns { own } => write!(f, "{}-free-turns", whose(own)),
            Aspect::WithinReach { own } => write!(f, "{}-gains-within-reach", whose(own)),
            Aspect::HeldBlocks { own } => write!(f, "{}-blocks", whose(own)),
            Aspect::RowsOfBlocks { own } => write!(f, "{}-rows-of-blocks", whose(own)),
            Aspect::Men(zone) => write!(f, "men-{}-{}", zone.along, zone.across),
            Aspect::PiecesLate(stage) => write!(f, "pieces-late-{stage}"),
            Aspect::Options { own } => write!(f, "{}-options", whose(own)),
            Aspect::Exposed(captures) => write!(f, "exposed-{captures}"),
            Aspect::BesideAFreeCorner(zone) => write!(f, "beside-a-free-corner-{}-{}", zone.along, zone.across),
            Aspect::Lines { own, end } => write!(f, "{}-lines-{}", whose(own), end + 1),
            Aspect::Lacks { own, bridged } => write!(f, "{}-{}chain-lacks", whose(own), kind(bridged)),
            Aspect::LacksUnder { own, pieces } => write!(f, "{}-chain-lacks-under-{pieces}", whose(own)),
            Aspect::Ways { own, bridged } => write!(f, "{}-{}chain-cells", whose(own), kind(bridged)),
            Aspect::Threats { own, strength } => write!(f, "{}-threats-of-{strength}", whose(own)),
            Aspect::Threat { own, strength } => write!(f, "{}-best-threat-{strength}", whose(own)),
        }
    }
}
