//! Wiring as selectors and style queries.

use itertools::Itertools;

use super::classes::{
    CELLS, CHOOSE, CLOCK, DIALOG, IMAGINED, LOG, PICK, PLAY, REAL, ROWS, SCENE, SEED, SHARED, START, TRY, VALUES, VIEW,
};
use super::log::number;
use super::roster::{self, Roster};
use super::wiring::{Phase, Stage, Switch, Switched, Topic, When, Wiring};
use super::{Grouping, Machine, comments, motion};
use crate::css::{Item, Items, Rule, Selector, StyleTest};
use crate::game::{Cell, Grid, Rank, Square};
use crate::gates::{Block, Test};

/// What the circuit leaves to the template, in the order of the sheet.
pub struct CircuitRules {
    pub cells: Items,
    pub turns: Items,
    pub marks: Items,
    pub motion: Items,
    pub replies: Items,
    pub verdicts: Items,
    pub keyboard: Items,
    pub gates: Items,
}

impl CircuitRules {
    pub fn new(machine: &Machine) -> Self {
        let (registrations, initial) = machine.graph.registrations();
        let start = Item::Rule(Rule::new([Selector::new().class("game")]).set_all(initial));
        let mut marks = blocks(machine, Topic::Marks);
        marks.0.extend(comments::with_reminders([roster::lift_rules(machine), roster::piece_rules(machine)].concat()));
        let is_followed = Roster::of(machine).follows_pieces();
        let by_cell = machine.parts.switches.iter().filter(|on| match on.effect {
            Switched::Liftable => false,
            Switched::Piece(..) | Switched::Lit => !is_followed,
            _ => true,
        });
        for (effect, switches) in &by_cell.sorted_by_key(|on| on.effect).chunk_by(|on| on.effect) {
            let rules = [Item::Comment(purpose(effect))].into_iter().chain(switches.map(|on| switch(machine, on)));
            marks.0.extend(comments::with_reminders(rules));
        }
        Self {
            cells: cells(machine),
            turns: blocks(machine, Topic::Turns),
            marks,
            motion: Items(comments::with_reminders(motion::rules(machine).0)),
            replies: blocks(machine, Topic::Replies),
            verdicts: blocks(machine, Topic::Verdicts),
            keyboard: row_jumps(machine),
            gates: Items([start].into_iter().chain(comments::with_headings(registrations)).collect()),
        }
    }
}

impl Machine {
    /// The gates of the panel.
    pub fn explaining_rules(&self) -> Items {
        blocks(self, Topic::Explain)
    }

    /// One of the rules by which an input names the move, as an example.
    pub fn an_input_rule(&self) -> Option<String> {
        let is_picked = |when: &When| matches!(when, When::Picked(_) | When::PickedColumn(_));
        let block = self.graph.blocks().iter().find(|block| block.placement.when.iter().any(is_picked))?;
        Some(item(self, block).to_string())
    }
}

fn blocks(machine: &Machine, topic: Topic) -> Items {
    let mut items = Vec::new();
    let mut last_note = None;
    for block in machine.graph.blocks().iter().filter(|block| block.placement.topic == topic) {
        let note = block.placement.note.filter(|&note| last_note.replace(note) != Some(note));
        let comment = note.into_iter().chain(block.placement.label.as_deref()).join("\n");
        items.extend((!comment.is_empty()).then_some(Item::Comment(comment)));
        items.push(item(machine, block));
    }
    Items(comments::with_reminders(items))
}

fn item(machine: &Machine, block: &Block<Wiring>) -> Item {
    let selectors = block.placement.stages.iter().map(|&stage| selector(machine, stage, &block.placement.when));
    let (mut declarations, mut tests) = (machine.graph.declarations_of(block), block.placement.tests.clone());
    // A radio belongs to a piece, so no selector knows its cell. Such a block's gates are 0 unless --held is that cell.
    for when in &block.placement.when {
        let When::Lifted(cell) = *when else { continue };
        let apart = format!("(var(--held) - {})", number(cell));
        declarations.iter_mut().for_each(|(_, it)| *it = format!("calc({it} * clamp(0, 1 - {apart} * {apart}, 1))"));
        tests.push(Test { var: machine.log.state, values: vec![Phase::Person.code()] });
    }
    let rule = comments::with_meanings(Rule::new(selectors).set_all(declarations));
    let item = match machine.graph.query(&tests) {
        tests if tests.is_empty() => Item::Rule(rule),
        tests => Item::StyleQuery { tests, rule },
    };
    // A browser styles an element to learn that it is not displayed, so the computer's gates wait for its clock.
    let has = |when: When| block.placement.when.contains(&when);
    if !has(When::NothingPicked) || has(When::Imagined) || !machine.has_a_computer() {
        return item;
    }
    let test = StyleTest { property: machine.graph.property(machine.log.state), values: vec![Phase::Computer.code()] };
    Item::OnceSized { test, item: item.into() }
}

fn selector(machine: &Machine, stage: Stage, conditions: &[When]) -> Selector {
    let grid = machine.game.grid();
    let holding = |group: &str, input: Selector| Selector::new().class(group).has(vec![input]);
    let child = |class: &str| Selector::new().child().class(class);
    let picks = if machine.grouping() == Grouping::Loose { Selector::new() } else { child(CELLS) }.child();
    let before = conditions.iter().find_map(|when| match *when {
        When::Opponent(opponent) => Some(Selector::new().id(opponent).checked()),
        When::XStarts => Some(Selector::new().id("first-o").unchecked()),
        When::Seed(seed) => Some(holding(DIALOG, child(START).child().class(format!("{SEED}-{seed}")).checked())),
        When::Picked(cell) => Some(holding(PICK, picks.clone().class(grid.name(cell)).checked())),
        When::Promoted(rank) => Some(holding(PICK, picks.clone().class(promotion_class(rank)).checked())),
        When::PickedRow(row) => Some(holding(PICK, picks.clone().class(row_class(grid, row)).checked())),
        When::PickedColumn(column) => Some(holding(PICK, picks.clone().class(column_class(grid, column)).checked())),
        When::Mover(_) | When::Lifted(_) | When::NothingPicked | When::Imagined | When::Real | When::Branch(_) => None,
    });

    let tag = conditions.iter().find_map(|when| match when {
        When::Imagined => Some(IMAGINED),
        When::Real => Some(REAL),
        _ => None,
    });
    let after = |before: Option<Selector>, class: &str| {
        tag.into_iter().fold(before.unwrap_or_default().later(), Selector::tag).class(class)
    };
    let element = match stage {
        Stage::Log => after(before, LOG),
        Stage::Choose => after(before, CHOOSE),
        Stage::Play => after(before, PLAY),
        Stage::Clock => after(before, CLOCK),
        Stage::View => after(before, VIEW),
        Stage::Values => after(before, VALUES),
        // Once the move is made, nothing reads these gates.
        Stage::Aim => after(before, CELLS).unless(Selector::new().has(vec![Selector::new().child().checked()])),
    };
    conditions.iter().fold(element, |element, when| match when {
        When::Mover(side) => element.class(side),
        When::Branch(number) => element.class(format!("{TRY}-{number}")),
        _ => element,
    })
}

/// The class of the input that chooses a promotion.
fn promotion_class(rank: Rank) -> String {
    format!("to-{}", String::from_iter(rank.letter()))
}

/// The class of a row's inputs, and of the radio that jumps to it.
pub fn row_class(grid: Grid, row: i32) -> String {
    format!("rank-{}", grid.rank(row))
}

/// The class of a column's inputs. With `:nth-child()` in its place, Firefox takes seconds to load the page.
pub fn column_class(grid: Grid, column: i32) -> String {
    format!("file-{}", grid.file(column))
}

fn purpose(effect: Switched) -> String {
    match effect {
        Switched::Closed => "An input that cannot be played is hidden.".into(),
        Switched::Liftable => unreachable!("the roster shows the radios"),
        Switched::Open => "An open cell shows its input.".into(),
        Switched::Step => "A cell that the lifted piece can step to shows its input.".into(),
        Switched::Capture => "A cell where the lifted piece can capture shows its input.".into(),
        Switched::Piece(side, Rank::Man | Rank::Named(_)) => {
            format!("Each piece of {side} shows where its cell holds one.")
        }
        Switched::Piece(side, Rank::King) => format!("Each king of {side} shows where its cell holds one."),
        Switched::Shared => "Each shared piece shows where its cell holds one.".into(),
        Switched::Lit => "The pieces that ended the game are lit.".into(),
    }
}

fn switch(machine: &Machine, switch: &Switch) -> Item {
    let name = machine.game.grid().name(switch.cell);
    let input = |group: &str| Rule::new([Selector::new().class(group).child().class(&name)]);
    let pick = input(if machine.grouping() == Grouping::Loose { PICK } else { CELLS });
    let offered = |input: Rule| input.set("display", "var(--inputs, block)").set("visibility", "visible");
    let is_choosy = machine.game.traits.turns_pieces || machine.game.terrain.topology.gravity;
    let rule = match switch.effect {
        Switched::Closed => pick.set("visibility", "hidden"),
        Switched::Liftable => unreachable!("the roster shows the radios"),
        // Where every free cell is open, dots would say nothing.
        Switched::Open if !is_choosy => offered(pick),
        Switched::Open | Switched::Step => offered(pick).set("--dot", 1),
        Switched::Capture => offered(pick).set("--capture", "dashed"),
        Switched::Piece(side, rank) => {
            let (mark, king) = (Selector::new().class(&name).attribute("data-mark", side), "data-king");
            let mark = match rank {
                Rank::King => mark.with_attribute(king),
                Rank::Man if machine.game.has_kings() => mark.unless(Selector::new().with_attribute(king)),
                Rank::Man | Rank::Named(_) => mark,
            };
            Rule::new([mark]).set("display", "block")
        }
        Switched::Shared => {
            Rule::new([Selector::new().class(&name).attribute("data-mark", SHARED)]).set("display", "block")
        }
        Switched::Lit => input(SCENE).set("--lit", 1),
    };
    Item::StyleQuery { tests: machine.graph.query(&[Test { var: switch.var, values: switch.values.clone() }]), rule }
}

/// Places the marks of a line game's start position, which no ply draws.
fn cells(machine: &Machine) -> Items {
    let (start, grid) = (&machine.game.start, machine.game.grid());
    let placed = |&cell: &Cell| !machine.draws_positions() && matches!(start[cell], Square::Mark(_));
    let rule = |cell: Cell| {
        let named = Selector::new().class(grid.name(cell));
        Item::Rule(Rule::new([named]).set("--column", grid.column(cell)).set("--row", grid.row(cell)))
    };
    Items(grid.cells().filter(placed).map(rule).collect())
}

fn row_jumps(machine: &Machine) -> Items {
    let Grouping::Rows { first } = machine.grouping() else { return Items::default() };
    let grid = machine.game.grid();
    let rule = |row: i32| {
        let focused = Selector::new().child().class(row_class(grid, row)).focused();
        // The legend and the radios are the first two children.
        let skipped = 2 + (row - first).rem_euclid(grid.rows) as usize;
        let rows = Selector::new().class(ROWS).has(vec![focused]);
        Item::Rule(Rule::new([rows.later().class(CELLS).among_first(skipped)]).set("visibility", "hidden"))
    };
    Items((0..grid.rows).filter(|&row| row != first).map(rule).collect())
}
