//! Works out CSS calculations from their text, in 32-bit floats as Firefox does, and with WebKit's slips in division
//! and remainders. It shares no code with the printer.

use cssparser::{ParseError, Parser, Token};

/// The value of a custom property, among declarations that hold every property that it reads.
#[allow(dead_code, reason = "two test binaries include this file")]
pub fn property(name: &str, declarations: &[(String, String)]) -> f32 {
    let (_, text) = declarations.iter().find(|(declared, _)| declared == name).expect("a declared property");
    value(text, &mut |name| Some(property(name, declarations)))
}

/// `read` gives the value of a custom property, if it has one.
pub fn value(text: &str, read: &mut dyn FnMut(&str) -> Option<f32>) -> f32 {
    let mut parser = Parser::new(text);
    let value = term(&mut parser, read);
    assert!(parser.is_exhausted(), "`{text}` is more than one value");
    value
}

fn sum(parser: &mut Parser<'_>, read: &mut dyn FnMut(&str) -> Option<f32>) -> f32 {
    let (mut total, mut product, mut terms) = (0.0, term(parser, read), 1);
    while let Ok(operator) = parser.try_parse(|parser| match parser.next() {
        Ok(&Token::Delim(operator)) => Ok(operator),
        _ => Err(()),
    }) {
        let next = term(parser, read);
        (total, product) = match operator {
            '+' => (total + product, next),
            '-' => (total + product, -next),
            '*' => (total, product * next),
            '/' => (total, product * next.recip()),
            _ => panic!("`{operator}` is no operator"),
        };
        terms += 1;
    }
    // One more than CSS guarantees, for the 0 that heads a sum of negative terms.
    assert!(terms <= 33, "a calculation has {terms} terms");
    total + product
}

fn term(parser: &mut Parser<'_>, read: &mut dyn FnMut(&str) -> Option<f32>) -> f32 {
    let name = match parser.next().expect("a term").clone() {
        Token::Number { value, .. } => return value,
        Token::ParenthesisBlock => "calc".into(),
        Token::Function(name) => name,
        other => panic!("{other:?} is no term"),
    };
    parser.parse_nested_block(|inner| Ok::<_, ParseError<()>>(function(&name, inner, read))).expect("a whole function")
}

fn function(name: &str, parser: &mut Parser<'_>, read: &mut dyn FnMut(&str) -> Option<f32>) -> f32 {
    if name == "var" {
        let property = parser.expect_ident_cloned().expect("a property");
        let fallback = parser.try_parse(Parser::expect_comma).is_ok().then(|| term(parser, read));
        return read(&property).or(fallback).unwrap_or_else(|| panic!("{property} has no value"));
    }
    let down =
        parser.try_parse(|parser| parser.expect_ident_matching("down").and_then(|()| parser.expect_comma())).is_ok();
    let mut arguments = vec![sum(parser, read)];
    while parser.try_parse(Parser::expect_comma).is_ok() {
        arguments.push(sum(parser, read));
    }
    assert!(arguments.len() <= 32, "{name}() has {} arguments", arguments.len());
    match (name, &arguments[..]) {
        ("calc", &[value]) => value,
        ("min", _) => arguments.into_iter().fold(f32::MAX, f32::min),
        ("max", _) => arguments.into_iter().fold(f32::MIN, f32::max),
        ("clamp", &[low, value, high]) => value.min(high).max(low),
        ("mod", &[value, divisor]) => value % divisor + if value < 0.0 { divisor } else { 0.0 },
        ("pow", &[base, power]) => base.powf(power),
        ("round", &[value, step]) => (value / step + if down { 0.0 } else { 0.5 }).floor() * step,
        _ => panic!("{name}({arguments:?}) is not a function that gates use"),
    }
}
