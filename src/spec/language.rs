//! `language`: the page's language tag.

use oxilangtag::LanguageTag;

use super::Problem;
use super::keys::GameFile;
use super::layers::Layers;
use super::messages::is_built_in;
use super::problem::quoted;

/// Every game ends in one of these, so a file that leaves one out has not been translated.
const VERDICTS: [&str; 3] = ["won-x", "won-o", "draw"];

pub(super) fn resolve(file: &GameFile, layers: &Layers) -> Result<String, Problem> {
    let tag = file.language.as_deref().unwrap_or("en");
    let meant = match tag.to_lowercase().as_str() {
        "english" => "en".into(),
        "chinese" | "cn" | "中文" => "zh".into(),
        "japanese" | "jp" | "日本語" => "ja".into(),
        "korean" | "한국어" => "ko".into(),
        _ if is_usable(tag) => return Ok(tag.into()),
        // A locale's name, such as `pt_BR.UTF-8`.
        _ => tag.trim().split('.').next().unwrap_or_default().replace('_', "-"),
    };
    let help = match is_usable(&meant) {
        true => format!("did you mean `{meant}`?"),
        false => "use en, zh, ja or ko, or another tag such as pt-BR with your own [text]".into(),
    };
    Err(layers.problem("language", format!("{} is not a language tag", quoted(tag)), help))
}

/// Browsers make do with subtags in any order, as in `zh-CN-Hans`, and so does the private part of a tag.
fn is_usable(tag: &str) -> bool {
    let private = LanguageTag::parse(tag.replacen('-', "-x-", 1));
    // BCP 47 leaves room for longer codes, but has none: `german` is a name.
    private.is_ok_and(|tag| tag.primary_language().len() <= 3 || tag.starts_with("x-"))
}

/// Says so when the page will not be in the language that `tag` promises.
pub(super) fn note(tag: &str, file: &GameFile) -> Option<String> {
    let Ok(parsed) = LanguageTag::parse_and_normalize(tag) else {
        return Some(format!(
            "`{tag}` is not a well-formed tag; the order is language, script, region, as in zh-Hans-CN"
        ));
    };
    let is_traditional = match parsed.script() {
        Some(script) => script == "Hant",
        None => matches!(parsed.region(), Some("TW" | "HK" | "MO")),
    };
    let used = match parsed.primary_language() {
        _ if VERDICTS.iter().all(|&key| file.text.contains_key(key)) => return None,
        "kr" => return Some(format!("`{tag}` is Kanuri, so the page is in English; for Korean, write `ko`")),
        "zh" if is_traditional => "Simplified Chinese",
        language if is_built_in(language) => return None,
        _ => "English",
    };
    Some(format!("no messages are built in for `{tag}`, so the page is in {used}; translate them under [text]"))
}
