//! From a game file to checked values.
//!
//! A file is decoded ([`source`]), each of its values is checked against the schema that [`keys`] generates
//! ([`shape`]), and the built-in, the file and `--set` are laid over each other ([`layers`]). Every value keeps its
//! place, so whatever is found wrong later can still point at the line that caused it. The keys then give a board
//! and two lists ([`setup`]), which become a game unless they cannot work ([`refusals`]).

mod about;
mod advice;
mod asset;
mod built_in;
mod extends;
mod fen;
mod images;
mod input;
mod keys;
mod language;
mod layers;
mod layout;
mod links;
mod lists;
mod locate;
mod messages;
mod named_file;
mod openings;
mod picture;
mod pieces;
mod play;
mod problem;
mod puzzle;
mod record;
mod refusals;
mod setup;
mod shape;
mod sharing;
mod shorthand;
mod situation;
mod source;
mod starter;
mod styles;
mod suggest;
mod syntax;
mod theme;
mod title;
mod tree;
mod weights;

use std::path::PathBuf;

pub use about::About;
pub use asset::{Asset, short_hash};
pub use built_in::{BuiltIn, built_ins};
pub use images::PieceImage;
pub use keys::schema;
pub use locate::{DEFAULT_FILE, Located, Member, locate};
pub use messages::{Messages, index_text};
pub use openings::Openings;
pub use picture::parse_position;
pub use play::{EncodingChoice, First, Opponent, Play};
pub use problem::Problem;
pub use puzzle::WIN_IN;
pub use record::{Drawing, Line, Record, Remark, Turn, written};
pub use sharing::{PreviewImage, Sharing};
pub use situation::Situation;
pub use source::Source;
pub use starter::starter;
pub use styles::{BoardStyle, Pieces};
pub use theme::{ColorScheme, Theme, ThemeName};
pub use tree::TreeShape;
pub use weights::WeightsText;

use crate::game::Game;
use crate::rules::Rules;
use keys::GameFile;
use layers::Layers;
use setup::Setup;
use title::Titles;

/// A game and its page, with every value checked.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The file's stem, or the built-in's name. In a site, the folders that it lies in come first, each with a `/`.
    pub name: String,
    pub title: String,
    /// What game a puzzle or a record is of, unless its title says so.
    pub game_name: Option<String>,
    /// The author's own line about the game, which is never blank.
    pub description: Option<String>,
    pub about: Option<About>,
    pub sharing: Sharing,
    /// A language tag: letters, digits and hyphens.
    pub language: String,
    pub encoding: EncodingChoice,
    pub rules: Rules,
    /// The rules, lowered.
    pub game: Game,
    pub play: Play,
    /// With one, the page shows it, and nothing is played.
    pub record: Option<Record>,
    pub openings: Openings,
    pub weights: Option<WeightsText>,
    pub theme: Theme,
    /// Its place in a folder's gallery.
    pub order: Option<u16>,
    pub text: Messages,
    /// What the file may well not have meant, though it builds. Each is a sentence without its full stop.
    pub notes: Vec<String>,
    layers: Layers,
}

impl Spec {
    /// Reads `source`, with each `KEY=VALUE` of `sets` laid over it.
    pub fn load(source: &Source, sets: &[String]) -> Result<Spec, Problem> {
        let layers = Layers::read(source, sets)?;
        Self::resolve(source.name(), layers.values(), layers)
    }

    fn resolve(name: String, file: GameFile, layers: Layers) -> Result<Spec, Problem> {
        let setup = Setup::resolve(&file, &layers)?;
        let blamed = |problem| setup.picture.iter().fold(problem, |problem, picture| picture.blame_rows(problem));
        let (game, play, openings) = match file.record {
            Some(_) => {
                let game = refusals::lowered(&setup, &layers).map_err(blamed)?;
                setup.picture.iter().try_for_each(|picture| picture.check_nothing_floats(&game.terrain))?;
                let game = play::with_opener(game, &file, &layers)?;
                let play = Play::of_a_record(&file, &game, &layers)?;
                (game, play, Openings::default())
            }
            None => {
                let game = play::with_opener(refusals::playable(&setup, &layers).map_err(blamed)?, &file, &layers)?;
                let play = Play::resolve(&file, &game, &layers).map_err(blamed)?;
                let openings = Openings::read(&file, &game, &layers)?;
                (game, play, openings)
            }
        };
        let weights = file.play.weights.as_deref().map(|path| WeightsText::read(path, &layers)).transpose()?;
        let theme = Theme::resolve(&file.theme, &game, &setup.rules, &layers)?;
        let language = language::resolve(&file, &layers)?;
        messages::check_placeholders(&file, &layers)?;
        let text = Messages::resolve(&language, &file.text, &game, &theme, &layers)?;
        let setting = record::Setting { game: &game, fen: setup.fen.as_ref(), play: &play, theme: &theme };
        let record = file.record.as_ref().map(|keys| Record::read(keys, &setting, &layers)).transpose()?;
        let is_an_example = record.is_some() || play.puzzle.is_some();
        let Titles { title, game_name } =
            title::resolve(&file, (&setup, &game), is_an_example, record.as_ref(), &text, &layers)?;
        let description = title::line("description", file.description.as_deref(), &layers)?;
        let about = file.about.as_deref().filter(|text| !text.trim().is_empty());
        let about = about.map(|text| About::read(text, &layers)).transpose()?;
        let sharing = Sharing::resolve(&file, &layers)?;
        let encoding = file.encoding.unwrap_or_default();
        let notes = setup.notes().chain(language::note(&language, &text)).chain(sharing.note()).collect();
        Ok(Spec {
            name,
            game_name,
            title,
            description,
            about,
            sharing,
            language,
            encoding,
            rules: setup.rules,
            game,
            play,
            record,
            openings,
            weights,
            theme,
            order: file.order,
            text,
            notes,
            layers,
        })
    }

    /// Every file that was read, spelt as it was opened.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.layers.inputs.paths().clone()
    }

    /// A problem that points at where the dotted `key` was last set, or names the source if the user never set it.
    pub fn problem(&self, key: &str, message: String, help: String) -> Problem {
        self.layers.problem(key, message, help)
    }

    /// Whether the title was written for this page, rather than for a game that it extends.
    pub fn has_own_title(&self) -> bool {
        self.layers.is_own("title")
    }

    /// Whether the game file or `--set`, rather than a built-in, gave the dotted `key` or any key under it.
    pub fn is_set_by_user(&self, key: &str) -> bool {
        self.layers.is_set_by_user(key)
    }
}
