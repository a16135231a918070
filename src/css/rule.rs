//! Rules, and their readable form.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::Selector;

/// Declarations that fit in this many characters share a line with their selector.
const ONE_LINE: usize = 100;

#[derive(Clone, Debug)]
pub struct Rule {
    pub selectors: Vec<Selector>,
    pub declarations: Vec<(String, String)>,
}

impl Rule {
    pub fn new(selectors: impl IntoIterator<Item = Selector>) -> Self {
        Self { selectors: selectors.into_iter().collect(), declarations: Vec::new() }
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

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let declarations = self.declarations.iter().map(|(name, value)| format!("{name}: {value};")).collect_vec();
        write!(f, "{}", self.selectors.iter().format(",\n"))?;
        if declarations.iter().map(|text| text.len() + 1).sum::<usize>() <= ONE_LINE {
            return write!(f, " {{ {} }}", declarations.join(" "));
        }
        f.write_str(" {")?;
        // Runs of short declarations, such as copies, read better side by side than as a page of lines.
        let mut room = 0;
        for text in &declarations {
            let fits = text.len() < room;
            room = if fits { room } else { ONE_LINE }.saturating_sub(text.len() + 1);
            write!(f, "{}{text}", if fits { " " } else { "\n  " })?;
        }
        f.write_str("\n}")
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Item::Comment(text) => write!(f, "\n/* {} */", text.replace("*/", "* /").replace('\n', "\n   ")),
            Item::Rule(rule) => rule.fmt(f),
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
