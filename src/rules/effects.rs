//! `rules.effects`: what happens when a move makes a picture.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::scope::{self, Area};
use super::sketch::{self, Sketch};
use super::{Course, Figure, Ground, Misfit, Phrases, directions};
use crate::game::program::Effect;
use crate::game::{Cell, Game, Side};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("examples" = [{ "before": "x o x", "after": "x . x" }]))]
pub struct EffectEntry {
    /// What the board must show over the cell just played, with x for the mover and o for the other side.
    #[schemars(length(max = sketch::LONGEST), extend("examples" = ["x o x"]))]
    before: String,
    /// What those cells then become. By default they stay as they are.
    #[schemars(length(max = sketch::LONGEST), extend("examples" = ["x . x"]))]
    after: Option<String>,
    /// The ways in which the picture's rows may run; by default `all`.
    #[schemars(length(min = 1), extend("examples" = [["orthogonal"]]))]
    directions: Option<Vec<Course>>,
    /// The one side that has this rule; by default both.
    side: Option<Side>,
    /// The only cells that it may change.
    #[schemars(length(max = 1000), extend("examples" = ["a1 b2"]))]
    on: Option<String>,
    /// The cells that it may not change.
    #[schemars(length(max = 1000), extend("examples" = ["a1 b2"]))]
    off: Option<String>,
    /// The points that the mover scores.
    #[schemars(range(min = 1, max = 9))]
    pub score: Option<u16>,
    /// The stage in which the same side then moves, if it can. `again` begins a new turn.
    #[schemars(length(min = 1, max = 40), extend("examples" = ["again"]))]
    pub then: Option<String>,
    /// Its sentence in "How to play", or the key of a message.
    #[schemars(length(max = 1000))]
    says: Option<String>,
}

impl EffectEntry {
    fn read(&self, ground: &Ground<'_>) -> Result<(Sketch, Area), Misfit> {
        let sketch = Sketch::read(ground, "before", &self.before, self.after.as_deref())?;
        Ok((sketch, Area::read(ground, self.on.as_deref(), self.off.as_deref())?))
    }

    pub fn misfit(&self, ground: &Ground<'_>) -> Option<Misfit> {
        let (sketch, _) = match self.read(ground) {
            Ok(read) => read,
            Err(misfit) => return Some(misfit),
        };
        let changes = sketch.spots().any(|spot| spot.changes());
        if !changes && (self.on.is_some() || self.off.is_some()) {
            let (key, message) = (if self.on.is_some() { "on" } else { "off" }, "this effect changes no cell");
            let help = format!("remove `{key}`, which only limits the cells that change, or draw an `after`");
            return Some(Misfit::new(&[], message, help).at(key));
        }
        if !changes && self.score.is_none() && self.then.is_none() {
            return Some(Misfit::new(
                &[],
                "this effect does nothing",
                "give it an `after` that differs, a `score` or a `then`",
            ));
        }
        let fits = Side::BOTH.into_iter().any(|side| !self.lower(ground, side).is_empty());
        (!fits).then(|| {
            Misfit::new(&[], "this picture fits nowhere on the board", "change it, or its `directions`").at("before")
        })
    }

    pub(super) fn crowns(&self) -> bool {
        self.after.as_deref().is_some_and(sketch::crowns)
    }

    /// A picture that lies the same way twice counts once.
    pub(super) fn lower(&self, ground: &Ground<'_>, side: Side) -> Vec<Effect> {
        let Some((sketch, area)) = self.read(ground).ok().filter(|_| self.side.is_none_or(|own| own == side)) else {
            return Vec::new();
        };
        let (points, then) = (self.score.unwrap_or(0), ground.rules.stage_number(self.then.as_deref()));
        let at = |at: Cell| {
            let layings = sketch.cover(ground, side, self.directions.as_deref(), at).into_iter();
            layings.map(move |it| Effect { at, needs: it.needs(ground, side), writes: it.writes(side), points, then })
        };
        let effects = ground.start.solid_cells().flat_map(at);
        effects.filter(|effect| effect.writes.iter().all(|&(cell, _)| area.has(cell))).unique().collect()
    }

    pub(super) fn signature(&self) -> String {
        let Self { before, after, directions, side, on, off, score, then, .. } = self.clone();
        let (side, score) = (side.map(|it| it.to_string()), score.map(|it| it.to_string()));
        let values = [
            ("effect", Some(before)),
            ("after", after),
            ("side", side),
            ("on", on),
            ("off", off),
            ("score", score),
            ("then", then),
        ];
        scope::words(values).chain(directions::signature(&directions::courses(directions.as_deref()))).join(" ")
    }

    pub fn sentence(&self, say: &dyn Phrases, game: &Game) -> String {
        if let Some(own) = &self.says {
            return say.own(own);
        }
        let opening = say.text(if self.after.is_some() { "how-effect" } else { "how-effect-plain" });
        let ways = self.directions.as_deref().map(|it| directions::fill(&say.text("how-ways"), say, game, it));
        let score = self.score.map(|count| say.text("how-score").replace("{count}", &count.to_string()));
        let sentences = [opening].into_iter().chain(score).chain(scope::sequel(say, self.then.as_deref())).chain(ways);
        scope::for_side(
            say,
            self.side,
            sentences.chain(scope::places(say, self.on.as_deref(), self.off.as_deref())).join(" "),
        )
    }

    pub fn figure(&self) -> Figure {
        sketch::figure(&self.before, self.after.as_deref())
    }
}
