//! The reply on a board that is scored afresh at each move: by the plan, else by the book, else by the score.

use itertools::Itertools;

use super::super::explain::{PanelLayer, Probe, Rung};
use super::super::log::{Log, NOISE};
use super::super::wiring::{LOG, Topic, When, Wiring};
use super::planned::Planner;
use super::{Cells, booked, scored, view};
use crate::game::{Cell, LineGame, Move};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::policy::Policy;
use crate::opponent::promises::book::Book;
use crate::opponent::scoring::{Number, Ranking, Windows};
use crate::spec::{First, Opponent};

/// All that `hard` decides by on a page with a promise, besides the count of plies, and what it decides.
#[derive(Clone, Debug)]
pub struct Sight {
    /// The code of each cell, on the board as the computer sees it turned.
    pub board: Vec<Var>,
    pub style: Var,
    /// Where the plan stands, and the value from which that is a diagram.
    pub link: Option<(Var, i32)>,
    /// The cell to play, on that board.
    pub choice: Var,
}

/// What the visitor's choices in the dialog set, once for a whole game.
struct PromiseSwitches {
    seed: Expr,
    style: Var,
    /// Flags.
    is_planned: Expr,
    is_booked: Expr,
}

impl PromiseSwitches {
    fn new(graph: &mut Graph<Wiring>, log: &Log, has_plan: bool, book: Option<&Book>) -> Self {
        let setting = |when: Option<When>| {
            let note = "hard has a plan or a book. The seed picks its style, which is its way of breaking ties.";
            Wiring::new(Topic::Turns, LOG).when(when).note(note)
        };
        let (seed, style) = (graph.state("dealt", 0), graph.state("style", 0));
        (1..log.seeds).for_each(|each| graph.assign(setting(Some(When::Seed(each))), [(seed, (each as i32).into())]));
        graph.assign(setting(None), [(style, seed.get().remainder(book.map_or(1, |book| book.styles as i32)))]);
        let mut flag = |name: &str, when: When| {
            let flag = graph.state(name, 0);
            graph.assign(setting(Some(when)), [(flag, 1.into())]);
            flag.get()
        };
        let is_hard =
            if log.play.opponents.len() > 1 { flag("is-hard", When::Opponent(Opponent::Hard)) } else { 1.into() };
        let has_plan = match log.play.first {
            First::Choose if has_plan => flag("x-starts", When::XStarts).not(),
            _ => has_plan.into(),
        };
        let is_booked = is_hard.clone().and(has_plan.clone().not()).only_if(book.is_some());
        Self { seed: seed.get(), style, is_planned: is_hard * has_plan, is_booked }
    }
}

/// Returns the scores, which are true to their cells until the board is turned.
pub(super) fn build(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    policy: &Policy,
    windows: &Windows,
    cells: &Cells,
    probe: &mut Probe,
) -> (Vec<(Move, Expr)>, Option<Sight>) {
    let marks_at_start = game.start.marks();
    // `inspect` starts a circuit from any position, where neither applies.
    let (plan, book) = if marks_at_start == 0 { (policy.plan(), policy.book()) } else { (None, None) };
    let settings = (plan.is_some() || book.is_some()).then(|| PromiseSwitches::new(graph, log, plan.is_some(), book));
    let choice = graph.local("choice", 0);
    let (board, reply, views) = match book.zip(settings.as_ref()) {
        Some((book, PromiseSwitches { seed, is_booked, .. })) => {
            view::build(graph, log, game, cells, choice, seed.clone().quotient(book.styles as i32), is_booked)
        }
        None => (cells.codes.clone(), choice.get(), None),
    };
    probe.views = views;
    let codes = board.iter().map(|var| var.get()).collect_vec();
    let booked = book
        .zip(settings.as_ref())
        .map(|(book, settings)| (booked::recall(graph, log, game, book, &codes, settings.style), settings));
    let planner = plan
        .zip(settings.as_ref())
        .map(|(plan, settings)| (Planner::new(graph, log, plan, &settings.seed), &settings.is_planned));

    let note = "--window sums a window (o counts 1, x 32), --worth is its worth to a side, and --rows that of all windows\n\
                through a cell. --score weighs a move's features. Among the moves near the top, noise picks one.";
    let scores = graph.block(log.computer().note(note), |gates| {
        let mut bind = |name: &str, value: Expr| {
            let names_its_cell = name.ends_with(|last: char| last.is_ascii_digit());
            gates.bind(format_args!("{name}{}", if names_its_cell { "" } else { "#" }), value)
        };
        let x_moves =
            if log.play.offers(Opponent::Watch) { bind("x-moves", log.side.get().at_least(0)) } else { 0.into() };
        let marks = log.count.get() + (marks_at_start as i32 - 1);
        let is_first = bind("is-first", marks.clone().remainder(2).not());
        let (offers, weights) = (windows.offers(&codes, &x_moves, &mut bind), windows.weights(&is_first, &mut bind));
        let [_, open] = windows.vacancies(&codes, &mut bind);
        let scored = offers
            .iter()
            .map(|offer| (offer.landing.clone(), bind("score", windows.score(offer, &weights, &log.skill))));
        let scored = scored.collect_vec();

        let mut luck = log.noise(0, NOISE);
        if let Some((_, settings)) = &booked {
            luck = Expr::either(&settings.is_booked, Ranking::steady_luck(settings.style.get(), marks), luck);
        }
        let luck = gates.bind("chance", luck);
        let mut cell = scored::pick(gates, &scored, windows.ranking.slack(&log.skill), &luck);
        if let Some((recalled, settings)) = &booked {
            let landings = scored.iter().map(|(landing, _)| landing.clone());
            let answer = if game.rules.gravity { nth(landings, &(recalled.clone() - 1)) } else { recalled.clone() - 1 };
            let is_known = gates.bind("is-known", recalled.clone().positive() * settings.is_booked.clone());
            probe.ladder.push(Rung::when(PanelLayer::Book, is_known.clone()));
            cell = Expr::either(&is_known, answer, cell);
        }
        if let Some((planner, is_planned)) = &planner {
            probe.ladder.insert(0, Rung::when(PanelLayer::Plan, (*is_planned).clone()));
            cell = Expr::either(is_planned, planner.reply(gates, windows, &offers, &open), cell);
        }
        gates.set(choice, cell);
        gates.set(log.at, reply);
        let of_move = |(held, (_, score)): (&Vec<Cell>, (Expr, Expr))| {
            held.iter().map(|&cell| (Move::place(cell), open[cell.index()].clone() * score.clone())).collect_vec()
        };
        windows.moves.iter().zip(scored).flat_map(of_move).collect()
    });
    let link = planner.map(|(planner, _)| (planner.link, planner.first_diagram));
    (scores, settings.as_ref().map(|settings| Sight { board, style: settings.style, link, choice }))
}

/// The value at `place`, where none is negative.
pub(super) fn nth(values: impl Iterator<Item = Expr>, place: &Expr) -> Expr {
    let is_at = |number: i32| place.clone().reaches(number) - place.clone().reaches(number + 1);
    Expr::greatest(values.zip(0..).map(|(value, number)| value * is_at(number)))
}
