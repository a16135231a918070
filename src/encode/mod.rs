//! From a checked game to the logic of its page, in one of two encodings.

pub mod circuit;
pub mod explain;
mod line;
pub mod notes;
mod puzzle;
pub mod selectors;

use itertools::Itertools;

use crate::game::Puzzle;
use crate::gates::Flaw;
use crate::opponent::ahead::{Aspect, LookAhead};
use crate::opponent::features::{Foresight, Scoring};
use crate::opponent::policy::{Claim, Policy};
use crate::opponent::scoring::LineScore;
use crate::opponent::shelf;
use crate::opponent::signature::Signature;
use crate::opponent::weights::{Weights, WeightsFile};
use crate::search::{Budget, Progress, TooLarge, Win};
use crate::spec::{First, Opponent, Play, Problem, Spec, TreeShape};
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
    /// The one place where a game is sent down the fast paths of line games, or not.
    pub fn new(spec: &Spec, effort: Effort<'_>) -> Result<Logic, Problem> {
        let (line, score) = (spec.game.as_line(), Score::of(spec)?);
        match (spec.play.puzzle, line) {
            (Some(puzzle), _) => puzzle::logic(spec, line, puzzle, &score, effort),
            (None, _) if effort.exhaustive => line::exhaustive(spec, line, effort),
            (None, Some(line)) => line::logic(spec, line, &score, effort),
            (None, None) if spec.game.traits.names_pieces => score.looking_ahead(circuit(spec, score.opening())?),
            (None, None) => perfected(&score, effort),
        }
    }

    fn of(encoding: Encoding, policy: Policy, play: &Play) -> Logic {
        Logic { encoding, policy, play: play.clone(), explanation: None, win: None }
    }

    pub fn puzzle(&self) -> Option<(Puzzle, &Win)> {
        self.play.puzzle.zip(self.win.as_ref())
    }

    pub fn encoding_name(&self) -> &'static str {
        match self.encoding {
            Encoding::Selectors(_) => "selectors",
            Encoding::Circuit(_) => "circuit",
        }
    }
}

/// What a page plays by where nothing better is proven.
struct Score<'a> {
    spec: &'a Spec,
    /// The weights that the game file names.
    own: Option<WeightsFile>,
}

impl<'a> Score<'a> {
    fn of(spec: &'a Spec) -> Result<Self, Problem> {
        let Some(file) = &spec.weights else { return Ok(Self { spec, own: None }) };
        let features = match spec.game.as_line() {
            Some(line) => LineScore::new(line, &Weights::default(), false).feature_names(),
            None => feature_circuit(spec)?.features().iter().map(ToString::to_string).collect(),
        };
        let read = WeightsFile::parse(file.text()?);
        let valued = read.as_ref().is_ok_and(|read| !read.value.is_empty());
        let surveyed = if valued { aspect_circuit(spec, &Weights::default())? } else { None };
        let aspects =
            surveyed.iter().flat_map(Machine::aspects).chain([Aspect::Doubt]).map(|it| it.to_string()).collect_vec();
        let own =
            read.and_then(|read| read.suiting(Signature::of(&spec.game), &features, &aspects)).map_err(|unfit| {
                let help = "Make it again with `cssttt tune`, or leave out play.weights.";
                spec.problem("play.weights", format!("`{}` {unfit}", file.name), help.into())
            })?;
        Ok(Self { spec, own: Some(own) })
    }

    fn is_for_hard(&self) -> bool {
        self.spec.play.opponents.iter().any(|opponent| opponent.plays_hard())
    }

    fn policy(&self, unproven: Option<TooLarge>) -> Policy {
        let claim = if self.is_for_hard() { Claim::Evaluation(unproven.map(Into::into)) } else { Claim::Absent };
        Policy::scoring(&self.spec.game, &self.spec.play, self.own.as_ref().map(|file| &file.weights), claim)
    }

    fn opening(&self) -> Policy {
        let policy = self.policy(None);
        if self.is_for_hard() { policy.opening_with(&self.spec.openings) } else { policy }
    }

    /// The same circuit with a tree over its score, if it can have one. The circuit says what a position costs.
    fn looking_ahead(&self, scored: Logic) -> Result<Logic, Problem> {
        let Spec { game, play, .. } = self.spec;
        let value = scored.policy.value(game, self.own.as_ref()).filter(|_| play.offers(Opponent::Hard));
        let (Encoding::Circuit(machine), Some(value)) = (&scored.encoding, value) else { return Ok(scored) };
        let usual = || {
            LookAhead::affordable(
                game,
                machine.work(),
                !game.traits.names_pieces && Foresight::of(game).overlooks_sudden_ends,
            )
        };
        let shape = play.look_ahead.clone().unwrap_or_else(usual);
        if shape.0.is_empty() {
            return Ok(scored);
        }
        let looking = circuit(self.spec, scored.policy.clone().looking_ahead(LookAhead { shape, value: Some(value) }));
        // A game is refused only for a tree that its author asked for.
        if play.look_ahead.is_some() { looking } else { looking.or(Ok(scored)) }
    }
}

/// A composed circuit with the answers that make `hard` perfect, if they can be found.
fn perfected(score: &Score<'_>, effort: Effort<'_>) -> Result<Logic, Problem> {
    let scored = circuit(score.spec, score.policy(None))?;
    let (Encoding::Circuit(machine), Claim::Evaluation(_)) = (&scored.encoding, scored.policy.claim) else {
        return Ok(scored);
    };
    match machine.missing_answers(effort.budget, effort.progress) {
        Ok(answers) => circuit(score.spec, scored.policy.with_answers(answers, Claim::Perfect)),
        Err(reason) => score.looking_ahead(Logic {
            policy: Policy { claim: Claim::Evaluation(Some(reason)), ..scored.policy },
            ..scored
        }),
    }
}

/// What a circuit offers when it is built only for its gates to be read.
fn surveying(opponents: Vec<Opponent>) -> Play {
    Play { opponents, first: First::Choose, max_moves: None, puzzle: None, look_ahead: None }
}

fn too_much_to_survey(spec: &Spec, flaw: &Flaw) -> Problem {
    spec.problem("rules", format!("with every feature, {flaw}"), "Try a smaller board, or fewer moves.".into())
}

fn refuse_named_pieces(spec: &Spec) -> Result<(), Problem> {
    let message = "named pieces are played by their values, and so have no weights";
    let help = "Leave out play.weights, and give a piece its `value` under rules.pieces.";
    if spec.game.traits.names_pieces { Err(spec.problem("play.weights", message.into(), help.into())) } else { Ok(()) }
}

/// A circuit that shows every feature of each move, whatever its weight.
pub fn feature_circuit(spec: &Spec) -> Result<Machine, Problem> {
    refuse_named_pieces(spec)?;
    let (play, policy) =
        (surveying(vec![Opponent::Friend, Opponent::Watch]), Policy::by_features(Scoring::survey(&spec.game)));
    Machine::new(&spec.game, &play, &policy).map_err(|flaw| too_much_to_survey(spec, &flaw))
}

/// A circuit that shows every aspect of each position, and proposes moves by `weights`. `None` for a game that can
/// have no tree.
pub fn aspect_circuit(spec: &Spec, weights: &Weights) -> Result<Option<Machine>, Problem> {
    let play = surveying(vec![Opponent::Hard]);
    let policy = Policy::scoring(&spec.game, &play, Some(weights), Claim::Evaluation(None));
    let ahead = policy
        .value(&spec.game, None)
        .map(|_| LookAhead { shape: TreeShape(vec![TreeShape::MOST_MOVES]), value: None });
    let machine = ahead.map(|ahead| Machine::new(&spec.game, &play, &policy.looking_ahead(ahead)));
    machine.transpose().map_err(|flaw| too_much_to_survey(spec, &flaw))
}

/// The weights that a game's page plays by today, by the name of each feature.
pub fn present_weights(spec: &Spec) -> Result<Weights, Problem> {
    let own = Score::of(spec)?.own.or_else(|| shelf::weights(&spec.game));
    Ok(match (own, spec.game.as_line()) {
        (Some(file), _) => file.weights,
        (None, Some(line)) => shelf::usual_weights(line),
        (None, None) => {
            let (usual, features) = (Scoring::usual(&spec.game), feature_circuit(spec)?.features());
            Weights(features.into_iter().map(|feature| (feature.to_string(), usual.weight(feature))).collect())
        }
    })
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
    Ok(Logic::of(Encoding::Circuit(Box::new(machine)), policy, &spec.play))
}
