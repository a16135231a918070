//! Names and shapes that follow the seats, on a page whose switch makes them trade sides.

use itertools::Itertools;

use super::View;
use crate::css;
use crate::game::{BySide, Side};

impl View<'_> {
    /// Whether the set-up's switch makes the seats trade sides.
    pub(super) fn can_swap(&self) -> bool {
        self.seating.varies()
    }

    /// What a side is called, whoever plays it, as a CSS string.
    pub(super) fn side_name(&self, side: Side) -> String {
        css::string(self.spec.text.get(&side.to_string()))
    }

    /// A text of `seated` as its runs of plain words, each with the seat whose name follows it.
    pub(super) fn runs<'t>(&self, mut text: &'t str) -> Vec<(&'t str, Option<Side>)> {
        let mut runs = Vec::new();
        let first = |text: &str| {
            Side::BOTH.into_iter().filter_map(|seat| Some((text.find(&format!("{{{seat}}}"))?, seat))).min()
        };
        while let Some((at, seat)) = first(text).filter(|_| self.can_swap()) {
            runs.push((&text[..at], Some(seat)));
            text = &text[at + "{x}".len()..];
        }
        runs.push((text, None));
        runs
    }

    /// A text as a value of `content`.
    pub(super) fn quoted(&self, text: impl AsRef<str>) -> String {
        let runs = self.runs(text.as_ref());
        let parts = runs.iter().flat_map(|&(words, seat)| {
            let words = (!words.is_empty() || runs.len() == 1).then(|| css::string(words));
            words.into_iter().chain(seat.map(|seat| format!("var(--name-{seat})")))
        });
        parts.format(" ").to_string()
    }

    /// The same for a message that something will follow.
    pub(super) fn spaced(&self, text: impl AsRef<str>) -> String {
        self.quoted(format!("{} ", text.as_ref()))
    }

    /// The rules that `draw` writes for the selectors of each side's shape, given those of each seat's pieces.
    fn by_shape(&self, pieces: &BySide<String>, draw: impl Fn(BySide<String>) -> String) -> String {
        match self.seating.selector() {
            None => draw(pieces.clone()),
            // A log is too deep to look up from each piece for the switch.
            Some(_) if self.is_circuit() => {
                let seatings = [pieces.clone(), BySide::from_fn(|side| pieces[!side].clone())].into_iter().enumerate();
                seatings
                    .map(|(swapped, it)| format!("@container seating style(--swapped: {swapped}) {{\n{}\n}}", draw(it)))
                    .join("\n")
            }
            Some(swapped) => draw(BySide::from_fn(|side| {
                let swapped = format!("{swapped}, {swapped} *");
                format!(":is({}:where(:not({swapped})), {}:where({swapped}))", pieces[side], pieces[!side])
            })),
        }
    }

    pub(super) fn pieces_css(&self, pieces: &BySide<String>) -> String {
        if self.art.figures.is_some() {
            return self.art.pieces_css(pieces.clone()) + &self.paints(pieces);
        }
        self.by_shape(pieces, |shapes| self.art.shaped_pieces_css(pieces.clone(), shapes))
    }

    /// The pictures of named pieces, which follow the sides as colours do.
    fn paints(&self, pieces: &BySide<String>) -> String {
        let paints = || format!("\n{}", self.by_shape(pieces, |shapes| self.art.paints(&shapes)));
        if self.spec.theme.images.is_empty() { String::new() } else { paints() }
    }

    /// The same for the choices of a promotion by `seat`.
    pub(super) fn chooser_paints(&self, seat: Side) -> String {
        self.paints(&BySide::from_fn(|side| if side == seat { "[data-promote]".into() } else { String::new() }))
    }

    /// A rule for the stroke of each mark that is drawn as an O.
    pub(super) fn for_round_marks(&self, declaration: &str) -> String {
        let marks = BySide::from_fn(|side| format!("[data-mark={side}]"));
        self.by_shape(&marks, |shapes| format!("{}::before {{ {declaration}; }}", shapes.o))
    }
}
