//! Any game's program as a circuit.
//!
//! A ply takes three steps. [`aim`] or [`computer`] chooses the move, [`writes`] puts it on the board, and [`turn`] and
//! [`endings`] work out what follows. Whose turn it is belongs to the position, so a pass costs no empty ply.
//!
//! A `Side` here is a side of the rules. [`roles`] says which seat plays it.

mod aim;
mod blocks;
mod computer;
mod connect;
mod counters;
mod effects;
mod endings;
mod guards;
mod pieces;
mod roles;
mod scans;
mod sowing;
mod stages;
mod turn;
mod writes;

use itertools::{Itertools, iproduct};

pub use computer::Considered;
pub(super) use guards::join;
pub(in crate::encode) use pieces::code;
pub(super) use pieces::square;

use super::book::Digit;
use super::explain::{PanelLayer, Probe, Rung};
use super::log::{Log, number, sign};
use super::wiring::{CHOOSE, PLAY, Switch, Switched, Topic, Wiring};
use super::{Grouping, Parts};
use crate::encode::explain::values::Fact;
use crate::game::program::{Action, Contents, Motion};
use crate::game::{BySide, Cell, Game, Position, Rank, Side};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::answers::Answers;
use crate::opponent::features::Scoring;
use crate::opponent::tier::{Tier, Tiers};
use blocks::BlockGates;
use pieces::PieceGates;
use roles::Roles;
use stages::Stages;

/// The values of `--action`: how the look draws a ply.
pub mod action {
    use super::Motion;

    pub const PLACE: i32 = 1;
    pub const STEP: i32 = 2;
    /// A step onto an enemy.
    pub const TAKE: i32 = 3;
    pub const JUMP: i32 = 4;
    /// Plus 0 to 3 for a piece that set off up, right, down or left.
    pub const LOOP: i32 = 5;
    pub const LAST: i32 = LOOP + 3;

    pub(super) fn of(motion: Motion, takes: bool) -> i32 {
        match motion {
            Motion::Appear => PLACE,
            Motion::Step if takes => TAKE,
            Motion::Step => STEP,
            Motion::Leap => JUMP,
            Motion::Round(heading) => LOOP + heading as i32 / 2,
        }
    }
}

/// The variables that every part may read.
#[derive(Clone)]
struct Wires<'a> {
    game: &'a Game,
    log: &'a Log,
    roles: Roles,
    pieces: PieceGates,
    /// Those that can ever be made, and whose target is known when the page is built.
    actions: BySide<Vec<&'a Action>>,
    /// The cell that the piece left, or −1.
    from: Var,
    action: Var,
    /// Each side's pieces on the board.
    counts: BySide<Var>,
    counters: Vec<Var>,
    stages: Stages,
    /// The cell on which the last move left its trail, or −1.
    trail: Var,
    blocks: BlockGates,
    /// Where seeds are sown, those in each pit.
    seeds: Vec<Var>,
}

impl<'a> Wires<'a> {
    fn name(&self, stem: impl std::fmt::Display, cell: Cell) -> String {
        format!("{stem}-{}", self.game.grid().name(cell))
    }

    fn cells_in_play(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.game.grid().cells().filter(|&cell| self.pieces.is_in_play(cell))
    }

    /// Those of [`Wires::actions`] that lift the piece on `from`, or with `None` no piece.
    fn actions_from(&self, side: Side, from: Option<Cell>) -> impl Iterator<Item = &'a Action> + Clone + '_ {
        self.actions[side].iter().copied().filter(move |action| action.from == from)
    }

    /// One more than the cell of the trail, in a game whose moves leave one.
    fn trail(&self) -> Expr {
        (self.trail.get() + 1).only_if(self.game.traits.leaves_trails)
    }

    /// What a position remembers besides its pieces and its counters, on the page or in an entry of a book.
    fn memory(&self, position: Option<&Position>) -> [Digit; 2] {
        let (stages, trails) =
            (self.game.program.stages.len(), self.game.grid().area() * usize::from(self.game.traits.leaves_trails));
        [
            Digit::of(position, self.stages.due.clone(), stages as i32 + 1, |it| it.recall.stage.into()),
            Digit::of(position, self.trail(), trails as i32 + 1, |it| {
                it.recall.trail.map_or(0, |cell| number(cell) + 1)
            }),
        ]
    }

    /// 0 at the start position, else 1.
    fn has_moved(&self) -> Expr {
        self.log.at.get().reaches(0)
    }

    /// How many more pieces `x` has than `o`.
    fn lead(&self) -> Expr {
        self.counts.x.get() - self.counts.o
    }

    /// The same for whatever decides a game by count.
    fn lead_by_tally(&self) -> Expr {
        let points = |side: Side| self.game.program.points(side).map(|points| self.counters[points]);
        points(Side::X).zip(points(Side::O)).map_or_else(|| self.lead(), |(x, o)| x.get() - o)
    }

    fn in_hand(&self, side: Side) -> Expr {
        self.game.program.hand(side).map_or(0.into(), |hand| self.counters[hand].get())
    }

    /// Wiring for gates that judge a ply of `mover`.
    fn after(&self, topic: Topic, mover: Side) -> Wiring {
        Wiring::new(topic, PLAY).when_is(self.roles.mover, sign(mover))
    }

    /// The pieces that an open action takes off the board.
    fn takes(&self, action: &Action) -> Expr {
        Expr::sum(action.victims().map(|victim| self.pieces.show_given(&action.taking(victim), &action.needs)))
    }

    /// The value of `--action` for an open action.
    fn drawn_as(&self, action: &Action) -> Expr {
        self.takes(action).choose(action::of(action.motion, true), action::of(action.motion, false))
    }
}

/// The target of one of [`Wires::actions`].
fn target(action: &Action) -> Cell {
    action.targets()[0]
}

/// `start` is the game's start, with whatever a picture cannot show.
pub(super) fn build(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &Game,
    start: &Position,
    scoring: &Scoring,
    answers: Option<&Answers>,
) -> Parts {
    let roles = Roles::new(graph, log, game);
    let is_known = |action: &&Action| action.to().is_some() && game.may_make(action);
    let (pieces, trail) =
        (PieceGates::new(graph, game, &roles), graph.state("trail", start.recall.trail.map_or(-1, number)));
    let wires = Wires {
        game,
        log,
        blocks: BlockGates::new(graph, game, &roles, &pieces, trail),
        stages: Stages::new(graph, game, start),
        seeds: sowing::declare(graph, game),
        trail,
        pieces,
        actions: BySide::from_fn(|side| game.program.actions[side].iter().filter(is_known).collect()),
        from: graph.state("from", -1),
        action: graph.state("action", action::PLACE),
        counts: BySide::from_fn(|side| graph.state(roles.name("pieces", side), game.start.pieces(side).count() as i32)),
        counters: counters::declare(graph, game, &roles, start),
        roles,
    };
    let landing = match &game.program.sowing {
        Some(sowing) => sowing::build(graph, &wires, sowing),
        None => writes::build(graph, &wires, start),
    };
    counters::build(graph, &wires, &landing);
    let offer = turn::build(graph, &wires, &landing);
    let verdicts = endings::build(graph, &wires, &offer);
    let targets = aim::build(graph, &wires, &offer);
    let recalled = computer::recall::build(graph, &wires, &offer, answers);
    let seats = log.scored_sides();
    let sides = Side::BOTH
        .into_iter()
        .filter(|side| seats.iter().any(|&seat| wires.roles.of[seat].contains(side)))
        .collect_vec();
    let computer = computer::build(graph, &wires, (&offer, verdicts.groups.as_ref()), scoring, &recalled, &sides);
    // The moves of a side that the seat is not playing just then score 0.
    let considered = BySide::from_fn(|seat| {
        let roles = wires.roles.of[seat].iter().filter(|_| seats.contains(&seat));
        roles.flat_map(|&side| computer.considered[side].clone()).collect_vec()
    });
    describe_the_move(graph, &wires);
    let switches = [offer.switches(game), targets, piece_switches(&wires), verdicts.lights].concat();
    let is_a_target = |cell: &Cell| switches.iter().any(|it| it.cell == *cell && it.effect.is_a_target());
    Parts {
        inputs: game.grid().cells().filter(is_a_target).collect(),
        switches,
        codes: BySide::from_fn(sign),
        from: game.traits.moves_pieces.then_some(wires.from),
        grouping: Grouping::Targets,
        soonest: BySide::default(),
        scores: BySide::from_fn(|side| considered[side].iter().map(|it| (it.legal, it.score.clone())).collect()),
        considered,
        probe: probe(&wires, &offer, &recalled),
        recalled,
        sight: None,
        named: None,
        aspects: computer.aspects,
        cells: wires.pieces.codes,
    }
}

fn probe(wires: &Wires<'_>, offer: &turn::Offer, recalled: &Expr) -> Probe {
    let tactics = &wires.log.skill.tactics;
    let mut ladder = vec![
        Rung::when(PanelLayer::Book, recalled.clone().positive()),
        Rung { source: PanelLayer::Win, flag: tactics.clone(), floor: Tiers::FEATURES.least_score(Tier::Wins) },
    ];
    ladder.extend(Rung::of_a_tree(wires.log));
    ladder.extend([Rung::when(PanelLayer::Score, tactics.clone()), Rung::when(PanelLayer::Chance, 1.into())]);
    let counters = wires.counters.iter().enumerate().map(|(number, var)| (Fact::Counter(number), var.get()));
    let facts = counters.chain([(Fact::MidTurn, offer.again.clone()), (Fact::Traded, wires.roles.is_traded())]);
    let facts = facts.chain([(Fact::Stage, wires.stages.due.clone()), (Fact::Trail, wires.trail())]).collect();
    Probe { ladder, views: None, open: offer.open.clone(), movable: offer.movable.clone(), facts, owners: Vec::new() }
}

/// What the look needs to draw the last move.
fn describe_the_move(graph: &mut Graph<Wiring>, wires: &Wires<'_>) {
    graph.expose(wires.action.get() + wires.from);
    if !wires.game.traits.moves_pieces {
        return;
    }
    graph.block(Wiring::new(Topic::Marks, CHOOSE).note("Where the piece came from, for the look."), |gates| {
        let columns = wires.game.grid().columns;
        let row = gates.publish("from-row", wires.from.get().quotient(columns));
        let column = gates.publish("from-column", wires.from.get().remainder(columns));
        let ring = gates.publish("ring", scans::rings::ring_used(wires, &row, &column));
        gates.graph.expose(row + column + ring);
    });
}

fn piece_switches(wires: &Wires<'_>) -> Vec<Switch> {
    let pieces = iproduct!(Side::BOTH, [Rank::Man, Rank::King], wires.game.grid().cells());
    let can_show = |&(seat, rank, cell): &(Side, Rank, Cell)| {
        wires.roles.of[seat].iter().any(|&side| wires.game.may_hold(cell, side, rank))
    };
    let switch = |(seat, rank, cell): (Side, Rank, Cell)| Switch {
        var: wires.pieces.codes[cell.index()],
        values: vec![sign(seat) * pieces::size(Some(rank))],
        cell,
        effect: Switched::Piece(seat, rank),
    };
    // A pit has an element of its own, which counts its seeds.
    let shared = wires
        .game
        .grid()
        .cells()
        .filter(|&it| wires.seeds.is_empty() && wires.game.possible(it).meets(Contents::SHARED));
    let shared = shared
        .filter_map(|it| Switch::on(&wires.pieces.codes[it.index()].get(), [pieces::SHARED], it, Switched::Shared));
    pieces.filter(can_show).map(switch).chain(shared).collect()
}
