//! The panel of a selectors page. It follows the game by the game's own chains, aimed at the panel's elements.

use itertools::Itertools;

use super::emit::Emitter;
use super::trigger::{Effect, Height, Input, Link, Trigger, chain};
use super::{SelectorRules, Selectors};
use crate::css::{self, Item, Items, Rule, Selector};
use crate::encode::explain::values::{Fact, Literal, MoveValues, Worth};
use crate::encode::explain::{Explanation, Part};
use crate::game::{Cell, Outcome, Side};
use crate::opponent::rule_list::RuleReason;

/// A card is hidden through a chain of `var()` from each stronger one. Cards stand this many to a deck, and the decks
/// have a chain of their own, so that no chain grows long.
pub const CARDS_A_DECK: usize = 32;

/// So many stay well within a browser's limit for one rule.
const CHAINS_A_RULE: usize = 32;

/// One way in which the computer's reply can be decided.
pub struct Card {
    /// As the readable sheet spells it. `None` for chance.
    pub rule: Option<String>,
    pub reply: Option<(Cell, RuleReason)>,
    /// By cell: `x`, `o`, `*` for the reply, `_` for empty, `!` for not extending the line, and `.` for anything.
    pub diagram: Vec<char>,
}

/// A chain that ends the game.
pub struct VerdictChain {
    pub rule: String,
    pub outcome: Outcome,
    /// The ids of the radios that it needs checked.
    pub radios: Vec<(Side, Cell)>,
}

pub struct SelectorPanel {
    /// In the order of the page.
    pub ids: Vec<String>,
    /// How many links the longest chain of the turns has.
    pub links: usize,
    /// Strongest first.
    pub cards: Vec<Card>,
    pub endings: Vec<VerdictChain>,
    /// The `z-index` from which rules raise labels.
    pub lowest_rank: usize,
    pub rules: Items,
}

impl Selectors {
    pub fn endings(&self) -> impl Iterator<Item = &Trigger> {
        self.verdicts.iter().filter(|trigger| matches!(trigger.effect, Effect::Finish(_)))
    }

    /// The chains that take a cell out of play.
    fn closers(&self, cell: Cell) -> impl Iterator<Item = &[Link]> {
        self.marks.iter().filter(move |trigger| trigger.effect == Effect::Close(cell)).map(|it| it.chain.as_slice())
    }
}

impl SelectorPanel {
    pub fn new(logic: &Selectors, explanation: &Explanation) -> Self {
        let mirror = Mirror { logic, emitter: Emitter::new(logic, false) };
        let deciders = if explanation.has(Part::Replies) { deciders(logic) } else { Vec::new() };
        let endings = logic.endings().filter(|_| explanation.has(Part::Verdicts)).collect_vec();
        let links = logic.turns.iter().filter(|trigger| matches!(trigger.effect, Effect::Turn(_))).count();
        let groups = [
            ("Each input lights its likenesses.", mirror.inputs()),
            ("A link shows once a chain of its length matches.", mirror.links(links)),
            ("A cell that cannot be played has no label in the stack, and no value.", mirror.closed()),
            (
                "The rules again, weakest first. Where its cell is free, one sets that label's height, shows its card, and\n\
                 marks the next card and the next deck as beaten.",
                mirror.replies(&deciders),
            ),
            ("What follows a beaten card or deck is beaten too, which leaves one card.", mirror.cards(deciders.len())),
            ("A verdict's chain shows its own text.", mirror.endings(&endings)),
            (
                "Each move's value is a decision list, weakest first, that is right in every position which can arise.",
                mirror.values(&explanation.values),
            ),
        ];
        let groups = groups.into_iter().filter(|(_, rules)| !rules.is_empty());
        let items = groups.flat_map(|(note, rules)| {
            [Item::Comment(note.into())].into_iter().chain(rules.into_iter().map(Item::Rule))
        });
        let mut rules = Items(items.collect());
        css::keep_apart([&mut rules]);
        Self {
            ids: logic.inputs.iter().map(|input| input.id(logic.game.grid())).collect(),
            links: links.saturating_sub(1),
            cards: deciders.iter().map(|&trigger| card(logic, trigger)).collect(),
            endings: endings.into_iter().filter_map(|trigger| ending(logic, trigger)).collect(),
            lowest_rank: mirror.emitter.lowest_rank,
            rules,
        }
    }
}

/// What can decide a reply, strongest first: a rule that raises a label; chance, as `None`; and where every label has
/// been lowered, the rule that lowered the first.
fn deciders(logic: &Selectors) -> Vec<Option<&Trigger>> {
    let shunned = |trigger: &&Trigger| match trigger.effect {
        Effect::Rank(cell, Height::Shunned) => Some(cell),
        _ => None,
    };
    let (raising, lowering): (Vec<&Trigger>, Vec<&Trigger>) =
        logic.replies.iter().rev().partition(|trigger| shunned(trigger).is_none());
    let lowering = lowering.into_iter().sorted_by_key(shunned);
    raising.into_iter().map(Some).chain(logic.uses_chance.then_some(None)).chain(lowering.map(Some)).collect()
}

fn card(logic: &Selectors, trigger: Option<&Trigger>) -> Card {
    let Some(trigger @ Trigger { effect: Effect::Rank(reply, _), reason, .. }) = trigger else {
        return Card { rule: None, reply: None, diagram: Vec::new() };
    };
    let symbol = |cell: Cell| {
        let asks =
            |link: fn(Input) -> Link| Side::BOTH.map(|side| trigger.chain.contains(&link(Input::Move(side, cell))));
        match (asks(Link::Checked), asks(Link::Unchecked)) {
            _ if cell == *reply => '*',
            ([true, _], _) => 'x',
            ([_, true], _) => 'o',
            (_, [true, true]) => '_',
            (_, [false, false]) => logic.game.start[cell].symbol(),
            _ => '!',
        }
    };
    let grid = logic.game.grid();
    Card {
        rule: Some(SelectorRules::emit(logic, trigger)),
        reply: reason.map(|reason| (*reply, reason)),
        // A thousand diagrams of a large board would be most of the page.
        diagram: grid.cells().filter(|_| !grid.is_large()).map(symbol).collect(),
    }
}

fn ending(logic: &Selectors, trigger: &Trigger) -> Option<VerdictChain> {
    let Effect::Finish(outcome) = trigger.effect else { return None };
    let radio =
        |link: &Link| if let Link::Checked(Input::Move(side, cell)) = *link { Some((side, cell)) } else { None };
    Some(VerdictChain {
        rule: SelectorRules::emit(logic, trigger),
        outcome,
        radios: trigger.chain.iter().filter_map(radio).collect(),
    })
}

struct Mirror<'a> {
    logic: &'a Selectors,
    emitter: Emitter,
}

fn table(condition: Selector) -> Selector {
    condition.later().class("table")
}

impl Mirror<'_> {
    fn name(&self, cell: Cell) -> String {
        self.logic.game.grid().name(cell)
    }

    /// The elements of this class, where the chain matches.
    fn aimed(&self, links: &[Link], class: String) -> Selector {
        table(self.emitter.chain(links)).inside().class(class)
    }

    fn inputs(&self) -> Vec<Rule> {
        let likenesses =
            |&input: &Input| self.aimed(&[Link::Checked(input)], format!("is-{}", input.id(self.logic.game.grid())));
        let rule = |inputs: &[Input]| Rule::new(inputs.iter().map(likenesses)).set("--on", 1).set("--checked", "block");
        self.logic.inputs.chunks(css::RUN_LIMIT / 8).map(rule).collect()
    }

    fn links(&self, chains: usize) -> Vec<Rule> {
        let link = |length: usize| self.aimed(&vec![Link::AnyTurn; length], format!("link-{length}"));
        (1..chains).map(|length| Rule::new([link(length)]).set("display", "block")).collect()
    }

    fn closed(&self) -> Vec<Rule> {
        let rules = |cell: Cell| {
            let (name, closers) = (self.name(cell), self.logic.closers(cell));
            let needing = closers.map(|links| self.aimed(links, format!("needs-{name}")));
            let label = Rule::new([Selector::new().class("stack").child().class(format!("needs-{name}"))])
                .set("--z", format!("var(--z-{name}, .5)"))
                .set("--height", format!("var(--height-{name})"));
            [Rule::new(needing).set("display", "none !important"), label]
        };
        self.logic.free_cells().into_iter().flat_map(rules).collect()
    }

    /// The table, unless one of the chains matches.
    fn unless<'l>(&self, chains: impl Iterator<Item = &'l [Link]>) -> Selector {
        let unless = |all: Selector, links: &[Link]| all.unless(table(self.emitter.chain(links)));
        Selector::new().weightless(vec![chains.fold(Selector::new(), unless)])
    }

    fn replies(&self, deciders: &[Option<&Trigger>]) -> Vec<Rule> {
        let rule = |(place, decider): (usize, &Option<&Trigger>)| {
            let (number, deck) = (place + 1, place / CARDS_A_DECK + 1);
            let aimed = |table: Selector| table.inside().class("replies");
            let rule = match decider {
                Some(trigger @ Trigger { effect: Effect::Rank(cell, height), .. }) => {
                    let table = table(self.emitter.condition(&[trigger])).then(self.unless(self.logic.closers(*cell)));
                    let (name, z) = (self.name(*cell), self.emitter.rank(*height));
                    let rule = Rule::new([aimed(table)]).set(format!("--z-{name}"), z);
                    let rule = rule.set(format!("--height-{name}"), css::string(&z.to_string()));
                    if *height == Height::Shunned { rule } else { rule.set("--top", z) }
                }
                _ => Rule::new(self.tables_with_a_spare_label().into_iter().map(aimed)),
            };
            rule.set(format!("--fires-{number}"), "grid")
                .set(format!("--beaten-{}", number + 1), "none")
                .set(format!("--deck-beaten-{}", deck + 1), "none")
        };
        deciders.iter().enumerate().rev().map(rule).collect()
    }

    /// The table, while some label in the stack has not been lowered.
    fn tables_with_a_spare_label(&self) -> Vec<Selector> {
        let lowering = |cell: Cell| {
            self.logic.replies.iter().filter(move |trigger| trigger.effect == Effect::Rank(cell, Height::Shunned))
        };
        let cells = self.logic.free_cells();
        if cells.iter().any(|&cell| lowering(cell).next().is_some()) {
            let spare = |cell: Cell| {
                let chains =
                    lowering(cell).map(|it| it.setting.iter().chain(&it.chain).copied().collect_vec()).collect_vec();
                table(Selector::new())
                    .then(self.unless(chains.iter().map(Vec::as_slice).chain(self.logic.closers(cell))))
            };
            return cells.into_iter().map(spare).collect();
        }
        vec![table(Selector::new())]
    }

    fn cards(&self, count: usize) -> Vec<Rule> {
        let handed_on =
            |stem: &str, number: usize| (format!("--{stem}-{number}"), format!("var(--{stem}-{})", number - 1));
        let decks = 1..=count.div_ceil(CARDS_A_DECK);
        let chains = (2..=count).filter(|number| number % CARDS_A_DECK != 1).map(|number| handed_on("beaten", number));
        let chains = chains.chain(decks.clone().skip(1).map(|deck| handed_on("deck-beaten", deck))).collect_vec();
        let shown = |class: String, value: String| Rule::new([Selector::new().class(class)]).set("display", value);
        let chains = (!chains.is_empty()).then(|| Rule::new([Selector::new().class("replies")]).set_all(chains));
        let decks =
            decks.map(|deck| shown(format!("deck-{deck}"), format!("var(--keep, var(--deck-beaten-{deck}, grid))")));
        let cards = (1..=count)
            .map(|it| shown(format!("card-{it}"), format!("var(--keep, var(--beaten-{it}, var(--fires-{it}, none)))")));
        chains.into_iter().chain(decks).chain(cards).collect()
    }

    fn endings(&self, endings: &[&Trigger]) -> Vec<Rule> {
        let rule = |(trigger, number): (&&Trigger, usize)| {
            // A full board is a draw only if no line is on it, which the game's own rules have settled.
            let shown = if trigger.effect == Effect::Finish(Outcome::Draw) { "var(--draw)" } else { "grid" };
            Rule::new([self.aimed(&trigger.chain, format!("ending-{number}"))]).set("display", shown)
        };
        endings.iter().zip(1..).map(rule).collect()
    }

    fn values(&self, values: &MoveValues) -> Vec<Rule> {
        let test = |literal: &Literal| match literal.fact {
            Fact::Cell(cell) if literal.bound > 0 => (Input::Move(Side::X, cell), literal.reaches),
            Fact::Cell(cell) => (Input::Move(Side::O, cell), !literal.reaches),
            _ => unreachable!("only its cells tell one position of a line game from another"),
        };
        let mut rules = Vec::new();
        for list in &values.lists {
            let class = format!("worth-{}", Input::Move(list.side, list.legal.to).id(self.logic.game.grid()));
            for (worth, run) in &list.rules.iter().rev().chunk_by(|rule| rule.worth) {
                let selectors = run.map(|rule| match self.emitter.chain(&chain(rule.literals.iter().map(test))) {
                    _ if rule.literals.is_empty() => table(Selector::new()).inside().class(&class),
                    links => table(Selector::new().weightless(vec![links])).inside().class(&class),
                });
                let shown =
                    |each: Worth| (format!("--is-{}", each.hook()), if each == worth { "grid" } else { "none" }.into());
                for selectors in &selectors.chunks(CHAINS_A_RULE) {
                    rules.push(Rule::new(selectors).set_all(Worth::SHOWN.map(shown)));
                }
            }
        }
        rules
    }
}
