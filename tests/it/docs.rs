//! The game files and commands in the README and under `docs/` work as written.
//!
//! Each page runs from top to bottom in a folder of its own, which starts with a copy of `games/`. A `toml` block
//! whose first line is `# NAME.toml` is saved there under that name. In a `console` block, the lines after a command
//! must be its output, where a line with only `…` stands for any number of lines.

use std::path::Path;

use cssttt::internals::encode::Encoding;
use cssttt::internals::encode::selectors::Selectors;
use cssttt::internals::game::{Game, Move, Outcome, Position, Side};
use cssttt::internals::spec::Opponent;
use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::built::{Built, READABLE};
use crate::support::sandbox::{CHECKOUT, Sandbox, tree};

/// The language and the text of each fenced block.
fn blocks(markdown: &str) -> Vec<(String, String)> {
    let (mut events, mut blocks) = (Parser::new(markdown), Vec::new());
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
            let texts =
                events.by_ref().map_while(|event| if let Event::Text(text) = event { Some(text) } else { None });
            blocks.push((language.to_string(), texts.format("").to_string()));
        }
    }
    blocks
}

fn fits(shown: &[&str], real: &[&str]) -> bool {
    match (shown, real) {
        ([gap, rest @ ..], _) if gap.trim() == "…" => (0..=real.len()).any(|skipped| fits(rest, &real[skipped..])),
        ([line, rest @ ..], [first, others @ ..]) => line.trim_end() == first.trim_end() && fits(rest, others),
        _ => shown.is_empty(),
    }
}

fn build_game_file(sandbox: &Sandbox, text: &str) {
    let first_line = text.lines().next().unwrap_or_default();
    let name = first_line.strip_prefix("# ").filter(|name| name.ends_with(".toml") && !name.contains(' '));
    let name = name.unwrap_or("unnamed.toml");
    let theme = text.parse::<toml::Table>().ok().and_then(|mut file| file.remove("theme"));
    // The files that a reader would supply.
    let images = theme.iter().filter_map(|theme| theme.get("images")?.as_table()).flat_map(|images| images.values());
    let files = ["background", "css"].into_iter().filter_map(|key| theme.as_ref()?.get(key)).chain(images);
    for path in files.filter_map(toml::Value::as_str) {
        let path = Path::new(name).with_file_name(path);
        if !sandbox.path("").join(&path).exists() {
            sandbox.write(path.to_str().unwrap(), format!("/* a stand-in for {} */", path.display()));
        }
    }
    sandbox.write(name, text).run(&format!("build {name} -o .built")).succeeds();
}

fn run_command(sandbox: &Sandbox, arguments: &str, shown: &[&str]) {
    if let Some(arguments) = arguments.strip_prefix("serve") {
        let words = shlex::split(arguments).unwrap();
        let is_port = |place: usize| words[place.saturating_sub(1)..=place].contains(&"--port".into());
        let rest = (0..words.len()).filter(|&place| !is_port(place)).map(|place| words[place].as_str());
        return assert_eq!(sandbox.serve(&shlex::try_join(rest).unwrap()).get("/").0, 200);
    }
    // What a shell would do with the output is not ours to test.
    let own = arguments.split(" > ").next().unwrap().split(" | ").next().unwrap();
    let output = sandbox.run(own).exits(0).stdout;
    let shown = [&["…"], shown, &["…"]].concat();
    let is_shown = own != arguments || fits(&shown, &output.lines().collect_vec());
    assert!(is_shown, "`cssttt {arguments}` prints\n{output}\nbut the page shows\n{}", shown.join("\n"));
}

/// How many game files and commands the page has.
fn follow(markdown: &str) -> usize {
    let sandbox = Sandbox::new();
    for (name, bytes) in tree(&Path::new(CHECKOUT).join("games")) {
        sandbox.write(&format!("games/{name}"), bytes);
    }
    let mut count = 0;
    for (language, text) in blocks(markdown) {
        if language == "toml" {
            build_game_file(&sandbox, &text);
            count += 1;
        } else if language == "sh" || language == "console" {
            let text = text.replace("\\\n", " ");
            let lines = text.lines().collect_vec();
            let has_prompts = lines.iter().any(|line| line.starts_with("$ "));
            for (place, line) in lines.iter().enumerate() {
                let command = if has_prompts { line.strip_prefix("$ ") } else { Some(*line) };
                let Some(arguments) = command.and_then(|command| command.strip_prefix("cssttt ")) else { continue };
                let shown =
                    lines[place + 1..].iter().copied().take_while(|line| has_prompts && !line.starts_with("$ "));
                let shown = shown.collect_vec();
                let end = shown.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
                run_command(&sandbox, arguments, &shown[..end]);
                count += 1;
            }
        }
    }
    count
}

#[test]
fn every_game_file_and_command_in_the_docs_works() {
    let mut pages = tree(&Path::new(CHECKOUT).join("docs"));
    pages.extend([("README.md".into(), std::fs::read(Path::new(CHECKOUT).join("README.md")).unwrap())]);
    let mut count = 0;
    for (name, bytes) in pages.into_iter().filter(|(name, _)| name.ends_with(".md")) {
        println!("{name}");
        count += follow(&String::from_utf8(bytes).unwrap());
    }
    assert!(count > 15, "only {count} examples were found");
}

#[test]
#[should_panic(expected = "but the page shows")]
fn stale_output_is_caught() {
    follow("```console\n$ cssttt solve\n…\nPositions         5,479 (765 up to symmetry)\n```");
}

#[test]
fn the_commands_page_has_every_command_and_flag() {
    let (page, sandbox) = (include_str!("../../docs/commands.md"), Sandbox::new());
    let help = sandbox.run("--help").succeeds().stdout;
    let commands = help
        .lines()
        .take_while(|line| *line != "Options:")
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for command in commands.filter(|word| !word.starts_with('-') && *word != "help") {
        assert!(page.contains(&format!("cssttt {command}")), "{command}");
        let help = sandbox.run(&format!("{command} --help")).succeeds().stdout;
        let flags = help.split(|c: char| !c.is_ascii_lowercase() && c != '-').filter(|word| word.starts_with("--"));
        flags.for_each(|flag| assert!(page.contains(flag), "{command} {flag}"));
    }
}

/// Whether `x`, having moved first, can beat the page's `hard` whatever chance does.
fn can_be_beaten(page: &Selectors, game: &Game, position: &Position) -> bool {
    let wins_after = |legal: Move| can_be_beaten(page, game, &game.play(position, legal));
    match (position.outcome, position.turn) {
        (Some(outcome), _) => outcome == Outcome::Won(Side::X),
        (None, Side::X) => game.moves(position).into_iter().any(wins_after),
        (None, Side::O) => {
            page.read(Opponent::Hard, Side::X, &position.board).replies.into_iter().map(Move::place).all(wins_after)
        }
    }
}

#[test]
fn deleting_any_rule_that_the_lesson_names_lets_a_student_win() {
    let step = include_str!("../../docs/teaching.md").split("## 5.").nth(1).unwrap().split("\n## ").next().unwrap();
    let (task, question) = step.split_once("Why does").unwrap();
    let [comments, needless] =
        [task, question].map(|text| text.split('`').filter(|it| it.starts_with("Block on ")).collect_vec());
    let built = Built::new("");
    let (Encoding::Selectors(page), game) = (&built.logic.encoding, &built.spec.game) else {
        panic!("it is a circuit")
    };
    assert!(comments.len() > 4 && !can_be_beaten(page, game, &game.start(Side::X)));
    let css = built.text(&READABLE).css;
    for comment in comments.iter().chain(&needless) {
        let rules = page
            .replies
            .iter()
            .positions(|rule| rule.why.as_ref().is_some_and(|why| why.starts_with(comment)))
            .collect_vec();
        assert!(!rules.is_empty() && rules.len() == css.matches(&format!("/* {comment}")).count(), "{comment}");
        for rule in rules {
            let mut broken = page.clone();
            broken.replies.remove(rule);
            assert_eq!(
                can_be_beaten(&broken, game, &game.start(Side::X)),
                comments.contains(comment),
                "{:?}",
                page.replies[rule].note
            );
        }
    }
}
