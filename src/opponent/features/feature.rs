//! What gates can tell about a move.

use std::fmt;

use crate::game::{Cell, Game, Side};

/// Most are flags, and the rest small counts. Each describes the board after the move unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// It ends in this zone, or starts from it. With kings about, these speak of men alone.
    To(Zone),
    From(Zone),
    /// The rows that a man gains.
    Advances,
    ByAKing,
    /// A king steps nearer the enemy while its side has more pieces, or away while it has fewer.
    Hunts,

    Crowns,
    Takes,
    TakesAKing,
    /// The piece must then jump on.
    JumpsOn,
    Flips,
    /// The same, once three cells in four are filled.
    FlipsLate,
    /// The pieces that it flips in this zone, those of them beside a corner that is empty, and those beside any empty cell.
    FlipsIn(Zone),
    FlipsBesideAFreeCorner,
    FlipsOnTheFrontier,
    /// The corners that the other side could then take.
    GivesCorners,
    /// It ends in this zone beside a corner that is empty.
    BesideAFreeCorner(Zone),
    /// It ends on an edge, with so many friends and enemies beside it there.
    OnTheEdge {
        friends: i32,
        foes: i32,
    },
    /// An enemy could take the piece.
    Attacked,
    /// More enemies could take it than friends could take them back.
    Hangs,
    /// The friends that could take back.
    Guarded,
    /// An enemy could have taken the piece where it stood, and none can now.
    Escapes,
    /// A step off a ring lets an enemy slide to a friend.
    Uncovers,
    /// The other side has a capture, and how many it has.
    Exposes,
    Exposures,
    /// The captures that the piece itself would have.
    Attacks,
    /// The other side's moves.
    Replies,
    /// How much it adds to the mover's open lines, and how much it takes from the other side's, for the end with this number.
    Builds(usize),
    Blocks(usize),
    /// The cell lies on a chain that needs at most `slack` more pieces than that side's best.
    OnChain {
        own: bool,
        bridged: bool,
        slack: i32,
    },
    /// The cell lies on a best chain of both sides.
    OnBothChains {
        bridged: bool,
    },
    /// The pieces of a side that it would be joined to by two empty cells.
    Bridges {
        own: bool,
    },
    /// It fills the last such cell between two pieces of a side.
    Between {
        own: bool,
    },
    /// In the opening of a game of connection, how far the cell is from the nearest edge. It is never fitted, since no
    /// expert looks far enough ahead to see what the middle is worth.
    Opens,
    /// The neighbours of the cell that belong to the mover, to the other side, and to nobody, before the move.
    Friends,
    Foes,
    Gaps,
    /// The pieces or points that its effects gain, and those that the other side would have gained on its cell.
    Gains,
    Denies,
    /// The mover then begins another turn.
    GoesAgain,
    /// The ways in which the mover could then gain by an effect, those of the other side, and whether it has any.
    Readies,
    Offers,
    OffersAny,
    /// The seeds that it sows; that it sows from the pit with this number, from 0; and that it goes again from there.
    Sows,
    Pit(i32),
    AgainFrom(i32),
    /// Each times what is at stake in the block: it wins one, fills the other side's last cell in one, comes within a
    /// piece of one, or lets the other side win one.
    WinsABlock,
    SavesABlock,
    ThreatensABlock,
    GivesABlock,
    /// The other side may then go in any block.
    Frees,
}

/// Cells that are alike to the side that moves: equally far from its own end of the board, and from the nearer side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zone {
    pub along: i32,
    pub across: i32,
}

impl Zone {
    pub fn of(game: &Game, side: Side, cell: Cell) -> Self {
        let grid = game.grid();
        let (row, column) = (grid.row(cell), grid.column(cell));
        let (from_end, from_side) = (row.min(grid.rows - 1 - row), column.min(grid.columns - 1 - column));
        let (along, across) = if let Some((own, other)) = game.program.edges(side).zip(game.program.edges(!side)) {
            // The sides play across each other, and a rhombus is the same only after a half turn.
            let from =
                |edge: usize| (game.terrain.distance(cell, &own[edge]), game.terrain.distance(cell, &other[edge]));
            from(0).min(from(1))
        } else if game.traits.has_a_forward {
            (game.terrain.rows_to_go(!side, cell), from_side)
        } else {
            (from_end.min(from_side), from_end.max(from_side))
        };
        Self { along, across }
    }
}

/// The name in a file of weights.
impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = |own: bool| if own { "own" } else { "other" };
        let kind = |bridged: bool| if bridged { "bridged-" } else { "" };
        match *self {
            Feature::To(zone) => write!(f, "to-{}-{}", zone.along, zone.across),
            Feature::From(zone) => write!(f, "from-{}-{}", zone.along, zone.across),
            Feature::FlipsIn(zone) => write!(f, "flips-in-{}-{}", zone.along, zone.across),
            Feature::Builds(end) => write!(f, "builds-{}", end + 1),
            Feature::Blocks(end) => write!(f, "blocks-{}", end + 1),
            Feature::BesideAFreeCorner(zone) => write!(f, "beside-a-free-corner-{}-{}", zone.along, zone.across),
            Feature::OnTheEdge { friends, foes } => write!(f, "on-the-edge-{friends}-friends-{foes}-foes"),
            Feature::OnChain { own, bridged, slack } => write!(f, "on-{}-{}chain-{slack}", whose(own), kind(bridged)),
            Feature::OnBothChains { bridged } => write!(f, "on-both-{}chains", kind(bridged)),
            Feature::Bridges { own } => write!(f, "bridges-{}", whose(own)),
            Feature::Between { own } => write!(f, "between-{}", whose(own)),
            Feature::Advances => f.write_str("advances"),
            Feature::ByAKing => f.write_str("by-a-king"),
            Feature::Hunts => f.write_str("hunts"),
            Feature::Opens => f.write_str("opens"),
            Feature::Crowns => f.write_str("crowns"),
            Feature::Takes => f.write_str("takes"),
            Feature::TakesAKing => f.write_str("takes-a-king"),
            Feature::JumpsOn => f.write_str("jumps-on"),
            Feature::Flips => f.write_str("flips"),
            Feature::FlipsLate => f.write_str("flips-late"),
            Feature::FlipsBesideAFreeCorner => f.write_str("flips-beside-a-free-corner"),
            Feature::FlipsOnTheFrontier => f.write_str("flips-on-the-frontier"),
            Feature::GivesCorners => f.write_str("gives-corners"),
            Feature::Attacked => f.write_str("attacked"),
            Feature::Hangs => f.write_str("hangs"),
            Feature::Guarded => f.write_str("guarded"),
            Feature::Escapes => f.write_str("escapes"),
            Feature::Uncovers => f.write_str("uncovers"),
            Feature::Exposes => f.write_str("exposes"),
            Feature::Exposures => f.write_str("exposures"),
            Feature::Attacks => f.write_str("attacks"),
            Feature::Replies => f.write_str("replies"),
            Feature::Friends => f.write_str("friends"),
            Feature::Foes => f.write_str("foes"),
            Feature::Gaps => f.write_str("gaps"),
            Feature::Gains => f.write_str("gains"),
            Feature::Denies => f.write_str("denies"),
            Feature::GoesAgain => f.write_str("goes-again"),
            Feature::Readies => f.write_str("readies"),
            Feature::Offers => f.write_str("offers"),
            Feature::OffersAny => f.write_str("offers-any"),
            Feature::Sows => f.write_str("sows"),
            Feature::WinsABlock => f.write_str("wins-a-block"),
            Feature::SavesABlock => f.write_str("saves-a-block"),
            Feature::ThreatensABlock => f.write_str("threatens-a-block"),
            Feature::GivesABlock => f.write_str("gives-a-block"),
            Feature::Frees => f.write_str("frees"),
            Feature::Pit(pit) => write!(f, "pit-{}", pit + 1),
            Feature::AgainFrom(pit) => write!(f, "again-from-pit-{}", pit + 1),
        }
    }
}
