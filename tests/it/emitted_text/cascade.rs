//! The cascade: importance, specificity, order, inheritance and `var()`.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;

use cssparser::{Parser, Token};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::dom::{self, Checked, Dom, Selector};
use crate::support::sheet::{self, Rule};

/// A place in the list of property names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Property(usize);

const STANDARD: [&str; 5] = ["display", "visibility", "z-index", "animation", "outline"];
pub const DISPLAY: Property = Property(0);
pub const VISIBILITY: Property = Property(1);
pub const Z_INDEX: Property = Property(2);
pub const ANIMATION: Property = Property(3);
pub const OUTLINE: Property = Property(4);

enum Piece {
    Text(String),
    Var { name: Property, fallback: Option<Vec<Piece>> },
}

struct Setting {
    selector: Selector,
    important: bool,
    /// In a fragment's layer, where an important declaration beats any outside.
    layered: bool,
    value: Vec<Piece>,
}

pub struct Cascade {
    pub dom: Dom,
    pub keyframes: Vec<Rule>,
    names: FxHashMap<String, usize>,
    /// By property, in the order of the sheet.
    settings: Vec<Vec<Setting>>,
    /// By element and property.
    contests: Vec<OnceCell<Contest>>,
}

/// The places of the settings that could apply, strongest first.
type Contest = RefCell<Vec<(usize, Answers)>>;

impl Cascade {
    pub fn new(html: &str, rules: &[Rule]) -> Self {
        let mut names: FxHashMap<String, usize> = STANDARD.map(String::from).into_iter().zip(0..).collect();
        let mut property = |name: &str| {
            let next = names.len();
            Property(*names.entry(name.into()).or_insert(next))
        };
        let (keyframes, rules): (Vec<&Rule>, Vec<&Rule>) = rules.iter().partition(|rule| rule.keyframes().is_some());
        let mut found = Vec::new();
        // Nobody plays on paper.
        for rule in rules.into_iter().filter(|rule| rule.within.iter().all(|within| within != "@media print")) {
            let selectors = dom::parse_selectors(&rule.head);
            let layered = rule.within == ["@layer cssttt"];
            if !rule.within.is_empty() && !layered {
                assert_is_only_looks(rule);
                continue;
            }
            for (declaration, selector) in rule.declarations.iter().cartesian_product(&selectors) {
                let name = declaration.name.as_str();
                let may_hide =
                    name == "content-visibility" && !["initial", "revert"].contains(&declaration.value.trim());
                assert!(!name.starts_with("animation-") && !may_hide, "`{name}` is not understood");
                let set = match name {
                    "all" => &STANDARD[..],
                    _ if name.starts_with("--") || STANDARD.contains(&name) => &[name],
                    _ => &[],
                };
                for name in set {
                    let value = pieces(&mut Parser::new(&declaration.value), &mut property);
                    let important = declaration.important;
                    assert!(important || !layered, "{rule:?} is not understood");
                    let setting = Setting { selector: selector.clone(), important, layered, value };
                    found.push((property(name), setting));
                }
            }
        }
        let mut settings = (0..names.len()).map(|_| Vec::new()).collect_vec();
        found.into_iter().for_each(|(property, setting)| settings[property.0].push(setting));
        let dom = Dom::parse(html);
        let contests = (0..dom.nodes.len() * settings.len()).map(|_| OnceCell::new()).collect();
        Self { dom, keyframes: keyframes.into_iter().cloned().collect(), names, settings, contests }
    }

    pub fn property(&self, name: &str) -> Option<Property> {
        self.names.get(name).copied().map(Property)
    }

    fn winner(&self, element: usize, property: Property, checked: Checked) -> Option<&Setting> {
        let settings = &self.settings[property.0];
        let contest = self.contests[element * self.settings.len() + property.0].get_or_init(|| {
            let could_apply =
                |&place: &usize| self.dom.matches(&settings[place].selector, element, 0) != (false, vec![]);
            let strength = |&place: &usize| {
                let Setting { important, layered, selector, .. } = &settings[place];
                Reverse((*important, *layered, selector.specificity(), place))
            };
            let places = (0..settings.len()).filter(could_apply).sorted_by_key(strength);
            RefCell::new(places.map(|place| (place, Answers(vec![Answer::Unknown]))).collect())
        });
        contest.borrow_mut().iter_mut().find_map(|(place, answers)| {
            let setting = &settings[*place];
            answers.get(checked, || self.dom.matches(&setting.selector, element, checked)).then_some(setting)
        })
    }

    pub fn is_important(&self, element: usize, property: Property, checked: Checked) -> bool {
        self.winner(element, property, checked).is_some_and(|setting| setting.important)
    }

    /// The value with every `var()` replaced; `None` where the property keeps its initial value.
    pub fn value(&self, element: usize, property: Property, checked: Checked) -> Option<String> {
        let mut text = String::new();
        self.append(element, property, checked, &mut text)?;
        let text = text.trim();
        (!["revert", "initial"].contains(&text)).then(|| text.into())
    }

    fn append(&self, element: usize, property: Property, checked: Checked, out: &mut String) -> Option<()> {
        let inherits = property == VISIBILITY || property.0 >= STANDARD.len();
        let mut holders = self.dom.lineage(element).take(if inherits { usize::MAX } else { 1 });
        let (holder, setting) = holders.find_map(|holder| Some((holder, self.winner(holder, property, checked)?)))?;
        // A custom property that is set back has no value, so whatever reads it takes its fallback.
        let is_set_back = matches!(&setting.value[..], [.., Piece::Text(text)] if text == "initial");
        if is_set_back && property.0 >= STANDARD.len() {
            return None;
        }
        self.substitute(holder, &setting.value, checked, out)
    }

    fn substitute(&self, element: usize, value: &[Piece], checked: Checked, out: &mut String) -> Option<()> {
        for piece in value {
            match piece {
                Piece::Text(text) => out.push_str(text),
                Piece::Var { name, fallback } => {
                    let start = out.len();
                    if self.append(element, *name, checked, out).is_none() {
                        out.truncate(start);
                        self.substitute(element, fallback.as_ref()?, checked, out)?;
                    }
                }
            }
        }
        Some(())
    }
}

/// The game must not depend on the device, so conditional rules are left out, once shown to carry no logic.
fn assert_is_only_looks(rule: &Rule) {
    let is_logic = |name: &str| match name {
        // A paragraph of the rules, about keys.
        _ if rule.head.ends_with(".typing") => false,
        // These hold the layout's lengths.
        _ if rule.head.ends_with(".layout") || rule.head == "body" => STANDARD.contains(&name),
        _ if name.starts_with("--") => rule.head.replace(":where(.", "").contains([' ', '.', '[']),
        _ => STANDARD.contains(&name),
    };
    let is_known =
        rule.within.iter().all(|within| ["@media", "@supports", "@container"].iter().any(|it| within.starts_with(it)));
    assert!(is_known && !rule.declarations.iter().any(|each| is_logic(&each.name)), "{rule:?} is not understood");
}

fn pieces(input: &mut Parser<'_>, property: &mut dyn FnMut(&str) -> Property) -> Vec<Piece> {
    let mut list = Vec::new();
    loop {
        let start = input.position();
        match input.next_including_whitespace().cloned() {
            Err(_) => return list,
            Ok(Token::Function(name)) if &*name == "var" => list.push(sheet::nested(input, |inner| Piece::Var {
                name: property(inner.expect_ident().unwrap()),
                fallback: inner.expect_comma().ok().map(|()| pieces(inner, property)),
            })),
            Ok(token) => {
                list.push(Piece::Text(input.slice_from(start).into()));
                if sheet::opens_block(&token) {
                    list.extend(sheet::nested(input, |inner| pieces(inner, property)));
                    list.push(Piece::Text(")".into()));
                }
            }
        }
    }
}

/// The engine's past answers for one selector and element, as a decision tree over the inputs that it looked at.
/// They hold wherever those inputs are the same, which makes every position of a game affordable.
struct Answers(Vec<Answer>);

#[derive(Clone, Copy)]
enum Answer {
    Unknown,
    Known(bool),
    /// Go on at `next` when none of the inputs is checked, else one place further.
    Depends {
        inputs: Checked,
        next: usize,
    },
}

impl Answers {
    fn get(&mut self, checked: Checked, ask: impl FnOnce() -> (bool, Vec<Checked>)) -> bool {
        let (mut at, mut depth) = (0, 0);
        loop {
            match self.0[at] {
                Answer::Known(answer) => return answer,
                Answer::Depends { inputs, next } => {
                    (at, depth) = (next + usize::from(checked & inputs != 0), depth + 1)
                }
                Answer::Unknown => break,
            }
        }
        let (answer, asked) = ask();
        for &inputs in &asked[depth..] {
            let next = self.0.len();
            self.0[at] = Answer::Depends { inputs, next };
            self.0.extend([Answer::Unknown; 2]);
            at = next + usize::from(checked & inputs != 0);
        }
        self.0[at] = Answer::Known(answer);
        answer
    }
}
