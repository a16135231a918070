//! Keeps a sheet from looking like a template to Liquid, Jinja, Nunjucks or Hugo, all of which open a tag with a brace.

use cssparser::Token;

use super::string;
use super::syntax::{self, Node};

/// Nunjucks also stops at the end of a comment that never began.
const TAGS: [&str; 4] = ["{{", "{%", "{#", "#}"];

/// The same sheet, spelt without `{{`, `{%`, `{#` or `#}`.
pub fn without_template_tags(css: &str) -> String {
    let mut out = String::with_capacity(css.len());
    write(&syntax::parse(css), &mut out);
    out
}

fn write(nodes: &[Node<'_>], out: &mut String) {
    let escaped = |text: &str| string(text).replace('{', "\\7b ").replace('}', "\\7d ");
    for node in nodes {
        let has_tag = TAGS.iter().any(|tag| node.text.contains(tag));
        match &node.token {
            Token::QuotedString(text) if has_tag => push(out, &escaped(text)),
            Token::UnquotedUrl(text) if has_tag => push(out, &format!("url({})", escaped(text))),
            Token::Comment(_) if has_tag => push(out, &node.text.replace('{', "{ ").replace('}', " }")),
            _ => push(out, node.text),
        }
        if let Some(closer) = node.closer() {
            write(&node.children, out);
            push(out, closer.encode_utf8(&mut [0; 4]));
        }
    }
}

/// Adds a token, after a space if it would otherwise complete a tag.
fn push(out: &mut String, token: &str) {
    if TAGS.iter().any(|tag| out.ends_with(&tag[..1]) && token.starts_with(&tag[1..])) {
        out.push(' ');
    }
    out.push_str(token);
}

#[cfg(test)]
mod tests {
    use super::without_template_tags;

    #[test]
    fn no_tag_is_left_between_tokens_or_inside_one() {
        let css = "@media print{#a{content:'{{x#}';top:url(a{%b)}}/*{#*/";
        let expected = r#"@media print{ #a{content:"\7b \7b x#\7d ";top:url("a\7b %b")}}/*{ #*/"#;
        assert_eq!(without_template_tags(css), expected);
    }
}
