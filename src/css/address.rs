//! Finds what a sheet would fetch.

use cssparser::Token;

use super::syntax::{self, Node};

pub struct Address {
    pub text: String,
    /// Whether it belongs to an `@import`.
    pub is_import: bool,
}

/// Every address in `css` that a browser would make a request for.
pub fn addresses(css: &str) -> Vec<Address> {
    let mut found = Vec::new();
    search(&syntax::parse(css), Context::default(), &mut found);
    let is_fetched = |text: String| !text.is_empty() && !text.starts_with('#') && !text.starts_with("data:");
    found.retain(|address| is_fetched(as_browsers_read(&address.text)));
    found
}

#[derive(Clone, Copy, Default)]
struct Context {
    strings_are_addresses: bool,
    is_import: bool,
}

fn search(nodes: &[Node<'_>], outer: Context, found: &mut Vec<Address>) {
    let mut importing = false;
    for node in nodes {
        let is_import = outer.is_import || importing;
        match &node.token {
            Token::UnquotedUrl(text) => found.push(Address { text: text.to_string(), is_import }),
            Token::QuotedString(text) if outer.strings_are_addresses || importing => {
                found.push(Address { text: text.to_string(), is_import });
            }
            Token::Function(name) => {
                let name = name.to_ascii_lowercase();
                let fetches = matches!(name.as_str(), "url" | "src" | "image") || name.ends_with("image-set");
                search(&node.children, Context { strings_are_addresses: fetches, is_import }, found);
            }
            Token::AtKeyword(name) => importing = name.eq_ignore_ascii_case("import"),
            Token::Semicolon => importing = false,
            _ => search(&node.children, Context::default(), found),
        }
    }
}

/// Whether an address leads to another host.
pub fn is_remote(address: &str) -> bool {
    let address = as_browsers_read(address);
    let scheme = address.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains(['/', '?', '#']));
    address.starts_with("//") || scheme.is_some()
}

/// Browsers drop white space from an address and read a backslash as a slash.
fn as_browsers_read(address: &str) -> String {
    address.replace(|c: char| c <= ' ', "").replace('\\', "/").to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::{addresses, is_remote};

    fn first_remote_address(css: &str) -> Option<String> {
        addresses(css).into_iter().map(|address| address.text).find(|text| is_remote(text))
    }

    #[test]
    fn finds_every_spelling_of_another_host() {
        for css in [
            "@import 'https://example.com/a.css';",
            "a { background: URL( //example.com/a.png ) }",
            "@media print { a { background: image-set('HTTP://example.com/a.png' 1x) } }",
            r"@font-face { src: url('\\\\example.com/a.woff') }",
        ] {
            assert!(first_remote_address(css).is_some(), "{css}");
        }
    }

    #[test]
    fn lets_local_addresses_and_plain_text_be() {
        let css = "a { background: url(a.png), url('data:image/png;base64,AA'); content: 'https://example.com' }";
        assert_eq!(first_remote_address(css), None);
    }
}
