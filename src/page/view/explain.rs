//! The panel of `--explain`. Without it, each piece here is the empty text.

use std::cell::OnceCell;
use std::ops::Deref;

use askama::Template;
use itertools::Itertools;

use super::View;
use super::circuit::Circuit;
use crate::css::Items;
use crate::encode::Encoding;
use crate::encode::circuit::classes::{LOG, PICK, TRY, VALUES};
use crate::encode::circuit::explain::{CELLS_NAMED, PIECE, PLACES, PanelLayer, UNPLACED};
use crate::encode::circuit::{Machine, Moment, Phase};
use crate::encode::explain::values::Worth;
use crate::encode::explain::{Explanation, Part};
use crate::encode::selectors::explain::{CARDS_A_DECK, Card, SelectorPanel};
use crate::game::{Cell, Outcome, Side, Square};
use crate::opponent::rule_list::RuleReason;
use crate::page::art::CellArt;
use crate::page::{template, text};
use crate::spec::{First, Opponent, ThemeName};

/// With more chains than this, a picture of each would bury the one that matches.
const MOST_CHAINS_DRAWN: usize = 32;
/// To keep a card after its move takes an animation on each, and more of them would make every move lag.
const MOST_CARDS_KEPT: usize = 1_000;
/// On a board with more columns, a cell has room for a value's sign but not for its word.
const MOST_COLUMNS_WITH_WORDS: i32 = 5;

template!(ValuesSwitchHtml, "explain/switch.html", View, {});
template!(CellValuesHtml, "explain/values.html", View, { name: String });
template!(SelectorsPanelHtml, "explain/selectors.html", View, { panel: SelectorPanel });
template!(SelectorsPanelCss, "css/explain/selectors.css", View, { panel: SelectorPanel });
template!(CircuitPanelHtml, "explain/circuit.html", View, { machine: &'a Machine });
template!(LayersHtml, "explain/frame.html", View, { sources: Vec<PanelLayer> });
template!(LastChoiceHtml, "explain/thought.html", View, { sources: Vec<PanelLayer> });
template!(CircuitPanelCss, "css/explain/circuit.css", View, { circuit: Circuit<'a>, sources: Vec<PanelLayer>, gates: Items });

/// What every ply of a circuit repeats, rendered once.
#[derive(Default)]
pub(super) struct Repeats {
    thought: OnceCell<String>,
    values: OnceCell<String>,
}

impl View<'_> {
    fn explained(&self) -> Option<&Explanation> {
        self.logic.explanation.as_ref()
    }

    fn explained_circuit(&self) -> Option<&Machine> {
        let Encoding::Circuit(machine) = &self.logic.encoding else { return None };
        self.explained().map(|_| &**machine)
    }

    pub(super) fn explain_css(&self) -> String {
        let Some(explanation) = self.explained() else { return String::new() };
        match &self.logic.encoding {
            Encoding::Selectors(logic) => {
                text(&SelectorsPanelCss { view: self, panel: SelectorPanel::new(logic, explanation) })
            }
            Encoding::Circuit(machine) => text(&CircuitPanelCss {
                view: self,
                circuit: Circuit::new(self, machine),
                sources: machine.sources(),
                gates: machine.explaining_rules(),
            }),
        }
    }

    /// All of a selectors page's panel, or the part of a circuit's that never changes.
    pub(super) fn explanation(&self) -> String {
        let Some(explanation) = self.explained() else { return String::new() };
        match &self.logic.encoding {
            Encoding::Selectors(logic) => {
                text(&SelectorsPanelHtml { view: self, panel: SelectorPanel::new(logic, explanation) })
            }
            Encoding::Circuit(machine) => text(&CircuitPanelHtml { view: self, machine }),
        }
    }

    pub(super) fn values_switch(&self) -> String {
        if self.has_values() { text(&ValuesSwitchHtml { view: self }) } else { String::new() }
    }

    /// In selectors, the values of each side's move on a cell.
    pub(super) fn cell_values(&self, cell: &CellArt) -> String {
        let lists = self.explained().into_iter().flat_map(|explanation| &explanation.values.lists);
        let (name, sides) = (&cell.name, lists.filter(|list| list.legal.to == cell.cell).map(|list| list.side));
        let of_side = |side: Side| {
            let values = text(&CellValuesHtml { view: self, name: name.clone() });
            format!(r#"<span class="worth for-{side} worth-{side}-{name} needs-{name}">{values}</span>"#)
        };
        sides.map(of_side).collect()
    }

    /// The outline of a circuit's policy, over which each ply lays its own answer.
    pub(super) fn policy_frame(&self) -> String {
        let machine = self.explained_circuit().filter(|machine| machine.has_a_computer());
        machine.map(|machine| text(&LayersHtml { view: self, sources: machine.sources() })).unwrap_or_default()
    }

    pub(super) fn ply_explanation(&self, moment: &Moment) -> String {
        let Some(machine) = self.explained_circuit() else { return String::new() };
        let follows_the_computer =
            machine.has_a_computer() && (moment.mover != Some(Side::X) || self.play.offers(Opponent::Watch));
        let thought = || text(&LastChoiceHtml { view: self, sources: machine.sources() });
        let values = || {
            let of_cell = |name: String| {
                format!(
                    r#"<span class="worth worth-{name}">{}</span>"#,
                    text(&CellValuesHtml { view: self, name: name.clone() })
                )
            };
            format!(
                r#"<div class="{VALUES}" aria-live="off">{}</div>"#,
                self.valued_cells().into_iter().map(|cell| of_cell(self.name(cell))).join("")
            )
        };
        let thought = follows_the_computer.then(|| self.repeats.thought.get_or_init(thought).as_str());
        let values =
            (!moment.next.is_empty() && self.has_values()).then(|| self.repeats.values.get_or_init(values).as_str());
        values.into_iter().chain(thought).collect()
    }

    fn shows(&self, part: Part) -> bool {
        self.explained().is_some_and(|explanation| explanation.has(part))
    }

    fn has_values(&self) -> bool {
        self.explained().is_some_and(|explanation| !explanation.values.lists.is_empty())
    }

    fn valued_cells(&self) -> Vec<Cell> {
        self.explained().map(|explanation| explanation.values.cells()).unwrap_or_default()
    }

    fn has_room_for_words(&self) -> bool {
        self.art.grid.columns <= MOST_COLUMNS_WITH_WORDS
    }

    /// Every cell that is no hole.
    fn solid_cells(&self) -> Vec<Cell> {
        self.art.grid.cells().filter(|&cell| self.spec.game.start[cell] != Square::Hole).collect()
    }

    fn name(&self, cell: Cell) -> String {
        self.art.grid.name(cell)
    }

    /// `top` and `left` for a box of 1em on a cell.
    fn corner(&self, cell: Cell) -> String {
        self.art.geometry.corner(self.art.grid.row(cell), self.art.grid.column(cell))
    }

    /// One of the panel's messages.
    fn says(&self, key: &str) -> String {
        self.text(&format!("explain-{key}"))
    }

    fn layer_name(&self, source: &PanelLayer) -> String {
        self.says(&format!("by-{}", source.hook()))
    }

    fn why(&self, card: &Card) -> String {
        let Some((cell, reason)) = card.reply else { return self.says("why-chance") };
        let key = match reason {
            RuleReason::Win => "why-win",
            RuleReason::Block => "why-block",
            RuleReason::Avoid => "why-avoid",
            RuleReason::Pattern => "why-pattern",
            RuleReason::Default => "why-default",
        };
        self.says(key).replace("{cell}", &self.name(cell))
    }

    /// The counters that name one move of a tree's line.
    fn line_parts(&self, machine: &Machine) -> &'static [&'static str] {
        &["from-file", "from-rank", "to-file", "to-rank"][if machine.moves_pieces() { 0 } else { 2 }..]
    }

    fn keeps_the_reason(&self, panel: &SelectorPanel) -> bool {
        panel.cards.len() <= MOST_CARDS_KEPT
    }

    /// In links.
    fn longest_chain(&self, panel: &SelectorPanel) -> usize {
        panel.endings.iter().map(|ending| ending.radios.len()).max().unwrap_or(1)
    }

    fn verdict_of(&self, outcome: &Outcome) -> String {
        match outcome {
            Outcome::Won(side) => self.text(&format!("won-{side}")),
            Outcome::Draw | Outcome::Unfinished => {
                self.text(if self.play.puzzle.is_some() { "failed" } else { "draw" })
            }
        }
    }

    /// The head of the rules for a layout with the explanation beside the game.
    fn roomy(&self) -> &'static str {
        if self.embedded {
            "@container (min-width: 960px)"
        } else {
            "@media (min-aspect-ratio: 5/4) and (min-width: 60em)"
        }
    }
}

/// A rule's text in pieces that a line should not break: those of its selector, and its declarations.
fn pieces(rule: &str) -> (Vec<&str>, Vec<String>) {
    let (selector, body) = rule.split_once('{').unwrap_or((rule, ""));
    let declarations = body.trim_end_matches('}').split_inclusive(';').map(|it| it.trim().to_owned());
    (selector.split_whitespace().collect(), declarations.filter(|it| !it.is_empty()).collect())
}
