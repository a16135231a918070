//! Primitives that do not go with each other, or with the board.

use super::{SHAPE, SIZE, WRAP, refuse};
use crate::game::{Action, Condition, Course, Jump, Shape, Step};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::lists::{ENDS, MOVES, entry_key, option_key};
use crate::spec::picture::size;
use crate::spec::setup::Setup;

const GRAVITY: &str = "board.gravity";

pub(super) fn check(setup: &Setup, layers: &Layers) -> Result<(), Problem> {
    let Setup { topology, rules, .. } = setup;
    if topology.gravity && topology.shape == Shape::Hex {
        let message = "gravity needs square cells: no hexagon has a cell straight below it";
        return Err(refuse(layers, &[GRAVITY, SHAPE], message, format!("remove `{GRAVITY}` or `{SHAPE}`")));
    }
    if let Some(number) = rules.ends.iter().position(|end| topology.wrap && end.when == Condition::Connect) {
        let message = "`connect` joins two edges, and a board that wraps has none";
        return Err(refuse(layers, &[&entry_key(ENDS, number), WRAP], message, format!("set `{WRAP}` to false")));
    }
    (0..rules.moves.len()).try_for_each(|number| MoveEntry { setup, layers, number }.check())
}

struct MoveEntry<'a> {
    setup: &'a Setup,
    layers: &'a Layers,
    number: usize,
}

impl MoveEntry<'_> {
    fn check(&self) -> Result<(), Problem> {
        match &self.setup.rules.moves[self.number].action {
            Action::Place(placing) => self.check_place(placing.supply),
            _ if self.setup.topology.gravity => self.refuse(
                &[GRAVITY],
                "gravity is for pieces that are only placed, and this game moves them",
                format!("set `{GRAVITY}` to false, or keep only the `place` move"),
            ),
            Action::Step(Step { courses, .. }) => self.check_courses(courses).and(self.check_wrap("step", 1)),
            Action::Jump(Jump { courses, .. }) => self.check_courses(courses).and(self.check_wrap("jump", 2)),
            Action::Loop => self.check_loop(),
        }
    }

    fn refuse(&self, others: &[&str], message: impl Into<String>, help: impl Into<String>) -> Result<(), Problem> {
        Err(refuse(self.layers, &[&[entry_key(MOVES, self.number).as_str()], others].concat(), message, help))
    }

    fn check_place(&self, supply: Option<u16>) -> Result<(), Problem> {
        let rules = &self.setup.rules;
        if rules.moves[..self.number].iter().any(|rule| matches!(rule.action, Action::Place(_))) {
            return self.refuse(&[], "a game can have only one `place` move", "remove this one, or join the two");
        }
        if supply.is_none() && rules.moves_pieces() {
            let message =
                "the other moves would never begin: they wait for an empty hand, and this `place` has no `supply`";
            return self.refuse(&[], message, "give each side a number of pieces, such as supply = 3");
        }
        Ok(())
    }

    fn check_courses(&self, courses: &[Course]) -> Result<(), Problem> {
        let key = option_key(MOVES, self.number, "directions");
        let is_diagonal =
            |course: &Course| matches!(course, Course::Diagonal | Course::ForwardDiagonal | Course::BackwardDiagonal);
        if self.setup.topology.shape == Shape::Hex && courses.iter().any(is_diagonal) {
            let help = "use `forward`, `backward` and `sideways`, which lead to two neighbours each, or `all`";
            return Err(refuse(self.layers, &[&key, SHAPE], "a hexagon has no diagonal neighbours", help));
        }
        let has_lines = self.setup.rules.ends.iter().any(|end| matches!(end.when, Condition::Line { .. }));
        if courses.contains(&Course::Lines) && !has_lines {
            let message = "the direction `lines` follows the winning lines, and this game has no `line` end";
            return Err(refuse(self.layers, &[&key, ENDS], message, "add a `line` end, or name other directions"));
        }
        Ok(())
    }

    /// On a smaller board that wraps, a move of `reach` cells would get to one target in two ways.
    fn check_wrap(&self, action: &str, reach: i32) -> Result<(), Problem> {
        let (grid, least) = (self.setup.start.grid(), 2 * reach + 1);
        if !self.setup.topology.wrap || grid.rows.min(grid.columns) >= least {
            return Ok(());
        }
        self.refuse(
            &[&[WRAP], &SIZE[..]].concat(),
            format!("on a {} board that wraps, a `{action}` could reach one cell from two sides", size(grid)),
            format!("give the board at least {least} rows and {least} columns, or set `{WRAP}` to false"),
        )
    }

    fn check_loop(&self) -> Result<(), Problem> {
        let (grid, topology) = (self.setup.start.grid(), self.setup.topology);
        if topology.wrap {
            let message = "`loop` runs round arcs outside the edges, and a board that wraps has none";
            self.refuse(&[WRAP], message, format!("set `{WRAP}` to false"))
        } else if topology.shape == Shape::Hex {
            self.refuse(&[SHAPE], "`loop` needs a board of square cells", format!("set `{SHAPE}` to \"square\""))
        } else if grid.rows.min(grid.columns) < 4 {
            self.refuse(&SIZE, format!("a {} board has no room for a `loop`", size(grid)), "make it at least 4×4")
        } else {
            Ok(())
        }
    }
}
