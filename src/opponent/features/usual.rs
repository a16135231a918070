//! Weights for a game that has none fitted: they value what its ends reward.

use std::cmp::Ordering;

use super::{Feature, Foresight, Zone};
use crate::game::program::{Ending, Guard};
use crate::game::{Award, Game, Side};
use crate::opponent::ahead::{Aspect, DOUBT_PARTS};
use crate::opponent::weights::Weights;

pub(super) const PIECE: i32 = 100;

/// For each thing that a side can work toward: 1 if that helps, −1 if it harms, and 0 if the ends do not care.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Aims {
    material: i32,
    mobility: i32,
    progress: i32,
    pub connection: i32,
    /// By the number of the end.
    lines: Vec<i32>,
    flips: bool,
    /// What a man is worth for staying on its home row.
    home: i32,
    /// Whether a capture can be forced, so that any on offer may start a combination.
    forces: bool,
    /// Whether an attacked piece can be told from one that hangs. Along rings, the gates see no guards.
    sees_guards: bool,
    /// Whether a zone's `along` counts from the nearer end, so that a greater one is more central.
    is_round: bool,
    /// What an effect is worth for each piece or point that it gains. A seed is one of many.
    gain: i32,
    /// Whether room to move has to be judged by a piece's neighbours, as the moves are too many to count.
    judges_room: bool,
    has_blocks: bool,
}

impl Aims {
    pub fn of(game: &Game) -> Self {
        let (traits, endings) = (game.traits, &game.program.endings);
        let worth = |kind: &dyn Fn(&Ending) -> bool| endings.iter().find(|it| kind(it)).map_or(0, Ending::worth);
        let counted =
            endings.iter().find(|it| it.award.counts_pieces()).map(|it| if it.award == Award::Most { 1 } else { -1 });
        let (mobility, race) = (-worth(&Ending::is_a_blockade), worth(&Ending::is_a_race));
        // Pieces are worth having unless the endings say otherwise, as everything else is done with them.
        let wants_to_make = endings.iter().filter(|ending| ending.is_made).map(Ending::worth).max();
        let material = counted.or((mobility != 0).then_some(mobility)).or(wants_to_make).unwrap_or(1);
        // A race that is one side's, or not to its far row, says nothing of which way is good for a piece.
        let race = if traits.is_plain { race } else { 0 };
        Self {
            material,
            mobility,
            progress: if traits.promotes { material } else { race },
            connection: worth(&|ending| ending.asks(|part| matches!(part, Guard::Connected(..)))),
            lines: endings.iter().map(|it| if it.rows(Side::X).is_empty() { 0 } else { it.worth() }).collect(),
            flips: traits.turns_pieces,
            home: if traits.promotes { PIECE / 10 * material.max(0) } else { PIECE * 2 / 5 * race.max(0) },
            forces: traits.top_priority > 0,
            sees_guards: !traits.finds_targets,
            is_round: !traits.has_a_forward,
            gain: material * if game.program.sowing.is_some() { PIECE / 5 } else { PIECE },
            judges_room: !traits.is_plain && !traits.takes_pieces && !Foresight::of(game).counts_moves,
            has_blocks: !game.program.blocks.is_empty(),
        }
    }

    /// A position is worth what the moves that led to it gained, with the best that the side to move can add.
    pub fn value(&self) -> Weights {
        /// A piece is then worth odds of about three to one.
        const POINTS_A_MERIT: i32 = 3;
        let piece = self.weight(if self.flips { Feature::Flips } else { Feature::Takes }) * i32::from(!self.has_blocks);
        let corner = Zone { along: 0, across: 0 };
        let mut merits = vec![
            (Aspect::Pieces, piece),
            (Aspect::InHand, piece),
            (Aspect::Kings, self.weight(Feature::Crowns)),
            (Aspect::Men(corner), if self.flips { self.weight(Feature::To(corner)) } else { 0 }),
            (Aspect::Points, self.gain),
            (Aspect::Seeds, self.gain / 5),
            (Aspect::Doomed, -3 * PIECE),
            // Of the best move's merit, three quarters are taken on trust.
            (Aspect::Merit, 3),
            (Aspect::Doubt, DOUBT_PARTS / POINTS_A_MERIT),
        ];
        for (own, sign) in [(true, 1), (false, -1)] {
            merits.push((Aspect::Lacks { own, bridged: true }, -sign * PIECE / 2 * self.connection));
            merits.push((Aspect::WithinReach { own }, sign * self.gain / 8));
            merits.push((Aspect::RowsOfBlocks { own }, sign * 2));
            let lines =
                (0..self.lines.len()).map(|end| (Aspect::Lines { own, end }, self.weight(Feature::Builds(end))));
            merits.extend(lines.map(|(aspect, merit)| (aspect, sign * merit)));
        }
        Weights(merits.into_iter().map(|(aspect, merit)| (aspect.to_string(), merit * POINTS_A_MERIT)).collect())
    }

    pub fn weight(&self, feature: Feature) -> i32 {
        match feature {
            // A corner can never be flipped, and the cells beside it give it away.
            Feature::To(zone) if self.flips && self.is_round => {
                let worth = match (zone.along, zone.across.cmp(&1)) {
                    (0, Ordering::Less) => 2 * PIECE,
                    (0, Ordering::Equal) => -PIECE / 4,
                    (0, Ordering::Greater) => PIECE / 4,
                    (1, Ordering::Equal) => -PIECE,
                    _ => 0,
                };
                worth * self.material
            }
            Feature::To(_) if self.has_blocks => 0,
            Feature::To(zone) | Feature::From(zone) => {
                let central = zone.across + if self.is_round { zone.along } else { 0 };
                let is_home = !self.is_round && zone.along == 0;
                let worth = central * self.material + self.home * i32::from(is_home);
                if matches!(feature, Feature::To(_)) { worth } else { -worth }
            }
            Feature::Advances => self.progress * if self.forces { 4 } else { 1 },
            Feature::Crowns | Feature::TakesAKing => PIECE / 2 * self.material,
            Feature::Takes | Feature::JumpsOn => PIECE * self.material,
            Feature::Flips => self.material,
            Feature::Gaps if self.flips => -5,
            Feature::GivesCorners => -PIECE * self.material,
            Feature::Exposes | Feature::Attacked if !self.forces => 0,
            Feature::Hangs if !self.forces && self.sees_guards => -PIECE * 9 / 10 * self.material,
            Feature::Guarded if !self.forces => PIECE / 20 * self.material,
            Feature::Hangs | Feature::Exposes | Feature::Uncovers => -PIECE / 2 * self.material,
            Feature::Attacked => -PIECE / 8 * self.material,
            Feature::Escapes | Feature::Attacks => PIECE / 8 * self.material,
            Feature::Hunts => PIECE / 6 * self.material,
            Feature::Opens => PIECE * self.connection,
            Feature::Replies => -self.mobility,
            Feature::Builds(end) => 5 * self.lines[end],
            Feature::Blocks(end) => 4 * self.lines[end],
            Feature::Foes if self.judges_room => 6 * self.mobility,
            Feature::Friends if self.judges_room => -6 * self.mobility,
            Feature::Gains => self.gain,
            Feature::Denies => self.gain * 3 / 5,
            Feature::GoesAgain => PIECE / 3,
            Feature::AgainFrom(pit) => 4 * pit,
            Feature::Readies => self.gain / 8,
            Feature::Offers => -self.gain / 4,
            Feature::OffersAny => -self.gain / 3,
            Feature::WinsABlock => 5,
            Feature::GivesABlock => -4,
            Feature::SavesABlock | Feature::ThreatensABlock => 2,
            Feature::Frees => -PIECE / 3,
            Feature::OnChain { bridged, slack: 0, .. } => (if bridged { 40 } else { 15 }) * self.connection,
            _ => 0,
        }
    }
}
