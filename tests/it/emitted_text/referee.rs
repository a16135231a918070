//! Walks every position that a page can reach, and compares each with the plain rules.

use cssttt::internals::game::{Board, BySide, Cell, Game, LineGame, Move, Outcome, Position, Side, Square};
use cssttt::internals::spec::Opponent;
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::dom::Checked;
use super::page::{Page, Sight};
use crate::plain_negamax::PlainNegamax;
use crate::support::built::Built;
use crate::support::reference::hard_moves;
use crate::support::sheet::Rule;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Browser {
    Current,
    /// Drops every rule with `:has()`, and is only played by pointer.
    WithoutHas,
}

struct Referee<'a> {
    page: Page,
    game: &'a LineGame,
    solver: PlainNegamax<'a>,
    browser: Browser,
    radios: BySide<Vec<Checked>>,
}

/// The number of positions for each opponent and first mover, or the first disagreement.
pub fn play(built: &Built, html: &str, rules: &[Rule], browser: Browser) -> Result<Vec<usize>, String> {
    let Some(game) = built.spec.game.as_line() else { panic!("only line games have selectors") };
    let known = |rule: &&Rule| browser == Browser::Current || !rule.head.contains(":has(");
    let page = Page::new(html, &rules.iter().filter(known).cloned().collect_vec(), game.grid());
    let radios = BySide::from_fn(|side| game.grid().cells().map(|cell| page.radio(side, cell)).collect());
    let mut referee = Referee { page, game, solver: PlainNegamax::new(game), browser, radios };
    let walk = |(&opponent, &first)| {
        let started = referee.start(built, opponent, first);
        let walked = started.and_then(|checked| referee.walk(&built.spec.game, opponent, first, checked));
        walked.map_err(|fault| format!("against {opponent}, {first} first: {fault}\n{}", built.file))
    };
    iproduct!(&built.logic.play.opponents, built.logic.play.first.sides()).map(walk).collect()
}

fn agree<T: PartialEq + std::fmt::Debug>(what: &str, found: T, expected: T) -> Result<(), String> {
    if found == expected { Ok(()) } else { Err(format!("{what}: found {found:?}, expected {expected:?}")) }
}

impl Referee<'_> {
    fn start(&self, built: &Built, opponent: Opponent, first: Side) -> Result<Checked, String> {
        let (page, play) = (&self.page, &built.logic.play);
        let mut clicks = Vec::new();
        clicks.extend((opponent != play.preselected()).then(|| opponent.to_string()));
        clicks.extend((first != play.first.sides()[0]).then(|| "first-o".into()));
        let click = |checked, hook, value: &str| page.click(checked, hook, value).ok_or(format!("`{value}` is hidden"));
        let chosen = clicks.iter().try_fold(page.loaded(), |checked, option| click(checked, "data-option", option))?;
        if play.opponents.len() == 1 && play.first.sides().len() == 1 {
            return Ok(chosen);
        }
        let board = marks_of(&self.game.start);
        let waiting = Sight { statuses: vec![], controls: vec!["start"], board, lit: vec![], on_board: 0 };
        agree("before Start", page.at(chosen).sight()?, waiting)?;
        if self.browser == Browser::Current {
            let settings = page.inputs(|input| input.attribute("class").is_some_and(|it| it.ends_with("setting")));
            agree("focusable before Start", page.ids(page.at(chosen).focusable()), page.ids(settings))?;
        }
        let started = click(chosen, "data-control", "start")?;
        agree(
            "after a reset",
            page.ids(page.reset(started | self.radios.x.iter().sum::<Checked>())),
            page.ids(chosen),
        )?;
        Ok(started)
    }

    fn walk(&mut self, rules: &Game, opponent: Opponent, first: Side, started: Checked) -> Result<usize, String> {
        let (mut pending, mut seen) = (vec![(started, rules.start(first))], FxHashSet::from_iter([started]));
        while let Some((checked, position)) = pending.pop() {
            let offered =
                self.judge(opponent, checked, &position).map_err(|fault| format!("in {}, {fault}", position.board))?;
            for cell in self.game.grid().cells() {
                let radio = self.radios[position.turn][cell.index()];
                if offered & radio != 0 && seen.insert(checked | radio) {
                    pending.push((checked | radio, rules.play(&position, Move::place(cell))));
                }
            }
        }
        Ok(seen.len())
    }

    fn inputs(&self, side: Side, cells: &[Cell]) -> Checked {
        cells.iter().map(|cell| self.radios[side][cell.index()]).sum()
    }

    /// The replies that a level allows, and whether chance must be able to pick each of them.
    fn allowed(&mut self, opponent: Opponent, board: &Board, legal: &[Cell]) -> (Vec<Cell>, bool) {
        let game = self.game;
        let completing = |side| legal.iter().copied().filter(|&cell| game.completes(board, side, cell)).collect_vec();
        let choices = match opponent {
            Opponent::Hard => vec![(hard_moves(game, &mut self.solver, board, Side::O), false)],
            Opponent::Medium if game.rules.misere => {
                let losing = completing(Side::O);
                vec![(legal.iter().copied().filter(|cell| !losing.contains(cell)).collect(), true), (losing, false)]
            }
            Opponent::Medium => vec![(completing(Side::O), false), (completing(Side::X), false), (legal.into(), true)],
            _ => vec![(legal.into(), true)],
        };
        choices.into_iter().find(|(cells, _)| !cells.is_empty()).unwrap()
    }

    /// The radios that the page lets anyone check next, if it shows what it should.
    fn judge(&mut self, opponent: Opponent, checked: Checked, position: &Position) -> Result<Checked, String> {
        let Position { board, turn, outcome, .. } = position;
        let legal = self.game.playable(board).filter(|_| outcome.is_none()).collect_vec();
        let by_computer = outcome.is_none() && *turn == Side::O && opponent != Opponent::Friend;
        let (allowed, by_chance) = if by_computer { self.allowed(opponent, board, &legal) } else { (legal, true) };
        let allowed = self.inputs(*turn, &allowed);
        let status = match outcome {
            None => format!("turn-{turn}"),
            Some(Outcome::Won(side)) => format!("won-{side}"),
            Some(Outcome::Draw) => "draw".into(),
            Some(Outcome::Unfinished) => "unfinished".into(),
        };
        let made = iproduct!(self.game.lines(), Side::BOTH).filter(|(line, side)| line.is_made_by(*side, board));
        let expected = Sight {
            statuses: vec![&status],
            controls: if by_computer { vec!["computer", "reset"] } else { vec!["reset"] },
            board: marks_of(board),
            lit: made.flat_map(|(line, _)| line.cells.iter().copied()).sorted().dedup().collect(),
            on_board: if by_computer { 0 } else { allowed },
        };
        let mut moment = self.page.at(checked);
        agree("the page", moment.sight()?, expected)?;
        let by_pointer = if by_computer { moment.replies() } else { allowed };
        let by_keyboard = if self.browser == Browser::Current { moment.focusable() } else { by_pointer };
        for (means, offered) in [("pointer", by_pointer), ("keyboard", by_keyboard)] {
            if !if by_chance { offered == allowed } else { offered.count_ones() == 1 && offered & allowed != 0 } {
                let [offered, allowed] = [offered, allowed].map(|inputs| self.page.ids(inputs));
                return Err(format!("the {means} can play [{offered}], where the engine allows [{allowed}]"));
            }
        }
        Ok(by_pointer | by_keyboard)
    }
}

fn marks_of(board: &Board) -> Board {
    Board::from_fn(board.grid(), |cell| if board[cell] == Square::Hole { Square::Empty } else { board[cell] })
}
