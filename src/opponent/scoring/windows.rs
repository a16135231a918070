//! The features of a small board, or of any board under gravity, computed afresh from the cells.
//!
//! A *window* is a run of cells as long as a line. A cell's *rows* add up a power for each window through it that
//! only one side has entered, so their digits count the windows of each fullness. Under gravity what matters is where
//! the winning cells will lie, so a cell's *gains* count, a digit for each kind, those that a mark there would make.

pub mod quick;

use itertools::Itertools;

use super::GATE_LIMIT;
use super::Number;
use super::ranking::{MOST_MERIT, Prospect, Ranking, Skill, marks, overlong};
use crate::game::{BySide, Cell, Direction, Line, LineGame, Side, Square};
use crate::opponent::tier::{Tier, Tiers};
use crate::opponent::weights::Weights;

/// The kinds of winning cell, as digits of the gains: playable now; on an odd or an even rank with no win of the other
/// side below; next to another of one's own; and just above the mark, whether new or not. A playable one that is next to
/// another counts twice, as blocking it opens the other.
const KINDS: [&str; 5] = ["playable-win", "odd-win", "even-win", "stacked-win", "win-on-top"];
const PLAYABLE: usize = 0;
const ON_TOP: usize = 4;
const KIND_BASE: i32 = 8;
/// What lifts a sound move to the tier of a fork.
const FORK_OVER_SOUND: i32 = Tiers::LINES.rank(Tier::Forks) / Tiers::LINES.rank(Tier::Sound) - 1;

/// A feature's name, in two parts.
type Name = (&'static str, &'static str);

/// What a mark of one side on a cell would do.
#[derive(Clone, Debug, PartialEq)]
struct Interest<N> {
    rows: N,
    gains: N,
}

/// One side's interest in a move. All but `here` are 0 without gravity.
#[derive(Clone, Debug, PartialEq)]
struct Outlook<N> {
    here: Interest<N>,
    above: Interest<N>,
    /// Whether the column's lowest winning cell is this side's, on an odd rank or on an even one.
    waiting: [N; 2],
}

/// A move on offer: a cell, or under gravity a column.
#[derive(Clone, Debug, PartialEq)]
pub struct OfferedMove<N> {
    pub playable: N,
    /// The number of the cell that it fills.
    pub landing: N,
    own: Outlook<N>,
    other: Outlook<N>,
    secures: N,
    /// Whether the other side has a fork in any column.
    fork_looms: N,
}

#[derive(Clone, Debug)]
pub struct Windows {
    game: LineGame,
    pub ranking: Ranking,
    /// The cells of each move on offer, from the top.
    pub moves: Vec<Vec<Cell>>,
    through: Vec<Vec<usize>>,
    above: Vec<Option<Cell>>,
    /// More than the windows through a cell.
    base: i32,
    /// The power of a window that lacks one mark.
    top: i32,
    /// For the side that moves second, and for the first.
    weights: [Vec<i32>; 2],
    /// Whether `o` holds on to a draw that [`Windows::danger`] proves.
    is_guarded: bool,
}

impl Windows {
    pub fn new(game: &LineGame, weights: &Weights, is_guarded: bool) -> Self {
        let (grid, length) = (game.grid(), game.rules.length as i32);
        let mut through = vec![Vec::new(); grid.area()];
        for (number, line) in game.lines().iter().enumerate() {
            line.cells.iter().for_each(|cell| through[cell.index()].push(number));
        }
        let base = through.iter().map(Vec::len).max().unwrap_or(0).max(2) as i32 + 1;
        let top = (1..=3).rev().find(|&top| base.pow(top + 1) <= GATE_LIMIT).unwrap_or(1) as i32;
        let empty = game.start.cells_with(Square::Empty);
        let column = |column: i32| empty.clone().filter(|&cell| grid.column(cell) == column).collect_vec();
        let moves = match game.rules.gravity {
            true => (0..grid.columns).map(column).collect(),
            false => empty.map(|cell| vec![cell]).collect(),
        };
        let mut windows = Self {
            game: game.clone(),
            ranking: Ranking::new(game),
            moves,
            through,
            above: grid.cells().map(|cell| game.above(cell)).collect(),
            base,
            top: top.min(length - 1),
            weights: Default::default(),
            is_guarded,
        };
        let all = windows.feature_names().iter().map(|name| weights.of(name)).collect_vec();
        windows.weights = [&all[..all.len() / 2], &all[all.len() / 2..]].map(<[i32]>::to_vec);
        windows
    }

    /// Those of the side that moves second, and then those of the first.
    pub fn feature_names(&self) -> Vec<String> {
        let idle = Interest { rows: 0, gains: 0 };
        let outlook = Outlook { here: idle.clone(), above: idle, waiting: [0; 2] };
        let offer =
            OfferedMove { playable: 0, landing: 0, own: outlook.clone(), other: outlook, secures: 0, fork_looms: 0 };
        let mut names = Vec::new();
        for turn in ["second", "first"] {
            self.each_feature(&offer, |(whose, what), _| names.push(format!("{turn}-{whose}-{what}")));
        }
        names
    }

    pub fn features(&self, offer: &OfferedMove<i32>, is_first: bool) -> Vec<i32> {
        let mut features = Vec::new();
        for turn in [false, true] {
            self.each_feature(offer, |_, value| features.push(if turn == is_first { value } else { 0 }));
        }
        features
    }

    /// The windows through a cell that a mark would leave `short` of a line.
    #[inline]
    fn count<N: Number>(&self, rows: &N, short: i32) -> N {
        let power = u32::try_from(self.top - short);
        power.map_or(0.into(), |power| rows.clone().quotient(self.base.pow(power)).remainder(self.base))
    }

    #[inline]
    fn wins<N: Number>(&self, rows: &N) -> N {
        rows.clone().reaches(self.base.pow(self.top as u32))
    }

    #[inline]
    fn each_feature<N: Number>(&self, offer: &OfferedMove<N>, mut note: impl FnMut(Name, N)) {
        note(("cell", "empty-windows"), self.count(&offer.own.here.rows, 3));
        for (whose, interest) in [("own", &offer.own.here), ("other", &offer.other.here)] {
            note((whose, "twos"), self.count(&interest.rows, 2));
            note((whose, "threes"), self.count(&interest.rows, 1));
            note((whose, "double-three"), self.count(&interest.rows, 1).reaches(2));
        }
        if !self.game.rules.gravity {
            return;
        }
        let (grid, own, other) = (self.game.grid(), &offer.own, &offer.other);
        let rank = N::from(grid.rows) - offer.landing.clone().quotient(grid.columns);
        let file = offer.landing.clone().remainder(grid.columns) * 2 + (1 - grid.columns);
        let is_odd = rank.clone().remainder(2);
        note(("cell", "odd-rank"), is_odd.clone());
        note(("cell", "first-rank"), rank.clone().reaches(2).not());
        note(("cell", "rank"), rank);
        note(("cell", "from-the-middle"), file.clone().greater(file * -1).quotient(2));
        note(("above", "empty-windows"), self.count(&own.above.rows, 3));
        for (whose, outlook) in [("own-above", own), ("other-above", other)] {
            note((whose, "twos"), self.count(&outlook.above.rows, 2));
            note((whose, "threes"), self.count(&outlook.above.rows, 1));
        }
        let interests =
            [("own", &own.here), ("other", &other.here), ("own-above", &own.above), ("other-above", &other.above)];
        for (whose, interest) in interests {
            KINDS.iter().enumerate().for_each(|(kind, name)| note((whose, name), interest.gained(kind).reaches(1)));
        }
        note(("own", "fork"), own.here.threats().reaches(2));
        note(("other", "fork"), self.stops_a_fork(offer));
        note(("other-above", "fork"), other.above.threats().reaches(2) * own.above.gained(ON_TOP).not());
        for (whose, interest) in [("other", &other.here), ("other-above", &other.above)] {
            let is_double = self.count(&interest.rows, 1).reaches(2);
            note((whose, "double-three-with-a-playable-win"), is_double * interest.gained(PLAYABLE).reaches(1));
        }
        note(
            ("other", "playable-win-while-a-fork-looms"),
            other.here.gained(PLAYABLE).reaches(1) * offer.fork_looms.clone(),
        );
        note(("own", "threat-while-a-fork-looms"), own.here.threats().reaches(1) * offer.fork_looms.clone());
        note(("own-above", "win"), self.wins(&own.above.rows));
        for (whose, outlook) in [("own", own), ("other", other)] {
            note((whose, "odd-win-in-the-column"), outlook.waiting[0].clone());
            note((whose, "even-win-in-the-column"), outlook.waiting[1].clone());
        }
    }

    /// Whether the other side would make two threats on this cell, without opening a win for the mover.
    #[inline]
    fn stops_a_fork<N: Number>(&self, offer: &OfferedMove<N>) -> N {
        offer.other.here.threats().reaches(2) * self.wins(&offer.own.above.rows).not()
    }

    /// Tells each offer what the others see.
    fn compare<N: Number>(&self, offers: &mut [OfferedMove<N>], bind: &mut impl FnMut(&str, N) -> N) {
        if self.game.rules.gravity {
            let looms = bind("fork-looms", N::most(offers.iter().map(|offer| self.stops_a_fork(offer))));
            offers.iter_mut().for_each(|offer| offer.fork_looms = looms.clone());
        }
    }

    /// What a window with this many marks of `x` adds to its danger: 2 to that power, or 0 once `o` has entered it.
    /// When the danger after a move of `o` is below that of a window one mark short, `o` can keep it so for ever, by
    /// always taking the cell with the most (Erdős and Selfridge, 1973).
    fn danger<N: Number>(&self, marks: &N) -> N {
        let chord = |power: i32| (marks.clone() + (1 - power)) * (1 << power);
        (0..self.game.rules.length as i32 - 1).map(chord).fold(0.into(), N::greater)
    }

    /// The name of a gate that belongs to one cell, and perhaps to one side.
    #[inline]
    fn name<N: Number>(&self, stem: &str, side: Option<Side>, cell: Cell) -> String {
        N::name(|| {
            format!("{stem}-{}{}", side.map(|side| format!("{side}-")).unwrap_or_default(), self.game.grid().name(cell))
        })
    }

    /// Flags by cell: whether it is empty, and whether it can be played.
    pub fn vacancies<N: Number>(&self, codes: &[N], bind: &mut impl FnMut(&str, N) -> N) -> [Vec<N>; 2] {
        let is_empty = |cell: Cell| N::from(1) - codes[cell.index()].clone().lesser(1.into());
        let empty = self
            .game
            .grid()
            .cells()
            .map(|cell| bind(&self.name::<N>("empty", None, cell), is_empty(cell)))
            .collect_vec();
        let open = |cell: Cell| match self.game.support(cell) {
            Some(below) => empty[cell.index()].clone() * empty[below.index()].clone().not(),
            None => empty[cell.index()].clone(),
        };
        let open = self.game.grid().cells().map(|cell| bind(&self.name::<N>("open", None, cell), open(cell))).collect();
        [empty, open]
    }

    /// The moves on offer, from the code of each cell. `x_moves` is a flag.
    /// `bind` is given each value that is read more than once.
    pub fn offers<N: Number>(
        &self,
        codes: &[N],
        x_moves: &N,
        bind: &mut impl FnMut(&str, N) -> N,
    ) -> Vec<OfferedMove<N>> {
        let (game, grid) = (&self.game, self.game.grid());
        let code = |cell: &Cell| codes[cell.index()].clone();
        let [empty, open] = self.vacancies(codes, bind);
        let sums = game.lines().iter().map(|line| bind("window", N::total(line.cells.iter().map(code)))).collect_vec();
        let marks = BySide::from_fn(|side| {
            let of = |(line, sum): (&Line, &N)| {
                marks(sum, side) - N::total(line.flanks.iter().map(|flank| overlong(&code(flank), side)))
            };
            game.lines().iter().zip(&sums).map(of).collect_vec()
        });
        let worths = BySide::from_fn(|side| {
            let power = |marks: &N| (marks.clone() + (self.top + 1 - game.rules.length as i32)).lesser(self.top.into());
            marks[side].iter().map(|marks| bind("worth", power(marks).power_of(self.base))).collect_vec()
        });
        let rows = BySide::from_fn(|side| {
            let rows = |cell: Cell| self.sum_through(cell, &worths[side]) * empty[cell.index()].clone();
            grid.cells().map(|cell| bind(&self.name::<N>("rows", Some(side), cell), rows(cell))).collect_vec()
        });
        let outlooks = match game.rules.gravity {
            true => self.column_outlooks(&empty, &open, &worths, &rows, bind),
            false => {
                BySide::from_fn(|side| self.moves.iter().map(|cells| lone(&rows[side][cells[0].index()])).collect())
            }
        };
        let dangers =
            marks.x.iter().filter(|_| self.is_guarded).map(|marks| bind("danger", self.danger(marks))).collect_vec();
        let danger = bind("all-danger", N::total(dangers.iter().cloned()));
        let offer = |(cells, (x, o)): (&Vec<Cell>, (&Outlook<N>, &Outlook<N>))| {
            let mut select = |x: &N, o: &N| bind("interest", N::either(x_moves, x.clone(), o.clone()));
            let (own, other) = (x.joined(o, &mut select), o.joined(x, &mut select));
            let landing = cells.iter().map(|cell| open[cell.index()].clone() * i32::from(cell.0));
            let secures = if self.is_guarded {
                let left = danger.clone() - self.sum_through(cells[0], &dangers);
                left.reaches(1 << (game.rules.length - 1)).not() * x_moves.clone().not()
            } else {
                0.into()
            };
            OfferedMove {
                playable: cells.first().map_or(0.into(), |top| empty[top.index()].clone()),
                landing: if game.rules.gravity {
                    bind("landing", N::most(landing))
                } else {
                    i32::from(cells[0].0).into()
                },
                own,
                other,
                secures,
                fork_looms: 0.into(),
            }
        };
        let mut offers = self.moves.iter().zip(outlooks.x.iter().zip(&outlooks.o)).map(offer).collect_vec();
        self.compare(&mut offers, bind);
        offers
    }

    #[inline]
    fn sum_through<N: Number>(&self, cell: Cell, by_line: &[N]) -> N {
        N::total(self.through[cell.index()].iter().map(|&line| by_line[line].clone()))
    }

    fn column_outlooks<N: Number>(
        &self,
        empty: &[N],
        open: &[N],
        worths: &BySide<Vec<N>>,
        rows: &BySide<Vec<N>>,
        bind: &mut impl FnMut(&str, N) -> N,
    ) -> BySide<Vec<Outlook<N>>> {
        let (game, grid) = (&self.game, self.game.grid());
        let wins = BySide::from_fn(|side| {
            let wins =
                |cell: Cell| bind(&self.name::<N>("wins", Some(side), cell), self.wins(&rows[side][cell.index()]));
            grid.cells().map(wins).collect_vec()
        });
        let is_odd = |cell: Cell| grid.height(grid.row(cell)) % 2 == 1;
        BySide::from_fn(|side| {
            let win = |side: Side, cell: Option<Cell>| cell.map_or(0.into(), |cell| wins[side][cell.index()].clone());
            // Cells count from the top, so backwards each comes after its support.
            let mut clear: Vec<N> = vec![1.into(); grid.area()];
            for (cell, below) in grid.cells().rev().filter_map(|cell| Some((cell, game.support(cell)?))) {
                let is_clear = clear[below.index()].clone() * win(!side, Some(below)).not();
                clear[cell.index()] = bind(&self.name::<N>("clear", Some(side), cell), is_clear);
            }
            let kinds = |cell: Cell| {
                let (open, clear) = (open[cell.index()].clone(), clear[cell.index()].clone());
                let stacked = win(side, game.support(cell)).greater(win(side, self.above[cell.index()]));
                let lasting = open.clone().not() * KIND_BASE.pow(if is_odd(cell) { 1 } else { 2 });
                let is_new = empty[cell.index()].clone() - win(side, Some(cell));
                is_new * (open.clone() + clear * (lasting + stacked * (open + KIND_BASE.pow(3))))
            };
            let kinds =
                grid.cells().map(|cell| bind(&self.name::<N>("kinds", Some(side), cell), kinds(cell))).collect_vec();
            // A window two marks short has two empty cells, and a mark on either gains the other. In a column that
            // is just the cell above, which the other side takes at once, so it counts only as being on top.
            let two_short = self.base.pow((self.top - 1).max(0) as u32);
            let pair = |worth: &N| worth.clone().reaches(two_short) - self.wins(worth);
            let pairs = game.lines().iter().zip(&worths[side]).map(|(line, worth)| match line.direction {
                Direction::Down => 0.into(),
                _ => bind("pair", pair(worth)),
            });
            let pairs = pairs.collect_vec();
            let gained = game.lines().iter().zip(&pairs).map(|(line, pair)| {
                bind("gained", pair.clone() * N::total(line.cells.iter().map(|cell| kinds[cell.index()].clone())))
            });
            let gained = gained.collect_vec();
            let gains = |cell: Cell| {
                let itself = self.sum_through(cell, &pairs) * kinds[cell.index()].clone();
                let above = self.above[cell.index()];
                let ends_above = |line: &&usize| {
                    let line = &game.lines()[**line];
                    line.direction == Direction::Down && line.cells.iter().copied().min() == above
                };
                let upright =
                    self.through[cell.index()].iter().filter(ends_above).map(|&line| pair(&worths[side][line]));
                let on_top = (N::most(upright) * open[cell.index()].clone()).greater(win(side, above));
                let unit = KIND_BASE.pow(ON_TOP as u32);
                (self.sum_through(cell, &gained) - itself).greater(0.into()).lesser((unit - 1).into()) + on_top * unit
            };
            let gains =
                grid.cells().map(|cell| bind(&self.name::<N>("gains", Some(side), cell), gains(cell))).collect_vec();
            let outlook = |cells: &Vec<Cell>| {
                let mut pick = |values: &[N], is_above: bool| {
                    let of = |cell: &Cell| {
                        let source = if is_above { self.above[cell.index()]? } else { *cell };
                        Some(open[cell.index()].clone() * values[source.index()].clone())
                    };
                    bind("column", N::most(cells.iter().filter_map(of)))
                };
                let [here, above] = [false, true]
                    .map(|is_above| Interest { rows: pick(&rows[side], is_above), gains: pick(&gains, is_above) });
                let waiting = [true, false].map(|odd| {
                    let cells = cells.iter().filter(|&&cell| is_odd(cell) == odd);
                    bind("column", N::most(cells.map(|&cell| win(side, Some(cell)) * clear[cell.index()].clone())))
                });
                Outlook { here, above, waiting }
            };
            self.moves.iter().map(outlook).collect()
        })
    }

    /// Flags: whether the move wins, whether it blocks a win, and whether it opens one for the other side.
    pub fn tactics<N: Number>(&self, offer: &OfferedMove<N>) -> [N; 3] {
        [&offer.own.here, &offer.other.here, &offer.other.above].map(|interest| self.wins(&interest.rows))
    }

    /// The weight of each feature, for a mover that made the game's first move if `is_first` is 1.
    pub fn weights<N: Number>(&self, is_first: &N, bind: &mut impl FnMut(&str, N) -> N) -> Vec<N> {
        let weight = |(&second, &first): (&i32, &i32)| bind("weight", is_first.clone() * (first - second) + second);
        self.weights[0].iter().zip(&self.weights[1]).map(weight).collect()
    }

    pub fn score<N: Number>(&self, offer: &OfferedMove<N>, weights: &[N], skill: &Skill<N>) -> N {
        let (mut merit, mut weights) = (N::from(0), weights.iter());
        self.each_feature(offer, |_, value| {
            merit = std::mem::replace(&mut merit, 0.into()) + value * weights.next().map_or(0.into(), N::clone);
        });
        let merit = merit.lesser(MOST_MERIT.into()).greater((-MOST_MERIT).into());
        let [makes_line, blocks_line, opens_win] = self.tactics(offer);
        let caution = if self.game.rules.gravity { Tiers::LINES.when(Tier::Sound, opens_win.not()) } else { 0.into() };
        let foresight = match (self.is_guarded, self.game.rules.gravity) {
            (true, _) => Tiers::LINES.when(Tier::Secures, offer.secures.clone()),
            (false, true) => caution.clone() * (offer.own.here.threats().reaches(2) * FORK_OVER_SOUND + 1),
            (false, false) => 0.into(),
        };
        let playable = offer.playable.clone();
        self.ranking.score(Prospect { playable, makes_line, blocks_line, foresight, caution, merit }, skill)
    }
}

/// The outlook of a cell without gravity.
fn lone<N: Number>(rows: &N) -> Outlook<N> {
    let [here, above] = [rows.clone(), 0.into()].map(|rows| Interest { rows, gains: 0.into() });
    Outlook { here, above, waiting: [0.into(), 0.into()] }
}

impl<N: Number> Interest<N> {
    #[inline]
    fn gained(&self, kind: usize) -> N {
        self.gains.clone().quotient(KIND_BASE.pow(kind as u32)).remainder(KIND_BASE)
    }

    /// The wins that the other side would have to block at once.
    #[inline]
    fn threats(&self) -> N {
        self.gained(PLAYABLE) + self.gained(ON_TOP)
    }
}

impl<N> Outlook<N> {
    fn joined(&self, another: &Self, join: &mut impl FnMut(&N, &N) -> N) -> Self {
        let [here, above] = [(&self.here, &another.here), (&self.above, &another.above)].map(|(one, another)| {
            Interest { rows: join(&one.rows, &another.rows), gains: join(&one.gains, &another.gains) }
        });
        Outlook { here, above, waiting: [0, 1].map(|parity| join(&self.waiting[parity], &another.waiting[parity])) }
    }
}
