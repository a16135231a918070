//! Rewrites a sheet token by token: minified, with its private names prefixed, or both.

use std::collections::{BTreeMap, BTreeSet};

use cssparser::Token;

use super::syntax::{self, Node, Statement};

#[derive(Clone, Debug, Default)]
pub struct Restyle {
    pub minify: bool,
    /// What the names of keyframes and private custom properties start with, before a hyphen.
    pub prefix: Option<String>,
    /// Custom properties that users set, and that keep their names.
    pub public: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
enum TokenPlace {
    Selector,
    Prelude,
    Value,
    /// A value in which a bare word may name keyframes.
    Animation,
}

impl Restyle {
    /// `extra` is the user's sheet. Custom properties that only it names are left alone, as they may be the host page's.
    pub fn apply(&self, generated: &str, extra: &str) -> String {
        let mut printer = Printer {
            style: self,
            names: BTreeMap::new(),
            shortened: 0,
            stems: BTreeMap::new(),
            taken: BTreeSet::new(),
            extra,
            out: String::new(),
        };
        let (generated, extra) = (syntax::parse(generated), syntax::parse(extra));
        printer.learn(&generated, true);
        printer.learn(&extra, false);
        printer.block(&generated);
        printer.block(&extra);
        printer.out
    }
}

struct Printer<'s, 'a> {
    style: &'s Restyle,
    names: BTreeMap<&'a str, String>,
    shortened: usize,
    /// The short form of each family of names, and every short name given out.
    stems: BTreeMap<String, String>,
    taken: BTreeSet<String>,
    /// The user's sheet, whose own names a short one must not take.
    extra: &'a str,
    out: String,
}

impl<'a> Printer<'_, 'a> {
    fn learn(&mut self, nodes: &[Node<'a>], generated: bool) {
        let mut names_keyframes = false;
        for node in nodes.iter().filter(|node| !node.is_blank()) {
            let private = generated && node.text.starts_with("--") && !self.style.public.contains(&node.text);
            if matches!(node.token, Token::Ident(_)) && (private || names_keyframes) {
                self.rename(node.text);
            }
            names_keyframes = node.text.eq_ignore_ascii_case("@keyframes");
            self.learn(&node.children, generated);
        }
    }

    fn rename(&mut self, name: &'a str) {
        if self.names.contains_key(name) {
            return;
        }
        let (dashes, mut word) = name.strip_prefix("--").map_or(("", name.to_string()), |word| ("--", word.into()));
        if self.style.minify && !dashes.is_empty() {
            word = self.shorten(&word);
        }
        let prefix = self.style.prefix.as_ref().map(|prefix| format!("{prefix}-")).unwrap_or_default();
        self.names.insert(name, format!("{dashes}{prefix}{word}"));
    }

    /// A numbered name such as `threat-12` or `piece-b2` keeps its ending, as such a pattern compresses best.
    fn shorten(&mut self, word: &str) -> String {
        let has_a_digit = |part: &str| part.contains(|c: char| c.is_ascii_digit());
        let mut cuts = word.match_indices('-').map(|(at, _)| (&word[..at], &word[at + 1..]));
        let numbered = cuts.find(|(_, rest)| rest.split('-').next().is_some_and(has_a_digit));
        let (stem, ending) = numbered.unwrap_or((word, ""));
        let family = format!("{stem}{}", if ending.is_empty() { "" } else { "#" });
        loop {
            if !self.stems.contains_key(&family) {
                let short = self.short_name();
                self.stems.insert(family.clone(), short);
            }
            let short = format!("{}{}", self.stems[&family], ending.replace('-', ""));
            if !self.extra.contains(&format!("--{short}")) && self.taken.insert(short.clone()) {
                return short;
            }
            self.stems.remove(&family);
        }
    }

    /// Letters that are common in CSS, since they cost a compressor least. `x` and `o` are public names.
    fn short_name(&mut self) -> String {
        const LETTERS: &[u8] = b"etarnilcsdpmbhfgukvwy";
        let mut rest = self.shortened;
        self.shortened += 1;
        let mut name = String::new();
        loop {
            name.push(char::from(LETTERS[rest % LETTERS.len()]));
            match (rest / LETTERS.len()).checked_sub(1) {
                Some(higher) => rest = higher,
                None => return name,
            }
        }
    }

    fn block(&mut self, nodes: &[Node<'a>]) {
        for statement in syntax::statements(nodes) {
            match statement {
                Statement::Blank(node) if !self.style.minify => self.out.push_str(node.text),
                Statement::Blank(_) => {}
                Statement::Declaration(nodes) => {
                    let animates = nodes.first().is_some_and(|name| name.text.starts_with("animation"));
                    self.tokens(nodes, if animates { TokenPlace::Animation } else { TokenPlace::Value });
                    self.out.push(';');
                }
                Statement::Rule { selectors, body } => {
                    self.tokens(selectors, TokenPlace::Selector);
                    self.braces(body);
                }
                Statement::At { name, prelude, body } => {
                    self.out.push_str(name);
                    let first = prelude.iter().find(|node| !node.is_blank());
                    if self.style.minify && first.is_some_and(|first| first.token != Token::ParenthesisBlock) {
                        self.out.push(' ');
                    }
                    let is_scope = name.eq_ignore_ascii_case("@scope");
                    self.tokens(prelude, if is_scope { TokenPlace::Selector } else { TokenPlace::Prelude });
                    match body {
                        Some(body) => self.braces(body),
                        None => self.out.push(';'),
                    }
                }
            }
        }
    }

    fn braces(&mut self, body: &[Node<'a>]) {
        self.out.push('{');
        self.block(body);
        if self.style.minify && self.out.ends_with(';') {
            self.out.pop();
        }
        self.out.push('}');
    }

    fn tokens(&mut self, nodes: &[Node<'a>], place: TokenPlace) {
        let mut previous: Option<&Node<'a>> = None;
        let mut spaced = false;
        for node in nodes {
            if node.is_blank() {
                spaced |= matches!(node.token, Token::WhiteSpace(_)) || place != TokenPlace::Selector;
                self.out.push_str(if self.style.minify { "" } else { node.text });
                continue;
            }
            if self.style.minify && spaced && previous.is_some_and(|previous| needs_space(previous, node, place)) {
                self.out.push(' ');
            }
            self.token(node, place);
            (previous, spaced) = (Some(node), false);
        }
    }

    fn token(&mut self, node: &Node<'a>, place: TokenPlace) {
        let may_be_renamed =
            node.text.starts_with("--") || matches!(place, TokenPlace::Animation | TokenPlace::Prelude);
        let renamed = self.names.get(node.text).filter(|_| may_be_renamed);
        self.out.push_str(renamed.map_or(node.text, String::as_str));
        if let Some(closer) = node.closer() {
            let holds_selector = node.text.eq_ignore_ascii_case("selector(");
            self.tokens(&node.children, if holds_selector { TokenPlace::Selector } else { place });
            self.out.push(closer);
        }
    }
}

fn needs_space(before: &Node<'_>, after: &Node<'_>, place: TokenPlace) -> bool {
    let separates = |node: &Node<'_>| match place {
        TokenPlace::Selector => matches!(node.token, Token::Comma | Token::Delim('>' | '~' | '+')),
        _ => matches!(node.token, Token::Comma | Token::Colon | Token::Delim('*' | '/' | '!')),
    };
    // `/ *` must not become a comment.
    !(separates(before) || separates(after)) || (before.text, after.text) == ("/", "*")
}

#[cfg(test)]
mod tests {
    use super::Restyle;

    fn restyled(css: &str, prefix: Option<&str>) -> String {
        Restyle { minify: true, prefix: prefix.map(String::from), public: &["--ink"] }.apply(css, "")
    }

    #[test]
    fn minifying_keeps_the_spaces_that_mean_something() {
        let css = "/* c */ a :checked ~ b , c > * { width: calc(1px - 2px * 3) ; content: ' a ; ' }\n@media (a: b) and (c) { d { e: f !important; } }";
        let expected = "a :checked~b,c>*{width:calc(1px - 2px*3);content:' a ; '}@media(a:b) and (c){d{e:f!important}}";
        assert_eq!(restyled(css, None), expected);
    }

    #[test]
    fn a_short_name_never_takes_one_of_the_users() {
        let restyle = Restyle { minify: true, ..Restyle::default() };
        assert_eq!(restyle.apply("a { --turn: 1 }", "a { --e: red }"), "a{--t:1}a{--e:red}");
    }

    #[test]
    fn a_selector_in_a_prelude_keeps_its_spaces() {
        let css = "@scope (.board :hover) to (a :focus) { b { c: d } } @supports selector(a :hover) { b { c: d } }";
        let expected = "@scope(.board :hover) to (a :focus){b{c:d}}@supports selector(a :hover){b{c:d}}";
        assert_eq!(restyled(css, None), expected);
    }

    #[test]
    fn a_prefix_goes_before_private_names() {
        let css =
            "a { --ink: #fff; --at-a1: 1; animation: pop 1s; top: var(--at-a1) } @keyframes pop { from { top: 0 } }";
        let expected = "a{--ink:#fff;--g-ea1:1;animation:g-pop 1s;top:var(--g-ea1)}@keyframes g-pop{from{top:0}}";
        assert_eq!(restyled(css, Some("g")), expected);
    }
}
