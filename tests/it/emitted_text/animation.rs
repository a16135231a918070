//! The `animation` shorthand, as far as logic uses it: which keyframes are in effect while the page waits.

use cssparser::{Parser, Token};

use crate::support::sheet;

/// The names of the animations that run for as long as anyone would wait, or are paused inside their keyframes.
pub fn in_effect(value: &str) -> Vec<String> {
    let animations = Parser::new(value).parse_comma_separated(|input| Ok::<_, cssparser::ParseError<()>>(one(input)));
    animations.unwrap().into_iter().flatten().collect()
}

fn one(input: &mut Parser<'_>) -> Option<String> {
    /// The pause that absorbs a double-click is over before the next move.
    const MOMENT: f32 = 0.3;
    const PATIENCE: f32 = 3600.0;
    let (mut name, mut times, mut count, mut paused) = (None, Vec::new(), 1.0, false);
    while !input.is_exhausted() {
        match input.try_parse(Parser::expect_ident_cloned).as_deref() {
            Ok("linear") => {}
            Ok("infinite") => count = f32::INFINITY,
            Ok("paused") => paused = true,
            Ok(word) => assert_eq!(name.replace(word.to_owned()), None, "`{word}` is not understood"),
            Err(_) => match term(input) {
                Amount { value, is_time: true } => times.push(value),
                Amount { value, .. } => count = value.max(0.0),
            },
        }
    }
    let (length, elapsed) = (times[0] * count, -times.get(1).unwrap_or(&0.0));
    let left = length - elapsed;
    assert!(paused || left <= MOMENT || left > PATIENCE, "{name:?} stops after {left} s");
    name.filter(|_| left > if paused { 0.0 } else { MOMENT } && (elapsed >= 0.0 || !paused))
}

#[derive(Clone, Copy)]
struct Amount {
    value: f32,
    is_time: bool,
}

fn term(input: &mut Parser<'_>) -> Amount {
    let extreme = |input: &mut Parser<'_>, pick: fn(f32, f32) -> f32| {
        sheet::nested(input, |inner| {
            let mut best = sum(inner);
            while inner.expect_comma().is_ok() {
                best.value = pick(best.value, sum(inner).value);
            }
            best
        })
    };
    match input.next().unwrap().clone() {
        Token::Number { value, .. } => Amount { value, is_time: false },
        Token::Dimension { value, unit, .. } if &*unit == "s" => Amount { value, is_time: true },
        Token::Dimension { value, unit, .. } if &*unit == "ms" => Amount { value: value / 1000.0, is_time: true },
        Token::ParenthesisBlock => sheet::nested(input, sum),
        Token::Function(name) if &*name == "calc" => sheet::nested(input, sum),
        Token::Function(name) if &*name == "min" => extreme(input, f32::min),
        Token::Function(name) if &*name == "max" => extreme(input, f32::max),
        other => panic!("{other:?} is not understood"),
    }
}

fn sum(input: &mut Parser<'_>) -> Amount {
    let mut total = product(input);
    while let Some((_, sign)) = [('+', 1.0), ('-', -1.0)].into_iter().find(|&(operator, _)| takes(input, operator)) {
        let next = product(input);
        assert_eq!(total.is_time, next.is_time, "a time and a number cannot be added");
        total.value += sign * next.value;
    }
    total
}

fn product(input: &mut Parser<'_>) -> Amount {
    let mut total = term(input);
    while takes(input, '*') {
        let next = term(input);
        total = Amount { value: total.value * next.value, is_time: total.is_time || next.is_time };
    }
    total
}

fn takes(input: &mut Parser<'_>, operator: char) -> bool {
    input.try_parse(|input| input.expect_delim(operator)).is_ok()
}
