//! `cssttt inspect --position`: what a page does in one position, and why.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::encode::circuit::{Machine, Session};
use crate::encode::selectors::{SelectorRules, Selectors};
use crate::encode::{Encoding, Logic};
use crate::game::{Board, Cell, Game, Move, Outcome, Position, Side, Square};
use crate::spec::{Moment, Opponent, Spec};

/// From cold to hot.
const HEAT: [char; 10] = ['.', '1', '2', '3', '4', '5', '6', '7', '8', '9'];

#[derive(Default)]
struct Explanation {
    /// One move, or all those among which chance picks.
    replies: Vec<Move>,
    why: Option<String>,
    /// The rule that decides the reply, or else the status.
    selector: Option<String>,
    scores: BTreeMap<Move, i32>,
}

pub fn position(spec: &Spec, logic: &Logic, moment: &Moment) -> (Value, String) {
    let (first, position) = (moment.first, moment.position.clone());
    let (board, turn, opponent, grid) = (&position.board, position.turn, logic.play.preselected(), spec.game.grid());
    let replies =
        position.outcome.is_none() && opponent != Opponent::Friend && (turn == Side::O || opponent == Opponent::Watch);
    let explanation = match &logic.encoding {
        Encoding::Selectors(selectors) => by_selectors(selectors, opponent, first, board, replies),
        Encoding::Circuit(machine) if replies => by_circuit(&spec.game, logic, machine, &position),
        Encoding::Circuit(_) => Explanation::default(),
    };
    let status = match position.outcome {
        None => format!("turn-{turn}"),
        Some(Outcome::Won(side)) => format!("won-{side}"),
        Some(Outcome::Draw) => "draw".into(),
    };
    let names = |moves: &[Move]| moves.iter().map(|each| each.name(grid)).collect_vec();
    let (legal, chosen) = (names(&spec.game.moves(&position)), names(&explanation.replies));

    let mut lines = vec![drawing(board, &explanation), String::new(), format!("Status    {status}")];
    if !legal.is_empty() && explanation.scores.is_empty() || spec.game.rules.moves_pieces() {
        lines.push(format!("Moves     {}", legal.join(" ")));
    }
    lines.extend((!chosen.is_empty()).then(|| format!("Reply     {} ({opponent})", chosen.join(" or "))));
    lines.extend(explanation.why.iter().map(|why| format!("Why       {why}")));
    lines.extend(explanation.selector.iter().map(|selector| format!("Selector  {selector}")));
    if !explanation.scores.is_empty() {
        let best = explanation.scores.iter().sorted_by_key(|&(_, score)| -score).take(6);
        lines
            .push(format!("Scores    {}", best.map(|(each, score)| format!("{} {score}", each.name(grid))).join(", ")));
        lines.push("          On the board * is the reply, and 1 to 9 rank the other moves from cold to hot.".into());
    }
    let scores: serde_json::Map<String, Value> =
        explanation.scores.iter().map(|(each, &score)| (each.name(grid), score.into())).collect();
    let value = json!({
        "name": spec.name,
        "position": board.to_string(),
        "status": status,
        "moves": legal,
        "opponent": opponent.to_string(),
        "reply": chosen.first(),
        "replies": chosen,
        "why": explanation.why,
        "selector": explanation.selector,
        "scores": scores,
    });
    (value, lines.join("\n"))
}

fn by_selectors(selectors: &Selectors, opponent: Opponent, first: Side, board: &Board, replies: bool) -> Explanation {
    let reading = selectors.read(opponent, first, board);
    let spelt = |trigger| SelectorRules::emit(selectors, trigger);
    if !replies {
        return Explanation { selector: reading.status_trigger.map(spelt), ..Explanation::default() };
    }
    let why = reading.reply_trigger.and_then(|trigger| trigger.why.clone());
    Explanation {
        replies: reading.replies.into_iter().map(Move::place).collect(),
        why: Some(why.unwrap_or_else(|| "No rule raises a label, so chance decides.".into())),
        selector: reading.reply_trigger.map(spelt),
        scores: BTreeMap::new(),
    }
}

fn by_circuit(game: &Game, logic: &Logic, machine: &Machine, position: &Position) -> Explanation {
    // The circuit only follows moves, so it is rebuilt with this position as its start.
    let Some(machine) = machine.starting_from(position) else { return Explanation::default() };
    let opponent = logic.play.preselected();
    let session = Session::start(&machine, opponent, position.turn, 0);
    let legal = game.moves(position);
    let scores = session.scores().into_iter().filter(|(each, _)| legal.contains(each)).into_grouping_map().max();
    let scores: BTreeMap<Move, i32> = scores.into_iter().map(|(each, score)| (each, score.max(0))).collect();
    let reply = session.clone().reply();
    let (ties, why) = logic.policy.explain(game, opponent, position, reply, &scores);
    let replies = [reply].into_iter().chain(ties).unique().collect();
    Explanation { replies, why: Some(why), selector: None, scores }
}

/// The board with coordinates, and the heat of each cell that a move could go to.
fn drawing(board: &Board, explanation: &Explanation) -> String {
    let grid = board.grid();
    let levels = explanation.scores.values().copied().sorted_unstable().dedup().collect_vec();
    let symbol = |cell: Cell| {
        let heat = explanation.scores.iter().filter(|(each, _)| each.to == cell).map(|(_, &score)| score).max();
        match heat {
            _ if board[cell] != Square::Empty => board[cell].symbol(),
            _ if explanation.replies.first().is_some_and(|reply| reply.to == cell)
                && (heat.is_some() || explanation.replies.len() == 1) =>
            {
                '*'
            }
            Some(score) => {
                HEAT[(levels.partition_point(|&level| level < score) * (HEAT.len() - 1))
                    .div_ceil((levels.len() - 1).max(1))]
            }
            None => '.',
        }
    };
    let row = |row: i32| {
        format!(
            "{:>2}  {}",
            grid.rank(row),
            (0..grid.columns).filter_map(|column| grid.cell(row, column)).map(symbol).join(" ")
        )
    };
    (0..grid.rows)
        .map(row)
        .chain([format!("    {}", (0..grid.columns).map(|column| grid.file(column)).join(" "))])
        .join("\n")
}
