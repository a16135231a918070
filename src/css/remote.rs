//! Finds what would make a sheet call another host.

use cssparser::Token;

use super::syntax::{self, Node};

/// The first address in `css` that a browser would fetch from another host.
pub fn first_remote_address(css: &str) -> Option<String> {
    search(&syntax::parse(css), false)
}

fn search(nodes: &[Node<'_>], strings_are_addresses: bool) -> Option<String> {
    let mut importing = false;
    nodes.iter().find_map(|node| match &node.token {
        Token::UnquotedUrl(address) => is_remote(address).then(|| address.to_string()),
        Token::QuotedString(address) if strings_are_addresses || importing => {
            is_remote(address).then(|| address.to_string())
        }
        Token::Function(name) => {
            let name = name.to_ascii_lowercase();
            search(&node.children, matches!(name.as_str(), "url" | "src" | "image") || name.ends_with("image-set"))
        }
        Token::AtKeyword(name) => {
            importing = name.eq_ignore_ascii_case("import");
            None
        }
        Token::Semicolon => {
            importing = false;
            None
        }
        _ => search(&node.children, false),
    })
}

fn is_remote(address: &str) -> bool {
    // Browsers drop white space from an address and read a backslash as a slash.
    let address = address.replace(|c: char| c <= ' ', "").replace('\\', "/").to_ascii_lowercase();
    let scheme = address.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains(['/', '?', '#']));
    address.starts_with("//") || scheme.is_some_and(|scheme| scheme != "data")
}

#[cfg(test)]
mod tests {
    use super::first_remote_address;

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
