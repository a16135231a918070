//! The panel of `--explain`, through seeded games, against what `inspect` and `solve` work out.

use std::collections::BTreeMap;

use cssttt::internals::encode::Encoding;
use cssttt::internals::encode::circuit::Session;
use cssttt::internals::encode::selectors::SelectorRules;
use cssttt::internals::game::{Cell, Move, Position, Side};
use cssttt::internals::opponent::policy::Layer;
use cssttt::internals::page::{Form, Format};
use cssttt::internals::search::{Budget, Tablebase, Value};
use cssttt::internals::spec::Opponent::{self, Easy, Friend, Hard, Medium, Watch};
use fastrand::Rng;
use itertools::Itertools;

use crate::accessibility::{inject_axe, violations};
use crate::driver::{Engine, Options, eventually};
use crate::player::{ENCODINGS, Hand, Hook, Match, Page, Site, browser, browser_with, scratch};

in_every_engine!(selectors_are_explained, line_circuits_are_explained, composed_circuits_are_explained);

const VALUES: &str = "skipPauses(); return shown('[data-value]').map(value =>
    all('[data-cell]').find(cell => covers(cell, centre(value))).dataset.cell + ' ' + value.dataset.value).sort()";
/// The layer, the three cells that are named as best, and the number on each cell of the heat map.
const THOUGHT: &str = "skipPauses();
    const counter = (name, ...element) => +getComputedStyle(...element).counterReset.split(name + ' ')[1].split(' ')[0];
    return [
        shown('[data-explain=layer]').map(each => each.dataset.layer),
        shown('.levels').flatMap(each => [1, 2, 3].filter(place => counter('rank-' + place, each, '::after')).map(place =>
            String.fromCharCode(96 + counter('file-' + place, each, '::after')) + counter('rank-' + place, each, '::after'))),
        shown('[data-explain=heat] i').map(each => [each.className.replace('spot-', ''), counter('spot', each)]),
    ]";
/// The rows of the tree on top: the cell that a move reaches, that of the answer feared, and the value.
const TRIED: &str = "const tree = all('.root').find(each => each.firstChild.checkVisibility({ opacityProperty: true })), rows = [];
    for (const end of [...tree.querySelectorAll('.try span')].filter(isDisplayed)) {
        const { content, counterReset, zIndex } = getComputedStyle(end, '::before');
        const counter = name => +counterReset.split(name + ' ')[1].split(' ')[0];
        const cell = stem => counter(stem + '-to-rank') ? String.fromCharCode(96 + counter(stem + '-to-file')) + counter(stem + '-to-rank') : '';
        const top = getComputedStyle(end, '::before').top;
        if (content != 'none') rows.push({ top: parseFloat(top), zIndex, text: `${cell('tried')} ${cell('feared')} ${counter('value')}` });
    }
    rows.sort((a, b) => a.top - b.top || a.zIndex - b.zIndex);
    return rows.filter((row, n) => row.top != rows[n + 1]?.top).map(row => row.text)";
/// The heat map ranks nine scores, and gives all below them this number.
const UNPLACED: usize = 10;

struct Reader<'a> {
    game: Match<'a>,
    tablebase: Option<Tablebase<'a>>,
    layers: Vec<String>,
    /// The text of the card that showed on the computer's last turn.
    last_card: Option<String>,
}

impl Reader<'_> {
    fn check_values(&self, lifted: Option<Cell>) {
        let model = &self.game.model;
        let known = self.tablebase.iter().filter(|_| !model.is_over()).flat_map(|it| it.move_values(&model.position));
        let on_cells = known.flat_map(|(legal, value)| {
            let target =
                (legal.from.is_none() || legal.from == lifted || model.position.held.is_some()).then_some(legal.to);
            legal.from.into_iter().chain(target).map(move |cell| (model.site.grid().name(cell), value))
        });
        let word = |value: Value| ["loss", "draw", "win"][(value.cmp(&Value::Draw) as i32 + 1) as usize];
        let best =
            on_cells.into_grouping_map().max().into_iter().map(|(cell, value)| format!("{cell} {}", word(value)));
        assert_eq!(self.game.page.run::<Vec<String>>(VALUES, &[]), best.sorted().collect_vec(), "{model}");
    }

    fn check_rule(&mut self) {
        let model = &self.game.model;
        let Encoding::Selectors(logic) = &model.site.logic.encoding else { return };
        let script = "return shown('[data-explain=rule]').map(each => each.innerText)";
        let look = || self.game.page.run::<Vec<String>>(script, &[]);
        // An animation uncovers the card, and WebKit can show the end of one a frame late.
        assert!(!model.is_computers_turn() || eventually(|| !look().is_empty()), "no card in {model}");
        let cards = look();
        if !model.is_computers_turn() {
            let has_just_replied = model.opponent != Friend && model.position.turn == Side::X;
            return assert_eq!(cards, Vec::from_iter(self.last_card.take().filter(|_| has_just_replied)), "{model}");
        }
        self.last_card = Some(cards.iter().exactly_one().unwrap().clone());
        let reading = logic.read(model.opponent, model.first, &model.position.board);
        let Some((card, trigger)) = cards.first().zip(reading.reply_trigger) else { return };
        assert!(card.contains(&SelectorRules::emit(logic, trigger)), "{card} in {model}");
        let top = "return shown('[data-explain=stack] > *').sort((a, b) => box(a).top - box(b).top)[0].textContent";
        let reply = model.site.grid().name(reading.replies[0]);
        assert!(
            reading.replies.len() > 1 || self.game.page.run::<String>(top, &[]) == format!("[for=o-{reply}]"),
            "{model}"
        );
    }

    fn check_thought(&mut self) {
        let model = &self.game.model;
        let (Some(machine), game) = (model.site.machine(), &model.site.spec.game) else { return };
        let (layers, best, spots): (Vec<String>, Vec<String>, Vec<(String, usize)>) = self.game.page.run(THOUGHT, &[]);
        let is_computers =
            |before: &Position| model.opponent == Watch || model.opponent != Friend && before.turn == Side::O;
        let Some((before, after)) = model.positions.iter().tuple_windows().filter(|(it, _)| is_computers(it)).last()
        else {
            return assert_eq!((layers.len(), spots.len()), (0, 0), "{model}");
        };
        if layers.is_empty() && model.is_over() && *after != model.position {
            return;
        }
        let ([layer], legal) = (&layers[..], game.moves(before)) else { panic!("{layers:?} answered in {model}") };
        let reply = *legal.iter().find(|&&it| game.play(before, it).board == after.board).unwrap();
        let spots = spots.into_iter().filter(|(_, spot)| (1..=UNPLACED).contains(spot));
        let places: BTreeMap<Cell, usize> = spots.map(|(name, place)| (model.site.cell(&name), place)).collect();
        let named = best.iter().unique().map(|name| places[&model.site.cell(name)]).collect_vec();
        assert_eq!(named, places.values().copied().sorted().take(3).collect_vec(), "{best:?} in {model}");
        self.layers.push(layer.clone());
        if matches!(model.site.logic.policy.last(), Layer::Rules(_)) {
            // The seed turns the board that a list sees, and `inspect` knows no seed.
            assert!(places.keys().all(|&cell| legal.contains(&Move::place(cell))), "{places:?} in {model}");
            return assert_eq!(places[&reply.to], 1, "{model}");
        }

        if layer == "tree" {
            let name = |legal: Option<Move>| legal.map(|it| game.grid().name(it.to)).unwrap_or_default();
            let rows =
                model.tried.iter().map(|it| format!("{} {} {}", name(Some(it.legal)), name(it.feared), it.value));
            assert_eq!(self.game.page.run::<Vec<String>>(TRIED, &[]), rows.collect_vec(), "{model}");
        }

        // As `inspect` does.
        let restarted = machine.starting_from(before).unwrap();
        let session = Session::start(&restarted, model.opponent, before.turn, 0);
        let scores = session.scores();
        let scores: BTreeMap<Move, i32> =
            scores.into_iter().filter(|it| legal.contains(&it.0)).into_grouping_map().max().into_iter().collect();
        let (_, why) =
            model.site.logic.policy.explain(game, model.opponent, before, reply, (&scores, &[session.tried()]));
        let by_cell = scores.iter().map(|(each, &score)| (each.to, score)).into_grouping_map().max();
        let levels = by_cell.values().copied().sorted().rev().dedup().collect_vec();
        let place = |score: i32| (levels.iter().position(|&level| level == score).unwrap() + 1).min(UNPLACED);
        assert_eq!(places, by_cell.iter().map(|(&cell, &score)| (cell, place(score))).collect(), "{model}");
        let phrases: &[&str] = match layer.as_str() {
            "plan" => &["its plan"],
            "book" => &["Its book"],
            "win" => &["It wins"],
            "block" => &["blocks a win"],
            "foresight" => &["double threat", "too few rows"],
            "score" => &["scores best", "Every move"],
            "tree" => &["that it tried", "no other sound move"],
            _ => &["Chance", "scores best"],
        };
        // `inspect` speaks for every seed, and the book of a line game serves only some.
        assert!(
            phrases.iter().any(|it| why.contains(it)) || why.contains("for the seeds"),
            "{layer}: {why} in {model}"
        );
    }

    fn check(&mut self, lifted: Option<Cell>) {
        self.check_values(lifted);
        self.check_rule();
        self.check_thought();
    }
}

/// Plays a few random moves under each setting, and returns the layers that answered.
fn follow(engine: Engine, (name, sets): (&str, &[&str]), settings: &[(Opponent, Side)], moves: usize) -> Vec<String> {
    let (folder, browser, mut rng) = (scratch(), browser(engine), Rng::with_seed(14));
    // Each engine tries another form.
    let form = if engine == Engine::WebKit { Form::Embed("post".into()) } else { Form::Linked };
    let site = Site::get(name, sets).explained(folder.path(), &Format { form, minify: engine == Engine::Firefox });
    if let Ok(fragment) = std::fs::read_to_string(folder.path().join("embed.html")) {
        std::fs::write(folder.path().join("index.html"), format!("<!doctype html><meta charset=utf-8>{fragment}"))
            .unwrap();
    }
    let (game, mut layers) = (&site.spec.game, Vec::new());
    let is_solved = !site.logic.explanation.as_ref().unwrap().values.lists.is_empty();
    for &(opponent, first) in settings {
        let tablebase =
            is_solved.then(|| Tablebase::new(game, &[game.start(first)], Budget::default(), &|_, _| {}).unwrap());
        let mut reader = Reader {
            game: Match::open(&browser, &site, Hand::Script, opponent, first),
            tablebase,
            layers,
            last_card: None,
        };
        reader.check(None);
        for _ in 0..moves {
            match rng.choice(reader.game.model.moves()) {
                Some(legal) => {
                    legal.from.into_iter().for_each(|piece| reader.game.lift(piece));
                    reader.check_values(legal.from);
                    reader.game.play(legal);
                }
                None if reader.game.model.is_over() => break,
                None => reader.game.ask_computer(),
            }
            reader.check(None);
        }
        if is_solved && !reader.game.model.moves().is_empty() {
            reader.game.page.press(&Hook("[data-explain=values]".into()));
            assert_eq!(reader.game.page.run::<Vec<String>>(VALUES, &[]), [""; 0]);
        }
        layers = reader.layers;
    }
    layers
}

fn selectors_are_explained(engine: Engine) {
    follow(engine, ("tic-tac-toe", &["play.first=o"]), &[(Hard, Side::O)], 4);
    // On three cells every game fills the board, and whoever starts moves last.
    for (firsts, first) in [("play.first=choose", Side::O), ("play.first=o", Side::O), ("play.first=x", Side::X)] {
        follow(engine, ("tic-tac-toe", &["board.rows=1", "board.columns=3", firsts]), &[(Hard, first)], 3);
    }
    follow(
        engine,
        ("tic-tac-toe", &["encoding=selectors"]),
        &[(Hard, Side::X), (Medium, Side::O), (Friend, Side::O)],
        9,
    );
    follow(
        engine,
        ("tic-tac-toe", &["board.columns=4", "board.gravity=true", "play.opponents=hard"]),
        &[(Hard, Side::O)],
        5,
    );
}

fn line_circuits_are_explained(engine: Engine) {
    let listed = follow(
        engine,
        ("tic-tac-toe", &["encoding=circuit"]),
        &[(Hard, Side::O), (Easy, Side::X), (Friend, Side::X)],
        3,
    );
    let planned = follow(engine, ("connect-four", &[]), &[(Hard, Side::O), (Hard, Side::X), (Watch, Side::X)], 3);
    follow(engine, ("five-by-five", &[]), &[(Hard, Side::X), (Easy, Side::O)], 4);
    follow(
        engine,
        ("gomoku", &["board.rows=9", "board.columns=9", "play.max-moves=8"]),
        &[(Medium, Side::X), (Hard, Side::X)],
        3,
    );
    let layers = [listed, planned].concat();
    assert!(
        ["rules", "chance", "plan", "score"].iter().all(|it| layers.iter().contains(&(*it).to_owned())),
        "{layers:?}"
    );
}

#[test]
#[ignore = "needs browsers"]
fn the_panel_follows_a_puzzle_and_a_game_that_runs_by_itself() {
    let browser = browser(Engine::Chromium);
    let mut layers = Vec::new();
    let site = Site::get("tic-tac-toe", &["board.start=.o./.x./...", "play.win-in=3"]);
    let folder = scratch();
    let site = site.explained(folder.path(), &Format::default());
    let (game, start) = (&site.spec.game, site.spec.game.start(Side::X));
    for legal in game.moves(&start) {
        let tablebase = Tablebase::new(game, std::slice::from_ref(&start), Budget::default(), &|_, _| {}).ok();
        let mut reader = Reader {
            game: Match::open(&browser, &site, Hand::Script, Hard, Side::X),
            tablebase,
            layers,
            last_card: None,
        };
        reader.game.play(legal);
        reader.check(None);
        layers = reader.layers;
    }
    assert_eq!(layers.len(), game.moves(&start).len());

    for name in ["connect-four", "three-mens-morris"] {
        let folder = scratch();
        let site = Site::get(name, &["play.opponents=friend,watch", "play.max-moves=4"])
            .explained(folder.path(), &Format::default());
        let game = Match::open(&browser, &site, Hand::Script, Watch, Side::X);
        game.page.press(&Hook::control("play"));
        assert!(eventually(|| game.page.run("return shown('[data-status=draw]').length == 1", &[])), "{name}");
        let boxes: Vec<[f64; 3]> =
            game.page.run("skipPauses(); return shown('.policy').map(box).map(it => [it.x, it.y, it.width])", &[]);
        assert!(
            boxes.len() == 2 && boxes[0] == boxes[1],
            "{name}: the last answer alone must lie on its frame: {boxes:?}"
        );
    }
}

fn composed_circuits_are_explained(engine: Engine) {
    follow(engine, ("three-mens-morris", &["play.max-moves=12"]), &[(Hard, Side::X), (Friend, Side::O)], 9);
    assert_eq!(follow(engine, ("reversi", &["play.max-moves=6"]), &[(Hard, Side::X)], 2), ["tree"; 2]);
    follow(engine, ("checkers", &["play.max-moves=8"]), &[(Medium, Side::X), (Hard, Side::O)], 3);
}

#[test]
#[ignore = "needs browsers"]
fn values_follow_chains_kings_and_quiet_plies() {
    let sets = [
        "board.rows=6",
        "board.columns=6",
        "board.start=....../..o.o./....../..o.../.x..../......",
        "rules.ends=[{ when = 'stuck', result = 'lose' }, { when = 'quiet', plies = 3, result = 'draw' }]",
        "play.opponents=friend",
        "play.first=choose",
        "play.max-moves=12",
    ];
    let logic = Site::get("checkers", &sets).explained(scratch().path(), &Format::default()).logic;
    assert!(logic.explanation.unwrap().left_out.is_empty());
    follow(Engine::Chromium, ("checkers", &sets), &[(Friend, Side::X), (Friend, Side::O)], 8);
}

#[test]
#[ignore = "needs browsers"]
fn the_panel_fits_the_screen_and_covers_nothing() {
    const FAULTS: &str = "skipPauses();
        const parts = shown('.stage, .head, .button, label.values-switch, .frame, .stanza, .explain > .title');
        const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
        const ours = shown('label.values-switch, .frame, .stanza, .explain > .title');
        return [
            ...ours.flatMap(a => parts.filter(b => a != b && overlap(box(a), box(b))).map(b => `${a.className} on ${b.className}`)),
            ...ours.filter(each => box(each).left < 0 || box(each).right > innerWidth || box(each).top + scrollY < 0
                || each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
                .map(each => `${each.className} overflows`),
        ]";
    let games: [(&str, &[&str]); 3] =
        [("tic-tac-toe", &["encoding=selectors"]), ("tic-tac-toe", &["encoding=circuit"]), ("connect-four", &[])];
    let sites = games.map(|(name, sets)| {
        let folder = scratch();
        (Site::get(name, sets).explained(folder.path(), &Format::default()), folder)
    });
    for viewport in [(320, 640), (667, 375), (1366, 650)] {
        let browser = browser_with(Engine::Chromium, Options { viewport, ..Options::default() });
        for (site, _) in &sites {
            let page = Page::open(&browser, &site.url(), Hand::Script);
            assert_eq!(page.run::<Vec<String>>(FAULTS, &[]), [""; 0], "{} before Start at {viewport:?}", site.name);
            let game = Match::start(page, site, Hard, Side::O);
            assert_eq!(game.page.run::<Vec<String>>(FAULTS, &[]), [""; 0], "{} at {viewport:?}", site.name);
        }
    }
}

#[test]
#[ignore = "needs browsers"]
fn axe_passes_the_panel() {
    let (browser, mut found) = (browser(Engine::Chromium), Vec::new());
    for encoding in ENCODINGS {
        let folder = scratch();
        let site = Site::tic_tac_toe(encoding).explained(folder.path(), &Format::default());
        let mut game = Match::open(&browser, &site, Hand::Script, Hard, Side::X);
        inject_axe(&browser);
        found.extend(violations(&browser, &format!("{}, at the start", site.name)));
        game.play_named("a1");
        found.extend(violations(&browser, &format!("{}, after a move", site.name)));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
#[ignore = "needs browsers"]
fn the_whole_panel_fits_beside_the_board_on_a_projector() {
    let (folder, browser) =
        (scratch(), browser_with(Engine::Chromium, Options { viewport: (1024, 768), ..Options::default() }));
    let site = Site::tic_tac_toe("encoding=selectors").explained(folder.path(), &Format::default());
    let (mut game, mut rng) = (Match::open(&browser, &site, Hand::Script, Hard, Side::X), Rng::with_seed(3));
    let fits = "const [beside, played] = ['[data-explain=panel]', '.board'].map(hook => box(find(hook)));
        return played.right < beside.left && beside.right <= innerWidth && beside.bottom + scrollY <= innerHeight";
    while !game.model.is_over() {
        game.step(&mut rng);
        assert!(game.page.run::<bool>(fits, &[]), "{}", game.model);
    }
}
