//! Each fixture's bundle must print what `cargo run` prints, plain and minified.

use std::process::Command;

use crate::project::{stdout, Project};

pub fn check(archive: &str) {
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

fixtures!(
    layout,
    names,
    macros,
    made_by_macros,
    given_to_macros,
    cfgs,
    tokens,
    required_crates,
    popular_crates,
    edition_2024,
    by_cargo,
    set_up
);

#[test]
fn packed_text_takes_one_character_for_each() {
    let packed: String = ('\u{300}'..'\u{2000}').chain('\u{e000}'..'\u{f000}').collect();
    let project = Project::new("\n-- Cargo.toml --\n[package]\nname = \"bot\"\n-- src/main.rs --\nfn main() { include_str!(\"w\"); }");
    project.write("src/w", &packed);
    assert!(stdout(&mut project.bundler()).contains(&packed));
}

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

#[test]
fn a_dependency_of_the_judges_crates_is_theirs_and_not_a_copy() {
    let bundle = stdout(&mut Project::new(include_str!("../fixtures/shared_crates.txt")).bundler());
    assert!(
        bundle.contains("::rand::rand_core") && bundle.contains("::itertools::Either"),
        "{bundle}"
    );
}

#[test]
fn the_users_code_is_kept_as_it_was_written() {
    let main = "// About it.\nuse std::io::{self, Write};\n\nmacro_rules! word {\n    ($x:expr) => { $x.trim() };\n}\n\n\
        fn main() {\n    /* why */\n    let _ = io::stdout().write(word!(part::NAME).as_bytes()); // and so\n}\n";
    let part = "// Gone.\nfn unused() {}\n\n// Stays.\npub const NAME: &str = \"a\"; // short\n";
    let files = format!("-- src/main.rs --\n{main}mod part;\nmod empty;\n-- src/part.rs --\n{part}-- src/empty.rs --\nfn idle() {{}}");
    let project = Project::new(&format!(
        "\n-- Cargo.toml --\n[package]\nname = \"bot\"\nedition = \"2024\"\n{files}"
    ));
    let bundle = stdout(&mut project.bundler());
    let expected = format!(
        "{main}mod part {{\n    // Stays.\n    pub const NAME: &str = \"a\"; // short\n}}\n"
    );
    assert_eq!(bundle.splitn(3, '\n').nth(2), Some(&*expected));
}
