//! `remove`: a shared piece is taken away, and with it all that lies beyond.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive};
use crate::game::program::{Action, Contents, Slot, Term};
use crate::game::{Cell, Game, Heading, Rank, Side, Square};
use crate::rules::{Course, Ground, Misfit, Phrases, directions};

/// takes away a shared piece, and whatever can be reached from it in any `directions` that are given
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Remove {
    /// the ways in which more pieces go with it, as the mover sees them; by default none.
    #[schemars(length(min = 1), extend("examples" = [["forward", "sideways"]]))]
    directions: Option<Vec<Course>>,
}

impl Remove {
    pub const NAME: &str = "remove";

    fn ways(&self) -> &[Course] {
        self.directions.as_deref().unwrap_or_default()
    }
}

impl MovePrimitive for Remove {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn lifts(&self) -> bool {
        false
    }

    fn misfit(&self, ground: &Ground<'_>, _: usize) -> Option<Misfit> {
        directions::misfit(ground, self.ways(), Self::NAME, 1)
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, cell: Cell, _: Option<Rank>) -> Vec<Action> {
        let (mut reached, mut next) = (vec![cell], 0);
        while let Some(&from) = reached.get(next) {
            let beyond =
                Heading::ALL.into_iter().filter_map(|it| directions::step(ground, self.ways(), side, from, it));
            reached.extend(beyond.filter(|cell| !reached.contains(cell)).unique().collect_vec());
            next += 1;
        }
        let action = Action::replacing(side, cell, Contents::SHARED, Square::Empty);
        vec![
            reached[1..]
                .iter()
                .sorted()
                .fold(action, |it, &cell| it.writing(Slot::Cell(cell), Term::Put(Square::Empty))),
        ]
    }

    fn signature(&self) -> Vec<String> {
        directions::signature(self.ways()).collect()
    }

    fn sentence(&self, say: &dyn Phrases, game: &Game, _: &[&MoveEntry], _: usize) -> String {
        let key = if self.ways().is_empty() { "how-remove" } else { "how-remove-beyond" };
        directions::fill(&say.text(key), say, game, self.ways())
    }
}
