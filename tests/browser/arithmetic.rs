//! The printed operations give whole numbers exactly, however an engine computes with floats.

use cssttt::internals::gates::{Expr, Graph, Var};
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

fn printed(operation: impl Fn(Expr) -> Expr) -> String {
    let mut graph = Graph::default();
    let [input, result]: [Var; 2] = ["input", "result"].map(|name| graph.state(name, 0));
    graph.assign((), [(result, operation(input.get()))]);
    graph.declarations_of(&graph.blocks()[0]).remove(0).1
}

fn quotients_remainders_and_powers_are_exact(engine: Engine) {
    let mut cases = Vec::new();
    for divisor in (2..=300).chain([996, 997, 1_000, 2_000, 2_744, 10_000, 100_000]) {
        let (quotient, remainder) = (printed(|it| it.quotient(divisor)), printed(|it| it.remainder(divisor)));
        // Rounding goes wrong only at a multiple, or just below one.
        let multiples = [-1, 1, 3, 7, LARGEST_GATE / divisor].map(|times| times * divisor);
        for input in multiples.into_iter().flat_map(|multiple| [multiple - 1, multiple]) {
            cases.push((quotient.clone(), input, input.div_euclid(divisor)));
            cases.push((remainder.clone(), input, input.rem_euclid(divisor)));
        }
    }
    for base in 3..=100_i32 {
        let power = printed(|it| it.power_of(base));
        cases.push((power.clone(), -1, 0));
        cases.extend((0..=LARGEST_GATE.ilog(base)).map(|input| (power.clone(), input as i32, base.pow(input))));
    }
    let browser = browser(engine);
    browser.open("about:blank");
    let results: Vec<i32> = browser.run(EVALUATE, &[json!(cases)]);
    let wrong = cases.iter().zip_eq(results).filter(|((.., expected), result)| expected != result).collect_vec();
    assert!(wrong.is_empty(), "{engine:?}: {wrong:?}");
}
