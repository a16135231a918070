//! Whatever can play one side of a game, and matches between two of them.

pub mod line_partners;
pub mod partners;
pub mod script;
mod shelf;
mod uct;

use std::ops::Range;

use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::encode::{Effort, Encoding, Logic};
use cssttt::internals::game::{Cell, Game, Move, Outcome, Position, Side};
use cssttt::internals::opponent::policy::{Claim, Layer, Policy, skill};
use cssttt::internals::opponent::scoring::{Scorer, Sheet};
use cssttt::internals::search::{pick, play_out};
use cssttt::internals::spec::{Opponent, Source, Spec};
use fastrand::Rng;
use itertools::Itertools;

pub trait Player {
    /// `None` gives the game up unfinished.
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Option<Move>;

    /// Told of every move, its own too.
    fn see(&mut self, _mover: Side, _legal: Move) {}
}

impl<F: FnMut(&Position, &mut Rng) -> Option<Move>> Player for F {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Option<Move> {
        self(position, rng)
    }
}

/// A page's own circuit.
pub struct Circuit<'m> {
    page: Session<'m>,
    /// If it sees the board turned half round, the last cell.
    turned: Option<Cell>,
    has_moved: bool,
}

impl<'m> Circuit<'m> {
    /// To play `x`, the page must offer `watch`.
    pub fn new(machine: &'m Machine, level: Opponent, first: Side, seed: usize) -> Self {
        Self { page: Session::start(machine, level, first, seed % machine.seeds()), turned: None, has_moved: false }
    }

    /// Plays `x` as its own `o`, from the other side of the board, so that its book plays too.
    pub fn opposite(machine: &'m Machine, game: &Game, level: Opponent, first: Side, seed: usize) -> Self {
        Self { turned: game.grid().cells().next_back(), ..Self::new(machine, level, !first, seed) }
    }

    fn seen(&self, legal: Move) -> Move {
        let turn = |cell: Cell| self.turned.map_or(cell, |last| Cell(last.0 - cell.0));
        Move::new(legal.from.map(turn), turn(legal.to))
    }
}

impl Player for Circuit<'_> {
    fn choose(&mut self, _: &Position, _: &mut Rng) -> Option<Move> {
        self.has_moved = self.page.is_computers_turn();
        let reply = if self.has_moved { self.page.reply() } else { self.page.suggestion() };
        Some(self.seen(reply))
    }

    fn see(&mut self, _: Side, legal: Move) {
        if !std::mem::take(&mut self.has_moved) {
            self.page.impose(self.seen(legal));
        }
    }
}

/// The score of a line game alone, on plain numbers. No book or plan plays, as they start from an empty board.
#[derive(Clone)]
pub struct Scored<'g> {
    pub scorer: Scorer<'g>,
    sheet: Sheet,
    level: Opponent,
}

impl<'g> Scored<'g> {
    pub fn new(spec: &'g Spec, level: Opponent) -> Self {
        let policy = Policy::scoring(&spec.game, &spec.play, None, Claim::Evaluation(None));
        let Layer::Threats(score) = policy.last() else { panic!("{} is not a line game", spec.name) };
        let mut scorer = Scorer::new(spec.game.as_line().expect("a line game"), score.clone());
        Self { sheet: scorer.sheet(&spec.game.start), scorer, level }
    }
}

impl Player for Scored<'_> {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Option<Move> {
        pick(&self.scorer.best(&self.sheet, position.turn, &skill(self.level)), rng).map(Move::place)
    }

    fn see(&mut self, mover: Side, legal: Move) {
        self.scorer.place(&mut self.sheet, mover, legal.to);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Results {
    pub won: u32,
    /// Unfinished games too.
    pub drawn: u32,
    pub lost: u32,
}

impl Results {
    pub fn add(&mut self, end: &Position, side: Side) {
        match end.outcome {
            Some(Outcome::Won(winner)) if winner == side => self.won += 1,
            Some(Outcome::Won(_)) => self.lost += 1,
            _ => self.drawn += 1,
        }
    }

    /// The share of the points, in percent.
    pub fn share(self) -> f64 {
        100.0 * (f64::from(self.won) + f64::from(self.drawn) / 2.0) / f64::from(self.won + self.drawn + self.lost)
    }
}

pub fn built_in(name: &str) -> Spec {
    Spec::load(&Source::built_in(name).expect("a built-in"), &[]).expect("built-ins are valid")
}

/// With `watch`, so that it can play either side. That takes gates from a tree's budget, so the page's shape is kept.
pub fn machine(name: &str) -> Machine {
    let shape = circuit(name, &[]).look_ahead().map(|tree| tree.shape.to_string().replace('×', ","));
    let opponents = "play.opponents=easy,medium,hard,friend,watch".to_owned();
    circuit(name, &shape.map(|it| format!("play.look-ahead=[{it}]")).into_iter().chain([opponents]).collect_vec())
}

fn circuit(name: &str, sets: &[String]) -> Machine {
    let spec = Spec::load(&Source::built_in(name).expect("a built-in"), sets).expect("built-ins are valid");
    let logic = Logic::new(&spec, Effort::default()).expect("built-ins build");
    let Encoding::Circuit(machine) = logic.encoding else { panic!("{name} is not a circuit") };
    *machine
}

/// One game to its end on the page: the `opening`, and then the moves of the players of `x` and `o`.
pub fn play(spec: &Spec, first: Side, opening: &[Move], mut players: [&mut dyn Player; 2], rng: &mut Rng) -> Position {
    let mut opening = opening.iter().copied();
    play_out(&spec.game, spec.game.start(first), spec.play.limit(&spec.game), |position| {
        let chosen = opening.next().or_else(|| players[position.turn as usize].choose(position, rng))?;
        players.iter_mut().for_each(|player| player.see(position.turn, chosen));
        Some(chosen)
    })
}

/// Two games from each seeded opening, with the colours swapped. Each player is made afresh from the seed.
pub fn play_match<A: Player, B: Player>(
    spec: &Spec,
    openings: Range<usize>,
    one: impl Fn(usize) -> A,
    other: impl Fn(usize) -> B,
) -> Results {
    let mut results = Results::default();
    for seed in openings {
        let mut rng = Rng::with_seed(seed as u64);
        let (opening, luck) = (opening(&spec.game, &mut rng), rng.get_seed());
        for side in Side::BOTH {
            // A circuit has the same luck in both games, and so must its partner.
            if spec.game.as_line().is_none() {
                rng.seed(luck);
            }
            let mut players: [&mut dyn Player; 2] = [&mut one(seed), &mut other(seed)];
            players.rotate_left(side as usize);
            results.add(&play(spec, Side::X, &opening, players, &mut rng), side);
        }
    }
    results
}

/// Two to four random moves, which in a line game lie within three cells of the centre.
fn opening(game: &Game, rng: &mut Rng) -> Vec<Move> {
    let (grid, mut position, plies) = (game.grid(), game.start(Side::X), rng.u32(2..=4));
    let is_central = |each: &Move| {
        (2 * grid.row(each.to) + 1 - grid.rows).abs() <= 6 && (2 * grid.column(each.to) + 1 - grid.columns).abs() <= 6
    };
    let next = |_| {
        let moves = game.moves(&position).into_iter().filter(|it| game.as_line().is_none() || is_central(it));
        pick(&moves.collect_vec(), rng).inspect(|&chosen| position = game.play(&position, chosen))
    };
    (0..plies).filter_map(next).collect()
}
