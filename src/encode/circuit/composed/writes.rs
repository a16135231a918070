//! Puts a move on the board: a style query for each cell that it can leave, leap or land on.

use itertools::Itertools;

use super::super::log::{number, sign};
use super::super::wiring::{CHOOSE, PLAY, Topic, Wiring};
use super::moves::{flips, jump};
use super::pattern::{Fact, Pattern};
use super::{Wires, action, pieces};
use crate::game::{Cell, Position, Rank, Side};
use crate::gates::{Expr, Graph, Var};

/// Where the piece came to rest.
pub(super) struct Landing {
    /// For each cell, 1 if it is that one.
    pub here: Vec<Expr>,
    /// 1 if the piece must jump on.
    pub again: Expr,
    /// 1 at a start in the middle of a chain, where the side to move is the one that jumps.
    pub resumes: Expr,
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, start: &Position) -> Landing {
    let (game, log, codes) = (wires.game, wires.log, &wires.pieces.codes);
    // The piece as it was before the move: its code if it was on the board, else 0.
    let carried = graph.local("carried", 0);
    vacate(graph, wires, carried);
    if game.rules.flips() {
        flips::write(graph, wires);
    }
    let placed = log.side.get() * pieces::size(game.rules.placing().map(|(_, rank)| rank));
    let arriving = match game.has_kings() && game.rules.moves_pieces() {
        true if game.rules.placing().is_none() => carried.get(),
        true => (carried.get() + wires.action.get().equals(action::PLACE) * placed).at_least(-2).at_most(2),
        false => placed,
    };
    let arriving = graph.block(Wiring::new(Topic::Marks, PLAY).note("The code of the piece that lands."), |gates| {
        gates.bind("arriving", arriving)
    });
    let here = game.grid().cells().map(|cell| graph.local(wires.name("landed", cell), 0)).collect_vec();
    let can_go_on = graph.local("can-go-on", 0);
    let note = match game.rules.chains() {
        true => "The move fills its cell. --landed marks it, and --can-go-on is 1 if the piece has another jump.",
        false => "The move fills its cell.",
    };
    for cell in wires.cells_in_play() {
        let crowned = Side::BOTH.into_iter().fold(arriving.clone(), |code, side| {
            let king = log.side.get() * pieces::size(Some(Rank::King));
            match game.rules.crown && game.terrain.is_far_row(side, cell) {
                true if side == Side::X => code.at_least(king),
                true => code.at_most(king),
                false => code,
            }
        });
        let writes = [
            (codes[cell.index()], crowned),
            (here[cell.index()], 1.into()),
            (can_go_on, goes_on(wires, cell, carried)),
        ];
        let wiring = Wiring::new(Topic::Marks, PLAY).when_is(log.at, number(cell)).note(note);
        graph.assign(wiring, writes.into_iter().filter(|(_, value)| *value != 0.into()));
    }
    // A start in the middle of a chain holds its piece as if it had just landed.
    let holds_at_start = |is_held: bool| wires.has_moved().negated() * i32::from(is_held);
    let is_here = |cell: Cell| Expr::any([here[cell.index()].get(), holds_at_start(start.jumping == Some(cell))]);
    let again = can_go_on.get() * jump::was_made(wires) * i32::from(game.rules.chains());
    Landing {
        here: game.grid().cells().map(is_here).collect(),
        again: Expr::any([again, holds_at_start(start.jumping.is_some())]),
        resumes: holds_at_start(start.jumping.is_some()),
    }
}

fn vacate(graph: &mut Graph<Wiring>, wires: &Wires<'_>, carried: Var) {
    let over = graph.state("over", -1);
    let wiring = Wiring::new(Topic::Marks, CHOOSE).note("The cell that a jump passes over.");
    graph.assign(wiring, [(over, jump::cell_leapt(wires))]);
    for [one, other] in [wires.from, wires.log.at, over].into_iter().array_combinations() {
        graph.distinguish(one, other);
    }
    let emptying = |var: Var, cell: Cell, note: &'static str| {
        let wiring = Wiring::new(Topic::Marks, PLAY).when_is(var, number(cell)).note(note);
        // Flips write whole rays, so the two kinds of move must be seen to exclude each other.
        if wires.game.rules.flips() { wiring.when_in(wires.action, action::STEP..=action::LAST) } else { wiring }
    };
    for cell in wires.cells_in_play().filter(|_| wires.game.rules.moves_pieces()) {
        let code = wires.pieces.codes[cell.index()];
        let writes = [(code, 0.into()), (carried, graph.previous(code))];
        graph.assign(emptying(wires.from, cell, "The move empties the cell that its piece left."), writes);
    }
    let leapt = Side::BOTH.into_iter().flat_map(|side| &wires.routes[side]).filter_map(|route| route.over);
    for cell in leapt.sorted().dedup() {
        let wiring = emptying(over, cell, "A jump empties the cell that it passed over.");
        graph.assign(wiring, [(wires.pieces.codes[cell.index()], 0.into())]);
    }
}

/// 1 if the piece that has landed on `cell` has a chaining jump, and was not crowned there.
fn goes_on(wires: &Wires<'_>, cell: Cell, carried: Var) -> Expr {
    Expr::any(Side::BOTH.map(|side| {
        let is_far = wires.game.rules.crown && wires.game.terrain.is_far_row(side, cell);
        let kept_its_rank = if is_far { (carried.get() * sign(side)).reaches(2) } else { 1.into() };
        let own = Pattern::new([(cell, Fact::Owned(side))]);
        let open = jump::onward(wires, side, cell).map(|route| route.is_open(&wires.pieces));
        wires.pieces.show(&own) * kept_its_rank * Expr::any(open)
    }))
}
