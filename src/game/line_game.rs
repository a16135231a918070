//! Games that are only `place` and `line`, in the form that their fast paths read.

use super::line;
use super::{
    Action, Award, Board, Cell, Condition, End, Game, Grid, Line, MoveRule, Outcome, Placing, Rank, Rules, Shape, Side,
    Square, Terrain, Topology, Tracks,
};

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
    pub fn of(topology: Topology, rules: &Rules) -> Option<Self> {
        let Topology { shape: Shape::Square, wrap, gravity } = topology else { return None };
        let only_places = rules.moves.len() == 1 && rules.placing() == Some((Placing::default(), Rank::Man));
        match rules.all_ends().collect::<Vec<End>>()[..] {
            [
                End { when: Condition::Line { length, exact }, result: result @ (Award::Win | Award::Lose) },
                End { when: Condition::Stuck, result: Award::Draw },
            ] if only_places && !rules.crown => {
                Some(Self { length, exact, misere: result == Award::Lose, gravity, wrap })
            }
            _ => None,
        }
    }

    pub fn topology(self) -> Topology {
        Topology { shape: Shape::Square, wrap: self.wrap, gravity: self.gravity }
    }

    pub fn as_lists(self) -> Rules {
        let when = Condition::Line { length: self.length, exact: self.exact };
        Rules {
            moves: vec![MoveRule { action: Action::Place(Placing::default()), by: None }],
            ends: vec![End { when, result: if self.misere { Award::Lose } else { Award::Win } }],
            ..Rules::default()
        }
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
    /// The one place that decides whether a game takes the fast paths.
    pub(super) fn of(game: &Game) -> Option<Self> {
        let rules = LineRules::of(game.terrain.topology, &game.rules).filter(|_| !game.has_kings())?;
        Some(Self::new(game.start.clone(), rules))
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
