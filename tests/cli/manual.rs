//! The manual's examples, figures and pictures are what the product gives.

#[expect(dead_code, reason = "its own main is not run")]
#[path = "../../examples/how_it_works/main.rs"]
mod example;

use std::fs::read_to_string;

use crate::run::{run, ICE, RUSH_HOUR};

#[cfg(unix)]
#[test]
fn every_console_block_runs() {
    // These two need the binaries of their own packages, whose tests run them.
    let elsewhere = ["docs/bundler.md", "docs/referee.md"];
    let docs = std::fs::read_dir("docs").unwrap().map(|file| file.unwrap().path());
    for page in docs.chain(["README.md".into()]) {
        let page = page.to_str().unwrap();
        let has_blocks =
            page.ends_with(".md") && read_to_string(page).unwrap().contains("```console");
        if has_blocks && !elsewhere.contains(&page) {
            crate::console::check(env!("CARGO_MANIFEST_DIR"), page, ICE);
        }
    }
}

#[test]
fn each_step_of_how_it_works_takes_what_the_page_says() {
    let page = read_to_string("docs/how-it-works.md").unwrap().replace(',', "");
    let puzzles = [("board", 9, example::on_the_board()), ("map", 6, example::on_the_map())];
    for (puzzle, shortest, searches) in puzzles {
        for (name, work) in searches {
            let heading = format!("## {}", &name[..2]);
            let section = page.split(&heading).nth(1).unwrap().split("\n## ").next().unwrap();
            let row = format!("| The {puzzle} | {} | {} |", work.made, work.held);
            assert!(section.contains(&row), "{name}: {row}");
            assert_eq!(work.length, shortest, "{name}");
        }
    }
}

#[test]
fn its_pictures_are_drawn_by_the_commands() {
    let folder = tempfile::tempdir().unwrap();
    let drawn = folder.path().join("drawn.svg");
    for (command, puzzle) in [(RUSH_HOUR, "board"), (ICE, "map")] {
        let input = format!("examples/how_it_works/{puzzle}.txt");
        run(command, &["solve", &input, "--svg", drawn.to_str().unwrap()], "").exits(0);
        let shown = read_to_string(format!("docs/{puzzle}.svg")).unwrap();
        assert_eq!(read_to_string(&drawn).unwrap(), shown, "{puzzle}");
    }
}
