//! `repetition`: the same position, with the same side to move, has stood so often.

use std::any::Any;

use schemars::JsonSchema;
use serde::Deserialize;

use super::EndPrimitive;
use crate::game::program::{Guard, Program};
use crate::game::{Game, Side};
use crate::rules::{Ground, Phrases};

const MOST_TIMES: u16 = 9;

/// a position has come round again, which draws
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Repetition {
    /// how often the same position must have stood, with the same side to move.
    #[schemars(range(min = 2, max = MOST_TIMES), extend("examples" = [3]))]
    times: u16,
}

impl Repetition {
    pub const NAME: &str = "repetition";
}

impl EndPrimitive for Repetition {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn is_made(&self) -> bool {
        false
    }

    /// A solver takes endless play for a draw. With any other result, a position's value would depend on its history.
    fn only_draws(&self) -> bool {
        true
    }

    fn guard(&self, _: &Ground<'_>, _: &Program, _: Side) -> Guard {
        Guard::Repeated(self.times)
    }

    fn forestalls(&self, other: &dyn Any, _: bool) -> Option<&'static str> {
        other
            .downcast_ref()
            .is_some_and(|other: &Self| other.times > self.times)
            .then_some("keep only one `repetition` end")
    }

    fn signature(&self) -> Option<String> {
        None
    }

    fn outline(&self) -> String {
        Self::NAME.into()
    }

    fn fill(&self, say: &dyn Phrases, _: &Game, key: &str) -> String {
        say.text(key).replace("{count}", &self.times.to_string())
    }
}
