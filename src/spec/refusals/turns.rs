//! Stages, effects and pictured moves that cannot work together, or with the rest of a game.

use itertools::Itertools;

use super::{GRAVITY, misfit, refuse};
use crate::game::program::Action;
use crate::game::{Game, Move, Side};
use crate::rules::{AGAIN, Ground, Rules};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::lists::{EFFECTS, MOVES, entry_key, option_key};
use crate::spec::problem::quoted;
use crate::spec::setup::{START, Setup};

/// Each of them has gates of its own, for each side.
const MOST_ACTIONS: usize = 2_500;
const MOST_EFFECTS: usize = 2_500;
/// A position's key has four bits for its stage.
const MOST_STAGES: usize = 15;
const OPENING: &str = "rules.opening";

pub(super) fn check_fit(ground: &Ground<'_>, layers: &Layers) -> Result<(), Problem> {
    let rules = ground.rules;
    if let Some((key, found)) = rules.markings.misfit(ground) {
        return Err(refuse(layers, &[&[key], &found.keys[..]].concat(), found.message, found.help));
    }
    for (number, effect) in rules.effects.iter().enumerate() {
        effect.misfit(ground).map_or(Ok(()), |found| Err(misfit(layers, EFFECTS, number, found)))?;
    }
    check_stages(rules, layers)
}

/// Each stage must have a move, and something that leads to it.
fn check_stages(rules: &Rules, layers: &Layers) -> Result<(), Problem> {
    let of_moves =
        rules.moves.iter().enumerate().map(|(number, it)| (option_key(MOVES, number, "then"), &it.scope.then));
    let of_effects =
        rules.effects.iter().enumerate().map(|(number, it)| (option_key(EFFECTS, number, "then"), &it.then));
    let named = of_moves.chain(of_effects).chain([(OPENING.into(), &rules.opening)]);
    let (named, stages) = (named.filter_map(|(key, name)| Some((key, name.as_deref()?))).collect_vec(), rules.stages());
    if let Some((key, name)) = named.iter().find(|(_, name)| *name != AGAIN && !stages.contains(name)) {
        let help = format!("give a move that `stage`, or use one of: {}", [AGAIN].iter().chain(&stages).join(", "));
        return Err(refuse(layers, &[key], format!("no move has the stage {}", quoted(name)), help));
    }
    for (number, entry) in rules.moves.iter().enumerate() {
        let (Some(stage), key) = (entry.scope.stage.as_deref(), option_key(MOVES, number, "stage")) else { continue };
        let (message, help) = if stage == AGAIN {
            (format!("`{AGAIN}` is the beginning of a turn, which needs no name"), "remove `stage`")
        } else if !named.iter().any(|(_, name)| *name == stage) {
            (format!("nothing leads to the stage {}", quoted(stage)), "name it in the `then` of a move or an effect")
        } else if rules.pass || stages.len() > MOST_STAGES {
            (
                format!("a turn can have up to {MOST_STAGES} stages, and only where no side passes"),
                "remove `rules.pass`, or some stages",
            )
        } else {
            continue;
        };
        return Err(refuse(layers, &[&key, "rules.pass"], message, help));
    }
    Ok(())
}

/// For a game that is not plain.
pub(super) fn check(game: &Game, setup: &Setup, layers: &Layers) -> Result<(), Problem> {
    let (program, traits) = (&game.program, game.traits);
    let entry_of = |action: &Action| entry_key(MOVES, action.origins.ilog2() as usize);
    let scans = |it: &&Action| it.to().is_none() || it.must_bracket();
    let plainly = "keep to `place`, `step` and `jump`, with the same pieces and ends for both sides, no effects, and no \
                   `shape`, `fewer`, `score` or `blocks`";
    if let Some(action) = program.all_actions().find(scans) {
        return Err(refuse(layers, &[&entry_of(action)], "`flips` and `loop` go only with plain rules", plainly));
    } else if game.terrain.topology.gravity {
        return Err(refuse(layers, &[GRAVITY], "gravity goes only with plain rules", plainly));
    } else if let Some(action) = program.all_actions().find(|it| it.continues && traits.has_stages) {
        let help = "remove `chain`, or every `then`; in a game for one, each jump is a move";
        return Err(refuse(
            layers,
            &[&entry_of(action)],
            "a turn can go on by a chain or by stages, but not by both",
            help,
        ));
    }
    let heap = game.grid().cells().find(|&cell| usize::from(game.start[cell].shared()) > game.tallest_heap());
    if let Some((cell, picture)) = heap.zip(setup.picture.as_ref()).filter(|_| layers.is_set_by_user(START)) {
        let help = "write n for one shared piece, and a . for each empty cell";
        return Err(picture.problem(cell, "only a game that sows has several pieces on a cell", help));
    }
    for side in Side::BOTH {
        let sizes =
            [(MOVES, program.actions[side].len(), MOST_ACTIONS), (EFFECTS, program.effects[side].len(), MOST_EFFECTS)];
        if let Some((key, count, most)) = sizes.into_iter().find(|(_, count, most)| count > most) {
            let message = format!("`{key}` can happen in {count} ways on this board, and a page has room for {most}");
            return Err(refuse(layers, &[&[key], &crate::rules::SIZE[..]].concat(), message, "make the board smaller"));
        }
        let possible = program.actions[side].iter().filter(|action| game.may_make(action));
        for (legal, rivals) in &possible.chunk_by(|action| Move::new(action.from, action.targets()[0])) {
            if let Some([one, other]) =
                rivals.collect_vec().into_iter().array_combinations().find(|&[one, other]| clash(one, other))
            {
                let message = format!("for {side}, {} could mean two different moves", legal.name(game.grid()));
                let help = if one.origins == other.origins {
                    "a move's click is the first cell that it changes: give it one of `directions`, such as \"right\""
                } else {
                    "one click can do one thing: keep the two moves apart with `side`, `stage`, `on` or `off`"
                };
                return Err(refuse(layers, &[&entry_of(other)], message, help));
            }
        }
    }
    Ok(())
}

pub(super) fn check_no_move_is_idle(game: &Game, setup: &Setup, layers: &Layers) -> Result<(), Problem> {
    let is_idle =
        |number: &usize| !game.program.all_actions().any(|it| it.origins >> number & 1 == 1 && game.may_make(it));
    (0..setup.rules.moves.len()).find(is_idle).map_or(Ok(()), |number| {
        let help = "draw the pieces and cells that it needs in `board.start`, or change or remove it";
        Err(refuse(layers, &[&entry_key(MOVES, number)], "nobody can ever make this move", help))
    })
}

/// Whether both could be open at once, and do different things.
fn clash(one: &Action, other: &Action) -> bool {
    let can_meet = one.needs.facts().all(|(cell, _)| one.needs.allows(cell).meets(other.needs.allows(cell)));
    one.stage == other.stage
        && can_meet
        && (&one.writes, one.then, &one.goes_on) != (&other.writes, other.then, &other.goes_on)
}
