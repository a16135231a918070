//! Selectors, built from left to right.

use std::fmt::{self, Display};

use itertools::Itertools;

#[derive(Clone, Debug, PartialEq, Eq)]
enum SelectorPart {
    Tag(&'static str),
    Id(String),
    Class(String),
    Attribute(&'static str, Option<String>),
    State(&'static str),
    PseudoElement(&'static str),
    AmongFirst(usize),
    NthOfType(usize),
    Function(&'static str, Vec<Selector>),
    Combinator(&'static str),
}

/// Every name in a selector is made by the generator, so none needs escaping.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selector(Vec<SelectorPart>);

impl Selector {
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, part: SelectorPart) -> Self {
        self.0.push(part);
        self
    }

    pub fn tag(self, name: &'static str) -> Self {
        self.with(SelectorPart::Tag(name))
    }

    pub fn id(self, name: impl Display) -> Self {
        self.with(SelectorPart::Id(name.to_string()))
    }

    pub fn class(self, name: impl Display) -> Self {
        self.with(SelectorPart::Class(name.to_string()))
    }

    pub fn with_attribute(self, name: &'static str) -> Self {
        self.with(SelectorPart::Attribute(name, None))
    }

    pub fn attribute(self, name: &'static str, value: impl Display) -> Self {
        self.with(SelectorPart::Attribute(name, Some(value.to_string())))
    }

    pub fn checked(self) -> Self {
        self.with(SelectorPart::State("checked"))
    }

    pub fn focused(self) -> Self {
        self.with(SelectorPart::State("focus"))
    }

    /// The first `count` children.
    pub fn among_first(self, count: usize) -> Self {
        self.with(SelectorPart::AmongFirst(count))
    }

    /// Counted from 1.
    pub fn nth_of_type(self, place: usize) -> Self {
        self.with(SelectorPart::NthOfType(place))
    }

    pub fn pseudo_element(self, name: &'static str) -> Self {
        self.with(SelectorPart::PseudoElement(name))
    }

    pub fn unchecked(self) -> Self {
        self.unless(Selector::new().checked())
    }

    pub fn unless(self, excluded: Selector) -> Self {
        self.with(SelectorPart::Function("not", vec![excluded]))
    }

    pub fn has(self, relative: Vec<Selector>) -> Self {
        self.with(SelectorPart::Function("has", relative))
    }

    /// Any of `choices`, with the specificity of the strongest.
    pub fn any_of(self, mut choices: Vec<Selector>) -> Self {
        match choices.len() {
            1 if self.0.is_empty() => choices.remove(0),
            _ => self.with(SelectorPart::Function("is", choices)),
        }
    }

    /// Any of `choices`, adding no specificity.
    pub fn weightless(self, choices: Vec<Selector>) -> Self {
        self.with(SelectorPart::Function("where", choices))
    }

    /// `~`, left out at the start of a selector.
    pub fn later(self) -> Self {
        if self.0.is_empty() { self } else { self.with(SelectorPart::Combinator(" ~ ")) }
    }

    pub fn child(self) -> Self {
        let spaced = if self.0.is_empty() { "> " } else { " > " };
        self.with(SelectorPart::Combinator(spaced))
    }

    pub fn inside(self) -> Self {
        self.with(SelectorPart::Combinator(" "))
    }

    pub fn then(mut self, rest: Selector) -> Self {
        self.0.extend(rest.0);
        self
    }

    /// The number of simple selectors, nested ones included.
    pub fn size(&self) -> usize {
        let size = |part: &SelectorPart| match part {
            SelectorPart::Combinator(_) => 0,
            SelectorPart::Function(_, arguments) => 1 + arguments.iter().map(Selector::size).sum::<usize>(),
            _ => 1,
        };
        self.0.iter().map(size).sum()
    }
}

impl Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            SelectorPart::Tag(text) | SelectorPart::Combinator(text) => f.write_str(text),
            SelectorPart::Id(name) => write!(f, "#{name}"),
            SelectorPart::Class(name) => write!(f, ".{name}"),
            SelectorPart::Attribute(name, None) => write!(f, "[{name}]"),
            SelectorPart::Attribute(name, Some(value)) => write!(f, "[{name}={value}]"),
            SelectorPart::State(name) => write!(f, ":{name}"),
            SelectorPart::PseudoElement(name) => write!(f, "::{name}"),
            SelectorPart::NthOfType(place) => write!(f, ":nth-of-type({place})"),
            SelectorPart::AmongFirst(count) => write!(f, ":nth-child(-n + {count})"),
            SelectorPart::Function(name, arguments) => write!(f, ":{name}({})", arguments.iter().format(", ")),
        })
    }
}
