//! The page's messages, with their placeholders filled.

use itertools::Itertools;

use super::View;
use crate::css;
use crate::encode::Encoding;
use crate::game::Side;
use crate::page::room::{Room, Words};
use crate::spec::Opponent;

pub(super) const STATUSES: [&str; 5] = ["turn-x", "turn-o", "won-x", "won-o", "draw"];

impl View<'_> {
    pub(super) fn text(&self, key: &str) -> String {
        let limit = match &self.logic.encoding {
            Encoding::Circuit(machine) => machine.limit(),
            Encoding::Selectors(_) => self.spec.game.longest().unwrap_or_default(),
        };
        self.spec.text.get(key).replace("{moves}", &limit.to_string())
    }

    pub(super) fn side_name(&self, side: Side) -> String {
        self.text(&side.to_string())
    }

    pub(super) fn turn_text(&self, side: Side) -> String {
        self.text(&format!("turn-{side}"))
    }

    /// A message that something will follow, as a CSS string.
    pub(super) fn spaced_text(&self, key: &str) -> String {
        css::string(&format!("{} ", self.text(key)))
    }

    pub(super) fn played_text(&self, side: Side) -> String {
        self.spaced_text(&format!("played-{side}"))
    }

    pub(super) fn room(&self) -> Room {
        let texts = |keys: &[&str]| keys.iter().map(|key| self.text(key)).collect_vec();
        let followed = |keys: &[&str], by: &str| keys.iter().map(|key| format!("{} {by}", self.text(key))).collect();
        let status = texts(&STATUSES);
        let words = match &self.logic.encoding {
            Encoding::Selectors(_) => Words { status, restart: texts(&["restart", "again"]), ..Words::default() },
            Encoding::Circuit(machine) => Words {
                status,
                detail: followed(&["played-x", "played-o"], if machine.moves_pieces() { "a1-a2" } else { "a10" }),
                restart: texts(&["restart"]),
                tally: followed(if machine.moves_pieces() { &["taken-x", "taken-o"] } else { &[] }, "12"),
                undo: texts(&["undo"]),
                forward: texts(if self.play.offers(Opponent::Watch) { &["replay", "next"] } else { &["replay"] }),
            },
        };
        // What look.css leaves of a 320 px screen, and of a post's column on one.
        let width = if self.embedded { 264 } else { 288 };
        Room::new(&words, width, width.min(self.geometry.size) * self.geometry.height_percent / 100)
    }

    pub(super) fn description(&self) -> String {
        let Some(rules) = self.rules() else { return self.text("goal-surakarta") };
        let goal =
            format!("goal{}{}", if rules.misere { "-misere" } else { "" }, if rules.exact { "-exact" } else { "" });
        let is_cut_short = matches!(&self.logic.encoding, Encoding::Circuit(machine) if Some(machine.limit()) < self.spec.game.longest());
        let keys = [Some(goal.as_str()), rules.wrap.then_some("goal-wrap"), is_cut_short.then_some("limit")];
        keys.into_iter().flatten().map(|key| self.text(key)).filter(|text| !text.is_empty()).join(" ")
    }
}
