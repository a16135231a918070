//! `[theme]`: the look of the page, and the user's own files.

use std::fmt;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::input::{self, Unusable};
use super::keys::ThemeKeys;
use super::layers::Layers;
use super::problem::quoted;
use super::{BoardStyle, Pieces, Problem};
use crate::game::{BySide, Game};
use crate::rules::Rules;

const BACKGROUND_MEGABYTES: usize = 8;
const CSS_MEGABYTES: usize = 1;
const LEAST_OPACITY: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ThemeName {
    #[default]
    Paper,
    Wood,
    Neon,
}

impl fmt::Display for ThemeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ThemeName::Paper => "paper",
            ThemeName::Wood => "wood",
            ThemeName::Neon => "neon",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ColorScheme {
    #[default]
    Auto,
    Light,
    Dark,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Theme {
    pub name: ThemeName,
    pub scheme: ColorScheme,
    pub board: BoardStyle,
    pub pieces: Pieces,
    /// `None` where the pieces are drawn rather than set in type.
    pub marks: Option<BySide<String>>,
    /// As `#rrggbb` or `#rrggbbaa`.
    pub colors: BySide<Option<String>>,
    pub background: Option<Asset>,
    /// The text of the extra stylesheet.
    pub css: Option<String>,
}

/// An image that is copied beside the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    /// Needs no escaping in a URL, and suits every file system. Its extension keeps it apart from the page's own files.
    pub file_name: String,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Asset {
    /// By extension, which is all that a static host goes by.
    pub const MEDIA_TYPES: [(&str, &str); 7] = [
        ("png", "image/png"),
        ("jpg", "image/jpeg"),
        ("jpeg", "image/jpeg"),
        ("gif", "image/gif"),
        ("webp", "image/webp"),
        ("avif", "image/avif"),
        ("svg", "image/svg+xml"),
    ];
}

impl Theme {
    pub(super) fn resolve(keys: &ThemeKeys, game: &Game, rules: &Rules, layers: &Layers) -> Result<Self, Problem> {
        let color = |key, text: &Option<String>| text.as_deref().map(|text| color(key, text, layers)).transpose();
        let pieces = keys.pieces.unwrap_or_else(|| Pieces::usual(game, keys.board));
        if game.traits.names_pieces && (pieces != Pieces::Figures || keys.marks.is_some()) {
            let key = if keys.marks.is_some() { "theme.marks" } else { "theme.pieces" };
            return Err(layers.problem(key, "named pieces are drawn as figures", format!("remove `{key}`")));
        } else if !game.traits.names_pieces && pieces == Pieces::Figures {
            return Err(layers.problem(
                "theme.pieces",
                "only named pieces are drawn as figures",
                "choose another look",
            ));
        }
        if keys.board.is_some_and(|board| (board == BoardStyle::Pits) != game.program.sowing.is_some()) {
            return Err(layers.problem("theme.board", "a game has `pits` exactly if it sows", "remove `theme.board`"));
        }
        let is_drawn = |marks: &BySide<String>| pieces == Pieces::Marks && marks.x == "X" && marks.o == "O";
        Ok(Self {
            name: keys.name.unwrap_or_default(),
            scheme: keys.scheme.unwrap_or_default(),
            board: keys.board.unwrap_or_else(|| BoardStyle::usual(game, rules, pieces)),
            pieces,
            marks: keys.marks.as_ref().map(|texts| marks(texts, layers)).transpose()?.filter(|marks| !is_drawn(marks)),
            colors: BySide { x: color("theme.colors.x", &keys.colors.x)?, o: color("theme.colors.o", &keys.colors.o)? },
            background: keys.background.as_deref().map(|path| background(path, layers)).transpose()?,
            css: keys.css.as_deref().map(|path| stylesheet(path, layers)).transpose()?,
        })
    }
}

fn marks(texts: &[String; 2], layers: &Layers) -> Result<BySide<String>, Problem> {
    let refuse =
        |message| Err(layers.problem("theme.marks", message, "give two different marks, such as [\"A\", \"B\"]"));
    match (texts[0].trim(), texts[1].trim()) {
        ("", _) | (_, "") => refuse("a mark is blank"),
        (x, o) if x == o => refuse("both sides have the same mark"),
        (x, o) => Ok(BySide { x: x.into(), o: o.into() }),
    }
}

fn color(key: &str, text: &str, layers: &Layers) -> Result<String, Problem> {
    let parsed = Some(text).filter(|text| text.len() <= 200).and_then(|text| csscolorparser::parse(text).ok());
    let Some(color) = parsed else {
        let help = "write a CSS colour, such as \"#2e317c\", \"teal\" or \"rgb(46 49 124)\"";
        return Err(layers.problem(key, format!("{} is not a colour", quoted(text)), help));
    };
    if color.a < LEAST_OPACITY {
        let message = format!("{} would make the pieces invisible", quoted(text));
        return Err(layers.problem(key, message, "give a solid colour, such as \"teal\""));
    }
    let bytes = color.to_rgba8();
    Ok(format!("#{:02x}", bytes[..if bytes[3] == u8::MAX { 3 } else { 4 }].iter().format("")))
}

fn background(written: &str, layers: &Layers) -> Result<Asset, Problem> {
    let file = NamedFile::new("theme.background", written, layers)?;
    let Some(&(extension, media_type)) = Asset::MEDIA_TYPES.iter().find(|(extension, _)| file.has_extension(extension))
    else {
        let extensions = Asset::MEDIA_TYPES.iter().map(|(extension, _)| extension).format(", .");
        return Err(
            file.problem("is not an image that browsers show", format!("use a file that ends in .{extensions}"))
        );
    };
    let bytes = file.read(BACKGROUND_MEGABYTES)?;
    if bytes.is_empty() {
        return Err(file.problem("is empty", "save the image again"));
    }
    Ok(Asset { file_name: format!("{}.{extension}", safe_stem(&file.path)), media_type, bytes })
}

fn stylesheet(written: &str, layers: &Layers) -> Result<String, Problem> {
    let file = NamedFile::new("theme.css", written, layers)?;
    // Its text is published, so a slip of the pen must not pick up some other file.
    if !file.has_extension("css") {
        return Err(file.problem("is not a stylesheet", "give the path of a file that ends in .css"));
    }
    input::decode(&file.read(CSS_MEGABYTES)?).map_err(|Unusable { reason, help }| file.problem(&reason, help))
}

fn safe_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty()).join("-");
    // Jekyll, and so GitHub Pages, hides names that start with an underscore.
    let stem: String = words.trim_start_matches(['_', '-']).chars().take(64).collect();
    // Empty for the name of a Windows device, such as `con`.
    let everywhere = sanitize_filename::Options { windows: true, ..Default::default() };
    let stem = sanitize_filename::sanitize_with_options(stem, everywhere);
    if stem.is_empty() { "background".into() } else { stem.into() }
}

/// A file that a key names.
pub(super) struct NamedFile<'a> {
    key: &'a str,
    pub path: PathBuf,
    layers: &'a Layers,
}

impl<'a> NamedFile<'a> {
    pub fn new(key: &'a str, written: &str, layers: &'a Layers) -> Result<Self, Problem> {
        if written.contains("://") {
            let help = "download it, and give its path relative to the game file";
            return Err(layers.problem(key, format!("`{key}` must be a file, not a web address"), help));
        }
        let folder = layers.place(key).map_or(Path::new(""), |place| &place.document.folder);
        // A file written on Windows builds the same everywhere.
        Ok(Self { key, path: folder.join(written.replace('\\', "/")), layers })
    }

    fn has_extension(&self, wanted: &str) -> bool {
        self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }

    pub fn read(&self, megabytes: usize) -> Result<Vec<u8>, Problem> {
        if !self.path.is_file() {
            let reason = if self.path.exists() { "is not a file" } else { "does not exist" };
            return Err(self.problem(reason, "paths are relative to the game file, or in --set to the current folder"));
        }
        self.layers.inputs.read(&self.path, megabytes).map_err(|Unusable { reason, help }| self.problem(&reason, help))
    }

    pub fn problem(&self, reason: &str, help: impl Into<String>) -> Problem {
        let path: String = self.path.to_string_lossy().chars().take(300).collect();
        self.layers.problem(self.key, format!("`{path}` {reason}"), help)
    }
}
