//! `swap`: in place of its first move, a side takes over the only piece on the board.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive};
use crate::game::program::{Action, Contents, Guard, Slot, Term};
use crate::game::{Cell, Game, Rank, Side, Square, Symmetry};
use crate::rules::ends::Connect;
use crate::rules::{Ground, Misfit, Phrases, SIZE};

/// takes over the other side's first piece. Where each side has its own edges, the piece is mirrored with them
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Swap {}

impl Swap {
    pub const NAME: &str = "swap";
}

fn mirrors(ground: &Ground<'_>) -> bool {
    ground.rules.ends.iter().any(|end| end.when.is::<Connect>())
}

impl MovePrimitive for Swap {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn lifts(&self) -> bool {
        false
    }

    fn misfit(&self, ground: &Ground<'_>, number: usize) -> Option<Misfit> {
        let (start, grid) = (ground.start, ground.start.grid());
        if ground.rules.moves[number].scope.side.is_none() {
            let help = "add side = \"o\", and set `rules.first` to \"x\"";
            Some(Misfit::new(&[], "only the side that moves second may `swap`, or it could go on for ever", help))
        } else {
            let is_lopsided = mirrors(ground) && (grid.rows != grid.columns || !Symmetry::DIAGONAL.keeps(start));
            let message = "`swap` needs a start without pieces, on which both sides have the same task";
            (is_lopsided || start.marks() > 0)
                .then(|| Misfit::new(&SIZE, message, "use an empty board with as many rows as columns"))
        }
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, cell: Cell, _: Option<Rank>) -> Vec<Action> {
        let image = if mirrors(ground) { Symmetry::DIAGONAL.apply(ground.start.grid(), cell) } else { cell };
        let replacing = |square: Square| Action::replacing(side, cell, Contents::of(!side), square);
        let action = match image == cell {
            true => replacing(Square::Mark(side)),
            false => replacing(Square::Empty).writing(Slot::Cell(image), Term::Put(Square::Mark(side))),
        };
        vec![Action { when: Guard::Fewer(side, None, 1).and(Guard::Fewer(!side, None, 2)), ..action }]
    }

    fn sentence(&self, say: &dyn Phrases, game: &Game, _: &[&MoveEntry], _: usize) -> String {
        say.those(&[(true, "how-swap"), (game.program.edges(Side::X).is_some(), "how-swap-mirrors")])
    }
}
