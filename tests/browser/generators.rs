//! Fragments that have been through real site generators, by the recipes in `docs/publishing.md`.

use std::path::Path;
use std::process::Command;

use cssttt::internals::game::Side;
use cssttt::internals::page::{Form, Format};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use crate::driver::{Engine, Server, find};
use crate::player::{ENCODINGS, Hand, Match, Page, Site, browser, scratch};

/// Holds what each of the template languages would take for a tag.
const TITLE: &str = "{{ a }} {% b %} {# c #} *d*";

struct Fragment {
    id: String,
    site: &'static Site,
    html: String,
}

/// Both encodings, readable and minified, and one fragment whose sheet is published from `public`.
fn fragments(public: &Path) -> Vec<Fragment> {
    let inline =
        ENCODINGS.into_iter().cartesian_product([false, true]).map(|(encoding, minify)| (encoding, minify, false));
    let fragment = |(number, (encoding, minify, is_linked))| {
        let (id, site) = (format!("game-{number}"), Site::get("tic-tac-toe", &[encoding, &format!("title='{TITLE}'")]));
        let form = match is_linked {
            true => Form::LinkedEmbed { id: id.clone(), folder: format!("/{id}/") },
            false => Form::Embed(id.clone()),
        };
        let page = site.write(&public.join(&id), &Format { form, minify });
        Fragment { html: String::from_utf8_lossy(&page.files[0].bytes).into(), id, site }
    };
    inline.chain([(ENCODINGS[1], true, true)]).enumerate().map(fragment).collect()
}

/// A Markdown post with whatever `place` puts in for each fragment.
fn post(fragments: &[Fragment], place: impl Fn(&Fragment) -> String) -> String {
    fragments.iter().map(|fragment| format!("## {}\n\n{}\n\nSome *words*.\n\n", fragment.id, place(fragment))).collect()
}

fn write(path: &Path, text: &str) {
    std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout
}

/// Plays each game of the post at `path`.
fn play(public: &Path, path: &str, fragments: &[Fragment]) {
    let (browser, server, mut rng) = (browser(Engine::Chromium), Server::new(public), Rng::with_seed(29));
    browser.open(&server.url(path));
    let script = "return [document.querySelectorAll('body > p > em').length, document.body.innerText.includes('<')]";
    assert_eq!(browser.run::<(usize, bool)>(script, &[]), (fragments.len(), false), "the post lost its shape");
    for Fragment { id, site, .. } in fragments {
        // The heading above it has the same id.
        let page = Page::within(&browser, &format!("div#{id}"), Hand::Script);
        assert_eq!(page.run::<String>("return find('h2').textContent", &[]), TITLE);
        Match::start(page, site, Opponent::Hard, Side::O).finish(&mut rng);
    }
}

fn kramdown(folder: &Path, markdown: &str) {
    write(&folder.join("post.md"), markdown);
    // As Jekyll runs it.
    let mut command = Command::new(find("KRAMDOWN", &["kramdown"]));
    command.env("LC_ALL", "C.UTF-8").args(["--input", "GFM"]);
    let body = output(command.arg(folder.join("post.md")));
    write(&folder.join("post.html"), &format!("<!doctype html><meta charset=utf-8>{body}"));
}

#[test]
#[ignore = "needs browsers"]
fn pasted_into_a_post_for_jinja_and_kramdown() {
    const RENDER: &str = "import jinja2, sys; print(jinja2.Template(open(sys.argv[1]).read()).render(word='words'))";
    let folder = scratch();
    let (fragments, template) = (fragments(folder.path()), folder.path().join("post.j2"));
    write(&template, &post(&fragments, |fragment| fragment.html.clone()).replace("*words*", "*{{ word }}*"));
    // Debian's packages serve its own Python, which another on the PATH may hide.
    let python = find("JINJA_PYTHON", &["/usr/bin/python3"]);
    let markdown = output(Command::new(python).args(["-X", "utf8", "-c", RENDER]).arg(template));
    assert!(fragments.iter().all(|fragment| markdown.contains(&fragment.html)), "Jinja changed a fragment");
    kramdown(folder.path(), &markdown);
    play(folder.path(), "post.html", &fragments);
}

#[test]
#[ignore = "needs browsers"]
fn in_hugo_by_shortcode_and_pasted() {
    let shortcode = include_str!("../../docs/publishing.md").lines().find(|line| line.contains("readFile")).unwrap();
    let folder = scratch();
    let (site, public) = (folder.path(), folder.path().join("public"));
    let fragments = fragments(&site.join("static"));
    let head = "<!doctype html><meta charset=utf-8>";
    write(&site.join("layouts/_default/single.html"), &format!("{head}{{{{ .Content }}}}"));
    write(
        &site.join("layouts/index.html"),
        &format!("{head}{{{{ range .Site.RegularPages }}}}{{{{ .Summary }}}}{{{{ end }}}}"),
    );
    write(&site.join("layouts/shortcodes/game.html"), shortcode);
    let by_shortcode = post(&fragments, |fragment| format!("{{{{< game \"{}\" >}}}}", fragment.id));
    let pasted = post(&fragments, |fragment| fragment.html.clone());
    for (body, config, flags) in
        [(by_shortcode, "", &["--minify"][..]), (pasted, "markup.goldmark.renderer.unsafe = true", &[])]
    {
        write(&site.join("config.toml"), config);
        write(&site.join("content/post.md"), &format!("---\ntitle: Post\n---\nThe lead.\n\n<!--more-->\n\n{body}"));
        output(Command::new(find("HUGO", &["hugo"])).current_dir(site).args(flags));
        let front_page = std::fs::read_to_string(public.join("index.html")).unwrap();
        assert!(front_page.contains("The lead.") && !front_page.contains("game-0"), "{front_page}");
        play(&public, "post/", &fragments);
    }
}

#[test]
#[ignore = "needs browsers"]
fn in_mkdocs_without_filling_its_search_index() {
    let recipe = include_str!("../../docs/publishing.md").split("### MkDocs").nth(1).unwrap();
    let recipe = recipe.lines().find_map(|line| line.strip_prefix("cssttt ")).unwrap();
    let folder = scratch();
    let (site, read) = (folder.path(), |path: &str| std::fs::read_to_string(folder.path().join(path)).unwrap());
    output(Command::new(env!("CARGO_BIN_EXE_cssttt")).current_dir(site).args(recipe.split(' ')));
    write(&site.join("mkdocs.yml"), "site_name: Games");
    write(&site.join("docs/post.md"), &format!("# Post\n\n{}\nSome words.\n", read("docs/four/embed.html")));
    output(Command::new(find("MKDOCS", &["mkdocs"])).current_dir(site).arg("build"));
    assert!(read("site/post/index.html").contains(read("docs/four/embed.html").trim()), "MkDocs changed the fragment");
    assert!(
        read("site/post/index.html").contains("\"/four/embed.css?") && read("site/four/embed.css").contains(":checked")
    );
    let index = read("site/search/search_index.json");
    assert!(index.contains("Some words") && index.len() < 50_000, "the index has {} bytes", index.len());
}

#[test]
#[ignore = "needs browsers"]
fn kramdown_leaves_what_the_jekyll_recipe_includes_alone() {
    let recipe =
        include_str!("../../docs/publishing.md").split("```liquid\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = scratch();
    for Fragment { html, .. } in fragments(folder.path()) {
        kramdown(
            folder.path(),
            &format!("*Before.*\n\n{}\n*After.*\n", recipe.replace("{% include four/embed.html %}", &html)),
        );
        let post = std::fs::read_to_string(folder.path().join("post.html")).unwrap();
        assert!(post.contains(html.trim()) && post.matches("<p><em>").count() == 2 && !post.contains("nomarkdown"));
    }
}
