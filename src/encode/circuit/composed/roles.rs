//! Which side of the rules each seat plays.
//!
//! Under `rules.first`, whoever starts takes the opening side. All that the look reads goes on naming seats, and the
//! gates of the rules multiply by `--seating` to get from a seat to its side.

use itertools::Itertools;

use super::super::log::{Log, sign};
use super::super::wiring::{CHOOSE, LOG, Topic, When, Wiring};
use crate::game::{BySide, Game, Side};
use crate::gates::{Expr, Gates, Graph, Var};
use crate::spec::First;

#[derive(Clone)]
pub(super) struct Roles {
    /// −1 where the seats have traded their pieces, else 1.
    pub pieces: Expr,
    /// The same for their rules. Even rules need no trading.
    pub rules: Expr,
    /// As `--side` and `--next`, for sides of the rules.
    pub mover: Var,
    pub next: Var,
    /// The sides that each seat may come to play.
    pub of: BySide<Vec<Side>>,
}

impl Roles {
    pub fn new(graph: &mut Graph<Wiring>, log: &Log, game: &Game) -> Self {
        let factor = |first: Side| if game.is_swapped(first) { -1 } else { 1 };
        let pieces = if log.play.first == First::Choose && game.opener.is_some() {
            let seating = graph.state("seating", factor(Side::O));
            let note = "--seating is -1 where the seats trade, so that whoever starts plays the side that opens.";
            graph.assign(
                Wiring::new(Topic::Turns, LOG).when(When::XStarts).note(note),
                [(seating, factor(Side::X).into())],
            );
            seating.get()
        } else {
            factor(log.play.first.sides()[0]).into()
        };
        let rules = if game.traits.is_even { 1.into() } else { pieces.clone() };
        let [mover, next] = match game.opener.filter(|_| rules != 1.into()) {
            Some(opener) => {
                let [mover, next] = [graph.state("role", sign(!opener)), graph.state("next-role", 0)];
                let note = "--role and --next-role are --side and --next as the rules name the sides.";
                graph.assign(Wiring::new(Topic::Turns, CHOOSE).note(note), [(mover, next.get())]);
                [mover, next]
            }
            None => [log.side, log.next],
        };
        let starts = log.play.first.sides().iter().map(|&first| game.start(first)).collect_vec();
        let of = BySide::from_fn(|seat| starts.iter().map(|start| start.role(seat)).unique().collect());
        Self { pieces, rules, mover, next, of }
    }

    pub fn may_trade(&self) -> bool {
        self.rules != 1.into()
    }

    pub fn is_traded(&self) -> Expr {
        (-self.rules.clone()).positive()
    }

    /// For a gate that belongs to a side. Where that need not be its seat, the plain name is left to the seat.
    pub fn name(&self, stem: &str, side: Side) -> String {
        format!("{stem}-{}{side}", if self.may_trade() { "as-" } else { "" })
    }

    /// Shows the look each side's value under the name of its seat.
    pub fn show(&self, gates: &mut Gates<'_, Wiring>, stem: &str, values: BySide<Expr>) {
        for seat in Side::BOTH {
            let shown = match &values[seat] {
                Expr::Var(var) if !self.may_trade() => var.get(),
                own => gates.publish(
                    format_args!("{stem}-{seat}"),
                    self.is_traded().choose(values[!seat].clone(), own.clone()),
                ),
            };
            gates.graph.expose(shown);
        }
    }
}
