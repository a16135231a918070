//! The integration tests: one binary, with one module a topic.

mod commands;
mod composed;
mod conformance;
mod contrast;
mod diagnostics;
mod docs;
mod emitted_text;
mod explain;
mod gallery;
mod game_files;
mod install;
mod oracle;
mod plain_negamax;
mod printed_circuit;
mod promises;
mod puzzles;
mod readable_circuit;
mod rules;
mod sides;
mod solver;
mod support;
mod surakarta;
mod tactics;
mod theme;
mod users_text;
mod words;
