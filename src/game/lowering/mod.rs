//! From primitives to a program.

use itertools::Itertools;

use super::program::{self, Contents, Counter, Ending, Guard, Motion, Pattern, Program, Scan, Slot, Target, Term};
use super::{
    Action, Board, BySide, Cell, Condition, Course, End, Game, Heading, Line, Onto, Rank, Ring, Rules, Side, Square,
    Terrain, line,
};

impl Game {
    pub fn lines(&self, end: usize) -> Vec<Line> {
        self.rules.ends.get(end).map_or(Vec::new(), |end| lines(end, &self.start, &self.terrain))
    }
}

fn lines(end: &End, start: &Board, terrain: &Terrain) -> Vec<Line> {
    let Condition::Line { length, exact } = end.when else { return Vec::new() };
    line::lines(&line::tracks(start, terrain.topology), start, length, exact)
}

pub(super) fn program(rules: &Rules, start: &Board, terrain: &Terrain) -> Program {
    let grid = start.grid();
    let mut program = Program { passes: rules.pass, ..Program::default() };
    let all_lines = rules.ends.iter().flat_map(|end| lines(end, start, terrain)).collect_vec();
    let links: rustc_hash::FxHashSet<(Cell, Cell)> = all_lines
        .iter()
        .flat_map(|line| {
            let (first, last) = (line.cells[0], line.cells[line.cells.len() - 1]);
            let (down, right) = line.direction.step();
            let onward = Heading::ALL.into_iter().find(|it| it.step() == (down, right));
            let closes = onward.and_then(|it| terrain.neighbour(last, it)) == Some(first);
            line.cells.iter().copied().chain(closes.then_some(first)).tuple_windows()
        })
        .collect();
    let step = |courses: &[Course], side: Side, from: Cell, heading: Heading| {
        terrain.neighbour(from, heading).filter(|&to| {
            courses.iter().any(|it| it.includes(heading, side, terrain.topology.shape))
                || courses.contains(&Course::Lines) && (links.contains(&(from, to)) || links.contains(&(to, from)))
        })
    };
    if let Some(supply) = rules.supply() {
        for side in Side::BOTH {
            let step = BySide::from_fn(|it| -i16::from(it == side));
            program.counters.push(Counter {
                name: format!("hand-{side}"),
                start: supply,
                most: supply,
                step,
                restarts_on_capture: false,
                restarted_by: Contents::NONE,
                hand_of: Some(side),
            });
        }
    }
    if rules.has_loops() {
        program.rings = Ring::all(grid);
    }
    for side in Side::BOTH {
        let in_hand = program.hand(side).map(|hand| Guard::AtLeast(hand, 1));
        let mut all = Vec::new();
        for (number, rule) in rules.moves.iter().enumerate() {
            let mut actions = Vec::new();
            for cell in grid.cells().filter(|&cell| start[cell] != Square::Hole) {
                match &rule.action {
                    Action::Place(placing) => {
                        let mut action =
                            program::Action::putting(side, Square::piece(side, rule.by.unwrap_or(Rank::Man)), cell);
                        if let Some(below) = terrain.support(cell) {
                            action = action.needing(below, !Contents::EMPTY);
                        }
                        if placing.flips {
                            let rays = Heading::ALL
                                .into_iter()
                                .map(|it| terrain.ray(cell, it).collect_vec())
                                .filter(|ray| ray.len() > 1);
                            let scans = rays
                                .map(|path| Scan {
                                    path,
                                    through: Contents::of(!side),
                                    least: 1,
                                    finds: Contents::of(side),
                                })
                                .collect_vec();
                            action = scans
                                .iter()
                                .fold(action, |action, scan| action.writing(Slot::Run(scan.clone()), Term::Turned));
                            action.when = Guard::Finds(scans);
                        }
                        actions.push(action);
                    }
                    Action::Step(it) => {
                        let onto = match it.onto {
                            Onto::Empty => Contents::EMPTY,
                            Onto::Enemy => Contents::of(!side),
                            Onto::Any => !Contents::of(side),
                        };
                        let targets =
                            Heading::ALL.into_iter().filter_map(|heading| step(&it.courses, side, cell, heading));
                        actions.extend(targets.map(|to| {
                            program::Action::carrying(side, cell, Target::Cell(to), Motion::Step).needing(to, onto)
                        }));
                    }
                    Action::Jump(it) => actions.extend(Heading::ALL.into_iter().filter_map(|heading| {
                        let over = step(&it.courses, side, cell, heading)?;
                        let to = step(&it.courses, side, over, heading)?;
                        let action = program::Action::carrying(side, cell, Target::Cell(to), Motion::Leap)
                            .needing(over, Contents::of(!side))
                            .needing(to, Contents::EMPTY)
                            .writing(Slot::Cell(over), Term::Put(Square::Empty));
                        let goes_on = if rules.chains() { Guard::ALWAYS } else { Guard::NEVER };
                        Some(program::Action { priority: it.forced.into(), continues: it.chain, goes_on, ..action })
                    })),
                    Action::Loop => {
                        for (ring, straight) in program.rings.iter().cartesian_product(0..4) {
                            let Some(place) = ring.straights[straight].iter().position(|&it| it == cell) else {
                                continue;
                            };
                            let near = &ring.straights[straight][place + 1..];
                            let beyond = (1..=4).flat_map(|ahead| &ring.straights[(straight + ahead) % 4]);
                            let path = near.iter().chain(beyond).copied().filter(|&it| it != cell).collect();
                            let scan =
                                Scan { path, through: Contents::EMPTY, least: near.len(), finds: Contents::of(!side) };
                            actions.push(program::Action::carrying(
                                side,
                                cell,
                                Target::Found(scan),
                                Motion::Round(ring.headings[straight]),
                            ));
                        }
                    }
                }
            }
            for mut action in actions {
                if let Some((from, rank)) = action.from.zip(rule.by) {
                    action = action.needing(from, Contents::ranked(rank));
                }
                let hand = in_hand
                    .clone()
                    .map_or(Guard::ALWAYS, |it| if action.from.is_none() { it } else { Guard::unless(it) });
                all.push(program::Action { when: hand.and(action.when), origins: 1 << number, ..action });
            }
        }
        let far = terrain.far_row(side);
        let crowned = |mut action: program::Action| {
            if !rules.crown || !action.targets().iter().any(|to| far.contains(to)) {
                return action;
            }
            let was_a_king = Pattern::new(action.from.map(|from| (from, Contents::ranked(Rank::King))));
            action.goes_on = action.goes_on.and(Guard::Shows(vec![was_a_king]));
            action.writing(Slot::TargetIn(far.clone()), Term::Put(Square::King(side)))
        };
        program.actions[side] = Program::tidy(all).into_iter().map(crowned).collect();
    }
    for end in rules.all_ends() {
        if let Condition::Quiet { plies, by } = end.when {
            let restarted_by = by.map_or(Contents::NONE, |rank| !Contents::ranked(rank));
            program.counters.retain(|it| it.name != "quiet");
            program.counters.push(Counter {
                name: "quiet".into(),
                start: 0,
                most: plies,
                step: BySide { x: 1, o: 1 },
                restarts_on_capture: true,
                restarted_by,
                hand_of: None,
            });
        }
        let own_lines = lines(&end, start, terrain);
        let holds = BySide::from_fn(|side| match end.when {
            Condition::Line { .. } => Guard::Shows(
                own_lines
                    .iter()
                    .map(|line| {
                        let flanks = line.flanks.iter().map(|&cell| (cell, !Contents::of(side)));
                        Pattern::new(line.cells.iter().map(|&cell| (cell, Contents::of(side))).chain(flanks))
                    })
                    .collect(),
            ),
            Condition::Connect => {
                let (place, size): (fn(super::Grid, Cell) -> i32, i32) =
                    if side == Side::X { (super::Grid::row, grid.rows) } else { (super::Grid::column, grid.columns) };
                Guard::Connected(
                    side,
                    [0, size - 1].map(|edge| grid.cells().filter(|&cell| place(grid, cell) == edge).collect()),
                )
            }
            Condition::Reach => Guard::Shows(
                terrain.far_row(side).into_iter().map(|cell| Pattern::new([(cell, Contents::of(side))])).collect(),
            ),
            Condition::Stuck if rules.pass => {
                Guard::All([!side, side].map(|it| Guard::unless(Guard::CanMove(it))).into())
            }
            Condition::Stuck => Guard::unless(Guard::CanMove(!side)),
            Condition::Quiet { plies, .. } => Guard::AtLeast(program.counters.len() - 1, plies),
            Condition::Repetition { times } => Guard::Repeated(times),
        });
        program.endings.push(Ending { holds, is_made: end.when.speaks_of_mover(), award: end.result });
    }
    program
}
