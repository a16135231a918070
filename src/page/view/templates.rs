//! The two encodings' templates, and rendering them.

use std::ops::{Deref, Not};

use askama::Template;

use super::View;
use super::circuit::Circuit;
use crate::encode::Encoding;
use crate::encode::circuit::classes::{
    CELLS, CHOOSE, CLOCK, DIALOG, DOWN, LIFT, LOG, PICK, PLAY, ROWS, SCENE, SEED, START, TRY, VIEW,
};
use crate::encode::circuit::{BY_FILE, BY_RANK, CircuitRules, Grouping, Phase, Ply, action};
use crate::encode::selectors::SelectorRules;
use crate::game::{BySide, Side};
use crate::page::markup::Markup;
use crate::page::text;
use crate::page::words::Given;
use crate::rules::Figure;
use crate::spec::{BoardStyle, Opponent, ThemeName};

/// A template that sees the whole [`View`] beside fields of its own.
macro_rules! template {
    ($name:ident, $path:literal, { $($field:ident: $type:ty),* }) => {
        #[derive(Template)]
        #[template(path = $path)]
        struct $name<'a> {
            view: &'a View<'a>,
            $($field: $type),*
        }

        impl<'a> Deref for $name<'a> {
            type Target = View<'a>;

            fn deref(&self) -> &View<'a> {
                self.view
            }
        }
    };
}

pub(super) use template;

template!(SelectorsHtml, "selectors.html", {});
template!(SelectorsCss, "css/selectors.css", { rules: SelectorRules, piece: BySide<String> });
template!(CircuitHtml, "circuit.html", { circuit: Circuit<'a>, plies: Vec<Ply>, markup: Markup<'a> });
template!(CircuitCss, "css/circuit.css", { circuit: Circuit<'a>, rules: CircuitRules, piece: BySide<String> });

impl View<'_> {
    pub(in crate::page) fn html(&self) -> String {
        match &self.logic.encoding {
            Encoding::Selectors(_) => text(&SelectorsHtml { view: self }),
            Encoding::Circuit(machine) => text(&CircuitHtml {
                view: self,
                circuit: Circuit::new(self, machine),
                plies: machine.plies(),
                markup: Markup::new(self.spec, machine, &self.art),
            }),
        }
    }

    /// The sheet with its comments, before any minifying or scoping.
    pub fn css(&self) -> String {
        self.game_css() + &self.explain_css()
    }

    fn game_css(&self) -> String {
        match &self.logic.encoding {
            Encoding::Selectors(selectors) => text(&SelectorsCss {
                view: self,
                rules: SelectorRules::new(selectors, self.minify),
                piece: BySide::from_fn(|side| format!(".{side}")),
            }),
            Encoding::Circuit(machine) => {
                let circuit = Circuit::new(self, machine);
                let piece = BySide::from_fn(|side| circuit.piece(side));
                text(&CircuitCss { view: self, circuit, rules: CircuitRules::new(machine), piece })
            }
        }
    }
}
