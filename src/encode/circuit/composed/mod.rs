//! Any game as a circuit, composed from the gates of its primitives.
//!
//! A ply takes three steps. [`aim`] or [`computer`] chooses the move, [`writes`] puts it on the board, and [`turn`] and
//! [`ends`] work out what follows. Whose turn it is belongs to the position, so a pass or a chain costs no empty ply.

mod aim;
mod computer;
mod ends;
mod moves;
mod pattern;
mod pieces;
mod turn;
mod writes;

use itertools::{Itertools, iproduct};

pub use computer::Considered;

use super::explain::{Probe, Rung, Source};
use super::log::{Log, sign};
use super::wiring::{CHOOSE, PLAY, Switch, Switched, Topic, Wiring};
use super::{Grouping, Parts};
use crate::encode::explain::values::Fact;
use crate::game::{BySide, Cell, Game, Position, Rank, Side};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::answers::Answers;
use crate::opponent::features::Scoring;
use moves::Route;
use pieces::Pieces;

/// The values of `--action`: what kind of move a ply made.
pub mod action {
    pub const PLACE: i32 = 1;
    pub const STEP: i32 = 2;
    /// A step onto an enemy.
    pub const TAKE: i32 = 3;
    pub const JUMP: i32 = 4;
    /// Plus 0 to 3 for a piece that set off up, right, down or left.
    pub const LOOP: i32 = 5;
    pub const LAST: i32 = LOOP + 3;
}

/// The variables that every primitive may read.
struct Wires<'a> {
    game: &'a Game,
    log: &'a Log,
    pieces: Pieces,
    routes: BySide<Vec<Route>>,
    /// The cell that the piece left, or −1.
    from: Var,
    action: Var,
    /// Each side's pieces on the board, and in its hand.
    counts: BySide<Var>,
    hands: BySide<Var>,
}

impl Wires<'_> {
    fn name(&self, stem: impl std::fmt::Display, cell: Cell) -> String {
        format!("{stem}-{}", self.game.grid().name(cell))
    }

    fn cells_in_play(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.game.grid().cells().filter(|&cell| self.pieces.is_in_play(cell))
    }

    /// 0 at the start position, else 1.
    fn has_moved(&self) -> Expr {
        self.log.at.get().reaches(0)
    }

    /// 1 while `side` places pieces rather than moves them.
    fn is_placing(&self, side: Side) -> Expr {
        self.is_placing_with(self.hands[side].get())
    }

    fn is_placing_with(&self, hand: Expr) -> Expr {
        match self.game.rules.placing() {
            Some((placing, _)) if placing.supply.is_some() => hand.positive(),
            placing => i32::from(placing.is_some()).into(),
        }
    }

    /// How many more pieces `x` has than `o`.
    fn lead(&self) -> Expr {
        self.counts.x.get() - self.counts.o
    }

    /// Wiring for gates that judge a ply of `mover`.
    fn after(&self, topic: Topic, mover: Side) -> Wiring {
        Wiring::new(topic, PLAY).when_is(self.log.side, sign(mover))
    }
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
    let pieces = Pieces::new(graph, game);
    let wires = Wires {
        game,
        log,
        routes: BySide::from_fn(|side| moves::routes(game, &pieces, side)),
        pieces,
        from: graph.state("from", -1),
        action: graph.state("action", action::PLACE),
        counts: BySide::from_fn(|side| graph.state(format!("pieces-{side}"), game.start.pieces(side).count() as i32)),
        hands: BySide::from_fn(|side| graph.state(format!("hand-{side}"), start.hand[side].into())),
    };
    count_pieces(graph, &wires);
    let landing = writes::build(graph, &wires, start);
    let offer = turn::build(graph, &wires, &landing);
    let judges = ends::build(graph, &wires, start, &offer);
    let targets = aim::build(graph, &wires, &offer);
    let recalled = computer::recall::build(graph, &wires, &offer, judges.quiet, answers);
    let considered = BySide::from_fn(|side| match Log::computer_sides(&log.play).contains(&side) {
        true => computer::build(graph, &wires, &offer, &judges, scoring, &recalled, side),
        false => Vec::new(),
    });
    describe_the_move(graph, &wires);

    let switches = [offer.switches(game), targets, piece_switches(&wires), judges.lights()].concat();
    let is_a_target = |cell: &Cell| switches.iter().any(|it| it.cell == *cell && it.effect.is_a_target());
    Parts {
        inputs: game.grid().cells().filter(is_a_target).collect(),
        switches,
        codes: BySide::from_fn(sign),
        from: game.rules.moves_pieces().then_some(wires.from),
        grouping: Grouping::Targets,
        soonest: BySide::default(),
        scores: BySide::from_fn(|side| considered[side].iter().map(|it| (it.legal, it.score.clone())).collect()),
        considered,
        probe: probe(&wires, &offer, judges.quiet, &recalled),
        recalled,
        sight: None,
        cells: wires.pieces.codes,
    }
}

fn probe(wires: &Wires<'_>, offer: &turn::Offer, quiet: Var, recalled: &Expr) -> Probe {
    let tactics = &wires.log.skill.tactics;
    let ladder = vec![
        Rung::when(Source::Book, recalled.clone().positive()),
        Rung { source: Source::Win, flag: tactics.clone(), floor: Scoring::LEAST_TO_WIN },
        Rung::when(Source::Score, tactics.clone()),
        Rung::when(Source::Chance, 1.into()),
    ];
    let hands = Side::BOTH.map(|side| (Fact::Hand(side), wires.hands[side].get()));
    let facts = [(Fact::Quiet, quiet.get()), (Fact::Jumping, offer.again.clone())].into_iter().chain(hands).collect();
    Probe { ladder, views: None, open: offer.open.clone(), movable: offer.movable.clone(), facts }
}

fn count_pieces(graph: &mut Graph<Wiring>, wires: &Wires<'_>) {
    let supply = wires.game.rules.supply().map_or(0, i32::from);
    graph.block(
        Wiring::new(Topic::Marks, PLAY).note("Each side's pieces: on the board, in hand, and taken."),
        |gates| {
            for side in Side::BOTH {
                gates.set(wires.counts[side], Expr::sum(wires.pieces.owned[side].iter().cloned()));
                let placed = wires.has_moved() * Log::is(wires.log.side, side);
                let hand = (gates.graph.previous(wires.hands[side]) - placed).at_least(0).at_most(supply);
                gates.set(wires.hands[side], hand);
                let theirs = wires.game.start.pieces(!side).count() as i32 + supply;
                let left = wires.counts[!side].get() + wires.hands[!side].get() * supply.min(1);
                let taken = gates.publish(format_args!("taken-{side}"), Expr::from(theirs) - left);
                gates.graph.expose(taken + wires.counts[side] + wires.hands[side].get() * supply.min(1));
            }
        },
    );
}

/// What the look needs to draw the last move.
fn describe_the_move(graph: &mut Graph<Wiring>, wires: &Wires<'_>) {
    graph.expose(wires.action.get() + wires.from);
    if !wires.game.rules.moves_pieces() {
        return;
    }
    graph.block(Wiring::new(Topic::Marks, CHOOSE).note("Where the piece came from, for the look."), |gates| {
        let columns = wires.game.grid().columns;
        let row = gates.publish("from-row", wires.from.get().quotient(columns));
        let column = gates.publish("from-column", wires.from.get().remainder(columns));
        let ring = gates.publish("ring", moves::loops::ring_used(wires, &row, &column));
        gates.graph.expose(row + column + ring);
    });
}

fn piece_switches(wires: &Wires<'_>) -> Vec<Switch> {
    let kinds = iproduct!(Side::BOTH, [Rank::Man, Rank::King]).collect_vec();
    let switches = kinds.into_iter().flat_map(|(side, rank)| {
        let range = wires.game.range(side, rank);
        wires.game.grid().cells().filter(move |cell| range[cell.index()]).map(move |cell| Switch {
            var: wires.pieces.codes[cell.index()],
            values: vec![sign(side) * pieces::size(Some(rank))],
            cell,
            effect: Switched::Piece(side, rank),
        })
    });
    switches.collect()
}
