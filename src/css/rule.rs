//! Rules, and their readable form.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use itertools::Itertools;

use super::Selector;
use super::wrap::wrapped;

/// Declarations that fit in this many characters share a line with their selector.
const ONE_LINE: usize = 100;
const INDENT: &str = "  ";

#[derive(Clone, Debug)]
pub struct Rule {
    pub selectors: Vec<Selector>,
    pub declarations: Vec<(String, String)>,
    /// Comments, by the place of the declaration that each stands above.
    pub remarks: BTreeMap<usize, String>,
}

impl Rule {
    pub fn new(selectors: impl IntoIterator<Item = Selector>) -> Self {
        Self { selectors: selectors.into_iter().collect(), declarations: Vec::new(), remarks: BTreeMap::new() }
    }

    pub fn set(mut self, property: impl Display, value: impl Display) -> Self {
        self.declarations.push((property.to_string(), value.to_string()));
        self
    }

    pub fn set_all(mut self, declarations: impl IntoIterator<Item = (String, String)>) -> Self {
        self.declarations.extend(declarations);
        self
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Comment(String),
    Rule(Rule),
    /// Applies where the nearest container, named `ply`, passes every test.
    StyleQuery {
        tests: Vec<StyleTest>,
        rule: Rule,
    },
    /// Applies once the nearest `ply` that is a size container has an area, or if it fails the test.
    OnceSized {
        test: StyleTest,
        item: Box<Item>,
    },
    /// Registers an integer custom property.
    Integer {
        property: String,
        inherits: bool,
        initial: i32,
    },
}

/// Holds where a custom property has one of these values.
#[derive(Clone, Debug)]
pub struct StyleTest {
    pub property: String,
    pub values: Vec<i32>,
}

impl StyleTest {
    fn choices(&self) -> Vec<String> {
        // Outside 0 to 255, Chromium finds a calculated integer equal only to another `calc()`.
        let spellings = |value: &i32| match value {
            0..=255 => vec![value.to_string()],
            _ => vec![value.to_string(), format!("calc({value})")],
        };
        self.values.iter().flat_map(spellings).map(|value| format!("style({}: {value})", self.property)).collect()
    }
}

impl Display for StyleTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.choices().iter().format(" or "))
    }
}

/// A run of items, for a template to place in the sheet.
#[derive(Clone, Debug, Default)]
pub struct Items(pub Vec<Item>);

impl Display for Items {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().format("\n"))
    }
}

impl Rule {
    /// Each declaration's text, and whether it starts a line. Runs of short ones, such as copies, read better side by
    /// side than as a page of lines.
    fn laid_out(&self) -> impl Iterator<Item = (String, bool)> + '_ {
        let mut room = 0;
        self.declarations.iter().enumerate().map(move |(place, (name, value))| {
            let text = format!("{name}: {value};");
            let fits = text.len() < room && !self.remarks.contains_key(&place);
            room = if fits { room } else { ONE_LINE }.saturating_sub(text.len() + 1);
            (wrapped(&text, INDENT.len()), !fits)
        })
    }

    /// How many lines of the rule's body come before the end of each declaration.
    pub fn line_of_each_declaration(&self) -> Vec<usize> {
        let lines =
            self.laid_out().map(|(text, starts_a_line)| usize::from(starts_a_line) + text.matches('\n').count());
        lines.scan(0, |before, own| Some(std::mem::replace(before, *before + own) + own)).collect()
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let declarations = self.laid_out().collect_vec();
        write!(f, "{}", self.selectors.iter().format(",\n"))?;
        if declarations.iter().map(|(text, _)| text.len() + 1).sum::<usize>() <= ONE_LINE {
            return write!(f, " {{ {} }}", declarations.iter().map(|(text, _)| text).format(" "));
        }
        f.write_str(" {")?;
        for (place, (text, starts_a_line)) in declarations.iter().enumerate() {
            if let Some(remark) = self.remarks.get(&place) {
                write!(f, "{}\n{INDENT}/* {remark} */", if place > 0 { "\n" } else { "" })?;
            }
            if *starts_a_line { write!(f, "\n{INDENT}{text}") } else { write!(f, " {text}") }?;
        }
        f.write_str("\n}")
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Item::Comment(text) => write!(f, "\n/* {} */", text.replace("*/", "* /").replace('\n', "\n   ")),
            Item::Rule(rule) => rule.fmt(f),
            Item::OnceSized { test, item } => {
                write!(f, "@container ply ((width > 0) and (height > 0)) or (not {test}) {{\n{item} }}")
            }
            Item::StyleQuery { tests, rule } => {
                let is_bracketed = |test: &StyleTest| tests.len() > 1 && test.choices().len() > 1;
                let text = |test: &StyleTest| match test.to_string() {
                    choices if is_bracketed(test) => format!("({choices})"),
                    choices => choices,
                };
                write!(f, "@container ply {} {{ {rule} }}", tests.iter().map(text).format(" and "))
            }
            Item::Integer { property, inherits, initial } => write!(
                f,
                "@property {property} {{ syntax: \"<integer>\"; inherits: {inherits}; initial-value: {initial}; }}"
            ),
        }
    }
}

/// `text` as a quoted CSS string that is also inert inside a `<style>` element.
pub fn string(text: &str) -> String {
    let mut quoted = String::new();
    cssparser::serialize_string(text, &mut quoted).expect("a String accepts every write");
    quoted.replace('<', "\\3c ")
}
