//! `shape`: the board shows a picture after the mover's move.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Achievement, EndPrimitive};
use crate::game::program::{Contents, Ending, Guard, Pattern, Program};
use crate::game::{Game, Side};
use crate::rules::scope::{self, Area};
use crate::rules::sketch::{self, Sketch};
use crate::rules::{Course, Figure, Ground, Misfit, Phrases, Suits, directions};

/// the mover has made a picture
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Pictured {
    /// the picture, with x for the mover and o for the other side.
    #[schemars(length(max = sketch::LONGEST), extend("examples" = ["x x / x x"]))]
    shows: String,
    /// the ways in which the picture's rows may run; by default `all`.
    #[schemars(length(min = 1), extend("examples" = [["orthogonal"]]))]
    directions: Option<Vec<Course>>,
    /// the only cells on which it may lie.
    #[schemars(length(max = 1000), extend("examples" = ["a1 b2"]))]
    on: Option<String>,
    /// the mover must have no other piece.
    only: Option<bool>,
}

impl Pictured {
    pub const NAME: &str = "shape";

    fn patterns(&self, ground: &Ground<'_>, side: Side) -> Result<Vec<Pattern>, Misfit> {
        let (sketch, area) =
            (Sketch::read(ground, "shows", &self.shows, None)?, Area::read(ground, self.on.as_deref(), None)?);
        if sketch.spots().any(|spot| spot.is_last()) {
            return Err(
                Misfit::new(&[], "an end does not know which cell was played last", "draw a piece for `@`").at("shows")
            );
        }
        let layings =
            ground.start.solid_cells().flat_map(|cell| sketch.cover(ground, side, self.directions.as_deref(), cell));
        let patterns = layings.map(|laying| laying.needs(ground, side)).unique();
        Ok(patterns.filter(|pattern| pattern.facts().all(|(cell, _)| area.has(cell))).collect())
    }
}

impl EndPrimitive for Pictured {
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
        let nowhere =
            || Misfit::new(&[], "this picture fits nowhere on the board", "change it, or where it may lie").at("shows");
        self.patterns(ground, Side::X).map_or_else(Some, |patterns| patterns.is_empty().then(nowhere))
    }

    fn guard(&self, ground: &Ground<'_>, _: &Program, mover: Side) -> Guard {
        let patterns = self.patterns(ground, mover).unwrap_or_default();
        let pieces = patterns.first().map_or(0, |pattern| pattern.cells_of(Contents::of(mover)).count() as u16);
        Guard::Shows(patterns).and(if self.only == Some(true) {
            Guard::Fewer(mover, None, pieces + 1)
        } else {
            Guard::ALWAYS
        })
    }

    fn achievement(&self, game: &Game, ending: &Ending, side: Side) -> Option<Achievement> {
        let (cell, _) =
            ending.holds[side].patterns().iter().find(|pattern| pattern.holds(&game.start))?.facts().next()?;
        Some((cell, format!("has the shape on {}", game.grid().name(cell)), "change one of its cells"))
    }

    fn signature(&self) -> Option<String> {
        let words = [
            ("shape", Some(self.shows.clone())),
            ("on", self.on.clone()),
            ("only", self.only.map(|it| it.to_string())),
        ];
        Some(
            scope::words(words)
                .chain(directions::signature(&directions::courses(self.directions.as_deref())))
                .join(" "),
        )
    }

    fn outline(&self) -> String {
        if self.only == Some(true) { "leaving only a shape" } else { "making a shape" }.into()
    }

    fn condition(&self, say: &dyn Phrases, _: &Game, _: usize) -> String {
        say.text(if self.only == Some(true) { "when-shape-only" } else { "when-shape" })
    }

    fn places(&self, say: &dyn Phrases) -> Vec<String> {
        scope::places(say, self.on.as_deref(), None)
    }

    fn figure(&self) -> Option<Figure> {
        Some(sketch::figure(&self.shows, None))
    }
}
