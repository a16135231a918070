//! Tests in real browsers. They are ignored by default; `scripts/test` installs the browsers and runs them.
#![cfg(unix)]

mod driver;
mod harness;
