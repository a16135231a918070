//! Rewrites a sheet token by token: minified, confined to one element, or both.

use std::collections::BTreeMap;

use cssparser::Token;

use super::syntax::{self, Node, Statement};

#[derive(Clone, Debug, Default)]
pub struct Restyle {
    pub minify: bool,
    /// The id of the element that holds everything. It also prefixes ids, keyframes and private custom properties.
    pub scope: Option<String>,
    /// Custom properties that users set, and that keep their names.
    pub public: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Selector,
    Prelude,
    Value,
    /// A value in which a bare word may name keyframes.
    Animation,
}

impl Restyle {
    /// `extra` is the user's sheet. Custom properties that only it names are left alone, as they may be the host page's.
    pub fn apply(&self, generated: &str, extra: &str) -> String {
        let mut printer = Printer { style: self, names: BTreeMap::new(), shortened: 0, extra, out: String::new() };
        let (generated, extra) = (syntax::parse(generated), syntax::parse(extra));
        printer.learn(&generated, true);
        printer.learn(&extra, false);
        printer.block(&generated, true);
        printer.block(&extra, true);
        printer.out
    }
}

struct Printer<'s, 'a> {
    style: &'s Restyle,
    names: BTreeMap<&'a str, String>,
    shortened: usize,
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
        // Numbered names follow a pattern that compresses better than any short name would.
        if self.style.minify && !dashes.is_empty() && !word.contains(|c: char| c.is_ascii_digit()) {
            word = self.short_name();
            while self.extra.contains(&format!("--{word}")) {
                word = self.short_name();
            }
        }
        let prefix = self.style.scope.as_ref().map(|scope| format!("{scope}-")).unwrap_or_default();
        self.names.insert(name, format!("{dashes}{prefix}{word}"));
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

    fn block(&mut self, nodes: &[Node<'a>], top_level: bool) {
        for statement in syntax::statements(nodes) {
            match statement {
                Statement::Blank(node) if !self.style.minify => self.out.push_str(node.text),
                Statement::Blank(_) => {}
                Statement::Declaration(nodes) => {
                    let animates = nodes.first().is_some_and(|name| name.text.starts_with("animation"));
                    self.tokens(nodes, if animates { Place::Animation } else { Place::Value });
                    self.out.push(';');
                }
                Statement::Rule { selectors, body } => {
                    self.selectors(selectors, top_level);
                    self.braces(body, false);
                }
                Statement::At { name, prelude, body } => {
                    self.out.push_str(name);
                    let first = prelude.iter().find(|node| !node.is_blank());
                    if self.style.minify && first.is_some_and(|first| first.token != Token::ParenthesisBlock) {
                        self.out.push(' ');
                    }
                    self.tokens(prelude, Place::Prelude);
                    match body {
                        Some(body) => self.braces(body, top_level && syntax::holds_rules(name)),
                        None => self.out.push(';'),
                    }
                }
            }
        }
    }

    fn braces(&mut self, body: &[Node<'a>], top_level: bool) {
        self.out.push('{');
        self.block(body, top_level);
        if self.style.minify && self.out.ends_with(';') {
            self.out.pop();
        }
        self.out.push('}');
    }

    fn selectors(&mut self, list: &[Node<'a>], top_level: bool) {
        let Some(scope) = self.style.scope.as_ref().filter(|_| top_level) else {
            return self.tokens(list, Place::Selector);
        };
        for (number, selector) in list.split(Node::is_comma).enumerate() {
            if number > 0 {
                self.out.push_str(if self.style.minify { "," } else { ",\n" });
            }
            let (rest, inside) = without_page_roots(selector);
            self.out.push_str(&format!("#{scope}{}", if inside { " " } else { "" }));
            self.tokens(rest, Place::Selector);
        }
    }

    fn tokens(&mut self, nodes: &[Node<'a>], place: Place) {
        let mut previous: Option<&Node<'a>> = None;
        let mut spaced = false;
        for node in nodes {
            if node.is_blank() {
                spaced |= matches!(node.token, Token::WhiteSpace(_)) || place != Place::Selector;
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

    fn token(&mut self, node: &Node<'a>, place: Place) {
        let scope = self.style.scope.as_ref().filter(|_| place == Place::Selector);
        let may_be_renamed = node.text.starts_with("--") || matches!(place, Place::Animation | Place::Prelude);
        match (&node.token, scope, node.children.as_slice()) {
            (Token::IDHash(_), Some(scope), _) => self.out.push_str(&format!("#{scope}-{}", &node.text[1..])),
            (Token::SquareBracketBlock, Some(scope), [name, equals, id])
                if (name.text, equals.text) == ("for", "=") =>
            {
                return self.out.push_str(&format!("[for=\"{scope}-{}\"]", id.text.trim_matches(['"', '\''])));
            }
            (Token::Ident(_), ..) if may_be_renamed => {
                self.out.push_str(self.names.get(node.text).map_or(node.text, String::as_str));
            }
            _ => self.out.push_str(node.text),
        }
        if let Some(closer) = node.closer() {
            self.tokens(&node.children, place);
            self.out.push(closer);
        }
    }
}

/// Strips a leading `:root`, `html` or `body`, for which the scope stands. Also says whether the rest lies inside it.
fn without_page_roots<'n, 'a>(selector: &'n [Node<'a>]) -> (&'n [Node<'a>], bool) {
    let selector = &selector[selector.iter().take_while(|node| node.is_blank()).count()..];
    let rest = match selector {
        [colon, name, rest @ ..] if colon.token == Token::Colon && name.text.eq_ignore_ascii_case("root") => rest,
        [name, rest @ ..] if ["html", "body"].iter().any(|root| name.text.eq_ignore_ascii_case(root)) => rest,
        _ => return (selector, true),
    };
    match rest {
        [gap, ..] if gap.is_blank() && !rest.iter().all(Node::is_blank) => without_page_roots(rest),
        _ => (rest, false),
    }
}

fn needs_space(before: &Node<'_>, after: &Node<'_>, place: Place) -> bool {
    let separates = |node: &Node<'_>| match place {
        Place::Selector => matches!(node.token, Token::Comma | Token::Delim('>' | '~' | '+')),
        _ => matches!(node.token, Token::Comma | Token::Colon | Token::Delim('*' | '/' | '!')),
    };
    // `/ *` must not become a comment.
    !(separates(before) || separates(after)) || (before.text, after.text) == ("/", "*")
}

#[cfg(test)]
mod tests {
    use super::Restyle;

    fn restyled(css: &str, scope: Option<&str>) -> String {
        Restyle { minify: true, scope: scope.map(String::from), public: &["--ink"] }.apply(css, "")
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
    fn a_scope_confines_selectors_and_prefixes_private_names() {
        let css = ":root { --ink: #fff; --a1: 1 } html body p, #x ~ [for=x] { animation: pop 1s; top: var(--a1) } @keyframes pop { from { top: 0 } }";
        let expected = "#g{--ink:#fff;--g-a1:1}#g p,#g #g-x~[for=\"g-x\"]{animation:g-pop 1s;top:var(--g-a1)}@keyframes g-pop{from{top:0}}";
        assert_eq!(restyled(css, Some("g")), expected);
    }
}
