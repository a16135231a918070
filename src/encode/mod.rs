//! From a checked game to the logic of its page, in one of two encodings.

pub mod circuit;
pub mod notes;
pub mod selectors;

use crate::count::HumanCount;
use crate::css::MAX_RULES;
use crate::game::{BySide, Game, LineGame, Position, Side};
use crate::opponent::rule_list::{self, RuleList};
use crate::opponent::solver::{Budget, Progress, TooLarge};
use crate::spec::{EncodingChoice, Opponent, Play, Problem, Spec};
use circuit::{Brain, Machine};
use selectors::{Replies, Selectors};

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

/// What the strongest opponent on the page plays by.
#[derive(Clone, Debug)]
pub enum Hard {
    Absent,
    Proven(RuleList),
    Table {
        rows: usize,
    },
    Evaluation(TooLarge),
    /// Surakarta's rules of thumb.
    Cautious,
}

#[derive(Clone, Debug)]
pub struct Logic {
    pub encoding: Encoding,
    pub hard: Hard,
    /// The settings that the page offers, which under `--exhaustive` can be fewer than the file's.
    pub play: Play,
}

impl Logic {
    pub fn new(spec: &Spec, effort: Effort<'_>) -> Result<Logic, Problem> {
        let play = &spec.play;
        let game = match &spec.game {
            _ if effort.exhaustive => return exhaustive(spec, effort),
            Game::Line(game) => game,
            Game::Surakarta(_) => {
                return circuit(spec, &Brain::Scored, if plays_hard(play) { Hard::Cautious } else { Hard::Absent });
            }
        };
        let list = plays_hard(play).then(|| prove(game, play, play.first.sides().iter().copied(), effort)).transpose();
        let needs_log = play.offers(Opponent::Watch) || play.max_moves.is_some();
        let may_use_selectors =
            spec.encoding == EncodingChoice::Selectors || spec.encoding == EncodingChoice::Auto && !needs_log;
        let mut slow_selectors = None;
        match &list {
            Ok(list) if may_use_selectors => {
                let replies = list.as_ref().map_or(Replies::None, |list| Replies::List(list.rules.clone()));
                let logic = selectors(spec, game, play, &replies, list.clone().map_or(Hard::Absent, Hard::Proven));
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
            Ok(Some((brain, list))) => circuit(spec, &brain, Hard::Proven(list)),
            Ok(None) => circuit(spec, &Brain::Scored, Hard::Absent),
            Err(reason) => circuit(spec, &Brain::Scored, Hard::Evaluation(reason)),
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

impl Hard {
    pub fn kind(&self) -> Option<&'static str> {
        match self {
            Hard::Absent => None,
            Hard::Proven(_) | Hard::Table { .. } => Some("perfect"),
            Hard::Evaluation(_) | Hard::Cautious => Some("evaluation"),
        }
    }

    pub fn describe(&self) -> Option<String> {
        Some(match self {
            Hard::Absent => return None,
            Hard::Proven(list) => {
                format!(
                    "hard is perfect: {} rules, proven on the {} positions they reach",
                    HumanCount(list.rules.len() as u64),
                    HumanCount(list.positions as u64)
                )
            }
            Hard::Table { rows } => {
                format!("hard is perfect: one rule for each of {} positions", HumanCount(*rows as u64))
            }
            Hard::Evaluation(reason) => format!("hard is an evaluation function, as {reason}"),
            Hard::Cautious => "hard is an evaluation function: it captures, and prefers safe moves".into(),
        })
    }
}

fn plays_hard(play: &Play) -> bool {
    play.opponents.iter().any(|opponent| matches!(opponent, Opponent::Hard | Opponent::Watch))
}

fn roots(game: &LineGame, firsts: impl Iterator<Item = Side>) -> Vec<Position> {
    let game = Game::Line(game.clone());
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
fn listed(game: &LineGame, play: &Play, list: RuleList, effort: Effort<'_>) -> Result<(Brain, RuleList), TooLarge> {
    let swapped = game.with_as_o(Side::X);
    let x = if !play.offers(Opponent::Watch) {
        Vec::new()
    } else if swapped.start == game.start && play.first.sides().len() == 2 {
        list.rules.clone()
    } else {
        prove(&swapped, play, play.first.sides().iter().map(|&first| !first), effort)?.rules
    };
    Ok((Brain::Listed(BySide { x, o: list.rules.clone() }), list))
}

fn circuit(spec: &Spec, brain: &Brain, hard: Hard) -> Result<Logic, Problem> {
    match (Machine::new(&spec.game, &spec.play, brain), brain) {
        (Ok(machine), _) => Ok(Logic { encoding: Encoding::Circuit(Box::new(machine)), hard, play: spec.play.clone() }),
        // A rank and a cell share the six digits of one key.
        (Err(_), Brain::Listed(lists)) => {
            circuit(spec, &Brain::Scored, Hard::Evaluation(TooLarge::Rules { limit: lists.o.len() - 1 }))
        }
        (Err(error), Brain::Scored) => {
            Err(spec.problem("rules.line", error.to_string(), "Try a shorter line or a smaller board.".into()))
        }
    }
}

fn selectors(spec: &Spec, game: &LineGame, play: &Play, replies: &Replies, hard: Hard) -> Result<Logic, Problem> {
    let logic = Selectors::new(game, play, replies);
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
    Ok(Logic { encoding: Encoding::Selectors(Box::new(logic)), hard, play: play.clone() })
}

fn exhaustive(spec: &Spec, effort: Effort<'_>) -> Result<Logic, Problem> {
    let refuse = |key: &str, reason: String, fix: &str| {
        spec.problem(
            key,
            format!("--exhaustive spells out `hard` in selectors, but {reason}"),
            format!("Leave out --exhaustive{fix}."),
        )
    };
    let Game::Line(game) = &spec.game else {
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
    let hard = Hard::Table { rows: rules.len() };
    selectors(spec, game, &play, &Replies::Table(rules), hard)
}
