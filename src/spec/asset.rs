//! The author's own images.

use std::path::Path;

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::Problem;
use super::layers::Layers;
use super::named_file::NamedFile;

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
    /// In megabytes: the limit for a piece or an icon, and for a photograph.
    pub(super) const SMALL: usize = 1;
    pub(super) const LARGE: usize = 8;

    pub(super) fn read(key: &str, written: &str, megabytes: usize, layers: &Layers) -> Result<Self, Problem> {
        let file = NamedFile::new(key, written, layers)?;
        let Some(&(extension, media_type)) =
            Self::MEDIA_TYPES.iter().find(|(extension, _)| file.has_extension(extension))
        else {
            let extensions = Self::MEDIA_TYPES.iter().map(|(extension, _)| extension).format(", .");
            return Err(
                file.problem("is not an image that browsers show", format!("use a file that ends in .{extensions}"))
            );
        };
        let bytes = file.read(megabytes)?;
        if bytes.is_empty() {
            return Err(file.problem("is empty", "save the image again"));
        }
        Ok(Self { file_name: format!("{}.{extension}", safe_stem(&file.path)), media_type, bytes })
    }

    /// With a hash in its name, so that `white/king.svg` and `black/king.svg` can lie in one folder.
    pub(super) fn fingerprinted(self) -> Self {
        Self { file_name: self.file_name.replace('.', &format!("-{}.", short_hash(&self.bytes))), ..self }
    }
}

/// Six hex digits: enough to tell apart the files of a site.
pub fn short_hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:02x}", Sha256::digest(bytes)[..3].iter().format(""))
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
