//! From a line game and the computer's rules to triggers.

use itertools::Itertools;

use super::trigger::{Effect, Height, Input, Link, Trigger, chain};
use crate::encode::notes;
use crate::game::{Cell, Line, LineGame, Outcome, Side, Square};
use crate::opponent::policy::{Layer, Policy};
use crate::opponent::rule_list::{self, ReplyRule, RuleReason};
use crate::spec::{First, Opponent, Play};

#[derive(Clone, Debug)]
pub struct Selectors {
    pub game: LineGame,
    /// In the order of the page.
    pub inputs: Vec<Input>,
    /// Whether `easy` or `medium` is on offer.
    pub uses_chance: bool,
    /// Whether the moves can run out before the board is full, as in a puzzle.
    pub is_cut_short: bool,
    pub turns: Vec<Trigger>,
    pub marks: Vec<Trigger>,
    /// The weakest first.
    pub replies: Vec<Trigger>,
    pub verdicts: Vec<Trigger>,
}

impl Selectors {
    /// Whether the list of `hard` starts with `medium`'s rules.
    pub fn shares_tactics(game: &LineGame, play: &Play) -> bool {
        play.offers(Opponent::Medium) && !game.rules.misere
    }

    pub fn new(game: &LineGame, play: &Play, policy: &Policy) -> Self {
        let mut inputs = Vec::new();
        if play.opponents.len() > 1 {
            inputs.extend(play.opponents.iter().copied().map(Input::Opponent));
        }
        if play.first == First::Choose {
            inputs.push(Input::FirstO);
        }
        let has_dialog = play.has_settings();
        inputs.extend(has_dialog.then_some(Input::Start));
        let free = game.start.cells_with(Square::Empty);
        inputs.extend(Side::BOTH.into_iter().cartesian_product(free).map(|(side, cell)| Input::Move(side, cell)));
        Self {
            game: game.clone(),
            inputs,
            uses_chance: play.uses_chance(),
            turns: turns(game, play.first, has_dialog),
            marks: marks(game),
            replies: replies(game, play, policy),
            verdicts: verdicts(game, play),
            is_cut_short: plies(game, play) < game.start.count(Square::Empty),
        }
    }

    pub fn has_dialog(&self) -> bool {
        self.inputs.contains(&Input::Start)
    }

    /// Whether a move takes about a tenth of a second or more. A browser tries each trigger on each input.
    pub fn is_slow(&self) -> bool {
        self.triggers().count() * self.inputs.len() > 1_000_000
    }

    pub fn free_cells(&self) -> Vec<Cell> {
        self.game.start.cells_with(Square::Empty).collect()
    }

    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        [&self.turns, &self.marks, &self.replies, &self.verdicts].into_iter().flatten()
    }
}

fn turns(game: &LineGame, first: First, has_dialog: bool) -> Vec<Trigger> {
    let counts = game.start.count(Square::Empty) + usize::from(first == First::Choose);
    let opener = if first == First::O { Side::O } else { Side::X };
    let turn = |count: usize| {
        Trigger::new(vec![Link::AnyTurn; count], Effect::Turn(if count.is_multiple_of(2) { opener } else { !opener }))
    };
    let wait = has_dialog.then(|| Trigger::new(vec![Link::Unchecked(Input::Start)], Effect::Wait));
    (0..counts).map(turn).chain(wait).collect()
}

fn marks(game: &LineGame) -> Vec<Trigger> {
    let free = game.start.cells_with(Square::Empty);
    let shown = Side::BOTH
        .into_iter()
        .cartesian_product(free.clone())
        .map(|(side, cell)| Trigger::new(vec![Link::Checked(Input::Move(side, cell))], Effect::Show(side)));
    let taken = free.clone().map(|cell| Trigger::new(vec![Link::Taken(cell)], Effect::Close(cell)));
    let unsupported = free.filter_map(|cell| {
        let below = game.support(cell).filter(|&below| game.start[below] == Square::Empty)?;
        Some(Trigger::new(chain(Side::BOTH.map(|side| (Input::Move(side, below), false))), Effect::Close(cell)))
    });
    shown.chain(taken).chain(unsupported).collect()
}

fn replies(game: &LineGame, play: &Play, policy: &Policy) -> Vec<Trigger> {
    let computers = [Opponent::Easy, Opponent::Medium, Opponent::Hard].into_iter().filter(|&level| play.offers(level));
    let only = |level: Opponent| (computers.clone().count() > 1).then_some(Link::Checked(Input::Opponent(level)));
    let tactics = if play.offers(Opponent::Medium) { rule_list::tactics(game) } else { Vec::new() };
    let (tactics_setting, hard_rules): (Option<Link>, &[ReplyRule]) = match policy.last() {
        Layer::Rules(lists) if Selectors::shares_tactics(game, play) => (
            play.offers(Opponent::Easy).then_some(Link::Unchecked(Input::Opponent(Opponent::Easy))),
            &lists.o.rules[tactics.len()..],
        ),
        Layer::Rules(lists) => (only(Opponent::Medium), &lists.o.rules),
        Layer::Table(rules) => (only(Opponent::Medium), rules),
        _ => (only(Opponent::Medium), &[]),
    };
    let strongest_first = tactics
        .iter()
        .map(|rule| (tactics_setting, rule))
        .chain(hard_rules.iter().map(|rule| (only(Opponent::Hard), rule)));
    // Neighbours with the same reply cannot disagree, so they share a rank.
    let runs = strongest_first.rev().chunk_by(|(setting, rule)| (*setting, rule.reply));
    let ranked = runs.into_iter().enumerate().flat_map(|(rank, (_, run))| run.map(move |entry| (rank, entry)));
    let trigger = |(rank, (setting, rule)): (usize, (Option<Link>, &ReplyRule))| Trigger {
        setting,
        chain: literals(rule),
        effect: Effect::Rank(
            rule.reply,
            if rule.reason == RuleReason::Avoid { Height::Shunned } else { Height::Raised(rank) },
        ),
        why: Some(rule.why(game.grid())),
        note: Some(notes::pattern(game, rule)),
        reason: Some(rule.reason),
    };
    ranked.map(trigger).collect()
}

fn literals(rule: &ReplyRule) -> Vec<Link> {
    let tests = [
        (&rule.x, Side::X, true),
        (&rule.o, Side::O, true),
        (&rule.empty, Side::X, false),
        (&rule.empty, Side::O, false),
        (&rule.not_x, Side::X, false),
        (&rule.not_o, Side::O, false),
    ];
    chain(tests.into_iter().flat_map(|(cells, side, on)| cells.iter().map(move |&cell| (Input::Move(side, cell), on))))
}

fn plies(game: &LineGame, play: &Play) -> usize {
    game.start.count(Square::Empty).min(play.max_moves.map_or(usize::MAX, usize::from))
}

fn verdicts(game: &LineGame, play: &Play) -> Vec<Trigger> {
    let full = Trigger::new(vec![Link::AnyMove; plies(game, play)], Effect::Finish(Outcome::Draw));
    let won = Side::BOTH.into_iter().cartesian_product(game.lines()).filter_map(|(side, line)| {
        Some(Trigger::new(line_chain(game, line, side)?, Effect::Finish(game.outcome_of_line(side))))
    });
    let lit = game.lines().iter().cartesian_product(Side::BOTH).filter_map(|(line, side)| {
        Some(Trigger::new(line_chain(game, line, side)?, Effect::Light(line.cells.clone())))
    });
    [full].into_iter().chain(won).chain(lit).collect()
}

/// The chain that holds once `side` has made `line`, unless the start position rules that out.
fn line_chain(game: &LineGame, line: &Line, side: Side) -> Option<Vec<Link>> {
    if !line.is_open_to(side, &game.start) {
        return None;
    }
    let tests = line.cells.iter().map(|&cell| (cell, true)).chain(line.flanks.iter().map(|&cell| (cell, false)));
    let open = tests.filter(|&(cell, _)| game.start[cell] == Square::Empty);
    Some(chain(open.map(|(cell, on)| (Input::Move(side, cell), on))))
}
