//! `cssttt inspect --position`: what a page does in one position, why, and what perfect play would do.

mod reach;
mod reply;

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::drawing;
use crate::encode::Logic;
use crate::game::{Attempt, Cell, Move, Outcome, Position, Square};
use crate::opponent::policy::Claim;
use crate::search::{self, Budget, Solution, Value};
use crate::spec::{Moment, Opponent, Spec};
use reply::{Reply, SheetRule};

/// From cold to hot.
const HEAT: [char; 10] = ['.', '1', '2', '3', '4', '5', '6', '7', '8', '9'];
/// Where `hard` is not perfect, the solver gets this fraction of its budget, since it will often find nothing.
const GLANCE: u64 = 100;

pub struct Explanation<'a> {
    spec: &'a Spec,
    position: &'a Position,
    opponent: Opponent,
    reply: Reply,
    /// Whether a game against `hard` can come here, if that is the opponent and it is known.
    is_reached: Option<bool>,
    solution: Option<Solution>,
    /// In a puzzle, the same position with its clock.
    attempt: Option<Attempt>,
}

impl<'a> Explanation<'a> {
    pub fn new(spec: &'a Spec, logic: &Logic, moment: &'a Moment, budget: Budget) -> Self {
        let (position, opponent) = (&moment.position, logic.play.preselected());
        let is_perfect = logic.policy.claim == Claim::Perfect;
        let allowed = Budget { positions: budget.positions / if is_perfect { 1 } else { GLANCE } };
        let solved = || search::analyse(&spec.game, position, allowed, &|_, _| {}).ok();
        let attempt = logic.play.puzzle.map(|puzzle| puzzle.at(position.clone(), moment.turns));
        let has_failed = attempt.as_ref().is_some_and(Attempt::has_failed);
        let mut explanation = Self {
            spec,
            position,
            opponent,
            reply: if has_failed { Reply::default() } else { Reply::new(spec, logic, moment) },
            is_reached: (opponent == Opponent::Hard)
                .then(|| reach::is_reached(spec, logic, position, budget))
                .flatten(),
            solution: position.outcome.is_none().then(solved).flatten(),
            attempt,
        };
        // A rule's caption holds only where its list was proven.
        if let Some((mistake, _)) = explanation.mistake().filter(|_| is_perfect && opponent.plays_hard()) {
            let name = mistake.name(spec.game.grid());
            explanation.reply.why = Some(format!("A rule for {name} fires, but it was made for other positions."));
        }
        explanation
    }

    /// The page's only reply and its value, if it is known to throw away the outcome.
    fn mistake(&self) -> Option<(Move, Value)> {
        let (solution, [reply]) = (self.solution.as_ref()?, &self.reply.moves[..]) else { return None };
        let known = solution.moves.iter().copied().find(|(legal, _)| legal == reply);
        known.filter(|_| !solution.keeping_moves().contains(reply))
    }

    /// Those that keep the outcome, or in a lost position those that hold out longest.
    fn perfect_moves(&self) -> Vec<String> {
        let Some(solution) = &self.solution else { return Vec::new() };
        let slowest = || solution.moves.iter().filter(|it| it.1 == solution.value).map(|it| it.0).collect();
        self.names(&if solution.value < Value::Draw { slowest() } else { solution.keeping_moves() })
    }

    /// None once a puzzle's time is up.
    fn legal_moves(&self) -> Vec<String> {
        self.names(&self.spec.game.moves(self.attempt.as_ref().map_or(self.position, |attempt| &attempt.position)))
    }

    fn names(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|each| each.name(self.spec.game.grid())).collect()
    }

    fn status(&self) -> String {
        match self.position.outcome {
            _ if self.attempt.as_ref().is_some_and(Attempt::has_failed) => "failed".into(),
            None => format!("turn-{}", self.position.turn),
            Some(Outcome::Won(side)) => format!("won-{side}"),
            Some(Outcome::Draw) => "draw".into(),
            Some(Outcome::Unfinished) => "unfinished".into(),
        }
    }

    pub fn json(&self) -> Json {
        let Self { spec, position, reply, .. } = self;
        let scores: Map<String, Json> =
            reply.scores.iter().map(|(each, &score)| (each.name(spec.game.grid()), score.into())).collect();
        let beaten = |rule: &SheetRule| json!({ "selector": rule.text, "line": rule.line, "why": rule.why });
        let (chosen, value) = (self.names(&reply.moves), self.solution.as_ref().map(|solution| solution.value));
        json!({
            "name": spec.name,
            "position": position.board.to_string(),
            "status": self.status(),
            "moves": self.legal_moves(),
            "opponent": self.opponent.to_string(),
            "reply": chosen.first(),
            "replies": chosen,
            "why": reply.why,
            "selector": reply.rule.as_ref().map(|rule| &rule.text),
            "line": reply.rule.as_ref().and_then(|rule| rule.line),
            "beaten": reply.beaten.iter().map(beaten).collect_vec(),
            "scores": scores,
            "reached": self.is_reached,
            "value": value.map(drawing::word),
            "plies": value.and_then(Value::plies),
            "perfect_moves": self.perfect_moves(),
        })
    }

    pub fn text(&self) -> String {
        const MOST_LISTED: usize = 6;
        let Self { spec: Spec { game, .. }, opponent, reply, .. } = self;
        let mut lines = vec![self.drawing(), String::new()];
        let mut row = |heading: &str, text: String| lines.push(format!("{heading:10}{text}"));
        row("Status", self.status());
        let legal = self.legal_moves();
        if !legal.is_empty() && (reply.scores.is_empty() || game.as_line().is_none()) {
            row("Moves", legal.join(" "));
        }
        if let Some(why) = &reply.why {
            row("Reply", format!("{} ({opponent})", self.names(&reply.moves).join(" or ")));
            row("Why", why.clone());
        }
        if self.is_reached == Some(false) {
            row("Note", "hard never reaches this position: it would have played otherwise before.".into());
        }
        if let Some(solution) = &self.solution {
            row("Perfect", self.perfect_play(solution));
        }
        let place = |rule: &SheetRule| rule.line.map_or("style.css".into(), |line| format!("style.css:{line}"));
        if let Some(rule) = &reply.rule {
            row("Selector", rule.text.clone());
            row("Line", place(rule));
        }
        for (number, rule) in reply.beaten.iter().enumerate() {
            let heading = if number == 0 { "Beats" } else { "" };
            row(heading, format!("{}  {}", place(rule), rule.why.as_deref().unwrap_or_default()));
        }
        if !reply.scores.is_empty() {
            let best = reply.scores.iter().sorted_by_key(|&(_, score)| -score).take(MOST_LISTED);
            row("Scores", best.map(|(each, score)| format!("{} {score}", each.name(game.grid()))).join(", "));
            row("", "On the board * is the reply, and 1 to 9 rank the other moves from cold to hot.".into());
        }
        lines.join("\n")
    }

    fn perfect_play(&self, solution: &Solution) -> String {
        const MOST_NAMED: usize = 12;
        let (perfect, turn) = (self.perfect_moves(), self.position.turn);
        let moves = match perfect.len() {
            ..=MOST_NAMED => perfect.join(" or "),
            count => format!("{} or one of {} others", solution.line[0].name(self.spec.game.grid()), count - 1),
        };
        let mistake = self.mistake().map(|(reply, value)| {
            let result = drawing::verdict(value, turn).replace("a draw", "it is a draw");
            format!("; after {}, {result}", reply.name(self.spec.game.grid()))
        });
        format!("{moves} ({}){}", drawing::verdict(solution.value, turn), mistake.unwrap_or_default())
    }

    /// The board, and the heat of each cell that a move could go to.
    fn drawing(&self) -> String {
        let (board, Reply { moves, scores, .. }) = (&self.position.board, &self.reply);
        let levels = scores.values().copied().sorted_unstable().dedup().collect_vec();
        let symbol = |cell: Cell| {
            let heat = scores.iter().filter(|(each, _)| each.to == cell).map(|(_, &score)| score).max();
            match heat {
                _ if board[cell] != Square::Empty => board[cell].symbol(),
                _ if moves.first().is_some_and(|reply| reply.to == cell) && (heat.is_some() || moves.len() == 1) => '*',
                Some(score) => {
                    let colder = levels.partition_point(|&level| level < score);
                    HEAT[(colder * (HEAT.len() - 1)).div_ceil((levels.len() - 1).max(1))]
                }
                None => '.',
            }
        };
        drawing::board(&self.spec.game, |cell| symbol(cell).into())
    }
}
