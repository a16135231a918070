//! `[theme]`: the look of the page, and the user's own files.

use std::fmt;
use std::path::Path;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::input::has_extension;
use super::keys::ThemeKeys;
use super::layers::Layers;
use super::named_file::NamedFile;
use super::problem::quoted;
use super::{Asset, BoardStyle, PieceImage, Pieces, Problem};
use crate::game::{BySide, Game};
use crate::rules::Rules;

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
    pub images: Vec<PieceImage>,
    pub icon: Option<Asset>,
    pub background: Option<Asset>,
    /// The text of the extra stylesheet.
    pub css: Option<String>,
}

impl Theme {
    pub(super) fn resolve(keys: &ThemeKeys, game: &Game, rules: &Rules, layers: &Layers) -> Result<Self, Problem> {
        let color = |key, text: &Option<String>| text.as_deref().map(|text| color(key, text, layers)).transpose();
        let image = |key, path: &Option<String>, megabytes| {
            path.as_deref().map(|path| Asset::read(key, path, megabytes, layers)).transpose()
        };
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
            images: PieceImage::resolve(&keys.images, game, layers)?,
            icon: image("theme.icon", &keys.icon, Asset::SMALL)?.map(Asset::fingerprinted),
            background: image("theme.background", &keys.background, Asset::LARGE)?,
            css: keys.css.as_deref().map(|path| stylesheet(path, layers)).transpose()?,
        })
    }
}

fn marks(texts: &[String; 2], layers: &Layers) -> Result<BySide<String>, Problem> {
    let refuse =
        |message| Err(layers.problem("theme.marks", message, "give two different marks, such as [\"A\", \"B\"]"));
    let is_a_file =
        |text: &str| Asset::MEDIA_TYPES.iter().any(|(extension, _)| has_extension(Path::new(text), extension));
    match (texts[0].trim(), texts[1].trim()) {
        (x, o) if is_a_file(x) || is_a_file(o) => {
            let help = format!("for pictures, write theme.images = {{ x = {x:?}, o = {o:?} }}");
            Err(layers.problem("theme.marks", "a mark is drawn as text, and this is the name of a picture", help))
        }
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

fn stylesheet(written: &str, layers: &Layers) -> Result<String, Problem> {
    let file = NamedFile::new("theme.css", written, layers)?;
    // Its text is published, so a slip of the pen must not pick up some other file.
    if !file.has_extension("css") {
        return Err(file.problem("is not a stylesheet", "give the path of a file that ends in .css"));
    }
    file.text(CSS_MEGABYTES)
}
