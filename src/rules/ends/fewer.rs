//! `fewer`: the side to move is short of pieces.

use schemars::JsonSchema;
use serde::Deserialize;

use super::EndPrimitive;
use crate::game::program::{Guard, MOST_CELLS, Program};
use crate::game::{Award, Game, Rank, Side};
use crate::rules::{Ground, Phrases, Suits};

/// the side to move has too few pieces left, on the board and in hand
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Fewer {
    /// the fewest with which it can go on.
    #[schemars(range(min = 1, max = MOST_CELLS), extend("examples" = [3]))]
    than: u16,
    /// only these pieces count, on the board.
    of: Option<Rank>,
}

impl Fewer {
    pub const NAME: &str = "fewer";
}

impl EndPrimitive for Fewer {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Unnamed
    }

    fn is_made(&self) -> bool {
        false
    }

    fn guard(&self, _: &Ground<'_>, _: &Program, mover: Side) -> Guard {
        Guard::Fewer(!mover, self.of, self.than)
    }

    fn signature(&self) -> Option<String> {
        Some(format!(
            "fewer {}{}",
            self.than,
            self.of.map_or("", |rank| if rank == Rank::King { " kings" } else { " men" })
        ))
    }

    fn outline(&self) -> String {
        format!("fewer than {} pieces", self.than)
    }

    fn condition(&self, say: &dyn Phrases, _: &Game, _: usize) -> String {
        let key = match (self.of, self.than) {
            (None, 1) => "when-gone",
            (None, _) => "when-fewer",
            (Some(Rank::King), 1) => "when-no-king",
            (Some(Rank::King), _) => "when-fewer-kings",
            (Some(_), _) => "when-fewer-men",
        };
        say.text(key).replace("{count}", &self.than.to_string())
    }

    fn reason(&self, _: &dyn Phrases, _: &Game, _: Award) -> String {
        match (self.of, self.than) {
            (None, 1) => "end-gone",
            (Some(Rank::King), 1) => "end-no-king",
            _ => "end-fewer",
        }
        .into()
    }
}
