//! Built games, shared between tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use cssttt::internals::encode::circuit::Machine;
use cssttt::internals::encode::{Effort, Encoding, Logic};
use cssttt::internals::game::{Cell, Grid, Move};
use cssttt::internals::page::{self, Format};
use cssttt::internals::search::Budget;
use cssttt::internals::spec::{Source, Spec};
use tempfile::TempDir;

use crate::driver::file_url;

pub const ENCODINGS: [&str; 2] = ["encoding=selectors", "encoding=circuit"];

/// For a test that is not about the computer's strength.
pub const SMALL_TREE: &str = "play.look-ahead=[2,1]";

pub struct Site {
    /// The arguments of `cssttt build` that give this game.
    pub name: String,
    pub spec: Spec,
    pub logic: Logic,
    folder: PathBuf,
}

pub fn scratch() -> TempDir {
    tempfile::tempdir().unwrap()
}

impl Site {
    /// A built-in with `--set` values, built once however many tests ask.
    pub fn get(built_in: &str, sets: &[&str]) -> &'static Site {
        Self::shared(built_in, sets, true)
    }

    /// The same without a proof, which can take longer to find than a test of the page takes to run.
    pub fn unsolved(built_in: &str, sets: &[&str]) -> &'static Site {
        Self::shared(built_in, sets, false)
    }

    fn shared(built_in: &str, sets: &[&str], solves: bool) -> &'static Site {
        static SITES: Mutex<BTreeMap<String, &OnceLock<Site>>> = Mutex::new(BTreeMap::new());
        let name = sets.iter().fold(built_in.to_owned(), |name, set| format!("{name} --set '{set}'"));
        let (name, budget) = match solves {
            true => (name, Budget::default()),
            false => (name + " --max-positions 0", Budget { positions: 0 }),
        };
        let slot = *SITES.lock().unwrap().entry(name.clone()).or_insert_with(|| Box::leak(Box::default()));
        slot.get_or_init(|| Self::build(name, built_in, sets, Effort { budget, ..Effort::default() }))
    }

    pub fn tic_tac_toe(encoding: &str) -> &'static Site {
        Self::get("tic-tac-toe", &[encoding])
    }

    pub fn exhaustive() -> Site {
        Self::build("--exhaustive".into(), "tic-tac-toe", &[], Effort { exhaustive: true, ..Effort::default() })
    }

    /// The same game, built with `--explain`.
    pub fn explained(&self, folder: &Path, format: &Format) -> Site {
        let logic = self.logic.clone().explained(&self.spec, Effort::default().budget).unwrap();
        let site =
            Site { name: format!("{} --explain", self.name), spec: self.spec.clone(), logic, folder: folder.into() };
        site.write(folder, format);
        site
    }

    /// One quick page for each way of drawing and playing a game.
    pub fn of_each_kind(sets: &[&str]) -> [&'static Site; 5] {
        let kinds: [(&str, &[&str]); 5] = [
            ("tic-tac-toe", &["encoding=selectors"]),
            ("tic-tac-toe", &["encoding=circuit"]),
            ("connect-four", &["play.max-moves=8"]),
            ("gomoku", &["board.rows=9", "board.columns=9", "play.max-moves=8", SMALL_TREE]),
            ("surakarta", &["play.max-moves=8", SMALL_TREE]),
        ];
        kinds.map(|(built_in, own)| Self::shared(built_in, &[own, sets].concat(), built_in != "surakarta"))
    }

    fn build(name: String, built_in: &str, sets: &[&str], effort: Effort<'_>) -> Site {
        let sets: Vec<String> = sets.iter().map(ToString::to_string).collect();
        let spec = Spec::load(&Source::built_in(built_in).unwrap(), &sets).unwrap();
        let logic = Logic::new(&spec, effort).unwrap();
        // The id ends in a hash of the whole name, so its middle can go.
        let mut id = page::id_for(&name);
        if id.len() > 120 {
            id.drain(100..id.len() - 7);
        }
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pages").join(id);
        let site = Site { name, spec, logic, folder };
        site.write(&site.folder, &Format::default());
        site
    }

    pub fn write(&self, folder: &Path, format: &Format) -> page::Page {
        let page = page::render(&self.spec, &self.logic, format).unwrap();
        std::fs::create_dir_all(folder).unwrap();
        for file in &page.files {
            std::fs::write(folder.join(&file.path), &file.bytes).unwrap();
        }
        page
    }

    /// A copy of the page whose sheet has been through `change`.
    pub fn with_sheet(&self, change: impl FnOnce(&str) -> String) -> TempDir {
        let folder = scratch();
        self.write(folder.path(), &Format::default());
        let sheet = folder.path().join("style.css");
        std::fs::write(&sheet, change(&std::fs::read_to_string(&sheet).unwrap())).unwrap();
        folder
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn url(&self) -> String {
        file_url(&self.folder.join("index.html"))
    }

    pub fn machine(&self) -> Option<&Machine> {
        if let Encoding::Circuit(machine) = &self.logic.encoding { Some(machine) } else { None }
    }

    pub fn grid(&self) -> Grid {
        self.spec.game.grid()
    }

    pub fn cell(&self, name: &str) -> Cell {
        self.grid().cells().find(|&cell| self.grid().name(cell) == name).unwrap_or_else(|| panic!("no cell {name}"))
    }

    /// Reads `b2` or `a2-b3`.
    pub fn move_named(&self, name: &str) -> Move {
        match name.split_once('-') {
            Some((from, to)) => Move::new(Some(self.cell(from)), self.cell(to)),
            None => Move::place(self.cell(name)),
        }
    }
}
