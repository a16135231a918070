//! Finds the pieces that a ply has changed, so that the look can set them in motion. No logic reads any of this.

use itertools::{Itertools, iproduct};

use super::Machine;
use super::classes::{CHOOSE, SCENE};
use super::log::{number, sign};
use super::roster::Roster;
use crate::css::{Item, Items, Rule, Selector, StyleTest};
use crate::game::{Cell, Side};

pub(super) fn arriving(piece: Rule) -> Rule {
    piece.set("animation", "arrive var(--travel) var(--setting-off) backwards").set("z-index", 1)
}

pub(super) fn rules(machine: &Machine) -> Items {
    let (grid, is_followed) = (machine.game.grid(), Roster::of(machine).follows_pieces());
    let cells = machine
        .pieces()
        .map(|(_, _, cell)| cell)
        .chain(machine.shared_cells())
        .filter(|_| !is_followed)
        .sorted()
        .dedup()
        .collect_vec();
    let piece = |cell: Cell| Selector::new().class(SCENE).child().class(grid.name(cell));
    let when = |property: String, values: Vec<i32>, rule: Rule| Item::StyleQuery {
        tests: vec![StyleTest { property, values }],
        rule,
    };
    let arrives = |&cell: &Cell| {
        when(machine.graph.property(machine.log.at), vec![number(cell)], arriving(Rule::new([piece(cell)])))
    };
    let note = (!cells.is_empty()).then(|| Item::Comment("The piece on the move's cell arrives.".into()));
    let mut items = note.into_iter().chain(cells.iter().map(arrives)).collect_vec();
    if machine.game.traits.turns_pieces {
        let before = |cell: Cell| format!("--was-{}", grid.name(cell));
        let code = |cell: Cell| format!("var({})", machine.graph.property(machine.parts.cells[cell.index()]));
        let ranks = if machine.game.has_kings() { 1..=2 } else { 1..=1 };
        let flips = |(side, &cell): (Side, &Cell)| {
            let rule = Rule::new([piece(cell).attribute("data-mark", side)])
                .set("--front", format!("var(--{side})"))
                .set("--back", format!("var(--{})", !side))
                .set("--face", "var(--front)")
                .set("color", "var(--face)");
            let theirs = ranks.clone().map(|rank| rank * sign(!side)).collect();
            when(before(cell), theirs, rule.set("animation", "flip var(--turnover) var(--pause) backwards"))
        };
        items.push(Item::Comment("A piece flips if its cell held one of the other side before the move.".into()));
        let copies = cells.iter().map(|&cell| (before(cell), code(cell)));
        items.push(Item::Rule(Rule::new([Selector::new().class(CHOOSE)]).set_all(copies)));
        items.extend(iproduct!(Side::BOTH, &cells).map(flips));
    }
    Items(items)
}
