//! `blocks`: the mover holds a whole row of blocks.

use schemars::JsonSchema;
use serde::Deserialize;

use super::EndPrimitive;
use crate::game::program::{Guard, Program};
use crate::game::{Award, Game, Side};
use crate::rules::{Ground, Misfit, Phrases, Suits, markings};

/// the mover holds a row, column or diagonal of blocks. It holds a block by a line right across it
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Blocks {}

impl Blocks {
    pub const NAME: &str = "blocks";
}

impl EndPrimitive for Blocks {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Unnamed
    }

    fn is_made(&self) -> bool {
        true
    }

    fn misfit(&self, ground: &Ground<'_>) -> Option<Misfit> {
        let help = "set `board.blocks` to the side of one, such as 3";
        ground.rules.markings.block.is_none().then(|| Misfit::new(&[], "this board is not made of blocks", help))
    }

    fn guard(&self, _: &Ground<'_>, program: &Program, mover: Side) -> Guard {
        let holds = |line: Vec<usize>| Guard::All(line.into_iter().map(|block| Guard::Holds(mover, block)).collect());
        Guard::any(markings::lines_across(program.blocks.len().isqrt()).into_iter().map(holds))
    }

    fn outline(&self) -> String {
        "a row of small boards".into()
    }

    fn goal(&self, _: &dyn Phrases, _: &Game, result: Award) -> Option<&'static str> {
        (result == Award::Win).then_some("goal-blocks")
    }
}
