//! The keys of a game file. These types give the JSON Schema, which in turn checks every file, so the two agree.
//! Their doc comments are what editors show.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::layout::Layout;
use super::lists::{EndKeys, MOST_ENDS, MOST_MOVE_RULES, MoveKeys};
use super::openings::MOST_OPENINGS;
use super::pieces::MOST_PROMOTIONS;
use super::{
    BoardStyle, BuiltIn, ColorScheme, EncodingChoice, First, Opponent, Pieces, ThemeName, messages, shorthand,
};
use crate::game::program::Piece;
use crate::game::{Grid, Numbering, Puzzle, Shape, Side};
use crate::rules::EffectEntry;

/// A board game for cssttt. Every key is optional.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "cssttt game file")]
pub(super) struct GameFile {
    /// The built-in game to start from, or the path of a game file, such as ./base.toml. By default tic-tac-toe.
    #[schemars(length(max = 1000), extend("examples" = BuiltIn::names()))]
    extends: Option<String>,
    /// The page's title. By default the built-in's, or a description when the rules differ from it.
    #[schemars(length(max = 300))]
    pub title: Option<String>,
    /// One line about the game: under the title, on the gallery's card and in the page's metadata. By default its goal.
    #[schemars(length(max = 300))]
    pub description: Option<String>,
    /// Your own paragraphs, under the game, in Markdown. HTML in them shows as text.
    #[schemars(length(max = 50_000))]
    pub about: Option<String>,
    /// The address at which the page is published, for previews of links to it.
    #[schemars(length(max = 1000), extend("examples" = ["https://example.org/games/"]))]
    pub url: Option<String>,
    /// The picture of such a preview: a file relative to the game file, or a whole address.
    #[schemars(length(max = 1000))]
    pub image: Option<String>,
    /// The page's language tag. Messages are built in for the examples; for any other, give your own `text`.
    #[schemars(length(max = 64), extend("examples" = messages::tags()))]
    pub language: Option<String>,
    /// The game's place in a folder's gallery. Games without one follow, from simple to deep.
    #[schemars(range(min = 0, max = 9999))]
    pub order: Option<u16>,
    /// How the game becomes CSS. `auto` takes selectors when they can do the job without lag, and otherwise a circuit.
    pub encoding: Option<EncodingChoice>,
    /// The board's size and shape, and the start position.
    pub board: BoardKeys,
    /// How pieces are played, and how the game is won.
    pub rules: RuleKeys,
    /// What the page offers its visitor.
    pub play: PlayKeys,
    /// A played game to step through, in place of one to play. Without moves, a still diagram of the start.
    pub record: Option<RecordKeys>,
    /// How the page looks.
    pub theme: ThemeKeys,
    /// Overrides any message of the page. {x} and {o} stand for the sides' names, {n} for the line length and {moves} for the move limit.
    #[schemars(schema_with = "text_schema")]
    pub text: BTreeMap<String, String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BoardKeys {
    /// The height of the board.
    #[schemars(range(min = 1, max = Grid::MAX_SIDE))]
    pub rows: Option<i32>,
    /// The width of the board.
    #[schemars(range(min = 1, max = Grid::MAX_SIDE))]
    pub columns: Option<i32>,
    /// The shape of a cell. `hex` is a rhombus of hexagons, each row half a cell right of the one above.
    pub shape: Option<Shape>,
    /// Where row 1 is. A picture lists the rows from the top either way.
    pub numbering: Option<Numbering>,
    /// Marks fall to the lowest free cell of their column, past any holes.
    pub gravity: Option<bool>,
    /// Lines and moves continue across the edges.
    pub wrap: Option<bool>,
    /// A picture of the start, which also gives the size: x, o, k (a king of x), q (a king of o), n (a shared piece), a number of seeds, . (empty) and # (a hole), in rows from the top, split by line breaks or /. Where pieces have names, a FEN.
    pub start: Option<String>,
    /// A start that fits any size, in place of a picture: two `rows` of pieces a side, four pieces in the `centre`, or `checkered` rows on the dark cells.
    pub layout: Option<Layout>,
    /// A board of points and the lines that join them, drawn with . - | / and \, and with any pieces on their points.
    #[schemars(length(max = 10_000))]
    pub links: Option<String>,
    /// Divides the board into blocks of this side. A line right across a block wins it, and closes it.
    #[schemars(range(min = 2, max = 6))]
    pub blocks: Option<i32>,
    /// Cells that are drawn with a cross. A `*` in a rule's picture is one of them, empty.
    #[schemars(length(max = 1000), extend("examples" = ["a1 d4"]))]
    pub marked: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RuleKeys {
    /// Pieces with names, each with its own moves, in place of `moves`. `board.start` is then a FEN.
    pub pieces: BTreeMap<String, PieceKeys>,
    /// The moves that a side may choose from. By default it places a piece.
    #[schemars(length(min = 1, max = MOST_MOVE_RULES))]
    pub moves: Option<Vec<MoveKeys>>,
    /// What follows when a move makes a picture over the cell that it played.
    #[schemars(length(max = MOST_MOVE_RULES))]
    pub effects: Vec<EffectEntry>,
    /// The stage in which the game's first turn begins.
    #[schemars(length(max = 40))]
    pub opening: Option<String>,
    /// 1 for a game that x plays alone.
    #[schemars(range(min = 1, max = 2))]
    pub players: Option<u8>,
    /// Tested after each turn, in order; the first that holds decides. Without a `stuck` entry, being stuck is a draw.
    #[schemars(length(max = MOST_ENDS))]
    pub ends: Option<Vec<EndKeys>>,
    /// A side without a move passes, and `stuck` means that neither can move.
    pub pass: Option<bool>,
    /// A man that reaches the far row becomes a king, which ends its turn.
    pub crown: Option<bool>,
    /// The side that opens by the rules. Whoever starts then takes its pieces, colour and rules.
    pub first: Option<Side>,
    /// Shorthand for both lists: `line` for marks in a row, or a built-in whose board, rules and pieces to take.
    #[schemars(extend("enum" = shorthand::kinds()))]
    kind: Option<String>,
    /// Shorthand for a `line` end: how many marks in a row end the game.
    #[schemars(range(min = 1, max = Grid::MAX_SIDE * Grid::MAX_SIDE))]
    pub line: Option<usize>,
    /// A longer row does not count.
    pub exact: Option<bool>,
    /// Whoever makes the row loses.
    pub misere: Option<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PieceKeys {
    /// Its letter in a FEN and in moves. By default the first of its name.
    #[schemars(length(max = 1), extend("examples" = ["n"]))]
    pub letter: Option<String>,
    /// The moves that it may choose from.
    #[schemars(length(min = 1, max = MOST_MOVE_RULES))]
    pub moves: Option<Vec<MoveKeys>>,
    /// No move may leave it attacked. Each side has one.
    pub royal: bool,
    /// The names of the pieces that it may become on its far row.
    #[schemars(length(max = MOST_PROMOTIONS))]
    pub promotes: Vec<String>,
    /// Its worth to the computer, where a pawn is 100. By default it follows from the cells that it attacks.
    #[schemars(range(min = 1, max = Piece::MOST_VALUE))]
    pub value: Option<i32>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct PlayKeys {
    /// The opponents to choose from; the strongest is preselected. `watch` needs a circuit.
    #[schemars(length(min = 1))]
    pub opponents: Option<Vec<Opponent>>,
    /// Who moves first, also from a picture: `x` is the visitor, and `choose` lets them decide.
    pub first: Option<First>,
    /// Circuits only: a rule that ends the game after this many moves, counting both sides. At most 240 take effect.
    #[schemars(range(min = 1))]
    pub max_moves: Option<u64>,
    /// Makes a puzzle: x moves first, and must win within this many of its own moves. The build proves that it can.
    #[schemars(range(min = 1, max = Puzzle::MOST_MOVES))]
    pub win_in: Option<u16>,
    /// How many moves `hard` tries, how many answers to each, and a 1 for each follow-up: `[6, 2, 1]`. `[]` tries none.
    pub look_ahead: Option<Vec<u16>>,
    /// Lines of moves from the start, which `hard` follows while it can. For games whose pieces have names.
    #[schemars(length(max = MOST_OPENINGS), inner(length(max = 300)), extend("examples" = [["e4 e5 Nf3 Nc6"]]))]
    pub openings: Option<Vec<String>>,
    /// A file of weights from `cssttt tune`, relative to the game file, for a game too large to solve.
    pub weights: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RecordKeys {
    /// The moves, with any {comments}, (variations) and result.
    pub moves: Option<String>,
    /// A file that holds them, such as a PGN, relative to the game file. One of several games gives a gallery.
    pub file: Option<String>,
    /// Which game of the file to take, from 1.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub game: Option<usize>,
    /// Who played: first the side that opens the game, such as White in chess.
    #[schemars(inner(length(max = 100)))]
    pub players: Option<[String; 2]>,
    /// The words under a diagram, or before the first move.
    #[schemars(length(max = 2000))]
    pub caption: Option<String>,
    /// Cells to ring and arrows to draw at the start. R, Y or B before one makes it red, yellow or blue.
    #[schemars(length(max = 2000), extend("examples" = ["e4 Rd5 g1-f3"]))]
    pub marked: Option<String>,
    /// The side from which the board is seen.
    pub bottom: Option<Side>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ThemeKeys {
    /// The look of the page, in light and dark.
    pub name: Option<ThemeName>,
    /// `auto` follows the visitor's setting, or in a fragment the page around it. `light` and `dark` pin one.
    pub scheme: Option<ColorScheme>,
    /// How the board is drawn. The default follows from the rules and the pieces.
    pub board: Option<BoardStyle>,
    /// X and O, black and white stones, red and yellow discs, or red and blue counters. Named pieces are `figures`.
    pub pieces: Option<Pieces>,
    /// A short text or emoji for x, and one for o.
    #[schemars(inner(length(max = 32)))]
    pub marks: Option<[String; 2]>,
    /// Pictures for pieces, by x, o, x-king, o-king or shared. A named piece is x-knight and o-knight, or knight for both.
    #[schemars(extend("examples" = [{ "x": "cat.svg" }]))]
    pub images: BTreeMap<String, String>,
    /// The picture in the browser's tab. By default a small board, or the picture of x.
    pub icon: Option<String>,
    /// The colours of the two sides.
    pub colors: ColorKeys,
    /// An image for the page's background, copied beside the page. The path is relative to the game file.
    pub background: Option<String>,
    /// A stylesheet to add after the theme's. The path is relative to the game file.
    pub css: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ColorKeys {
    /// The visitor's colour, in any CSS notation.
    pub x: Option<String>,
    /// The computer's or the friend's colour, in any CSS notation.
    pub o: Option<String>,
}

fn text_schema(_: &mut SchemaGenerator) -> Schema {
    let sides = [("x", "The name of the visitor's side."), ("o", "The name of the other side.")];
    let sides = sides.map(|(key, description)| (key.to_owned(), description.to_owned()));
    let former = messages::RENAMED.map(|(old, new)| (old.to_owned(), format!("Another name for `{new}`.")));
    let others = messages::english().into_iter().map(|(key, text)| (key, format!("In English: {text}")));
    let property =
        |(key, about)| (key, json!({ "type": "string", "maxLength": messages::LONGEST, "description": about }));
    let properties: Map<String, Value> = others.chain(sides).chain(former).map(property).collect();
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// TOML has no null, and what an absent key means depends on the built-in below it.
fn drop_nulls_and_defaults(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("format");
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some(kind) = schema.get("type").and_then(|kinds| kinds.get(0)).cloned() {
        schema.insert("type".into(), kind);
    }
}

pub(super) static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let settings = settings.with_transform(RecursiveTransform(drop_nulls_and_defaults));
    settings.into_generator().into_root_schema_for::<GameFile>().to_value()
});

/// The JSON Schema of a game file.
pub fn schema() -> String {
    format!("{:#}\n", *SCHEMA)
}
