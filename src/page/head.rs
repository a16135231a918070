//! What a page says of itself: its language, direction, title and description.

pub struct Head {
    pub language: String,
    pub right_to_left: bool,
    pub title: String,
    pub description: String,
}

impl Head {
    pub fn new(language: &str, title: &str, description: &str) -> Self {
        const RIGHT_TO_LEFT: [&str; 14] =
            ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi", "arab", "hebr", "thaa", "nkoo"];
        let tag = language.to_ascii_lowercase();
        // A script subtag, when there is one, outranks the language.
        let decisive = tag.split('-').skip(1).find(|part| part.len() == 4).or_else(|| tag.split('-').next());
        let right_to_left = decisive.is_some_and(|part| RIGHT_TO_LEFT.contains(&part));
        Self { language: language.into(), right_to_left, title: title.into(), description: description.into() }
    }
}
