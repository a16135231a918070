//! `leap`: a piece goes so many cells one way and so many at right angles, over anything.

use itertools::{Itertools, iproduct};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive, following};
use crate::game::program::{Action, Motion, Target};
use crate::game::{Cell, Game, Rank, Side, Square};
use crate::rules::onto::Onto;
use crate::rules::{Ground, Misfit, Phrases, Suits};

/// goes so many cells one way and so many at right angles, over anything
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Leap {
    /// the two distances, which serve in every direction.
    #[schemars(inner(range(min = 0, max = 9)), extend("examples" = [[2, 1]]))]
    distances: [i32; 2],
    /// what may stand on the target; by default `empty` for a `step`, and otherwise `any`. An enemy there is taken.
    onto: Option<Onto>,
}

impl Leap {
    pub const NAME: &str = "leap";

    fn onto(&self) -> Onto {
        self.onto.unwrap_or(Onto::Any)
    }

    /// The longer comes first.
    fn distances(&self) -> [i32; 2] {
        let [one, other] = self.distances;
        [one.max(other), one.min(other)]
    }
}

impl MovePrimitive for Leap {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Both
    }

    fn misfit(&self, ground: &Ground<'_>, _: usize) -> Option<Misfit> {
        let (grid, [long, short]) = (ground.start.grid(), self.distances());
        let fits = long > 0 && long < grid.rows.max(grid.columns) && short < grid.rows.min(grid.columns);
        let message = format!("a leap of {long} and {short} leads nowhere on a {} board", grid.size());
        (!fits).then(|| Misfit::new(&[], message, "give two distances such as [2, 1]").at("distances"))
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, from: Cell, _: Option<Rank>) -> Vec<Action> {
        let (grid, [long, short]) = (ground.start.grid(), self.distances());
        let offsets = iproduct!([long, -long], [short, -short]).flat_map(|(one, other)| [(one, other), (other, one)]);
        let targets =
            offsets.unique().filter_map(|(down, right)| grid.cell(grid.row(from) + down, grid.column(from) + right));
        let land = |to: Cell| {
            Action::carrying(side, from, Target::Cell(to), Motion::Step).needing(to, self.onto().contents(side))
        };
        targets.filter(|&to| ground.start[to] != Square::Hole).map(land).collect()
    }

    fn signature(&self) -> Vec<String> {
        vec![self.distances().iter().join(" "), self.onto().word().into()]
    }

    fn sentence(&self, say: &dyn Phrases, _: &Game, alike: &[&MoveEntry], place: usize) -> String {
        let [long, short] = self.distances().map(|distance| distance.to_string());
        let ways = say.text(if short == "0" { "way-leap-straight" } else { "way-leap" });
        let ways = ways.replace("{count}", &long).replace("{other}", &short);
        following(say.text(&format!("how-leap-{}", self.onto().word())).replace("{ways}", &ways), say, alike, place)
    }
}
