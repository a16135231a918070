//! What every game's circuit shares: whose turn it is, who plays it, the count of plies, and chance.

use super::tree::Tree;
use super::wiring::{CHOOSE, LOG, PLAY, Phase, Topic, When, Wiring};
use crate::game::{Cell, Game, Grid, Limit, Side, Symmetry};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::ahead::LookAhead;
use crate::opponent::scoring::{self, LUCK_PRIME, Skill};
use crate::spec::{First, Opponent, Play};

/// A modulus of [`Log::noise`] that leaves all of its values.
pub const NOISE: i32 = LUCK_PRIME;
/// Start buttons on a page that plays by chance.
pub const SEEDS: usize = 24;

#[derive(Clone, Debug)]
pub struct Log {
    pub play: Play,
    pub limit: Limit,
    /// The same with a level for each promotion that a person may have to choose.
    pub levels: u16,
    /// The inputs stacked in the Start button; 0 when there is no dialog.
    pub seeds: usize,
    pub state: Var,
    /// 1 when `x` made this ply, −1 when `o` did.
    pub side: Var,
    /// The same for the side to move after it. Only where the sides need not alternate.
    pub next: Var,
    /// Whether each level of the log belongs to one side. Otherwise whose turn it is belongs to the position.
    pub alternates: bool,
    /// The cell played, or −1.
    pub at: Var,
    pub row: Var,
    pub column: Var,
    /// Plies so far, this one included.
    pub count: Var,
    /// The same without the choices of promotions.
    pub played: Var,
    pub skill: Skill<Expr>,
    /// Where `hard` looks ahead.
    pub tree: Option<Tree>,
    luck: Option<Var>,
    plays_o: Expr,
    skip: Expr,
}

impl Log {
    /// `seeds` is how many ways of starting the opponent wants.
    pub fn new(graph: &mut Graph<Wiring>, game: &Game, play: &Play, seeds: usize, ahead: Option<&LookAhead>) -> Self {
        let limit = play.limit(game);
        let levels = limit.plies + game.most_choices().min(limit.plies);
        let (grid, alternates) = (game.grid(), game.as_line().is_some());
        // A game that runs by itself keeps time from Start, so that Restart can set it back.
        let seeds = seeds.max((play.has_settings() || play.offers(Opponent::Watch)).into());
        let state = graph.state("state", Phase::Waiting as i32);
        let side = graph.state("side", sign(!Self::opener(play)));
        let next = graph.state("next", 0);
        let [at, row, column] = ["at", "row", "column"].map(|name| graph.state(name, -1));
        let count = graph.state("count", 0);
        // A puzzle has no Start to deal a seed, so its luck is fixed.
        let is_puzzle = play.puzzle.is_some();
        let luck = (seeds > 0 || is_puzzle).then(|| graph.state("luck", is_puzzle.into()));

        let mut setting = |name: &str, value: &dyn Fn(Opponent) -> Option<i32>| by_opponent(graph, play, name, value);
        let skill = |weakest: Opponent| {
            move |level: Opponent| (level != Opponent::Friend).then_some(i32::from(level >= weakest))
        };
        let skill = Skill {
            tactics: setting("tactics", &skill(Opponent::Medium)),
            judgement: setting("judgement", &skill(Opponent::Hard)),
        };
        let plays_o = setting("plays-o", &|opponent| {
            Some(match opponent {
                Opponent::Friend => Phase::Person,
                Opponent::Watch => Phase::Step,
                _ => Phase::Computer,
            } as i32)
        });

        let turns = |stages| Wiring::new(Topic::Turns, stages);
        for (seed, luck) in (0..seeds).zip(luck.into_iter().cycle()) {
            let wiring = turns(LOG).when(When::Seed(seed)).note("The input that Start checks is the seed.");
            graph.assign(wiring, [(luck, (1 + seed as i32).into())]);
        }
        let skip = (play.first == First::Choose && alternates).then(|| graph.state("skip", 0));
        if alternates {
            let wiring = turns(LOG).when(When::XStarts).note("The first ply is o's, and stays empty when x starts.");
            graph.assign(wiring, skip.map(|skip| (skip, 1.into())));
            graph.assign(turns(CHOOSE), skip.map(|skip| (skip, 0.into())));
            for mover in Side::BOTH {
                let wiring =
                    turns(CHOOSE).when(When::Mover(mover)).note("--side is 1 for a ply of x, and -1 for one of o.");
                graph.assign(wiring, [(side, sign(mover).into())]);
            }
        } else {
            follow_turns(graph, play, state, [side, next], levels);
        }
        let counted = graph.previous(count);
        let moved = if skip.is_some() { state.get().at_most(1) } else { 1.into() };
        graph.block(turns(CHOOSE).note("The count of plies, and where this one was played."), |gates| {
            gates.set(count, (counted + moved).at_most(i32::from(levels)));
            gates.set(row, at.get().quotient(grid.columns));
            gates.set(column, at.get().remainder(grid.columns));
        });
        [state, at, row, column, count].into_iter().for_each(|var| graph.expose(var));
        if let Some(luck) = luck.filter(|_| seeds == SEEDS) {
            let dice = graph.state("dice", 1);
            let stirred = (luck.get() * 373 + at.get() * 101 + 108).remainder(LUCK_PRIME - 1) + 1;
            graph.assign(turns(PLAY).note("Each move stirs the seed."), [(dice, stirred)]);
            graph.assign(turns(CHOOSE), [(luck, dice.get())]);
        }
        let skip = skip.map_or(0.into(), Var::get);
        Self {
            play: play.clone(),
            limit,
            levels,
            played: if levels > limit.plies { graph.state("plies", 0) } else { count },
            seeds,
            state,
            side,
            next,
            alternates,
            at,
            row,
            column,
            count,
            skill,
            tree: ahead.map(|ahead| Tree::new(graph, ahead, levels)),
            luck,
            plays_o,
            skip,
        }
    }

    /// The side of the log's first ply.
    pub fn opener(play: &Play) -> Side {
        if play.first == First::X { Side::X } else { Side::O }
    }

    /// 1 if `var`, which is `--side` or `--next`, names `side`.
    pub fn is(var: Var, side: Side) -> Expr {
        (var.get() * sign(side)).positive()
    }

    /// The sides that the computer may have to play.
    pub fn computer_sides(play: &Play) -> &'static [Side] {
        match play.opponents[..] {
            [Opponent::Friend] => &[],
            [.., Opponent::Watch] => &[Side::O, Side::X],
            _ => &[Side::O],
        }
    }

    /// The sides whose moves need scores. In a tree, the computer also plays the person's.
    pub fn scored_sides(&self) -> &'static [Side] {
        if self.tree.is_some() { &[Side::O, Side::X] } else { Self::computer_sides(&self.play) }
    }

    /// Wiring for the gates that choose the computer's move.
    pub fn computer(&self) -> Wiring {
        self.replying(None)
    }

    /// As [`Log::computer`], and also wherever a tree tries one of the moves that those gates have ranked.
    pub fn computer_or_try(&self) -> Wiring {
        self.replying(self.tree.as_ref().map(|_| Phase::Trying))
    }

    fn replying(&self, also: Option<Phase>) -> Wiring {
        let phases = [Some(Phase::Computer), self.play.offers(Opponent::Watch).then_some(Phase::Step), also];
        let states = phases.into_iter().flatten().map(Phase::code);
        Wiring::new(Topic::Replies, CHOOSE).when(When::NothingPicked).when_in(self.state, states)
    }

    /// As [`Log::computer`], for a block that serves one side.
    pub fn computer_as(&self, mover: Side) -> Wiring {
        self.computer().when((self.scored_sides().len() > 1).then_some(When::Mover(mover)))
    }

    /// A number in `0..modulus` that differs from ply to ply and from `number` to `number`.
    pub fn noise(&self, number: usize, modulus: i32) -> Expr {
        let noise = self.luck.map_or(1.into(), |luck| scoring::noise(&luck.get(), number));
        if modulus >= LUCK_PRIME { noise } else { noise.remainder(modulus) }
    }

    /// The verdict when the side of this ply wins, or loses.
    pub fn verdict_for_mover(&self, wins: bool) -> Expr {
        let o_wins = if wins { -self.side.get() } else { self.side.get() };
        o_wins.at_least(0) + Phase::WonX as i32
    }

    pub fn is_at_limit(&self) -> Expr {
        self.played.get().reaches(self.limit.plies.into())
    }

    /// The value of `--state`, given a verdict that is 0 while the game goes on.
    pub fn state_after(&self, verdict: Expr) -> Expr {
        let o_is_next = if self.alternates { self.side.get().at_least(0) } else { Self::is(self.next, Side::O) };
        let stepping = self.plays_o.clone().reaches(Phase::Step as i32) * Phase::Step as i32;
        let turn = (o_is_next * self.plays_o.clone()).at_least(stepping.at_least(Phase::Person as i32));
        let is_imagined = self.tree.as_ref().map(|tree| tree.holds(self.count) * Phase::Computer.code());
        let turn = Expr::greatest([turn].into_iter().chain(is_imagined));
        let waiting = self.luck.map(|luck| (Expr::from(1) - luck) * Phase::Waiting as i32);
        Expr::greatest([turn.at_least(verdict) * self.skip.clone().not()].into_iter().chain(waiting))
    }
}

/// Each ply is made by the side that the position before it names.
fn follow_turns(graph: &mut Graph<Wiring>, play: &Play, state: Var, [side, next]: [Var; 2], limit: u16) {
    let wiring = Wiring::new(Topic::Turns, LOG).when(When::XStarts).note("The side that starts follows the other.");
    graph.assign(wiring, (play.first == First::Choose).then_some((side, sign(Side::O).into())));
    let waited = graph.state("waited", 0);
    let pauses = (graph.previous(waited) + 1).at_most(i32::from(limit)) * state.get().equals(Phase::Computer as i32);
    let note = "--waited counts the computer's plies in a row, so that a caption can tell of a pass.";
    graph.assign(Wiring::new(Topic::Turns, CHOOSE).note(note), [(side, next.get()), (waited, pauses)]);
    graph.expose(waited.get() + side + next);
}

pub fn sign(side: Side) -> i32 {
    if side == Side::X { 1 } else { -1 }
}

pub fn number(cell: Cell) -> i32 {
    cell.0.into()
}

/// A value that the opponent choice sets: a constant when all the opponents that care agree.
fn by_opponent(graph: &mut Graph<Wiring>, play: &Play, name: &str, value: &dyn Fn(Opponent) -> Option<i32>) -> Expr {
    let values: Vec<(Opponent, i32)> =
        play.opponents.iter().filter_map(|&opponent| Some((opponent, value(opponent)?))).collect();
    let usual = values.last().map_or(0, |&(_, value)| value);
    if values.iter().all(|&(_, value)| value == usual) {
        return usual.into();
    }
    let var = graph.state(name, usual);
    for (opponent, value) in values.into_iter().filter(|&(_, value)| value != usual) {
        let note = "The opponent: --tactics lets it win and block, --judgement lets it do its best, and --plays-o is the\n\
                    --state in which o moves.";
        graph.assign(Wiring::new(Topic::Turns, LOG).when(When::Opponent(opponent)).note(note), [(var, value.into())]);
    }
    var.get()
}

/// Where `symmetry` takes the cell numbered `cell`.
pub fn mirrored(grid: Grid, symmetry: Symmetry, cell: &Expr) -> Expr {
    if symmetry.flip_rows == symmetry.flip_columns && !symmetry.transpose {
        return if symmetry.flip_rows { Expr::from(grid.area() as i32 - 1) - cell.clone() } else { cell.clone() };
    }
    let flipped = |flip: bool, size: i32, place: Expr| if flip { Expr::from(size - 1) - place } else { place };
    let row = flipped(symmetry.flip_rows, grid.rows, cell.clone().quotient(grid.columns));
    let column = flipped(symmetry.flip_columns, grid.columns, cell.clone().remainder(grid.columns));
    if symmetry.transpose { column * grid.columns + row } else { row * grid.columns + column }
}
