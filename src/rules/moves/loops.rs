//! `loop`: a piece slides along a ring, through at least one arc and over empty points, and takes an enemy.

use itertools::iproduct;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, MoveEntry, MovePrimitive};
use crate::game::program::{Action, Contents, Motion, Program, Scan, Target};
use crate::game::{Cell, Game, Rank, Ring, Shape, Side};
use crate::rules::{Ground, Misfit, Phrases, SHAPE, SIZE, WRAP};

/// takes an enemy by sliding round an arc
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Loop {}

impl Loop {
    pub const NAME: &str = "loop";
}

impl MovePrimitive for Loop {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn misfit(&self, ground: &Ground<'_>, _: usize) -> Option<Misfit> {
        let (grid, topology) = (ground.start.grid(), ground.terrain.topology);
        if topology.wrap {
            let message = "`loop` runs round arcs outside the edges, and a board that wraps has none";
            Some(Misfit::new(&[WRAP], message, format!("set `{WRAP}` to false")))
        } else if topology.shape == Shape::Hex {
            Some(Misfit::new(&[SHAPE], "`loop` needs a board of square cells", format!("set `{SHAPE}` to \"square\"")))
        } else {
            let message = format!("a {} board has no room for a `loop`", grid.size());
            Ring::all(grid).is_empty().then(|| Misfit::new(&SIZE, message, "make it at least 4×4"))
        }
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, from: Cell, _: Option<Rank>) -> Vec<Action> {
        let slide = |(ring, straight): (&Ring, usize)| {
            let place = ring.straights[straight].iter().position(|&point| point == from)?;
            let before_the_arc = &ring.straights[straight][place + 1..];
            let beyond = (1..=4).flat_map(|ahead| &ring.straights[(straight + ahead) % 4]);
            // The piece may pass over its own start.
            let path = before_the_arc.iter().chain(beyond).copied().filter(|&point| point != from).collect();
            let scan = Scan { path, through: Contents::EMPTY, least: before_the_arc.len(), finds: Contents::of(!side) };
            Some(Action::carrying(side, from, Target::Found(scan), Motion::Round(ring.headings[straight])))
        };
        iproduct!(&Ring::all(ground.start.grid()), 0..4).filter_map(slide).collect()
    }

    fn amend(&self, ground: &Ground<'_>, program: &mut Program, _: usize) {
        program.rings = Ring::all(ground.start.grid());
    }

    fn signature(&self) -> Vec<String> {
        Vec::new()
    }

    fn noun(&self) -> Option<&'static str> {
        Some("loops")
    }

    fn sentence(&self, say: &dyn Phrases, _: &Game, alike: &[&MoveEntry], place: usize) -> String {
        let by = |rank: Rank| alike[place].by == Some(rank);
        say.those(&[(true, "how-capture"), (by(Rank::Man), "how-only-men"), (by(Rank::King), "how-only-kings")])
    }

    fn figure(&self) -> Option<Figure> {
        Some(Figure::Loop)
    }
}
