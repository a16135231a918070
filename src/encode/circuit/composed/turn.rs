//! Who moves next, and with which pieces or on which cells.

use itertools::Itertools;

use super::super::log::Log;
use super::super::wiring::{PLAY, Switch, Switched, Topic, Wiring};
use super::Wires;
use super::moves::{Precedence, flips, loops};
use super::writes::Landing;
use crate::game::{BySide, Cell, Game, Side};
use crate::gates::{Expr, Gates, Graph};

/// What the position offers the side to move.
pub(super) struct Offer {
    /// For each cell, 1 if its piece may move.
    pub movable: Vec<Expr>,
    /// For each cell, 1 if a piece may be placed there.
    pub open: Vec<Expr>,
    /// For each side and cell, the pieces that placing there would flip. Only that of the side to move is up to date.
    pub flips: BySide<Vec<Expr>>,
    /// 1 in the middle of a chain.
    pub again: Expr,
    /// 1 if the side that would move next has to pass.
    pub passed: Expr,
    /// 1 while a forced move exists.
    forced: Expr,
    /// 1 if the side that would move next cannot, nor, where that side may pass, the other. Not inherited.
    pub stuck: Expr,
}

/// What one side could do if it were its turn.
struct Freedom {
    /// For each cell: 1 if its piece has a move, and 2 if it has a forced one.
    moves: Vec<Expr>,
    /// The greatest of those.
    most: Expr,
    /// For each cell, positive if a piece may be placed there.
    places: Vec<Expr>,
    any: Expr,
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, landing: &Landing) -> Offer {
    let (log, passes) = (wires.log, wires.game.rules.pass);
    let note = "What a side could do next. --can is 1 for a piece with a move, and 2 if that move is forced.";
    let freedom = BySide::from_fn(|side| {
        // Unless it may have to move again, the side that has just moved needs no gates, and they stay at 0.
        let wiring = if passes { Wiring::new(Topic::Turns, PLAY) } else { wires.after(Topic::Turns, !side) };
        graph.block(wiring.note(note), |gates| Freedom::of(gates, wires, side))
    });
    let note = "Who moves next, which pieces may move, and which cells are open.";
    graph.block(Wiring::new(Topic::Turns, PLAY).note(note), |gates| {
        let again = gates.publish("again", landing.again.clone());
        let can_move = |is_mover: bool| {
            let of = |side: Side| Log::is(log.side, if is_mover { side } else { !side }) * freedom[side].any.clone();
            Expr::any(Side::BOTH.map(of))
        };
        let passed = can_move(false).negated() * can_move(true) * again.clone().negated() * i32::from(passes);
        let passed = gates.publish("passed", passed);
        gates.graph.expose(passed.clone() + again.clone());
        gates.set(
            log.next,
            log.side.get() * (Expr::any([again.clone() * landing.resumes.clone().negated(), passed.clone()]) * 2 - 1),
        );

        // Otherwise the gates of the side that is not next are all 0. Counts of flips are inherited, and so are not.
        let is_next = BySide::from_fn(|side| match passes || wires.game.rules.flips() {
            true => gates.bind(format_args!("{side}-is-next"), Log::is(log.next, side)),
            false => 1.into(),
        });
        let of_the_next =
            |value: &dyn Fn(Side) -> Expr| Expr::sum(Side::BOTH.map(|side| is_next[side].clone() * value(side)));
        let placing =
            gates.bind("placing", Expr::any(Side::BOTH.map(|side| Log::is(log.next, side) * wires.is_placing(side))));
        let placing = if wires.game.rules.supply().is_some() { placing } else { wires.is_placing(Side::X) };
        let has_forced_moves = wires.game.rules.jumps().any(|jump| jump.forced);
        let forced = of_the_next(&|side| freedom[side].most.clone()).reaches(2) * i32::from(has_forced_moves);
        let forced = gates.publish("forced", forced);
        let is_free = gates.bind("is-free", again.clone().negated() * placing.clone().negated());
        let cells = wires.game.grid().cells();
        let movable = cells.clone().map(|cell| {
            let can = (of_the_next(&|side| freedom[side].moves[cell.index()].clone()) - forced.clone()).positive();
            let held = landing.here[cell.index()].clone() * again.clone();
            gates.publish(
                wires.name("movable", cell),
                Expr::any([can * is_free.clone(), held]) * i32::from(wires.pieces.is_in_play(cell)),
            )
        });
        let movable = movable.collect_vec();
        let open = cells.map(|cell| {
            let can = of_the_next(&|side| freedom[side].places[cell.index()].clone()).positive();
            gates.publish(wires.name("open", cell), can * placing.clone())
        });
        let open = open.collect_vec();
        let stuck = Expr::any(Side::BOTH.map(|side| freedom[side].any.clone())).negated();
        Offer {
            movable,
            open,
            flips: BySide::from_fn(|side| freedom[side].places.clone()),
            again,
            passed,
            forced,
            stuck,
        }
    })
}

impl Freedom {
    fn of(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side) -> Self {
        let (pieces, cells) = (&wires.pieces, wires.game.grid().cells());
        let sliding = loops::can_capture(gates, wires, side);
        let moves = cells.clone().map(|cell| {
            let routes = wires.routes[side].iter().filter(|route| route.from == Some(cell));
            let open = routes.map(|route| route.is_open(pieces) * (1 + i32::from(route.precedence.forced)));
            let can = pieces.owned(side, cell) * Expr::any(open.chain([sliding[cell.index()].clone()]));
            gates.bind(wires.name(format_args!("can-{side}"), cell), can)
        });
        let moves = moves.collect_vec();
        let places = cells.map(|cell| Self::placing(gates, wires, side, cell)).collect_vec();
        let most = gates.bind(format_args!("most-{side}"), Expr::any(moves.iter().cloned()));
        let placing = wires.is_placing(side);
        let any = placing.clone() * Expr::any(places.iter().cloned()) + placing.negated() * most.clone();
        Self { moves, most, places, any: gates.bind(format_args!("{side}-can-move"), any.positive()) }
    }

    fn placing(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side, cell: Cell) -> Expr {
        let route = wires.routes[side].iter().find(|route| (route.from, route.to) == (None, cell));
        let Some(is_open) = route.map(|route| route.is_open(&wires.pieces)) else { return 0.into() };
        let name = wires.name(format_args!("gain-{side}"), cell);
        if !wires.game.rules.flips() {
            return is_open;
        }
        let flipped = flips::count(gates, wires, side, cell);
        gates.publish(name, is_open * flipped)
    }
}

impl Offer {
    /// 1 if a movable piece may make a move of this kind now.
    pub fn allows(&self, precedence: Precedence) -> Expr {
        let (again, forced) = (self.again.clone(), self.forced.clone());
        let is_unforced = if precedence.forced { 1.into() } else { forced.negated() };
        match precedence.chain {
            true if precedence.forced => 1.into(),
            true => is_unforced.at_least(again),
            false => is_unforced * again.negated(),
        }
    }

    pub fn switches(&self, game: &Game) -> Vec<Switch> {
        let on = |flags: &[Expr], effect: Switched| {
            game.grid().cells().filter_map(|cell| Switch::on(&flags[cell.index()], [1], cell, effect)).collect_vec()
        };
        [on(&self.movable, Switched::Liftable), on(&self.open, Switched::Open)].concat()
    }
}
