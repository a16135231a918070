//! `insufficient`: too little is left for either side to win.

use schemars::JsonSchema;
use serde::Deserialize;

use super::EndPrimitive;
use crate::game::program::{Contents, Guard, Program};
use crate::game::{Cell, Side};
use crate::rules::{Ground, Misfit, Suits};

/// besides the royal pieces too little is left to win with, which draws
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct Insufficient {
    /// the names of the pieces of which one alone is too little.
    #[serde(default)]
    #[schemars(length(max = 26), extend("examples" = [["knight"]]))]
    alone: Vec<String>,
    /// the names of the pieces of which any number are too little, if all stand on one colour.
    #[serde(default)]
    #[schemars(length(max = 26), extend("examples" = [["bishop"]]))]
    on_one_colour: Vec<String>,
}

impl Insufficient {
    pub const NAME: &str = "insufficient";
}

impl EndPrimitive for Insufficient {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn suits(&self) -> Suits {
        Suits::Named
    }

    fn is_made(&self) -> bool {
        false
    }

    fn only_draws(&self) -> bool {
        true
    }

    fn misfit(&self, ground: &Ground<'_>) -> Option<Misfit> {
        let lists = [("alone", &self.alone), ("on-one-colour", &self.on_one_colour)];
        lists.into_iter().find_map(|(option, names)| Some(ground.rules.unknown(names)?.at(option)))
    }

    fn guard(&self, ground: &Ground<'_>, program: &Program, _: Side) -> Guard {
        let (cells, grid) = (ground.start.solid_cells(), ground.start.grid());
        let others = !Contents::EMPTY & !program.royal().map_or(Contents::NONE, |it| Contents::ranked(it.rank));
        let [alone, bound] = [&self.alone, &self.on_one_colour].map(|names| ground.rules.contents(names));
        // A piece that is enough by itself counts twice.
        let lone = cells.clone().flat_map(|cell| [(cell, others), (cell, others & !alone)]);
        let of_one_colour = [false, true].map(|is_dark| {
            let barred = |cell: Cell| (cell, if grid.is_dark(cell) == is_dark { others & !bound } else { others });
            Guard::AtMost(cells.clone().map(barred).collect(), 0)
        });
        Guard::any([Guard::AtMost(lone.collect(), 1)].into_iter().chain(of_one_colour))
    }

    fn outline(&self) -> String {
        "too little material".into()
    }
}
