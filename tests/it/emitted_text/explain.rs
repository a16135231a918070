//! The panel of a selectors page, read through the cascade and compared with what `inspect` and `solve` say.

use std::collections::BTreeMap;

use cssttt::internals::encode::Encoding;
use cssttt::internals::encode::selectors::{SelectorRules, Selectors};
use cssttt::internals::game::{Move, Position, Side, Square};
use cssttt::internals::page::{Form, Format};
use cssttt::internals::search::{self, Budget, Value};
use cssttt::internals::spec::Opponent;
use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};
use scraper::Html;

use super::cascade::{ANIMATION, Cascade, DISPLAY};
use super::dom::Checked;
use crate::support::built::{Built, MINIFIED, READABLE};
use crate::support::sandbox::Sandbox;
use crate::support::sheet;

struct Panel<'a> {
    built: &'a Built,
    logic: &'a Selectors,
    cascade: Cascade,
    texts: Vec<String>,
    /// The elements that a test looks at, by what they are.
    kinds: BTreeMap<&'static str, Vec<usize>>,
    inputs: BTreeMap<String, Checked>,
    solved: FxHashMap<(String, Side), Vec<String>>,
}

/// As a browser shows it: without the sheet's line breaks.
fn one_line(text: &str) -> String {
    text.split_whitespace().join(" ")
}

impl<'a> Panel<'a> {
    fn new(built: &'a Built, format: &Format) -> Self {
        let Encoding::Selectors(logic) = &built.logic.encoding else { panic!("{} is a circuit", built.file) };
        let text = built.text(format);
        let cascade = Cascade::new(&text.html, &sheet::parse(&text.css));
        let document = Html::parse_document(&text.html);
        let texts = document.root_element().descendent_elements().map(|it| one_line(&it.text().join(""))).collect();
        let nodes = &cascade.dom.nodes;
        let has_class =
            |at: usize, class: &str| nodes[at].attribute("class").is_some_and(|it| it.split(' ').contains(&class));
        let inside = |at: usize, class: &str| nodes[at].parent.is_some_and(|parent| has_class(parent, class));
        let all = |test: &dyn Fn(usize) -> bool| (0..nodes.len()).filter(|&at| test(at)).collect_vec();
        let hooked = |hook: &str| all(&|at| nodes[at].attribute("data-explain") == Some(hook));
        let kinds = BTreeMap::from([
            ("rule", hooked("rule")),
            ("verdict", hooked("verdict")),
            ("value", all(&|at| nodes[at].attribute("data-value").is_some())),
            ("radio", all(&|at| inside(at, "checked"))),
            ("label", all(&|at| inside(at, "stack"))),
            ("link", all(&|at| has_class(at, "link"))),
            ("turn", all(&|at| inside(at, "counting") && nodes[at].is("b"))),
        ]);
        let ids = logic.inputs.iter().map(|input| input.id(logic.game.grid())).chain(["show-values".into()]);
        let bit = |id: &str| {
            let is_it =
                |own: &str| own == id || format.form.fragment_id().is_some() && own.ends_with(&format!("-{id}"));
            nodes.iter().find(|node| node.attribute("id").is_some_and(is_it)).unwrap().bit
        };
        let inputs = ids.map(|id| (bit(&id), id)).map(|(bit, id)| (id, bit)).collect();
        Self { built, logic, texts, kinds, inputs, solved: FxHashMap::default(), cascade }
    }

    /// The ids of the inputs that are checked, in the order of the page.
    fn ids(&self, opponent: Opponent, first: Side, position: &Position) -> Vec<String> {
        let grid = self.logic.game.grid();
        let settings =
            [opponent.to_string(), "start".into()].into_iter().chain((first == Side::O).then(|| "first-o".into()));
        let played =
            iproduct!(Side::BOTH, grid.cells()).filter(|&(side, cell)| position.board[cell] == Square::Mark(side));
        let ids = settings.chain(played.map(|(side, cell)| format!("{side}-{}", grid.name(cell))));
        ids.filter(|id| self.inputs.contains_key(id)).sorted_by_key(|id| self.inputs[id]).collect()
    }

    fn checked(&self, ids: &[String]) -> Checked {
        ids.iter().map(|id| self.inputs[id]).sum::<Checked>() + self.inputs["show-values"]
    }

    fn shown(&self, kind: &str, checked: Checked) -> Vec<usize> {
        let mut known = FxHashMap::default();
        let mut is_displayed = |at: usize| {
            *known.entry(at).or_insert_with(|| self.cascade.value(at, DISPLAY, checked).as_deref() != Some("none"))
        };
        let is_shown =
            |&at: &usize| self.cascade.dom.lineage(at).collect_vec().into_iter().rev().all(&mut is_displayed);
        self.kinds[kind].iter().copied().filter(is_shown).collect()
    }

    fn said(&self, kind: &str, checked: Checked) -> Vec<&str> {
        self.shown(kind, checked).into_iter().map(|at| self.texts[at].as_str()).collect()
    }

    /// Such as `b2 win`.
    fn values(&self, checked: Checked) -> Vec<String> {
        let dom = &self.cascade.dom;
        let around = |at: usize, hook: &str| dom.lineage(at).find_map(|it| dom.nodes[it].attribute(hook)).unwrap();
        let values = self.shown("value", checked).into_iter();
        values.map(|at| format!("{} {}", around(at, "data-cell"), around(at, "data-value"))).collect()
    }

    fn true_values(&mut self, position: &Position) -> Vec<String> {
        let game = &self.built.spec.game;
        let word = |value: Value| match value {
            Value::Win(_) => "win",
            Value::Draw => "draw",
            Value::Loss(_) => "loss",
        };
        let solve = || {
            let moves = search::analyse(game, position, Budget::default(), &|_, _| {}).unwrap().moves;
            moves.into_iter().map(|(legal, value)| format!("{} {}", legal.name(game.grid()), word(value))).collect()
        };
        self.solved.entry((position.board.to_string(), position.turn)).or_insert_with(solve).clone()
    }

    /// Returns the moves that can follow.
    fn check(&mut self, opponent: Opponent, first: Side, position: &Position) -> Vec<Move> {
        let (ids, grid) = (self.ids(opponent, first, position), self.logic.game.grid());
        let (checked, reading) = (self.checked(&ids), self.logic.read(opponent, first, &position.board));
        let place = format!("{} against {opponent}, {first} first, in\n{}", position.board, self.built.file);
        let goes_on = position.outcome.is_none();
        let is_computers = goes_on && position.turn == Side::O && opponent != Opponent::Friend;

        assert_eq!(self.said("radio", checked), ids.iter().map(|id| format!("#{id}:checked")).collect_vec(), "{place}");
        let values = if goes_on { self.true_values(position) } else { Vec::new() };
        assert_eq!(self.values(checked), values, "{place}");
        if position.plies < 2 {
            assert_eq!(self.values(checked - self.inputs["show-values"]), [""; 0], "{place}");
        }

        let status = one_line(&SelectorRules::emit(self.logic, reading.status_trigger.unwrap()));
        let verdicts = self.said("verdict", checked);
        if goes_on {
            let chain =
                self.said("link", checked).into_iter().chain([".table"]).chain(self.said("turn", checked)).join(" ");
            assert_eq!((chain, verdicts.len()), (status, 0), "{place}");
        } else {
            let result = |text: &str| text.rsplit('}').next().map(String::from);
            assert!(verdicts.last().is_some_and(|text| text.starts_with(&status)), "{verdicts:?} in {place}");
            assert!(verdicts.iter().map(|text| result(text)).all_equal(), "{verdicts:?} in {place}");
        }

        // After a reply every card is displayed, but paused where it is covered. The browser tests see which is not.
        let is_paused = |&at: &usize| self.cascade.value(at, ANIMATION, checked).unwrap().contains("paused");
        let running = self.shown("rule", checked).into_iter().filter(|at| !is_paused(at));
        let rules = running.map(|at| self.texts[at].as_str()).collect_vec();
        assert_eq!(rules.len(), usize::from(is_computers), "{rules:?} in {place}");
        if !is_computers {
            assert_eq!(self.shown("label", checked), [0; 0], "{place}");
            return self.built.spec.game.moves(position);
        }
        let (why, rule) = match reading.reply_trigger {
            Some(trigger) => (trigger.why.clone().unwrap(), one_line(&SelectorRules::emit(self.logic, trigger))),
            None => ("No rule raises a label, so chance decides.".into(), "linear infinite; }".into()),
        };
        assert!(rules[0].starts_with(&why) && rules[0].ends_with(&rule), "{} is not {rule} in {place}", rules[0]);
        let labels = reading.open.iter().map(|&cell| format!("[for=o-{}]", grid.name(cell))).collect_vec();
        assert_eq!(self.said("label", checked), labels, "{place}");
        self.check_heights(checked, &place);
        reading.replies.into_iter().map(Move::place).collect()
    }

    /// The stack gives each label the `z-index` that the real one has. A minified sheet has renamed the property.
    fn check_heights(&self, checked: Checked, place: &str) {
        let (Some(height), dom) = (self.cascade.property("--height"), &self.cascade.dom) else { return };
        for label in self.shown("label", checked) {
            let id = self.texts[label].trim_start_matches("[for=").trim_end_matches(']');
            let real = dom.nodes.iter().rposition(|node| node.attribute("for") == Some(id)).unwrap();
            let z_index = self.cascade.value(real, super::cascade::Z_INDEX, checked).map(|z| format!("\"{z}\""));
            assert_eq!(self.cascade.value(label, height, checked), z_index, "{id} in {place}");
        }
    }
}

/// Plays every game that the page allows, and returns how many positions each opponent and first mover had.
fn agrees(built: Built, format: &Format) -> Vec<usize> {
    let built = built.explained();
    let (mut panel, game, play) = (Panel::new(&built, format), &built.spec.game, &built.logic.play);
    let walk = |(&opponent, &first): (&Opponent, &Side)| {
        let (mut pending, mut seen) = (vec![game.start(first)], FxHashSet::default());
        while let Some(position) = pending.pop() {
            if seen.insert(position.board.clone()) {
                pending.extend(panel.check(opponent, first, &position).into_iter().map(|it| game.play(&position, it)));
            }
        }
        seen.len()
    };
    iproduct!(&play.opponents, play.first.sides()).map(walk).collect()
}

#[test]
fn the_panel_agrees_in_every_position_of_tic_tac_toe() {
    let [easy_x, easy_o, .., friend_x, friend_o] = agrees(Built::new(""), &READABLE)[..] else { panic!() };
    assert_eq!([easy_x, easy_o, friend_x, friend_o], [super::EVERY_POSITION; 4]);
}

#[test]
fn the_panel_agrees_in_other_games_and_forms() {
    let fragment = Format { form: Form::Embed("post".into()), minify: true };
    let games = [
        ("extends = 'misere'\nplay = { opponents = ['medium', 'hard'], first = 'x' }", &READABLE),
        ("board = { rows = 3, columns = 3, gravity = true }", &MINIFIED),
        ("board.start = 'x.#/.o./...'\nplay = { opponents = ['hard'], first = 'o' }", &fragment),
        ("board = { rows = 1, columns = 6 }\nrules = { line = 2, exact = true }", &READABLE),
        ("board = { rows = 2, columns = 3 }\nrules.line = 2\nplay.opponents = ['friend']", &fragment),
    ];
    for (file, format) in games {
        assert!(agrees(Built::new(file), format).iter().all(|&positions| positions > 10), "{file}");
    }
    // More cards than one deck holds.
    agrees(Built::exhaustive("board = { rows = 2, columns = 3 }\nplay.opponents = ['medium', 'hard']"), &READABLE);
}

#[test]
fn the_panel_says_what_the_commands_print() {
    let (built, sandbox, mut rng) = (Built::new("").explained(), Sandbox::new(), fastrand::Rng::with_seed(14));
    let (panel, game) = (Panel::new(&built, &READABLE), &built.spec.game);
    let (mut position, opponent) = (game.start(Side::X), built.logic.play.preselected());
    while position.outcome.is_none() {
        let checked = panel.checked(&panel.ids(opponent, Side::X, &position));
        let ask = |command: &str| -> serde_json::Value {
            let flags = format!("--position {} --turn {} --json", position.board, position.turn);
            serde_json::from_str(&sandbox.run(&format!("{command} {flags}")).succeeds().stdout).unwrap()
        };
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let legal = game.moves(&position);
        let chosen = if position.turn == Side::X {
            let solved = ask("solve")["moves"].as_array().unwrap().clone();
            let values = solved.iter().map(|it| format!("{} {}", text(&it["move"]), text(&it["value"])));
            assert_eq!(panel.values(checked).into_iter().sorted().collect_vec(), values.sorted().collect_vec());
            rng.choice(legal)
        } else {
            let (inspected, card) = (ask("inspect"), panel.said("rule", checked)[0]);
            assert!(
                card.starts_with(&text(&inspected["why"])) && card.ends_with(&text(&inspected["selector"])),
                "{card}"
            );
            legal.into_iter().find(|it| it.name(game.grid()) == text(&inspected["reply"]))
        };
        position = game.play(&position, chosen.unwrap());
    }
}
