//! Triggers as CSS.
//!
//! Each trigger is spelt for the pointer, with `~` alone. One that decides what is legal is spelt again for the
//! keyboard, inside `:has()`, because the radios come before the chain's end and only an ancestor can reach them.

use itertools::Itertools;

use super::Selectors;
use super::trigger::{Effect, Height, Input, Link, Trigger};
use crate::css::{self, Item, Items, Rule, Selector};
use crate::game::{Cell, Grid, Outcome, Side};
use crate::gates::MAX_TERMS;

/// What [`SelectorRules`] leaves to the template, in the order of the sheet.
pub struct SelectorRules {
    pub cells: Items,
    pub turns: Items,
    pub marks: Items,
    pub replies: Items,
    pub verdicts: Items,
    pub keyboard: Items,
    /// Chance shuffles labels below this `z-index`; every rule raises its label to this or above.
    pub lowest_rank: usize,
}

impl SelectorRules {
    /// `merged` joins neighbouring triggers that do the same into one rule, at the cost of their comments.
    pub fn new(logic: &Selectors, merged: bool) -> Self {
        let emitter = Emitter::new(logic, merged);
        let mut keyboard = emitter.mirrors(logic);
        keyboard.0.extend(emitter.best(logic));
        let mut rules = Self {
            cells: emitter.cells(logic),
            turns: emitter.pointer(&logic.turns),
            marks: emitter.pointer(&logic.marks),
            replies: emitter.pointer(&logic.replies),
            verdicts: emitter.pointer(&logic.verdicts),
            keyboard,
            lowest_rank: emitter.lowest_rank,
        };
        css::keep_apart([
            &mut rules.turns,
            &mut rules.marks,
            &mut rules.replies,
            &mut rules.verdicts,
            &mut rules.keyboard,
        ]);
        rules
    }

    /// One trigger as the readable sheet spells it.
    pub fn emit(logic: &Selectors, trigger: &Trigger) -> String {
        Emitter::new(logic, false).pointer_rule(&[trigger]).to_string()
    }
}

pub(super) struct Emitter {
    grid: Grid,
    uses_chance: bool,
    merged: bool,
    has_replies: bool,
    pub lowest_rank: usize,
}

/// The keyboard's rank for a cell that cannot be played; below every other.
const CLOSED: i32 = -999;

impl Emitter {
    pub fn new(logic: &Selectors, merged: bool) -> Self {
        let (grid, uses_chance) = (logic.game.grid(), logic.uses_chance);
        let lowest_rank = if uses_chance { (grid.area() + 1).max(100) } else { 1 };
        Self { grid, uses_chance, merged, has_replies: uses_chance || !logic.replies.is_empty(), lowest_rank }
    }

    fn link(&self, link: Link) -> Selector {
        let input = |input: Input| Selector::new().id(input.id(self.grid));
        match link {
            Link::Checked(checked) => input(checked).checked(),
            Link::Unchecked(unchecked) => input(unchecked).unchecked(),
            Link::Taken(cell) => Selector::new().class(self.grid.name(cell)).checked(),
            Link::AnyTurn => Selector::new().class("move").checked(),
            Link::AnyMove => Selector::new().class("move").with_attribute("name").checked(),
        }
    }

    pub fn chain(&self, links: &[Link]) -> Selector {
        links.iter().fold(Selector::new(), |chain, &link| chain.later().then(self.link(link)))
    }

    /// The condition of a run of triggers with one effect. Ranks compete by order alone, so theirs weigh nothing.
    pub fn condition(&self, run: &[&Trigger]) -> Selector {
        let mut chains = run.iter().map(|trigger| self.chain(&trigger.chain)).collect_vec();
        let setting = run[0].setting.map_or(Selector::new(), |link| Selector::new().weightless(vec![self.link(link)]));
        // A browser tries every chain on every input. With many of both, it pays to turn the unchecked away first.
        let ends_checked = |trigger: &&Trigger| matches!(trigger.chain.last(), Some(Link::Checked(_)));
        if self.grid.is_large() && run.len() > 1 && run.iter().all(ends_checked) {
            chains = vec![Selector::new().checked().any_of(chains)];
        }
        match run[0].effect {
            Effect::Rank(..) if run.iter().any(|trigger| trigger.chain.is_empty()) => setting,
            Effect::Rank(..) => setting.later().weightless(chains),
            _ => setting.any_of(chains),
        }
    }

    /// Neighbouring triggers that can share a rule.
    fn runs<'t>(&self, triggers: impl Iterator<Item = &'t Trigger>, with_notes: bool) -> Vec<Vec<&'t Trigger>> {
        let mut runs: Vec<Vec<&Trigger>> = Vec::new();
        let mut size = 0;
        for trigger in triggers {
            let alike = |first: &Trigger| {
                (first.setting, &first.effect) == (trigger.setting, &trigger.effect)
                    && (!with_notes || first.note == trigger.note)
            };
            // About its simple selectors: three for each link, and five from there to its target.
            let weight = 3 * trigger.chain.len() + 5;
            size += weight;
            match runs.last_mut() {
                Some(run) if alike(run[0]) && size <= css::RUN_LIMIT => run.push(trigger),
                _ => {
                    runs.push(vec![trigger]);
                    size = weight;
                }
            }
        }
        runs
    }

    fn pointer(&self, triggers: &[Trigger]) -> Items {
        let items = self.runs(triggers.iter(), !self.merged).into_iter().flat_map(|run| {
            let note = run[0].note.clone().filter(|_| !self.merged);
            note.map(Item::Comment).into_iter().chain([Item::Rule(self.pointer_rule(&run))])
        });
        Items(items.collect())
    }

    fn pointer_rule(&self, run: &[&Trigger]) -> Rule {
        let table = |condition: Selector| condition.later().class("table");
        let each = || run.iter().map(|trigger| table(self.chain(&trigger.chain)));
        match &run[0].effect {
            Effect::Wait | Effect::Turn(_) => Rule::new(each()).set_all(turn(&run[0].effect)),
            Effect::Finish(outcome) => {
                let tables = if self.merged || self.grid.is_large() {
                    vec![table(self.condition(run))]
                } else {
                    each().collect()
                };
                let rule = Rule::new(tables).set_all(turn(&Effect::Wait));
                match outcome {
                    Outcome::Won(side) => {
                        rule.set("--draw", "none").set(format!("--won-{side}"), "grid").set("--won", 1)
                    }
                    Outcome::Draw | Outcome::Unfinished => rule.set("--draw", "grid"),
                }
                .set("--restart", "none")
                .set("--status-end", 3)
            }
            Effect::Light(cells) => Rule::new(each())
                .set_all(cells.iter().map(|&cell| (format!("--lit-{}", self.grid.name(cell)), "1".into()))),
            Effect::Show(side) => {
                let played = run.iter().filter_map(|trigger| match trigger.chain[..] {
                    [Link::Checked(Input::Move(_, cell))] => Some(cell),
                    _ => None,
                });
                let marks = each().zip(played).map(|(table, cell)| table.inside().class(self.grid.name(cell)));
                Rule::new(marks.map(|mark| mark.attribute("data-mark", side))).set("display", "grid")
            }
            Effect::Close(closed) => {
                let labels = each().map(|table| table.inside().tag("label").class(self.grid.name(*closed)));
                Rule::new(labels).set("display", "none !important")
            }
            Effect::Rank(reply, rank) => {
                let stack = self.condition(run).later().class("table").inside().class("computer");
                let label = stack.inside().attribute("for", Input::Move(Side::O, *reply).id(self.grid));
                // Only an important declaration outranks an animation.
                let strength = if self.uses_chance { " !important" } else { "" };
                Rule::new([label]).set("z-index", format!("{}{strength}", self.rank(*rank)))
            }
        }
    }

    pub fn rank(&self, rank: Height) -> usize {
        match rank {
            Height::Shunned => 0,
            Height::Raised(rank) => self.lowest_rank + rank,
        }
    }

    fn mirrors(&self, logic: &Selectors) -> Items {
        let decides = |trigger: &&Trigger| match trigger.effect {
            Effect::Light(_) | Effect::Show(_) => false,
            // A full board has no radio left to hide.
            Effect::Finish(Outcome::Draw) => logic.is_cut_short,
            _ => true,
        };
        Items(
            self.runs(logic.triggers().filter(decides), false)
                .iter()
                .flat_map(|run| self.mirror(run))
                .map(Item::Rule)
                .collect(),
        )
    }

    fn mirror(&self, run: &[&Trigger]) -> Vec<Rule> {
        let condition = self.condition(run).later().class("table");
        let game = Selector::new().class("game").has(vec![Selector::new().child().then(condition)]);
        let rank = |cell: Cell| format!("--rank-{}", self.grid.name(cell));
        match run[0].effect {
            Effect::Close(cell) => {
                let radios = game.clone().child().class(self.grid.name(cell));
                let unranked =
                    self.has_replies.then(|| Rule::new([game]).set(rank(cell), format!("{CLOSED} !important")));
                unranked.into_iter().chain([Rule::new([radios]).set("display", "none !important")]).collect()
            }
            // Shunned cells keep ranks of their own, so that exactly one is the best when nothing else is left.
            Effect::Rank(cell, Height::Shunned) => vec![Rule::new([game]).set(rank(cell), -i32::from(cell.0))],
            Effect::Rank(cell, raised) => vec![Rule::new([game]).set(rank(cell), self.rank(raised))],
            ref effect => vec![Rule::new([game]).set_all(turn(effect))],
        }
    }

    /// A cell's rank for the keyboard. Without a rule, chance chooses among cells ranked in board order.
    fn ranked(&self, cell: Cell) -> String {
        let unraised = if self.uses_chance { cell.index() + 1 } else { 0 };
        format!("var(--rank-{}, {unraised})", self.grid.name(cell))
    }

    fn best(&self, logic: &Selectors) -> Option<Item> {
        let mut terms = logic.free_cells().into_iter().map(|cell| self.ranked(cell)).collect_vec();
        while terms.len() > 1 {
            terms = terms.chunks(MAX_TERMS).map(|chunk| format!("max({})", chunk.join(", "))).collect();
        }
        let best = terms.pop().filter(|_| self.has_replies)?;
        Some(Item::Rule(Rule::new([Selector::new().class("game")]).set("--best", best)))
    }

    fn cells(&self, logic: &Selectors) -> Items {
        let rule = |cell: Cell| {
            let name = self.grid.name(cell);
            let rule = Rule::new([Selector::new().class(&name)])
                .set("--column", self.grid.column(cell))
                .set("--row", self.grid.row(cell))
                .set("--lit", format!("var(--lit-{name})"));
            let ranked = self.has_replies && logic.inputs.contains(&Input::Move(Side::O, cell));
            Item::Rule(if ranked { rule.set("--rank", self.ranked(cell)) } else { rule })
        };
        Items(self.grid.cells().map(rule).collect())
    }
}

/// Whose turn it is, as two `display` values.
fn turn(effect: &Effect) -> [(String, String); 2] {
    let shown = |side: Side| if *effect == Effect::Turn(side) { "grid" } else { "none" };
    Side::BOTH.map(|side| (format!("--turn-{side}"), shown(side).into()))
}
