//! Whatever users write stays text. A page with awkward words has the same structure as one with tame words, and
//! gives the words back unchanged.

use cssparser::Token;
use cssttt::internals::page::Form;
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use scraper::Html;

use crate::support::built::{self, Built, Text, inline_sheet, select};
use crate::support::sandbox::Sandbox;
use crate::support::sheet;

const PARTS: [&str; 40] = [
    "<", ">", "\"", "'", "&", "&amp;", "&lt", "</style>", "</title>", "<script>", "<!--", "-->", "<style>", "/*", "*/",
    "\\", "\\3c ", "{", "}", ";", "=", "`", "```", " ", "    ", "#", "%41", "?", "*a*", "url(", "$&", "é", "🐱", "ש",
    "\u{a0}", "\u{2028}", "{{", "{%", "{#", "#}",
];

/// Up to `most` awkward parts between two letters, which keep it from being blank or trimmed.
fn awkward(random: &mut fastrand::Rng, first: char, most: u8) -> String {
    let parts = (0..random.u8(1..=most)).map(|_| PARTS[usize::from(random.u8(..PARTS.len() as u8))]).join("");
    format!("{first}{parts}z")
}

/// Every element with the names of its attributes, and every token of the sheet, without the contents of strings.
fn structure(html: &str, css: &str) -> (Vec<String>, Vec<String>) {
    let document = Html::parse_document(html);
    // A fragment's class, which its names start with, is a hash of its words too.
    let key = select(&document, "body > div").first().and_then(|root| root.attr("class"));
    let css = &key.map_or_else(|| css.into(), |key| css.replace(key, "key"));
    let elements = document.root_element().descendent_elements().map(|element| {
        let attributes = element.value().attrs().map(|(name, _)| name).sorted().join(" ");
        format!("{} {} {attributes}", element.ancestors().count(), element.value().name())
    });
    let tokens = sheet::tokens(css).into_iter().map(|(token, spelling)| match token {
        // The size of a mark follows its length.
        Token::QuotedString(_) | Token::Number { .. } | Token::Dimension { .. } => String::new(),
        _ => spelling.into(),
    });
    (elements.collect(), tokens.collect())
}

fn strings(css: &str) -> Vec<String> {
    let string = |(token, _)| if let Token::QuotedString(text) = token { Some(text.to_string()) } else { None };
    sheet::tokens(css).into_iter().filter_map(string).collect()
}

fn game_file(game: &str, [title, x, o, message]: &[String; 4]) -> String {
    let quoted = |text: &String| toml::Value::from(text.as_str()).to_string();
    let keys: toml::Table = include_str!("../../templates/text/en.toml").parse().unwrap();
    let messages = keys.keys().map(|key| format!("text.{key} = {}", quoted(message))).join("\n");
    format!("{game}\ntitle = {}\ntheme.marks = [{}, {}]\n{messages}", quoted(title), quoted(x), quoted(o))
}

#[test]
fn titles_marks_and_messages_stay_text() {
    let mut random = fastrand::Rng::with_seed(11);
    let games = [
        "play.opponents = ['easy', 'friend']",
        "board.gravity = true\nplay = { opponents = ['easy', 'watch'], max-moves = 2 }\nrules.line = 2",
        "extends = 'surakarta'\nplay = { opponents = ['friend'], max-moves = 2 }",
    ];
    for (game, rounds) in games.into_iter().zip([12, 6, 1]) {
        let file = |words: &[String; 4]| game_file(game, words);
        let tame = Built::new(&file(&["t", "a", "b", "m"].map(String::from)));
        for format in built::formats() {
            let expected = tame.text(&format);
            let expected = structure(&expected.html, &expected.css);
            for _ in 0..rounds {
                let words =
                    [('t', 12), ('a', 3), ('b', 3), ('m', 12)].map(|(first, most)| awkward(&mut random, first, most));
                let (Text { html, css }, [title, x, o, message]) = (Built::new(&file(&words)).text(&format), &words);
                assert!(structure(&html, &css) == expected, "{words:?} changed the structure of {format:?}");

                let (document, strings) = (Html::parse_document(&html), strings(&css));
                let all_say = |selector: &str, text: &String| {
                    let found = select(&document, selector).into_iter().map(|it| it.text().collect::<String>());
                    assert_eq!(found.dedup().collect_vec(), [text.as_str()], "{format:?}");
                };
                all_say("title, h1, h2", title);
                all_say("[data-status]:not(:empty), [data-option], legend", message);
                // Where pieces move, a status takes its words from the sheet.
                assert!(select(&document, "[data-status]:empty").is_empty() || strings.contains(message), "{words:?}");
                assert!(strings.contains(x) && strings.contains(o), "{words:?} in {format:?}");
                if let Form::Embed(_) = format.form {
                    let tag = ["{{", "{%", "{#", "#}"].into_iter().find(|tag| html.contains(tag));
                    assert_eq!(tag, None, "a template engine would stop at {words:?}");
                    let mut post = String::new();
                    pulldown_cmark::html::push_html(&mut post, pulldown_cmark::Parser::new(&html));
                    assert!(post == html, "Markdown changed the fragment with {words:?}");
                }
            }
        }
    }
}

#[test]
#[cfg(unix)]
fn file_names_stay_text() {
    let mut random = fastrand::Rng::with_seed(12);
    let names = ('a'..='l').map(|first| awkward(&mut random, first, 6).replace(['/', '\\'], "")).collect_vec();
    let site = |names: &[String], flags: &str| {
        let sandbox = Sandbox::new();
        for name in names {
            let quoted = |text: String| toml::Value::from(text).to_string();
            let [title, image, mark] =
                [name.clone(), format!("{name}.png"), name.chars().take(8).collect()].map(quoted);
            let file = format!(
                "title = {title}\nplay.opponents = ['easy']\ntheme = {{ background = {image}, marks = [{mark}, '0'] }}"
            );
            sandbox.write(&format!("games/{name}.toml"), file).write(&format!("games/{name}.png"), "image");
        }
        sandbox.run(&format!("build games {flags}")).succeeds();
        sandbox
    };
    let tame_names = ('a'..='l').map(String::from).collect_vec();
    for flags in ["--inline", "--inline --minify"] {
        let (tame, sandbox) = (site(&tame_names, flags), site(&names, flags));
        let [expected, index] = [&tame, &sandbox].map(|site| site.read("dist/index.html"));
        assert!(
            structure(&index, &inline_sheet(&index)) == structure(&expected, &inline_sheet(&expected)),
            "{names:?}"
        );
        let index = Html::parse_document(&index);
        for (link, name) in select(&index, "a").into_iter().zip_eq(&names) {
            let address = link.attr("href").unwrap();
            assert!(!address.contains(['?', '#', ':', ' ']), "{address}");
            assert_eq!(percent_decode_str(address).decode_utf8().unwrap(), format!("{name}/index.html"));
        }
    }
    let (linked, embedded) = (site(&names, ""), site(&names, "--embed"));
    let id = |name: &String| {
        let image =
            strings(&linked.read(&format!("dist/{name}/style.css"))).into_iter().find(|it| it.ends_with(".png"));
        assert_eq!(linked.read(&format!("dist/{name}/{}", image.unwrap())), "image");
        let fragment = Html::parse_document(&embedded.read(&format!("dist/{name}/embed.html")));
        select(&fragment, "body > div")[0].attr("id").unwrap().to_owned()
    };
    let ids = names.iter().map(id).collect_vec();
    assert!(
        ids.iter().all_unique() && ids.concat().chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)),
        "{ids:?}"
    );
}
