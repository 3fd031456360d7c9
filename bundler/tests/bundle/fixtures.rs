//! Each fixture's bundle must print what `cargo run` prints, plain and minified.

use std::process::Command;

use crate::project::{stdout, Project};

fn check(archive: &str) {
    let project = Project::new(archive);
    let expected = stdout(project.cargo().args(["run", "--quiet"]));
    assert!(!expected.is_empty());
    for flags in [&[][..], &["--minify"]] {
        let bundle = stdout(project.bundler().args(flags).arg("--no-check"));
        assert!(!bundle.contains("DROPPED"), "{bundle}");
        assert_eq!(bundle.contains("KEPT"), archive.contains("KEPT"), "{bundle}");
        assert!(!bundle.contains(project.path("").to_str().unwrap()));
        assert!(bundle.chars().count() <= 100_000);
        assert_eq!(bundle, stdout(project.bundler().args(flags).arg("--no-check")));

        project.write("bundle.rs", &bundle);
        stdout(
            Command::new("rustc")
                .args(["--edition", "2021", "bundle.rs"])
                .current_dir(project.path("")),
        );
        assert_eq!(stdout(&mut Command::new(project.path("bundle"))), expected, "{flags:?}");
    }
}

macro_rules! fixtures {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("../fixtures/", stringify!($name), ".txt")));
        }
    )*};
}

fixtures!(layout, names, macros, cfgs, tokens, required_crates, popular_crates);

#[test]
fn inlined_crates_carry_their_licences() {
    let project = Project::new(include_str!("../fixtures/required_crates.txt"));
    let bundle = stdout(project.bundler().args(["--minify", "--no-check"]));
    assert_eq!(bundle.matches("// Permission is hereby granted").count(), 3);
}

#[test]
fn the_judges_crates_stay_external_and_are_there_for_the_check() {
    let bundle = stdout(&mut Project::new(include_str!("../fixtures/judge_crates.txt")).bundler());
    assert!(bundle.contains("use ::itertools::Itertools;") && bundle.len() < 1000, "{bundle}");
}
