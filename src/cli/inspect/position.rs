//! `cssttt inspect --position`: what a page does in one position, why, and what perfect play would do.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::reach;
use super::reply::{Reply, SheetRule};
use crate::cli::drawing;
use crate::encode::{Encoding, Logic};
use crate::game::{Attempt, Cell, Limit, Move, Outcome, Position, Square};
use crate::opponent::ahead::Tried;
use crate::opponent::policy::Claim;
use crate::search::{self, Budget, Solution, Value};
use crate::spec::{self, Opponent, Situation, Spec};

/// From cold to hot.
const HEAT: [char; 10] = ['.', '1', '2', '3', '4', '5', '6', '7', '8', '9'];
/// Where `hard` is not perfect, the solver gets this fraction of its budget, since it will often find nothing.
const GLANCE: u64 = 100;

pub struct PositionReport<'a> {
    spec: &'a Spec,
    /// As the page judges it, if the page gets there.
    position: Position,
    /// The ply after which the page's game is over, if that comes before this position.
    ends_after: Option<u16>,
    opponent: Opponent,
    reply: Reply,
    /// Whether a game against `hard` can come here, if that is the opponent and it is known.
    is_reached: Option<bool>,
    solution: Option<Solution>,
    /// In a puzzle, the same position with its clock.
    attempt: Option<Attempt>,
}

impl<'a> PositionReport<'a> {
    pub fn new(spec: &'a Spec, logic: &Logic, situation: &Situation, budget: Budget) -> Self {
        let (game, opponent) = (&spec.game, logic.play.preselected());
        let limit = match &logic.encoding {
            // A puzzle's own clock runs out first.
            Encoding::Circuit(machine) if logic.play.puzzle.is_none() => machine.limit_rule(),
            _ => Limit::NONE,
        };
        let on_the_page = situation.within(game, limit);
        let ends_after = on_the_page.as_ref().err().copied();
        let position = on_the_page.unwrap_or_else(|_| situation.position().clone());
        let is_perfect = logic.policy.claim == Claim::Perfect;
        let allowed = Budget { positions: budget.positions / if is_perfect { 1 } else { GLANCE } };
        let solved = || search::analyse(game, &position, allowed, &|_, _| {}).ok();
        let attempt = logic.play.puzzle.map(|puzzle| puzzle.at(position.clone(), situation.turns()));
        let is_shown = ends_after.is_none() && !attempt.as_ref().is_some_and(Attempt::has_failed);
        let mut report = Self {
            reply: if is_shown { Reply::new(spec, logic, situation.first, &position) } else { Reply::default() },
            is_reached: match opponent {
                _ if ends_after.is_some() => Some(false),
                Opponent::Hard => reach::is_reached(spec, logic, &position, budget),
                _ => None,
            },
            solution: position.outcome.is_none().then(solved).flatten(),
            spec,
            position,
            ends_after,
            opponent,
            attempt,
        };
        // A rule's caption holds only where its list was proven.
        if let Some((mistake, _)) = report.mistake().filter(|_| is_perfect && opponent.plays_hard()) {
            let name = report.written(mistake);
            report.reply.why = Some(format!("A rule for {name} fires, but it was made for other positions."));
        }
        report
    }

    /// The page's only reply and its value, if it is known to throw away the outcome.
    fn mistake(&self) -> Option<(Move, Value)> {
        let (solution, [reply]) = (self.solution.as_ref()?, &self.reply.moves[..]) else { return None };
        let known = solution.moves.iter().copied().find(|(legal, _)| legal == reply);
        known.filter(|_| !solution.keeping_moves().contains(reply))
    }

    /// Those that keep the outcome, or in a lost position those that hold out longest.
    fn perfect_moves(&self) -> Vec<Move> {
        let Some(solution) = &self.solution else { return Vec::new() };
        let slowest = || solution.moves.iter().filter(|it| it.1 == solution.value).map(|it| it.0).collect();
        if solution.value < Value::Draw { slowest() } else { solution.keeping_moves() }
    }

    /// None once a puzzle's time is up.
    fn legal_moves(&self) -> Vec<Move> {
        self.spec.game.moves(self.attempt.as_ref().map_or(&self.position, |attempt| &attempt.position))
    }

    fn written(&self, legal: Move) -> String {
        spec::written(&self.spec.game, &self.position, legal)
    }

    fn list(&self, moves: &[Move], between: &str) -> String {
        moves.iter().map(|&legal| self.written(legal)).join(between)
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
        let name = |legal: Move| legal.name(spec.game.grid());
        let tried = |it: &Tried| json!({ "move": name(it.legal), "feared": it.feared.map(name), "value": it.value });
        let (chosen, value) = (self.names(&reply.moves), self.solution.as_ref().map(|solution| solution.value));
        json!({
        "name": spec.name,
        "position": position.board.to_string(),
        "status": self.status(),
        "moves": self.names(&self.legal_moves()),
        "opponent": self.opponent.to_string(),
        "reply": chosen.first(),
        "replies": chosen,
        "why": reply.why,
        "selector": reply.rule.as_ref().map(|rule| &rule.text),
        "line": reply.rule.as_ref().and_then(|rule| rule.line),
        "beaten": reply.beaten.iter().map(beaten).collect_vec(),
        "scores": scores,
        "tried": reply.tried.iter().map(tried).collect_vec(),
        "reached": self.is_reached,
        "page_ends_after": self.ends_after,
        "value": value.map(drawing::word),
        "plies": value.and_then(Value::plies),
        "perfect_moves": self.names(&self.perfect_moves()),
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
            row("Moves", self.list(&legal, " "));
        }
        if let Some(why) = &reply.why {
            row("Reply", format!("{} ({opponent})", self.list(&reply.moves, " or ")));
            row("Why", why.clone());
        }
        if let Some(last) = self.ends_after {
            row("Note", format!("The page never gets there: its game is over after {}.", drawing::plies(last.into())));
        } else if self.is_reached == Some(false) {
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
        for (number, Tried { legal, feared, value }) in reply.tried.iter().enumerate() {
            let next = game.play(&self.position, *legal);
            let answer =
                feared.map(|answer| format!(" after {}", spec::written(game, &next, answer))).unwrap_or_default();
            row(if number == 0 { "Tried" } else { "" }, format!("{} is worth {value}{answer}", self.written(*legal)));
        }
        if !reply.scores.is_empty() {
            // Of equal scores, those of the replies come first.
            let best = reply.scores.iter().sorted_by_key(|&(each, score)| (-score, !reply.moves.contains(each)));
            let best = best.enumerate().filter(|(place, (each, _))| *place < MOST_LISTED || self.is_starred(each));
            row("Scores", best.map(|(_, (&each, score))| format!("{} {score}", self.written(each))).join(", "));
            row("", "On the board * is where a reply may go, and 1 to 9 rank the other moves from cold to hot.".into());
        }
        lines.join("\n")
    }

    fn perfect_play(&self, solution: &Solution) -> String {
        const MOST_NAMED: usize = 12;
        let (perfect, turn) = (self.perfect_moves(), self.position.turn);
        let moves = match perfect.len() {
            ..=MOST_NAMED => self.list(&perfect, " or "),
            count => format!("{} or one of {} others", self.written(solution.line[0]), count - 1),
        };
        let mistake = self.mistake().map(|(reply, value)| {
            let result = drawing::verdict(&self.spec.game, value, turn).replace("a draw", "it is a draw");
            format!("; after {}, {result}", self.written(reply))
        });
        format!("{moves} ({}){}", drawing::verdict(&self.spec.game, solution.value, turn), mistake.unwrap_or_default())
    }

    /// Where chance alone picks among all the moves, a star on each would say nothing.
    fn is_starred(&self, legal: &Move) -> bool {
        let Reply { moves, scores, .. } = &self.reply;
        moves.contains(legal)
            && (moves.len() == 1
                || !scores.is_empty() && self.opponent.plays_hard()
                || moves.len() < self.legal_moves().len())
    }

    /// The board, and the heat of each cell that a move could go to.
    fn drawing(&self) -> String {
        let (board, Reply { moves, scores, .. }) = (&self.position.board, &self.reply);
        let levels = scores.values().copied().sorted_unstable().dedup().collect_vec();
        let symbol = |cell: Cell| {
            let heat = scores.iter().filter(|(each, _)| each.to == cell).map(|(_, &score)| score).max();
            match heat {
                _ if board[cell] != Square::Empty => drawing::square(&self.spec.game, &self.position, cell).symbol(),
                _ if moves.iter().any(|reply| reply.to == cell && self.is_starred(reply)) => '*',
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
