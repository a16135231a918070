//! `en-passant`: just after an enemy's double step, a piece takes it on the cell that it passed.

use schemars::JsonSchema;
use serde::Deserialize;

use super::double_step::DoubleStep;
use super::{MoveEntry, MovePrimitive, following};
use crate::game::program::{Action, Contents, Guard, Motion, Slot, Target, Term};
use crate::game::{Cell, Game, Heading, Rank, Side, Square};
use crate::rules::{Course, Ground, Misfit, Phrases, Suits, directions};

/// just after an enemy's `double-step`, steps diagonally forward to the cell that it passed, and takes it
#[derive(Debug, Deserialize, JsonSchema)]
pub struct EnPassant {}

impl EnPassant {
    pub const NAME: &str = "en-passant";
}

impl MovePrimitive for EnPassant {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Named
    }

    fn misfit(&self, ground: &Ground<'_>, number: usize) -> Option<Misfit> {
        let (rules, name) = (ground.rules, Self::NAME);
        if rules.each::<DoubleStep>().next().is_none() {
            let message = format!("`{name}` answers a `{}`, and no piece has one", DoubleStep::NAME);
            return Some(Misfit::new(&[], message, "remove it"));
        }
        let is_royal = rules.maker(number).is_some_and(|piece| piece.is_royal);
        is_royal.then(|| Misfit::new(&[], format!("a royal piece cannot take `{name}`"), "remove it"))
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, from: Cell, _: Option<Rank>) -> Vec<Action> {
        let step = |heading: Heading| directions::step(ground, &[Course::ForwardDiagonal], side, from, heading);
        let routes = ground.start.solid_cells().filter_map(|origin| DoubleStep::route(ground, !side, origin));
        let taking = |[passed, victim]: [Cell; 2]| Action {
            when: Guard::Trails(passed),
            ..Action::carrying(side, from, Target::Cell(passed), Motion::Step)
                .through([passed])
                .needing(victim, Contents::of(!side))
                .writing(Slot::Cell(victim), Term::Put(Square::Empty))
        };
        routes.filter(|[passed, _]| Heading::ALL.into_iter().any(|it| step(it) == Some(*passed))).map(taking).collect()
    }

    fn sentence(&self, say: &dyn Phrases, _: &Game, alike: &[&MoveEntry], place: usize) -> String {
        following(say.text("how-en-passant"), say, alike, place)
    }
}
