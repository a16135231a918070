//! What holds for every page, whatever its game, encoding or form.

use std::collections::{BTreeMap, BTreeSet};

use cssparser::Token;
use cssttt::internals::game::Square;
use cssttt::internals::page::{Form, Format};
use cssttt::internals::spec::{First, Opponent};
use itertools::Itertools;
use scraper::Html;
use sha2::{Digest, Sha256};

use crate::support::built::{Built, Text, select};
use crate::support::sheet;

/// Well short of the 8,192 after which Chromium ignores the rest of a rule.
const MOST_SIMPLE_SELECTORS: usize = 6_000;
/// HTML parsers stop nesting at 512, and a fragment's host needs some of that.
const DEEPEST: usize = 500;

pub fn hold(built: &Built, format: &Format) {
    let text = built.text(format);
    let document = Html::parse_document(&text.html);
    runs_and_fetches_nothing(&document, &text.css);
    has_the_hooks(built, &document);
    is_well_formed(&document);
    if !matches!(format.form, Form::Embed(_)) {
        describes_itself(built, &document, &text, format);
    }
    survives_browsers_and_minifiers(&text.css);
}

fn runs_and_fetches_nothing(document: &Html, css: &str) {
    const TAGS: &str = "html head meta title link style body main h1 h2 p div span b i form input label button fieldset \
                        legend";
    for element in document.root_element().descendent_elements().map(|element| element.value()) {
        assert!(TAGS.split(' ').contains(&element.name()), "{element:?}");
        for (name, value) in element.attrs() {
            assert!(!name.starts_with("on") && !["style", "src", "action"].contains(&name), "{element:?}");
            assert!(
                name != "href" || ["style.css?", "data:image/svg+xml,"].iter().any(|it| value.starts_with(it)),
                "{element:?}"
            );
        }
    }
    // Enter would press a submit button.
    assert!(
        select(document, "button:not([type=reset], [type=button]), input:not([type=radio], [type=checkbox])")
            .is_empty()
    );
    assert!(select(document, "form:not([autocomplete=off])").is_empty());
    assert!(["url(", "@import", "image-set(", "@font-face"].iter().all(|fetch| !css.contains(fetch)));
}

fn has_the_hooks(built: &Built, document: &Html) {
    let values =
        |hook: &str| select(document, &format!("[{hook}]")).into_iter().filter_map(|it| it.attr(hook)).collect_vec();
    let distinct = |hook: &str| values(hook).into_iter().collect::<BTreeSet<&str>>();
    let (grid, play) = (built.spec.game.grid(), &built.logic.play);
    assert_eq!(values("data-cell"), grid.cells().map(|cell| grid.name(cell)).collect_vec());
    assert_eq!(select(document, "[data-cell].hole").len(), built.spec.game.start.count(Square::Hole));
    assert!(select(document, ".stage:not([dir=ltr])").is_empty());

    let opponents = play.opponents.iter().filter(|_| play.opponents.len() > 1).map(Opponent::to_string);
    let options = opponents.chain((play.first == First::Choose).then(|| "first-o".into())).collect_vec();
    assert_eq!(values("data-option"), options);

    let (marks, statuses, controls) = (distinct("data-mark"), distinct("data-status"), distinct("data-control"));
    let traits = built.spec.game.traits;
    assert!(marks.iter().all(|&mark| ["x", "o"].contains(&mark) || mark == "shared" && traits.shares_pieces));
    assert!(statuses.is_subset(&["turn-x", "turn-o", "won-x", "won-o", "draw", "unfinished"].into()));
    assert!(statuses.contains("draw") || statuses.contains("unfinished"));
    for side in play.first.sides().iter().map(ToString::to_string) {
        let has_pieces = marks.contains(&*side) || traits.only_shares;
        assert!(has_pieces && statuses.contains(&*format!("turn-{side}")), "{side} cannot open");
    }
    // Where pieces move, the words are in the sheet, and the browser tests hear them.
    let has_words = select(document, "[data-status]").iter().all(|it| it.text().any(|text| !text.trim().is_empty()));
    assert!(has_words || built.spec.game.traits.moves_pieces);
    let needed = match built.logic.encoding_name() {
        "circuit" => [("undo", true), ("replay", true), ("computer", play.offers(Opponent::Watch))],
        _ => [("undo", false), ("replay", false), ("computer", play.opponents != [Opponent::Friend])],
    };
    assert!(needed.iter().all(|&(control, needed)| controls.contains(control) == needed), "{controls:?}");
    let is_a_circuit = built.logic.encoding_name() == "circuit";
    assert!(["previous", "next", "return"].iter().all(|it| controls.contains(it) == is_a_circuit), "{controls:?}");
    assert!(controls.contains("reset") && (options.is_empty() || controls.contains("start")), "{controls:?}");
}

fn is_well_formed(document: &Html) {
    let ids = select(document, "[id]").into_iter().filter_map(|element| element.attr("id")).collect_vec();
    assert_eq!(ids.iter().duplicates().collect_vec(), [&""; 0]);
    let mut labelled = BTreeSet::new();
    for element in select(document, "[for], [form]") {
        assert!(element.attr("for").or(element.attr("form")).is_some_and(|id| ids.contains(&id)), "{element:?}");
        labelled.extend(element.attr("for"));
    }
    let worded = select(document, "label[id]").into_iter().filter(|label| label.text().any(|it| !it.trim().is_empty()));
    let worded: BTreeSet<&str> = worded.filter_map(|label| label.attr("id")).collect();
    // Some copies of Start are for the pointer alone.
    let unheard = select(document, "input[aria-hidden=true], [aria-hidden=true] input");
    for input in select(document, ":not(label) > input:not([aria-label])") {
        if input.attr("tabindex") == Some("-1") && unheard.iter().any(|each| each.id() == input.id()) {
            continue;
        }
        let is_labelled = input.attr("id").is_some_and(|id| labelled.contains(id));
        let is_named = input.attr("aria-labelledby").is_some_and(|id| worded.contains(id));
        assert!(is_labelled || is_named, "{input:?} has no name");
    }
    let mut level = vec![document.root_element()];
    for _ in 0..DEEPEST {
        level = level.iter().flat_map(|element| element.child_elements()).collect();
    }
    assert!(level.is_empty(), "the page nests deeper than {DEEPEST}");
}

fn describes_itself(built: &Built, document: &Html, text: &Text, format: &Format) {
    assert_eq!(document.errors, [""; 0]);
    let attribute = |selector: &str, name: &str| select(document, selector).first().and_then(|found| found.attr(name));
    assert_eq!(select(document, "head > title")[0].text().collect::<String>(), built.spec.title);
    // Live-reload servers look for these tags, and so do tools that drop unused CSS.
    assert!(["<head>", "</head>", "<body>", "</body>"].iter().all(|tag| text.html.contains(tag)));
    assert_eq!(select(document, "head > meta[name=darkreader-lock]").len(), 1);
    assert_eq!(select(document, "head > link[rel=icon]").len(), 1);
    assert_eq!(attribute("html", "lang"), Some(&*built.spec.language));
    assert_eq!(attribute("meta[charset]", "charset"), Some("utf-8"));
    assert!(attribute("meta[name=viewport]", "content").is_some_and(|it| it.contains("width=device-width")));
    assert!(attribute("meta[name=description]", "content").is_some_and(|it| !it.is_empty() && !it.contains('{')));
    let link = format!("style.css?{:02x}", Sha256::digest(&text.css)[..3].iter().format(""));
    assert_eq!(attribute("link[rel=stylesheet]", "href"), (format.form == Form::Linked).then_some(&*link));
}

fn survives_browsers_and_minifiers(css: &str) {
    for (token, spelling) in sheet::tokens(css) {
        if matches!(token, Token::Number { .. } | Token::Dimension { .. } | Token::Percentage { .. }) {
            let digits = spelling.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0');
            assert!(digits.count() <= 6, "a minifier would round {spelling}");
        }
    }
    let rules = sheet::parse(css);
    // A minifier may merge all the rules that have the same declarations.
    let mut merged = BTreeMap::<_, usize>::new();
    for rule in &rules {
        assert!(rule.declarations.iter().all(|declaration| !declaration.value.is_empty()), "{rule:?}");
        if !rule.head.starts_with('@') {
            *merged.entry((&rule.within, &rule.declarations)).or_default() += simple_selectors(&rule.head);
        }
    }
    let (declarations, size) = merged.into_iter().max_by_key(|&(_, size)| size).unwrap();
    assert!(size <= MOST_SIMPLE_SELECTORS, "{size} simple selectors share {declarations:?}");
}

fn simple_selectors(list: &str) -> usize {
    let tokens = sheet::tokens(list).into_iter().map(|(token, _)| token).collect_vec();
    let is_name =
        |token: &&Token| matches!(token, Token::Ident(_) | Token::IDHash(_) | Token::Function(_) | Token::Delim('*'));
    let attribute_values =
        tokens.iter().tuple_windows().filter(|(before, value)| **before == Token::Delim('=') && is_name(value));
    tokens.iter().filter(is_name).count() - attribute_values.count()
}
