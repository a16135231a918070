//! Wiring as selectors and style queries.

use itertools::Itertools;

use super::Machine;
use super::wiring::{Stage, Switch, Switched, Topic, When, Wiring};
use crate::circuit::Block;
use crate::css::{Item, Items, Rule, Selector};
use crate::game::{Cell, Grid, Square};

/// What the circuit leaves to the template, in the order of the sheet.
pub struct CircuitRules {
    pub cells: Items,
    pub turns: Items,
    pub marks: Items,
    pub replies: Items,
    pub verdicts: Items,
    pub keyboard: Items,
    pub gates: Items,
}

impl CircuitRules {
    pub fn new(machine: &Machine) -> Self {
        let (registrations, initial) = machine.circuit.registrations();
        let start = Item::Rule(Rule::new([Selector::new().class("game")]).set_all(initial));
        let mut marks = blocks(machine, Topic::Marks);
        marks.0.push(Item::Comment("What the position shows and offers on each cell.".into()));
        marks.0.extend(machine.parts.switches.iter().sorted_by_key(|on| on.effect).map(|on| switch(machine, on)));
        Self {
            cells: cells(machine),
            turns: blocks(machine, Topic::Turns),
            marks,
            replies: blocks(machine, Topic::Replies),
            verdicts: blocks(machine, Topic::Verdicts),
            keyboard: row_jumps(machine),
            gates: Items([start].into_iter().chain(registrations).collect()),
        }
    }
}

fn blocks(machine: &Machine, topic: Topic) -> Items {
    let mut items = Vec::new();
    let mut last_note = None;
    for block in machine.circuit.blocks().iter().filter(|block| block.wiring.topic == topic) {
        let note = block.wiring.note.filter(|&note| last_note.replace(note) != Some(note));
        items.extend(note.map(|note| Item::Comment(note.into())));
        items.push(item(machine, block));
    }
    Items(items)
}

fn item(machine: &Machine, block: &Block<Wiring>) -> Item {
    let selectors = block.wiring.stages.iter().map(|&stage| selector(machine.game.grid(), stage, &block.wiring.when));
    let rule = Rule::new(selectors).set_all(machine.circuit.declarations_of(block));
    let query = block.wiring.when.iter().find_map(|when| match when {
        When::Is(var, values) => Some((machine.circuit.property(*var), values.clone())),
        _ => None,
    });
    match query {
        Some((property, values)) => Item::StyleQuery { property, values, rule },
        None => Item::Rule(rule),
    }
}

fn selector(grid: Grid, stage: Stage, conditions: &[When]) -> Selector {
    let holding = |group: &str, input: Selector| Selector::new().class(group).has(vec![input.checked()]);
    let cell = |cell: Cell| Selector::new().child().class(grid.name(cell));
    let lifting = |cell: Cell| Selector::new().child().class("lift").child().class(grid.name(cell));
    let before = conditions.iter().find_map(|when| match when {
        When::Opponent(opponent) => Some(Selector::new().id(opponent).checked()),
        When::XStarts => Some(Selector::new().id("first-o").unchecked()),
        When::Seed(seed) => {
            Some(holding("dialog", Selector::new().child().class("start").child().class(format!("seed-{seed}"))))
        }
        When::Lifted(lifted) => Some(holding("pick", lifting(*lifted))),
        When::Picked(picked) => Some(holding("pick", cell(*picked))),
        When::Mover(_) | When::Is(..) => None,
    });
    let after = |class: &str| before.clone().unwrap_or_default().later().class(class);
    let element = match stage {
        Stage::Log => after("log"),
        Stage::Choose => after("choose"),
        Stage::Play => after("play"),
        // Earlier fieldsets are restyled at every click, and must fail these two tests before any other.
        Stage::Aim => {
            let lifted = holding("pick", Selector::new().child().class("lift").child());
            let open = lifted.unless(Selector::new().has(vec![Selector::new().child().checked()]));
            conditions.iter().fold(open, |open, when| match when {
                When::Lifted(lifted) => open.has(vec![lifting(*lifted).checked()]),
                _ => open,
            })
        }
    };
    conditions
        .iter()
        .fold(element, |element, when| if let When::Mover(side) = when { element.class(side) } else { element })
}

fn switch(machine: &Machine, switch: &Switch) -> Item {
    let name = machine.game.grid().name(switch.cell);
    let input = |group: &str| Rule::new([Selector::new().class(group).child().class(&name)]);
    let rule = match switch.effect {
        Switched::Closed => input("pick").set("visibility", "hidden"),
        Switched::Liftable => input("lift").set("visibility", "visible").set("--held", "solid").set("--grip", "auto"),
        Switched::Step => input("pick").set("visibility", "visible"),
        Switched::Capture => input("pick").set("visibility", "visible").set("--reach", 1),
        Switched::Piece(side) => {
            Rule::new([Selector::new().class(&name).attribute("data-mark", side)]).set("display", "block")
        }
    };
    Item::StyleQuery { property: machine.circuit.property(switch.var), values: switch.values.clone(), rule }
}

/// Places the marks that the log does not: those of the start position, or all where pieces move.
fn cells(machine: &Machine) -> Items {
    let (start, grid) = (machine.game.start_board(), machine.game.grid());
    let placed = grid.cells().filter(|&cell| machine.moves_pieces() || matches!(start[cell], Square::Mark(_)));
    let rule = |cell: Cell| {
        let mark = Selector::new().class(grid.name(cell)).with_attribute("data-mark");
        Item::Rule(Rule::new([mark]).set("--column", grid.column(cell)).set("--row", grid.row(cell)))
    };
    Items(placed.map(rule).collect())
}

fn row_jumps(machine: &Machine) -> Items {
    let Some(middle) = machine.middle_row() else { return Items::default() };
    let grid = machine.game.grid();
    let rule = |row: i32| {
        let focused = Selector::new().child().class(format!("rank-{}", grid.rank(row))).focused();
        // The legend and the radios are the first two children.
        let skipped = 2 + ((row - middle).rem_euclid(grid.rows) * grid.columns) as usize;
        let rows = Selector::new().class("rows").has(vec![focused]);
        Item::Rule(Rule::new([rows.later().tag("input").among_first(skipped)]).set("visibility", "hidden"))
    };
    Items((0..grid.rows).filter(|&row| row != middle).map(rule).collect())
}
