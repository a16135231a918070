//! The score on plain numbers, for matches, fitting and checking.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{OfferedMove, Ranking, Rows, Skill, Windows, code};
use crate::game::{Board, BySide, Cell, LineGame, Side, Square, Window};
use crate::opponent::weights::Weights;

/// Up to this many cells, a page can afford to look at every window at each move.
const MOST_SURVEYED_CELLS: usize = 25;

/// The set of features that suits a game, with its weights.
#[derive(Clone, Debug)]
pub enum LineScore {
    Windows(Box<Windows>),
    Rows(Box<Rows>),
}

impl LineScore {
    pub fn new(game: &LineGame, weights: &Weights, is_guarded: bool) -> Self {
        match Self::surveys(game) {
            true => LineScore::Windows(Box::new(Windows::new(game, weights, is_guarded))),
            false => LineScore::Rows(Box::new(Rows::new(game, weights))),
        }
    }

    /// Whether the game is scored by [`Windows`].
    pub fn surveys(game: &LineGame) -> bool {
        game.rules.gravity || game.grid().area() <= MOST_SURVEYED_CELLS
    }

    pub fn feature_names(&self) -> Vec<String> {
        match self {
            LineScore::Windows(windows) => windows.feature_names(),
            LineScore::Rows(_) => Rows::feature_names(),
        }
    }

    /// How far below the best a move may score and still be played, on a board with this many marks.
    pub fn slack(&self, skill: &Skill<i32>, marks: usize) -> i32 {
        match self {
            LineScore::Windows(windows) => windows.ranking.slack(skill),
            LineScore::Rows(rows) => rows.slack(skill, marks as i32),
        }
    }

    pub fn ranking(&self) -> Ranking {
        match self {
            LineScore::Windows(windows) => windows.ranking,
            LineScore::Rows(rows) => rows.ranking,
        }
    }
}

/// A board as a [`Scorer`] keeps it.
#[derive(Clone, Debug)]
pub struct Sheet {
    codes: Vec<i32>,
    marks: usize,
    /// For [`Rows`], by direction and then by cell: a hash of the cells in reach, and the threats that follow.
    patterns: Vec<(u64, BySide<i32>)>,
    /// By cell, the sum of those threats.
    sums: Vec<BySide<i32>>,
}

impl Sheet {
    /// Whether the side to move is the one that moves when the marks are even.
    fn is_first(&self) -> bool {
        self.marks.is_multiple_of(2)
    }
}

/// Where a cell lies along one direction.
#[derive(Clone, Debug, Default)]
struct TrackSlot {
    track: usize,
    slot: usize,
    /// The cells whose threats it affects, each with the hash of its distance from them.
    reach: Vec<(Cell, u64)>,
}

#[derive(Clone, Debug)]
pub struct Scorer<'g> {
    game: &'g LineGame,
    pub line_score: LineScore,
    windows: Vec<Vec<Window>>,
    /// By direction and then by cell.
    places: Vec<TrackSlot>,
    /// Playouts meet the same few thousand patterns again and again.
    known: FxHashMap<u64, BySide<i32>>,
}

impl<'g> Scorer<'g> {
    pub fn new(game: &'g LineGame, line_score: LineScore) -> Self {
        let (area, length) = (game.grid().area(), game.rules.length);
        let directions = if matches!(line_score, LineScore::Rows(_)) { game.tracks() } else { &[] };
        let mut places = vec![TrackSlot::default(); directions.len() * area];
        for (direction, tracks) in directions.iter().enumerate() {
            let furthest = (length - 1 + usize::from(game.rules.exact)) as isize;
            for (number, track) in tracks.tracks.iter().enumerate() {
                let solid = track.cells.iter().enumerate().filter_map(|(slot, cell)| Some((slot, (*cell)?)));
                for (slot, cell) in solid {
                    let reach = (-furthest..=furthest).filter_map(|distance| {
                        let slot = slot as isize + distance;
                        let slot = if tracks.closed { slot.rem_euclid(tracks.slots as isize) } else { slot };
                        // Rings of different lengths have different windows, so they share no patterns.
                        let ring = if tracks.closed { tracks.slots as isize } else { 0 };
                        let hash = fastrand::Rng::with_seed((ring * 1000 + distance) as u64).u64(..);
                        Some(((*track.cells.get(usize::try_from(slot).ok()?)?)?, hash))
                    });
                    places[direction * area + cell.index()] = TrackSlot { track: number, slot, reach: reach.collect() };
                }
            }
        }
        let windows = directions.iter().map(|tracks| tracks.windows(length)).collect();
        Self { game, line_score, windows, places, known: FxHashMap::default() }
    }

    pub fn sheet(&mut self, board: &Board) -> Sheet {
        let grid = board.grid();
        let mut sheet = Sheet {
            codes: grid.cells().map(|cell| code(board[cell])).collect(),
            marks: board.marks(),
            patterns: vec![Default::default(); self.places.len()],
            sums: vec![BySide::default(); grid.area()],
        };
        for (index, place) in self.places.iter().enumerate() {
            // Every cell counts 1 more than its code, to tell an empty one from the edge.
            let count = sheet.codes[index % grid.area()] as u64 + 1;
            for &(cell, hash) in &place.reach {
                let pattern = &mut sheet.patterns[index - index % grid.area() + cell.index()].0;
                *pattern = pattern.wrapping_add(hash.wrapping_mul(count));
            }
        }
        (0..self.places.len()).for_each(|index| self.refresh(&mut sheet, index / grid.area(), index % grid.area()));
        sheet
    }

    pub fn place(&mut self, sheet: &mut Sheet, side: Side, cell: Cell) {
        let (area, code) = (sheet.codes.len(), code(Square::Mark(side)));
        sheet.codes[cell.index()] = code;
        sheet.marks += 1;
        for direction in 0..self.windows.len() {
            let reach = std::mem::take(&mut self.places[direction * area + cell.index()].reach);
            for &(other, hash) in &reach {
                let pattern = &mut sheet.patterns[direction * area + other.index()].0;
                *pattern = pattern.wrapping_add(hash.wrapping_mul(code as u64));
            }
            reach.iter().for_each(|(other, _)| self.refresh(sheet, direction, other.index()));
            self.places[direction * area + cell.index()].reach = reach;
        }
    }

    #[inline]
    fn refresh(&mut self, sheet: &mut Sheet, direction: usize, cell: usize) {
        let LineScore::Rows(line_score) = &self.line_score else { return };
        let index = direction * sheet.codes.len() + cell;
        let (pattern, old) = sheet.patterns[index];
        let new = match self.known.get(&pattern) {
            Some(&threats) => threats,
            None => {
                let rows = self.rows(line_score, sheet, direction, cell);
                *self.known.entry(pattern).or_insert(BySide::from_fn(|side| line_score.threat(&rows, side)))
            }
        };
        sheet.patterns[index].1 = new;
        sheet.sums[cell] = BySide::from_fn(|side| sheet.sums[cell][side] + new[side] - old[side]);
    }

    fn rows(&self, line_score: &Rows, sheet: &Sheet, direction: usize, cell: usize) -> BySide<i32> {
        let (place, windows) = (&self.places[direction * sheet.codes.len() + cell], &self.windows[direction]);
        let track = &self.game.tracks()[direction].tracks[place.track];
        let held = |cell: &Option<Cell>| cell.map_or(code(Square::Hole), |cell| sheet.codes[cell.index()]);
        let codes = track.cells.iter().map(held).collect_vec();
        Rows::rows(&codes, windows, &line_score.worths(&codes, windows, &mut |_, value| value), place.slot)
    }

    /// A cell's threats along the game's `direction`th tracks.
    pub fn threats(sheet: &Sheet, direction: usize, cell: Cell) -> BySide<i32> {
        sheet.patterns[direction * sheet.codes.len() + cell.index()].1
    }

    fn offers(windows: &Windows, sheet: &Sheet, mover: Side) -> impl Iterator<Item = OfferedMove<i32>> + use<> {
        let offers = windows.offers(&sheet.codes, &(mover == Side::X).into(), &mut |_, value| value);
        offers.into_iter().filter(|offer| offer.playable == 1)
    }

    /// Each legal move, with its score.
    fn scores(&self, sheet: &Sheet, mover: Side, skill: &Skill<i32>) -> Vec<(Cell, i32)> {
        match &self.line_score {
            LineScore::Windows(windows) => {
                let weights = windows.weights(&sheet.is_first().into(), &mut |_, value| value);
                let scored =
                    |offer: OfferedMove<i32>| (Cell(offer.landing as u16), windows.score(&offer, &weights, skill));
                Self::offers(windows, sheet, mover).map(scored).collect()
            }
            LineScore::Rows(rows) => {
                let mut scores = Vec::with_capacity(sheet.codes.len());
                for (cell, sums) in sheet.sums.iter().enumerate().filter(|&(cell, _)| sheet.codes[cell] == 0) {
                    scores.push((Cell(cell as u16), rows.score(1, &sums[mover], &sums[!mover], skill)));
                }
                scores
            }
        }
    }

    /// The legal moves with their scores for `hard`, from the best.
    pub fn ranked(&self, sheet: &Sheet, mover: Side) -> Vec<(Cell, i32)> {
        self.scores(sheet, mover, &Skill::HARD).into_iter().sorted_by_key(|&(_, score)| -score).collect()
    }

    /// The moves that a level chooses among.
    pub fn best(&self, sheet: &Sheet, mover: Side, skill: &Skill<i32>) -> Vec<Cell> {
        self.within(sheet, mover, skill, self.line_score.slack(skill, sheet.marks))
    }

    /// The moves that score within `slack` of the best.
    pub fn within(&self, sheet: &Sheet, mover: Side, skill: &Skill<i32>, slack: i32) -> Vec<Cell> {
        let scores = self.scores(sheet, mover, skill);
        let floor = scores.iter().map(|each| each.1).max().unwrap_or(0) - slack;
        scores.iter().filter(|each| each.1 >= floor).map(|each| each.0).collect()
    }

    /// The features of a legal move, in the order of [`LineScore::feature_names`].
    pub fn features(&self, sheet: &Sheet, mover: Side, cell: Cell) -> Vec<i32> {
        match &self.line_score {
            LineScore::Windows(windows) => {
                let offer = Self::offers(windows, sheet, mover).find(|offer| offer.landing == i32::from(cell.0));
                windows.features(&offer.expect("the move is legal"), sheet.is_first())
            }
            LineScore::Rows(line_score) => {
                let along = |direction: usize| self.rows(line_score, sheet, direction, cell.index());
                line_score.features(&(0..self.windows.len()).map(along).collect_vec(), mover)
            }
        }
    }
}
