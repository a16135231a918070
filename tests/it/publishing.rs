//! The author's own words and pictures, and what a page tells other sites.

use itertools::Itertools;
use scraper::Html;

use crate::support::built::select;
use crate::support::sandbox::Sandbox;

fn with_pictures(game_file: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["cat.svg", "white/king.png", "black/king.png", "my photo.jpg"] {
        sandbox.write(name, name);
    }
    sandbox.write("cssttt.toml", game_file);
    sandbox
}

fn page(sandbox: &Sandbox, path: &str) -> Html {
    Html::parse_document(&sandbox.read(path))
}

fn property(page: &Html, name: &str) -> String {
    select(page, &format!("meta[property='og:{name}']")).iter().filter_map(|meta| meta.attr("content")).join(" ")
}

#[test]
fn about_is_markdown_in_which_html_is_text() {
    let about = "about = '''\n    # Rules\n\n    An *old* \"game\" <img src=x onerror=alert(1)> {{ site }}\n    on two lines.\n\n    \
        <script></script>\n\n    ```\n    a\n\n      b\n    ```\n\n    [Home](/) ![A \"photo\"](my%20photo.jpg)\n'''";
    let sandbox = with_pictures(about);
    for (flags, file, heading) in
        [("", "index", "h2"), ("--minify", "index", "h2"), ("--embed --minify", "embed", "h3")]
    {
        sandbox.run(&format!("build {flags}")).succeeds();
        let (source, page) = (sandbox.read(&format!("dist/{file}.html")), page(&sandbox, &format!("dist/{file}.html")));
        let texts = |selector: &str| {
            select(&page, &format!(".about {selector}")).iter().map(|it| it.text().join("")).collect_vec()
        };
        assert_eq!([heading, "em", "pre"].map(texts), [["Rules"], ["old"], ["a\n\n  b\n"]], "{flags}");
        assert_eq!(
            texts("p")[..2],
            ["An old \"game\" <img src=x onerror=alert(1)> {{ site }} on two lines.", "<script></script>\n"]
        );
        let image = select(&page, "img, script").into_iter().exactly_one().unwrap();
        let address = image.attr("src").unwrap();
        assert_eq!(image.attr("alt"), Some("A \"photo\""));
        assert!(if file == "embed" {
            address.starts_with("data:image/jpeg")
        } else {
            sandbox.list("dist").contains(&address.into())
        });
        assert!(!source.contains("{{") && !source.contains("\n\n"));
    }
}

#[test]
fn about_neither_runs_nor_fetches_anything() {
    for markdown in [
        "[a](javascript:alert(1))",
        "[a](JaVa&#9;Script:x)",
        "<data:text/html,a>",
        "![a](https://example.org/a.png)",
        "![a](//example.org/a.png)",
    ] {
        with_pictures(&format!("about = '{markdown}'")).run("build").fails(1).complains("cssttt.toml:1:");
    }
}

#[test]
fn pictures_are_copied_or_held_and_show_on_the_card() {
    let sandbox = with_pictures("");
    sandbox.write("site/pets.toml", "theme.images = { x = '../white/king.png', o = '../black/king.png' }");
    sandbox.run("build site").succeeds();
    let files = sandbox.list("dist");
    let copies = files.iter().filter(|path| path.starts_with("king-")).collect_vec();
    assert_eq!(copies.len(), 2);
    for name in &copies {
        assert!(files.contains(&format!("pets/{name}")));
        assert!(
            ["dist/style.css", "dist/pets/style.css"]
                .iter()
                .all(|sheet| sandbox.read(sheet).contains(&format!("url(\"{name}\")")))
        );
    }
    let icon = select(&page(&sandbox, "dist/pets/index.html"), "link[rel=icon]")[0].attr("href").unwrap().to_owned();
    assert_eq!(sandbox.read(&format!("dist/pets/{icon}")), "white/king.png");
    sandbox.run("build site --inline -o one").succeeds();
    assert_eq!(sandbox.list("one"), ["index.html", "pets/index.html"]);
    assert_eq!(sandbox.read("one/index.html").matches("url(\"data:image/png;base64,").count(), 2);
}

#[test]
fn a_picture_must_be_of_a_piece_of_the_game() {
    let slips = [
        ("theme.images = { y = 'cat.svg' }", "no piece called `y`"),
        ("theme.images = ['cat.svg']", "images = { x = \"cat.svg\" }"),
        ("theme.images = { x = 'cat.svg', o = './cat.svg' }", "the same picture"),
        ("theme.images.x = 'dog.png'", "does not exist"),
        ("theme.marks = ['cat.svg', 'dog.svg']", "theme.images"),
        ("extends = 'chess'\ntheme.images = { x-knigth = 'cat.svg' }", "did you mean `x-knight`"),
        ("extends = 'chess'\ntheme.images = { K = 'cat.svg' }", "`o-king` has no picture"),
        ("extends = 'chess'\ntheme.images = { K = 'cat.svg', king = 'white/king.png' }", "already has a picture"),
        ("url = 'example.org'", "not a web address"),
    ];
    for (text, fault) in slips {
        with_pictures(text).run("build").fails(1).complains("cssttt.toml:").complains(fault);
    }
}

#[test]
fn open_graph_has_whole_addresses() {
    for url in ["https://example.org/go", "https://example.org/go/", "https://example.org/go/index.html?a"] {
        let sandbox = with_pictures(&format!("title = 'A & B'\nurl = '{url}'\nimage = 'my photo.jpg'"));
        sandbox.run("build --inline").succeeds();
        let (page, files) = (page(&sandbox, "dist/index.html"), sandbox.list("dist"));
        assert_eq!(["title", "url"].map(|name| property(&page, name)), ["A & B", url]);
        assert_eq!(property(&page, "image"), format!("https://example.org/go/{}", files[1]));
    }
    with_pictures("image = 'my photo.jpg'").run("build").exits(0).complains("set `url`");

    let sandbox = with_pictures("");
    sandbox.write("site/more/a b.toml", "").write("site/own.toml", "url = 'https://example.net/own'");
    sandbox.run("build site/more --set url=https://example.org/games -o shared").succeeds();
    let url = |path: &str| property(&page(&sandbox, &format!("{path}/index.html")), "url");
    assert_eq!([url("shared"), url("shared/a b")], ["https://example.org/games", "https://example.org/games/a%20b/"]);
    sandbox.run("build site").succeeds();
    assert_eq!([url("dist"), url("dist/own")], ["", "https://example.net/own"]);
}
