//! Everything that the templates ask about a game.

mod aids;
mod circuit;
mod claim;
mod explain;
mod seats;
mod shields;
mod templates;
mod tree;

use std::ops::Deref;

use self::circuit::Circuit;
use super::art::{Art, CellArt};
use super::seating::Seating;
use super::shell::{Shell, extra_lines};
use super::words::Words;
use super::{Format, SitePlace};
use crate::encode::circuit::classes::{PICK, SHARED};
use crate::encode::{Encoding, Logic};
use crate::game::Side;
use crate::rules::Figure;
use crate::spec::{First, Opponent, Play, Spec};

/// In `--unit`: the height of the panel on a phone, and what the list of moves and a puzzle's aids add to it.
const PANEL_HEIGHT: usize = 12;
const MOVE_LIST_HEIGHT: usize = 2;
const AIDS_HEIGHT: usize = 2;

pub struct View<'a> {
    shell: Shell<'a>,
    logic: &'a Logic,
    play: &'a Play,
    words: Words<'a>,
    /// The words for whatever names a seat. They reach the page through `quoted`, `spaced` or `parts::say`.
    seated: Words<'a>,
    seating: Seating,
    minify: bool,
    has_settings: bool,
    has_dialog: bool,
    repeats: explain::Repeats,
}

impl<'a> Deref for View<'a> {
    type Target = Shell<'a>;

    fn deref(&self) -> &Shell<'a> {
        &self.shell
    }
}

impl<'a> View<'a> {
    pub fn new(spec: &'a Spec, logic: &'a Logic, format: &Format, place: Option<&'a SitePlace>) -> Self {
        let (play, words, seating) = (&logic.play, Words::new(spec, logic), Seating::of(&spec.game, &logic.play));
        let is_circuit = matches!(logic.encoding, Encoding::Circuit(_));
        // A circuit names each move, and so do a puzzle's solution and the panel of `--explain`.
        let names_moves = is_circuit || play.puzzle.is_some() || logic.explanation.is_some();
        let art = Art::new(spec, names_moves || spec.game.grid().is_large(), &format.form);
        let mut view = Self {
            shell: Shell::new(spec, art.turning(seating.turns(&spec.game)), &words.description(), &format.form, place),
            logic,
            play,
            seated: words.seated(),
            seating,
            words,
            minify: format.minify,
            repeats: explain::Repeats::default(),
            has_settings: play.has_settings(),
            has_dialog: match &logic.encoding {
                Encoding::Selectors(selectors) => selectors.has_dialog(),
                Encoding::Circuit(machine) => machine.seeds() > 0,
            },
        };
        view.shell.panel_height = PANEL_HEIGHT
            + MOVE_LIST_HEIGHT * usize::from(is_circuit)
            + AIDS_HEIGHT * usize::from(play.puzzle.is_some())
            + extra_lines(&view.claim().unwrap_or_default());
        view.shell.series = view.puzzle_series();
        view
    }

    fn text(&self, key: &str) -> String {
        self.words.text(key)
    }

    /// The values of `data-status`: the two turns, and then the verdicts.
    fn statuses(&self) -> &'static [&'static str] {
        match self.play.puzzle {
            Some(_) => &["turn-x", "turn-o", "won-x", "failed"],
            None if self.words.is_left_unfinished() => &["turn-x", "turn-o", "won-x", "won-o", "draw", "unfinished"],
            None => &["turn-x", "turn-o", "won-x", "won-o", "draw"],
        }
    }

    fn has_gravity(&self) -> bool {
        self.spec.game.terrain.topology.gravity
    }

    /// How long a line game's mark takes to arrive. A disc takes longer the further it falls.
    fn entrance(&self) -> &'static str {
        if self.has_gravity() { "calc(var(--motion) * (.2 + var(--row) * .03))" } else { "calc(var(--motion) * .2)" }
    }

    fn has_start_marks(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.spec.game.start.pieces(side).next().is_some())
    }

    fn has_computer(&self) -> bool {
        self.play.opponents[0] <= Opponent::Hard
    }

    /// The opponents on offer under which the page names the sides, if under others it says "you".
    fn naming_opponents(&self) -> Vec<Opponent> {
        self.play.opponents.iter().copied().filter(|&it| it > Opponent::Hard && self.has_computer()).collect()
    }

    fn chooses_first(&self) -> bool {
        self.play.first == First::Choose
    }

    fn is_circuit(&self) -> bool {
        matches!(self.logic.encoding, Encoding::Circuit(_))
    }

    /// The inputs that a label in the set-up stands for.
    fn setting_ids(&self) -> Vec<String> {
        let opponents = self.play.opponents.iter().filter(|_| self.play.opponents.len() > 1).map(Opponent::to_string);
        let others = [self.chooses_first().then_some("first-o"), (!self.is_circuit()).then_some("start")];
        opponents.chain(others.into_iter().flatten().map(String::from)).collect()
    }

    /// The start of a selector that holds under `opponent`, for what lies inside the form's other children.
    fn chosen(&self, opponent: Opponent) -> String {
        if self.play.opponents.len() > 1 { format!("#{opponent}:checked ~ * ") } else { String::new() }
    }

    /// The start of a selector that holds under `watch`, for a child of the form.
    fn watching(&self) -> &'static str {
        if self.play.opponents.len() > 1 { "#watch:checked ~ " } else { "" }
    }

    /// The start of a selector that holds against a level of the computer, for anything in the log.
    fn against_the_computer(&self) -> String {
        let others = [Opponent::Friend, Opponent::Watch].into_iter().filter(|&it| self.play.offers(it));
        others.map(|opponent| format!(":where(#{opponent}:not(:checked)) ~ ")).chain([".log ".into()]).collect()
    }

    /// Where pieces move, a ply has no bytes to spare for the words of its statuses, or for their classes.
    fn has_bare_statuses(&self) -> bool {
        matches!(&self.logic.encoding, Encoding::Circuit(machine) if machine.moves_pieces())
    }

    /// The selector of the statuses that say whose turn it is.
    fn turns(&self) -> &'static str {
        if self.has_bare_statuses() { ":is(.turn, [data-status^=turn])" } else { ".turn" }
    }

    fn verdicts(&self) -> &'static str {
        if self.has_bare_statuses() {
            ":is(.verdict, [data-status]:where(:not([data-status^=turn])))"
        } else {
            ".verdict"
        }
    }

    /// The selector of a line game's input under the pointer.
    fn hovered(&self) -> String {
        match &self.logic.encoding {
            Encoding::Circuit(machine) => {
                format!("fieldset.{PICK} {}:hover:not(:checked)", Circuit::new(self, machine).inputs())
            }
            Encoding::Selectors(_) => ":is(.x, .o):hover".into(),
        }
    }

    fn piece_name(&self, side: Side, cell: &CellArt) -> String {
        format!("{} {}", self.words.name(side), cell.name)
    }

    /// The start of a selector that holds against the computer, for a child of the form in selectors.
    fn solo(&self) -> &'static str {
        if self.play.offers(Opponent::Friend) { "#friend:not(:checked) ~ " } else { "" }
    }

    /// Whether "How to play" has pictures.
    fn has_figures_of_cells(&self) -> bool {
        self.words.how_to_play().iter().any(|paragraph| matches!(paragraph.figure, Some(Figure::Cells(_))))
    }

    /// The class of the cell and that of the piece, for a symbol of a rule's picture. Either may be empty.
    fn sketched(&self, symbol: char) -> (&'static str, &'static str) {
        match symbol.to_ascii_lowercase() {
            'x' | 'k' => ("", "x"),
            'o' | 'q' => ("", "o"),
            'n' => ("", SHARED),
            '?' | '#' => ("any", ""),
            '@' => ("last", ""),
            '-' => ("run", ""),
            '*' => ("marked", ""),
            _ => ("", ""),
        }
    }

    fn has_figures(&self) -> bool {
        self.words.how_to_play().iter().any(|paragraph| paragraph.figure.is_some())
    }
}
