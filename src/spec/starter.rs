//! The game file that `cssttt init` writes.

use itertools::Itertools;

use super::layers::Layers;
use super::{Problem, Source, Spec};

/// A file that only extends the built-in, so that naming another gives that game. Every other key is an example: the
/// built-in's own value if it has one, and set off in words if it would not work with this game.
pub fn starter(built_in: &str) -> Result<String, Problem> {
    let source = Source::built_in(built_in)?;
    let (layers, game) = (Layers::read(&source, &[])?, Spec::load(&source, &[])?.game);
    let extends = format!("extends = \"{built_in}\"");
    let (mut table, mut text) = ("", String::new());
    let mut lines = include_str!("starter.toml").lines();
    while let Some(line) = lines.next() {
        table = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')).unwrap_or(table);
        let example = line.strip_prefix("# ").and_then(|example| example.split_once(" = "));
        let Some((name, usual)) = example.filter(|(name, _)| !name.contains(' ')) else {
            text.extend([if line.starts_with("extends") { &extends } else { line }, "\n"]);
            continue;
        };
        let key = if table.is_empty() { name.into() } else { format!("{table}.{name}") };
        let entries = lines.take_while_ref(|line| usual == "[" && line.starts_with("#   ") || *line == "# ]");
        let usual = [usual].into_iter().chain(entries.map(|line| &line["# ".len()..])).join("\n");
        let value = match layers.place(&key) {
            _ if key == "board.start" && !game.traits.names_pieces => {
                format!("\"\"\"\n{}\n\"\"\"", game.start.to_string().replace('/', "\n"))
            }
            // Tables of their own, and long lists, make poor examples.
            Some(own) if !matches!(key.as_str(), "rules.pieces" | "play.openings") => own.text().into(),
            _ if key == "theme.pieces" && game.traits.names_pieces => "\"figures\"".into(),
            _ => usual,
        };
        let trial = Source::Text { name: built_in.into(), text: format!("{extends}\n{key} = {value}") };
        text += &match Spec::load(&trial, &[]) {
            Ok(_) => format!("# {name} = {}\n", value.replace('\n', "\n# ")),
            Err(_) => format!("# With other rules: {name} = {}\n", value.lines().map(str::trim).join(" ")),
        };
    }
    Ok(text)
}
