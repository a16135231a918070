//! `play.weights`: the file that `cssttt tune` wrote. Whether it suits the game is for the opponent to say.

use std::path::PathBuf;

use super::Problem;
use super::layers::Layers;
use super::named_file::NamedFile;

const MEGABYTES: usize = 1;

#[derive(Clone, Debug)]
pub struct WeightsText {
    /// As the game file spells it.
    pub name: String,
    pub path: PathBuf,
    text: Result<String, Problem>,
}

impl WeightsText {
    pub(super) fn read(written: &str, layers: &Layers) -> Result<Self, Problem> {
        let file = NamedFile::new("play.weights", written, layers)?;
        let text = match file.path.exists() {
            true => file.text(MEGABYTES),
            false => {
                Err(file.problem("does not exist", "make it with `cssttt tune`; paths are relative to the game file"))
            }
        };
        Ok(Self { name: written.into(), path: file.path, text })
    }

    /// Only what plays by the weights needs them. `tune` may be about to make the file.
    pub fn text(&self) -> Result<&str, Problem> {
        self.text.as_deref().map_err(Problem::clone)
    }
}
