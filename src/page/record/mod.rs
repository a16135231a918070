//! The page of a record, or of a diagram. Every position is known, so it needs only radios and `:checked ~`.

mod scene;
mod steps;

use std::ops::Deref;

use askama::Template;
use itertools::Itertools;

use super::art::Art;
use super::shell::Shell;
use super::words::Words;
use super::{Content, Form, Head, SitePlace, template, text};
use crate::game::program::Ending;
use crate::game::{BySide, Outcome, Rank, Side, Square};
use crate::spec::{BoardStyle, Drawing, Record, Remark, Spec, ThemeName};
use scene::{Scene, Thing};
use steps::{Entry, Step, Steps};

/// In `--unit`: the least height of the list on a phone, and that of the panel with the status and the buttons too.
const SHORTEST_LIST: usize = 6;
const PANEL_HEIGHT: usize = SHORTEST_LIST + 6;
/// The height of the list in a fragment, which cannot know the screen's, and the most that it takes of a phone.
const LIST_IN_A_POST: usize = 9;
const LONGEST_LIST: usize = 20;
/// In pixels: the greatest width of a diagram within a post, which should leave room for the text about it.
const DIAGRAM_SIZE: usize = 400;
/// Diagrams with different numbers of seeds still share a sheet, which has classes for a multiple of this.
const SEED_CLASSES: usize = 64;

pub struct RecordView<'a> {
    shell: Shell<'a>,
    record: &'a Record,
    words: Words<'a>,
    steps: Steps<'a>,
}

/// An element of the scene.
struct ThingTag {
    class: String,
    /// The piece, if it is one.
    square: Option<Square>,
    /// What a screen reader hears before the name of its cell.
    name: String,
}

template!(RecordHtml, "record/record.html", RecordView, {});
template!(RecordCss, "css/record/record.css", RecordView, {});
template!(DiagramHtml, "record/diagram.html", RecordView, {});
template!(DiagramCss, "css/record/diagram.css", RecordView, {});

impl<'a> Deref for RecordView<'a> {
    type Target = Shell<'a>;

    fn deref(&self) -> &Shell<'a> {
        &self.shell
    }
}

impl Content for RecordView<'_> {
    fn head(&self) -> &Head {
        &self.head
    }

    fn html(&self) -> String {
        if self.record.is_a_diagram() { text(&DiagramHtml { view: self }) } else { text(&RecordHtml { view: self }) }
    }

    fn css(&self) -> String {
        if self.record.is_a_diagram() { text(&DiagramCss { view: self }) } else { text(&RecordCss { view: self }) }
    }
}

impl<'a> RecordView<'a> {
    pub fn new(spec: &'a Spec, record: &'a Record, form: &Form, place: Option<&'a SitePlace>) -> Self {
        let (game, words) = (&spec.game, Words::of(spec));
        // Under gravity, a board has only one way up.
        let turns = game.traits.moves_pieces && !game.traits.is_solitary || record.is_turned;
        let art = Art::new(spec, true, form)
            .turning(turns && !game.terrain.topology.gravity && game.program.sowing.is_none());
        let shell = Shell::new(spec, art, &words.description(), form, place);
        let shell = Shell { panel_height: PANEL_HEIGHT, series: spec.game_name.clone(), ..shell };
        Self { shell, record, words, steps: Steps::new(Scene::new(game), &record.line) }
    }

    fn text(&self, key: &str) -> String {
        self.words.text(key)
    }

    fn piece_selectors(&self) -> BySide<String> {
        BySide::from_fn(|side| format!(":is([data-mark={side}], .piece.{side})"))
    }

    fn things(&self) -> Vec<ThingTag> {
        let (scene, grid) = (&self.steps.scene, self.art.grid);
        let tag = |(number, &thing): (usize, &Thing)| {
            let kind = match thing {
                Thing::Piece(Square::Named(_, letter), _) => Some(format!("to-{}", char::from(letter))),
                Thing::Piece(Square::Shared(_), cell) => cell.map(|cell| grid.name(cell)),
                Thing::Piece(..) => None,
                Thing::Holder(side, _) => Some(format!("piece {side} holder")),
                Thing::Pit(_) => Some("pit".into()),
                Thing::Store(side) => Some(format!("store store-{side}")),
                Thing::From => Some("left".into()),
                Thing::To => Some("reached".into()),
                Thing::Check => Some("check".into()),
            };
            let own = (!self.record.is_a_diagram()).then(|| format!("thing-{number}"));
            let state = self.steps.all[0].frame.get(number).copied().unwrap_or_default();
            let square = if let Thing::Piece(square, _) = thing { Some(square) } else { None };
            let name = square.map(|square| self.name_of(square)).unwrap_or_default();
            ThingTag { class: own.into_iter().chain(kind).chain(scene.classes(state)).join(" "), square, name }
        };
        scene.things.iter().enumerate().map(tag).collect()
    }

    fn name_of(&self, piece: Square) -> String {
        let Some(side) = piece.owner() else { return self.text("piece") };
        let kind = match piece.rank().and_then(|rank| self.spec.game.program.piece(rank)) {
            Some(named) => Some(self.spec.text.piece_name(&named.name)),
            None => (piece.rank() == Some(Rank::King)).then(|| self.text("king")),
        };
        [self.words.name(side)].into_iter().chain(kind).join(" ")
    }

    /// A short record leaves no long list empty. Two moves make a row of two units, and two rows are for remarks.
    fn longest_list(&self) -> usize {
        (self.steps.all.len() + 2 * 2).clamp(SHORTEST_LIST, LONGEST_LIST)
    }

    fn most_seeds(&self) -> usize {
        self.spec.game.tallest_heap().next_multiple_of(SEED_CLASSES)
    }

    /// What step number `step` changes in the scene of the radio before it.
    fn changes(&self, step: &usize) -> Vec<(usize, String)> {
        self.steps.scene.changes(&self.steps.all[step - 1].frame, &self.steps.all[*step].frame)
    }

    fn step(&self, number: &usize) -> &Step<'a> {
        &self.steps.all[*number]
    }

    /// How many steps the game itself has, with its start.
    fn game_steps(&self) -> usize {
        self.record.line.turns.len() + 1
    }

    /// A step's entry in the list: its move with any signs. Those that judge the position stand apart.
    fn entry(&self, step: &usize) -> String {
        let Some(turn) = self.step(step).turn else { return String::new() };
        let signs = turn
            .signs
            .iter()
            .unique()
            .map(|sign| if sign.starts_with(['!', '?']) { sign.to_string() } else { format!(" {sign}") });
        turn.written.clone() + &signs.collect::<String>()
    }

    fn count(&self, step: &usize) -> String {
        self.step(step).turn.map(|turn| turn.count.to_string()).unwrap_or_default()
    }

    /// What a screen reader calls a step.
    fn step_name(&self, step: &usize) -> String {
        match self.step(step).turn {
            Some(turn) => format!("{}, {} {}", turn.count.number, self.words.name(turn.mover), self.entry(step)),
            None => self.text(if *step == 0 { "start-position" } else { "variation" }),
        }
    }

    /// The ids of what a screen reader reads after that: the remark, and at the end the verdict.
    fn described_by(&self, step: &usize) -> String {
        let parts = [("remark", !self.step(step).remark.text.is_empty()), ("verdict", self.outcome(step).is_some())];
        parts.into_iter().filter(|part| part.1).map(|(kind, _)| format!("{}{kind}-{step}", self.prefix)).join(" ")
    }

    /// A draw that nobody claimed is none.
    fn outcome(&self, step: &usize) -> Option<Outcome> {
        match self.step(step) {
            _ if step + 1 == self.game_steps() => self.record.outcome,
            Step { position, next, .. } => position.outcome.filter(|_| next.is_none()),
        }
    }

    /// A step's value of `data-status`, and the side that it speaks of.
    fn status(&self, step: &usize) -> (String, Option<Side>) {
        match (self.outcome(step), self.step(step).position.turn) {
            (None, side) => (format!("turn-{side}"), Some(side)),
            (Some(Outcome::Won(side)), _) => (format!("won-{side}"), Some(side)),
            (Some(_), _) => ("draw".into(), None),
        }
    }

    /// The words of that status. With one player there is no turn to tell of, so they are the move just made.
    fn headline(&self, step: &usize) -> String {
        match self.outcome(step) {
            None if self.spec.game.traits.is_solitary => format!("{} {}", self.count(step), self.entry(step)),
            _ => self.words.status(&self.status(step).0).named,
        }
    }

    /// What stands beside a step's status: why the game ended, or that there is a check.
    fn reason(&self, step: &usize) -> String {
        let Step { position, turn, .. } = self.step(step);
        match (self.outcome(step), turn) {
            (Some(outcome), Some(turn)) if position.outcome == Some(outcome) => {
                self.words.reason_in(position, turn.mover)
            }
            (Some(outcome), _) => self.record.score(outcome).into(),
            (None, _) if self.spec.game.checked(&position.board, position.turn).is_some() => self.text("check"),
            (None, _) => String::new(),
        }
    }

    /// What a seat counts at a step, where the game is won by a count.
    fn tally(&self, step: &usize, &side: &Side) -> Option<usize> {
        let game = &self.spec.game;
        let counts = game.program.points(side).is_some()
            || game.program.at_the_limit().counts_pieces()
            || game.traits.is_solitary;
        counts.then(|| game.tally(self.step(step).position, side))
    }

    fn seats(&self) -> Vec<Side> {
        let leader = self.record.leader;
        if self.spec.game.traits.is_solitary { vec![leader] } else { vec![leader, !leader] }
    }

    /// Who sits on a side, and in smaller letters which side that is, with any rating.
    fn seat(&self, side: &Side) -> (String, String) {
        let player = &self.record.players[*side];
        match &player.name {
            Some(name) => (name.clone(), [self.words.name(*side)].iter().chain(&player.rating).join(" · ")),
            None => (self.words.seat(*side).0.named, String::new()),
        }
    }

    fn drawing_classes(&self, drawing: &Drawing) -> String {
        let (grid, Drawing { from, to, colour }) = (self.art.grid, *drawing);
        let at = |stem: &str, cell| format!("{stem}row-{} {stem}column-{}", grid.row(cell), grid.column(cell));
        match from {
            Some(from) => format!("arrow {colour} {} {}", at("", from), at("end-", to)),
            None => format!("circle {colour} {}", at("", to)),
        }
    }

    /// The drawings in words, for a screen reader.
    fn drawings_in_words(&self, remark: &Remark) -> String {
        let cells = |it: &Drawing| it.from.into_iter().chain([it.to]).map(|cell| self.art.grid.name(cell)).join("–");
        format!("{} {}", self.text("marked"), remark.drawings.iter().map(cells).format(", "))
    }
}

/// The `class` of an element of the list, which also puts it in its stretch. Nothing if it needs none.
fn classes(own: &str, stretch: &usize) -> String {
    let classes = if *stretch == 0 { own.into() } else { format!("{own} stretch-{stretch}") };
    if classes.is_empty() { classes } else { format!(" class=\"{}\"", classes.trim_start()) }
}
