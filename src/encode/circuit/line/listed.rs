//! A decision list as arithmetic. A cell is 1 for `x` and −1 for `o`, so a pattern holds when the least of its
//! signed cells is 1, and the first rule that holds is the one with the greatest key.

use itertools::Itertools;

use super::super::explain::{PanelLayer, Probe, Rung};
use super::super::log::mirrored;
use super::super::log::{Log, SEEDS, number, sign};
use super::super::wiring::{CHOOSE, LOG, Topic, When, Wiring};
use super::{Cells, Thinking, line_code, named};
use crate::game::{BySide, Cell, LineGame, Move, Side, Square, Symmetry};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::rule_list::{self, ReplyRule, RuleList, RuleReason};
use crate::spec::Play;

/// Ranks start above every value of the noise.
const ABOVE_NOISE: i32 = 1000;

/// The ways in which the computer may see the board turned. A proven list stays proven under each, so games vary.
pub(super) fn mirrors(game: &LineGame, play: &Play) -> Vec<Symmetry> {
    let mut symmetries = Symmetry::of(game);
    // Each costs a Start input, which only a page that plays by chance has anyway.
    if !play.uses_chance() {
        symmetries.drain(1..symmetries.len().max(2) - 1);
    }
    symmetries
}

pub(super) fn build(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    cells: &Cells,
    lists: &BySide<RuleList>,
) -> Thinking {
    let best = graph.local("best", 0);
    let (seen, reply, mirror) = turned(graph, log, game, cells, best);
    // A key's last digits are its cell.
    let scale = 10_i32.pow((game.grid().area() as i32 - 1).max(1).ilog10() + 1);
    let mut scores = BySide::<Vec<(Move, Expr)>>::default();
    for &mover in Log::computer_sides(&log.play) {
        let keys = keys(log, game, &seen, mover, &lists[mover].rules, scale);
        let note = "The rules, strongest first. Each key is a rank followed by a cell, times 1 if the pattern holds.";
        let chosen = Expr::greatest(keys.iter().map(|(_, key)| key.clone())).remainder(scale);
        graph.assign(log.computer_as(mover).note(note), [(best, chosen), (log.at, reply.get())]);
        scores[mover] = keys.into_iter().map(|(cell, key)| (Move::place(cell), key.quotient(scale))).collect();
    }
    Thinking {
        line: made_line(log, game, cells),
        scores,
        sight: None,
        aspects: Vec::new(),
        probe: probe(log, game, mirror),
    }
}

fn probe(log: &Log, game: &LineGame, mirror: Option<Var>) -> Probe {
    let ladder = vec![
        Rung::when(PanelLayer::Rules, log.skill.judgement.clone()),
        Rung {
            source: PanelLayer::Tactics,
            flag: log.skill.tactics.clone().only_if(!game.rules.misere),
            floor: ABOVE_NOISE + 1,
        },
        Rung::when(PanelLayer::Chance, 1.into()),
    ];
    // The computer sees on each cell what stands on its image.
    let grid = game.grid();
    let view = |symmetry: Symmetry| grid.cells().sorted_by_key(|&cell| symmetry.apply(grid, cell)).collect();
    let views = mirror.map(|mirror| (mirror, mirrors(game, &log.play).into_iter().map(view).collect()));
    Probe { ladder, views, ..Probe::default() }
}

/// The board as the computer sees it, `best` turned back, and the number of the mirror.
fn turned(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    cells: &Cells,
    best: Var,
) -> (Cells, Var, Option<Var>) {
    let (grid, mirrors) = (game.grid(), mirrors(game, &log.play));
    if mirrors.len() == 1 {
        return (Cells { codes: cells.codes.clone(), open: cells.open.clone() }, best, None);
    }
    let (mirror, reply) = (graph.state("mirror", 0), graph.state("reply", 0));
    let mut copies = |name: &str| grid.cells().map(|cell| graph.state(named(name, game, cell), 0)).collect_vec();
    // Without gravity a cell is open when it is empty, so its code says all.
    let seen = Cells { codes: copies("seen"), open: if game.rules.gravity { copies("seen-free") } else { Vec::new() } };
    for seed in (0..log.seeds).filter(|seed| seed % mirrors.len() > 0) {
        let wiring = Wiring::new(Topic::Turns, LOG)
            .when(When::Seed(seed))
            .note("The seed also turns the board for the computer.");
        graph.assign(wiring, [(mirror, ((seed % mirrors.len()) as i32).into())]);
    }
    for (place, &symmetry) in mirrors.iter().enumerate() {
        let copy = |(copies, sources): (&[Var], &[Var])| {
            grid.cells()
                .zip(copies)
                .map(|(cell, &copy)| (copy, sources[symmetry.apply(grid, cell).index()].get()))
                .collect_vec()
        };
        let copies = [(&seen.codes[..], &cells.codes[..]), (&seen.open, &cells.open)].into_iter().flat_map(copy);
        let note = "The computer sees the board turned or mirrored, as --seen, so that its games vary.";
        let wiring = Wiring::new(Topic::Replies, CHOOSE).when_is(mirror, place as i32).note(note);
        graph.assign(wiring, copies.chain([(reply, mirrored(game.grid(), symmetry, &best.get()))]));
    }
    (seen, reply, Some(mirror))
}

fn keys(log: &Log, game: &LineGame, seen: &Cells, mover: Side, rules: &[ReplyRule], scale: i32) -> Vec<(Cell, Expr)> {
    let own = |cell: &Cell| seen.codes[cell.index()].get() * sign(mover);
    let empty = |cell: &Cell| (own(cell) * own(cell)).not();
    let open = |cell: Cell| seen.open.get(cell.index()).map_or_else(|| empty(&cell), |open| open.get());
    let holds = |rule: &ReplyRule| {
        let literals = itertools::chain!(
            rule.o.iter().map(own),
            rule.x.iter().map(|cell| -own(cell)),
            rule.empty.iter().map(empty),
            rule.not_o.iter().map(|cell| own(cell).not()),
            rule.not_x.iter().map(|cell| own(cell) + 1),
        );
        let literals = literals.collect_vec();
        if literals.is_empty() { 1.into() } else { Expr::least(literals) }
    };
    let by_chance = log.seeds == SEEDS;
    let is_tactic = |rule: &ReplyRule| matches!(rule.reason, RuleReason::Win | RuleReason::Block);
    let runs = rules.iter().chunk_by(|rule| (rule.reply, by_chance && is_tactic(rule)));
    let runs = runs.into_iter().map(|(key, run)| (key, Expr::greatest(run.map(holds)))).collect_vec();
    let top = runs.len() as i32 + if by_chance { ABOVE_NOISE } else { 0 };
    let mut keys = Vec::new();
    for (place, ((reply, tactic), pattern)) in runs.into_iter().enumerate() {
        let skill = if tactic { &log.skill.tactics } else { &log.skill.judgement };
        let fires = if pattern == 1.into() { open(reply) } else { open(reply).at_most(pattern) };
        keys.push((reply, skill.clone() * fires * ((top - place as i32) * scale + number(reply))));
    }
    if by_chance {
        let shunned = if game.rules.misere { rule_list::tactics(&game.with_as_o(mover)) } else { Vec::new() };
        for (place, cell) in game.start.cells_with(Square::Empty).enumerate() {
            let loses = Expr::greatest(shunned.iter().filter(|rule| rule.reply == cell).map(holds)).positive();
            let noise = log.noise(place, ABOVE_NOISE) * (loses * log.skill.tactics.clone()).not();
            keys.push((cell, open(cell) * (noise * scale + (scale + number(cell)))));
        }
    }
    keys
}

fn made_line(log: &Log, game: &LineGame, cells: &Cells) -> Expr {
    let code = |cell: &Cell| cells.codes[cell.index()].get();
    Expr::greatest(game.lines().iter().map(|line| {
        let overlong = Expr::sum(line.flanks.iter().map(|cell| (code(cell) * log.side).at_least(0)));
        let surplus = Expr::sum(line.cells.iter().map(code)) * log.side - overlong - (line.cells.len() as i32 - 1);
        surplus * line_code(number(line.cells[0]).into(), line.direction)
    }))
}
