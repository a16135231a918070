use std::time::UNIX_EPOCH;

use itertools::Itertools;
use tempfile::{TempDir, tempdir};

use super::Overwrite::{Force, Refuse};
use super::*;

fn files(pairs: &[(&str, &str)]) -> Vec<PageFile> {
    pairs.iter().map(|&(path, text)| PageFile::new(path, text)).collect()
}

fn write(folder: &Path, files: &[PageFile], overwrite: Overwrite, stale: Stale) -> Result<Vec<String>, Problem> {
    let mut draft = SiteDraft::new(folder)?;
    files.iter().try_for_each(|file| draft.add(file))?;
    draft.publish(&[], overwrite, stale)
}

fn build(folder: &TempDir, pairs: &[(&str, &str)], overwrite: Overwrite) -> Result<Vec<String>, Problem> {
    write(folder.path(), &files(pairs), overwrite, Stale::Remove)
}

fn put(folder: &TempDir, path: &str, text: &str) {
    fs::write(folder.path().join(path), text).unwrap();
}

/// Everything but the manifest, as `file=text` and `folder(…)`.
fn listing(folder: impl AsRef<Path>) -> String {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|entry| entry.file_name() != manifest::NAME);
    let describe = |entry: fs::DirEntry| match entry.file_type().unwrap() {
        kind if kind.is_symlink() => format!("{}@", entry.file_name().display()),
        kind if kind.is_dir() => format!("{}({})", entry.file_name().display(), listing(entry.path())),
        _ => format!("{}={}", entry.file_name().display(), fs::read_to_string(entry.path()).unwrap()),
    };
    entries.map(describe).sorted().join(" ")
}

#[test]
fn replaces_and_removes_its_own_files_and_no_others() {
    let out = tempdir().unwrap();
    let first =
        [("a/i.html", "1"), ("b/c/i.html", "1"), ("d/i.html", "1"), ("e.css", "1"), ("i.html", "1"), ("s.css", "1")];
    build(&out, &first, Refuse).unwrap();
    put(&out, "a/notes", "mine");
    put(&out, "e.css", "edited");
    fs::remove_file(out.path().join("d/i.html")).unwrap();
    let open = |path| fs::File::options().write(true).open(out.path().join(path)).unwrap();
    ["i.html", "s.css"].into_iter().for_each(|path| open(path).set_modified(UNIX_EPOCH).unwrap());
    let removed = build(&out, &[("i.html", "2"), ("s.css", "1")], Refuse).unwrap();
    assert_eq!(listing(&out), "a(notes=mine) d() e.css=edited i.html=2 s.css=1");
    let is_untouched = |path| open(path).metadata().unwrap().modified().unwrap() == UNIX_EPOCH;
    assert_eq!(["i.html", "s.css"].map(is_untouched), [false, true]);
    assert_eq!(removed, ["a/i.html", "b/c/i.html"]);
}

#[test]
fn foreign_and_edited_files_need_force() {
    let out = tempdir().unwrap();
    build(&out, &[("a.html", "1"), ("b.html", "1")], Refuse).unwrap();
    put(&out, "b.html", "edited");
    put(&out, "c.html", "mine");
    let site = [("a.html", "2"), ("b.html", "2"), ("c.html", "2")];
    let shown = build(&out, &site, Refuse).unwrap_err().plain();
    assert!(
        ["b.html, which has been changed", "c.html, which cssttt did not", "--force"].iter().all(|s| shown.contains(s))
    );
    assert_eq!(listing(&out), "a.html=1 b.html=edited c.html=mine");
    build(&out, &site, Force).unwrap();
    assert_eq!(listing(&out), "a.html=2 b.html=2 c.html=2");
}

#[test]
fn an_identical_page_is_adopted_but_the_users_image_is_not() {
    let out = tempdir().unwrap();
    put(&out, "i.html", "1");
    put(&out, "table.png", "image");
    build(&out, &[("i.html", "1"), ("table.png", "image")], Refuse).unwrap();
    build(&out, &[("i.html", "2")], Refuse).unwrap();
    assert_eq!(listing(&out), "i.html=2 table.png=image");
}

#[test]
fn pages_and_embeds_leave_each_other_alone() {
    let out = tempdir().unwrap();
    let embed = |text| write(out.path(), &files(&[("embed.html", text), ("t.png", "t")]), Refuse, Stale::Keep).unwrap();
    build(&out, &[("i.html", "1"), ("s.css", "1"), ("t.png", "t")], Refuse).unwrap();
    embed("1");
    assert_eq!(listing(&out), "embed.html=1 i.html=1 s.css=1 t.png=t");
    build(&out, &[("i.html", "1"), ("t.png", "t")], Refuse).unwrap();
    build(&out, &[("i.html", "2")], Refuse).unwrap();
    embed("2");
    assert_eq!(listing(&out), "embed.html=2 i.html=2 t.png=t");
}

#[test]
fn an_impossible_name_leaves_the_old_site_whole() {
    let out = tempdir().unwrap();
    build(&out, &[("i.html", "1"), ("old/i.html", "1")], Refuse).unwrap();
    let state = || (listing(&out), fs::read(out.path().join(manifest::NAME)).unwrap());
    let before = state();
    let too_long = "n".repeat(300);
    let site = [("i.html", "2"), ("new/i.html", "2"), (too_long.as_str(), "2")];
    assert!(build(&out, &site, Refuse).unwrap_err().to_string().starts_with("cannot write"));
    assert_eq!(state(), before);
    assert!(write(&out.path().join("fresh"), &files(&site), Refuse, Stale::Remove).is_err());
    assert!(!out.path().join("fresh").exists());
}

#[test]
fn a_build_that_stopped_at_any_step_is_recovered_and_tidied() {
    let stopped = files(&[("i.html", "2"), ("new.html", "2"), ("s.css", "2")]);
    for renamed in 0..=stopped.len() + 1 {
        let out = tempdir().unwrap();
        build(&out, &[("i.html", "1"), ("old.html", "1"), ("s.css", "1")], Refuse).unwrap();
        let mut staging = Staging::new(out.path()).unwrap();
        let staged = stopped.iter().map(|file| staging.write(file).unwrap()).collect_vec();
        let old = OldSite::new(out.path(), &staging, InputIds::new(&[]));
        let manifest = old.plan(&staged, Refuse, Stale::Remove).unwrap().manifest;
        let manifest = staging.write(&PageFile::new(manifest::NAME, manifest.to_bytes())).unwrap();
        if renamed > 0 {
            fs::remove_file(out.path().join("old.html")).unwrap();
        }
        for file in staged.iter().chain([&manifest]).take(renamed) {
            fs::rename(&file.waits_at, out.path().join(&file.path)).unwrap();
        }
        build(&out, &[("i.html", "3"), ("s.css", "3")], Refuse).unwrap();
        assert_eq!(listing(&out), "i.html=3 s.css=3", "after {renamed} renames");
    }
}

#[test]
fn a_rename_that_fails_is_recovered_too() {
    let out = tempdir().unwrap();
    let too_long = format!("new/{}", "n".repeat(300));
    build(&out, &[("i.html", "1")], Refuse).unwrap();
    assert!(build(&out, &[("i.html", "2"), ("new/i.html", "2"), (&too_long, "2")], Refuse).is_err());
    assert!(listing(&out).ends_with("i.html=2 new(i.html=2)"));
    build(&out, &[("i.html", "3")], Refuse).unwrap();
    assert_eq!(listing(&out), "i.html=3");
}

#[test]
fn a_folder_that_only_looks_like_a_leftover_stays() {
    let out = tempdir().unwrap();
    fs::create_dir(out.path().join(".cssttt-backup")).unwrap();
    put(&out, ".cssttt-backup/notes", "mine");
    put(&out, ".cssttt-backup/1", "mine");
    build(&out, &[], Refuse).unwrap();
    assert_eq!(listing(&out), ".cssttt-backup(1=mine notes=mine)");
}

#[test]
#[cfg(unix)]
fn builds_into_one_folder_take_turns() {
    let out = tempdir().unwrap();
    let embed = |name, text: &str| write(out.path(), &files(&[(name, text)]), Refuse, Stale::Keep).unwrap();
    std::thread::scope(|scope| {
        for name in ["a.html", "b.html", "c.html"] {
            scope.spawn(move || (0..20).for_each(|round| drop(embed(name, &round.to_string()))));
        }
    });
    assert_eq!(listing(&out), "a.html=19 b.html=19 c.html=19");
}

#[test]
fn the_manifest_of_the_first_release_is_honoured() {
    let out = tempdir().unwrap();
    // The hash of `1`.
    let entry = r#""sha256": "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b""#;
    let list =
        format!(r#"{{"files": {{"e.html": {{{entry}, "kept": true}}, "i.html": {{{entry}}}, "s.css": {{{entry}}}}}}}"#);
    put(&out, manifest::NAME, &list);
    ["e.html", "i.html", "s.css"].iter().for_each(|path| put(&out, path, "1"));
    build(&out, &[("i.html", "2")], Refuse).unwrap();
    assert_eq!(listing(&out), "e.html=1 i.html=2");
}

#[test]
fn even_force_never_replaces_a_folder() {
    for name in ["i.html", manifest::NAME] {
        let out = tempdir().unwrap();
        fs::create_dir(out.path().join(name)).unwrap();
        assert!(build(&out, &[("i.html", "1")], Force).unwrap_err().to_string().contains("is a folder"));
    }
}

#[test]
#[cfg(unix)]
fn links_are_never_followed() {
    let (out, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    build(&out, &[("gone/i.html", "1")], Refuse).unwrap();
    fs::remove_dir_all(out.path().join("gone")).unwrap();
    put(&elsewhere, "i.html", "1");
    for (link, target) in [("gone", ""), ("game", ""), ("i.html", "i.html")] {
        std::os::unix::fs::symlink(elsewhere.path().join(target), out.path().join(link)).unwrap();
    }
    let site = [("i.html", "2"), ("game/i.html", "2")];
    assert!(site.iter().all(|&file| build(&out, &[file], Refuse).is_err()));
    build(&out, &site, Force).unwrap();
    assert_eq!([listing(&out), listing(&elsewhere)], ["game(i.html=2) gone@ i.html=2", "i.html=1"]);
}

#[test]
fn a_damaged_manifest_claims_nothing() {
    let parent = tempdir().unwrap();
    let out = tempfile::tempdir_in(&parent).unwrap();
    put(&parent, "outside", "1");
    let entry = manifest::ManifestEntry::new(b"1", false);
    let absolute = parent.path().join("outside").display().to_string();
    let escaping = serde_json::json!({ "files": { "../outside": entry, absolute: entry } }).to_string();
    for damage in ["<<<<<<< HEAD", "", &escaping] {
        put(&out, "i.html", "1");
        put(&out, manifest::NAME, damage);
        assert!(build(&out, &[("i.html", "2")], Refuse).is_err());
        build(&out, &[("i.html", "2")], Force).unwrap();
        build(&out, &[("i.html", "3")], Refuse).unwrap();
    }
    assert!(parent.path().join("outside").exists());
}

#[test]
fn paths_that_escape_or_collide_are_refused() {
    let out = tempdir().unwrap();
    for path in ["../a", "", "a//b", "./a", ".cssttt", "I.html", "i.html/i.html"] {
        assert!(build(&out, &[("i.html", "1"), (path, "2")], Force).is_err(), "{path}");
    }
    assert_eq!(listing(&out), "");
}

#[test]
fn the_manifest_depends_on_the_site_alone() {
    let (one, other) = (tempdir().unwrap(), tempdir().unwrap());
    build(&one, &[("old.html", "0"), ("a.html", "0")], Refuse).unwrap();
    build(&one, &[("a.html", "1"), ("b.css", "2")], Refuse).unwrap();
    build(&other, &[("b.css", "2"), ("a.html", "1")], Refuse).unwrap();
    let [one, other] = [one, other].map(|folder| fs::read(folder.path().join(manifest::NAME)).unwrap());
    assert_eq!(one, other);
}
