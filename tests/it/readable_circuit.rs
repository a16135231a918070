//! A circuit's readable sheet can be read: its lines are short, its gates have names, and a comment is never far.

use itertools::Itertools;

use crate::support::built::{Built, MINIFIED, READABLE};

const GAMES: [&str; 9] = [
    "tic-tac-toe",
    "connect-four",
    "gomoku",
    "five-by-five",
    "reversi",
    "checkers",
    "hex",
    "surakarta",
    "three-mens-morris",
];
/// In characters: a line of a calculation, and any line at all, such as a style query with its rule.
const WIDEST_CALCULATION: usize = 120;
const WIDEST_LINE: usize = 320;
/// In lines. The further lines of one calculation do not count, since no comment can stand among them.
const LONGEST_SILENCE: usize = 130;

/// The sheet from where the game itself starts.
fn sheet(name: &str) -> String {
    let file = format!("extends = '{name}'\nencoding = 'circuit'\nplay.max-moves = 42");
    let built =
        if name == "tic-tac-toe" || name == "three-mens-morris" { Built::new(&file) } else { Built::unsolved(&file) };
    let css = built.text(&READABLE).css;
    css[css.find("/* == state").unwrap()..].into()
}

fn properties(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter_map(|word| word.strip_prefix("--")).filter(|name| !name.is_empty()).unique()
}

/// A name without its sides, cells and numbers.
fn family(name: &str) -> String {
    name.split('-').filter(|part| !matches!(*part, "x" | "o") && !part.contains(|c: char| c.is_ascii_digit())).join("-")
}

#[test]
fn the_built_in_circuits_are_readable() {
    let mut faults = Vec::new();
    for name in GAMES {
        let (css, mut silence) = (sheet(name), 0);
        for line in css.lines() {
            let is_calculation = line.starts_with("    ") && line.contains("var(") && !line.contains(['{', ':'])
                || line.starts_with("  --");
            let width = if is_calculation && !line.contains("content") { WIDEST_CALCULATION } else { WIDEST_LINE };
            faults.extend((line.chars().count() > width).then(|| format!("{name}: too long: {line}")));
            silence = if line.contains("/*") { 0 } else { silence + usize::from(!line.starts_with("    ")) };
            faults
                .extend((silence == LONGEST_SILENCE).then(|| format!("{name}: no comment for too long before {line}")));
        }

        let comments = css.split("/*").skip(1).filter_map(|rest| rest.split("*/").next()).join(" ");
        let explained = properties(&comments).map(family).collect_vec();
        let gates = properties(&css[css.find("/* == gates").unwrap()..]).map(family).filter(|it| !it.is_empty());
        for (count, family) in gates.sorted().dedup_with_count() {
            let is_a_word = family.len() > 2 || family == "at";
            faults.extend((!is_a_word).then(|| format!("{name}: --{family} is cryptic")));
            // A few like gates can be made out from the note on their block.
            let is_told = count < 10 || explained.iter().any(|it| it == family.trim_start_matches("last-"));
            faults.extend((!is_told).then(|| format!("{name}: no comment says what --{family} holds")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A page repeats a ply hundreds of times, so its size is the page's. A tree has a budget of its own.
#[test]
fn a_ply_with_moving_pieces_is_light() {
    // The most bytes, readable and minified: half of what an element and a radio for each cell take.
    let budgets = [
        ("three-mens-morris", [1822, 1665]),
        ("breakthrough", [7683, 6956]),
        ("checkers", [7697, 7029]),
        ("surakarta", [5200, 4717]),
    ];
    for (name, budget) in budgets {
        let built = Built::unsolved(&format!("extends = '{name}'\nplay = {{ max-moves = 200, look-ahead = [] }}"));
        for (format, most) in [READABLE, MINIFIED].iter().zip(budget) {
            let html = built.text(format).html;
            assert!(html.len() <= most * 200, "{name} takes {} bytes a ply", html.len() / 200);
            let tags = |ply: &str| 1 + ply.matches('<').count() - ply.matches("</").count();
            // A ply's clock stands after all the later plies.
            let clocks = html.matches("class=\"clock\"").chain(html.matches("class=clock")).count();
            let clocks = clocks / html.matches("<fieldset").count();
            let most_tags = html.split("<fieldset").skip(1).take(199).map(tags).max().unwrap() + clocks;
            assert_eq!(clocks, 1);
            assert!(name != "checkers" || most_tags <= 130, "a ply of checkers has {most_tags} elements");
        }
    }
}
