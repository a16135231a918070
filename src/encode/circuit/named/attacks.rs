//! What stands on each cell, and which pieces of each side attack it.
//!
//! An attacker has a weight, which is greater the less it is worth. Those of the other side count in larger units, so
//! one sum for a cell tells whether each side attacks it, and about how cheaply.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::log::number;
use super::super::wiring::{PLAY, Topic, Wiring};
use super::board::Frame;
use super::gaits::Way;
use crate::game::program::{Guard, Piece};
use crate::game::{Cell, Heading, Side, Square};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::placement::{Placement, STAGES};

/// The weights of the pieces below each of these values, and then of the rest. A royal piece weighs 1.
const WEIGHTS: [(i32, i32); 4] = [(200, 24), (400, 9), (700, 4), (i32::MAX, 2)];
/// A game starts to grow late once all the pieces together are worth less than this, and by a stage for each so much.
const LATE_BELOW: i32 = 5_200;
const A_STAGE: i32 = 700;

/// Every list is by cell.
pub(super) struct Survey {
    pub own: Vec<Expr>,
    pub foe: Vec<Expr>,
    pub empty: Vec<Expr>,
    /// The sum of its attackers' weights, and those of the side to move alone.
    attack: Vec<Expr>,
    pub support: Vec<Expr>,
    /// What a weight of 1 counts for a piece of the other side.
    unit: i32,
    /// For each heading, the weight of the first piece that way if it slides back here. A check passes through its target.
    rays: BTreeMap<Heading, Vec<Expr>>,
    /// For each way to leap, the weight of a piece that does so.
    pub leapers: Vec<(Way, Vec<Var>, Weights)>,
    /// The value of its piece, and the same with its placement, below 0 for the other side.
    pub value: Vec<Var>,
    pub worth: Vec<Var>,
    /// From 0 to [`STAGES`].
    pub stage: Expr,
    /// One more than its own number, where a piece of the side to move [fences](Frame::fences).
    pub fence: Vec<Var>,
    /// Each count that an ending asks for.
    pub counts: Vec<(Guard, Expr)>,
}

/// By code.
type Weights = BTreeMap<i32, i32>;

pub(super) fn weight(piece: &Piece) -> i32 {
    WEIGHTS.iter().find(|(below, _)| piece.value < *below).filter(|_| !piece.is_royal).map_or(1, |&(_, weight)| weight)
}

impl Survey {
    /// 1 if a sum of weights, or a single one, has a piece of the other side in it.
    pub fn is_hostile(&self, weights: Expr) -> Expr {
        weights.reaches(self.unit)
    }

    /// 1 if the other side attacks a cell with pieces of at least this weight.
    pub fn is_attacked(&self, cell: Cell, weight: i32) -> Expr {
        self.attack[cell.index()].clone().reaches(weight * self.unit)
    }

    /// 1 if the first piece that way is an enemy that slides back here.
    pub fn is_aimed_at(&self, cell: Cell, heading: Heading) -> Expr {
        self.rays.get(&heading).map_or(Expr::FALSE, |ray| self.is_hostile(ray[cell.index()].clone()))
    }
}

impl Frame<'_> {
    /// Whether a piece attacks along whole rows and columns, and so can shut a lone piece in.
    pub fn fences(&self, code: i32) -> bool {
        let slides =
            |heading| self.gaits.iter().any(|it| (it.code, it.way, it.takes) == (code, Way::Slide(heading), true));
        [Heading::Up, Heading::Right, Heading::Down, Heading::Left].into_iter().all(slides)
    }

    /// What a piece of `x` gains by standing on a cell.
    pub fn placement(&self, code: i32, cell: Cell, stage: &Expr) -> Expr {
        let Placement { early, by_stage } = Placement::of(self.game, self.piece(code), cell);
        stage.clone() * by_stage + early
    }
}

/// For each way, the weights of the pieces that attack so, and the unit of the other side.
fn attackers(frame: &Frame<'_>) -> (BTreeMap<Way, Weights>, i32) {
    let mut ways = BTreeMap::<Way, Weights>::new();
    let gaits = frame.gaits.iter().filter(|gait| gait.takes);
    for gait in gaits.clone() {
        ways.entry(gait.way).or_default().insert(gait.code, weight(frame.piece(gait.code)));
    }
    let unit = 1 + ways.values().filter_map(|weights| weights.values().max()).sum::<i32>();
    for gait in gaits {
        ways.entry(gait.way.mirrored()).or_default().insert(-gait.code, weight(frame.piece(gait.code)) * unit);
    }
    (ways, unit)
}

/// The counts that endings ask for, each with its unit in one gate that holds them all, and its radix.
fn tallied<'a>(frame: &Frame<'a>) -> Vec<(&'a Guard, i32, i32)> {
    let parts = frame.game.program.endings.iter().flat_map(|ending| ending.holds.o.parts());
    let mut unit = 1;
    let placed = parts.filter_map(|part| {
        let Guard::AtMost(facts, _) = part else { return None };
        let most_for_one = facts.iter().map(|(cell, _)| cell).sorted().dedup_with_count().map(|it| it.0).max()?;
        let radix = (most_for_one * frame.game.start.marks() + 1) as i32;
        let own = unit;
        unit = radix.saturating_mul(unit);
        Some((part, own, radix))
    });
    placed.collect()
}

pub(super) fn build(graph: &mut Graph<Wiring>, frame: &Frame<'_>) -> Survey {
    let ((ways, unit), tallied) = (attackers(frame), tallied(frame));
    // Ways that the same pieces have share their gates.
    let families =
        ways.values().unique().enumerate().map(|(number, it)| (it, frame.locals(graph, &format!("weight-{number}"))));
    let families = families.collect_vec();
    let sources = |weights: &Weights| &families.iter().find(|(own, _)| *own == weights).expect("it is listed").1;
    let [value, worth, fence, tally, royal] =
        ["value", "worth", "fence", "tally", "royal"].map(|it| frame.locals(graph, &format!("its-{it}")));
    let stage = graph.local("stage", 0);
    for (cell, code) in frame.standings() {
        let (piece, at) = (frame.piece(code), cell.index());
        let (square, home) = match code > 0 {
            true => (Square::piece(Side::X, piece.rank), cell),
            false => (Square::piece(Side::O, piece.rank), frame.mirror(cell)),
        };
        let counted = tallied.iter().map(|&(guard, unit, _)| match guard {
            Guard::AtMost(facts, _) => unit * facts.iter().filter(|it| it.0 == cell && it.1.has(square)).count() as i32,
            _ => 0,
        });
        let price = if piece.is_royal { 0 } else { piece.value };
        let facts = [
            (value[at], price.into()),
            (worth[at], (frame.placement(code.abs(), home, &stage.get()) + price) * code.signum()),
            (tally[at], counted.sum::<i32>().into()),
            (fence[at], Expr::from(number(cell) + 1).only_if(frame.fences(code))),
            (royal[at], (Some(code) == frame.royal_code()).into()),
        ];
        let weights =
            families.iter().filter_map(|(weights, gates)| Some((gates[at], Expr::from(*weights.get(&code)?))));
        let note = "What each piece brings to its cell. --piece counts from the least valuable, and below 0 for the side\n\
                    that is not to move. Each --weight serves one family of attacks.";
        let facts = facts.into_iter().chain(weights).filter(|(_, value)| !value.is_false());
        graph.assign(frame.holding(Topic::Marks, cell, code).note(note), facts);
    }
    let note = "The board is seen from the side to move. Flags for each cell, and the pieces that attack it.";
    graph.block(Wiring::new(Topic::Marks, PLAY).note(note), |gates| {
        let total = |values: &[Var]| Expr::sum(frame.cells.iter().map(|cell| values[cell.index()]));
        gates.set(
            stage,
            (Expr::from(LATE_BELOW) - total(&value)).at_least(0).at_most(STAGES * A_STAGE).quotient(A_STAGE),
        );
        let tally = gates.bind("tally", total(&tally));
        let counts =
            tallied.iter().map(|&(guard, unit, radix)| (guard.clone(), tally.clone().quotient(unit).remainder(radix)));
        let own = frame.each(|cell| gates.bind(frame.name("own", cell), frame.code_at(cell).positive()));
        let foe = frame.each(|cell| gates.bind(frame.name("foe", cell), (-frame.code_at(cell)).positive()));
        let empty = frame.each(|it| {
            gates.bind(frame.name("vacant", it), (own[it.index()].clone() + foe[it.index()].clone()).not().positive())
        });
        let clear =
            frame.each(|it| gates.bind(frame.name("passable", it), empty[it.index()].clone().or(royal[it.index()])));
        let mut rays = BTreeMap::new();
        let mut leapers = Vec::new();
        for (&way, weights) in &ways {
            let Way::Slide(heading) = way.reversed() else {
                leapers.push((way, sources(weights).clone(), weights.clone()));
                continue;
            };
            let along = |cell: Cell| {
                frame.game.terrain.ray(cell, heading).collect_vec().into_iter().rfold(Expr::FALSE, |beyond, next| {
                    let first = Expr::any([sources(weights)[next.index()].get(), clear[next.index()].clone() * beyond]);
                    gates.bind(frame.name(format_args!("ray-{}", heading as usize), next), first)
                })
            };
            rays.insert(heading, frame.each(along));
        }
        let attack = frame.each(|cell| {
            let from = |way: Way| frame.beside(cell, way.reversed().offset());
            let leaps = leapers.iter().filter_map(|(way, weights, _)| Some(weights[from(*way)?.index()].get()));
            let slides = rays.values().map(|ray: &Vec<Expr>| ray[cell.index()].clone());
            gates.bind(frame.name("attackers", cell), Expr::sum(slides.chain(leaps)))
        });
        let support =
            frame.each(|it| gates.bind(frame.name("support", it), attack[it.index()].clone().remainder(unit)));
        let (counts, stage) = (counts.collect(), stage.get());
        Survey { own, foe, empty, attack, support, unit, rays, leapers, value, worth, stage, fence, counts }
    })
}
