//! What the templates of a circuit ask besides.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::View;
use super::tree::TreeLayout;
use crate::css::StyleTest;
use crate::encode::circuit::classes::{CELLS, CHOOSE, CLOCK, LOG, PICK, PLAY};
use crate::encode::circuit::roster::{Roster, named_pieces};
use crate::encode::circuit::{Grouping, Machine, Moment, Phase, action, sign};
use crate::game::program::{Action, Contents, Ending, Guard};
use crate::game::{Award, Side, Square, Traits};
use crate::page::words::Phrase;
use crate::rules::{AGAIN, Phrases};
use crate::spec::Opponent;

/// The further plies of a turn that an old clock is known through. Beyond them a clock only stays awake.
const LONG_TURN: usize = 2;

/// How many moves before a limit the page starts to count down.
const COUNTDOWN: i32 = 10;
/// In pixels: the least cell that a fingertip hits reliably, and the least board that a page draws.
const FINGER: i32 = 36;
const LEAST_BOARD: i32 = 280;

pub(super) struct Circuit<'a> {
    view: &'a View<'a>,
    pub machine: &'a Machine,
    pub traits: Traits,
    /// Whether each ply draws the whole position, rather than its own mark.
    pub has_scenes: bool,
    /// Whether a scene has an element for each piece, rather than for each cell.
    pub follows_pieces: bool,
    /// Whether a turn can take several plies, as a chain of jumps or a promotion does, and the gate that is 1 between them.
    pub has_long_turns: bool,
    pub turn_goes_on: &'static str,
    /// Whether such a turn is one of stages. In a game for one, each ply is a turn.
    pub has_stages: bool,
    /// Whether Restart asks first. A puzzle has no game to lose.
    pub asks: bool,
    /// Whether Restart and Play again are one element, with its words in the sheet.
    pub has_one_reset: bool,
    pub watches: bool,
    /// Whether a ply may have to wait for the computer.
    pub has_clocks: bool,
    pub tree: Option<TreeLayout>,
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
        let has_stages = view.spec.game.traits.has_stages && !view.spec.game.traits.is_solitary;
        let picked = if grouped { format!("> .{CELLS} > :checked") } else { "> :checked".into() };
        Self {
            view,
            machine,
            traits: view.spec.game.traits,
            has_scenes: machine.draws_positions(),
            follows_pieces: Roster::of(machine).follows_pieces(),
            has_long_turns: view.spec.game.traits.has_mid_turns || view.spec.game.most_choices() > 0 || has_stages,
            has_stages,
            turn_goes_on: if has_stages { "stays" } else { "again" },
            asks: view.play.puzzle.is_none() && view.play.opponents != [Opponent::Watch],
            has_one_reset: machine.moves_pieces() && view.play.puzzle.is_none(),
            watches,
            has_clocks: machine.has_a_computer(),
            tree: TreeLayout::of(machine),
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

    /// The same for one value, which a template passes by reference.
    pub fn equals(&self, name: &str, value: &i32) -> String {
        self.is(name, [*value])
    }

    /// The same for `--side` and `--next`.
    pub fn is_side(&self, name: &str, side: Side) -> String {
        self.is(name, [sign(side)])
    }

    /// The head of a rule for plies in this phase.
    pub fn when(&self, phase: Phase) -> String {
        format!("@container ply {}", self.is("state", [phase as i32]))
    }

    /// The head of a rule for plies whose clock has run out, so that the computer's move has been made.
    pub fn when_answered(&self) -> String {
        let phases = [Phase::Computer].into_iter().chain(self.watches.then_some(Phase::Step));
        format!(
            "@container ply (width > 0) and (height > 0) and ({})",
            self.is("state", phases.map(Phase::code).collect_vec())
        )
    }

    /// How many levels of the log can hold the start. Where sides alternate, the first may be skipped.
    pub fn opening_levels(&self) -> usize {
        1 + usize::from(self.view.chooses_first() && !self.has_scenes)
    }

    /// The selectors of the clocks after which a person has had this many further turns.
    ///
    /// Each asks first whether its own ply was played. WebKit would otherwise search the whole log for every ply.
    pub fn old_clocks(&self, turns: usize) -> String {
        let goes_on = self.traits.passes || self.has_long_turns;
        let soonest = 2 * turns;
        let plies = |count: usize| format!("> .{CHOOSE} > .{PLAY} ").repeat(count);
        // The type spares Firefox from asking again whenever a piece is lifted.
        let checkbox = self.picked.replace(":checked", "[type=checkbox]:checked");
        let moved = |count: usize| format!("{}> .{PICK} {checkbox}", plies(count));
        // A turn that goes on puts off the person's next move.
        let later = (soonest..=soonest + if goes_on { LONG_TURN } else { 0 }).map(moved).join(",\n  ");
        let own = format!(".{PLAY}:has(\n  {later}\n) > .{PICK}:has({}) ~ .{CHOOSE}", self.picked);
        let continued = goes_on.then(|| format!("{own} > .{PLAY} > .{CHOOSE}"));
        let opening = format!(".first:has(> .{PLAY} {})", moved(1));
        [Some(opening), Some(own), continued].into_iter().flatten().map(|ply| format!("{ply} > .{CLOCK}")).join(",\n")
    }

    pub fn when_won(&self) -> String {
        format!("@container ply {}", self.is("state", [Phase::WonX as i32, Phase::WonO as i32]))
    }

    pub fn when_over(&self) -> String {
        let ends = [Phase::Draw, Phase::WonX, Phase::WonO].into_iter();
        let ends = ends.chain(self.may_be_unfinished().then_some(Phase::Unfinished));
        format!("@container ply {}", self.is("state", ends.map(Phase::code).collect_vec()))
    }

    /// The values of `data-status` that a ply of a game in scenes can show.
    pub fn statuses(&self) -> Vec<&'static str> {
        [vec!["turn-x", "turn-o"], self.machine.end().verdicts].concat()
    }

    pub fn may_be_unfinished(&self) -> bool {
        self.machine.end().verdicts.contains(&"unfinished")
    }

    /// The sign of the difference in pieces by which a side leads, if pieces count.
    pub fn lead(&self) -> Option<i32> {
        let program = &self.view.spec.game.program;
        let only_survival = |it: &Ending| !it.is_made && it.worth() <= 0;
        let is_attrition = self.traits.is_plain
            && self.traits.takes_pieces
            && !self.traits.names_pieces
            && program.endings.iter().all(only_survival)
            && program.endings.iter().any(|it| it.is_a_blockade() && it.worth() < 0);
        match program.at_the_limit() {
            _ if program.points(Side::X).is_some() => None,
            Award::Most => Some(1),
            Award::Fewest => Some(-1),
            _ => is_attrition.then_some(1),
        }
    }

    /// Each wording of a message as a value of `content`, after the start of a selector that picks it within the log.
    pub fn wordings(&self, phrase: Phrase) -> Vec<(String, String)> {
        let named = self.view.naming_opponents().into_iter();
        let named = named.map(|opponent| (format!("#{opponent}:checked ~ .{LOG} "), self.view.quoted(&phrase.named)));
        [(String::new(), self.view.quoted(&phrase.solo))].into_iter().chain(named).collect()
    }

    /// A test for the plies in which the side to move has to capture, if there can be any.
    pub fn must_capture(&self) -> Option<String> {
        let mut forced = self.view.spec.game.program.all_actions().filter(|action| action.priority > 0);
        let is_forced = forced.any(|action| action.from.is_some() && action.always_takes());
        let gates = [is_forced.then_some("forced"), self.traits.has_mid_turns.then_some("again")].into_iter().flatten();
        gates.map(|gate| self.is(gate, [1])).reduce(|one, other| format!("{one} or {other}"))
    }

    /// The width of the cells' box, in pixels, under which a touch first aims. To lift a piece is to aim already.
    pub fn aims_below(&self) -> Option<i32> {
        let geometry = &self.view.art.geometry;
        let can_be_small = geometry.span.0 * FINGER > LEAST_BOARD * 100;
        let is_played = self.view.play.opponents != [Opponent::Watch];
        (can_be_small && is_played && !self.machine.moves_pieces()).then_some(geometry.width.0 * FINGER / 100)
    }

    /// The names of the cells that have an input.
    pub fn input_names(&self) -> Vec<String> {
        self.machine.inputs().iter().map(|&cell| self.view.art.grid.name(cell)).collect()
    }

    /// The row and the column of the cell in `--own-cell`.
    pub fn own_place(&self) -> (String, String) {
        self.place_of("own-cell")
    }

    /// The same for the cell in any gate.
    pub fn place_of(&self, gate: &str) -> (String, String) {
        let columns = self.view.art.grid.columns;
        let row = format!("round(round(down, var(--{gate}), {columns}) / {columns}, 1)");
        (row, format!("mod(var(--{gate}), {columns})"))
    }

    /// Each integer that can run out, with its limit and the values at which the page counts down.
    pub fn countdowns(&self) -> Vec<(String, i32, Vec<i32>)> {
        let words = &self.view.words;
        let limit = if words.is_cut_short() { self.machine.limit() } else { 0 };
        let clocks = self.view.spec.game.program.counters.iter().filter(|counter| counter.is_a_clock());
        let limits = clocks
            .map(|it| (it.name.clone(), it.most))
            .chain([(self.machine.ply_count(), limit)])
            .map(|(name, it)| (name, i32::from(it)));
        let limits = limits.into_iter().filter(|&(_, limit)| limit > 1 && !words.text("moves-left").is_empty());
        limits.map(|(name, limit)| (name, limit, ((limit - COUNTDOWN).max(1)..limit).collect())).collect()
    }

    /// The stem of the integers that the seats show, if there is anything to count.
    pub fn score(&self) -> Option<&'static str> {
        let counts = self.view.spec.game.program.at_the_limit().counts_pieces();
        let matters = counts || self.traits.turns_pieces || self.traits.takes_pieces || self.traits.is_solitary;
        if self.view.spec.game.program.points(Side::X).is_some() {
            return Some("points");
        }
        (matters && !self.traits.names_pieces).then_some("pieces").or(self.traits.has_hands.then_some("hand"))
    }

    /// The numbers of the ends that light some pieces, and of those among them that lose the game.
    pub fn lighting_ends(&self) -> [Vec<i32>; 2] {
        let lit = self.view.spec.game.program.endings.iter().zip(1..).filter(|(ending, _)| ending.is_shown());
        [lit.clone().map(|it| it.1).collect(), lit.filter(|(ending, _)| ending.worth() < 0).map(|it| it.1).collect()]
    }

    /// The selector of each piece of a side, the gate that is not 0 once it is taken, and that of its place in the row.
    pub fn losses(&self, side: Side) -> Vec<(String, String, String)> {
        let own = named_pieces(self.machine).into_iter().filter(|piece| piece.side == side);
        own.map(|piece| (piece.selector, piece.lost, piece.loss)).collect()
    }

    /// The side and the selector of each piece that can have this code, with a test if it can also have another.
    pub fn bearers(&self, code: i32) -> Vec<(Option<String>, Side, String)> {
        let bearers = named_pieces(self.machine).into_iter().filter(|piece| piece.codes.contains(&code));
        bearers.map(|it| ((it.codes.len() > 1).then(|| self.is(&it.code, [code])), it.side, it.selector)).collect()
    }

    /// Each way to write a move with a partner, and the cells on which such a move ends.
    pub fn castlings(&self) -> Vec<(&'static str, Vec<i32>)> {
        let actions = self.view.spec.game.program.all_actions();
        let ends = actions.filter_map(|action| Some((action.castling()?, action.to()?.index() as i32)));
        ends.unique().into_group_map().into_iter().sorted().collect()
    }

    /// Whether the list of moves starts in the middle of a pair, as from a FEN with Black to move.
    pub fn opens_second(&self) -> bool {
        self.traits.names_pieces && self.view.spec.game.opener == Some(Side::O)
    }

    /// Each stage of a turn: its number, what the page says as it begins, and whether its moves take what is clicked.
    pub fn stages(&self) -> Vec<(i32, String, bool)> {
        let (program, words) = (&self.view.spec.game.program, &self.view.words);
        let names = [AGAIN].into_iter().chain(program.stages.iter().map(String::as_str));
        names.zip(0..).map(|(name, stage)| (stage.into(), words.stage(name), program.only_removes(stage))).collect()
    }

    /// A test for the plies in which this stage is due.
    pub fn in_stage(&self, stage: i32) -> String {
        let has_others = !self.view.spec.game.program.stages.is_empty();
        if has_others {
            self.is("stage", [stage])
        } else {
            format!("not {}", self.is("state", [Phase::Waiting.code()]))
        }
    }

    /// The stages in which only some of the empty cells are open, which a dot then shows.
    pub fn choosy_stages(&self) -> Vec<i32> {
        let is_choosy = |it: &&Action| {
            let asks_round = it.when.parts().iter().any(|part| matches!(part, Guard::Shows(_) | Guard::Trails(_)));
            it.from.is_none()
                && it.needs.allows(it.targets()[0]) == Contents::EMPTY
                && (asks_round || it.needs.facts().count() > 1)
        };
        let actions = self.view.spec.game.program.all_actions().filter(|_| !self.traits.is_plain);
        actions.filter(is_choosy).map(|action| action.stage.into()).sorted().dedup().collect()
    }

    /// Whether the pieces that each side has taken follow from those that are left.
    pub fn counts_captures(&self) -> bool {
        let traits = self.traits;
        let has_no_source = traits.is_plain || traits.has_hands || !traits.places;
        traits.takes_pieces && !traits.names_pieces && !traits.is_solitary && has_no_source
    }

    /// The name of each pit, and its place in the round that begins with the first of `x`.
    pub fn heaps(&self) -> Vec<(String, usize)> {
        let round = self.view.spec.game.program.sowing.iter().flat_map(|sowing| sowing.round(Side::X)).enumerate();
        round.filter_map(|(place, pit)| Some((self.view.art.grid.name(pit?), place))).collect()
    }

    /// The selector of all that writes a move out, given that of an entry in the list.
    pub fn writers(&self, entry: &str) -> String {
        let caption = (self.traits.names_pieces || self.has_stages).then(|| ".moment > .caption".into());
        [entry.into()].into_iter().chain(caption).chain(self.has_stages.then(|| format!("div.{CHOOSE}"))).join(", ")
    }

    pub fn solid_cells(&self) -> i32 {
        let start = &self.view.spec.game.start;
        (start.grid().area() - start.count(Square::Hole)) as i32
    }

    pub fn capturing_actions(&self) -> Vec<i32> {
        (action::TAKE..=action::LAST).collect()
    }

    pub fn loop_actions(&self) -> Vec<i32> {
        (action::LOOP..=action::LAST).collect()
    }

    /// In a line game, the side whose line may have ended the game at this moment, and the line's length.
    pub fn line_at(&self, moment: &Moment) -> Option<(Side, usize)> {
        let line = self
            .view
            .spec
            .game
            .as_line()
            .filter(|_| moment.verdicts.iter().any(|it| !matches!(*it, "draw" | "unfinished")))?;
        Some((moment.mover?, line.rules.length))
    }

    /// The widest text of a turn, then of a verdict, each with the widest line that can stand under it.
    pub fn widest_statuses(&self) -> [(String, String); 2] {
        let words = &self.view.words;
        let widest = |texts: Vec<String>| texts.into_iter().max_by_key(|text| text.width()).unwrap_or_default();
        let longest = |phrases: Vec<Phrase>| widest(phrases.into_iter().flat_map(|it| [it.solo, it.named]).collect());
        let played = Side::BOTH.into_iter().map(|side| words.about("played", side)).flat_map(|it| [it.solo, it.named]);
        let stages = self.stages().into_iter().filter(|_| self.has_stages).map(|(_, prompt, _)| prompt);
        let passed = Side::BOTH.into_iter().filter(|_| self.traits.passes).map(|side| words.passed(side));
        let remark =
            widest(passed.chain(self.traits.has_mid_turns.then(|| words.text("jump-again"))).chain(stages).collect());
        let example = if self.machine.moves_pieces() { "a1–a2" } else { "a10" };
        let caption = [widest(played.collect()).as_str(), example, &remark].into_iter().join(" ");
        let leads = Side::BOTH.into_iter().filter(|_| self.may_be_unfinished() && self.lead().is_some());
        let leads = leads.map(|side| format!("{} {}", words.limit_reason(), words.leads(side)));
        let closer = words.closer_reasons().into_iter().map(|(_, _, text)| text);
        let reason = widest(words.reasons().into_iter().map(|it| it.text).chain(closer).chain(leads).collect());
        let (turns, verdicts) = self.view.statuses().split_at(2);
        let forced = Side::BOTH.into_iter().filter(|_| self.must_capture().is_some());
        let turns =
            turns.iter().map(|hook| words.status(hook)).chain(forced.map(|side| words.about("must-capture", side)));
        let verdicts = verdicts.iter().chain(self.may_be_unfinished().then_some(&"unfinished"));
        [(longest(turns.collect()), caption), (longest(verdicts.map(|hook| words.status(hook)).collect()), reason)]
    }
}
