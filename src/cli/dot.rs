//! `cssttt solve --tree`: a game tree in Graphviz's DOT language.

use itertools::Itertools;

use super::drawing;
use crate::game::{Game, Outcome, Side};
use crate::search::{Branch, TreeNode};
use crate::spec::written;

pub fn digraph(name: &str, game: &Game, nodes: &[TreeNode]) -> String {
    let mut lines = vec![
        format!("digraph \"{}\" {{", name.replace('\\', "\\\\").replace('"', "\\\"")),
        "  ordering=out;".into(),
        "  node [shape=box, style=\"rounded,filled\", fontname=\"Courier\"];".into(),
        "  edge [fontname=\"Courier\"];".into(),
    ];
    for (number, node) in nodes.iter().enumerate() {
        lines.push(format!("  n{number} [label=\"{}\", fillcolor=\"{}\"];", label(game, node), fill(node)));
        lines.extend(node.branches.iter().map(|branch| {
            let is_best = branch.value.is_some() && branch.value == node.value;
            let look = if is_best { "penwidth=2.5" } else { "color=gray50" };
            format!("  n{number} -> n{} [label=\" {}\", {look}];", branch.child, moves(game, node, branch))
        }));
    }
    lines.join("\n") + "\n}"
}

/// Each line is centred, so the rows of the board are padded to one length.
fn label(game: &Game, node: &TreeNode) -> String {
    let TreeNode { position, value, .. } = node;
    let rows = drawing::rows(game, |cell| drawing::square(game, position, cell).to_string());
    let width = rows.iter().map(String::len).max().unwrap_or(0);
    let turn = position.outcome.is_none().then(|| format!("{} to move", position.turn));
    let verdict = value.map_or("undecided".into(), |value| drawing::verdict(game, value, position.turn));
    rows.iter().map(|row| format!("{row:width$}")).chain([String::new()]).chain(turn).chain([verdict]).join("\\n")
}

fn fill(node: &TreeNode) -> &'static str {
    match node.value.map(|value| value.outcome(node.position.turn)) {
        Some(Outcome::Won(Side::X)) => "#cfe0fa",
        Some(Outcome::Won(Side::O)) => "#fbd9c4",
        Some(Outcome::Draw | Outcome::Unfinished) => "#eeeeee",
        None => "white",
    }
}

/// The move that is drawn, and below it those that are merged with it.
fn moves(game: &Game, node: &TreeNode, branch: &Branch) -> String {
    let names = branch.moves.iter().map(|&legal| written(game, &node.position, legal)).collect_vec();
    if let [first, twins @ ..] = &names[..]
        && !twins.is_empty()
    {
        return format!("{first}\\n ({})", twins.join(" "));
    }
    names.concat()
}
