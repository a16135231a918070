//! The printed HTML and CSS of circuits, worked out from their text and compared with the evaluator gate by gate.

use std::cell::RefCell;

use cssparser::Token;
use cssttt::internals::encode::circuit::roster::Roster;
use cssttt::internals::encode::circuit::{Phase, Session};
use cssttt::internals::game::{Side, Square};
use cssttt::internals::page::Format;
use cssttt::internals::spec::Opponent;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use scraper::{ElementRef, Html, Node, Selector};

use crate::support::built::{Built, MINIFIED, READABLE, select};
use crate::support::{calc, mixes, sheet};

/// The classes of the elements that answer a style query.
const CONTAINERS: [&str; 4] = ["log", "first", "choose", "play"];

/// A declaration of a custom property, and where it applies.
struct Setting {
    selector: Selector,
    /// Each group must hold, and holds if the parent has any one of its properties and values.
    query: Vec<Vec<(String, f32)>>,
    value: String,
}

struct Printed {
    document: Html,
    settings: FxHashMap<String, Vec<Setting>>,
    /// Whether it inherits, and its initial value.
    registered: FxHashMap<String, (bool, f32)>,
    known: RefCell<FxHashMap<(usize, String), Option<f32>>>,
}

impl Printed {
    fn new(html: &str, css: &str, gates: &[String]) -> Self {
        let (mut settings, mut registered) = (FxHashMap::<String, Vec<Setting>>::default(), FxHashMap::default());
        for rule in sheet::parse(css) {
            if let Some(name) = rule.head.strip_prefix("@property ") {
                let initial = rule.value("initial-value").unwrap().parse().unwrap_or(f32::NAN);
                registered.insert(name.to_owned(), (rule.value("inherits") == Some("true"), initial));
            }
            for declaration in rule.declarations.iter().filter(|it| gates.binary_search(&it.name).is_ok()) {
                let selector = Selector::parse(&rule.head.replace(":checked", "[checked]")).ok();
                // The look also uses --row and --column, on elements that hold no gates.
                let Some(selector) = selector.filter(|_| rule.within.iter().all(|it| it.starts_with("@container")))
                else {
                    continue;
                };
                // Layout sets --branch, which `look_ahead` stands in for. Here every clock has run out, and is wide.
                if rule.within.iter().any(|it| it.contains("aspect-ratio")) {
                    continue;
                }
                let query =
                    rule.within.iter().filter(|it| !it.contains("width")).flat_map(|within| query(within)).collect();
                settings.entry(declaration.name.clone()).or_default().push(Setting {
                    selector,
                    query,
                    value: declaration.value.clone(),
                });
            }
        }
        Self { document: Html::parse_document(html), settings, registered, known: RefCell::default() }
    }

    /// Checks the input that `selector` names inside the element `within`, if there is one.
    fn check(&mut self, within: &str, selector: &str) {
        let Some(id) = select(&self.document, &format!("{within} {selector}")).first().map(|input| input.id()) else {
            return;
        };
        let mut node = self.document.tree.get_mut(id).unwrap();
        let Node::Element(input) = node.value() else { unreachable!() };
        let checked = Html::parse_fragment("<i checked></i>");
        input.attrs.extend(select(&checked, "i")[0].value().attrs.clone());
        input.attrs.sort_by(|one, other| one.0.cmp(&other.0));
    }

    fn key(element: ElementRef<'_>, name: &str) -> (usize, String) {
        (std::ptr::from_ref(element.value()).addr(), name.to_owned())
    }

    /// Does what layout does with the tree beside `tip`, if there is one: the first move whose worst line is best.
    fn look_ahead(&self, tip: ElementRef<'_>, names: &FxHashMap<String, String>) {
        let clock = tip.next_siblings().find_map(ElementRef::wrap);
        let Some(root) = clock.and_then(|it| it.select(&Selector::parse(".root").unwrap()).next()) else { return };
        let losses = self.tries(root, names).map(|it| self.worst(it, names));
        let branch = losses.position_min_by(f32::total_cmp).unwrap();
        let reply = tip.child_elements().last().unwrap();
        self.known.borrow_mut().insert(Self::key(reply, &names["--branch"]), Some(branch as f32));
    }

    fn tries<'d>(
        &self,
        ranked: ElementRef<'d>,
        names: &FxHashMap<String, String>,
    ) -> impl Iterator<Item = ElementRef<'d>> {
        ranked.child_elements().take(self.value(ranked, &names["--tries"]).unwrap() as usize)
    }

    /// The greatest `--loss` of an imagined element and of those displayed inside it.
    fn worst(&self, element: ElementRef<'_>, names: &FxHashMap<String, String>) -> f32 {
        let gate = |name: &str| self.value(element, &names[name]).unwrap();
        let inside = match element.value().classes().collect_vec() {
            classes if classes.contains(&"try") => element.child_elements().collect_vec(),
            classes if classes.contains(&"choose") => self.tries(element, names).collect(),
            _ => element.child_elements().filter(|_| gate("--state") == Phase::Computer.code() as f32).collect(),
        };
        inside.into_iter().map(|it| self.worst(it, names)).fold(gate("--loss"), f32::max)
    }

    fn value(&self, element: ElementRef<'_>, name: &str) -> Option<f32> {
        let key = Self::key(element, name);
        if let Some(&known) = self.known.borrow().get(&key) {
            return known;
        }
        let parent = element.parent().and_then(ElementRef::wrap);
        let holds = |choices: &Vec<(String, f32)>| {
            let is_a_container = |it: &ElementRef<'_>| it.value().classes().any(|it| CONTAINERS.contains(&it));
            let container = element.ancestors().filter_map(ElementRef::wrap).find(is_a_container);
            container.is_some_and(|parent| choices.iter().any(|(name, value)| self.value(parent, name) == Some(*value)))
        };
        let settings = self.settings.get(name).into_iter().flatten();
        let applying = settings.filter(|it| it.selector.matches(&element) && it.query.iter().all(holds));
        let value = match (applying.at_most_one(), self.registered.get(name)) {
            (Err(_), _) => panic!("two rules set {name}"),
            (Ok(Some(setting)), _) => Some(calc::value(&setting.value, &mut |input| self.value(element, input))),
            (Ok(None), Some(&(false, initial))) => Some(initial),
            (Ok(None), registered) => parent.and_then(|parent| self.value(parent, name)).or(registered.map(|it| it.1)),
        };
        self.known.borrow_mut().insert(key, value);
        value
    }
}

fn query(prelude: &str) -> Vec<Vec<(String, f32)>> {
    let tokens = sheet::tokens(prelude).into_iter().map(|(token, _)| token).collect_vec();
    let choices = |group: &[Token<'_>]| {
        let names =
            group.iter().filter_map(|token| if let Token::Ident(name) = token { Some(name.to_string()) } else { None });
        let values =
            group.iter().filter_map(|token| if let Token::Number { value, .. } = token { Some(*value) } else { None });
        names.filter(|name| name.starts_with("--")).zip_eq(values).collect()
    };
    tokens.split(|token| *token == Token::Ident("and".into())).map(choices).collect()
}

/// What each custom property of the readable sheet is called in `css`.
fn renaming(readable: &str, css: &str) -> FxHashMap<String, String> {
    let names =
        |css| sheet::tokens(css).into_iter().map(|(_, text)| text.to_owned()).filter(|text| text.starts_with("--"));
    names(readable).zip_eq(names(css)).collect()
}

/// Plays a seeded game against `hard`, and returns the first gate on which the text and the evaluator differ.
fn first_difference(built: &Built, format: &Format, plies: usize, tamper: fn(String) -> String) -> Option<String> {
    let (text, machine, grid) = (built.text(format), built.machine(), built.spec.game.grid());
    let names = renaming(&built.text(&READABLE).css, &text.css);
    let (mut session, mut rng) = (Session::start(machine, Opponent::Hard, Side::X, 0), fastrand::Rng::with_seed(3));
    let gates = session.gates().into_iter().map(|(name, _)| name).chain(["--held".into()]);
    let gates = gates.filter_map(|name| names.get(&name).cloned()).sorted().collect_vec();
    let mut page = Printed::new(&text.html, &tamper(text.css), &gates);
    page.check("form", ".seed-0");
    let is_skipped = !machine.draws_positions() && built.logic.play.first.sides().len() == 2;
    let mut tip = String::from(".first > .play");
    tip += if is_skipped { " > .choose > .play" } else { "" };
    for _ in 0..plies {
        let element = select(&page.document, &tip)[0];
        for (name, expected) in session.gates() {
            // A sparse variable is unset until first written, and its readers carry its first value.
            let found = names.get(&name).and_then(|name| page.value(element, name));
            if found.is_some_and(|found| found != expected as f32) || found.is_none() && name == "--state" {
                return Some(format!("{name} is {found:?}, not {expected}, in {}\n{}", session.board(), built.file));
            }
        }
        if session.is_computers_turn() {
            page.look_ahead(element, &names);
            session.reply();
        } else if let Some(chosen) = rng.choice(session.offered()) {
            let mut inputs =
                machine.inputs().iter().filter(|&&it| it <= chosen.to && grid.column(it) == grid.column(chosen.to));
            page.check(&tip, &format!("> .pick [type=checkbox].{}", grid.name(*inputs.next_back().unwrap())));
            for (name, cell) in session.gates().into_iter().filter(|(name, _)| name.starts_with("--roster-next-")) {
                let lift = name.replace("--roster-next", "> .pick .lift");
                chosen
                    .from
                    .filter(|from| i32::from(from.0) == cell)
                    .inspect(|_| page.check(&tip, &format!("{lift} input")));
            }
            session.play(chosen);
        } else {
            break;
        }
        tip += " > .choose > .play";
    }
    None
}

fn short(game: &str) -> Built {
    Built::new(&format!("{game}\nencoding = 'circuit'\nplay.max-moves = 10\nplay.look-ahead = [3, 2, 1]"))
}

#[test]
fn printed_line_games_compute_what_the_evaluator_does() {
    for game in ["", "extends = 'connect-four'", "rules.line = 5\nboard = { rows = 8, columns = 9, wrap = true }"] {
        for format in [READABLE, MINIFIED] {
            assert_eq!(first_difference(&short(game), &format, 7, |css| css), None);
        }
    }
}

#[test]
fn printed_built_ins_compute_what_the_evaluator_does() {
    for name in ["three-mens-morris", "reversi", "hex", "breakthrough", "checkers", "surakarta"] {
        assert_eq!(first_difference(&short(&format!("extends = '{name}'")), &MINIFIED, 9, |css| css), None);
    }
}

#[test]
fn printed_mixes_compute_what_the_evaluator_does() {
    for file in mixes::game_files(3, 4).take(18) {
        let built = Built::unsolved(&format!(
            "{file}encoding = 'circuit'\nplay = {{ first = 'x', max-moves = 10, look-ahead = [2, 1] }}"
        ));
        assert_eq!(first_difference(&built, &MINIFIED, 10, |css| css), None);
    }
}

/// What a scene's pieces and a ply's radios would show: each piece's cell and square, and the cells that can be lifted.
fn roster(session: &Session<'_>) -> (Vec<(i32, Square)>, Vec<i32>) {
    let gates: FxHashMap<String, i32> = session.gates().into_iter().collect();
    let gate = |name: String| gates.get(&format!("--roster-{name}")).copied();
    let of_side = |side: Side| (1..).map_while(move |place| Some((side, place, gate(format!("cell-{side}-{place}"))?)));
    let members = Side::BOTH.into_iter().flat_map(of_side).zip(1..);
    let standing = members.filter(|&((_, _, cell), id)| cell >= 0 && gate("taken".into()) != Some(id));
    let square = |((side, place, cell), _)| match gate(format!("rank-{side}-{place}")) {
        Some(1) => (cell, Square::King(side)),
        _ => (cell, Square::Mark(side)),
    };
    let lifts = (1..).map_while(|place| gate(format!("next-{place}")).zip(gate(format!("free-{place}"))));
    let free = lifts.filter(|&(_, free)| free == 1).map(|(cell, _)| cell);
    (standing.map(square).sorted_by_key(|&(cell, _)| cell).collect(), free.sorted().collect())
}

#[test]
fn the_roster_follows_every_piece_and_offers_those_that_may_move() {
    let built_ins =
        ["three-mens-morris", "breakthrough", "checkers", "surakarta"].map(|it| format!("extends = '{it}'\n"));
    let (mut rng, mut plies) = (fastrand::Rng::with_seed(5), 0);
    for file in built_ins.into_iter().chain(mixes::game_files(7, 4).take(40)) {
        let built = Built::unsolved(&format!("{file}encoding = 'circuit'\nplay.opponents = ['friend']"));
        let (machine, firsts) = (built.machine(), built.logic.play.first.sides());
        let (follows, has_two_ranks) =
            (Roster::of(machine).follows_pieces(), machine.pieces().map(|it| it.1).unique().count() > 1);
        for &first in firsts.iter().filter(|_| machine.moves_pieces()) {
            let mut session = Session::start(machine, Opponent::Friend, first, 0);
            loop {
                let (board, offered, (pieces, free)) = (session.board(), session.offered(), roster(&session));
                let held = board.grid().cells().filter(|&cell| board[cell].owner().is_some());
                let drawn = |cell| if has_two_ranks { board[cell] } else { Square::Mark(board[cell].owner().unwrap()) };
                let held = held.map(|cell| (i32::from(cell.0), drawn(cell))).collect_vec();
                assert!(!follows || pieces == held, "{pieces:?} in {board} after {first} began\n{file}");
                let Some(chosen) = rng.choice(&offered) else { break };
                let movable = offered.iter().filter_map(|legal| Some(i32::from(legal.from?.0))).dedup().collect_vec();
                assert_eq!(free, movable, "{board}\n{file}");
                session.play(*chosen);
                plies += 1;
            }
        }
    }
    assert!(plies > 1000, "only {plies} plies were checked");
}

#[test]
fn a_misprint_is_caught() {
    let built = short("extends = 'reversi'");
    let misprints: [fn(String) -> String; 4] = [
        |css| css.replace(" - ", " + "),
        |css| css.replace("inherits: true", "inherits: false"),
        |css| css.replace("--branch: 1;", "--branch: 0;").replace("--branch: 2;", "--branch: 0;"),
        |css| css.replace("style(--next:", "style(--side:"),
    ];
    for misprint in misprints {
        assert!(first_difference(&built, &READABLE, 9, misprint).is_some());
    }
}
