//! Keeps a user's colour readable on a dark board.

use csscolorparser::Color;

/// WCAG AA, for text. Marks may be text.
const LEAST_CONTRAST: f32 = 4.5;

/// `color`, or if that is too faint on `board`, the darkest tint of its hue that is not.
pub fn lightened(color: &str, board: &str) -> String {
    let [given, board] = [color, board].map(|text| text.parse::<Color>().expect("colours were checked on reading"));
    let stands_out = |color: &Color| brightness(color) >= LEAST_CONTRAST * brightness(&board);
    if stands_out(&given) {
        return color.into();
    }
    let [hue, saturation, _, alpha] = given.to_hsla();
    let mut tints = (0..=50_u8).map(|step| Color::from_hsla(hue, saturation, f32::from(step) / 50.0, alpha));
    tints.find(stands_out).map_or_else(|| color.into(), |tint| tint.to_css_hex().to_string())
}

/// Relative luminance, plus the 0.05 that WCAG's ratio adds.
fn brightness(color: &Color) -> f32 {
    // A cubic within 0.002 of sRGB's curve, since `powf` can differ between machines.
    let linear = |channel: f32| channel * (channel * (channel * 0.3053 + 0.6822) + 0.0125);
    0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b) + 0.05
}
