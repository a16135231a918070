//! Lets sheets that were each written for a page of their own share one.

use itertools::Itertools;

use super::syntax::{self, Node, Statement, source, trim};

/// `css` for the inside of the element that `root` selects, which `:root` then means. Comments are left out.
pub fn scoped(root: &str, css: &str) -> String {
    block(root, &syntax::parse(css))
}

fn block(root: &str, nodes: &[Node<'_>]) -> String {
    let inside = |selector: &[Node<'_>]| match source(trim(selector)).as_str() {
        ":root" => root.to_owned(),
        selector => format!("{root} {selector}"),
    };
    let statement = |statement| match statement {
        Statement::Rule { selectors, body } => {
            Some(format!("{} {{{}}}", selectors.split(Node::is_comma).map(inside).format(",\n"), source(body)))
        }
        Statement::At { name, prelude, body: Some(body) } if syntax::holds_rules(name) => {
            Some(format!("{name}{}{{\n{}\n}}", source(prelude), block(root, body)))
        }
        _ => None,
    };
    syntax::statements(nodes).filter_map(statement).join("\n")
}
