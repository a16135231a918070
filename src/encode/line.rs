//! The logic of a line game: a proven list of rules if one can be found, as selectors if they are quick enough.

use itertools::Itertools;

use super::selectors::Selectors;
use super::{Effort, Encoding, Logic, Score, circuit};
use crate::count::HumanCount;
use crate::css::MAX_RULES;
use crate::game::{BySide, Game, LineGame, Position, Side};
use crate::opponent::policy::{Claim, Layer, Policy};
use crate::opponent::rule_list::{self, RuleList};
use crate::search::{Pace, TooLarge};
use crate::spec::{EncodingChoice, Opponent, Play, Problem, Spec};

pub(super) fn logic(spec: &Spec, game: &LineGame, score: &Score<'_>, effort: Effort<'_>) -> Result<Logic, Problem> {
    let (play, pace) = (&spec.play, Pace::of(&spec.game, spec.play.limit(&spec.game)));
    let prove = |game: &LineGame, firsts: &[Side]| {
        let shares_tactics = Selectors::shares_tactics(game, play);
        rule_list::minimise(game, &roots(game, firsts), shares_tactics, pace, effort.budget, effort.progress)
    };
    let proof = score.is_for_hard().then(|| prove(game, play.first.sides())).transpose();
    let listed = |lists: BySide<RuleList>| Policy::listed(Layer::Rules(lists), Claim::Perfect, pace);
    let as_selectors = || {
        let list = proof.clone().map_err(|reason| no_selectors(spec, reason))?;
        selectors(spec, game, play, list.map_or_else(Policy::casual, |o| listed(BySide { x: RuleList::default(), o })))
    };
    let scored = |unproven: Option<TooLarge>| score.looking_ahead(circuit(spec, score.policy(unproven))?);
    let as_circuit = || {
        let lists = proof.clone().and_then(|list| list.map(|list| for_both_sides(game, play, list, prove)).transpose());
        let Ok(Some(lists)) = lists else { return scored(lists.err()) };
        // A rank and a cell share the six digits of one key.
        let too_many = TooLarge::Rules { limit: lists.o.rules.len().saturating_sub(1) };
        circuit(spec, listed(lists)).or_else(|_| scored(Some(too_many)))
    };
    match spec.encoding {
        EncodingChoice::Selectors => as_selectors(),
        EncodingChoice::Auto if !play.offers(Opponent::Watch) && play.max_moves.is_none() => match as_selectors() {
            Ok(logic) if matches!(&logic.encoding, Encoding::Selectors(page) if !page.is_slow()) => Ok(logic),
            // A page that lags is better than none.
            slow => as_circuit().or_else(|problem| slow.or(Err(problem))),
        },
        _ => as_circuit(),
    }
}

fn roots(game: &LineGame, firsts: &[Side]) -> Vec<Position> {
    let game = Game::from(game);
    firsts.iter().map(|&first| game.start(first)).collect()
}

/// To be watched, the computer plays `x` too, by a list for the game with the sides swapped.
fn for_both_sides(
    game: &LineGame,
    play: &Play,
    list: RuleList,
    prove: impl Fn(&LineGame, &[Side]) -> Result<RuleList, TooLarge>,
) -> Result<BySide<RuleList>, TooLarge> {
    let swapped = game.with_as_o(Side::X);
    let x = match play.first.sides() {
        _ if !play.offers(Opponent::Watch) => RuleList::default(),
        [_, _] if swapped.start == game.start => list.clone(),
        firsts => prove(&swapped, &firsts.iter().map(|&first| !first).collect_vec())?,
    };
    Ok(BySide { x, o: list })
}

fn no_selectors(spec: &Spec, reason: TooLarge) -> Problem {
    let raise = if matches!(reason, TooLarge::Positions { .. }) { ", or raise --max-positions" } else { "" };
    let help = format!(
        "Use encoding = \"circuit\", where `hard` is an evaluation function, or leave \"hard\" out of play.opponents{raise}."
    );
    spec.problem("encoding", format!("selectors cannot hold `hard` for this game: {reason}"), help)
}

pub(super) fn selectors(spec: &Spec, game: &LineGame, play: &Play, policy: Policy) -> Result<Logic, Problem> {
    let logic = Selectors::new(game, play, &policy);
    // The keyboard's mirror can double every trigger.
    let count = 2 * logic.triggers().count();
    if count > MAX_RULES {
        let message = format!(
            "this page needs {} selectors, and browsers honour only about {}",
            HumanCount(count as u64),
            HumanCount(MAX_RULES as u64)
        );
        return Err(spec.problem("encoding", message, "Use encoding = \"circuit\", or a smaller board.".into()));
    }
    Ok(Logic::of(Encoding::Selectors(Box::new(logic)), policy, play))
}

pub(super) fn exhaustive(spec: &Spec, game: Option<&LineGame>, effort: Effort<'_>) -> Result<Logic, Problem> {
    let refuse = |key: &str, reason: String, fix: &str| {
        spec.problem(
            key,
            format!("--exhaustive spells out `hard` in selectors, but {reason}"),
            format!("Leave out --exhaustive{fix}."),
        )
    };
    let Some(game) = game else {
        return Err(refuse("rules.kind", "only line games have that encoding".into(), ""));
    };
    if !spec.play.offers(Opponent::Hard) {
        return Err(refuse(
            "play.opponents",
            "this game does not offer `hard`".into(),
            ", or add \"hard\" to play.opponents",
        ));
    }
    if spec.encoding == EncodingChoice::Circuit && spec.is_set_by_user("encoding") {
        return Err(refuse("encoding", "this game asks for a circuit".into(), ", or set encoding = \"selectors\""));
    }
    let rules = rule_list::table(game, &roots(game, spec.play.first.sides()), effort.budget)
        .map_err(|reason| refuse("board", reason.to_string(), " to get minimised rules, or use a smaller board"))?;
    let mut play = spec.play.clone();
    play.opponents.retain(|&opponent| opponent != Opponent::Watch);
    selectors(spec, game, &play, Policy::listed(Layer::Table(rules), Claim::Perfect, Pace::Free))
}
