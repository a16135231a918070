//! The runs of inputs and pieces that every ply of a circuit repeats, rendered once.

use askama::Template;
use itertools::Itertools;

use super::text;
use crate::encode::circuit::classes::CELLS;
use crate::encode::circuit::{Grouping, Machine, column_class, row_class};
use crate::game::{Cell, Rank, Side};
use crate::spec::Spec;

#[derive(Template)]
#[template(path = "inputs.html")]
struct Inputs<'a> {
    /// The name of a radio group; checkboxes need none, which makes every ply the same bytes.
    group: Option<String>,
    inputs: &'a [Input],
}

struct Input {
    class: String,
    label: String,
    checked: bool,
}

#[derive(Template)]
#[template(path = "cells.html")]
struct Cells<'a> {
    row: Option<String>,
    inputs: Inputs<'a>,
}

#[derive(Template)]
#[template(path = "scene.html")]
struct Scene<'a> {
    pieces: &'a [(Side, bool, Input)],
}

pub struct Markup {
    pub picks: String,
    pub pieces: String,
    lifts: Vec<Input>,
    rows: Vec<Input>,
}

impl Markup {
    pub fn new(spec: &Spec, machine: &Machine) -> Self {
        let grid = spec.game.grid();
        let named = |cell, word: &str| {
            let class = grid.name(cell);
            Input { label: format!("{word} {class}"), class, checked: false }
        };
        let piece = |(side, rank, cell): (Side, Rank, Cell)| {
            let king = (rank == Rank::King).then(|| spec.text.get("king"));
            (side, king.is_some(), named(cell, &[spec.text.get(&side.to_string())].into_iter().chain(king).join(" ")))
        };
        let pieces = machine.pieces().map(piece).collect_vec();
        let row = |row: i32| Input {
            class: row_class(grid, row),
            label: format!("{} {}", spec.text.get("row"), grid.rank(row)),
            checked: machine.grouping() == Grouping::Rows { first: row },
        };
        Self {
            picks: picks(spec, machine),
            pieces: text(&Scene { pieces: &pieces }),
            lifts: machine.lifts().map(|cell| named(cell, spec.text.get("piece"))).collect(),
            rows: (0..grid.rows).map(row).collect(),
        }
    }

    pub fn lifts(&self, ply: usize) -> String {
        text(&Inputs { group: Some(format!("p{ply}")), inputs: &self.lifts })
    }

    pub fn rows(&self, ply: usize) -> String {
        text(&Inputs { group: Some(format!("r{ply}")), inputs: &self.rows })
    }
}

/// The inputs that make a move.
fn picks(spec: &Spec, machine: &Machine) -> String {
    let (grid, grouping) = (spec.game.grid(), machine.grouping());
    let falls = spec.game.terrain.topology.gravity && !machine.draws_positions();
    let pick = |&cell: &Cell| {
        let (name, column) = (grid.name(cell), grid.column(cell));
        let label = if falls { format!("{} {}", spec.text.get("column"), grid.file(column)) } else { name.clone() };
        let class = match grouping {
            Grouping::Rows { .. } => format!("{name} {}", column_class(grid, column)),
            Grouping::Loose | Grouping::Targets => name,
        };
        Input { class, label, checked: false }
    };
    let picks = machine.inputs().iter().map(pick).collect_vec();
    let checkboxes = |inputs| Inputs { group: None, inputs };
    match grouping {
        Grouping::Loose => text(&checkboxes(&picks)),
        Grouping::Targets => text(&Cells { row: None, inputs: checkboxes(&picks) }),
        Grouping::Rows { first } => {
            let rows = picks.chunks(grid.columns as usize).zip(0..).cycle().skip(first as usize);
            let row = |(inputs, row)| text(&Cells { row: Some(row_class(grid, row)), inputs: checkboxes(inputs) });
            rows.take(grid.rows as usize).map(row).collect()
        }
    }
}
