//! `directions`: the ways that a move may go, from the point of view of the side that makes it.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ground, Misfit, Phrases, SHAPE, SIZE, WRAP};
use crate::game::{Cell, Game, Heading, Line, Shape, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Course {
    Forward,
    Backward,
    Sideways,
    ForwardDiagonal,
    BackwardDiagonal,
    Orthogonal,
    Diagonal,
    All,
    // Along the winning lines, which differ from cell to cell.
    Lines,
    // As the board is drawn, whoever moves.
    Up,
    Down,
    Left,
    Right,
}

impl Course {
    /// Its word in a weights file, and its message.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Course::Forward => ("forward", "way-forward"),
            Course::Backward => ("backward", "way-backward"),
            Course::Sideways => ("sideways", "way-sideways"),
            Course::ForwardDiagonal => ("forwarddiagonal", "way-forward-diagonal"),
            Course::BackwardDiagonal => ("backwarddiagonal", "way-backward-diagonal"),
            Course::Orthogonal => ("orthogonal", "way-orthogonal"),
            Course::Diagonal => ("diagonal", "way-diagonal"),
            Course::All => ("all", "way-all"),
            Course::Lines => ("lines", "way-lines"),
            Course::Up => ("up", "way-up"),
            Course::Down => ("down", "way-down"),
            Course::Left => ("left", "way-left"),
            Course::Right => ("right", "way-right"),
        }
    }

    pub fn differs_between_sides(self) -> bool {
        matches!(self, Course::Forward | Course::Backward | Course::ForwardDiagonal | Course::BackwardDiagonal)
    }
}

/// An entry's option, in order and with its default.
pub(super) fn courses(directions: Option<&[Course]>) -> Vec<Course> {
    directions.unwrap_or(&[Course::All]).iter().copied().sorted().dedup().collect()
}

/// The neighbour of `from` that way, if that is one of `courses` for `side`.
pub(super) fn step(ground: &Ground<'_>, courses: &[Course], side: Side, from: Cell, heading: Heading) -> Option<Cell> {
    let to = ground.terrain.neighbour(from, heading)?;
    let joins = |line: &Line| {
        let is_parallel = [heading, heading.reversed()].iter().any(|it| it.step() == line.direction.step());
        is_parallel && line.cells.contains(&from) && line.cells.contains(&to)
    };
    let is_on_a_line = courses.contains(&Course::Lines) && ground.lines.iter().any(joins);
    (is_on_a_line || allow(courses, ground.terrain.topology.shape, side, heading)).then_some(to)
}

/// Whether one of `courses` leads that way from any cell.
pub(super) fn allow(courses: &[Course], shape: Shape, side: Side, heading: Heading) -> bool {
    let (advance, straight) = (heading.advance(side), heading.crosses_an_edge(shape));
    let includes = |course: &Course| match course {
        Course::Forward => straight && advance == 1,
        Course::Backward => straight && advance == -1,
        Course::Sideways => advance == 0,
        Course::ForwardDiagonal => !straight && advance == 1,
        Course::BackwardDiagonal => !straight && advance == -1,
        Course::Orthogonal => straight,
        Course::Diagonal => !straight,
        Course::All => true,
        Course::Lines => false,
        Course::Up => heading == Heading::Up,
        Course::Down => heading == Heading::Down,
        Course::Left => heading == Heading::Left,
        Course::Right => heading == Heading::Right,
    };
    heading.exists_on(shape) && courses.iter().any(includes)
}

/// For the move `name`, which goes `reach` cells.
pub(super) fn misfit(ground: &Ground<'_>, courses: &[Course], name: &str, reach: i32) -> Option<Misfit> {
    let (grid, topology, least) = (ground.start.grid(), ground.terrain.topology, 2 * reach + 1);
    let is_diagonal = |it: &Course| matches!(it, Course::Diagonal | Course::ForwardDiagonal | Course::BackwardDiagonal);
    if topology.shape == Shape::Hex && courses.iter().any(is_diagonal) {
        let help = "use `forward`, `backward` and `sideways`, which lead to two neighbours each, or `all`";
        Some(Misfit::new(&[SHAPE], "a hexagon has no diagonal neighbours", help).at("directions"))
    } else if courses.contains(&Course::Lines) && !ground.rules.ends.iter().any(|end| end.when.is_a_row()) {
        let message = "the direction `lines` follows the winning lines, and this game has no `line` end";
        Some(Misfit::new(&["rules.ends"], message, "add a `line` end, or name other directions").at("directions"))
    } else if topology.wrap && grid.rows.min(grid.columns) < least {
        Some(Misfit::new(
            &[&[WRAP], &SIZE[..]].concat(),
            format!("on a {} board that wraps, a `{name}` could reach one cell from two sides", grid.size()),
            format!("give the board at least {least} rows and {least} columns, or set `{WRAP}` to false"),
        ))
    } else {
        None
    }
}

pub(super) fn signature(courses: &[Course]) -> impl Iterator<Item = String> {
    courses.iter().map(|course| course.words().0.into())
}

/// `sentence` with its `{ways}` filled in.
pub(super) fn fill(sentence: &str, say: &dyn Phrases, game: &Game, courses: &[Course]) -> String {
    let way = |course: &Course| match (game.terrain.topology.shape, course, course.words().1) {
        (_, Course::All, _) if game.terrain.is_linked => "way-links",
        (Shape::Hex, Course::Forward, usual) => say.closer("way-forward-hex", usual),
        (Shape::Hex, Course::Backward, usual) => say.closer("way-backward-hex", usual),
        (Shape::Hex, Course::Orthogonal, usual) => say.closer("way-all", usual),
        (.., usual) => usual,
    };
    sentence.replace("{ways}", &courses.iter().map(|course| say.text(way(course))).join(&say.text("way-or")))
}
