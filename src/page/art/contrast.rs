//! Keeps the pieces' colours readable, and apart.

use csscolorparser::Color;

/// WCAG AA for text, which marks may be, with a margin for the approximation in [`brightness`].
const LEAST_CONTRAST: f32 = 4.75;
/// Out of 255. Colours that are this close in every channel pass for the same.
const SAME_COLOR: u8 = 16;

/// `color`, or if that is too faint on `ground`, the nearest tint or shade of its hue that is not.
pub fn legible(color: &str, ground: &str) -> String {
    let [given, ground] = [color, ground].map(parse);
    let stands_out = |color: &Color| {
        let (one, other) = (brightness(color), brightness(&ground));
        one.max(other) >= LEAST_CONTRAST * one.min(other)
    };
    if stands_out(&given) {
        return color.into();
    }
    let [hue, saturation, lightness, alpha] = given.to_hsla();
    let steps = (0..=50_u8).map(|step| f32::from(step) / 50.0);
    let shade = |lightness: f32| Color::from_hsla(hue, saturation, lightness, alpha);
    let nearest = steps
        .filter(|&step| stands_out(&shade(step)))
        .min_by(|one, other| (one - lightness).abs().total_cmp(&(other - lightness).abs()));
    nearest.map_or_else(|| color.into(), |step| shade(step).to_css_hex().to_string())
}

/// Whether white stands out on it more than black does.
pub fn is_dark(color: &str) -> bool {
    let [color, black, white] = [color, "#000", "#fff"].map(|color| brightness(&parse(color)));
    white / color > color / black
}

pub fn look_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|color| parse(color).to_rgba8());
    one.into_iter().zip(other).all(|(one, other)| one.abs_diff(other) <= SAME_COLOR)
}

fn parse(color: &str) -> Color {
    color.parse().expect("colours were checked on reading")
}

/// Relative luminance, plus the 0.05 that WCAG's ratio adds.
fn brightness(color: &Color) -> f32 {
    // A cubic within 0.002 of sRGB's curve, since `powf` can differ between machines.
    let linear = |channel: f32| channel * (channel * (channel * 0.3053 + 0.6822) + 0.0125);
    0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b) + 0.05
}
