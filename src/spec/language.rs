//! `language`: the page's language tag.

use itertools::Itertools;
use oxilangtag::LanguageTag;

use super::Problem;
use super::keys::GameFile;
use super::layers::Layers;
use super::messages::{Messages, english, tags};
use super::problem::quoted;

pub(super) fn resolve(file: &GameFile, layers: &Layers) -> Result<String, Problem> {
    let tag = file.language.as_deref().unwrap_or("en");
    let meant = match tag.to_lowercase().as_str() {
        "english" => "en".into(),
        "spanish" | "español" => "es".into(),
        "french" | "français" => "fr".into(),
        "german" | "deutsch" => "de".into(),
        "portuguese" | "português" => "pt".into(),
        "chinese" | "cn" | "中文" => "zh".into(),
        "japanese" | "jp" | "日本語" => "ja".into(),
        "korean" | "한국어" => "ko".into(),
        _ if is_usable(tag) => return Ok(tag.into()),
        // A locale's name, such as `pt_BR.UTF-8`.
        _ => tag.trim().split('.').next().unwrap_or_default().replace('_', "-"),
    };
    let help = match is_usable(&meant) {
        true => format!("did you mean `{meant}`?"),
        false => format!("use one of {}, or another tag such as it-CH with your own [text]", tags().join(", ")),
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
pub(super) fn note(tag: &str, text: &Messages) -> Option<String> {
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
        "zh" if is_traditional => "Simplified Chinese",
        language if tags().contains(&language) => return None,
        _ => "English",
    };
    // An empty message has nothing to translate.
    let keys = english().into_iter().filter(|(_, message)| !message.is_empty()).map(|(key, _)| key).collect_vec();
    match keys.iter().filter(|key| !text.is_own(key)).count() {
        0 => None,
        _ if parsed.primary_language() == "kr" => {
            Some(format!("`{tag}` is Kanuri, so the page is in English; for Korean, write `ko`"))
        }
        missing => Some(format!(
            "no messages are built in for `{tag}`, and [text] lacks {missing} of {}, which show in {used}; `cssttt \
             schema` lists their keys under `text`",
            keys.len()
        )),
    }
}
