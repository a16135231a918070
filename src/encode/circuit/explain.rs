//! The gates behind the panel of a circuit. They read the game's gates, and no gate of the game reads them.

use itertools::Itertools;

use super::log::{Log, sign};
use super::tree::EVEN;
use super::wiring::{CHOOSE, Phase, Stage, Topic, When, Wiring};
use super::{Machine, Parts};
use crate::encode::explain::values::{Fact, Literal, MoveValues, ValueList, Worth};
use crate::encode::explain::{Explanation, Part};
use crate::game::{BySide, Cell, Game, Grid, Side};
use crate::gates::{Expr, Flaw, Gates, Graph, Var};
use crate::opponent::scoring::Number;

/// The heat map ranks this many of the best scores, so that each has one digit.
pub const PLACES: i32 = 9;
/// The other values of `--spot`, after 0 for an empty cell and the places: a move that ranks lower, and a piece.
pub const UNPLACED: i32 = PLACES + 1;
pub const PIECE: BySide<i32> = BySide { x: UNPLACED + 1, o: UNPLACED + 2 };
/// How many of the cells that score best the panel names.
pub const CELLS_NAMED: usize = 3;
/// A named cell is three digits in this base: its merit, its file and its rank, each from 1.
const NAME_BASE: i32 = Grid::MAX_SIDE + 1;

const VALUES: &[Stage] = &[Stage::Values];

/// A layer of the policy, as the panel tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelLayer {
    Plan,
    Book,
    Rules,
    Win,
    Block,
    /// Wins and blocks, where one list holds both.
    Tactics,
    /// What the score sees two moves ahead.
    Foresight,
    Tree,
    Score,
    Chance,
}

impl PanelLayer {
    /// Whether its replies were found when the page was built.
    pub fn is_stored(&self) -> bool {
        matches!(self, PanelLayer::Plan | PanelLayer::Book | PanelLayer::Rules)
    }

    /// Its `data-layer`, which also ends the key of its message.
    pub fn hook(self) -> &'static str {
        ["plan", "book", "rules", "win", "block", "tactics", "foresight", "tree", "score", "chance"][self as usize]
    }
}

/// A layer answers if its flag is 1, the best score reaches its floor, and no layer before it answers.
#[derive(Clone, Debug)]
pub(super) struct Rung {
    pub source: PanelLayer,
    pub flag: Expr,
    pub floor: i32,
}

impl Rung {
    pub fn when(source: PanelLayer, flag: Expr) -> Self {
        Self { source, flag, floor: 0 }
    }

    pub fn of_a_tree(log: &Log) -> Option<Self> {
        log.tree.as_ref().map(|tree| Self::when(PanelLayer::Tree, tree.branch.get().reaches(0)))
    }
}

/// The variable that numbers the computer's view of the board, and for each view where it takes each cell.
pub(super) type Views = (Var, Vec<Vec<Cell>>);

/// What a game's gates tell the panel, besides their cells and scores. It costs a page without one nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Probe {
    pub ladder: Vec<Rung>,
    /// Where the scores are of a turned board.
    pub views: Option<Views>,
    /// By cell, 1 if a piece may be placed there, and 1 if its piece may move.
    pub open: Vec<Expr>,
    pub movable: Vec<Expr>,
    /// By cell, 1 for a piece of `x` and −1 for one of `o`, where the cells' own codes do not say.
    pub owners: Vec<Expr>,
    /// Every fact but the cells.
    pub facts: Vec<(Fact, Expr)>,
}

impl Probe {
    /// The layers that can answer, strongest first.
    fn rungs(&self) -> impl Iterator<Item = &Rung> {
        let last = self.ladder.iter().position(|rung| rung.flag == 1.into() && rung.floor == 0);
        self.ladder.iter().take(last.map_or(usize::MAX, |last| last + 1)).filter(|rung| rung.flag != 0.into())
    }
}

impl Machine {
    pub fn has_a_computer(&self) -> bool {
        !Log::computer_sides(&self.log.play).is_empty()
    }

    /// The same circuit with the panel's gates.
    pub fn explained(&self, explanation: &Explanation) -> Result<Self, Flaw> {
        let start = Self::start(&self.game, &self.log.play);
        Self::starting(&self.game, &start, &self.log.play, &self.policy, Some(explanation))
    }

    /// The layers of the policy, strongest first. `--answered` is a place in this list, from 1.
    pub fn sources(&self) -> Vec<PanelLayer> {
        self.parts.probe.rungs().map(|rung| rung.source).filter(|_| self.has_a_computer()).collect()
    }
}

pub(super) fn build(graph: &mut Graph<Wiring>, log: &Log, game: &Game, parts: &Parts, explanation: &Explanation) {
    let panel = PanelGates { log, grid: game.grid(), parts };
    if !Log::computer_sides(&log.play).is_empty() {
        let scores = panel.scores_by_cell(graph);
        panel.thought(graph, &scores, explanation.has(Part::Heat));
        panel.lines(graph);
    }
    panel.values(graph, &explanation.values);
}

struct PanelGates<'a> {
    log: &'a Log,
    grid: Grid,
    parts: &'a Parts,
}

impl PanelGates<'_> {
    fn name(&self, stem: &str, cell: Cell) -> String {
        format!("{stem}-{}", self.grid.name(cell))
    }

    fn thinking(&self, note: &'static str) -> Wiring {
        let wiring = Wiring { topic: Topic::Explain, ..self.log.computer() }.note(note);
        wiring.when(self.log.tree.as_ref().map(|_| When::Real))
    }

    /// `wiring`, for the plies of `side` alone.
    fn moving(&self, wiring: Wiring, side: Side) -> Wiring {
        match self.log.alternates {
            true => wiring.when_is(self.log.side, sign(!side)),
            false => wiring.when_is(self.log.next, sign(side)),
        }
    }

    /// The code of a cell as [`Fact::Cell`] has it.
    fn owner(&self, cell: Cell) -> Expr {
        if let Some(owner) = self.parts.probe.owners.get(cell.index()) {
            return owner.clone();
        }
        let (code, codes) = (self.parts.cells[cell.index()].get(), self.parts.codes);
        if codes == BySide::from_fn(sign) { code } else { code.clone().reaches(codes.x) * 2 - code.positive() }
    }

    /// The best score of a move to each cell of the board as the visitor sees it, or 0.
    fn scores_by_cell(&self, graph: &mut Graph<Wiring>) -> Vec<Var> {
        let mut by_cell =
            |stem: &str| self.grid.cells().map(|cell| graph.local(self.name(stem, cell), 0)).collect_vec();
        let (seen, upright) = (by_cell("best-to"), by_cell("upright"));
        for &side in Log::computer_sides(&self.log.play) {
            let moves = self.parts.scores[side].iter().sorted_by_key(|(each, _)| each.to).chunk_by(|(each, _)| each.to);
            let best = moves.into_iter().map(|(cell, moves)| {
                (seen[cell.index()], Expr::greatest(moves.map(|(_, score)| score.clone())).at_least(0))
            });
            let wiring = self.thinking("--best-to is the computer's best score for a move to a cell.");
            graph.assign(self.moving(wiring, side), best.collect_vec());
        }
        let Some((view, views)) = &self.parts.probe.views else { return seen };
        for (number, cells) in (0..).zip(views) {
            let wiring = self.thinking("The computer saw the board turned. --upright turns its scores back.");
            let copies = upright.iter().zip(cells).map(|(&var, cell)| (var, seen[cell.index()].get()));
            graph.assign(wiring.when_is(*view, number), copies);
        }
        upright
    }

    /// What the panel shows of the computer's last move. Later plies inherit it.
    fn thought(&self, graph: &mut Graph<Wiring>, scores: &[Var], has_heat: bool) {
        let note = "--level-1 is the best score, and each further level the best below the last. --answered is the place of\n\
                    the first layer of the policy that has an answer.";
        let levels = graph.block(self.thinking(note), |gates| {
            let count = if has_heat { PLACES as usize } else { CELLS_NAMED };
            let levels = greatest_few(gates, "level", &scores.iter().map(|score| score.get()).collect_vec(), count);
            let rungs = self.parts.probe.rungs().collect_vec();
            let answers = |(rung, strength): (&&Rung, i32)| {
                let is_reached = if rung.floor > 0 { levels[0].clone().reaches(rung.floor) } else { 1.into() };
                rung.flag.clone() * is_reached * strength
            };
            let strongest = Expr::any(rungs.iter().rev().zip(1..).map(answers));
            show(gates, "answered", Expr::from(rungs.len() as i32 + 1) - strongest);
            levels
        });
        self.best_cells(graph, scores, &levels[..CELLS_NAMED]);
        if !has_heat {
            return;
        }
        let note = "The heat map. --spot is a move's place among the levels, from 1 to 9, or 10 below them. Without a move\n\
                    it is 11 for a piece of x, 12 for one of o, and otherwise 0.";
        graph.block(self.thinking(note), |gates| {
            show(gates, "levels", Expr::sum(levels.iter().map(|level| level.clone().positive())));
            show(gates, "reply-row", self.log.row.get());
            show(gates, "reply-column", self.log.column.get());
            for (cell, score) in self.grid.cells().zip(scores) {
                let place = Expr::sum(levels.iter().map(|level| (level.clone() - *score).positive())) + 1;
                let piece = Expr::sum(Side::BOTH.map(|side| (self.owner(cell) * sign(side)).positive() * PIECE[side]));
                show(gates, &self.name("spot", cell), Expr::either(&score.get().positive(), place, piece));
            }
        });
    }

    /// What the end of each line of a tree writes in the panel.
    fn lines(&self, graph: &mut Graph<Wiring>) {
        let (log, Some(tree)) = (self.log, &self.log.tree) else { return };
        let note = "--tried and --feared are the first two moves of a line of the tree, each from a cell and to one.";
        for (depth, stem) in [(0, "tried"), (1, "feared")] {
            let wiring = Wiring::new(Topic::Explain, CHOOSE).when_is(log.state, Phase::Trying.code());
            graph.block(wiring.when_is(tree.depth, depth).note(note), |gates| {
                show(gates, &format!("{stem}-place"), tree.branch.get() + 1);
                let from = self.parts.from.map(|from| ("from", from));
                for (end, cell) in from.into_iter().chain([("to", log.at)]) {
                    let ranks = self.grid.rank(1) - self.grid.rank(0);
                    let (is_one, columns) = (cell.get().reaches(0), self.grid.columns);
                    show(
                        gates,
                        &format!("{stem}-{end}-file"),
                        is_one.clone() * (cell.get().at_least(0).remainder(columns) + 1),
                    );
                    show(
                        gates,
                        &format!("{stem}-{end}-rank"),
                        is_one * (cell.get().quotient(columns) * ranks + self.grid.rank(0)),
                    );
                }
            });
        }
        let wiring = Wiring::new(Topic::Explain, &[Stage::Choose, Stage::Play]).when(When::Imagined);
        graph.block(wiring.note("--line-loss is the --loss, and --line-value the same as a gain."), |gates| {
            show(gates, "line-loss", tree.loss.get());
            show(gates, "line-value", Expr::from(EVEN) - tree.loss);
        });
        graph.block(self.thinking("--played-place is that of the move that the tree chose, from 1."), |gates| {
            show(gates, "played-place", tree.branch.get() + 1);
        });
    }

    fn best_cells(&self, graph: &mut Graph<Wiring>, scores: &[Var], levels: &[Expr]) {
        let note = "--named packs a cell's file and rank behind its merit, so that equal scores stay apart. The greatest\n\
                    few are the cells that the panel names.";
        graph.block(self.thinking(note), |gates| {
            let named = |(cell, score): (Cell, &Var)| {
                let merit = Expr::sum(levels.iter().map(|level| (level.clone() - *score).positive().not())) + 1;
                let name = (self.grid.column(cell) + 1) * NAME_BASE + self.grid.rank(self.grid.row(cell));
                gates.bind(self.name("named", cell), score.get().positive() * (merit * NAME_BASE.pow(2) + name))
            };
            let named = self.grid.cells().zip(scores).map(named).collect_vec();
            for (best, number) in greatest_few(gates, "best", &named, CELLS_NAMED).into_iter().zip(1..) {
                show(gates, &format!("best-file-{number}"), best.clone().quotient(NAME_BASE).remainder(NAME_BASE));
                show(gates, &format!("best-rank-{number}"), best.remainder(NAME_BASE));
            }
        });
    }

    fn values(&self, graph: &mut Graph<Wiring>, values: &MoveValues) {
        let probe = &self.parts.probe;
        let wiring = |note: &'static str| Wiring::new(Topic::Explain, VALUES).note(note);
        let turns = [Phase::Person, Phase::Computer, Phase::Step].map(Phase::code);
        let in_a_turn = |note: &'static str| wiring(note).when_in(self.log.state, turns);
        let shown =
            values.cells().into_iter().map(|cell| (cell, graph.local(self.name("value", cell), 0))).collect_vec();
        shown.iter().for_each(|&(_, var)| graph.expose(var));
        let mut lifted = vec![Expr::from(0); self.grid.area()];
        for from in values.lists.iter().filter_map(|list| list.legal.from).sorted().dedup() {
            let held = graph.local(self.name("held", from), 0);
            graph.assign(wiring("--held is 1 for the lifted piece.").when(When::Lifted(from)), [(held, 1.into())]);
            lifted[from.index()] = held.get().at_least(self.fact(Fact::MidTurn));
        }
        let owners = graph.block(in_a_turn("--owner is 1 for a mark of x, and -1 for one of o."), |gates| {
            self.grid.cells().map(|cell| gates.bind(self.name("owner", cell), self.owner(cell))).collect_vec()
        });
        for side in Side::BOTH.into_iter().filter(|&side| values.of(side).next().is_some()) {
            let note = "Each move's --outlook is a decision list, right in every position that can arise: 1 loses, 2 draws and\n\
                        3 wins. A cell's --value is that of the move to it, or of the best move of its piece.";
            graph.block(self.moving(in_a_turn(note), side), |gates| {
                let mut by_cell = vec![Vec::new(); self.grid.area()];
                for list in values.of(side) {
                    let (from, to) = (list.legal.from, list.legal.to);
                    let is_on_offer = from.map_or_else(|| &probe.open[to.index()], |from| &probe.movable[from.index()]);
                    let name = format!("outlook-{side}-{}", list.legal.name(self.grid));
                    let worth = gates.bind(name, is_on_offer.clone() * self.worth(list, &owners));
                    by_cell[to.index()]
                        .push(from.map_or(1.into(), |from| lifted[from.index()].clone()) * worth.clone());
                    from.into_iter().for_each(|from| by_cell[from.index()].push(worth.clone()));
                }
                shown.iter().for_each(|&(cell, var)| gates.set(var, Expr::any(by_cell[cell.index()].clone())));
            });
        }
    }

    fn fact(&self, wanted: Fact) -> Expr {
        self.parts.probe.facts.iter().find(|(fact, _)| *fact == wanted).map_or(0.into(), |(_, value)| value.clone())
    }

    /// The first rule that holds has the greatest key, which ends in its worth.
    fn worth(&self, list: &ValueList, owners: &[Expr]) -> Expr {
        const WORTHS: i32 = Worth::Win as i32 + 1;
        let margin = |literal: &Literal| {
            let value = if let Fact::Cell(cell) = literal.fact {
                owners[cell.index()].clone()
            } else {
                self.fact(literal.fact)
            };
            if literal.reaches { value - (literal.bound - 1) } else { Expr::from(literal.bound) - value }
        };
        let holds = |literals: &[Literal]| {
            if literals.is_empty() { 1.into() } else { Expr::least(literals.iter().map(margin)) }
        };
        let runs = list.rules.iter().rev().chunk_by(|rule| rule.worth);
        let keys = runs.into_iter().zip(0..).map(|((worth, run), rank): (_, i32)| {
            Expr::greatest(run.map(|rule| holds(&rule.literals))).positive() * (rank * WORTHS + worth as i32)
        });
        Expr::any(keys).remainder(WORTHS)
    }
}

/// The greatest of some numbers that are not negative, then the greatest below it, and so on; 0 once they run out.
fn greatest_few(gates: &mut Gates<'_, Wiring>, stem: &str, numbers: &[Expr], count: usize) -> Vec<Expr> {
    let mut found: Vec<Expr> = Vec::new();
    for place in 1..=count {
        let is_below =
            |number: &Expr| found.last().map_or(1.into(), |above| (above.clone() - number.clone()).positive());
        let greatest = Expr::any(numbers.iter().map(|number| number.clone() * is_below(number)));
        found.push(gates.publish(format_args!("{stem}-{place}"), greatest));
    }
    found
}

/// A gate that the panel's own rules read.
fn show(gates: &mut Gates<'_, Wiring>, name: &str, value: Expr) {
    let var = gates.graph.state(name, 0);
    gates.graph.expose(var);
    gates.set(var, value);
}
