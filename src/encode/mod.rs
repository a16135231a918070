//! From a checked game to the logic of its page, in one of two encodings.

pub mod circuit;
pub mod explain;
pub mod notes;
mod puzzle;
pub mod selectors;

use crate::count::HumanCount;
use crate::css::MAX_RULES;
use crate::game::{BySide, Game, LineGame, Position, Side};
use crate::opponent::features::Scoring;
use crate::opponent::policy::{Claim, Layer, Policy};
use crate::opponent::rule_list::{self, RuleList};
use crate::opponent::scoring::LineScore;
use crate::opponent::signature::Signature;
use crate::opponent::weights::{Weights, WeightsFile};
use crate::search::{Budget, Progress, TooLarge, Win};
use crate::spec::{EncodingChoice, First, Opponent, Play, Problem, Spec};
use circuit::Machine;
use explain::Explanation;
use selectors::Selectors;

/// How much to spend on `hard`.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The whole table in place of minimised rules.
    pub exhaustive: bool,
    pub budget: Budget,
    pub progress: Progress<'a>,
}

impl Default for Effort<'_> {
    fn default() -> Self {
        Self { exhaustive: false, budget: Budget::default(), progress: &|_, _| {} }
    }
}

#[derive(Clone, Debug)]
pub enum Encoding {
    Selectors(Box<Selectors>),
    Circuit(Box<Machine>),
}

#[derive(Clone, Debug)]
pub struct Logic {
    pub encoding: Encoding,
    pub policy: Policy,
    /// The settings that the page offers, which under `--exhaustive` can be fewer than the file's.
    pub play: Play,
    /// How a puzzle is won.
    pub win: Option<Win>,
    /// Under `--explain`.
    pub explanation: Option<Explanation>,
}

impl Logic {
    pub fn new(spec: &Spec, effort: Effort<'_>) -> Result<Logic, Problem> {
        let play = &spec.play;
        if let Some(puzzle) = play.puzzle {
            return puzzle::logic(spec, puzzle, effort);
        }
        let offers_hard = play.opponents.iter().any(|opponent| opponent.plays_hard());
        let own = own_weights(spec)?;
        let scoring = |reason| {
            let claim = if offers_hard { Claim::Evaluation(reason) } else { Claim::Absent };
            Policy::scoring(&spec.game, play, own.as_ref(), claim)
        };
        let game = match spec.game.as_line() {
            _ if effort.exhaustive => return exhaustive(spec, effort),
            Some(game) => game,
            None if offers_hard => return perfected(spec, circuit(spec, scoring(None))?, effort),
            None => return circuit(spec, scoring(None)),
        };
        let list = offers_hard.then(|| prove(game, play, play.first.sides().iter().copied(), effort)).transpose();
        let needs_log = play.offers(Opponent::Watch) || play.max_moves.is_some();
        let may_use_selectors =
            spec.encoding == EncodingChoice::Selectors || spec.encoding == EncodingChoice::Auto && !needs_log;
        let mut slow_selectors = None;
        match &list {
            Ok(list) if may_use_selectors => {
                let lists = list.clone().map(|o| Layer::Rules(BySide { x: RuleList::default(), o }));
                let logic = selectors(spec, game, play, lists.map_or_else(Policy::casual, Policy::perfect));
                let is_quick = |logic: &Logic| matches!(&logic.encoding, Encoding::Selectors(page) if !page.is_slow());
                if logic.as_ref().is_ok_and(is_quick) || spec.encoding == EncodingChoice::Selectors {
                    return logic;
                }
                slow_selectors = logic.ok();
            }
            Err(reason) if spec.encoding == EncodingChoice::Selectors => {
                return Err(spec.problem(
                    "encoding",
                    format!("selectors cannot hold `hard` for this game: {reason}"),
                    format!(
                        "Use encoding = \"circuit\", where `hard` is an evaluation function, or leave \"hard\" out of \
                         play.opponents{}.",
                        if matches!(reason, TooLarge::Positions { .. }) { ", or raise --max-positions" } else { "" }
                    ),
                ));
            }
            _ => {}
        }
        match list.and_then(|list| list.map(|list| listed(game, play, list, effort)).transpose()) {
            Ok(Some(lists)) => {
                // A rank and a cell share the six digits of one key.
                let too_many = TooLarge::Rules { limit: lists.o.rules.len().saturating_sub(1) };
                circuit(spec, Policy::perfect(Layer::Rules(lists))).or_else(|_| circuit(spec, scoring(Some(too_many))))
            }
            Ok(None) => circuit(spec, scoring(None)),
            Err(reason) => circuit(spec, scoring(Some(reason))),
        }
        // A page that lags is better than none.
        .or_else(|problem| slow_selectors.ok_or(problem))
    }

    pub fn encoding_name(&self) -> &'static str {
        match self.encoding {
            Encoding::Selectors(_) => "selectors",
            Encoding::Circuit(_) => "circuit",
        }
    }
}

/// A composed circuit with the answers that make it perfect, if the game is small enough; otherwise as it is.
fn perfected(spec: &Spec, scored: Logic, effort: Effort<'_>) -> Result<Logic, Problem> {
    let Encoding::Circuit(machine) = &scored.encoding else { return Ok(scored) };
    let tablebase = machine.tablebase(effort.budget, effort.progress);
    match tablebase.and_then(|tablebase| machine.missing_answers(&tablebase, effort.budget)) {
        Ok(answers) => circuit(spec, scored.policy.with_answers(answers)),
        Err(reason) => {
            Ok(Logic { policy: Policy { claim: Claim::Evaluation(Some(reason)), ..scored.policy }, ..scored })
        }
    }
}

/// A circuit that shows every feature of each move, whatever its weight.
pub fn feature_circuit(spec: &Spec) -> Result<Machine, Problem> {
    let opponents = vec![Opponent::Friend, Opponent::Watch];
    let play = Play { opponents, first: First::Choose, max_moves: None, puzzle: None };
    Machine::new(&spec.game, &play, &Policy::by_features(Scoring::survey(&spec.game))).map_err(|flaw| {
        spec.problem("rules", format!("with every feature, {flaw}"), "Try a smaller board, or fewer moves.".into())
    })
}

/// The weights that the game file names.
fn own_weights(spec: &Spec) -> Result<Option<Weights>, Problem> {
    let Some(file) = &spec.weights else { return Ok(None) };
    let features = match spec.game.as_line() {
        Some(line) => LineScore::new(line, &Weights::default(), false).feature_names(),
        None => feature_circuit(spec)?.features().iter().map(ToString::to_string).collect(),
    };
    let weights =
        WeightsFile::parse(&file.text).and_then(|read| read.weights_for(Signature::of(&spec.game), &features));
    weights.map(Some).map_err(|unfit| {
        let help = "Make it again with `cssttt tune`, or leave out play.weights.";
        spec.problem("play.weights", format!("`{}` {unfit}", file.name), help.into())
    })
}

fn roots(game: &LineGame, firsts: impl Iterator<Item = Side>) -> Vec<Position> {
    let game = Game::from(game);
    firsts.map(|first| game.start(first)).collect()
}

fn prove(
    game: &LineGame,
    play: &Play,
    firsts: impl Iterator<Item = Side>,
    effort: Effort<'_>,
) -> Result<RuleList, TooLarge> {
    rule_list::minimise(
        game,
        &roots(game, firsts),
        Selectors::shares_tactics(game, play),
        effort.budget,
        effort.progress,
    )
}

/// To be watched, the computer plays `x` too, by a list for the game with the sides swapped.
fn listed(game: &LineGame, play: &Play, list: RuleList, effort: Effort<'_>) -> Result<BySide<RuleList>, TooLarge> {
    let swapped = game.with_as_o(Side::X);
    let x = if !play.offers(Opponent::Watch) {
        RuleList::default()
    } else if swapped.start == game.start && play.first.sides().len() == 2 {
        list.clone()
    } else {
        prove(&swapped, play, play.first.sides().iter().map(|&first| !first), effort)?
    };
    Ok(BySide { x, o: list })
}

fn circuit(spec: &Spec, policy: Policy) -> Result<Logic, Problem> {
    let (key, fix) = match spec.game.as_line() {
        Some(_) => ("rules.line", "Try a shorter line or a smaller board."),
        None => (
            if spec.is_set_by_user("board") { "board" } else { "rules" },
            "Try a smaller board, or fewer moves and ends.",
        ),
    };
    let machine = Machine::new(&spec.game, &spec.play, &policy)
        .map_err(|flaw| spec.problem(key, flaw.to_string(), fix.into()))?;
    Ok(Logic {
        encoding: Encoding::Circuit(Box::new(machine)),
        policy,
        play: spec.play.clone(),
        explanation: None,
        win: None,
    })
}

fn selectors(spec: &Spec, game: &LineGame, play: &Play, policy: Policy) -> Result<Logic, Problem> {
    let logic = Selectors::new(game, play, &policy);
    // The keyboard's mirror can double every trigger.
    let count = 2 * logic.triggers().count();
    if count > MAX_RULES {
        let message = format!(
            "this page needs {} selectors, and browsers honour only about {}",
            HumanCount(count as u64),
            HumanCount(MAX_RULES as u64)
        );
        return Err(spec.problem("encoding", message, "Use encoding = \"circuit\", or a smaller board.".into()));
    }
    Ok(Logic {
        encoding: Encoding::Selectors(Box::new(logic)),
        policy,
        play: play.clone(),
        explanation: None,
        win: None,
    })
}

fn exhaustive(spec: &Spec, effort: Effort<'_>) -> Result<Logic, Problem> {
    let refuse = |key: &str, reason: String, fix: &str| {
        spec.problem(
            key,
            format!("--exhaustive spells out `hard` in selectors, but {reason}"),
            format!("Leave out --exhaustive{fix}."),
        )
    };
    let Some(game) = spec.game.as_line() else {
        return Err(refuse("rules.kind", "only line games have that encoding".into(), ""));
    };
    if !spec.play.offers(Opponent::Hard) {
        return Err(refuse(
            "play.opponents",
            "this game does not offer `hard`".into(),
            ", or add \"hard\" to play.opponents",
        ));
    }
    if spec.encoding == EncodingChoice::Circuit && spec.is_set_by_user("encoding") {
        return Err(refuse("encoding", "this game asks for a circuit".into(), ", or set encoding = \"selectors\""));
    }
    let rules = rule_list::table(game, &roots(game, spec.play.first.sides().iter().copied()), effort.budget)
        .map_err(|reason| refuse("board", reason.to_string(), " to get minimised rules, or use a smaller board"))?;
    let mut play = spec.play.clone();
    play.opponents.retain(|&opponent| opponent != Opponent::Watch);
    selectors(spec, game, &play, Policy::perfect(Layer::Table(rules)))
}
