//! The command line, as types.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::game::Side;
use crate::search::Budget;
use crate::spec::{Problem, Situation, Spec};

const EXAMPLES: &str = "\
Examples:
  cssttt build                 Tic-tac-toe, as dist/index.html
  cssttt build gomoku -o site  Another built-in; `cssttt games` lists them
  cssttt init && cssttt serve  Your own game, with a preview";

/// Board games that run on HTML and CSS alone.
#[derive(Debug, Parser)]
#[command(name = "cssttt", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write a game's page, or a site for a folder of games
    Build(BuildArgs),
    /// Validate a game and play its generated rules against the engine
    Check(CheckArgs),
    /// Show the groups of a game's stylesheet, or what fires in one position
    Inspect(InspectArgs),
    /// Find who wins a game or a position with perfect play, and by which moves
    Solve(SolveArgs),
    /// Fit the computer's weights to a game that is too large to solve
    Tune(TuneArgs),
    /// Preview on this computer, rebuilding as the files change
    Serve(ServeArgs),
    /// Write a commented cssttt.toml to start from
    Init {
        /// The built-in game to start from
        #[arg(value_name = "BUILT-IN", default_value = "tic-tac-toe")]
        built_in: String,
    },
    /// List the built-in games
    Games,
    /// Print the JSON Schema of a game file
    Schema,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Args)]
pub struct GameArgs {
    /// A game file, a PGN file, a folder of them, or a built-in name [default: cssttt.toml, else tic-tac-toe]
    pub source: Option<PathBuf>,
    /// Override a key, such as board.rows=4; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// The most positions that the solver may hold
    #[arg(long, value_name = "N", default_value_t = Budget::default().positions, value_parser = count)]
    pub max_positions: u64,
}

#[derive(Debug, Args)]
pub struct PositionArgs {
    /// Take this position, with rows from the top, such as "x../.o./..x"
    #[arg(long, value_name = "BOARD")]
    pub position: Option<String>,
    /// Who is to move in --position, where the picture leaves that open
    #[arg(long, value_name = "SIDE", requires = "position", value_parser = side)]
    pub turn: Option<Side>,
    /// Take the position after these moves, from the start or from --position, such as "b2 a1 c3"
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
}

#[derive(Debug, Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR", default_value = "dist")]
    pub output: PathBuf,
    /// Make the page as small as possible
    #[arg(long)]
    pub minify: bool,
    /// Write one self-contained index.html
    #[arg(long, conflicts_with = "embed")]
    pub inline: bool,
    /// Write embed.html, a fragment to paste into another page or a Markdown post
    #[arg(long)]
    pub embed: bool,
    /// What the fragment's ids start with [default: the game's name]
    #[arg(long, value_name = "PREFIX", requires = "embed", value_parser = id)]
    pub id: Option<String>,
    /// Put the fragment's sheet in embed.css, and link to it at this address of the output folder, such as /games/go/
    #[arg(long, value_name = "PATH", requires = "embed", value_parser = site_path)]
    pub sheet_at: Option<String>,
    /// Overwrite files in the way that cssttt did not write
    #[arg(long)]
    pub force: bool,
    /// Spell out `hard` as one selector for every position
    #[arg(long)]
    pub exhaustive: bool,
    /// Add a panel that shows, move by move, how the page plays
    #[arg(long)]
    pub explain: bool,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Check the sheet that `build --exhaustive` writes
    #[arg(long)]
    pub exhaustive: bool,
}

#[derive(Debug, Args)]
pub struct InspectArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Print one group of the sheet
    #[arg(long, value_name = "NAME", conflicts_with_all = ["position", "moves"])]
    pub group: Option<String>,
    #[command(flatten)]
    pub at: PositionArgs,
    /// Inspect the sheet that `build --exhaustive` writes
    #[arg(long)]
    pub exhaustive: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub at: PositionArgs,
    /// Count move sequences of this many turns instead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Print the game tree to this many plies instead, as Graphviz DOT
    #[arg(long, value_name = "N", conflicts_with_all = ["depth", "json"])]
    pub tree: Option<u32>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct TuneArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The file to write [default: NAME.weights, beside the game file]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How many positions to judge
    #[arg(long, value_name = "N", default_value_t = 8000, value_parser = count)]
    pub positions: u64,
    /// How many games to practise afterwards
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub games: u64,
    /// How many games to fit the value of a position to [default: a quarter of --positions]
    #[arg(long, value_name = "N", value_parser = count)]
    pub value_games: Option<u64>,
    /// Keep the weights that score a move, and fit only the value
    #[arg(long, conflicts_with_all = ["positions", "games"])]
    pub value_only: bool,
    /// Another number plays other games
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Overwrite weights that were edited, or fitted to another game
    #[arg(long)]
    pub force: bool,
}

#[derive(Debug, Args)]
pub struct ServeArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8000)]
    pub port: u16,
    /// Preview the page that `build --explain` writes
    #[arg(long)]
    pub explain: bool,
    /// Preview the fragment that `build --embed` writes, within a sample post
    #[arg(long)]
    pub embed: bool,
}

fn id(text: &str) -> Result<String, &'static str> {
    let is_plain = crate::page::id_for(text) == text;
    is_plain.then(|| text.into()).ok_or("an id must start with a letter, and go on with letters, digits, - and _")
}

/// A folder's address on the page's own host, ending in a slash.
fn site_path(text: &str) -> Result<String, &'static str> {
    if text.is_empty() || crate::css::is_remote(text) || text.contains(['?', '#']) || text.ends_with(".css") {
        return Err("give the folder's address on your own site, with no host or file name, such as /games/go/");
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}

fn side(text: &str) -> Result<Side, &'static str> {
    Side::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(text)).ok_or("give x or o")
}

/// Also as messages print it, with separators.
fn count(text: &str) -> Result<u64, &'static str> {
    let count = text.replace([',', '_'], "").parse().ok().filter(|&count| count > 0);
    count.ok_or("give a whole number above 0, such as 50,000,000")
}

impl GameArgs {
    pub fn budget(&self) -> Budget {
        Budget { positions: self.max_positions }
    }
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        self.position.is_some() || self.moves.is_some()
    }

    pub fn resolve(&self, spec: &Spec) -> Result<Situation, Problem> {
        Situation::new(spec, self.position.as_deref(), self.turn, self.moves.as_deref().unwrap_or_default())
    }
}
