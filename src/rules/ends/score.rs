//! `score`: the mover has enough points.

use schemars::JsonSchema;
use serde::Deserialize;

use super::EndPrimitive;
use crate::game::program::{Guard, Program};
use crate::game::{Game, Side};
use crate::rules::{Ground, Misfit, Phrases, Rules, Suits};

/// the mover has enough points
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Score {
    /// how many.
    #[schemars(range(min = 1, max = Rules::MOST_POINTS), extend("examples" = [5]))]
    points: u16,
}

impl Score {
    pub const NAME: &str = "score";
}

impl EndPrimitive for Score {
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
        let help = "give one of `rules.effects` a `score`, or remove this end";
        (!ground.rules.scores()).then(|| Misfit::new(&["rules.effects"], "nothing in this game scores a point", help))
    }

    fn guard(&self, _: &Ground<'_>, program: &Program, mover: Side) -> Guard {
        program.points(mover).map_or(Guard::NEVER, |counter| Guard::AtLeast(counter, self.points))
    }

    fn signature(&self) -> Option<String> {
        Some(format!("score {}", self.points))
    }

    fn outline(&self) -> String {
        format!("{} points", self.points)
    }

    fn fill(&self, say: &dyn Phrases, _: &Game, key: &str) -> String {
        say.text(key).replace("{count}", &self.points.to_string())
    }
}
