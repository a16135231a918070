//! What the templates of a circuit ask besides.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::View;
use crate::css::StyleTest;
use crate::encode::circuit::classes::{CELLS, PICK};
use crate::encode::circuit::{Grouping, Machine, Moment, Phase, action, sign};
use crate::game::{Side, Traits};
use crate::spec::Opponent;

/// How many moves before a limit the page starts to count down.
const COUNTDOWN: i32 = 10;

pub(super) struct Circuit<'a> {
    view: &'a View<'a>,
    pub machine: &'a Machine,
    pub traits: Traits,
    /// Whether each ply draws the whole position, rather than its own mark.
    pub has_scenes: bool,
    pub watches: bool,
    /// Whether a ply's inputs have a parent of their own, and the selector of their parent.
    pub grouped: bool,
    pub cells: String,
    /// For `:has()` on a ply's fieldset: a person has moved; a person has moved or asked the computer to.
    pub picked: String,
    pub made: String,
}

impl<'a> Circuit<'a> {
    pub fn new(view: &'a View<'a>, machine: &'a Machine) -> Self {
        let (grouped, watches) = (machine.grouping() != Grouping::Loose, view.play.offers(Opponent::Watch));
        let picked = if grouped { format!("> .{CELLS} > :checked") } else { "> :checked".into() };
        Self {
            view,
            machine,
            traits: view.spec.game.traits,
            has_scenes: machine.draws_positions(),
            watches,
            grouped,
            cells: format!(".{}", if grouped { CELLS } else { PICK }),
            made: format!("{picked}{}", if watches { ", > .step > :checked" } else { "" }),
            picked,
        }
    }

    /// The selector of whatever draws a side's piece: its marks, its likenesses, and its inputs under the pointer.
    pub fn piece(&self, side: Side) -> String {
        let hovered = if self.has_scenes { String::new() } else { format!(", .{PICK}.{side} {}:hover", self.inputs()) };
        format!(":is([data-mark={side}], .piece.{side}{hovered})")
    }

    /// From a ply's fieldset to the inputs that make a move.
    pub fn inputs(&self) -> String {
        if self.grouped { format!("> .{CELLS} > input") } else { "> input".into() }
    }

    /// A style test of an integer of the ply.
    pub fn is(&self, name: &str, values: impl AsRef<[i32]>) -> String {
        StyleTest { property: format!("--{name}"), values: values.as_ref().to_vec() }.to_string()
    }

    /// The same for `--side` and `--next`.
    pub fn is_side(&self, name: &str, side: Side) -> String {
        self.is(name, [sign(side)])
    }

    /// The head of a rule for plies in this phase.
    pub fn when(&self, phase: Phase) -> String {
        format!("@container ply {}", self.is("state", [phase as i32]))
    }

    pub fn when_won(&self) -> String {
        format!("@container ply {}", self.is("state", [Phase::WonX as i32, Phase::WonO as i32]))
    }

    pub fn when_over(&self) -> String {
        format!("@container ply {}", self.is("state", [Phase::Draw, Phase::WonX, Phase::WonO].map(|it| it as i32)))
    }

    /// Each integer that can run out, with its limit and the values at which the page counts down.
    pub fn countdowns(&self) -> Vec<(&'a str, i32, Vec<i32>)> {
        let words = &self.view.words;
        let limit = if words.is_cut_short() { self.machine.limit() } else { 0 };
        let clocks = self.view.spec.game.program.counters.iter().filter(|counter| counter.hand_of.is_none());
        let limits = clocks
            .map(|it| (it.name.as_str(), it.most))
            .chain([("count", limit)])
            .map(|(name, it)| (name, i32::from(it)));
        let limits = limits.into_iter().filter(|&(_, limit)| limit > 1 && !words.optional("moves-left").is_empty());
        limits.map(|(name, limit)| (name, limit, ((limit - COUNTDOWN).max(1)..limit).collect())).collect()
    }

    /// The stem of the integers that the seats show, if there is anything to count.
    pub fn score(&self) -> Option<&'static str> {
        let counts = self.view.spec.game.program.at_the_limit().counts_pieces();
        let matters = counts || self.traits.turns_pieces || self.traits.takes_pieces;
        matters.then_some("pieces").or(self.traits.has_hands.then_some("hand"))
    }

    /// The numbers of the ends that light some pieces.
    pub fn lighting_ends(&self) -> Vec<i32> {
        self.view
            .spec
            .game
            .program
            .endings
            .iter()
            .zip(1..)
            .filter(|(ending, _)| ending.is_made)
            .map(|(_, number)| number)
            .collect()
    }

    /// The values of `--action` that take a piece from a cell that the look can work out.
    pub fn fading_actions(&self) -> Vec<i32> {
        let wraps = self.view.spec.game.terrain.topology.wrap;
        (action::TAKE..=action::LAST).filter(|&it| it != action::JUMP || !wraps).collect()
    }

    pub fn loop_actions(&self) -> Vec<i32> {
        (action::LOOP..=action::LAST).collect()
    }

    /// In a line game, the side whose line may have ended the game at this moment, and the line's length.
    pub fn line_at(&self, moment: &Moment) -> Option<(Side, usize)> {
        let line = self.view.spec.game.as_line().filter(|_| moment.verdicts.iter().any(|it| *it != "draw"))?;
        Some((moment.mover?, line.rules.length))
    }

    /// The widest text of a turn, then of a verdict, each with the widest line that can stand under it.
    pub fn widest_statuses(&self) -> [(String, String); 2] {
        let words = &self.view.words;
        let widest = |texts: Vec<String>| texts.into_iter().max_by_key(|text| text.width()).unwrap_or_default();
        let status = |hooks: &[&str]| {
            widest(hooks.iter().map(|hook| words.status(hook)).flat_map(|it| [it.solo, it.named]).collect())
        };
        let played = Side::BOTH.into_iter().map(|side| words.about("played", side)).flat_map(|it| [it.solo, it.named]);
        let passed = Side::BOTH.into_iter().filter(|_| self.traits.passes).map(|side| words.passed(side));
        let remark = widest(passed.chain(self.traits.has_mid_turns.then(|| words.optional("jump-again"))).collect());
        let example = if self.machine.moves_pieces() { "a1–a2" } else { "a10" };
        let caption = [widest(played.collect()).as_str(), example, &remark].into_iter().join(" ");
        let reason = widest(words.reasons().into_iter().map(|reason| reason.text).collect());
        let (turns, verdicts) = self.view.statuses().split_at(2);
        [(status(turns), caption), (status(verdicts), reason)]
    }
}
