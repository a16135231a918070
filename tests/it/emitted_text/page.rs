//! What a visitor sees and can press, found through the hooks alone.

use std::ops::RangeInclusive;

use cssttt::internals::game::{Board, Cell, Grid, Side, Square};
use itertools::Itertools;

use super::animation;
use super::cascade::{ANIMATION, Cascade, DISPLAY, OUTLINE, VISIBILITY, Z_INDEX};
use super::dom::{Checked, Node};
use crate::support::sheet::Rule;

pub struct Page {
    cascade: Cascade,
    grid: Grid,
    statuses: Vec<usize>,
    controls: Vec<usize>,
    marks: Vec<(usize, Cell, Side)>,
    /// The labels on the board, and those in the computer's button, each with its input.
    labels: Vec<(usize, Checked)>,
    stack: Vec<(usize, Checked)>,
    inputs: Vec<usize>,
}

/// Sets of controls are given as the inputs that they check.
#[derive(Debug, PartialEq, Eq)]
pub struct Sight<'a> {
    pub statuses: Vec<&'a str>,
    pub controls: Vec<&'a str>,
    pub board: Board,
    pub lit: Vec<Cell>,
    pub on_board: Checked,
}

impl Page {
    pub fn new(html: &str, rules: &[Rule], grid: Grid) -> Self {
        let cascade = Cascade::new(html, rules);
        let dom = &cascade.dom;
        let having = |hook: &str| dom.nodes.iter().positions(|node| node.attribute(hook).is_some()).collect_vec();
        let around = |element: usize, hook: &str| dom.lineage(element).find_map(|at| dom.nodes[at].attribute(hook));
        let mark = |element: usize| {
            let cell = grid.cells().find(|&cell| Some(&*grid.name(cell)) == around(element, "data-cell")).unwrap();
            (element, cell, if around(element, "data-mark") == Some("x") { Side::X } else { Side::O })
        };
        let labels = |wanted: &dyn Fn(usize) -> bool| {
            let labels = having("for").into_iter().filter(|&label| wanted(label));
            labels.map(|label| (label, input_of(&dom.nodes, label).bit)).collect()
        };
        Self {
            grid,
            statuses: having("data-status"),
            controls: having("data-control"),
            marks: having("data-mark").into_iter().map(mark).collect(),
            labels: labels(&|label| around(label, "data-cell").is_some()),
            stack: labels(&|label| around(label, "data-control") == Some("computer")),
            inputs: dom.nodes.iter().positions(|node| node.is("input")).collect(),
            cascade,
        }
    }

    fn nodes(&self) -> &[Node] {
        &self.cascade.dom.nodes
    }

    /// The inputs that pass a test of their attributes.
    pub fn inputs(&self, wanted: impl Fn(&Node) -> bool) -> Checked {
        self.nodes().iter().filter(|node| wanted(node)).map(|node| node.bit).sum()
    }

    pub fn loaded(&self) -> Checked {
        self.inputs(|input| input.attribute("checked").is_some())
    }

    /// The radio that a screen reader calls by this side and cell, if there is one.
    pub fn radio(&self, side: Side, cell: Cell) -> Checked {
        let name = format!("{side}-{}", self.grid.name(cell));
        let radio = self.inputs(|input| input.attribute("id").is_some_and(|id| id.ends_with(&name)));
        let cell_of =
            |label: usize| self.cascade.dom.lineage(label).find_map(|at| self.nodes()[at].attribute("data-cell"));
        let mut labels = self.labels.iter().filter(|&&(_, input)| input == radio);
        assert!(labels.all(|&(label, _)| cell_of(label) == Some(&self.grid.name(cell))), "{name} has a stray label");
        radio
    }

    pub fn ids(&self, inputs: Checked) -> String {
        self.nodes().iter().filter(|node| node.bit & inputs != 0).filter_map(|node| node.attribute("id")).join(" ")
    }

    /// Clicks the label that has this hook. `None` when none is on show.
    pub fn click(&self, checked: Checked, hook: &str, value: &str) -> Option<Checked> {
        let label = self.nodes().iter().position(|node| node.attribute(hook) == Some(value))?;
        let input = input_of(self.nodes(), label);
        let after = if input.group == 0 { checked ^ input.bit } else { checked & !input.group | input.bit };
        self.at(checked).is_shown(label).then_some(after)
    }

    /// The reset button restores the inputs of its own form.
    pub fn reset(&self, checked: Checked) -> Checked {
        let kept = self.inputs(|input| input.attribute("form").is_some());
        checked & kept | self.loaded() & !kept
    }

    pub fn at(&self, checked: Checked) -> Moment<'_> {
        Moment { page: self, cascade: &self.cascade, checked, displayed: vec![None; self.nodes().len()] }
    }
}

fn input_of(nodes: &[Node], label: usize) -> &Node {
    let id = nodes[label].attribute("for").expect("a control is a label");
    nodes.iter().find(|node| node.attribute("id") == Some(id)).expect("a label has an input")
}

/// The page with some inputs checked.
pub struct Moment<'a> {
    page: &'a Page,
    cascade: &'a Cascade,
    checked: Checked,
    displayed: Vec<Option<bool>>,
}

impl<'a> Moment<'a> {
    fn is_displayed(&mut self, element: usize) -> bool {
        if let Some(known) = self.displayed[element] {
            return known;
        }
        let displayed = self.page.nodes()[element].parent.is_none_or(|parent| self.is_displayed(parent))
            && match self.cascade.value(element, DISPLAY, self.checked).as_deref() {
                Some("none") => false,
                None | Some("grid" | "flex" | "block" | "flow-root" | "contents") => true,
                Some(other) => panic!("`display: {other}` is not understood"),
            };
        *self.displayed[element].insert(displayed)
    }

    /// The values that animations give a property, which outrank all but important declarations.
    fn animated(&self, element: usize, property: &str) -> Vec<&'a str> {
        let names = self.cascade.value(element, ANIMATION, self.checked).map(|value| animation::in_effect(&value));
        let is_on = |rule: &&Rule| names.iter().flatten().any(|name| Some(name.as_str()) == rule.keyframes());
        self.cascade.keyframes.iter().filter(is_on).filter_map(|rule| rule.value(property)).collect()
    }

    /// Whether it is there to see and press, if only part of the time.
    fn is_shown(&mut self, element: usize) -> bool {
        self.is_displayed(element)
            && match self.cascade.value(element, VISIBILITY, self.checked).as_deref() {
                None | Some("visible") => true,
                Some("hidden") => {
                    !self.cascade.is_important(element, VISIBILITY, self.checked)
                        && self.animated(element, "visibility").contains(&"visible")
                }
                Some(other) => panic!("`visibility: {other}` is not understood"),
            }
    }

    fn heights(&self, label: usize) -> RangeInclusive<i32> {
        let number = |text: &str| text.parse::<i32>().unwrap();
        let fixed = self.cascade.value(label, Z_INDEX, self.checked).map_or(0, |text| number(&text));
        let is_pinned = self.cascade.is_important(label, Z_INDEX, self.checked);
        let frames = if is_pinned { Vec::new() } else { self.animated(label, "z-index") };
        let (low, high) = frames.into_iter().map(number).minmax().into_option().unwrap_or((fixed, fixed));
        low..=high
    }

    pub fn sight(&mut self) -> Result<Sight<'a>, String> {
        let page = self.page;
        let mut shown = |elements: &[usize], hook: &str| {
            let shown = elements.iter().filter(|&&element| self.is_shown(element));
            shown.filter_map(|&element| page.nodes()[element].attribute(hook)).sorted().collect()
        };
        let (statuses, controls) = (shown(&page.statuses, "data-status"), shown(&page.controls, "data-control"));
        let (mut board, mut lit) = (Board::empty(page.grid), Vec::new());
        for &(mark, cell, side) in &page.marks {
            if !self.is_shown(mark) {
                continue;
            } else if std::mem::replace(&mut board[cell], Square::Mark(side)) != Square::Empty {
                return Err(format!("{} shows two marks", page.grid.name(cell)));
            }
            let outline = self.cascade.value(mark, OUTLINE, self.checked);
            lit.extend(outline.is_some_and(|outline| outline.starts_with("calc(1")).then_some(cell));
        }
        let on_board =
            page.labels.iter().filter(|&&(label, _)| self.is_shown(label)).fold(0, |all, label| all | label.1);
        Ok(Sight { statuses, controls, board, lit, on_board })
    }

    /// The labels that can be on top of the computer's button. Among equals the later one is.
    pub fn replies(&mut self) -> Checked {
        let shown = self.page.stack.iter().filter(|&&(label, _)| self.is_shown(label)).collect_vec();
        let heights = shown.iter().map(|&&(label, input)| (self.heights(label), label, input)).collect_vec();
        let floor = heights.iter().map(|(range, label, _)| (*range.start(), *label)).max();
        heights.iter().filter(|(range, label, _)| Some((*range.end(), *label)) >= floor).map(|entry| entry.2).sum()
    }

    /// The inputs that Tab can reach.
    pub fn focusable(&mut self) -> Checked {
        let page = self.page;
        page.inputs.iter().filter(|&&input| self.is_shown(input)).map(|&input| page.nodes()[input].bit).sum()
    }
}
