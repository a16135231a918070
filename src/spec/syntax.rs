//! Why a game file is not TOML, in terms of what its author meant.
//!
//! The parser reports where it gave up, which can be many lines after the slip, and it knows nothing of our keys.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use toml_parser::lexer::{Token, TokenKind};

use super::problem::{Document, TextPlace};
use super::{Problem, suggest};

pub(super) fn problem(document: &Arc<Document>, error: &toml::de::Error) -> Problem {
    let place = TextPlace::new(document, error.span().unwrap_or_default());
    let tokens = toml_parser::Source::new(&document.text).lex();
    let tokens = tokens.filter(|token| token.kind() != TokenKind::Whitespace).collect_vec();
    value_read_as_comment(&tokens, &place)
        .or_else(|| unclosed_bracket(&tokens, &place))
        .unwrap_or_else(|| place.problem(invalid(error.message()), help(error.message(), &tokens, &place)))
}

pub(super) fn invalid(reason: &str) -> String {
    format!("this is not valid TOML: {reason}")
}

/// `text` with quotes round each bare word that stands as a value, since shells eat them.
pub(super) fn with_quotes(text: &str) -> String {
    let quote = |token: Token| {
        let (word, rest) = (&text[span(&token)], &text[token.span().end()..]);
        let is_word = token.kind() == TokenKind::Atom && word.starts_with(char::is_alphabetic);
        let is_value = !matches!(word, "true" | "false") && !rest.trim_start().starts_with('=');
        if is_word && is_value { format!("\"{word}\"") } else { word.into() }
    };
    toml_parser::Source::new(text).lex().map(quote).collect()
}

fn span(token: &Token) -> Range<usize> {
    token.span().start()..token.span().end()
}

/// In `colors = { o = #0a0 }`, the comment swallows both the value and the closing brace.
fn value_read_as_comment(tokens: &[Token], failure: &TextPlace) -> Option<Problem> {
    let (_, comment) = (tokens.iter().tuple_windows())
        .take_while(|(before, _)| before.span().start() <= failure.span.start)
        .find(|(before, token)| (before.kind(), token.kind()) == (TokenKind::Equals, TokenKind::Comment))?;
    let start = comment.span().start();
    let word = failure.document.text[span(comment)].split([' ', '\t', ',', '}']).next()?;
    let help = match csscolorparser::parse(word) {
        Ok(_) => format!("quote the colour: \"{word}\""),
        Err(_) => "give the key a value, and put one that starts with # in \"quotes\"".into(),
    };
    let place = TextPlace::new(&failure.document, start..start + word.len());
    Some(place.problem(invalid("outside quotes, # starts a comment"), help))
}

/// A list or an inline table may go on over many lines, so the parser stumbles only at some later key.
fn unclosed_bracket(tokens: &[Token], failure: &TextPlace) -> Option<Problem> {
    let pairs = [
        (TokenKind::LeftCurlyBracket, TokenKind::RightCurlyBracket, '}'),
        (TokenKind::LeftSquareBracket, TokenKind::RightSquareBracket, ']'),
    ];
    pairs.into_iter().find_map(|(left, right, symbol)| {
        let mut open = Vec::new();
        for token in tokens {
            if token.kind() == left {
                open.push(span(token));
            } else if token.kind() == right {
                open.pop();
            }
        }
        let is_on_an_earlier_line = |at: &Range<usize>| {
            failure.document.text.get(at.start..failure.span.start).is_some_and(|it| it.contains('\n'))
        };
        let place = TextPlace::new(&failure.document, open.into_iter().next().filter(is_on_an_earlier_line)?);
        let help = format!("add the missing {symbol}, or close the quotes before it");
        Some(place.problem(invalid("this bracket is never closed"), help))
    })
}

fn help(message: &str, tokens: &[Token], failure: &TextPlace) -> String {
    let text = &failure.document.text;
    let start = text.get(..failure.span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    // The words of the line that are neither in quotes nor in a comment.
    let bare = tokens.iter().filter(|token| token.kind() == TokenKind::Atom).map(span);
    let bare = bare.filter(|word| (start..start + line.len()).contains(&word.start)).map(|word| &text[word]).join(" ");
    // Only the first is judged: in `title = 五子棋！` the fault is the missing quotes, and not the `！`.
    let foreign = bare.chars().find(|symbol| !symbol.is_ascii());
    let twin = foreign.and_then(|symbol| Some((symbol, suggest::ascii_twin(symbol)?)));
    match (message, twin) {
        _ if message.contains("duplicate") => "give each key and each [table] once".into(),
        _ if message.contains("escape") || message.contains("unicode") => {
            "write paths with /, or put text that has a \\ in 'single quotes'".into()
        }
        _ if line.trim_start().starts_with("```") => "remove the ``` lines that were copied with the example".into(),
        _ if bare.contains(['“', '”', '‘', '’', '„', '«', '「']) => {
            "use straight quotes (\"), not curly ones".into()
        }
        (_, Some((_, ' '))) => "retype the spaces on this line as plain ASCII ones".into(),
        (_, Some((wide, plain))) => format!("`{wide}` is a full-width character: type the plain `{plain}`"),
        _ if message.contains("missing comma") => "put a comma between each two entries or options".into(),
        _ if message.contains("unquoted key") => key_help(text, failure.span.start),
        _ if message.contains("boolean") => "write true or false in small letters, and text in \"quotes\"".into(),
        _ => "write one `key = value` a line, with text in \"quotes\" and a picture between \"\"\" and \"\"\"".into(),
    }
}

/// For a key with a letter that TOML allows only in quotes, such as `misère`.
fn key_help(text: &str, at: usize) -> String {
    let is_boundary = |symbol: char| !symbol.is_alphanumeric() && symbol != '-';
    let (before, after) = text.split_at_checked(at).unwrap_or_default();
    let key = before.rsplit(is_boundary).take(1).chain(after.split(is_boundary).take(1)).join("");
    match suggest::nearest(&key, super::advice::every_key().map(|(_, name)| name)) {
        Some(meant) => format!("did you mean `{meant}`? Keys are written in plain ASCII"),
        None => "keys are written in plain ASCII; `cssttt init` writes a file that shows them all".into(),
    }
}
