//! Named groups of rules, and the limits that browsers put on a sheet.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::syntax::{self, Node, Statement};
use super::{Item, Items, Selector};

/// Chromium silently ignores what follows 8,192 simple selectors in one rule. Lists are split near half of that.
pub const RUN_LIMIT: usize = 4_000;
/// Chromium silently ignores selectors past 262,144 in one sheet.
pub const MAX_RULES: usize = 250_000;

/// A part of a readable sheet, from one `/* == name ==` heading to the next.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl<'a> Group<'a> {
    pub fn all(sheet: &'a str) -> Vec<Self> {
        const HEADING: &str = "\n/* == ";
        let starts = sheet.match_indices(HEADING).map(|(start, _)| start).chain([sheet.len()]);
        let group = |(start, end): (usize, usize)| Self {
            name: sheet[start + HEADING.len()..].split(' ').next().unwrap_or_default(),
            text: sheet[start..end].trim(),
        };
        starts.tuple_windows().map(group).collect()
    }
}

/// Minifiers merge rules that have equal declarations, which can push a rule past Chromium's limit. This gives each
/// [`RUN_LIMIT`] of such rules a declaration of its own.
pub fn keep_apart<'a>(sheet: impl IntoIterator<Item = &'a mut Items>) {
    let mut runs: BTreeMap<Vec<(String, String)>, (usize, usize)> = BTreeMap::new();
    for item in sheet.into_iter().flat_map(|items| &mut items.0) {
        let Item::Rule(rule) = item else { continue };
        let size: usize = rule.selectors.iter().map(Selector::size).sum();
        let (part, filled) = runs.entry(rule.declarations.clone()).or_default();
        if *filled > 0 && *filled + size > RUN_LIMIT {
            (*part, *filled) = (*part + 1, 0);
        }
        *filled += size;
        if *part > 0 {
            rule.declarations.push(("--part".into(), part.to_string()));
        }
    }
}

/// What a piece of CSS holds, counted from its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleCount {
    pub rules: usize,
    pub selectors: usize,
}

impl RuleCount {
    pub fn of(css: &str) -> Self {
        let mut count = Self::default();
        count.add(&syntax::parse(css));
        count
    }

    fn add(&mut self, nodes: &[Node<'_>]) {
        for statement in syntax::statements(nodes) {
            match statement {
                Statement::Rule { selectors, .. } => {
                    self.rules += 1;
                    self.selectors += selectors.split(Node::is_comma).count();
                }
                Statement::At { name, body: Some(body), .. } if syntax::holds_rules(name) => self.add(body),
                Statement::At { .. } => self.rules += 1,
                Statement::Declaration(_) | Statement::Blank(_) => {}
            }
        }
    }
}
