//! Follows each piece from cell to cell, so that a ply needs an element and a radio for each piece rather than for each
//! cell. The rules never read these gates: a radio only names the cell on which its piece stands.

mod named;
mod rules;

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

pub use named::named_pieces;
pub(super) use rules::{lift_rules, piece_rules};

use super::classes::SCENE;
use super::log::{Log, number, sign};
use super::wiring::{CHOOSE, PLAY, Phase, Stage, Switch, Switched, Topic, When, Wiring};
use super::{Machine, Parts};
use crate::css::Selector;
use crate::game::{Board, BySide, Cell, Game, Rank, Side};
use crate::gates::{Expr, Gates, Graph, Var};

/// The cell of a piece that is not on the board.
const NOWHERE: i32 = -1;
/// Flags in a mask. Shifted by as many places again, a mask still fits a 32-bit float.
const MASK_BITS: i32 = 12;

/// What a game of named pieces tells the roster of a move.
#[derive(Clone, Debug)]
pub(super) struct Following {
    /// The cell of the piece that moves, and its code afterwards.
    pub lifted: Var,
    pub arriving: Var,
    /// The cell that a second piece leaves and the one that it reaches, or −1.
    pub partner: Option<[Var; 2]>,
}

/// One piece, for the whole game.
#[derive(Clone, Copy, Debug)]
struct Member {
    side: Side,
    /// Counted from 1: within its side, and through both.
    place: usize,
    id: i32,
    /// Where it starts and as what, by the seat that moves first.
    starts: BySide<Option<(Cell, Rank)>>,
}

impl Member {
    fn gate(self, stem: &str) -> String {
        format!("roster-{stem}-{}-{}", self.side, self.place)
    }
}

/// The pieces of a game, and the radios that lift them.
pub struct Roster {
    /// Empty where pieces stay put, change sides or come without limit, or the rules are not plain. Each cell then has its own elements.
    members: Vec<Member>,
    /// The ranks that a piece can have.
    ranks: Vec<Rank>,
    pub lifts: usize,
    /// While its gates are built, that which holds the id of a second piece that moves.
    partner: Option<Var>,
}

impl Roster {
    pub fn of(machine: &Machine) -> Self {
        Self::new(&machine.log, &machine.game, &machine.parts)
    }

    fn new(log: &Log, game: &Game, parts: &Parts) -> Self {
        let hands = game.program.counters.iter().filter(|counter| counter.hand_of.is_some());
        let (hand, traits) = (hands.map(|hand| usize::from(hand.start)).max(), game.traits);
        let is_followed =
            parts.from.is_some() && traits.is_plain && !traits.turns_pieces && (hand.is_some() || !traits.places);
        let firsts = log.play.first.sides();
        let boards = BySide::from_fn(|first| game.start(if firsts.contains(&first) { first } else { !first }).board);
        let mut members = Vec::new();
        for side in Side::BOTH.into_iter().filter(|_| is_followed) {
            let most = boards.x.pieces(side).count().max(boards.o.pieces(side).count()) + hand.unwrap_or(0);
            for place in 1..=most.min(game.grid().area()) {
                let start = |board: &Board| {
                    // Named pieces come by their value, as the row of those that are taken shows them.
                    let mut cells = board.pieces(side).sorted_by_key(|&at| Reverse(parts.code(board[at].rank())));
                    cells.nth(place - 1).and_then(|at| Some((at, board[at].rank()?)))
                };
                let starts = BySide::from_fn(|first| start(&boards[first]));
                members.push(Member { side, place, id: members.len() as i32 + 1, starts });
            }
        }
        let ranks = parts.switches.iter().filter_map(rank_shown).sorted().dedup();
        // One element can draw any named piece.
        let ranks = if parts.named.is_some() { vec![Rank::Man] } else { ranks.collect() };
        let lifts = members.iter().map(|it| it.place).max().unwrap_or(flags(parts, Switched::Liftable).len());
        Self { members, ranks, lifts, partner: None }
    }

    pub fn follows_pieces(&self) -> bool {
        !self.members.is_empty()
    }

    /// The elements of a scene, with any class. A piece has one for each rank, since the hook of a king is an attribute.
    pub fn marks(&self) -> impl Iterator<Item = (Side, Rank, Option<String>)> + '_ {
        let marks = iproduct!(&self.members, &self.ranks).zip(1..);
        marks.map(|((member, &rank), number)| (member.side, rank, self.class(number)))
    }

    fn element(&self, member: &Member, rank: usize) -> Selector {
        let (number, child) =
            ((member.id as usize - 1) * self.ranks.len() + rank + 1, Selector::new().class(SCENE).child());
        self.class(number).map_or(child.clone().tag("b").nth_of_type(number), |class| child.class(class))
    }

    /// A browser tries a rule without a class on every element. For a few, that costs less than the classes' bytes.
    fn class(&self, number: usize) -> Option<String> {
        const FEW: usize = 8;
        (self.members.len() * self.ranks.len() > FEW).then(|| format!("mark-{number}"))
    }

    /// The class of a radio, from 1. WebKit searches the whole page for each `:has()` rule that a click could touch,
    /// unless a class rules it out. For a few rules, that too costs less than the bytes.
    pub fn radio_class(&self, place: usize) -> Option<String> {
        const FEW: usize = 4;
        (self.lifts > FEW).then(|| format!("up-{place}"))
    }
}

impl Parts {
    /// The code of a named piece, or else 0.
    fn code(&self, rank: Option<Rank>) -> i32 {
        let place = self.named.as_ref().and_then(|named| named.ranks.iter().position(|&it| Some(it) == rank));
        place.map_or(0, |place| place as i32 + 1)
    }
}

/// No tree needs the roster.
fn real(topic: Topic, stages: &'static [Stage], log: &Log) -> Wiring {
    Wiring::new(topic, stages).when(log.tree.as_ref().map(|_| When::Real))
}

fn rank_shown(switch: &Switch) -> Option<Rank> {
    if let Switched::Piece(_, rank) = switch.effect { Some(rank) } else { None }
}

fn flags(parts: &Parts, effect: Switched) -> Vec<(Cell, Var)> {
    parts.switches.iter().filter(|switch| switch.effect == effect).map(|switch| (switch.cell, switch.var)).collect()
}

/// The gates that say where the piece of a radio stands, and whether it may move.
fn lift_gates(place: usize) -> [String; 2] {
    ["next", "free"].map(|stem| format!("roster-{stem}-{place}"))
}

pub(super) fn build(graph: &mut Graph<Wiring>, log: &Log, game: &Game, parts: &Parts) {
    let Some(from) = parts.from else { return };
    let (roster, movable) = (Roster::new(log, game, parts), flags(parts, Switched::Liftable));
    let moved = graph.state("roster-moved", 0);
    let following = parts.named.as_ref().map(|named| &named.following);
    let partner = following.and_then(|it| it.partner).map(|cells| (graph.state("roster-partner", 0), cells));
    let roster = Roster { partner: partner.map(|(id, _)| id), ..roster };
    let cells = starting(graph, log, moved, &roster, "cell", |start| start.map_or(NOWHERE, |(cell, _)| number(cell)));
    let members = roster.members.iter().copied().zip(cells).collect_vec();
    if roster.follows_pieces() {
        partner.into_iter().for_each(|(id, cells)| named::follow_partner(graph, log, [moved, id], cells, &members));
        follow_moves(graph, log, game, [following.map_or(from, |it| it.lifted), moved], &members);
        follow_ranks(graph, log, parts, &roster, moved);
        let taken = follow_captures(graph, log, &members);
        if let Some(following) = following {
            let codes = starting(graph, log, moved, &roster, "rank", |it| parts.code(it.map(|(_, rank)| rank)));
            named::follow_codes(graph, log, following, [moved, taken], &members, &codes);
        }
        light(graph, log, &flags(parts, Switched::Lit), &members);
    }
    let note = "For each radio, --roster-next is the cell of a piece of the side to move, and --roster-free is 1 if that\n\
                piece may move. A --roster-mask packs twelve cells' flags, and a --roster-step leads from one to the next.";
    graph.block(real(Topic::Marks, PLAY, log).note(note), |gates| {
        let lookup = Lookup::new(gates, &movable);
        for place in 1..=roster.lifts {
            let [next, free] = lift_gates(place);
            let cell_of = |side: Side| members.iter().find(|(it, _)| (it.side, it.place) == (side, place));
            let cells = BySide::from_fn(|side| cell_of(side).map_or(NOWHERE.into(), |(_, cell)| cell.get()));
            let next = gates.graph.state(next, 0);
            let (cell, is_free) = match roster.follows_pieces() {
                true => (Log::is(log.next, Side::X).choose(cells.x, cells.o), lookup.flag_at(next)),
                false => (number(movable[place - 1].0).into(), movable[place - 1].1.get()),
            };
            let free = gates.graph.state(free, 0);
            gates.set(next, cell);
            gates.set(free, is_free);
            gates.graph.expose(next.get() + free);
        }
    });
}

/// A gate for each piece, which holds `value` of its start.
fn starting(
    graph: &mut Graph<Wiring>,
    log: &Log,
    moved: Var,
    roster: &Roster,
    stem: &str,
    value: impl Fn(Option<(Cell, Rank)>) -> i32,
) -> Vec<Var> {
    let gates = roster.members.iter().map(|it| graph.state(it.gate(stem), value(it.starts.x))).collect_vec();
    let traded = roster.members.iter().zip(&gates).filter(|(it, _)| value(it.starts.o) != value(it.starts.x));
    let wiring = real(Topic::Marks, PLAY, log).when_is(moved, 0).when_is(log.side, sign(Side::X));
    let wiring = roster.partner.into_iter().fold(wiring, |wiring, second| wiring.when_is(second, 0));
    let wiring = wiring.note("Before the first move, the seats trade their pieces if o starts.");
    graph.assign(wiring, traded.map(|(it, &gate)| (gate, value(it.starts.o).into())));
    gates
}

/// The id of the piece of `side` that stands on `cell`, or 0.
fn standing_on(members: &[(Member, Var)], side: Side, cell: Expr) -> Expr {
    let ids = members.iter().filter(|(it, _)| it.side == side).map(|(it, own)| own.get().equals(cell.clone()) * it.id);
    Expr::any(ids) * cell.reaches(0)
}

fn follow_moves(graph: &mut Graph<Wiring>, log: &Log, game: &Game, [from, moved]: [Var; 2], members: &[(Member, Var)]) {
    let count = members.len() as i32;
    let note = "Each piece has a number. --roster-moved is that of the piece on the cell that the move left, or of the\n\
                first that is off the board if one was placed.";
    for side in Side::BOTH {
        let own = members.iter().filter(|(it, _)| it.side == side);
        let spare = Expr::least(own.map(|(it, cell)| cell.get().reaches(0) * count + it.id));
        let placed = (spare * from.get().reaches(0).not()).only_if(game.traits.places);
        let wiring = real(Topic::Marks, CHOOSE, log).when_is(log.next, sign(side)).note(note);
        graph.assign(wiring, [(moved, Expr::any([standing_on(members, side, from.get()), placed]))]);
    }
    for &(member, cell) in members {
        let wiring = real(Topic::Marks, PLAY, log).when_is(moved, member.id);
        graph.assign(wiring.note("--roster-cell is where a piece stands, or -1."), [(cell, log.at.get())]);
        graph.expose(cell.get() + moved);
    }
}

/// A piece that has moved is whatever the board now holds on its cell.
fn follow_ranks(graph: &mut Graph<Wiring>, log: &Log, parts: &Parts, roster: &Roster, moved: Var) {
    if roster.ranks.len() < 2 {
        return;
    }
    let landed = graph.local("roster-landed", 0);
    let shown = parts.switches.iter().filter_map(|switch| Some((switch, rank_shown(switch)?)));
    for (cell, switches) in &shown.sorted_by_key(|(switch, _)| switch.cell).chunk_by(|(switch, _)| switch.cell) {
        let ranks = switches.flat_map(|(switch, rank)| {
            switch.values.iter().map(move |&value| switch.var.get().equals(value) * i32::from(rank == Rank::King))
        });
        let wiring = real(Topic::Marks, PLAY, log).when_is(log.at, number(cell));
        graph.assign(
            wiring.note("--roster-landed is 1 if a king stands on the move's cell."),
            [(landed, Expr::any(ranks))],
        );
    }
    let ranks =
        starting(graph, log, moved, roster, "rank", |start| start.map_or(0, |(_, rank)| (rank == Rank::King).into()));
    for (member, rank) in roster.members.iter().zip(ranks) {
        let wiring = real(Topic::Marks, PLAY, log).when_is(moved, member.id);
        graph.assign(wiring.note("--roster-rank keeps that for the piece that moved."), [(rank, landed.get())]);
        graph.expose(rank);
    }
}

/// A taken piece keeps its cell for one ply, in which it fades there.
fn follow_captures(graph: &mut Graph<Wiring>, log: &Log, members: &[(Member, Var)]) -> Var {
    let mut assigned = graph.blocks().iter().flat_map(|block| &block.assignments).map(|&(var, _)| var);
    let over = assigned.find(|&var| graph.property(var) == "--over").map_or(NOWHERE.into(), Var::get);
    let taken = graph.state("roster-taken", 0);
    for side in Side::BOTH {
        let note = "--roster-taken is the number of the piece that the move took, or 0.";
        graph.block(real(Topic::Marks, PLAY, log).when_is(log.side, sign(side)).note(note), |gates| {
            let cell =
                gates.bind(format_args!("roster-prey-{side}"), over.clone().reaches(0).choose(over.clone(), log.at));
            gates.set(taken, standing_on(members, !side, cell));
        });
    }
    for &(member, cell) in members {
        let wiring = real(Topic::Marks, CHOOSE, log).when_is(taken, member.id);
        graph.assign(wiring.note("By the next ply, that piece is off the board."), [(cell, NOWHERE.into())]);
    }
    graph.expose(taken);
    taken
}

fn light(graph: &mut Graph<Wiring>, log: &Log, lit: &[(Cell, Var)], members: &[(Member, Var)]) {
    let verdicts = [Phase::Draw, Phase::WonX, Phase::WonO].map(Phase::code);
    let wiring = Wiring::new(Topic::Verdicts, &[Stage::View]).when_in(log.state, verdicts);
    graph.block(wiring.note("--roster-lit is 1 for a piece that stands on a lit cell."), |gates| {
        let lookup = Lookup::new(gates, lit);
        for &(member, cell) in members {
            let is_lit = gates.publish(member.gate("lit"), lookup.flag_at(cell));
            gates.graph.expose(is_lit);
        }
    });
}

/// Reads a cell's flag where the cell is itself a variable, at a cost that grows with the masks and not the cells.
struct Lookup {
    /// The first cell of each mask, and how much that mask exceeds the one before.
    steps: Vec<(i32, Expr)>,
}

impl Lookup {
    fn new(gates: &mut Gates<'_, Wiring>, flags: &[(Cell, Var)]) -> Self {
        let cells = flags.iter().map(|&(cell, _)| number(cell) + 1).max().unwrap_or(0);
        let (mut steps, mut before) = (Vec::new(), Expr::from(0));
        for first in (0..cells).step_by(MASK_BITS as usize) {
            let own = flags.iter().filter(|&&(cell, _)| (first..first + MASK_BITS).contains(&number(cell)));
            // The first cell has the highest bit, so that its place in the mask is the shift that brings it to the top.
            let bits = own.map(|&(cell, flag)| flag.get() * (1 << (first + MASK_BITS - 1 - number(cell))));
            let mask = gates.bind("roster-mask#", Expr::sum(bits));
            steps.push((first, gates.bind("roster-step#", mask.clone() - before)));
            before = mask;
        }
        steps.extend((cells > 0).then(|| (steps.len() as i32 * MASK_BITS, -before)));
        Self { steps }
    }

    /// 0 for [`NOWHERE`].
    fn flag_at(&self, cell: Var) -> Expr {
        let mask = Expr::sum(self.steps.iter().map(|(first, step)| step.clone() * cell.get().reaches(*first)));
        let shift = (cell.get() + MASK_BITS).remainder(MASK_BITS).power_of(2);
        let shifted = mask.at_least(0).at_most((1 << MASK_BITS) - 1) * shift;
        shifted.remainder(1 << MASK_BITS).reaches(1 << (MASK_BITS - 1)).only_if(!self.steps.is_empty())
    }
}
