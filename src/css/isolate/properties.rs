//! Which properties are reset, which are left to the host, and which must stay animatable.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::css::syntax::{self, Node, Statement};

/// `all` cannot be important, since it includes what is animated. These are the properties that are reset by name, and
/// so against a host's `!important` too.
const GUARDED: &str = "\
    animation appearance aspect-ratio backdrop-filter background border border-radius box-shadow box-sizing clear \
    clip-path color columns contain contain-intrinsic-size container content content-visibility cursor display filter \
    flex flex-flow float font gap grid grid-area height inset letter-spacing margin max-height max-width min-height \
    min-width opacity order outline outline-offset overflow overflow-wrap padding place-content place-items \
    place-self pointer-events position rotate scale text-align text-decoration text-indent text-shadow text-transform \
    transform transition translate vertical-align visibility white-space width word-break word-spacing writing-mode \
    z-index";

/// Where the root stands in the page is for the host to say.
const PLACEMENT: &str = "clear display flex float grid-area inset max-width min-width order place-self position width";

/// Whether the host may override this property on the root.
pub fn is_open(name: &str) -> bool {
    ["all", "color-scheme"].into_iter().chain(PLACEMENT.split(' ')).contains(&name)
        || name.starts_with("--")
        || name.starts_with("margin")
}

/// Undoes whatever the host's sheet does to the root's contents, and whatever they would inherit from it.
pub fn reset(right_to_left: bool) -> String {
    let guarded = || GUARDED.split(' ');
    let root = guarded().filter(|name| !is_open(name)).map(|name| format!("{name}: initial;")).join(" ");
    let inside = guarded().map(|name| format!("{name}: revert;")).join(" ");
    // A first letter with a box of its own may lose its joins in Arabic.
    let drop_caps = if right_to_left { "" } else { "p::first-letter, p::first-line { all: unset !important; }\n" };
    format!(
        "/* The host page's styles stop here. `:not(#_#_#_)` matches anything, and outweighs a rule with two ids. */\n\
         :root {{ all: initial; {root} }}\n\
         *, ::before, ::after, ::backdrop, :root::before, :root::after {{ all: revert; {inside} }}\n\
         {drop_caps}"
    )
}

/// The families of the properties that keyframes set.
pub struct Animated(BTreeSet<String>);

impl Animated {
    pub fn of(sheets: &[Vec<Node<'_>>]) -> Self {
        let mut animated = Self(BTreeSet::new());
        sheets.iter().for_each(|sheet| animated.add(sheet, false));
        animated
    }

    fn add(&mut self, nodes: &[Node<'_>], in_keyframes: bool) {
        for statement in syntax::statements(nodes) {
            match statement {
                Statement::At { name, body: Some(body), .. } => {
                    self.add(body, name.to_ascii_lowercase().ends_with("keyframes"));
                }
                Statement::Rule { body, .. } if in_keyframes => self.add(body, true),
                Statement::Declaration([name, ..]) if in_keyframes => {
                    self.0.insert(family(&name.text.to_ascii_lowercase()).into());
                }
                _ => {}
            }
        }
        // A keyframe's `animation-timing-function` animates nothing.
        self.0.remove("animation");
    }

    /// Whether setting `name` could set something that is animated.
    pub fn overlaps(&self, name: &str) -> bool {
        self.0.contains(family(name))
    }
}

/// A name that a shorthand shares with its longhands.
fn family(name: &str) -> &str {
    match name {
        "top" | "right" | "bottom" | "left" => "inset",
        "line-height" => "font",
        "row-gap" | "column-gap" => "gap",
        _ => name.trim_start_matches("-webkit-").split('-').next().unwrap_or(name),
    }
}
