//! How a page's computer plays: a stack of layers, of which the first with an answer decides.
//!
//! `easy` uses none of them, `medium` the tactics alone, and `hard` all. The encodings emit the layers, and `check` and
//! `inspect` ask the policy what it allows and why.

mod decide;
mod explain;

use std::fmt;

pub use decide::AllowedMoves;
use itertools::Itertools;

use super::ahead::{Aspect, LookAhead};
use super::answers::Answers;
use super::features::Scoring;
use super::promises::Promise;
use super::promises::book::Book;
use super::promises::plan::Plan;
use super::rule_list::{ReplyRule, RuleList};
use super::scoring::{LineScore, Skill};
use super::shelf;
use super::weights::{Weights, WeightsFile};
use crate::count::HumanCount;
use crate::game::{BySide, Game, Side};
use crate::search::{Pace, TooLarge};
use crate::spec::{Openings, Opponent, Play};

/// The weight of [`Aspect::Doubt`] over [`Layer::Exchanges`].
const EXCHANGE_DOUBT: i32 = 2;

#[derive(Clone, Debug)]
pub enum Layer {
    /// What follows from the rules one move ahead, such as a win or a block.
    Tactics,
    /// A proven list for each side, in whose rules `o` means the mover. That of `x` is empty unless it is watched.
    Rules(BySide<RuleList>),
    /// One rule for each position.
    Table(Vec<ReplyRule>),
    /// A winning strategy for `hard` when it moves first.
    Plan(Plan),
    /// Where `hard` departs from the score below, to keep a promise.
    Book(Book),
    /// Where `hard` departs from the score below, to be perfect.
    Answers(Answers),
    /// `hard` tries the moves that the score below likes best, and the answers to them.
    LookAhead(LookAhead),
    /// The evaluation function of line games.
    Threats(LineScore),
    /// A score from the features that a game's primitives offer.
    Features(Scoring),
    /// Where pieces have names: the lines that `hard` knows, and a score from what each move takes and risks.
    Openings(Openings),
    Exchanges,
}

/// What can be said of `hard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The page offers neither `hard` nor `watch`.
    Absent,
    Perfect,
    /// With what kept it from being perfect, if that was tried.
    Evaluation(Option<Unproven>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unproven {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("play.max-moves can decide a game by its pieces, so the best move depends on the moves left")]
    LimitDecides,
    #[error("beside this count of quiet moves, a repetition could spoil the quickest win")]
    RepetitionSpoils,
}

/// One proven thing about `hard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guarantee {
    Perfect,
    /// Perfect, but that a repetition might save a game which it loses.
    MissesNoWin,
    /// Whoever starts, when the computer does, and when the person does.
    Either(Promise),
    First(Promise),
    Second(Promise),
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Guarantee::Perfect => f.write_str("is perfect"),
            Guarantee::MissesNoWin => f.write_str("is perfect, but seeks no draw by repetition"),
            Guarantee::Either(promise) => write!(f, "{promise}, whoever starts"),
            Guarantee::First(promise) => write!(f, "{promise} when it starts"),
            Guarantee::Second(promise) => write!(f, "{promise} when the person starts"),
        }
    }
}

/// The level's flags, for a score on plain numbers.
pub fn skill(level: Opponent) -> Skill<i32> {
    Skill { tactics: (level >= Opponent::Medium).into(), judgement: (level >= Opponent::Hard).into() }
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub layers: Vec<Layer>,
    pub claim: Claim,
    /// What a list was proven to.
    pub pace: Pace,
    /// What a walk proves of a `hard` that is not perfect, by the side that moves first.
    pub promises: BySide<Option<Promise>>,
}

impl Policy {
    pub fn listed(layer: Layer, claim: Claim, pace: Pace) -> Self {
        Self { layers: vec![Layer::Tactics, layer], claim, pace, promises: BySide::default() }
    }

    /// For a page that offers no `hard`, in an encoding that cannot score.
    pub fn casual() -> Self {
        Self { layers: vec![Layer::Tactics], claim: Claim::Absent, pace: Pace::Free, promises: BySide::default() }
    }

    pub fn by_features(scoring: Scoring) -> Self {
        Self {
            layers: vec![Layer::Tactics, Layer::Features(scoring)],
            claim: Claim::Evaluation(None),
            ..Self::casual()
        }
    }

    /// The same score, overruled by `answers`.
    pub fn with_answers(mut self, answers: Answers, claim: Claim) -> Self {
        self.layers.insert(0, Layer::Answers(answers));
        Self { claim, ..self }
    }

    /// The same score, after any `openings`.
    pub fn opening_with(mut self, openings: &Openings) -> Self {
        self.layers.splice(..0, (!openings.0.is_empty()).then(|| Layer::Openings(openings.clone())));
        self
    }

    /// The same score, which now only proposes moves to a tree.
    pub fn looking_ahead(mut self, ahead: LookAhead) -> Self {
        self.layers.insert(self.layers.len() - 1, Layer::LookAhead(ahead));
        self
    }

    /// The value that a tree over this score would judge by, unless it cannot have one. A proof walks the score alone,
    /// and the smaller and the misère line games have no value.
    pub fn value(&self, game: &Game, own: Option<&WeightsFile>) -> Option<Weights> {
        let usual = match (&self.layers[..], game.as_line()) {
            ([Layer::Tactics, Layer::Features(scoring)], _) => scoring.usual_value(),
            ([Layer::Tactics, Layer::Threats(LineScore::Rows(_))], Some(line)) if !line.rules.misere => {
                shelf::usual_value()
            }
            // The gates work the whole value out from the pieces' own.
            ([.., Layer::Exchanges], _) => {
                return Some(Weights(
                    [(Aspect::Pieces.to_string(), 1), (Aspect::Doubt.to_string(), EXCHANGE_DOUBT)].into(),
                ));
            }
            _ => return None,
        };
        let fitted = own.cloned().or_else(|| shelf::weights(game)).map(|file| file.value);
        Some(fitted.filter(|value| !value.is_empty()).unwrap_or(usual))
    }

    /// The policy that needs no search: a score, under whatever the shelf holds for this game.
    /// A book mends the mistakes of one score, so a user's `own` weights go without it.
    pub fn scoring(game: &Game, play: &Play, own: Option<&Weights>, claim: Claim) -> Self {
        let mut policy = Self { claim, ..Self::casual() };
        let shelved = || shelf::weights(game).map(|file| file.weights);
        if game.traits.names_pieces {
            return Self { layers: vec![Layer::Exchanges], ..policy };
        }
        let Some(line) = game.as_line() else {
            let weights = own.cloned().or_else(shelved);
            let scoring = weights.map_or_else(|| Scoring::usual(game), |weights| Scoring::fitted(game, weights));
            policy.layers.push(Layer::Features(scoring));
            return policy;
        };
        let may_start = |side: Side| play.offers(Opponent::Hard) && play.first.sides().contains(&side);
        // A limit can only turn a result into a draw, so it breaks no promise but that of a win.
        let is_whole = Pace::of(game, play.limit(game)) == Pace::Free;
        if let Some(plan) = (may_start(Side::O) && is_whole).then(|| shelf::plan(game, line)).flatten() {
            policy.layers.push(Layer::Plan(plan));
            policy.promises.o = Some(Promise::Wins);
        }
        if let Some((book, promises)) = shelf::book(game, line).filter(|_| own.is_none()) {
            let kept = Side::BOTH.into_iter().filter(|&side| may_start(side) && promises[side].is_some()).collect_vec();
            kept.iter().for_each(|&side| policy.promises[side] = promises[side]);
            policy.layers.extend((!kept.is_empty()).then_some(Layer::Book(book)));
        }
        let weights = own.cloned().or_else(shelved).unwrap_or_else(|| shelf::usual_weights(line));
        let is_guarded = Side::BOTH.iter().any(|&side| policy.promises[side] == Some(Promise::NeverLoses));
        policy.layers.push(Layer::Threats(LineScore::new(line, &weights, is_guarded)));
        policy
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.layers.iter().find_map(|layer| if let Layer::Plan(plan) = layer { Some(plan) } else { None })
    }

    pub fn answers(&self) -> Option<&Answers> {
        self.layers.iter().find_map(|layer| if let Layer::Answers(answers) = layer { Some(answers) } else { None })
    }

    pub fn openings(&self) -> Option<&Openings> {
        self.layers.iter().find_map(|layer| if let Layer::Openings(openings) = layer { Some(openings) } else { None })
    }

    pub fn look_ahead(&self) -> Option<&LookAhead> {
        self.layers.iter().find_map(|layer| if let Layer::LookAhead(ahead) = layer { Some(ahead) } else { None })
    }

    pub fn book(&self) -> Option<&Book> {
        self.layers.iter().find_map(|layer| if let Layer::Book(book) = layer { Some(book) } else { None })
    }

    /// The layer that always has an answer.
    pub fn last(&self) -> &Layer {
        self.layers.last().unwrap_or(&Layer::Tactics)
    }

    /// The value of `hard` in the JSON of `inspect`.
    pub fn kind(&self) -> Option<&'static str> {
        match self.claim {
            Claim::Absent => None,
            Claim::Perfect => Some("perfect"),
            Claim::Evaluation(_) => Some("evaluation"),
        }
    }

    /// What is proven of `hard`, for a page to say.
    pub fn guarantees(&self) -> Vec<Guarantee> {
        match (self.claim, self.promises.o, self.promises.x) {
            (Claim::Perfect, ..) if self.answers().is_some_and(|it| it.may_miss_a_repetition) => {
                vec![Guarantee::MissesNoWin]
            }
            (Claim::Perfect, ..) => vec![Guarantee::Perfect],
            (_, Some(first), Some(second)) if first == second => vec![Guarantee::Either(first)],
            (_, first, second) => {
                first.map(Guarantee::First).into_iter().chain(second.map(Guarantee::Second)).collect()
            }
        }
    }

    pub fn describe(&self) -> Option<String> {
        let proven = self.guarantees().iter().join(", and ");
        let tree =
            self.look_ahead().map(|ahead| format!(" that looks {} moves ahead", ahead.shape)).unwrap_or_default();
        Some(match (self.claim, self.last()) {
            (Claim::Evaluation(_), _) if !proven.is_empty() => {
                let sizes = self.layers.iter().filter_map(|layer| match layer {
                    Layer::Plan(plan) => Some(format!("a plan of {} diagrams", HumanCount(plan.diagrams() as u64))),
                    Layer::Book(book) => Some(format!("a book of {} replies", HumanCount(book.entries.len() as u64))),
                    _ => None,
                });
                format!("hard {proven}: an evaluation function with {}", sizes.format(" and "))
            }
            (Claim::Absent, _) => return None,
            (Claim::Perfect, Layer::Rules(lists)) => format!(
                "hard is perfect: {} rules, proven on the {} positions they reach",
                HumanCount(lists.o.rules.len() as u64),
                HumanCount(lists.o.positions as u64)
            ),
            (Claim::Perfect, Layer::Table(rows)) => {
                format!("hard is perfect: one rule for each of {} positions", HumanCount(rows.len() as u64))
            }
            (Claim::Perfect, _) => {
                let answers = self.answers()?;
                let [known, reached] = [answers.count(), answers.positions].map(|count| HumanCount(count as u64));
                format!(
                    "hard {proven}: a score and a book of {known} replies, proven on the {reached} positions they reach"
                )
            }
            (Claim::Evaluation(Some(reason)), _) => format!("hard is an evaluation function{tree}, as {reason}"),
            (Claim::Evaluation(None), _) => format!("hard is an evaluation function{tree}"),
        })
    }
}
