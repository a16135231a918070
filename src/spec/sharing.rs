//! `url` and `image`: what other sites show of a link to the page.

use super::keys::GameFile;
use super::layers::Layers;
use super::problem::quoted;
use super::{Asset, Problem};

const URL: &str = "url";
const IMAGE: &str = "image";

#[derive(Clone, Debug, Default)]
pub struct Sharing {
    pub url: Option<String>,
    /// Whether `url` comes from a layer that every game of a folder can have, and so is that of their gallery.
    pub is_of_the_site: bool,
    pub image: Option<PreviewImage>,
}

#[derive(Clone, Debug)]
pub enum PreviewImage {
    /// Already published. The page only names it, and fetches nothing.
    Address(String),
    File(Asset),
}

impl Sharing {
    pub(super) fn resolve(file: &GameFile, layers: &Layers) -> Result<Self, Problem> {
        let image = |written: &str| match written.contains("://") {
            true => address(IMAGE, written, layers).map(PreviewImage::Address),
            false => Asset::read(IMAGE, written, Asset::LARGE, layers).map(|it| PreviewImage::File(it.fingerprinted())),
        };
        Ok(Self {
            url: file.url.as_deref().map(|written| address(URL, written, layers)).transpose()?,
            is_of_the_site: file.url.is_some() && !layers.is_in_own_file(URL),
            image: file.image.as_deref().map(image).transpose()?,
        })
    }

    pub fn file(&self) -> Option<&Asset> {
        if let Some(PreviewImage::File(asset)) = &self.image { Some(asset) } else { None }
    }

    pub(super) fn note(&self) -> Option<String> {
        match self.file()?.media_type {
            _ if self.url.is_none() => {
                Some(format!("other sites find `{IMAGE}` only by a whole address, so set `{URL}`"))
            }
            "image/svg+xml" => Some(format!("few sites preview an SVG, so give a PNG or a JPEG as `{IMAGE}`")),
            _ => None,
        }
    }
}

fn address(key: &str, written: &str, layers: &Layers) -> Result<String, Problem> {
    let address = written.trim().replace(' ', "%20");
    let is_on_the_web = |(scheme, rest): (&str, &str)| {
        ["http", "https"].iter().any(|it| scheme.eq_ignore_ascii_case(it)) && rest.starts_with(|it| it != '/')
    };
    if address.split_once("://").is_some_and(is_on_the_web) {
        return Ok(address);
    }
    let help = "give all of it, such as \"https://example.org/games/\"";
    Err(layers.problem(key, format!("{} is not a web address", quoted(written)), help))
}
