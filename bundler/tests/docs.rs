//! The examples on the bundler's page.

#![cfg(unix)]

#[path = "../../tests/cli/console.rs"]
mod console;

#[test]
fn the_examples_in_the_docs_work() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    console::check(root, "docs/bundler.md", env!("CARGO_BIN_EXE_cg-bundle"));
}
