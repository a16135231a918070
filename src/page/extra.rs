//! The user's own stylesheet, which follows the theme's.

use itertools::Itertools;

use crate::css;
use crate::spec::{Problem, Spec};

/// The text to put after the generated sheet.
pub fn section(spec: &Spec) -> Result<String, Problem> {
    let extra = spec.theme.css.as_deref().unwrap_or_default().trim();
    if let Some(remote) = css::addresses(extra).iter().find(|address| css::is_remote(&address.text)) {
        let message = format!("the extra stylesheet would fetch `{}` from another host", remote.text);
        return Err(spec.problem("theme.css", message, "Use a data: address, or a file beside the page.".into()));
    }
    Ok(if extra.is_empty() { "\n".into() } else { format!("\n\n/* == extra {:=<67} */\n{extra}\n", "") })
}

/// A line on each file that the sheet names and that a page will go without.
pub fn notes(spec: &Spec) -> Vec<String> {
    let addresses = css::addresses(spec.theme.css.as_deref().unwrap_or_default());
    let is_copied = |address: &str| spec.theme.background.as_ref().is_some_and(|asset| asset.file_name == address);
    let missed = addresses.iter().filter(|address| !css::is_remote(&address.text) && !is_copied(&address.text));
    let notes = missed.map(|address| match (address.text.escape_debug(), address.is_import) {
        (file, true) => format!(
            "browsers will ignore the @import of `{file}` in `theme.css`, since the theme's rules come before it; \
             paste that file's rules in its place"
        ),
        (file, false) => format!(
            "`theme.css` refers to `{file}`, which `build` does not copy and `serve` does not show; publish it beside \
             the page yourself, or use a data: address"
        ),
    });
    notes.unique().collect()
}
