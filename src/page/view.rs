//! Everything that the templates ask about a game.

mod cells;
mod claim;
mod templates;
mod wording;

use base64::Engine;

use super::geometry::Geometry;
use super::{BASE64, CustomMarks, Form, Format, Head, Look, Palette};
use crate::css;
use crate::encode::circuit::Grouping;
use crate::encode::{Encoding, Logic};
use crate::game::{Grid, LineRules, Side, Square};
use crate::spec::{First, Opponent, Play, Spec};

pub struct View<'a> {
    spec: &'a Spec,
    logic: &'a Logic,
    play: &'a Play,
    minify: bool,
    grid: Grid,
    look: Look,
    palette: Palette,
    geometry: Geometry,
    embedded: bool,
    /// What every id starts with.
    prefix: String,
    heading: &'static str,
    /// The background image's address, as a CSS string.
    background: Option<String>,
    has_settings: bool,
    has_dialog: bool,
}

impl<'a> View<'a> {
    pub fn new(spec: &'a Spec, logic: &'a Logic, format: &Format) -> Self {
        let (grid, look, play) = (spec.game.grid(), Look::of(spec), &logic.play);
        let embedded = matches!(format.form, Form::Embed(_));
        let background = spec.theme.background.as_ref().map(|asset| match format.form {
            Form::Linked => css::string(&asset.file_name),
            _ => css::string(&format!("data:{};base64,{}", asset.media_type, BASE64.encode(&asset.bytes))),
        });
        Self {
            spec,
            logic,
            play,
            minify: format.minify,
            grid,
            look,
            palette: Palette::new(&spec.theme, look),
            geometry: Geometry::new(look, grid),
            embedded,
            prefix: if let Form::Embed(id) = &format.form { format!("{id}-") } else { String::new() },
            heading: if embedded { "h2" } else { "h1" },
            background,
            has_settings: play.has_settings(),
            has_dialog: match &logic.encoding {
                Encoding::Selectors(selectors) => selectors.has_dialog(),
                Encoding::Circuit(machine) => machine.seeds() > 0,
            },
        }
    }

    pub(super) fn head(&self) -> Head {
        Head::new(&self.spec.language, &self.spec.title, &self.description())
    }

    fn rules(&self) -> Option<LineRules> {
        self.spec.game.as_line().map(|game| game.rules)
    }

    fn has_gravity(&self) -> bool {
        self.rules().is_some_and(|rules| rules.gravity)
    }

    fn wraps(&self) -> bool {
        self.rules().is_some_and(|rules| rules.wrap)
    }

    fn line_length(&self) -> usize {
        self.rules().map_or(0, |rules| rules.length)
    }

    fn has_holes(&self) -> bool {
        self.spec.game.start.count(Square::Hole) > 0
    }

    fn has_start_marks(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.spec.game.start.count(Square::Mark(side)) > 0)
    }

    fn has_computer(&self) -> bool {
        self.play.opponents[0] <= Opponent::Hard
    }

    fn chooses_first(&self) -> bool {
        self.play.first == First::Choose
    }

    fn is_circuit(&self) -> bool {
        matches!(self.logic.encoding, Encoding::Circuit(_))
    }

    /// The inputs that a label in the dialog stands for.
    fn setting_ids(&self) -> Vec<String> {
        let opponents = self.play.opponents.iter().filter(|_| self.play.opponents.len() > 1).map(Opponent::to_string);
        let others = [self.chooses_first().then_some("first-o"), (!self.is_circuit()).then_some("start")];
        opponents.chain(others.into_iter().flatten().map(String::from)).collect()
    }

    /// The selector of whatever draws a side's piece: its marks, and its controls under the pointer.
    fn piece(&self, side: &str) -> String {
        match (self.is_circuit(), self.look) {
            (false, _) => format!(".{side}"),
            (true, Look::Surakarta) => format!("[data-mark={side}]"),
            (true, _) => format!(":is([data-mark={side}], .pick.{side} {}> input:hover)", self.step_to_cells()),
        }
    }

    fn hovered(&self) -> String {
        match self.is_circuit() {
            true => format!("fieldset.pick {}> input:hover:not(:checked)", self.step_to_cells()),
            false => ":is(.x, .o):hover".into(),
        }
    }

    /// The step of a selector from a ply's fieldset to the parent of its inputs, if they are not its own children.
    fn step_to_cells(&self) -> &'static str {
        match &self.logic.encoding {
            Encoding::Circuit(machine) if machine.grouping() != Grouping::Loose => "> .cells ",
            _ => "",
        }
    }

    fn custom_marks(&self) -> Option<CustomMarks> {
        CustomMarks::of(&self.spec.theme)
    }
}
