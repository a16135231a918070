//! WCAG AA contrast of every theme, look and colour scheme, read from the emitted sheet.

use std::collections::BTreeMap;

use csscolorparser::Color;
use itertools::iproduct;

use crate::support::built::{Built, READABLE};
use crate::support::sheet::{self, Rule};

const TEXT: f32 = 4.5;
const SHAPE: f32 = 3.0;

fn over(top: &Color, below: &Color) -> Color {
    let mix = |above: f32, under: f32| above * top.a + under * (1.0 - top.a);
    Color::new(mix(top.r, below.r), mix(top.g, below.g), mix(top.b, below.b), 1.0)
}

fn ratio(top: &Color, below: &Color) -> f32 {
    let luminance = |color: &Color| {
        let [red, green, blue, _] = color.to_linear_rgba();
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let (one, other) = (luminance(&over(top, below)), luminance(below));
    one.max(other) / one.min(other)
}

struct Scheme<'a> {
    rules: &'a [Rule],
    properties: BTreeMap<&'a str, &'a str>,
}

impl<'a> Scheme<'a> {
    fn new(rules: &'a [Rule], is_dark: bool) -> Self {
        let applies = |rule: &&Rule| rule.within.iter().all(|query| is_dark && query.contains("scheme: dark"));
        let declarations =
            rules.iter().filter(|rule| rule.head == ":root").filter(applies).flat_map(|it| &it.declarations);
        Self { rules, properties: declarations.map(|it| (&*it.name, &*it.value)).collect() }
    }

    fn property(&self, name: &str) -> Color {
        self.properties.get(name).unwrap_or_else(|| panic!("the sheet sets no {name}")).parse().unwrap()
    }

    /// The last colour that a property is given for a selector with all these parts.
    fn drawn(&self, parts: &[&str], property: &str) -> Option<Color> {
        let is_meant = |rule: &&Rule| rule.within.is_empty() && parts.iter().all(|part| rule.head.contains(part));
        self.rules.iter().rev().filter(is_meant).find_map(|rule| {
            let last = rule.value(property)?.rsplit(' ').next()?;
            last.strip_prefix("var(")
                .map_or_else(|| last.parse().ok(), |name| Some(self.property(name.trim_end_matches(')'))))
        })
    }

    /// Each thing that must stand out, with its contrast and the least that it may have.
    fn contrasts(&self, look: &str, pieces_are_text: bool) -> Vec<(String, f32, f32)> {
        let [page, board] = ["--page", "--board"].map(|name| self.property(name));
        let on_board: &[(&str, f32)] = match look {
            "stones" => &[("--coordinates", TEXT), ("--line", SHAPE)],
            "surakarta" => &[("--outer", SHAPE), ("--inner", SHAPE), ("--line", SHAPE)],
            _ => &[],
        };
        let on_board = on_board.iter().map(|&(name, least)| (name, &board, least));
        let measure =
            |(name, below, least): (&str, &Color, f32)| (name.into(), ratio(&self.property(name), below), least);
        let mut found: Vec<(String, f32, f32)> =
            [("--ink", &page, TEXT), ("--accent", &page, TEXT)].into_iter().chain(on_board).map(measure).collect();
        let highlight = self.drawn(&["[data-mark]"], "outline").expect("the winning line has an outline");
        found.push(("the highlight".into(), ratio(&highlight, &board), SHAPE));
        // A disc fills a hole in the frame, through which the page shows.
        let below = if look == "discs" { &page } else { &board };
        for side in ["x", "o"] {
            let (fill, piece) = (self.property(&format!("--{side}")), format!("[data-mark={side}]"));
            if pieces_are_text {
                found.push((piece, ratio(&fill, below), TEXT));
                continue;
            }
            let border = self.drawn(&[&piece, "::before"], "border").map(|border| over(&border, &fill));
            let edge = self.drawn(&[&piece, "::after"], "box-shadow").filter(|_| look == "stones");
            let best = [Some(fill), border, edge].iter().flatten().map(|it| ratio(it, below)).fold(0.0, f32::max);
            found.push((piece, best, SHAPE));
        }
        found
    }
}

#[test]
fn the_ratio_is_that_of_wcag() {
    let of = |top: &str, below: &str| ratio(&top.parse().unwrap(), &below.parse().unwrap());
    assert!((of("black", "white") - 21.0).abs() < 0.01);
    assert!(of("#767676", "white") > TEXT && of("#777", "white") < TEXT);
}

#[test]
fn a_users_colour_is_lightened_only_where_a_dark_board_would_swallow_it() {
    for (theme, dark) in iproduct!(["paper", "neon"], ["#2e317c", "#863020", "#000000", "#0000ff"]) {
        let file = format!("theme = {{ name = '{theme}', colors = {{ x = '{dark}', o = '#ffd700' }} }}");
        let rules = sheet::parse(&Built::new(&file).text(&READABLE).css);
        let [by_day, by_night] = [false, true].map(|is_dark| Scheme::new(&rules, is_dark));
        assert_eq!([by_day.properties["--x"], by_night.properties["--o"]], [dark, "#ffd700"]);
        let contrast = ratio(&by_night.property("--x"), &by_night.property("--board"));
        assert!((TEXT..TEXT + 1.0).contains(&contrast), "{dark} in {theme} has {contrast}");
    }
}

#[test]
fn every_theme_meets_wcag_aa() {
    let mut faults = Vec::new();
    let looks = ["marks", "stones", "discs", "surakarta"];
    for (theme, look, marks) in iproduct!(["paper", "wood", "neon"], looks, ["", "theme.marks = ['A', 'あ']"]) {
        let game = match look {
            "surakarta" => "extends = 'surakarta'".into(),
            _ => format!("encoding = 'circuit'\nboard = {{ rows = 9, columns = 9 }}\ntheme.pieces = '{look}'"),
        };
        let file =
            format!("{game}\n{marks}\ntheme.name = '{theme}'\nplay = {{ opponents = ['friend'], max-moves = 2 }}");
        let rules = sheet::parse(&Built::new(&file).text(&READABLE).css);
        for scheme in ["light", "dark"] {
            let contrasts = Scheme::new(&rules, scheme == "dark").contrasts(look, !marks.is_empty());
            let faint = contrasts.into_iter().filter(|(_, ratio, least)| ratio < least);
            faults.extend(faint.map(|(what, ratio, least)| {
                format!("{theme}, {look}, {scheme} {marks}: {what} has {ratio:.2} of {least}")
            }));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[should_panic(expected = "the sheet sets no --coordinates")]
fn a_missing_colour_is_not_passed_over() {
    let css = Built::new("theme.pieces = 'stones'\nplay.opponents = ['friend']").text(&READABLE).css;
    Scheme::new(&sheet::parse(&css.replace("--coordinates:", "--other:")), false).contrasts("stones", false);
}
