//! Tests in real browsers. They are ignored by default; `scripts/test` installs the browsers and runs them.
#![cfg(unix)]

/// Turns each `fn(Engine)` into three tests, such as `name::firefox`.
macro_rules! in_every_engine {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            in_every_engine!(@ $name: chromium Chromium, firefox Firefox, webkit WebKit);
        }
    )+};
    (@ $name:ident: $($test:ident $engine:ident),+) => {$(
        #[test]
        #[ignore = "needs browsers"]
        fn $test() {
            super::$name(crate::driver::Engine::$engine);
        }
    )+};
}

mod driver;
mod player;

mod accessibility;
mod arithmetic;
mod built_ins;
mod captions;
mod chance;
mod chess;
mod circuits;
mod composed;
mod display;
mod embeds;
mod every_line;
mod explain;
mod generators;
mod harness;
mod history;
mod hosting;
mod keyboard;
mod layout;
mod motion;
mod move_list;
mod navigation;
mod pointer;
mod promises;
mod puzzles;
mod records;
mod shields;
mod sides;
mod slips;
mod storms;
mod surakarta;
mod thinking;
mod touch;
mod variants;
mod words;
