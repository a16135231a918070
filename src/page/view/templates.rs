//! The two encodings' templates, and rendering them.

use std::ops::Deref;

use askama::Template;

use super::View;
use super::wording::STATUSES;
use crate::encode::Encoding;
use crate::encode::circuit::{CircuitRules, Grouping, Machine, Ply};
use crate::encode::selectors::SelectorRules;
use crate::game::Side;
use crate::page::markup::Markup;
use crate::page::room::Room;
use crate::page::{Look, text};
use crate::spec::{Opponent, ThemeName};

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

template!(SelectorsHtml, "selectors.html", {});
template!(SelectorsCss, "css/selectors.css", { rules: SelectorRules, room: Room });
template!(CircuitHtml, "circuit.html", { machine: &'a Machine, plies: Vec<Ply>, markup: Markup });
template!(CircuitCss, "css/circuit.css", { machine: &'a Machine, rules: CircuitRules, room: Room });

impl View<'_> {
    pub(in crate::page) fn html(&self) -> String {
        match &self.logic.encoding {
            Encoding::Selectors(_) => text(&SelectorsHtml { view: self }),
            Encoding::Circuit(machine) => text(&CircuitHtml {
                view: self,
                machine,
                plies: machine.plies(),
                markup: Markup::new(self.spec, machine),
            }),
        }
    }

    /// The sheet with its comments, before any minifying or scoping.
    pub fn css(&self) -> String {
        match &self.logic.encoding {
            Encoding::Selectors(selectors) => {
                text(&SelectorsCss { view: self, rules: SelectorRules::new(selectors, self.minify), room: self.room() })
            }
            Encoding::Circuit(machine) => {
                text(&CircuitCss { view: self, machine, rules: CircuitRules::new(machine), room: self.room() })
            }
        }
    }
}
