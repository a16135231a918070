//! The small pictures in which a rule can be written, and the places where one lies on the board.
//!
//! A picture is drawn for the side that moves: `x` is its own, and `o` the other's.

use itertools::Itertools;

use super::{Course, Figure, Ground, Misfit, directions};
use crate::game::program::{Contents, Pattern};
use crate::game::{Cell, Grid, Heading, Shape, Side, Square};

/// Anything at all, a hole or the world beyond the board included.
const ANYTHING: char = '?';
const HOLE: char = '#';
/// The cell that was played last, whatever it holds.
const LAST: char = '@';
/// Any number of empty cells.
const RUN: char = '-';
/// An empty cell that the board marks.
const MARKED: char = '*';
const SYMBOLS: &str = "xXkoOqn.?#@-*";
/// Those that a cell can be given.
const PIECES: &str = "xkoqn.";
const MOST_SIDE: usize = 9;
pub(super) const LONGEST: usize = 200;

/// One cell of a picture, before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    row: i32,
    column: i32,
    pub before: char,
    pub after: char,
}

#[derive(Clone, Debug)]
pub(super) struct Sketch(Vec<Spot>);

/// A picture where it lies: each of its spots that is a cell to play on.
pub(super) struct Laying(Vec<(Spot, Cell)>);

impl Spot {
    pub fn changes(self) -> bool {
        self.before != self.after
    }

    pub fn is_last(self) -> bool {
        self.before == LAST
    }

    pub fn asks(self) -> bool {
        ![ANYTHING, HOLE].contains(&self.before)
    }
}

fn rows(text: &str) -> Vec<Vec<char>> {
    let rows = text.split(['/', '\n']).map(|row| row.chars().filter(|it| !it.is_whitespace()).collect_vec());
    rows.filter(|row| !row.is_empty()).collect()
}

/// The shape of one picture, unless it has a slip.
fn check(rows: &[Vec<char>], ground: &Ground<'_>) -> Result<(usize, usize), Misfit> {
    let slip = |message: &str, help: &str| Err(Misfit::new(&[], message, help));
    let count = |symbol: char| rows.iter().flatten().filter(|&&it| it == symbol).count();
    if let Some(symbol) = rows.iter().flatten().find(|&&it| !SYMBOLS.contains(it)) {
        let help = "draw with x and o (the mover's men and the other side's), k and q (their kings), X and O (any of \
                    their pieces), n (a shared piece), . (empty), ? (anything), # (a hole), * (marked and empty), \
                    - (a run of empty cells) and @ (the cell just played)";
        return slip(&format!("a rule's picture cannot hold `{}`", symbol.escape_debug()), help);
    }
    match rows.iter().map(Vec::len).all_equal_value() {
        Err(_) => {
            slip("the picture is empty or ragged", "give every row the same number of cells, and split them with /")
        }
        Ok(width) if width.max(rows.len()) > MOST_SIDE => {
            slip("a rule's picture is at most 9×9", "draw less of the board")
        }
        Ok(_) if count(RUN) > usize::from(rows.len() == 1) || count(LAST) > 1 => {
            slip("a picture can have one `@`, and if it is a single row one `-`", "write a rule for each")
        }
        Ok(_) if rows.len() > 1 && ground.terrain.topology.shape == Shape::Hex => {
            slip("on hexagons, a rule's picture is a single row", "draw one row, and give its `directions`")
        }
        Ok(_) if count(MARKED) > 0 && ground.terrain.marked.is_empty() => {
            slip("`*` is a marked cell, and this board has none", "name them in `board.marked`")
        }
        Ok(width) => Ok((rows.len(), width)),
    }
}

impl Sketch {
    /// `key` is the option that holds `before`. Without `after`, nothing changes.
    pub fn read(ground: &Ground<'_>, key: &'static str, before: &str, after: Option<&str>) -> Result<Self, Misfit> {
        let (before, after) = (rows(before), rows(after.unwrap_or(before)));
        if check(&before, ground).map_err(|it| it.at(key))? != check(&after, ground).map_err(|it| it.at("after"))? {
            return Err(Misfit::new(&[], "the two pictures differ in size", "draw the same cells in both").at("after"));
        }
        let places = (0..before.len()).cartesian_product(0..before[0].len());
        let spots = places.map(|(row, column)| {
            let (before, after) = (before[row][column], after[row][column]);
            Spot {
                row: row as i32,
                column: column as i32,
                before,
                after: if after == ANYTHING { before } else { after },
            }
        });
        let sketch = Self(spots.collect());
        let is_carried = |spot: &Spot| sketch.lift().is_some_and(|[_, to]| to == *spot);
        let is_writable =
            |spot: &Spot| spot.asks() && spot.before != RUN && (PIECES.contains(spot.after) || is_carried(spot));
        let unwritable = sketch.spots().find(|spot| spot.changes() && !is_writable(spot));
        match unwritable {
            Some(Spot { before, after, .. }) => {
                let help = "a cell can become x, k, o, q, n or . and a `?`, `#` or `-` stays as it is";
                Err(Misfit::new(&[], format!("`{before}` cannot become `{after}`"), help).at("after"))
            }
            None if !sketch.spots().any(|spot| spot.asks() && spot.before != RUN) => {
                Err(Misfit::new(&[], "the picture asks for nothing", "draw at least one piece or empty cell").at(key))
            }
            None => Ok(sketch),
        }
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + '_ {
        self.0.iter().copied()
    }

    /// Where the first of the mover's pieces to vanish stood, and where the first like it appears.
    pub fn lift(&self) -> Option<[Spot; 2]> {
        let from = self.spots().find(|spot| "xXk".contains(spot.before) && spot.after == '.')?;
        Some([from, self.spots().find(|spot| spot.changes() && spot.after == from.before)?])
    }

    /// Every way to lay it with `anchor` on `cell`, in one of `directions` if those are given.
    pub fn lay(
        &self,
        ground: &Ground<'_>,
        side: Side,
        directions: Option<&[Course]>,
        anchor: Spot,
        cell: Cell,
    ) -> Vec<Laying> {
        let (terrain, courses) = (&ground.terrain, directions::courses(directions));
        let is_a_row = self.spots().all(|spot| spot.row == 0);
        let headings =
            Heading::ALL.into_iter().filter(|&it| directions::allow(&courses, terrain.topology.shape, side, it));
        let headings = headings.filter(|it| is_a_row || it.crosses_an_edge(Shape::Square));
        let mirrors = if is_a_row || directions.is_some() { &[1][..] } else { &[1, -1] };
        let run = self.spots().find(|spot| spot.before == RUN);
        let lengths = 0..run.map_or(1, |_| terrain.grid.rows.max(terrain.grid.columns).min(Grid::MAX_SIDE));
        let laying = |((heading, &mirror), length): ((Heading, &i32), i32)| {
            let (down, right) = heading.step();
            let column =
                |spot: Spot| spot.column + run.filter(|run| run.column < spot.column).map_or(0, |_| length - 1);
            let spots = self.spots().flat_map(|spot| match spot.before {
                RUN => (0..length).map(|more| (Spot { before: '.', after: '.', ..spot }, spot.column + more)).collect(),
                _ => vec![(spot, column(spot))],
            });
            let placed = spots.map(|(spot, at)| {
                let (along, across) = (at - column(anchor), (spot.row - anchor.row) * mirror);
                let found = match (terrain.is_linked && is_a_row, along) {
                    (true, 0) => Some(cell),
                    (true, 1..) => terrain.ray(cell, heading).nth(along as usize - 1),
                    (true, ..=-1) => terrain.ray(cell, heading.reversed()).nth(-along as usize - 1),
                    _ => terrain.offset(cell, (along * down + across * right, along * right - across * down)),
                };
                (spot, found)
            });
            Laying::of(ground, placed)
        };
        headings.cartesian_product(mirrors).cartesian_product(lengths).filter_map(laying).collect()
    }

    /// Every way to lay it over `cell`: by its `@` if it has one, and else by any spot that asks for something.
    pub fn cover(&self, ground: &Ground<'_>, side: Side, directions: Option<&[Course]>, cell: Cell) -> Vec<Laying> {
        let has_last = self.spots().any(Spot::is_last);
        let anchors = self.spots().filter(|it| if has_last { it.is_last() } else { it.asks() && it.before != RUN });
        anchors.flat_map(|anchor| self.lay(ground, side, directions, anchor, cell)).collect()
    }
}

/// For "How to play". The pictures have been read.
pub(super) fn figure(before: &str, after: Option<&str>) -> Figure {
    let pictures = [before].into_iter().chain(after);
    Figure::Cells(pictures.map(|text| rows(text).iter().map(String::from_iter).join("/")).collect())
}

/// Whether a picture could bring a king onto the board.
pub(super) fn crowns(after: &str) -> bool {
    after.contains(['k', 'q'])
}

impl Laying {
    fn of(ground: &Ground<'_>, placed: impl Iterator<Item = (Spot, Option<Cell>)>) -> Option<Self> {
        let mut cells = Vec::new();
        for (spot, cell) in placed.filter(|(spot, _)| spot.before != ANYTHING) {
            let cell = cell.filter(|&cell| (ground.start[cell] == Square::Hole) == (spot.before == HOLE))?;
            if spot.before == MARKED && !ground.terrain.marked.contains(&cell) {
                return None;
            }
            cells.extend((spot.before != HOLE).then_some((spot, cell)));
        }
        // On a board that wraps, a picture could meet itself.
        cells.iter().map(|&(_, cell)| cell).all_unique().then_some(Self(cells))
    }

    pub fn cell(&self, wanted: impl Fn(Spot) -> bool) -> Option<Cell> {
        self.0.iter().find(|&&(spot, _)| wanted(spot)).map(|&(_, cell)| cell)
    }

    pub fn needs(&self, ground: &Ground<'_>, side: Side) -> Pattern {
        let contents = |symbol: char| match symbol {
            // Gates and analyses are simpler where they need not ask for a rank.
            'X' | 'x' if symbol == 'X' || !ground.has_kings => Contents::of(side),
            'O' | 'o' if symbol == 'O' || !ground.has_kings => Contents::of(!side),
            _ => Contents::just(square(symbol, side)),
        };
        Pattern::new(
            self.0.iter().filter(|(spot, _)| !spot.is_last()).map(|&(spot, cell)| (cell, contents(spot.before))),
        )
    }

    /// In the order of the cells.
    pub fn writes(&self, side: Side) -> Vec<(Cell, Square)> {
        let changed = self.0.iter().filter(|(spot, _)| spot.changes());
        changed.map(|&(spot, cell)| (cell, square(spot.after, side))).sorted().collect()
    }
}

fn square(symbol: char, side: Side) -> Square {
    match symbol {
        'x' => Square::Mark(side),
        'o' => Square::Mark(!side),
        'k' => Square::King(side),
        'q' => Square::King(!side),
        'n' => Square::Shared(1),
        _ => Square::Empty,
    }
}
