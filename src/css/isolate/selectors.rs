//! Moves a selector that was written for a whole page inside the root.

use cssparser::Token;
use itertools::Itertools;

use super::Root;
use crate::css::syntax::{Node, source, trim};

/// Matches every element, with the specificity of three ids.
const BALLAST: &str = ":not(#_#_#_)";

#[derive(Clone, Copy)]
pub enum Weight {
    OneId,
    Heavy,
}

/// A selector, split after its leading `:root`, `html` and `body`.
///
/// `html.dark body:hover > p` has `html.dark ` for the host, `:hover` for the root, and ` > p` as the rest.
struct Split<'n, 'a> {
    host: String,
    root: Vec<&'n [Node<'a>]>,
    rest: &'n [Node<'a>],
}

impl<'n, 'a> Split<'n, 'a> {
    /// `None` if the selector starts with none of the three.
    fn of(selector: &'n [Node<'a>]) -> Option<Self> {
        let mut split = Self { host: String::new(), root: Vec::new(), rest: selector };
        loop {
            let gap = split.rest.iter().take_while(|node| node.is_blank() || node.text == ">").count();
            let compound = &split.rest[gap..];
            let name = match compound {
                [colon, name, ..] if colon.token == Token::Colon && name.text.eq_ignore_ascii_case("root") => 2,
                [name, ..] if ["html", "body"].iter().any(|root| name.text.eq_ignore_ascii_case(root)) => 1,
                _ => return (split.rest.len() < selector.len()).then_some(split),
            };
            let is_combinator = |node: &Node<'_>| node.is_blank() || matches!(node.text, ">" | "~" | "+");
            let pseudo_element = compound.windows(2).position(|pair| pair.iter().all(|it| it.token == Token::Colon));
            let end = compound.iter().position(is_combinator).into_iter().chain(pseudo_element).min();
            let (compound, rest) = compound.split_at(end.unwrap_or(compound.len()));
            if describes_the_host(&compound[name..]) {
                split.host += &(source(compound) + " ");
            } else {
                split.root.push(&compound[name..]);
            }
            split.rest = rest;
        }
    }
}

/// The root has a language, a direction and contents. Any class, id or other attribute must be the host's.
fn describes_the_host(qualifiers: &[Node<'_>]) -> bool {
    qualifiers.iter().any(|node| match &node.token {
        Token::Delim('.') | Token::IDHash(_) => true,
        Token::SquareBracketBlock => trim(&node.children).first().is_some_and(|it| !matches!(it.text, "lang" | "dir")),
        Token::Function(name) => !name.eq_ignore_ascii_case("has") && describes_the_host(&node.children),
        _ => false,
    })
}

pub fn is_root(selector: &[Node<'_>]) -> bool {
    Split::of(selector).is_some_and(|split| split.rest.is_empty())
}

pub fn confined(root: Root<'_>, selector: &[Node<'_>], weight: Weight) -> String {
    let element = match weight {
        Weight::OneId => format!(":where(.{}):not(#_)", root.key),
        Weight::Heavy => format!(".{}{BALLAST}", root.key),
    };
    match Split::of(selector) {
        Some(split) => {
            let own = split.root.into_iter().chain([split.rest]).map(|nodes| with_own_ids(root, nodes));
            format!("{}{element}{}", split.host, own.format(""))
        }
        None => format!("{element} {}", with_own_ids(root, selector)),
    }
}

/// `(start) to (end)`, with the start inside the root unless an outer rule has put it there.
pub fn scope_prelude(root: Root<'_>, prelude: &[Node<'_>], is_outermost: bool) -> String {
    match trim(prelude) {
        [start, rest @ ..] if is_outermost && start.token == Token::ParenthesisBlock => {
            let list = start.children.split(Node::is_comma).map(|each| confined(root, trim(each), Weight::Heavy));
            format!(" ({}){} ", list.format(", "), with_own_ids(root, rest))
        }
        _ => with_own_ids(root, prelude),
    }
}

/// Gives a selector in `@scope` the weight that [`confined`] gives to any other: the ballast, and one class.
pub fn within_scope(root: Root<'_>, selector: &[Node<'_>]) -> String {
    let names_the_scope = |(before, node): (Option<&Node<'_>>, &Node<'_>)| {
        node.text == "&" || before.is_some_and(|before| before.token == Token::Colon) && node.text == "scope"
    };
    let anchor = std::iter::once(None).chain(selector.iter().map(Some)).zip(selector).position(names_the_scope);
    let (head, gap, rest) = match anchor {
        Some(place) => (with_own_ids(root, &selector[..=place]), "", &selector[place + 1..]),
        None => (":where(:scope)".into(), " ", selector),
    };
    format!("{head}{BALLAST}:not(._){gap}{}", with_own_ids(root, rest))
}

/// With the root's key before each id, also in `[for=…]`.
pub fn with_own_ids(root: Root<'_>, selector: &[Node<'_>]) -> String {
    let mut out = String::new();
    for node in selector {
        match (&node.token, node.children.as_slice()) {
            (Token::IDHash(_), _) => out += &format!("#{}-{}", root.key, &node.text[1..]),
            (Token::SquareBracketBlock, [name, equals, id]) if (name.text, equals.text) == ("for", "=") => {
                out += &format!("[for=\"{}-{}\"]", root.key, id.text.trim_matches(['"', '\'']));
            }
            (_, children) => {
                out.extend([node.text, &with_own_ids(root, children)]);
                out.extend(node.closer());
            }
        }
    }
    out
}
