//! Every line of play against `hard` on 3×3, from both starts.

use cssttt::internals::game::{Outcome, Side};
use cssttt::internals::spec::Opponent;
use serde::Deserialize;

use crate::driver::Engine;
use crate::player::{Hand, Match, Model, Sight, Site, browser};

/// Clicks everything on offer, depth first, and steps back by unchecking what the click checked.
const WALK: &str = "
    const inputs = all('input');
    const walk = () => {
        const seen = sight();
        const hooks = seen.controls.includes('computer')
            ? ['[data-control=computer]']
            : seen.offered.map(cell => `[data-cell=${cell}]`);
        const unchecked = inputs.filter(input => !input.checked);
        const next = hooks.map(hook => {
            click(hook);
            const node = walk();
            for (const input of unchecked) if (input.checked) input.checked = false;
            return node;
        });
        return { sight: seen, next };
    };
    return JSON.stringify(walk())";

#[derive(Deserialize)]
struct Node {
    sight: Sight,
    next: Vec<Node>,
}

/// Compares a tree of play with the model, and counts its finished games.
fn judge(model: &Model<'_>, node: &Node) -> usize {
    model.check(&node.sight).unwrap_or_else(|fault| panic!("{fault}\nThe page shows {:?}", node.sight));
    assert_ne!(model.position.outcome, Some(Outcome::Won(Side::X)), "hard lost: {model}");
    if model.is_over() {
        1
    } else if model.is_computers_turn() {
        let mut replies = model.replies().into_iter().map(|reply| model.after(reply));
        let shown = replies.find(|next| Model::picture(&next.position) == node.next[0].sight.board);
        judge(&shown.unwrap_or_else(|| panic!("{} is no reply to {model}", node.next[0].sight.board)), &node.next[0])
    } else {
        model.moves().into_iter().zip(&node.next).map(|(legal, next)| judge(&model.after(legal), next)).sum()
    }
}

fn hard_never_loses(site: &Site) {
    let browser = browser(Engine::Chromium);
    // Fewer lines than these would mean that the walk was cut short.
    for (first, fewest) in [(Side::X, 9 * 7 * 5), (Side::O, 8 * 6)] {
        let game = Match::open(&browser, site, Hand::Script, Opponent::Hard, first);
        let tree: String = game.page.run(WALK, &[]);
        let lines = judge(&game.model, &serde_json::from_str(&tree).unwrap());
        assert!(lines >= fewest, "only {lines} lines with {first} first");
    }
}

#[test]
#[ignore = "needs browsers"]
fn in_selectors() {
    hard_never_loses(Site::get("tic-tac-toe", &[]));
}

#[test]
#[ignore = "needs browsers"]
fn in_a_circuit() {
    hard_never_loses(Site::get("tic-tac-toe", &["encoding=circuit", "play.opponents=['hard']"]));
}
