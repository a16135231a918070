//! Makes any sheet safe in someone else's page: it styles nothing outside one element, and nothing outside styles it.
//!
//! With the key `k`, the rule `#a ~ p { color: red; opacity: .5; --n: 1 }` becomes
//!
//! ```css
//! .k:not(#_#_#_) #k-a ~ p { color: red !important; opacity: .5; --n: 1; }
//! ```
//!
//! `:not(#_#_#_)` matches everything and weighs three ids. Every rule gains the same weight and every declaration of a
//! property the same importance, so the sheet's own cascade is unchanged. A property that some keyframes set, here
//! `opacity`, stays as it is, because `!important` would beat the animation. What was important already moves into a
//! layer, where importance counts for more. A reset, treated in the same way, goes first.

mod properties;
mod selectors;

use itertools::Itertools;

use super::syntax::{self, Node, Statement, source, trim};
use properties::Animated;
use selectors::Weight;

/// The element that holds everything.
#[derive(Clone, Copy, Debug)]
pub struct Root<'a> {
    /// Its class, which only an element with the same sheet has. Every id inside it starts with this and a hyphen.
    pub key: &'a str,
    pub right_to_left: bool,
}

/// Isolates sheets that will follow one another. In them, `:root`, `html` and `body` mean the root.
pub fn isolate<const N: usize>(root: Root<'_>, sheets: [&str; N]) -> [String; N] {
    let sheets = sheets.map(syntax::parse);
    let pass = Pass { root, animated: Animated::of(&sheets) };
    let mut reset = pass.block(&syntax::parse(&properties::reset(root.right_to_left)), Nesting::Top);
    sheets.map(|sheet| std::mem::take(&mut reset) + &pass.block(&sheet, Nesting::Top))
}

#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    Top,
    /// In `@scope`, whose rules inherit its place but not its weight.
    Scoped,
    /// In a style rule, whose rules inherit both.
    Nested,
}

/// The copy of a rule that a declaration goes to.
#[derive(Clone, Copy, PartialEq)]
enum Firmness {
    /// No heavier than one id, so that the host can override it.
    Open,
    Firm,
    Layered,
}

struct Pass<'a> {
    root: Root<'a>,
    animated: Animated,
}

impl Pass<'_> {
    fn block(&self, nodes: &[Node<'_>], level: Nesting) -> String {
        syntax::statements(nodes).map(|statement| self.statement(&statement, level)).collect()
    }

    fn statement(&self, statement: &Statement<'_, '_>, level: Nesting) -> String {
        match *statement {
            Statement::Blank(node) => node.text.into(),
            Statement::Declaration(nodes) => {
                let hardens = self.may_harden(nodes) && !is_important(nodes);
                format!("{}{};", source(trim(nodes)), if hardens { " !important" } else { "" })
            }
            Statement::Rule { selectors, body } => self.rule(selectors, body, level),
            Statement::At { name, prelude, body: None } => format!("{name}{};", source(prelude)),
            Statement::At { name, prelude, body: Some(body) } if name.eq_ignore_ascii_case("@scope") => {
                let prelude = selectors::scope_prelude(self.root, prelude, level == Nesting::Top);
                format!("{name}{prelude}{{{}}}", self.block(body, Nesting::Scoped))
            }
            Statement::At { name, prelude, body: Some(body) } => {
                let body = if syntax::holds_rules(name) { self.block(body, level) } else { source(body) };
                format!("{name}{}{{{body}}}", source(prelude))
            }
        }
    }

    fn rule(&self, list: &[Node<'_>], body: &[Node<'_>], level: Nesting) -> String {
        let list = list.split(Node::is_comma).map(trim).collect_vec();
        let is_root = level == Nesting::Top && list.iter().all(|selector| selectors::is_root(selector));
        let mut parts = [Firmness::Open, Firmness::Firm, Firmness::Layered].map(|tier| (tier, String::new()));
        let mut gap = String::new();
        for statement in syntax::statements(body) {
            let (tier, text) = match statement {
                Statement::Blank(node) => {
                    gap += node.text;
                    continue;
                }
                Statement::Declaration(nodes) if is_root && properties::is_open(&property(nodes)) => {
                    (Firmness::Open, source(trim(nodes)) + ";")
                }
                Statement::Declaration(nodes) if self.may_harden(nodes) && is_important(nodes) => {
                    (Firmness::Layered, source(trim(nodes)) + ";")
                }
                _ => (Firmness::Firm, self.statement(&statement, Nesting::Nested)),
            };
            parts[tier as usize].1.extend([std::mem::take(&mut gap), text]);
        }
        let copy = |(tier, body): (Firmness, String)| {
            let weight = if tier == Firmness::Open { Weight::OneId } else { Weight::Heavy };
            let mut list = list.iter().map(|selector| match level {
                Nesting::Top => selectors::confined(self.root, selector, weight),
                Nesting::Scoped => selectors::within_scope(self.root, selector),
                Nesting::Nested => selectors::with_own_ids(self.root, selector),
            });
            let rule = format!("{} {{{body}{gap}}}", list.join(",\n"));
            if tier == Firmness::Layered { format!("@layer cssttt {{ {rule} }}") } else { rule }
        };
        parts.into_iter().filter(|(_, body)| !body.is_empty()).map(copy).join("\n")
    }

    fn may_harden(&self, declaration: &[Node<'_>]) -> bool {
        let name = property(declaration);
        !name.is_empty() && !name.starts_with("--") && name != "all" && !self.animated.overlaps(&name)
    }
}

fn property(declaration: &[Node<'_>]) -> String {
    declaration.first().map(|name| name.text.to_ascii_lowercase()).unwrap_or_default()
}

fn is_important(declaration: &[Node<'_>]) -> bool {
    let last = declaration.iter().rev().filter(|node| !node.is_blank()).next_tuple();
    last.is_some_and(|(word, mark)| mark.text == "!" && word.text.eq_ignore_ascii_case("important"))
}

#[cfg(test)]
mod tests {
    use super::{Root, isolate};
    use crate::css::Restyle;

    #[track_caller]
    fn becomes(css: &str, expected: &str) {
        let [_, isolated] = isolate(Root { key: "k", right_to_left: false }, ["", css]);
        let minified = Restyle { minify: true, ..Restyle::default() }.apply("", &isolated);
        assert_eq!(minified.replace(":not(#_#_#_)", "^"), expected);
    }

    #[test]
    fn rules_are_confined_and_made_important() {
        becomes("html body p, #x ~ [for=x] { top: 0; --a: 1 }", r#".k^ p,.k^ #k-x~[for="k-x"]{top:0!important;--a:1}"#);
        becomes("@media print { p { & #x { top: 0 } } }", "@media print{.k^ p{& #k-x{top:0!important}}}");
    }

    #[test]
    fn an_animated_property_and_its_shorthands_stay_animatable() {
        becomes(
            "p { inset: 0; background: red; color: red } @keyframes a { to { top: 0; background-color: red } }",
            ".k^ p{inset:0;background:red;color:red!important}@keyframes a{to{top:0;background-color:red}}",
        );
    }

    #[test]
    fn what_was_important_stays_ahead() {
        becomes("p { top: 0 !important; left: 0 }", ".k^ p{left:0!important}@layer cssttt{.k^ p{top:0!important}}");
    }

    #[test]
    fn the_host_may_place_the_root_and_set_its_properties() {
        becomes(
            ":root { --a: 1; color: red; margin: 0 }",
            ":where(.k):not(#_){--a:1;margin:0}.k^{color:red!important}",
        );
    }

    #[test]
    fn a_class_or_attribute_of_the_page_is_looked_for_on_the_host() {
        becomes("html.dark body { --a: 1 }", "html.dark :where(.k):not(#_){--a:1}");
        becomes(":root:not([data-theme]) > body#top p { --a: 1 }", ":root:not([data-theme]) body#top .k^ p{--a:1}");
        becomes("html[lang=ja] body:has(.x) > p { --a: 1 }", ".k^[lang=ja]:has(.x)>p{--a:1}");
    }

    #[test]
    fn a_scope_starts_inside_the_root() {
        becomes(
            "@scope (.a :hover) to (#b) { p, :scope > i { --a: 1 } }",
            "@scope(.k^ .a :hover) to (#k-b){:where(:scope)^:not(._) p,:scope^:not(._)>i{--a:1}}",
        );
    }
}
