//! What a page ought to show: the engine's position, and the replies that the page's logic gives in Rust.

use cssttt::internals::encode::Encoding;
use cssttt::internals::encode::circuit::Session;
use cssttt::internals::game::{Attempt, Cell, Move, Outcome, Position, Side};
use cssttt::internals::opponent::ahead::Tried;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use super::{Page, Sight, Site};

#[derive(Clone)]
pub struct Model<'s> {
    pub site: &'s Site,
    pub opponent: Opponent,
    pub first: Side,
    pub seed: usize,
    pub position: Position,
    /// Every position so far, this one included.
    pub positions: Vec<Position>,
    session: Option<Session<'s>>,
    /// In a puzzle, the position with its clock.
    pub attempt: Option<Attempt>,
    /// On a page that explains itself, what the computer tried at the start of its last turn.
    pub tried: Vec<Tried>,
    /// Whether Replay was pressed, and has not been closed.
    pub is_replaying: bool,
    /// Where Undo leads.
    before: Option<std::rc::Rc<Model<'s>>>,
}

impl<'s> Model<'s> {
    /// The game that `page` has just started.
    pub fn of(site: &'s Site, page: &Page<'_>) -> Self {
        let (settings, play) = (page.settings(), &site.logic.play);
        let opponent = settings.opponent.unwrap_or(play.preselected());
        let (first, seed) = (settings.first.unwrap_or(play.first.sides()[0]), settings.seed);
        let session = site.machine().map(|machine| Session::start(machine, opponent, first, seed));
        let position = site.spec.game.start(first);
        let positions = vec![position.clone()];
        let attempt = play.puzzle.map(|puzzle| puzzle.start(&site.spec.game));
        Self {
            site,
            opponent,
            first,
            seed,
            position,
            positions,
            session,
            attempt,
            tried: Vec::new(),
            is_replaying: false,
            before: None,
        }
        .with_automatic_reply()
    }

    /// The same game from here on, in a browser that cannot lay out a tree.
    pub fn without_trees(&self) -> Self {
        Self { session: self.session.clone().map(Session::without_trees), ..self.clone() }
    }

    /// A move whose reply would be another without the tree, if `rng` finds one, and else any.
    pub fn telling_move(&self, rng: &mut Rng) -> Move {
        let mut moves = self.moves();
        rng.shuffle(&mut moves);
        let tells = |&legal: &Move| self.after(legal).position != self.without_trees().after(legal).position;
        moves.iter().copied().find(tells).unwrap_or(moves[0])
    }

    pub fn is_over(&self) -> bool {
        self.position.outcome.is_some()
    }

    pub fn is_computers_turn(&self) -> bool {
        let computers =
            |side: Side| self.opponent == Opponent::Watch || self.opponent != Opponent::Friend && side == Side::O;
        !self.is_over() && computers(self.position.turn)
    }

    /// What a person may play.
    pub fn moves(&self) -> Vec<Move> {
        if self.is_computers_turn() { Vec::new() } else { self.site.spec.game.moves(&self.position) }
    }

    /// What the computer may play.
    pub fn replies(&self) -> Vec<Move> {
        match &self.site.logic.encoding {
            _ if !self.is_computers_turn() => Vec::new(),
            Encoding::Circuit(_) => self.session.clone().map(|mut session| session.reply()).into_iter().collect(),
            Encoding::Selectors(logic) => logic
                .read(self.opponent, self.first, &self.position.board)
                .replies
                .into_iter()
                .map(Move::place)
                .collect(),
        }
    }

    /// The page after the click that makes one of [`Model::moves`] or [`Model::replies`].
    pub fn after(&self, made: Move) -> Self {
        let mut next = self.clone();
        next.before = self.session.is_some().then(|| self.clone().into());
        next.advance(made);
        next.with_automatic_reply()
    }

    /// The page after a watched game has made a move by itself, which cannot be undone.
    pub fn after_a_beat(&self) -> Self {
        Self { before: None, ..self.after(self.replies()[0]) }
    }

    pub fn undone(&self) -> Option<Self> {
        self.before.as_deref().cloned()
    }

    fn with_automatic_reply(mut self) -> Self {
        while self.session.is_some() && self.opponent != Opponent::Watch && self.is_computers_turn() {
            self.advance(self.replies()[0]);
        }
        self
    }

    fn advance(&mut self, made: Move) {
        let (game, by_computer) = (&self.site.spec.game, self.is_computers_turn());
        assert!(game.moves(&self.position).contains(&made), "{} is illegal in {self}", made.name(game.grid()));
        let begins_a_reply = by_computer && self.position.held.is_none();
        if let Some(session) = self.session.as_ref().filter(|_| begins_a_reply && self.site.logic.explanation.is_some())
        {
            self.tried = session.tried();
        }
        match &mut self.session {
            Some(session) if by_computer => assert_eq!(session.reply(), made),
            Some(session) => session.play(made),
            None => {}
        }
        let limit = self.site.machine().map_or(cssttt::internals::game::Limit::NONE, |machine| machine.limit_rule());
        self.attempt = self.attempt.as_ref().map(|attempt| attempt.after(game, made));
        self.position = match &self.attempt {
            Some(attempt) => attempt.position.clone(),
            None => game.play_within(&self.position, made, limit),
        };
        self.positions.push(self.position.clone());
    }

    pub fn picture(position: &Position) -> String {
        position.board.to_string().replace('#', ".")
    }

    pub fn status(&self) -> String {
        match self.position.outcome {
            _ if self.attempt.as_ref().is_some_and(Attempt::has_failed) => "failed".into(),
            Some(Outcome::Won(side)) => format!("won-{side}"),
            Some(Outcome::Draw) => "draw".into(),
            Some(Outcome::Unfinished) => "unfinished".into(),
            None => format!("turn-{}", self.position.turn),
        }
    }

    /// The controls that can be used, in order.
    pub fn controls(&self) -> Vec<&'static str> {
        let controls = [
            ("computer", self.is_computers_turn()),
            ("hint", self.attempt.is_some()),
            ("next", self.is_replaying),
            ("play", self.opponent == Opponent::Watch && !self.is_over()),
            ("previous", self.positions.len() > 1 && self.session.is_some()),
            ("replay", self.is_over() && self.session.is_some()),
            ("reset", true),
            ("solution", self.attempt.is_some()),
            ("undo", self.before.is_some()),
        ];
        controls.into_iter().filter(|&(_, usable)| usable).map(|(name, _)| name).collect()
    }

    /// Whether Restart asks first: in a circuit, once a person has made a move that it would lose.
    pub fn restart_asks(&self) -> bool {
        self.before.is_some() && !self.is_over() && self.opponent != Opponent::Watch && self.attempt.is_none()
    }

    /// Whether the page offers the targets of `piece`, and no others.
    pub fn check_lifted(&self, piece: Cell, sight: &Sight) -> Result<(), String> {
        let offered = sight.offered.iter().map(|name| self.site.cell(name)).collect_vec();
        let fault = || format!("the targets of {} are wrong in {self}", self.site.grid().name(piece));
        (self.targets_among(&offered) == self.targets_of(piece)).then_some(()).ok_or_else(fault)
    }

    /// Whether the page shows this position, and offers exactly what is legal in it.
    pub fn check(&self, sight: &Sight) -> Result<(), String> {
        let controls = self.controls();
        if sight.board != Self::picture(&self.position) || sight.status != [self.status()] {
            Err(format!("expected {self}"))
        } else if sight.controls != controls {
            Err(format!("expected the controls {controls:?} in {self}"))
        } else if !self.offers_its_moves(&sight.offered.iter().map(|name| self.site.cell(name)).collect_vec()) {
            Err(format!("the wrong cells are offered in {self}"))
        } else {
            Ok(())
        }
    }

    fn offers_its_moves(&self, offered: &[Cell]) -> bool {
        let (moves, grid) = (self.moves(), self.site.grid());
        match self.site.spec.game.as_line() {
            Some(line) if line.rules.gravity => {
                let is_open = |cell: &Cell| moves.iter().any(|legal| grid.column(legal.to) == grid.column(*cell));
                offered.iter().copied().eq(grid.cells().filter(is_open))
            }
            _ if moves.iter().all(|legal| legal.from.is_none()) => {
                offered.iter().copied().eq(moves.iter().map(|legal| legal.to))
            }
            _ => {
                let pieces = moves.iter().filter_map(|legal| legal.from).dedup().collect_vec();
                let targets = self.targets_among(offered);
                pieces.iter().all(|piece| offered.contains(piece))
                    && (targets.iter().copied().eq(moves.iter().filter(|it| it.from.is_none()).map(|it| it.to))
                        || pieces.iter().any(|&piece| targets == self.targets_of(piece)))
            }
        }
    }

    /// With the cells that take a click whatever is lifted.
    pub fn targets_of(&self, piece: Cell) -> Vec<Cell> {
        self.moves()
            .into_iter()
            .filter(|legal| legal.from.is_none_or(|from| from == piece))
            .map(|legal| legal.to)
            .sorted()
            .dedup()
            .collect()
    }

    /// Leaves out the mover's own pieces, which are offered to be chosen.
    pub fn targets_among(&self, offered: &[Cell]) -> Vec<Cell> {
        offered.iter().copied().filter(|&cell| self.position.board[cell].owner() != Some(self.position.turn)).collect()
    }
}

impl std::fmt::Display for Model<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { site, opponent, first, seed, position, .. } = self;
        write!(f, "{} {} at ply {} ", position.board, self.status(), position.plies)?;
        write!(f, "({}; {opponent}, {first} first, seed {seed})", site.name)
    }
}
