//! The printed operations give whole numbers exactly, however an engine computes with floats.

use cssttt::internals::gates::{Expr, Graph, Placement, Test};
use itertools::Itertools;
use serde_json::json;

use crate::driver::Engine;
use crate::player::browser;

in_every_engine!(quotients_remainders_and_powers_are_exact);

const LARGEST_GATE: i32 = 999_999;

const EVALUATE: &str = "
    CSS.registerProperty({ name: '--result', syntax: '<integer>', inherits: false, initialValue: 0 });
    return arguments[0].map(([formula, input]) => {
        document.body.style.cssText = `--input: ${input}; --result: ${formula}`;
        return Number(getComputedStyle(document.body).getPropertyValue('--result'));
    })";

/// The one element that there is.
#[derive(PartialEq)]
struct Body;

impl Placement for Body {
    fn tests(&self) -> &[Test] {
        &[]
    }

    fn can_meet(&self, _: &Self) -> bool {
        true
    }

    fn between(&self) -> Self {
        Body
    }
}

/// A case: the operation as a finished graph prints it for this input, the input, and the right result.
fn case(input: i32, operation: impl Fn(Expr) -> Expr, expected: i32) -> (String, i32, i32) {
    let mut graph = Graph::default();
    let (operand, result) = (graph.state("input", input), graph.local("result", 0));
    graph.assign(Body, [(result, operation(operand.get()))]);
    graph.expose(result);
    graph.finish_within(usize::MAX).unwrap();
    (graph.declarations_of(&graph.blocks()[0]).remove(0).1, input, expected)
}

fn quotients_remainders_and_powers_are_exact(engine: Engine) {
    let mut cases = Vec::new();
    for divisor in (2..=300).chain([996, 997, 1_000, 2_000, 2_744, 10_000, 100_000]) {
        // Rounding goes wrong only at a multiple, or just below one.
        let multiples = [-1, 1, 3, 7, LARGEST_GATE / divisor].map(|times| times * divisor);
        for input in multiples.into_iter().flat_map(|multiple| [multiple - 1, multiple]) {
            cases.push(case(input, |it| it.quotient(divisor), input.div_euclid(divisor)));
            cases.push(case(input, |it| it.remainder(divisor), input.rem_euclid(divisor)));
        }
    }
    for base in 3..=100_i32 {
        let power = |input: i32| case(input, |it| it.power_of(base), u32::try_from(input).map_or(0, |it| base.pow(it)));
        cases.extend((-1..=LARGEST_GATE.ilog(base) as i32).map(power));
    }
    let browser = browser(engine);
    browser.open("about:blank");
    let results: Vec<i32> = browser.run(EVALUATE, &[json!(cases)]);
    let wrong = cases.iter().zip_eq(results).filter(|((.., expected), result)| expected != result).collect_vec();
    assert!(wrong.is_empty(), "{engine:?}: {wrong:?}");
}
