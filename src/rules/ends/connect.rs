//! `connect`: a chain of the mover's pieces joins its two edges, the top and bottom for `x` and the sides for `o`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Achievement, EndPrimitive};
use crate::game::program::{Ending, Guard, Program};
use crate::game::{Award, Board, Cell, Game, Side, Square};
use crate::rules::{Ground, Misfit, Phrases, Suits, WRAP};

/// the mover has joined its two edges
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Connect {}

impl Connect {
    pub const NAME: &str = "connect";
}

impl EndPrimitive for Connect {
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
        let message = "`connect` joins two edges, and a board that wraps has none";
        ground.terrain.topology.wrap.then(|| Misfit::new(&[WRAP], message, format!("set `{WRAP}` to false")))
    }

    fn guard(&self, ground: &Ground<'_>, _: &Program, mover: Side) -> Guard {
        let grid = ground.start.grid();
        let place = |cell: Cell| if mover == Side::X { grid.row(cell) } else { grid.column(cell) };
        let last = grid.cells().map(place).max().unwrap_or(0);
        Guard::Connected(mover, [0, last].map(|edge| grid.cells().filter(|&cell| place(cell) == edge).collect()))
    }

    fn obstacle(&self, game: &Game, _: &Ending) -> Option<(String, &'static str)> {
        let can_join = |side: Side| {
            let everywhere = Board::from_fn(game.grid(), |cell| {
                if game.may_stand(side, cell) { Square::Mark(side) } else { Square::Empty }
            });
            game.program.edges(side).is_some_and(|edges| {
                let has_enough = game.most_pieces(side) as i32 > game.terrain.distance(edges[0][0], &edges[1]);
                has_enough && game.terrain.joining(&everywhere, side, edges).is_some()
            })
        };
        (!Side::BOTH.into_iter().any(can_join))
            .then(|| ("neither side can ever `connect` its edges".into(), "give a side enough pieces and an open way"))
    }

    fn achievement(&self, game: &Game, _: &Ending, side: Side) -> Option<Achievement> {
        let cell = game.terrain.joining(&game.start, side, game.program.edges(side)?)?;
        Some((cell, "joins its two edges".into(), "break that chain of pieces"))
    }

    fn outline(&self) -> String {
        "joining the edges".into()
    }

    fn title(&self, text: &dyn Fn(&str) -> String) -> String {
        text("title-connect")
    }

    fn goal(&self, _: &dyn Phrases, _: &Game, result: Award) -> Option<&'static str> {
        (result == Award::Win).then_some("goal-connect")
    }

    /// The edges belong to the colours, whoever plays them.
    fn condition(&self, say: &dyn Phrases, _: &Game, _: usize) -> String {
        say.unseated("when-connect")
    }
}
