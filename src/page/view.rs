//! Everything that the templates ask about a game.

use std::ops::Deref;

use askama::Template;
use base64::Engine;
use itertools::Itertools;

use super::geometry::Geometry;
use super::markup::Markup;
use super::{BASE64, Form, Format, Head, Palette, text};
use crate::css;
use crate::encode::circuit::{CircuitRules, Machine, Ply};
use crate::encode::selectors::SelectorRules;
use crate::encode::{Encoding, Logic};
use crate::game::{BySide, Cell, Game, Grid, LineRules, Side, Square};
use crate::spec::{First, Opponent, Pieces, Play, Spec, ThemeName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Marks,
    Stones,
    Discs,
    Surakarta,
}

impl Look {
    pub fn of(spec: &Spec) -> Look {
        match (&spec.game, spec.theme.pieces) {
            (Game::Surakarta(_), _) => Look::Surakarta,
            (_, Pieces::Marks) => Look::Marks,
            (_, Pieces::Stones) => Look::Stones,
            (_, Pieces::Discs) => Look::Discs,
        }
    }

    fn on_crossings(&self) -> bool {
        matches!(self, Look::Stones | Look::Surakarta)
    }

    /// The gap round a piece and its width, in cells.
    fn piece_size(&self) -> (&'static str, &'static str) {
        match self {
            Look::Stones => (".03", ".94"),
            Look::Surakarta => (".15", ".7"),
            Look::Marks | Look::Discs => (".08", ".84"),
        }
    }
}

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

struct CellView {
    name: String,
    square: Square,
    /// A class for a cell that is drawn differently.
    kind: Option<&'static str>,
}

impl CellView {
    fn is_free(&self) -> bool {
        self.square == Square::Empty
    }

    fn holds(&self, side: Side) -> bool {
        self.square == Square::Mark(side)
    }
}

/// A template that sees the whole [`View`] beside fields of its own.
macro_rules! template {
    ($name:ident, $path:literal, { $($field:ident: $type:ty),* }) => {
        #[derive(Template)]
        #[template(path = $path)]
        struct $name<'a> {
            view: &'a View<'a>,
            $($field: $type),*
        }

        impl<'a> Deref for $name<'a> {
            type Target = View<'a>;

            fn deref(&self) -> &View<'a> {
                self.view
            }
        }
    };
}

template!(SelectorsHtml, "selectors.html", {});
template!(SelectorsCss, "css/selectors.css", { rules: SelectorRules });
template!(CircuitHtml, "circuit.html", { machine: &'a Machine, plies: Vec<Ply>, markup: Markup });
template!(CircuitCss, "css/circuit.css", { machine: &'a Machine, rules: CircuitRules });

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
            has_settings: play.opponents.len() > 1 || play.first == First::Choose,
            has_dialog: match &logic.encoding {
                Encoding::Selectors(selectors) => selectors.has_dialog(),
                Encoding::Circuit(machine) => machine.seeds() > 0,
            },
        }
    }

    pub(super) fn head(&self) -> Head {
        Head::new(&self.spec.language, &self.spec.title, &self.description())
    }

    pub(super) fn html(&self) -> String {
        match &self.logic.encoding {
            Encoding::Selectors(_) => text(&SelectorsHtml { view: self }),
            Encoding::Circuit(machine) => text(&CircuitHtml {
                view: self,
                machine,
                plies: machine.plies(),
                markup: Markup::new(self.spec, machine),
            }),
        }
    }

    /// The sheet with its comments, before any minifying or scoping.
    pub fn css(&self) -> String {
        match &self.logic.encoding {
            Encoding::Selectors(selectors) => {
                text(&SelectorsCss { view: self, rules: SelectorRules::new(selectors, self.minify) })
            }
            Encoding::Circuit(machine) => text(&CircuitCss { view: self, machine, rules: CircuitRules::new(machine) }),
        }
    }

    fn text(&self, key: &str) -> String {
        let limit = match &self.logic.encoding {
            Encoding::Circuit(machine) => machine.limit(),
            Encoding::Selectors(_) => self.spec.game.longest().unwrap_or_default(),
        };
        self.spec.text.get(key).replace("{moves}", &limit.to_string())
    }

    fn side_name(&self, side: Side) -> String {
        self.text(&side.to_string())
    }

    fn turn_text(&self, side: Side) -> String {
        self.text(&format!("turn-{side}"))
    }

    /// A message that something will follow, as a CSS string.
    fn spaced_text(&self, key: &str) -> String {
        css::string(&format!("{} ", self.text(key)))
    }

    fn played_text(&self, side: Side) -> String {
        self.spaced_text(&format!("played-{side}"))
    }

    pub(super) fn description(&self) -> String {
        let Some(rules) = self.rules() else { return self.text("goal-surakarta") };
        let goal =
            format!("goal{}{}", if rules.misere { "-misere" } else { "" }, if rules.exact { "-exact" } else { "" });
        let is_cut_short = matches!(&self.logic.encoding, Encoding::Circuit(machine) if Some(machine.limit()) < self.spec.game.longest());
        let keys = [Some(goal.as_str()), rules.wrap.then_some("goal-wrap"), is_cut_short.then_some("limit")];
        keys.into_iter().flatten().map(|key| self.text(key)).filter(|text| !text.is_empty()).join(" ")
    }

    fn rules(&self) -> Option<LineRules> {
        if let Game::Line(game) = &self.spec.game { Some(game.rules) } else { None }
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
        self.spec.game.start_board().count(Square::Hole) > 0
    }

    fn has_start_marks(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.spec.game.start_board().count(Square::Mark(side)) > 0)
    }

    fn offers(&self, opponent: Opponent) -> bool {
        self.play.opponents.contains(&opponent)
    }

    fn has_computer(&self) -> bool {
        self.play.opponents[0] <= Opponent::Hard
    }

    fn uses_chance(&self) -> bool {
        self.play.opponents[0] <= Opponent::Medium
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

    fn cells(&self) -> Vec<CellView> {
        let view = |cell: Cell| {
            let square = self.spec.game.start_board()[cell];
            let kind = if square == Square::Hole { Some("hole") } else { self.is_star(cell).then_some("star") };
            CellView { name: self.grid.name(cell), square, kind }
        };
        self.grid.cells().map(view).collect()
    }

    /// A go board's dots: near each corner, at the centre, and on a big board halfway along each side.
    fn is_star(&self, cell: Cell) -> bool {
        let Grid { rows, columns } = self.grid;
        let inset = if rows.min(columns) >= 13 { 3 } else { 2 };
        let place = |at: i32, size: i32| (at == inset || at == size - 1 - inset, 2 * at == size - 1);
        let ((near_row, middle_row), (near_column, middle_column)) =
            (place(self.grid.row(cell), rows), place(self.grid.column(cell), columns));
        let on_a_side = rows.min(columns) >= 19 && (near_row && middle_column || middle_row && near_column);
        self.look == Look::Stones
            && rows.min(columns) >= 9
            && (near_row && near_column || middle_row && middle_column || on_a_side)
    }

    /// The selector of whatever draws a side's piece: its marks, and its controls under the pointer.
    fn piece(&self, side: &str) -> String {
        match (self.is_circuit(), self.look) {
            (false, _) => format!(".{side}"),
            (true, Look::Surakarta) => format!("[data-mark={side}]"),
            (true, _) => format!(":is([data-mark={side}], .pick.{side} > input:hover)"),
        }
    }

    fn hovered(&self) -> &'static str {
        if self.is_circuit() { "fieldset.pick > input:hover:not(:checked)" } else { ":is(.x, .o):hover" }
    }

    fn custom_marks(&self) -> Option<BySide<String>> {
        self.spec.theme.marks.as_ref().map(|marks| BySide::from_fn(|side| css::string(&marks[side])))
    }

    /// The font size, in cells, at which the longer custom mark fits.
    fn mark_size(&self) -> String {
        let width = |mark: &String| unicode_width::UnicodeWidthStr::width(mark.as_str());
        let widest = self.spec.theme.marks.iter().flat_map(|marks| [&marks.x, &marks.o]).map(width).max().unwrap_or(1);
        format!(".{:02}", (130 / widest.max(1)).clamp(4, 62))
    }
}

impl Head {
    pub(super) fn new(language: &str, title: &str, description: &str) -> Self {
        const RIGHT_TO_LEFT: [&str; 14] =
            ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi", "arab", "hebr", "thaa", "nkoo"];
        let tag = language.to_ascii_lowercase();
        // A script subtag, when there is one, outranks the language.
        let decisive = tag.split('-').skip(1).find(|part| part.len() == 4).or_else(|| tag.split('-').next());
        let right_to_left = decisive.is_some_and(|part| RIGHT_TO_LEFT.contains(&part));
        Self { language: language.into(), right_to_left, title: title.into(), description: description.into() }
    }
}
