//! Dependencies between the top-level modules run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;

use crate::support::sandbox::{CHECKOUT, tree};

/// For each top-level module, the others that its files name.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    let first_word = |text: &str| text.chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect::<String>();
    for (path, bytes) in tree(&Path::new(CHECKOUT).join("src")) {
        let (module, text) = (first_word(&path), String::from_utf8(bytes).unwrap());
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).join("\n");
        // These would hide a module's name from this test.
        let depth = path.matches('/').count() + usize::from(!path.ends_with("/mod.rs"));
        let escape = "super::".repeat(depth);
        assert!(
            !code.contains("crate::{") && !code.contains(&format!("\nuse {escape}")),
            "in {path}, write `crate::module`"
        );
        let named = code.split("crate::").skip(1).map(first_word).filter(|other| *other != module);
        imports.entry(module.clone()).or_default().extend(named);
    }
    imports
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut left = imports();
    assert!(left["encode"].contains("game") && left["game"].is_empty(), "{left:?}");
    while let Some(lowest) = left.keys().find(|&module| left[module].iter().all(|it| !left.contains_key(it))).cloned() {
        left.remove(&lowest);
    }
    assert!(left.is_empty(), "these are in a circle, or above one: {left:#?}");
}

#[test]
fn nothing_below_the_lowering_knows_a_primitive() {
    let imports = imports();
    assert!(imports["spec"].contains("rules"), "{imports:?}");
    for module in ["game", "gates", "search", "opponent", "encode", "verify"] {
        assert!(!imports[module].contains("rules"), "{module} must ask the program, not the rules");
    }
}
