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

    /// From the selector of each seat's pieces, that of the pieces that have each side's shape.
    pub(super) fn shapes(&self, pieces: &BySide<String>) -> BySide<String> {
        BySide::from_fn(|side| match self.seating.selector() {
            None => pieces[side].clone(),
            Some(swapped) => {
                let swapped = format!("{swapped}, {swapped} *");
                format!(":is({}:where(:not({swapped})), {}:where({swapped}))", pieces[side], pieces[!side])
            }
        })
    }

    /// The selector of the marks that are drawn as an O.
    pub(super) fn round_marks(&self) -> String {
        self.shapes(&BySide::from_fn(|side| format!("[data-mark={side}]"))).o
    }
}
