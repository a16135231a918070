//! The board as the side to move sees it: from the bottom, with its own pieces counting above 0.

use itertools::{Itertools, iproduct};

use super::super::log::{Log, mirrored, number, sign};
use super::super::roster::Following;
use super::super::tree::Offers;
use super::super::wiring::{CHOOSE, PLAY, Topic, When, Wiring};
use super::gaits::Gait;
use crate::game::program::Piece;
use crate::game::{Board, BySide, Cell, Game, Move, Position, Rank, Side, Square, Symmetry};
use crate::gates::{Expr, Graph, Values, Var};
use crate::spec::TreeShape;

/// The gates that one ply hands to the next. Cells and sides are as the side to move sees them, unless said otherwise.
pub(super) struct Frame<'a> {
    pub game: &'a Game,
    pub log: &'a Log,
    /// Those that can be on the board. The code of each is its place here, from 1.
    pub pieces: Vec<&'a Piece>,
    pub gaits: Vec<Gait>,
    /// Those that are no holes.
    pub cells: Vec<Cell>,
    pub codes: Vec<Var>,
    /// 1 while the side to move is the `x` of the rules, and −1 while the board is seen upside down.
    pub facing: Var,
    /// The cells of the royal pieces, or −1.
    pub royals: BySide<Var>,
    pub rights: Vec<Var>,
    /// The cell that the last move passed, or −1.
    pub trail: Var,
    /// The real cell that the last move left, and the code of its piece before and after.
    pub from: Var,
    pub carried: Var,
    pub arriving: Var,
    /// The code of a piece that waits for its promotion to be chosen, or 0, and 1 on the ply that chooses it.
    pub choosing: Var,
    pub chose: Var,
    /// 0 where a child only ranks the moves that a tree will try.
    pub makes: Var,
}

impl<'a> Frame<'a> {
    /// `start` names the sides of the rules.
    pub fn new(graph: &mut Graph<Wiring>, log: &'a Log, game: &'a Game, start: &Position) -> Self {
        let (grid, pieces) = (game.grid(), game.pieces_in_play().collect_vec());
        let board = seen(&start.board, start.turn);
        let royal =
            |side: Side| game.program.royal().and_then(|it| board.cells_with(Square::piece(side, it.rank)).next());
        let right =
            |number: usize| start.recall.has_right(if start.turn == Side::X { number } else { twin(game, number) });
        let frame = Self {
            game,
            log,
            gaits: Gait::all(game, &pieces),
            cells: game.start.solid_cells().collect(),
            codes: grid
                .cells()
                .map(|it| graph.state(format!("piece-{}", grid.name(it)), code(&pieces, board[it])))
                .collect(),
            facing: graph.state("facing-side", sign(start.turn)),
            royals: BySide::from_fn(|side| graph.state(format!("royal-{side}"), royal(side).map_or(-1, number))),
            rights: (0..game.program.rights.len()).map(|number| graph.state("right#", right(number).into())).collect(),
            trail: graph
                .state("trail", start.recall.trail.map_or(-1, |cell| number(seen_cell(game, cell, start.turn)))),
            from: graph.state("from", -1),
            carried: graph.state("carried", 0),
            arriving: graph.state("arriving", 0),
            choosing: graph.state("choosing", 0),
            chose: graph.state("chose", 0),
            makes: graph.state("makes", 1),
            pieces,
        };
        if let Some(tree) = &log.tree {
            let note =
                "In a tree, --makes is 0 where the next .choose only ranks the moves, and leaves them to its tries.";
            let imagined = |stages| Wiring::new(Topic::Replies, stages).when(When::Imagined).note(note);
            let depth = tree.depth.get() + 1;
            let follows = depth.clone().reaches(TreeShape::BRANCHING_LEVELS as i32)
                - depth.reaches(tree.ahead.shape.0.len() as i32);
            graph.assign(imagined(PLAY), [(frame.makes, follows.positive())]);
            graph.assign(imagined(CHOOSE), [(frame.makes, Expr::TRUE)]);
        }
        frame
    }

    pub fn name(&self, stem: impl std::fmt::Display, cell: Cell) -> String {
        format!("{stem}-{}", self.game.grid().name(cell))
    }

    /// A gate for each cell, which is 0 on any element that does not set it.
    pub fn locals(&self, graph: &mut Graph<Wiring>, stem: &str) -> Vec<Var> {
        self.game.grid().cells().map(|cell| graph.local(self.name(stem, cell), 0)).collect()
    }

    /// A value for each cell, and 0 for a hole.
    pub fn each(&self, mut value: impl FnMut(Cell) -> Expr) -> Vec<Expr> {
        self.game
            .grid()
            .cells()
            .map(|cell| if self.cells.contains(&cell) { value(cell) } else { Expr::FALSE })
            .collect()
    }

    pub fn area(&self) -> i32 {
        self.game.grid().area() as i32
    }

    pub fn mirror(&self, cell: Cell) -> Cell {
        seen_cell(self.game, cell, Side::O)
    }

    /// The cell so many rows down and columns right, unless it is off the board or a hole.
    pub fn beside(&self, cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
        let grid = self.game.grid();
        grid.cell(grid.row(cell) + down, grid.column(cell) + right).filter(|&it| self.game.start[it] != Square::Hole)
    }

    /// The real cell of one that is seen with this `facing`, or the other way round.
    pub fn real(&self, cell: Expr, facing: Expr) -> Expr {
        let turned = mirrored(self.game.grid(), Symmetry::UPSIDE_DOWN, &cell);
        facing.positive().choose(cell, turned).at_least(0).at_most(self.area() - 1)
    }

    /// The same for the values of a cell and its mirror image.
    pub fn upright(&self, values: &[Expr], cell: Cell, is_upright: &Expr) -> Expr {
        is_upright.clone().choose(values[cell.index()].clone(), values[self.mirror(cell).index()].clone())
    }

    pub fn code(&self, square: Square) -> i32 {
        code(&self.pieces, square)
    }

    pub fn code_at(&self, cell: Cell) -> Expr {
        self.codes[cell.index()].get()
    }

    pub fn piece(&self, code: i32) -> &'a Piece {
        self.pieces[code.unsigned_abs() as usize - 1]
    }

    pub fn own_codes(&self) -> std::ops::RangeInclusive<i32> {
        1..=self.pieces.len() as i32
    }

    pub fn royal_code(&self) -> Option<i32> {
        self.own_codes().next_back().filter(|&code| self.piece(code).is_royal)
    }

    /// The code of the most valuable piece that this one can become.
    pub fn best_promotion(&self, code: i32) -> Option<i32> {
        let codes = self.piece(code).promotions.iter().map(|&rank| self.code(Square::piece(Side::X, rank)));
        codes.filter(|&code| code > 0).max()
    }

    pub fn may_hold(&self, cell: Cell, code: i32) -> bool {
        let square = Square::piece(if code > 0 { Side::X } else { Side::O }, self.piece(code).rank);
        self.game.possible(cell).has(square) || self.game.possible(self.mirror(cell)).has(square.turned())
    }

    /// Each cell with the code of each piece of either side that can stand there.
    pub fn standings(&self) -> impl Iterator<Item = (Cell, i32)> + '_ {
        let standings = iproduct!([1, -1], self.own_codes(), self.cells.iter().copied());
        standings.map(|(sign, code, cell)| (cell, sign * code)).filter(|&(cell, code)| self.may_hold(cell, code))
    }

    /// Wiring for the gates of one piece on one cell.
    pub fn holding(&self, topic: Topic, cell: Cell, code: i32) -> Wiring {
        Wiring::new(topic, PLAY).when_is(self.codes[cell.index()], code)
    }

    /// `wiring`, but not for the positions at which the lines of a tree end. `--depth` is that of the ply before.
    pub fn above_leaves(&self, wiring: Wiring) -> Wiring {
        match &self.log.tree {
            Some(tree) => wiring.when_in(tree.depth, -1..tree.ahead.shape.0.len() as i32 - 1),
            None => wiring,
        }
    }

    /// A move as one number, with the code of a promotion or 0.
    pub fn pack(&self, promotion: i32, from: Expr, to: Expr) -> Expr {
        (from + promotion * self.area()) * self.area() + to
    }

    /// On a `.choose`, the best score of the offers that lead to a real cell.
    pub fn best_offer_to(&self, offers: &Offers, to: Cell) -> Expr {
        // By then the board has been turned for the other side.
        let seen = self.facing.get().positive().choose(number(self.mirror(to)), number(to));
        Expr::any(offers.groups.iter().map(|it| it.packed.get().remainder(self.area()).equals(seen.clone()) * it.score))
    }
}

fn code(pieces: &[&Piece], square: Square) -> i32 {
    let place = pieces.iter().position(|piece| Some(piece.rank) == square.rank());
    place.zip(square.owner()).map_or(0, |(place, side)| sign(side) * (place as i32 + 1))
}

pub(super) fn seen_cell(game: &Game, cell: Cell, mover: Side) -> Cell {
    if mover == Side::X { cell } else { Symmetry::UPSIDE_DOWN.apply(game.grid(), cell) }
}

/// The board as `mover` sees it, or the other way round.
pub(super) fn seen(board: &Board, mover: Side) -> Board {
    let grid = board.grid();
    match mover {
        Side::X => board.clone(),
        Side::O => Board::from_fn(grid, |cell| board[Symmetry::UPSIDE_DOWN.apply(grid, cell)].turned()),
    }
}

/// The number of the other side's like right.
pub(super) fn twin(game: &Game, number: usize) -> usize {
    let cells = game.program.rights[number].cells().map(|cell| seen_cell(game, cell, Side::O));
    game.program.rights.iter().position(|right| right.cells() == cells).expect("both sides have the same rules")
}

/// What Rust needs in order to read these gates.
#[derive(Clone, Debug)]
pub(in super::super) struct Readout {
    /// By code, from 1.
    pub ranks: Vec<Rank>,
    pub following: Following,
    /// The real cell of the lifted piece, which the rules of the radios set.
    pub held: Var,
    codes: Vec<Var>,
    facing: Var,
    carried: Var,
    choosing: Var,
    offers: Vec<[Var; 2]>,
}

impl Readout {
    pub(super) fn new(frame: &Frame<'_>, offers: &Offers, held: Var, following: Following) -> Self {
        Self {
            ranks: frame.pieces.iter().map(|piece| piece.rank).collect(),
            following,
            held,
            codes: frame.codes.clone(),
            facing: frame.facing,
            carried: frame.carried,
            choosing: frame.choosing,
            offers: offers.groups.iter().map(|offer| [offer.score, offer.packed]).collect(),
        }
    }

    pub fn gates(&self) -> impl Iterator<Item = Var> {
        self.offers.concat().into_iter().chain([self.facing, self.carried, self.choosing, self.following.arriving])
    }

    fn mover(&self, values: &Values) -> Side {
        if values[self.facing] > 0 { Side::X } else { Side::O }
    }

    fn rank(&self, code: i32) -> Option<Rank> {
        self.ranks.get((code.unsigned_abs() as usize).checked_sub(1)?).copied()
    }

    /// With the sides of the rules.
    pub fn board(&self, game: &Game, values: &Values) -> Board {
        let square = |cell: Cell| match values[self.codes[cell.index()]] {
            _ if game.start[cell] == Square::Hole => Square::Hole,
            code => {
                self.rank(code).map_or(Square::Empty, |it| Square::piece(if code > 0 { Side::X } else { Side::O }, it))
            }
        };
        seen(&Board::from_fn(game.grid(), square), self.mover(values))
    }

    /// What the last move made of its piece.
    pub fn promotion(&self, values: &Values) -> Option<Rank> {
        let arriving = values[self.following.arriving];
        self.rank(arriving).filter(|_| arriving != values[self.carried])
    }

    /// The piece that waits for its promotion to be chosen.
    pub fn waiting(&self, values: &Values) -> Option<Rank> {
        self.rank(values[self.choosing])
    }

    /// The cells of the moves that a position offers the computer, with their scores.
    pub fn offers(&self, game: &Game, values: &Values) -> Vec<(Move, i32)> {
        let area = game.grid().area() as i32;
        let cell = |seen: i32| seen_cell(game, Cell((seen % area) as u16), self.mover(values));
        let offer = |&[score, packed]: &[Var; 2]| {
            (Move::new(Some(cell(values[packed] / area)), cell(values[packed])), values[score])
        };
        self.offers.iter().map(offer).filter(|&(_, score)| score > 0).collect()
    }
}
