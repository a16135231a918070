//! CSS text as a tree of tokens, each with its exact spelling.

use cssparser::{ParseError, Parser, Token};

#[derive(Debug)]
pub struct Node<'a> {
    pub token: Token<'a>,
    /// The token as written; for a block or a function, only its opening.
    pub text: &'a str,
    pub children: Vec<Node<'a>>,
}

impl Node<'_> {
    pub fn is_blank(&self) -> bool {
        matches!(self.token, Token::WhiteSpace(_) | Token::Comment(_))
    }

    pub fn is_comma(&self) -> bool {
        self.token == Token::Comma
    }

    pub fn closer(&self) -> Option<char> {
        match self.token {
            Token::Function(_) | Token::ParenthesisBlock => Some(')'),
            Token::SquareBracketBlock => Some(']'),
            Token::CurlyBracketBlock => Some('}'),
            _ => None,
        }
    }
}

/// Never fails: as in a browser, bad tokens are kept and open blocks end with the text.
pub fn parse(css: &str) -> Vec<Node<'_>> {
    let mut parser = Parser::new(css);
    parser.set_nested_block_limit(100);
    nodes(&mut parser)
}

fn nodes<'a>(parser: &mut Parser<'a>) -> Vec<Node<'a>> {
    let mut list = Vec::new();
    loop {
        let start = parser.position();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return list };
        let mut node = Node { token, text: parser.slice_from(start), children: Vec::new() };
        if node.closer().is_some() {
            node.children =
                parser.parse_nested_block(|inner| Ok::<_, ParseError<()>>(nodes(inner))).unwrap_or_default();
        }
        list.push(node);
    }
}

pub enum Statement<'n, 'a> {
    Blank(&'n Node<'a>),
    Rule {
        selectors: &'n [Node<'a>],
        body: &'n [Node<'a>],
    },
    At {
        name: &'a str,
        prelude: &'n [Node<'a>],
        body: Option<&'n [Node<'a>]>,
    },
    /// Without its semicolon.
    Declaration(&'n [Node<'a>]),
}

pub fn statements<'n, 'a>(mut nodes: &'n [Node<'a>]) -> impl Iterator<Item = Statement<'n, 'a>> {
    std::iter::from_fn(move || {
        let first = nodes.first()?;
        if first.is_blank() {
            nodes = &nodes[1..];
            return Some(Statement::Blank(first));
        }
        let end = nodes.iter().position(|node| matches!(node.token, Token::Semicolon | Token::CurlyBracketBlock));
        let (head, rest) = nodes.split_at(end.unwrap_or(nodes.len()));
        let body = rest.first().filter(|node| node.token != Token::Semicolon).map(|node| node.children.as_slice());
        nodes = rest.get(1..).unwrap_or_default();
        Some(match (&first.token, body) {
            (Token::AtKeyword(_), _) => Statement::At { name: first.text, prelude: &head[1..], body },
            (_, Some(body)) => Statement::Rule { selectors: head, body },
            (_, None) => Statement::Declaration(head),
        })
    })
}

/// Whether the at-rule's block holds style rules, as opposed to keyframes or descriptors.
pub fn holds_rules(at_keyword: &str) -> bool {
    let groups = ["@media", "@supports", "@container", "@layer", "@scope", "@starting-style"];
    groups.iter().any(|group| group.eq_ignore_ascii_case(at_keyword))
}

/// The nodes as they were written.
pub fn source(nodes: &[Node<'_>]) -> String {
    fn write(nodes: &[Node<'_>], out: &mut String) {
        for node in nodes {
            out.push_str(node.text);
            write(&node.children, out);
            out.extend(node.closer());
        }
    }
    let mut out = String::new();
    write(nodes, &mut out);
    out
}

/// Without white space or comments at either end.
pub fn trim<'n, 'a>(nodes: &'n [Node<'a>]) -> &'n [Node<'a>] {
    let start = nodes.iter().take_while(|node| node.is_blank()).count();
    let end = nodes.iter().rposition(|node| !node.is_blank()).map_or(start, |last| last + 1);
    &nodes[start..end]
}
