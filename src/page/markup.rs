//! The runs of inputs and pieces that every ply of a circuit repeats, rendered once.

use askama::Template;
use itertools::Itertools;

use super::art::{Art, Figures};
use super::text;
use crate::encode::circuit::classes::{CELLS, CHOOSE, DOWN, IMAGINED, LIFT, PLAY, SHARED, TRY};
use crate::encode::circuit::roster::Roster;
use crate::encode::circuit::{Grouping, Machine, column_class, row_class};
use crate::game::{Cell, Rank, Side};
use crate::spec::{Spec, TreeShape};

#[derive(Template)]
#[template(path = "inputs.html")]
struct InputsHtml<'a> {
    /// The name of a radio group; checkboxes need none, which makes every ply the same bytes.
    group: Option<String>,
    inputs: &'a [InputTag],
}

struct InputTag {
    class: String,
    label: String,
    checked: bool,
}

#[derive(Template)]
#[template(path = "cells.html")]
struct CellsHtml<'a> {
    inputs: InputsHtml<'a>,
    /// The letter and the name of each piece that a promotion can give.
    promotions: Vec<(char, String)>,
}

#[derive(Template)]
#[template(path = "lifts.html")]
struct LiftsHtml<'a> {
    spec: &'a Spec,
    ply: usize,
    /// The class of each radio.
    radios: &'a [Option<String>],
}

#[derive(Template)]
#[template(path = "scene.html")]
struct SceneHtml {
    /// Each piece's side, whether it is a king, and any class.
    pieces: Vec<(Side, bool, Option<String>)>,
    /// Whether a crown needs an element, as the piece uses both its pseudo-elements.
    has_crowns: bool,
    /// The names of the cells that can hold a shared piece, and of the pits.
    shared: Vec<String>,
    pits: Vec<String>,
    blocks: usize,
}

#[derive(Template)]
#[template(path = "tree.html")]
struct TreeHtml {
    /// Where the sides alternate, a space and the class of the side to move.
    mover: String,
    /// Without tries, any next position follows from the best move.
    tries: u8,
    is_root: bool,
    next: String,
}

pub struct Markup<'a> {
    spec: &'a Spec,
    pub picks: String,
    pub pieces: String,
    /// What a clock holds where the computer looks ahead.
    pub tree: String,
    lifts: Vec<Option<String>>,
    rows: Vec<InputTag>,
}

impl<'a> Markup<'a> {
    pub fn new(spec: &'a Spec, machine: &Machine, art: &Art<'_>) -> Self {
        let (grid, roster) = (spec.game.grid(), Roster::of(machine));
        let pieces = match roster.follows_pieces() {
            true => roster.marks().map(|(side, rank, class)| (side, rank == Rank::King, class)).collect(),
            false => {
                machine.pieces().map(|(side, rank, cell)| (side, rank == Rank::King, Some(grid.name(cell)))).collect()
            }
        };
        let row = |row: i32| InputTag {
            class: row_class(grid, row),
            label: format!("{} {}", spec.text.get("row"), grid.rank(row)),
            checked: machine.grouping() == Grouping::Rows { first: row },
        };
        Self {
            spec,
            picks: picks(spec, machine, art.figures.as_ref()),
            pieces: text(&SceneHtml {
                pieces,
                has_crowns: art.has_strokes(),
                shared: machine.shared_cells().map(|cell| grid.name(cell)).collect(),
                pits: grid.cells().filter(|_| spec.game.program.sowing.is_some()).map(|cell| grid.name(cell)).collect(),
                blocks: spec.game.program.blocks.len(),
            }),
            tree: tree(machine),
            lifts: (1..=roster.lifts).map(|place| roster.radio_class(place)).collect(),
            rows: (0..grid.rows).map(row).collect(),
        }
    }

    pub fn lifts(&self, ply: usize) -> String {
        text(&LiftsHtml { spec: self.spec, ply, radios: &self.lifts })
    }

    pub fn rows(&self, ply: usize) -> String {
        text(&InputsHtml { group: Some(format!("r{ply}")), inputs: &self.rows })
    }
}

fn tree(machine: &Machine) -> String {
    let Some(ahead) = machine.look_ahead() else { return String::new() };
    let root = (0..=ahead.shape.0.len()).rfold(String::new(), |next, depth| {
        let mover =
            if machine.draws_positions() { String::new() } else { format!(" {}", [Side::O, Side::X][depth % 2]) };
        let tries = if depth < TreeShape::BRANCHING_LEVELS { ahead.shape.width(depth) } else { 0 };
        text(&TreeHtml { mover, tries, is_root: depth == 0, next })
    });
    format!(
        r#"<div class="scale"><div class="ticks"><div class="copy">{root}</div></div><div class="rest"></div></div>"#
    )
}

/// The inputs that make a move.
fn picks(spec: &Spec, machine: &Machine, figures: Option<&Figures>) -> String {
    let (grid, grouping) = (spec.game.grid(), machine.grouping());
    let falls = spec.game.terrain.topology.gravity && !machine.draws_positions();
    let pick = |&cell: &Cell| {
        let (name, column) = (grid.name(cell), grid.column(cell));
        let label = if falls { format!("{} {}", spec.text.get("column"), grid.file(column)) } else { name.clone() };
        let class = match grouping {
            Grouping::Rows { .. } => {
                format!("{name} {} {}", column_class(grid, column), row_class(grid, grid.row(cell)))
            }
            Grouping::Loose | Grouping::Targets => name,
        };
        InputTag { class, label, checked: false }
    };
    let picks = machine.inputs().iter().map(pick).collect_vec();
    let checkboxes = |inputs| InputsHtml { group: None, inputs };
    match grouping {
        Grouping::Loose => text(&checkboxes(&picks)),
        Grouping::Targets => {
            let promotions = figures.iter().flat_map(|it| it.promotions());
            let promotions = promotions.map(|it| (it.piece.letter(), spec.text.piece_name(&it.piece.name))).collect();
            text(&CellsHtml { inputs: checkboxes(&picks), promotions })
        }
        Grouping::Rows { first } => {
            let rows = picks.chunks(grid.columns as usize).cycle().skip(first as usize);
            let row = |inputs| text(&CellsHtml { inputs: checkboxes(inputs), promotions: Vec::new() });
            rows.take(grid.rows as usize).map(row).collect()
        }
    }
}
