//! The circuit encoding: the page is a log of moves, and `calc()` folds it into the position and the reply.

mod book;
pub mod classes;
mod comments;
mod composed;
mod emit;
pub mod explain;
mod glossary;
mod line;
mod log;
mod motion;
mod named;
mod number;
mod perfect;
mod puzzle;
mod repetition;
mod replier;
pub mod roster;
mod session;
pub mod tree;
mod verdict;
mod wiring;

pub use composed::action;
pub(super) use composed::code;
pub use emit::{CircuitRules, column_class, row_class};
pub use log::sign;
pub use named::{BY_FILE, BY_RANK};
pub use replier::{Memory, ReplyGates};
pub use session::Session;
pub use wiring::Phase;

use crate::encode::explain::Explanation;
use crate::game::{BySide, Cell, Game, Limit, Move, Position, Rank, Side};
use crate::gates::{Expr, Flaw, Graph, Proof, Var};
use crate::opponent::ahead::{Aspect, LookAhead};
use crate::opponent::policy::{Layer, Policy};
use crate::spec::{First, Opponent, Play};
use composed::Considered;
use log::{Log, SEEDS};
use wiring::{Switch, Switched, Wiring};

/// What a game adds to the log.
#[derive(Clone, Debug)]
struct Parts {
    /// Each cell's variable, and its value under each side's piece.
    cells: Vec<Var>,
    codes: BySide<i32>,
    /// The cell that a moving piece left.
    from: Option<Var>,
    /// The cells that have an input in a ply. A move is made through the last one in its column at or above it.
    inputs: Vec<Cell>,
    grouping: Grouping,
    switches: Vec<Switch>,
    /// The fewest plies of its own after which a side's move can decide the game.
    soonest: BySide<usize>,
    /// How much the computer likes each move, when it plays that side.
    scores: BySide<Vec<(Move, Expr)>>,
    considered: BySide<Vec<Considered>>,
    /// In a composed circuit, positive where the book overrules the scores.
    recalled: Expr,
    /// What a computer that keeps a promise decides by.
    sight: Option<line::Sight>,
    /// What the value of a position is made of, on the `.choose` that ranks its moves.
    aspects: Vec<(Aspect, Expr)>,
    probe: explain::Probe,
    /// Where the pieces have names.
    named: Option<named::Readout>,
}

/// How a ply's inputs are nested in its fieldset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// Directly, which takes the fewest bytes and elements.
    Loose,
    /// A row to an element, so that a browser can skip or hide a whole row at once. The Tab order starts with the row
    /// `first`, and the page offers a way to jump to any other.
    Rows { first: i32 },
    /// All in one element, whose gates say where the lifted piece can go.
    Targets,
}

#[derive(Clone, Debug)]
pub struct Machine {
    graph: Graph<Wiring>,
    log: Log,
    parts: Parts,
    game: Game,
    policy: Policy,
    /// The plies that come before the first tree. That of an opening move would have no ply to stand in.
    blind_plies: usize,
    pub proof: Proof,
}

/// One level of the log.
#[derive(Clone, Debug)]
pub struct Ply {
    /// `None` where whose turn it is belongs to the position.
    pub side: Option<Side>,
    /// Whether a person can make it, and whether a click can have the computer make it.
    pub by_person: bool,
    pub by_step: bool,
    pub before: Moment,
    /// Whether a tree stands beside the position after it, for the computer's reply.
    pub has_a_tree: bool,
}

/// What the page may have to show between two plies.
#[derive(Clone, Debug)]
pub struct Moment {
    pub mover: Option<Side>,
    /// The sides that may be to move.
    pub next: Vec<Side>,
    /// The hook values of the verdicts that are possible.
    pub verdicts: Vec<&'static str>,
}

impl Machine {
    /// The most terms in all the gates of a game that is not a line game. A move then takes about half a second.
    const MOST_TERMS: usize = 300_000;

    pub fn new(game: &Game, play: &Play, policy: &Policy) -> Result<Self, Flaw> {
        Self::starting(game, &Self::start(game, play), play, policy, None)
    }

    /// The start with each seat on its own side. The gates trade them where the rules ask for it.
    fn start(game: &Game, play: &Play) -> Position {
        game.start(game.opener.unwrap_or(Log::opener(play)))
    }

    /// `start` is the game's start, with whatever a picture cannot show.
    fn starting(
        game: &Game,
        start: &Position,
        play: &Play,
        policy: &Policy,
        explanation: Option<&Explanation>,
    ) -> Result<Self, Flaw> {
        let mut graph = Graph::default();
        let by_chance = if Log::computer_sides(play).is_empty() || play.puzzle.is_some() { 0 } else { SEEDS };
        let seeds = game.as_line().map_or(by_chance, |line| line::seeds(line, play, policy).min(by_chance));
        let log = Log::new(&mut graph, game, play, seeds, policy.look_ahead());
        let (parts, most_terms) = match (game.as_line(), policy.last()) {
            (Some(line), _) => (line::build(&mut graph, &log, line, policy), usize::MAX),
            (None, Layer::Features(scoring)) => {
                (composed::build(&mut graph, &log, game, start, scoring, policy.answers()), Self::MOST_TERMS)
            }
            (None, Layer::Exchanges) => (named::build(&mut graph, &log, game, start, policy), Self::MOST_TERMS),
            (None, _) => unreachable!("every other last layer is for line games"),
        };
        roster::build(&mut graph, &log, game, &parts);
        explanation.inspect(|explanation| explain::build(&mut graph, &log, game, &parts, explanation));
        // A game is never refused for its panel, which has limits of its own.
        let most_terms = if explanation.is_some() { usize::MAX } else { most_terms };
        let considered = Side::BOTH.into_iter().flat_map(|side| &parts.considered[side]);
        considered.flat_map(|it| &it.features).for_each(|(_, value)| graph.expose(value.clone()));
        let is_a_survey = policy.look_ahead().is_some_and(|ahead| ahead.value.is_none());
        parts.aspects.iter().filter(|_| is_a_survey).for_each(|(_, amount)| graph.expose(amount.clone()));
        let scores = Side::BOTH.into_iter().flat_map(|side| &parts.scores[side]).map(|(_, score)| score.clone());
        let vars = parts.cells.iter().chain(&parts.from).chain(parts.switches.iter().map(|switch| &switch.var));
        parts.named.iter().flat_map(named::Readout::gates).for_each(|gate| graph.expose(gate));
        scores.chain(vars.map(|var| var.get())).for_each(|value| graph.expose(value));
        Ok(Self {
            proof: graph.finish_within(most_terms)?,
            graph,
            log,
            parts,
            game: game.clone(),
            policy: policy.clone(),
            blind_plies: 1,
        })
    }

    /// The same opponent in a game that starts at `position`.
    pub fn starting_from(&self, position: &Position) -> Option<Self> {
        let start = position.in_roles();
        let game = self.game.starting_with(start.board.clone(), position.is_traded.then_some(start.turn));
        let first = if position.turn == Side::X { First::X } else { First::O };
        let machine =
            Self::starting(&game, &start, &Play { first, ..self.log.play.clone() }, &self.policy, None).ok()?;
        Some(Self { blind_plies: (position.plies == 0 && start.board == self.game.start).into(), ..machine })
    }

    pub fn limit(&self) -> u16 {
        self.log.limit.plies
    }

    pub fn limit_rule(&self) -> Limit {
        self.log.limit
    }

    /// A measure of the work in evaluating one ply.
    pub fn size(&self) -> usize {
        self.graph.size()
    }

    /// The terms that a browser works out for one position of a tree, going by the start.
    pub fn work(&self) -> usize {
        Session::start(self, Opponent::Hard, self.log.play.first.sides()[0], 0).work()
    }

    pub fn look_ahead(&self) -> Option<&LookAhead> {
        self.policy.look_ahead()
    }

    pub fn aspects(&self) -> Vec<Aspect> {
        self.parts.aspects.iter().map(|&(aspect, _)| aspect).collect()
    }

    /// Whether `hard` looks ahead after so many levels of the log. Near the end of the longest logs, a tree would lie too deep.
    pub fn looks_after(&self, levels: usize) -> bool {
        // A tree's own boxes, its root and its tries are as deep as this many plies, besides one for each level.
        const FRAME: usize = 4;
        let deepest = usize::from(self.log.levels.max(Play::USUAL_MOVES));
        self.look_ahead()
            .is_some_and(|ahead| levels >= self.blind_plies && levels + FRAME + ahead.shape.0.len() <= deepest)
    }

    pub fn seeds(&self) -> usize {
        self.log.seeds
    }

    pub fn inputs(&self) -> &[Cell] {
        &self.parts.inputs
    }

    pub fn moves_pieces(&self) -> bool {
        self.parts.from.is_some()
    }

    /// Whether each ply draws the whole position, rather than its own mark.
    pub fn draws_positions(&self) -> bool {
        !self.log.alternates
    }

    /// Every piece that a ply may have to draw.
    pub fn pieces(&self) -> impl Iterator<Item = (Side, Rank, Cell)> + '_ {
        let piece =
            |it: &Switch| if let Switched::Piece(side, rank) = it.effect { Some((side, rank, it.cell)) } else { None };
        self.parts.switches.iter().filter_map(piece)
    }

    /// Every cell on which a ply may have to draw a shared piece.
    pub fn shared_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.parts.switches.iter().filter(|switch| switch.effect == Switched::Shared).map(|switch| switch.cell)
    }

    /// The gate that counts the plies toward the limit.
    pub fn ply_count(&self) -> String {
        self.graph.property(self.log.played).trim_start_matches('-').into()
    }

    pub fn grouping(&self) -> Grouping {
        self.parts.grouping
    }

    fn levels(&self) -> usize {
        usize::from(self.log.levels) + usize::from(self.log.play.first == First::Choose && self.log.alternates)
    }

    fn side_at(&self, level: usize) -> Option<Side> {
        let opener = Log::opener(&self.log.play);
        self.log.alternates.then_some(if level.is_multiple_of(2) { opener } else { !opener })
    }

    /// The position after this many levels. In a puzzle, every verdict but a win for `x` is the same.
    fn moment(&self, levels: usize) -> Moment {
        let mut moment = self.plain_moment(levels);
        if self.log.play.puzzle.is_some() {
            moment.verdicts.iter_mut().filter(|it| **it != "won-x").for_each(|it| *it = "failed");
            moment.verdicts.dedup();
        }
        moment
    }

    fn plain_moment(&self, levels: usize) -> Moment {
        let may_move = |&side: &Side| levels < self.levels() && self.side_at(levels).is_none_or(|next| next == side);
        let next = Side::BOTH.into_iter().filter(may_move).collect();
        let Some(level) = levels.checked_sub(1) else { return Moment { mover: None, next, verdicts: Vec::new() } };
        let is_last = levels >= usize::from(self.limit());
        let is_unfinished = is_last && !self.log.limit.is_a_rule;
        let (Some(mover), Some(line)) = (self.side_at(level), self.game.as_line()) else {
            return Moment {
                mover: None,
                next,
                verdicts: ["won-x", "won-o", "draw"].into_iter().chain(is_unfinished.then_some("unfinished")).collect(),
            };
        };
        let winner = if line.rules.misere { !mover } else { mover };
        let winner = (level / 2 + 1 >= self.parts.soonest[mover]).then_some(winner);
        let possible = [
            ("won-x", winner == Some(Side::X)),
            ("won-o", winner == Some(Side::O)),
            ("draw", is_last && !is_unfinished),
            ("unfinished", is_unfinished),
        ];
        let verdicts = possible.into_iter().filter_map(|(status, possible)| possible.then_some(status));
        Moment { mover: Some(mover), next, verdicts: verdicts.collect() }
    }

    pub fn plies(&self) -> Vec<Ply> {
        let play = &self.log.play;
        let ply = |level: usize| {
            let side = self.side_at(level);
            Ply {
                side,
                by_person: play.offers(Opponent::Friend)
                    || side != Some(Side::O) && play.opponents != [Opponent::Watch],
                by_step: play.offers(Opponent::Watch),
                before: self.moment(level),

                has_a_tree: side != Some(Side::O) && level + 1 < self.levels() && self.looks_after(level + 1),
            }
        };
        (0..self.levels()).map(ply).collect()
    }

    pub fn end(&self) -> Moment {
        self.moment(self.levels())
    }
}
