//! `play.weights`: the file that `cssttt tune` wrote. Whether it suits the game is for the opponent to say.

use super::Problem;
use super::input::{self, Unusable};
use super::layers::Layers;
use super::theme::NamedFile;

const MEGABYTES: usize = 1;

#[derive(Clone, Debug)]
pub struct WeightsText {
    /// As the game file spells it.
    pub name: String,
    pub text: String,
}

impl WeightsText {
    pub(super) fn read(written: &str, layers: &Layers) -> Result<Self, Problem> {
        let file = NamedFile::new("play.weights", written, layers)?;
        let text =
            input::decode(&file.read(MEGABYTES)?).map_err(|Unusable { reason, help }| file.problem(&reason, help))?;
        Ok(Self { name: written.into(), text })
    }
}
