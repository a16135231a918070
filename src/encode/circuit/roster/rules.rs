//! What the roster's gates show: each piece's element, and each radio.

use itertools::Itertools;

use super::super::Machine;
use super::super::classes::{CELLS, CHOOSE, DOWN, LIFT, MOMENT, PICK, VALUES};
use super::super::motion::arriving;
use super::super::wiring::{Stage, Switched};
use super::{Member, NOWHERE, Roster, flags, lift_gates};
use crate::css::{Item, Rule, Selector, StyleTest};
use crate::game::Rank;

fn when(gate: &str, values: impl IntoIterator<Item = i32>, rule: Rule) -> Item {
    let test = StyleTest { property: format!("--{gate}"), values: values.into_iter().collect() };
    Item::StyleQuery { tests: vec![test], rule }
}

fn each<T>(note: &str, things: impl IntoIterator<Item = T>, item: impl Fn(T) -> Item) -> Vec<Item> {
    let items = things.into_iter().map(item).collect_vec();
    (!items.is_empty()).then(|| Item::Comment(note.into())).into_iter().chain(items).collect()
}

pub fn piece_rules(machine: &Machine) -> Vec<Item> {
    let roster = Roster::of(machine);
    let (members, ranks) = (&roster.members, &roster.ranks);
    let element = |member: &Member, rank: usize| roster.element(member, rank);
    let piece = |member: &Member| Rule::new((0..ranks.len()).map(|rank| element(member, rank)));
    let twins = members.iter().cartesian_product(ranks.iter().enumerate()).filter(|_| ranks.len() > 1);
    let has_lights = !flags(&machine.parts, Switched::Lit).is_empty();
    [
        each("Each piece stands on its --own-cell.", members, |it| {
            Item::Rule(piece(it).set("--own-cell", format!("var(--{})", it.gate("cell"))))
        }),
        each("A piece that is off the board is not drawn.", members, |it| {
            when(&it.gate("cell"), [NOWHERE], piece(it).set("display", "none"))
        }),
        each("A piece is drawn as a man or as a king.", twins, |(it, (place, own)): (&Member, (usize, &Rank))| {
            let others = ranks.iter().filter(|&rank| rank != own).map(|&rank| i32::from(rank == Rank::King));
            when(&it.gate("rank"), others, Rule::new([element(it, place)]).set("display", "none"))
        }),
        each("The piece that has moved arrives.", members, |it| when("roster-moved", [it.id], arriving(piece(it)))),
        each("So does its partner.", members.iter().filter(|_| !machine.game.program.rights.is_empty()), |it| {
            when(
                "roster-partner",
                [it.id],
                piece(it).set("animation", "follow var(--travel) var(--setting-off) backwards"),
            )
        }),
        each("The piece that was taken fades.", members.iter().filter(|_| machine.game.traits.takes_pieces), |it| {
            when("roster-taken", [it.id], piece(it).set("visibility", "hidden").set("animation", "var(--fading)"))
        }),
        each("The pieces that ended the game are lit.", members.iter().filter(|_| has_lights), |it| {
            when(&it.gate("lit"), [1], piece(it).set("--lit", 1))
        }),
    ]
    .concat()
}

pub fn lift_rules(machine: &Machine) -> Vec<Item> {
    let roster = Roster::of(machine);
    let lifts = (1..=roster.lifts).map(|place| (place, lift_gates(place))).collect_vec();
    let class = |name: &str| Selector::new().class(name);
    // WebKit gives all the radios one value if they take it from their labels by `inherit`.
    let with_radio = |label: Selector| Rule::new([label.clone(), label.child().tag("input")]);
    let has_values = machine.graph.blocks().iter().any(|block| block.placement.stages.contains(&Stage::Values));
    let label_class = |place: usize| format!("{LIFT}-{place}");
    let label = |place: usize| class(&label_class(place));
    let checked = |label: Selector, place: usize| {
        vec![roster.radio_class(place).into_iter().fold(label.child(), Selector::class).checked()]
    };
    let in_a_label = |lifts: Selector, place: usize| checked(lifts.child().class(label_class(place)), place);
    let after_pick = |place: usize| class(PICK).has(in_a_label(Selector::new().child().class(LIFT), place)).later();
    [
        each("Each radio lies on its piece.", &lifts, |&(lift, [ref next, _])| {
            Item::Rule(with_radio(label(lift)).set("--own-cell", format!("var(--{next})")))
        }),
        each("A piece that may move shows its radio.", &lifts, |&(lift, [_, ref free])| {
            let rule = Rule::new([label(lift)]).set("display", "block").set("pointer-events", "auto");
            when(free, [1], rule.set("color", "inherit"))
        }),
        each("--held is the cell of the piece whose radio is checked.", &lifts, |&(lift, [ref next, _])| {
            let aim = class(LIFT).has(in_a_label(Selector::new(), lift)).later().class(CELLS);
            let readers = [CHOOSE].into_iter().chain(has_values.then_some(VALUES)).map(|it| after_pick(lift).class(it));
            Item::Rule(Rule::new(readers.chain([aim])).set("--held", format!("var(--{next})")))
        }),
        each("The radio that puts a piece down lies over the lifted one.", &lifts, |&(lift, [ref next, ref free])| {
            let down = label(lift).has(checked(Selector::new(), lift)).later().class(DOWN);
            when(free, [1], Rule::new([down]).set("display", "block").set("--own-cell", format!("var(--{next})")))
        }),
        each("Once a piece is lifted, the page asks for its target.", &lifts, |&(lift, [_, ref free])| {
            let note = after_pick(lift).class(MOMENT).pseudo_element("after");
            when(free, [1], Rule::new([note]).set("--hint", "var(--next-hint)"))
        }),
    ]
    .concat()
}
