//! `castle`: a royal piece goes two cells toward a partner in a corner, which comes round to the cell that it passed.

use itertools::{Itertools, iproduct};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive, following};
use crate::game::program::{Action, Contents, Guard, Motion, Program, Right, Slot, Target, Term};
use crate::game::{Cell, Game, Rank, Side, Square};
use crate::rules::{Ground, Misfit, Phrases, SIZE, Suits};

/// from the middle of its first row, goes two cells toward a partner in the corner, which comes round beside it
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Castle {
    /// the name of the partner.
    #[schemars(extend("examples" = ["rook"]))]
    with: String,
}

impl Castle {
    pub const NAME: &str = "castle";
    /// On fewer, the piece would land in the corner.
    const LEAST_COLUMNS: i32 = 7;

    /// Each side's right to castle to the right and then to the left, with the cells from the piece to its partner.
    fn rights(&self, ground: &Ground<'_>) -> Vec<(Right, Vec<Cell>)> {
        let (grid, pieces) = (ground.start.grid(), &ground.rules.pieces);
        let ranks = pieces.iter().find(|it| it.is_royal).zip(ground.rules.named(&self.with));
        let right = |((royal, partner), side, goes_right): ((&_, &_), Side, bool)| {
            let (row, home) = (ground.terrain.far_row(!side), grid.columns as usize / 2);
            let way = if goes_right { row[home..].to_vec() } else { row[..=home].iter().rev().copied().collect() };
            let piece = |it: &crate::game::program::Piece| Square::piece(side, it.rank);
            (Right { side, pieces: [(way[0], piece(royal)), (way[way.len() - 1], piece(partner))] }, way)
        };
        iproduct!(ranks, Side::BOTH, [true, false]).map(right).collect()
    }
}

impl MovePrimitive for Castle {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Named
    }

    fn misfit(&self, ground: &Ground<'_>, number: usize) -> Option<Misfit> {
        let (rules, name) = (ground.rules, Self::NAME);
        let has_holes = || ground.terrain.far_row(Side::X).iter().any(|&cell| ground.start[cell] == Square::Hole);
        if !rules.maker(number).is_some_and(|piece| piece.is_royal) || rules.each::<Self>().count() > 1 {
            Some(Misfit::new(&[], format!("only a royal piece can `{name}`, and with one partner"), "remove it"))
        } else if ground.start.grid().columns < Self::LEAST_COLUMNS || has_holes() {
            let message =
                format!("to `{name}` takes a first row of {} cells or more, without holes", Self::LEAST_COLUMNS);
            Some(Misfit::new(&SIZE, message, "list this piece's `moves` without it"))
        } else {
            rules.unknown([&self.with]).map(|misfit| misfit.at("with"))
        }
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, from: Cell, _: Option<Rank>) -> Vec<Action> {
        let castling = |(number, (right, way)): (usize, (Right, Vec<Cell>))| {
            let (corner, partner) = right.pieces[1];
            let is_safe = way[..2].iter().map(|&cell| Guard::unless(Guard::Attacks(!side, cell)));
            Action {
                when: Guard::All([Guard::HasRight(number)].into_iter().chain(is_safe).collect()),
                ..Action::carrying(side, from, Target::Cell(way[2]), Motion::Step)
                    .through(way[1..way.len() - 1].iter().copied())
                    .needing(corner, Contents::just(partner))
                    .writing(Slot::Cell(corner), Term::Put(Square::Empty))
                    .writing(Slot::Cell(way[1]), Term::Put(partner))
            }
        };
        let rights = self.rights(ground).into_iter().enumerate();
        rights.filter(|(_, (right, way))| right.side == side && way[0] == from).map(castling).collect()
    }

    fn amend(&self, ground: &Ground<'_>, program: &mut Program, _: usize) {
        program.rights = self.rights(ground).into_iter().map(|(right, _)| right).collect_vec();
    }

    fn signature(&self) -> Vec<String> {
        vec![self.with.clone()]
    }

    fn sentence(&self, say: &dyn Phrases, _: &Game, alike: &[&MoveEntry], place: usize) -> String {
        following(say.text("how-castle").replace("{name}", &say.piece_name(&self.with)), say, alike, place)
    }
}
