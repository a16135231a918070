//! What a page says of itself: its language, title and description, its icon, and how a link to it is previewed.

use super::address_in_site;
use crate::spec::{PreviewImage, Sharing};

pub struct Head {
    pub language: String,
    pub right_to_left: bool,
    pub title: String,
    pub description: String,
    /// The address of its icon.
    pub icon: String,
    pub open_graph: Option<OpenGraph>,
}

#[derive(Clone)]
pub struct OpenGraph {
    pub url: Option<String>,
    pub image: Option<String>,
}

impl Head {
    pub fn new(language: &str, title: &str, description: &str, icon: String) -> Self {
        const RIGHT_TO_LEFT: [&str; 14] =
            ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi", "arab", "hebr", "thaa", "nkoo"];
        let tag = language.to_ascii_lowercase();
        // A script subtag, when there is one, outranks the language.
        let decisive = tag.split('-').skip(1).find(|part| part.len() == 4).or_else(|| tag.split('-').next());
        let right_to_left = decisive.is_some_and(|part| RIGHT_TO_LEFT.contains(&part));
        let (language, title, description) = (language.into(), title.into(), description.into());
        Self { language, right_to_left, title, description, icon, open_graph: None }
    }
}

impl OpenGraph {
    /// `name` is the page's folder, if it is one game of a site.
    pub fn new(sharing: &Sharing, name: Option<&str>) -> Self {
        let url = sharing.url.as_deref().map(|url| match name.filter(|_| sharing.is_of_the_site) {
            Some(name) => format!("{}{}/", folder_of(url), address_in_site(name)),
            None => url.into(),
        });
        let image = sharing.image.as_ref().map(|image| match image {
            PreviewImage::Address(address) => address.clone(),
            PreviewImage::File(asset) => url.as_deref().map(folder_of).unwrap_or_default() + &asset.file_name,
        });
        Self { url, image }
    }
}

/// The folder that holds the page at `url`, with its slash. People leave that out after a folder's name.
fn folder_of(url: &str) -> String {
    let path = url.split(['?', '#']).next().unwrap_or(url);
    match path.rsplit_once('/') {
        Some((folder, file)) if file.is_empty() || file.ends_with(".html") || file.ends_with(".htm") => {
            format!("{folder}/")
        }
        _ => format!("{path}/"),
    }
}
