//! `line`: the mover has enough pieces in a row.

use std::any::Any;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Achievement, EndPrimitive};
use crate::game::program::{Contents, Ending, Guard, Program};
use crate::game::{Award, Game, Grid, Line, Side, Square};
use crate::rules::{Ground, Misfit, Phrases, SHAPE, SIZE, Suits, WRAP};

/// the mover has enough pieces in a row
#[derive(Debug, Deserialize, JsonSchema)]
pub struct InARow {
    /// how many pieces in a row.
    #[schemars(range(min = 1, max = Grid::MAX_SIDE * Grid::MAX_SIDE), extend("examples" = [4]))]
    pub length: usize,
    /// a longer row does not count.
    pub exact: Option<bool>,
}

impl InARow {
    pub const NAME: &str = "line";

    fn is_exact(&self) -> bool {
        self.exact == Some(true)
    }
}

impl EndPrimitive for InARow {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Unnamed
    }

    fn is_made(&self) -> bool {
        true
    }

    fn is_a_row(&self) -> bool {
        true
    }

    fn lines(&self, ground: &Ground<'_>) -> Vec<Line> {
        Line::all(ground.start, &ground.terrain, self.length, self.is_exact())
    }

    fn misfit(&self, ground: &Ground<'_>) -> Option<Misfit> {
        let fits = |&length: &usize| !Self { length, exact: None }.lines(ground).is_empty();
        let holes = if ground.start.count(Square::Hole) > 0 { " with its holes" } else { "" };
        (!fits(&self.length)).then(|| {
            let longest = (1..self.length).collect_vec().partition_point(fits);
            let message =
                format!("a line of {} fits nowhere on this {} board{holes}", self.length, ground.start.grid().size());
            let help = format!("set `length` to {longest} or less, or make more room on the board");
            Misfit::new(&[&["rules.line"], &SIZE[..], &[WRAP, SHAPE]].concat(), message, help).at("length")
        })
    }

    fn guard(&self, ground: &Ground<'_>, _: &Program, mover: Side) -> Guard {
        Guard::Shows(self.lines(ground).iter().map(|line| line.pattern(mover)).collect())
    }

    fn forestalls(&self, other: &dyn Any, comes_first: bool) -> Option<&'static str> {
        let is_longer = other.downcast_ref().is_some_and(|other: &Self| other.length >= self.length);
        (comes_first && is_longer && !self.is_exact())
            .then_some("put this end before that one, since the first that holds decides")
    }

    fn obstacle(&self, game: &Game, ending: &Ending) -> Option<(String, &'static str)> {
        let (length, sides) =
            (self.length, Side::BOTH.into_iter().filter(|&side| game.most_pieces(side) >= self.length));
        let can_fill = |side: Side| {
            ending.holds[side]
                .patterns()
                .iter()
                .any(|line| line.cells_of(Contents::of(side)).all(|cell| game.may_stand(side, cell)))
        };
        match sides.map(can_fill).max() {
            None => Some((
                format!("nobody can make a line of {length}: neither side can have {length} pieces"),
                "give them more",
            )),
            Some(false) => Some((
                format!("nobody can make a line of {length}: no side can get to every cell of one"),
                "change the start",
            )),
            Some(true) => None,
        }
    }

    fn achievement(&self, game: &Game, _: &Ending, side: Side) -> Option<Achievement> {
        let lines = Line::all(&game.start, &game.terrain, self.length, self.is_exact());
        let line = lines.iter().find(|line| line.is_made_by(side, &game.start))?;
        let what = format!(
            "has {} in a row on {}",
            self.length,
            line.cells.iter().map(|&cell| game.grid().name(cell)).join(" ")
        );
        Some((line.cells[0], what, "remove one of those marks, or ask for a longer line"))
    }

    fn signature(&self) -> Option<String> {
        Some(format!("line {}{}", self.length, if self.is_exact() { " exact" } else { "" }))
    }

    fn outline(&self) -> String {
        format!("{} in a row", self.length)
    }

    fn title(&self, text: &dyn Fn(&str) -> String) -> String {
        text(if self.is_exact() { "title-line-exact" } else { "title-line" }).replace("{n}", &self.length.to_string())
    }

    fn goal(&self, _: &dyn Phrases, _: &Game, result: Award) -> Option<&'static str> {
        match (result, self.is_exact()) {
            (Award::Win, false) => Some("goal"),
            (Award::Win, true) => Some("goal-exact"),
            (Award::Lose, false) => Some("goal-misere"),
            (Award::Lose, true) => Some("goal-misere-exact"),
            _ => None,
        }
    }

    fn condition(&self, say: &dyn Phrases, game: &Game, number: usize) -> String {
        let endings = &game.program.endings;
        let others = endings[..number].iter().filter(|earlier| earlier.award != endings[number].award);
        let longer =
            others.filter_map(|earlier| Some(earlier.rows(Side::X).first()?.len())).find(|&it| it > self.length);
        match longer {
            _ if self.is_exact() => self.fill(say, game, "when-line-exact"),
            Some(longer) => {
                self.fill(say, game, say.closer("when-line-short", "when-line")).replace("{count}", &longer.to_string())
            }
            None => self.fill(say, game, "when-line"),
        }
    }

    fn reason(&self, _: &dyn Phrases, _: &Game, result: Award) -> String {
        if result == Award::Lose { "end-line-loses" } else { "end-line" }.into()
    }

    fn fill(&self, say: &dyn Phrases, _: &Game, key: &str) -> String {
        say.text(key).replace("{n}", &self.length.to_string())
    }
}
