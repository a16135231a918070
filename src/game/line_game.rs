//! Games of marks in a row, in the form that their fast paths read.

use super::line;
use super::program::Contents;
use super::{Award, Board, Cell, Game, Grid, Line, Outcome, Shape, Side, Square, Terrain, Topology, Tracks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRules {
    /// Marks in a row that end the game; at least 1.
    pub length: usize,
    pub exact: bool,
    pub misere: bool,
    pub gravity: bool,
    pub wrap: bool,
}

impl LineRules {
    pub fn topology(self) -> Topology {
        Topology { shape: Shape::Square, wrap: self.wrap, gravity: self.gravity }
    }
}

#[derive(Clone, Debug)]
pub struct LineGame {
    pub rules: LineRules,
    pub start: Board,
    tracks: Vec<Tracks>,
    lines: Vec<Line>,
    lines_through: Vec<Vec<usize>>,
    terrain: Terrain,
}

impl LineGame {
    /// The one place that decides, from the shape of its program, whether a game takes the fast paths.
    pub(super) fn of(game: &Game) -> Option<Self> {
        let (traits, Topology { shape, wrap, gravity }) = (game.traits, game.terrain.topology);
        let [row, full] = &game.program.endings[..] else { return None };
        let patterns = row.holds.x.patterns();
        let length = patterns.first()?.cells_of(Contents::of(Side::X)).count();
        let exact = patterns.iter().any(|pattern| pattern.facts().count() > length);
        let is_plain = shape == Shape::Square
            && !game.terrain.is_linked
            && game.only_fills()
            && traits.is_local
            && !traits.promotes
            && !game.has_kings();
        let ends_plainly = row.worth() != 0 && full.is_a_blockade() && full.award == Award::Draw;
        let rules = LineRules { length, exact, misere: row.award == Award::Lose, gravity, wrap };
        let has_those_lines = |line: &Self| {
            Side::BOTH
                .into_iter()
                .all(|side| line.lines.iter().map(|it| it.pattern(side)).eq(row.holds[side].patterns().iter().cloned()))
        };
        (is_plain && ends_plainly).then(|| Self::new(game.start.clone(), rules)).filter(has_those_lines)
    }

    pub fn new(start: Board, rules: LineRules) -> Self {
        let grid = start.grid();
        let mut tracks = line::tracks(&start, rules.topology());
        let lines = line::lines(&tracks, &start, rules.length, rules.exact);
        tracks.retain(|tracks| lines.iter().any(|line| line.direction == tracks.direction));
        let mut lines_through = vec![Vec::new(); grid.area()];
        for (number, line) in lines.iter().enumerate() {
            line.cells.iter().for_each(|cell| lines_through[cell.index()].push(number));
        }
        Self { terrain: Terrain::new(&start, rules.topology()), rules, start, tracks, lines, lines_through }
    }

    /// The same game with `side` in the place of `o`, which is the side that rule lists play.
    pub fn with_as_o(&self, side: Side) -> Self {
        if side == Side::O { self.clone() } else { Self::new(self.start.with_sides_swapped(), self.rules) }
    }

    pub fn grid(&self) -> Grid {
        self.start.grid()
    }

    /// The tracks of each direction that has a line.
    pub fn tracks(&self) -> &[Tracks] {
        &self.tracks
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn lines_through(&self, cell: Cell) -> impl Iterator<Item = &Line> {
        self.lines_through[cell.index()].iter().map(|&number| &self.lines[number])
    }

    /// The cell that must be filled before `cell` can be.
    pub fn support(&self, cell: Cell) -> Option<Cell> {
        self.terrain.support(cell)
    }

    /// The cell that `cell` supports.
    pub fn above(&self, cell: Cell) -> Option<Cell> {
        let grid = self.grid();
        let higher = (0..grid.row(cell)).rev().filter_map(|row| grid.cell(row, grid.column(cell)));
        higher.take_while(|_| self.rules.gravity).find(|&higher| self.support(higher) == Some(cell))
    }

    pub fn is_playable(&self, board: &Board, cell: Cell) -> bool {
        board[cell] == Square::Empty && self.support(cell).is_none_or(|below| board[below] != Square::Empty)
    }

    pub fn playable<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Cell> + Clone + 'a {
        self.grid().cells().filter(move |&cell| self.is_playable(board, cell))
    }

    /// Whether a mark of `side` on `cell` would make a line.
    pub fn completes(&self, board: &Board, side: Side, cell: Cell) -> bool {
        self.lines_through(cell).any(|line| line.is_made(|other| other == cell || board[other] == Square::Mark(side)))
    }

    /// The outcome when `maker` has made a line.
    pub fn outcome_of_line(&self, maker: Side) -> Outcome {
        Outcome::Won(if self.rules.misere { !maker } else { maker })
    }

    /// Judges a board from scratch.
    #[cfg_attr(not(feature = "internals"), allow(dead_code))]
    pub fn outcome(&self, board: &Board) -> Option<Outcome> {
        let maker = Side::BOTH.into_iter().find(|&side| self.lines.iter().any(|line| line.is_made_by(side, board)));
        maker.map(|side| self.outcome_of_line(side)).or((board.count(Square::Empty) == 0).then_some(Outcome::Draw))
    }
}
