//! From a checked game to the logic of its page, in one of two encodings.

pub mod circuit;
pub mod explain;
mod line;
pub mod notes;
mod puzzle;
pub mod selectors;

use crate::opponent::features::Scoring;
use crate::opponent::policy::{Claim, Policy};
use crate::opponent::scoring::LineScore;
use crate::opponent::signature::Signature;
use crate::opponent::weights::{Weights, WeightsFile};
use crate::search::{Budget, Progress, TooLarge, Win};
use crate::spec::{First, Opponent, Play, Problem, Spec};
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
            (None, None) => perfected(spec, circuit(spec, score.policy(None))?, effort),
        }
    }

    fn of(encoding: Encoding, policy: Policy, play: &Play) -> Logic {
        Logic { encoding, policy, play: play.clone(), explanation: None, win: None }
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
    own: Option<Weights>,
}

impl<'a> Score<'a> {
    fn of(spec: &'a Spec) -> Result<Self, Problem> {
        let Some(file) = &spec.weights else { return Ok(Self { spec, own: None }) };
        let features = match spec.game.as_line() {
            Some(line) => LineScore::new(line, &Weights::default(), false).feature_names(),
            None => feature_circuit(spec)?.features().iter().map(ToString::to_string).collect(),
        };
        let read = WeightsFile::parse(file.text()?);
        let own = read.and_then(|read| read.weights_for(Signature::of(&spec.game), &features)).map_err(|unfit| {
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
        Policy::scoring(&self.spec.game, &self.spec.play, self.own.as_ref(), claim)
    }
}

/// A composed circuit with the answers that make `hard` perfect, if they can be found.
fn perfected(spec: &Spec, scored: Logic, effort: Effort<'_>) -> Result<Logic, Problem> {
    let (Encoding::Circuit(machine), Claim::Evaluation(_)) = (&scored.encoding, scored.policy.claim) else {
        return Ok(scored);
    };
    match machine.missing_answers(effort.budget, effort.progress) {
        Ok(answers) => circuit(spec, scored.policy.with_answers(answers, Claim::Perfect)),
        Err(reason) => {
            let policy = Policy { claim: Claim::Evaluation(Some(reason)), ..scored.policy };
            match spec.game.program.repetitions() {
                Some(_) => circuit(spec, policy.minding_repetition()),
                None => Ok(Logic { policy, ..scored }),
            }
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
