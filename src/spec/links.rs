//! `board.links`: a board of points, drawn with the lines that join them.

use itertools::Itertools;

use super::Problem;
use super::picture::{self, Picture};
use super::problem::TextPlace;
use crate::game::{Board, Cell, Grid, Heading, Link, Numbering, Square};

/// Each way in which a line can leave a point, in lines and characters, and what draws it. `X` is two that cross.
const STROKES: [((i32, i32), &str); 4] = [((0, 1), "-"), ((1, 0), "|"), ((1, 1), "\\X"), ((1, -1), "/X")];
const POINTS: &str = ".xokqn";

/// One character of the drawing.
#[derive(Clone, Copy)]
struct Sign {
    line: i32,
    column: i32,
    symbol: char,
    byte: usize,
}

/// Each line and column of the text that has a point is a row or a column of the board. The other cells are holes.
pub(super) fn parse(text: &str, place: &TextPlace, numbering: Numbering) -> Result<(Picture, Vec<Link>), Problem> {
    let at = |sign: &Sign| place.within(text, sign.byte..sign.byte + sign.symbol.len_utf8());
    let signs = signs(text);
    let is_a_stroke = |symbol: char| STROKES.iter().any(|(_, strokes)| strokes.contains(symbol));
    if let Some(sign) = signs.iter().find(|it| !POINTS.contains(it.symbol) && !is_a_stroke(it.symbol)) {
        let help = "draw points as . or as pieces, and join them with - | / and \\. Line them up with spaces, not tabs";
        return Err(at(sign).problem(format!("a drawing cannot hold `{}`", sign.symbol.escape_debug()), help));
    }
    let points = signs.iter().filter(|sign| POINTS.contains(sign.symbol)).collect_vec();
    let [lines, columns] = [|it: &Sign| it.line, |it: &Sign| it.column]
        .map(|of| points.iter().map(|it| of(it)).sorted().dedup().collect_vec());
    if points.len() < 2 || lines.len().max(columns.len()) > Grid::MAX_SIDE as usize {
        let message = format!("the drawing has {} rows and {} columns of points", lines.len(), columns.len());
        return Err(place.problem(message, format!("draw at least two points, in at most {} of each", Grid::MAX_SIDE)));
    }
    let grid = Grid { rows: lines.len() as i32, columns: columns.len() as i32, numbering };
    let cell = |it: &Sign| {
        Cell(
            (lines.partition_point(|&at| at < it.line) * columns.len() + columns.partition_point(|&at| at < it.column))
                as u16,
        )
    };
    let point = |wanted: Cell| points.iter().find(|it| cell(it) == wanted);
    let board =
        Board::from_fn(grid, |cell| point(cell).and_then(|it| picture::square(it.symbol)).unwrap_or(Square::Hole));

    let (mut links, mut drawn) = (Vec::new(), Vec::new());
    for (from, ((down, right), strokes)) in points.iter().cartesian_product(STROKES) {
        let next =
            |sign: &&Sign| signs.iter().find(|it| (it.line, it.column) == (sign.line + down, sign.column + right));
        let path = std::iter::successors(next(from), next)
            .take_while_inclusive(|it| strokes.contains(it.symbol))
            .collect_vec();
        let [between @ .., to] = &path[..] else { continue };
        if between.is_empty() || !POINTS.contains(to.symbol) {
            continue;
        }
        let (rows, columns) =
            (grid.row(cell(to)) - grid.row(cell(from)), grid.column(cell(to)) - grid.column(cell(from)));
        let heading = Heading::of((down, right)).filter(|_| rows * columns == 0 || rows == columns.abs());
        let help = "a slanting line must cross as many rows of points as columns";
        let heading = heading.ok_or_else(|| at(between[0]).problem("this line is not straight on the board", help))?;
        links.push(Link { from: cell(from), heading, to: cell(to) });
        drawn.extend(between.iter().map(|sign| sign.byte));
    }
    if let Some(loose) = signs.iter().find(|sign| is_a_stroke(sign.symbol) && !drawn.contains(&sign.byte)) {
        let help = "lead it, without a gap or a bend, to a point at each end. Put the drawing between ''' and ''', on lines of its own";
        return Err(at(loose).problem("this line joins no two points", help));
    } else if links.is_empty() {
        return Err(
            place.problem("the drawing has no lines", "join its points with - | / and \\, or use `board.start`")
        );
    }
    let places = grid.cells().map(|cell| point(cell).map_or(place.clone(), |it| at(it))).collect();
    Ok((Picture::placed(board, places), links))
}

fn signs(text: &str) -> Vec<Sign> {
    let (mut signs, mut line, mut column) = (Vec::new(), 0, 0);
    for (byte, symbol) in text.char_indices() {
        if symbol == '\t' && column > 0 || !symbol.is_whitespace() {
            signs.push(Sign { line, column, symbol, byte });
        }
        // A tab that only indents a line takes no room.
        (line, column) = if symbol == '\n' { (line + 1, 0) } else { (line, column + i32::from(symbol != '\t')) };
    }
    signs
}
