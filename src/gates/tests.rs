//! The graph's checks and passes, and seeded property tests of folding and printing.

use fastrand::Rng;

use super::range::{MAX_TERMS, terms};
use super::{Expr, Flaw, Graph, Placement, Test, Values, Var};

/// Elements of two kinds, which alternate down the tree.
#[derive(Clone, Debug, PartialEq)]
struct At(bool, Vec<Test>);

const EVEN: At = At(false, Vec::new());

impl Placement for At {
    fn tests(&self) -> &[Test] {
        &self.1
    }

    fn can_meet(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn between(&self) -> Self {
        At(!self.0, Vec::new())
    }
}

fn descend(graph: &Graph<At>, elements: usize) -> Values {
    (0..elements).fold(graph.initial_values(), |parent, depth| graph.evaluate(&parent, |at| at.0 == (depth % 2 == 1)))
}

fn counter(limit: i32, factor: i32) -> (Graph<At>, Var) {
    let mut graph = Graph::default();
    let (count, scaled) = (graph.state("count", 0), graph.local("scaled", 0));
    let next = (graph.previous(count) + 1).at_most(limit);
    graph.assign(EVEN, [(count, next), (scaled, count.get() * factor)]);
    graph.expose(scaled);
    (graph, count)
}

#[test]
fn a_running_value_is_relayed_and_its_range_followed() {
    let (mut graph, count) = counter(999, 1001);
    assert_eq!(graph.finish_within(usize::MAX).unwrap().largest, 999_999);
    assert_eq!(descend(&graph, 10)[count], 5);
    assert_eq!(counter(1000, 1000).0.finish_within(usize::MAX).unwrap_err(), Flaw::OutOfRange("scaled".into()));
}

#[test]
fn flags_follow_their_truth_tables_as_gates_and_as_constants() {
    for (a, b) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut graph = Graph::<At>::default();
        let inputs = [graph.state("a", a.into()), graph.state("b", b.into())];
        for (x, y) in [(inputs[0].get(), inputs[1].get()), (inputs[0].get(), b.into()), (a.into(), b.into())] {
            let mut graph = graph.clone();
            let cases: [(Expr, i32); 6] = [
                (x.clone().and(y.clone()), (a && b).into()),
                (x.clone().or(y.clone()), (a || b).into()),
                (x.clone().not(), (!a).into()),
                (x.clone().only_if(b), (a && b).into()),
                (x.clone().choose(7, -2), if a { 7 } else { -2 }),
                (x.choose(y + 3, 9), if a { 3 + i32::from(b) } else { 9 }),
            ];
            for (index, (formula, expected)) in cases.into_iter().enumerate() {
                let result = graph.local(format!("case-{index}"), 0);
                graph.assign(EVEN, [(result, formula)]);
                assert_eq!(descend(&graph, 1)[result], expected, "case {index} of {a}, {b}");
            }
        }
    }
}

#[test]
fn a_name_is_used_once() {
    let (mut graph, _) = counter(9, 1);
    graph.local("count", 0);
    assert_eq!(graph.finish_within(usize::MAX).unwrap_err(), Flaw::SharedName("count".into()));
}

#[test]
fn two_writes_must_exclude_each_other() {
    let flaw = |first: (usize, i32), second: (usize, i32), distinct: bool| {
        let mut graph = Graph::default();
        let (asked, cell) = ([graph.state("from", 0), graph.state("to", 1)], graph.state("cell", 0));
        for (var, value) in [first, second] {
            graph.assign(At(false, vec![Test { var: asked[var], values: vec![value] }]), [(cell, value.into())]);
        }
        if distinct {
            graph.distinguish(asked[0], asked[1]);
        }
        graph.expose(cell);
        graph.finish_within(usize::MAX).err()
    };
    let clash = Some(Flaw::TwoWrites("cell".into()));
    assert_eq!([flaw((0, 1), (0, 2), false), flaw((0, 1), (1, 1), true)], [None, None]);
    assert_eq!(
        [flaw((0, 1), (0, 1), true), flaw((0, 1), (1, 1), false), flaw((0, 1), (1, 2), true)],
        [&clash; 3].map(Clone::clone)
    );
}

#[test]
fn unread_gates_go_and_repeats_are_shared() {
    let mut graph = Graph::default();
    let inputs: Vec<Var> = (0..20).map(|value| graph.state("input#", value)).collect();
    let [unread, one, other, third] = ["unread", "one", "other", "third"].map(|name| graph.local(name, 0));
    let long = Expr::greatest(inputs);
    graph
        .assign(EVEN, [(unread, long.clone() * 7), (one, long.clone() + 1), (other, long.clone() * 2), (third, -long)]);
    graph.expose(one.get() + other + third);
    graph.finish_within(usize::MAX).unwrap();
    let names: Vec<String> = graph.assignments().map(|(var, _)| graph.property(*var)).collect();
    assert_eq!(names, ["--same-0", "--one", "--other", "--third"]);
    assert_eq!([one, other, third].map(|var| descend(&graph, 1)[var]), [20, 38, -19]);
}

/// An expression over `inputs`, and its value worked out with no folding.
fn random(rng: &mut Rng, inputs: &[(Var, i32)], depth: u32) -> (Expr, i64) {
    let operands = |rng: &mut Rng, most: usize| -> (Vec<Expr>, Vec<i64>) {
        (0..rng.usize(1..=most)).map(|_| random(rng, inputs, depth - 1)).unzip()
    };
    let kind = if depth == 0 { rng.u8(..2) } else { rng.u8(..11) };
    let divisor = rng.i32(1..6);
    if kind == 0 {
        let value = rng.i32(-3..4);
        return (value.into(), value.into());
    } else if kind == 1 {
        let (var, value) = inputs[rng.usize(..inputs.len())];
        return (var.get(), value.into());
    }
    let (exprs, values) = operands(rng, [if depth == 1 { 70 } else { 5 }, 2][usize::from(kind > 4)]);
    let (expr, value) = (exprs[0].clone(), values[0]);
    match kind {
        2 => (Expr::sum(exprs), values.iter().sum()),
        3 => (Expr::least(exprs), values.into_iter().fold(i64::MAX, i64::min)),
        4 => (Expr::greatest(exprs), values.into_iter().fold(i64::MIN, i64::max)),
        5 => (Expr::product(exprs), values.iter().product()),
        6 => (expr - exprs[exprs.len() - 1].clone() * 2, value - values[values.len() - 1] * 2),
        7 => (expr.reaches(divisor), (value >= divisor.into()).into()),
        8 => (expr.quotient(divisor), value.div_euclid(divisor.into())),
        9 => (expr.remainder(divisor), value.rem_euclid(divisor.into())),
        _ => (expr.at_most(2).power_of(3), u32::try_from(value.min(2)).map_or(0, |power| 3_i64.pow(power))),
    }
}

#[test]
fn folding_optimising_and_printing_keep_the_value() {
    let (mut rng, mut tested) = (Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let mut graph = Graph::default();
        let inputs: Vec<(Var, i32)> = (-3..4).map(|value| (graph.state("input#", value), value)).collect();
        let (result, (expr, expected)) = (graph.local("result", 0), random(&mut rng, &inputs, 3));
        graph.assign(EVEN, [(result, expr)]);
        graph.expose(result);
        if graph.finish_within(usize::MAX).is_err() {
            continue;
        }
        tested += 1;
        assert_eq!(i64::from(descend(&graph, 1)[result]), expected, "{graph:?}");
        assert!(graph.assignments().all(|(_, expr)| terms(expr) <= MAX_TERMS));
        let mut printed = graph.declarations_of(&graph.blocks()[0]);
        printed.extend(inputs.iter().map(|&(var, value)| (graph.property(var), value.to_string())));
        assert_eq!(calc::property("--result", &printed), expected as f32, "{printed:?}");
    }
    assert!(tested > 1400, "only {tested} expressions were in range");
}

#[path = "../../tests/it/support/calc.rs"]
mod calc;
