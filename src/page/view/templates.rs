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
use crate::page::words::Given;
use crate::page::{Content, Head, template, text};
use crate::rules::Figure;
use crate::spec::{BoardStyle, Opponent, ThemeName};

template!(SelectorsHtml, "selectors.html", View, {});
template!(SelectorsCss, "css/selectors.css", View, { rules: SelectorRules, piece: BySide<String> });
template!(CircuitHtml, "circuit.html", View, { circuit: Circuit<'a>, plies: Vec<Ply>, markup: Markup<'a> });
template!(CircuitCss, "css/circuit.css", View, { circuit: Circuit<'a>, rules: CircuitRules, piece: BySide<String> });

impl Content for View<'_> {
    fn head(&self) -> &Head {
        &self.head
    }

    fn html(&self) -> String {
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

    fn css(&self) -> String {
        self.game_css() + &self.explain_css()
    }
}

impl View<'_> {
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
