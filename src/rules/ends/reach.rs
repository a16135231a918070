//! `reach`: the mover has a piece on its far row.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Achievement, EndPrimitive};
use crate::game::program::{Contents, Ending, Guard, Pattern, Program};
use crate::game::{Award, Game, Side};
use crate::rules::{Ground, Phrases};

/// the mover has a piece on its far row
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Reach {}

impl Reach {
    pub const NAME: &str = "reach";
}

impl EndPrimitive for Reach {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn is_made(&self) -> bool {
        true
    }

    fn guard(&self, ground: &Ground<'_>, _: &Program, mover: Side) -> Guard {
        Guard::Shows(
            ground.terrain.far_row(mover).into_iter().map(|cell| Pattern::new([(cell, Contents::of(mover))])).collect(),
        )
    }

    fn obstacle(&self, game: &Game, _: &Ending) -> Option<(String, &'static str)> {
        let can_arrive = |side: Side| game.terrain.far_row(side).into_iter().any(|cell| game.may_stand(side, cell));
        (!Side::BOTH.into_iter().any(can_arrive))
            .then(|| ("no piece can ever `reach` its far row".into(), "add a move that leads forward"))
    }

    fn achievement(&self, game: &Game, _: &Ending, side: Side) -> Option<Achievement> {
        let cell = game.start.pieces(side).find(|&cell| game.terrain.rows_to_go(side, cell) == 0)?;
        let what = format!("has a piece on its far row, on {}", game.grid().name(cell));
        Some((cell, what, "x starts at the bottom and heads up, and o starts at the top"))
    }

    fn outline(&self) -> String {
        "reaching the far row".into()
    }

    fn title(&self, text: &dyn Fn(&str) -> String) -> String {
        text("title-reach")
    }

    fn goal(&self, _: &dyn Phrases, _: &Game, result: Award) -> Option<&'static str> {
        (result == Award::Win).then_some("goal-reach")
    }
}
