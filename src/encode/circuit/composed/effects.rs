//! What follows from a move: a style query for each cell that it can land on tests the pictures round that cell.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::log::{Log, number, sign};
use super::super::wiring::{PLAY, Topic, Wiring};
use super::pieces::{self, PieceGates};
use super::stages::then_of;
use super::{Wires, writes};
use crate::game::program::{Effect, Term};
use crate::game::{BySide, Cell, Side};
use crate::gates::{Expr, Graph, Var};

/// Where a move writes its cells. If an effect can write over that, the move only notes them.
pub(super) struct Slate {
    /// By cell: what the move has put there, with `bias` added, or 0. Empty where it writes the board itself.
    puts: Vec<Var>,
    bias: i32,
}

/// What the effects of a ply add up to.
pub(super) struct Sequel {
    /// One more than the stage that they lead to, or 0.
    pub then: Expr,
    pub points: BySide<Expr>,
}

impl Slate {
    pub fn new(graph: &mut Graph<Wiring>, wires: &Wires<'_>) -> Self {
        let effects = &wires.game.program.effects;
        let is_needed = effects.x.iter().chain(&effects.o).any(|effect| !effect.writes.is_empty());
        let cells = wires.game.grid().cells().filter(|_| is_needed);
        Self {
            puts: cells.map(|cell| graph.local(wires.name("put", cell), 0)).collect(),
            bias: pieces::largest(wires.game) + 1,
        }
    }

    /// The assignment by which a move gives a cell this code.
    pub fn write(&self, wires: &Wires<'_>, cell: Cell, code: Expr) -> (Var, Expr) {
        self.puts
            .get(cell.index())
            .map_or((wires.pieces.codes[cell.index()], code.clone()), |&put| (put, code + self.bias))
    }

    /// The code that a note gives, or without one `otherwise`.
    fn read(&self, note: Var, otherwise: Expr) -> Expr {
        let code = note.get().positive().choose(note.get() - self.bias, otherwise);
        code.at_least(1 - self.bias).at_most(self.bias - 1)
    }

    /// The codes of the board as the move has left it.
    fn board(&self, graph: &mut Graph<Wiring>, wires: &Wires<'_>) -> Vec<Expr> {
        let codes = wires.pieces.codes.iter().copied();
        if self.puts.is_empty() {
            return codes.map(Var::get).collect();
        }
        let before = codes.map(|code| graph.previous(code)).collect_vec();
        let note = "A move notes what it has --put on a cell. --made is the board after that, and before any effect.";
        graph.block(Wiring::new(Topic::Marks, PLAY).note(note), |gates| {
            let made = |cell: Cell| {
                gates.bind(wires.name("made", cell), self.read(self.puts[cell.index()], before[cell.index()].clone()))
            };
            wires.game.grid().cells().map(made).collect()
        })
    }
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, slate: &Slate) -> Sequel {
    let (game, log, made) = (wires.game, wires.log, slate.board(graph, wires));
    // Each effect is seen as one of `x`, so that one block can serve both sides.
    let seen = PieceGates::of_codes(game, made.iter().map(|code| code.clone() * log.side));
    let hits = game.grid().cells().map(|cell| graph.local(wires.name("hit", cell), 0)).collect_vec();
    let (then, points) = (graph.local("effect-then", 0), graph.local("effect-points", 0));
    for at in wires.cells_in_play() {
        let by_side = BySide::from_fn(|side| {
            let is_possible =
                |it: &&Effect| it.needs.facts().all(|(cell, contents)| game.possible(cell).meets(contents));
            let own = game.program.effects_at(side, at).iter().filter(is_possible);
            own.map(|effect| if side == Side::X { effect.clone() } else { effect.turned() }).collect_vec()
        });
        let movers = if by_side.x == by_side.o { vec![None] } else { Side::BOTH.map(Some).into() };
        for mover in movers {
            let wiring = Wiring::new(Topic::Marks, PLAY).when_is(log.at, number(at));
            let wiring = mover.into_iter().fold(wiring, |wiring, side| wiring.when_is(wires.roles.mover, sign(side)));
            let note =
                "An effect is --due if its picture lies over the move's cell. --hit notes what it writes on a cell.";
            graph.block(wiring.note(note), |gates| {
                let effects = &by_side[mover.unwrap_or(Side::X)];
                let due = effects.iter().map(|effect| gates.bind("due#", seen.show(&effect.needs))).collect_vec();
                let mut written = BTreeMap::<Cell, Expr>::new();
                let all = effects
                    .iter()
                    .zip(&due)
                    .flat_map(|(it, is_due)| it.writes.iter().map(move |&write| (write, is_due)));
                for ((cell, square), is_due) in
                    all.sorted_by_key(|((_, square), _)| Effect::precedence(*square, Side::X))
                {
                    let code = writes::code_of(wires, Side::X, Term::Put(square), &Expr::FALSE, &Expr::FALSE);
                    let lesser = written.remove(&cell).unwrap_or(Expr::FALSE);
                    written.insert(cell, is_due.clone().choose(code + slate.bias, lesser));
                }
                let each = |value: fn(&Effect) -> i32| {
                    effects.iter().zip(&due).map(move |(it, is_due)| is_due.clone() * value(it))
                };
                let sums =
                    [(then, Expr::any(each(|it| then_of(it.then)))), (points, Expr::sum(each(|it| it.points.into())))];
                let all = written.into_iter().map(|(cell, code)| (hits[cell.index()], code)).chain(sums);
                all.filter(|(_, value)| !value.is_false()).for_each(|(var, value)| gates.set(var, value));
            });
        }
    }
    let cells = wires.cells_in_play().filter(|_| !slate.puts.is_empty());
    let board =
        cells.map(|it| (wires.pieces.codes[it.index()], slate.read(hits[it.index()], made[it.index()].clone())));
    graph.assign(Wiring::new(Topic::Marks, PLAY).note("The board after the effects."), board);
    let any = |test: fn(&Effect) -> bool| game.program.effects.x.iter().chain(&game.program.effects.o).any(test);
    let points = points.get().only_if(any(|effect| effect.points > 0));
    Sequel {
        then: then.get().only_if(any(|effect| effect.then.is_some())),
        points: BySide::from_fn(|side| Log::is(wires.roles.mover, side) * points.clone()),
    }
}
