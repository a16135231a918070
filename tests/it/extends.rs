//! A game file that starts from another.

use cssttt::internals::spec::{Problem, Source, Spec};

/// Writes the files, and loads the first.
fn load(files: &[(&str, &str)]) -> Result<Spec, Problem> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Spec::load(&Source::File(folder.path().join(files[0].0)), &[])
}

#[test]
fn each_file_lies_over_the_one_that_it_extends() {
    let spec = load(&[
        ("games/a.toml", "extends = '..\\site\\base.toml'\ntext.undo = 'Oops'\nboard.rows = 5"),
        ("site/base.toml", "\u{feff}extends = './words.toml'\r\nboard.start = 'x...../......'\r\ntext.undo = 'Back'"),
        ("site/words.toml", "extends = 'gomoku'\nlanguage = 'de'\ntext.draw = 'Gleich.'"),
    ])
    .unwrap();
    assert_eq!([&*spec.language, spec.text.get("undo"), spec.text.get("draw")], ["de", "Oops", "Gleich."]);
    assert_eq!(spec.game.start.to_string(), ["......"; 5].join("/"));
    assert_eq!(spec.game.as_line().unwrap().rules.length, 5);
}

#[test]
fn a_kind_gives_a_shared_file_other_rules() {
    let files = [("a.toml", "extends = 'base.toml'\nrules.kind = 'reversi'"), ("base.toml", "language = 'fr'")];
    let spec = load(&files).unwrap();
    assert!(spec.game.traits.turns_pieces && spec.language == "fr");
}

#[test]
fn a_slip_is_named_in_its_own_file() {
    let game = ("a.toml", "extends = './b.toml'");
    let slips: [(&[_], _, _); 6] = [
        (&[game], "a.toml:1:11", "does not exist"),
        (&[("a.toml", "extends = 'b'"), ("b.toml", "")], "a.toml:1:11", "./b.toml"),
        (&[("a.toml", "extends = './a.toml'")], "a.toml:1:11", "circle"),
        (&[game, ("b.toml", "\nextends = 'c/../a.toml'"), ("c/d.toml", "")], "b.toml:2:11", "circle"),
        (&[game, ("b.toml", "board.rows = 99")], "b.toml:1:14", "board.rows"),
        (&[game, ("b.toml", "rules.line = 7")], "b.toml:1:14", "7"),
    ];
    for (files, place, fault) in slips {
        let shown = load(files).map(drop).unwrap_err().plain();
        assert!(shown.contains(place) && shown.contains(fault), "{shown}");
    }
}

#[test]
fn a_chain_of_files_has_a_limit() {
    let chain = |length: usize| {
        let name = |number: usize| if number == 0 { "a.toml".into() } else { format!("{number}.toml") };
        let link =
            |number: usize| if number < length { format!("extends = '{}'", name(number + 1)) } else { String::new() };
        let files: Vec<(String, String)> = (0..=length).map(|number| (name(number), link(number))).collect();
        load(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
    };
    assert!(chain(16).is_ok());
    assert!(chain(17).map(drop).unwrap_err().plain().contains("up to 16 files"));
}
