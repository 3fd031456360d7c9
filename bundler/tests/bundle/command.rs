//! Refusals, `-o` and `--watch`.

use std::fs::read_to_string;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::project::{stdout, Project};

fn project(manifest: &str, main: &str, more: &str) -> Project {
    let package = "[package]\nname = \"bot\"\nedition = \"2021\"";
    Project::new(&format!(
        "\n-- Cargo.toml --\n{package}\n{manifest}\n-- src/main.rs --\n{main}\n{more}"
    ))
}

fn assert_refuses(project: &Project, flags: &[&str], code: i32, fragments: &[&str]) {
    let output = project.bundler().args(flags).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr).replace('\\', "/");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(code), &b""[..]), "{stderr}");
    fragments.iter().for_each(|part| assert!(stderr.contains(part), "no {part:?} in {stderr}"));
}

#[test]
fn what_cannot_be_inlined_is_named_with_its_crate_file_and_line() {
    for (main, more, fragments) in [
        ("\nmod lost;\nfn main() {}", "", ["src/main.rs:2", "`lost` is missing"]),
        (
            "mod a;\nfn main() {}",
            "-- src/a.rs --\n\n\nfn f() { let = 1; }",
            ["src/a.rs:3", "syntax error"],
        ),
        ("fn main() {}\nfn open() {", "", ["src/main.rs:2", "syntax error"]),
        ("fn main() {}\nstruct", "", ["src/main.rs:2", "syntax error"]),
        ("#[path = \"main.rs\"] mod again;", "", ["src/main.rs", "contains itself"]),
        ("fn main() {\ninclude_str!(\"lost\"); }", "", ["src/main.rs:2", "include_str"]),
        (
            "fn main() {}\ninclude!(concat!(env!(\"OUT_DIR\"), \"/x.rs\"));",
            "-- build.rs --\nfn main() {}",
            ["src/main.rs:2", "build script"],
        ),
        (
            "#[cfg(fast)]\nfn main() {}",
            "-- build.rs --\nfn main() { println!(\"cargo:rustc-cfg=fast\") }",
            ["src/main.rs:1", "build script"],
        ),
    ] {
        assert_refuses(
            &project("", main, more),
            &[],
            2,
            &[&["crate `bot`"], &fragments[..]].concat(),
        );
    }
}

#[test]
fn a_procedural_macro_is_refused_only_where_it_is_reached() {
    let manifest = "[dependencies]\nmagic = { path = \"magic\" }";
    let magic = "-- magic/Cargo.toml --\n[package]\nname = \"magic\"\nedition = \"2021\"\n\
                 [lib]\nproc-macro = true\n-- magic/src/lib.rs --\n//";
    let code = "\nuse magic::Magic;\n#[derive(Magic)]\nstruct S;\n";
    let reached = project(manifest, &format!("{code}fn main() {{ S; }}"), magic);
    assert_refuses(&reached, &[], 2, &["src/main.rs:2", "`magic` is a procedural macro"]);
    let unreached = project(manifest, &format!("{code}fn main() {{}}"), magic);
    assert!(!stdout(&mut unreached.bundler()).contains("Magic"));
}

#[test]
fn the_binary_is_chosen_by_name() {
    let project =
        project("", "fn main() {}", "-- src/bin/other.rs --\nfn main() { println!(\"second\") }");
    assert_refuses(&project, &[], 2, &["--bin", "bot, other"]);
    assert_refuses(&project, &["--bin", "third"], 2, &["`third`"]);
    assert!(stdout(project.bundler().args(["--bin", "other"])).contains("second"));
}

#[test]
fn a_failed_bundle_leaves_the_good_one() {
    let project = project("", "fn main() {}", "");
    stdout(project.bundler().args(["-o", "out.rs"]));
    let good = read_to_string(project.path("out.rs")).unwrap();
    assert_refuses(&project, &["-o", "src/main.rs"], 2, &["one of the sources"]);
    assert_refuses(&project, &["--rustc", "no-such-rustc"], 2, &["no-such-rustc"]);

    project.write("src/main.rs", "fn main() { let _: u8 = \"text\"; }");
    assert_refuses(&project, &["-o", "out.rs"], 1, &["mismatched types", "does not compile"]);
    project.write("src/main.rs", &format!("fn main() {{ print!(\"{}\") }}", "x".repeat(100_000)));
    assert_refuses(&project, &["-o", "out.rs"], 1, &["over the limit"]);
    assert_eq!(read_to_string(project.path("out.rs")).unwrap(), good);
}

#[test]
fn watch_follows_each_save_and_survives_a_bad_one() {
    struct Running(Child);
    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
    let project = project("", "fn main() { print!(\"first\") }", "");
    let log = Stdio::from(std::fs::File::create(project.path("log")).unwrap());
    let flags = ["--watch", "--no-check", "-o", "out.rs"];
    let _running = Running(project.bundler().args(flags).stderr(log).spawn().unwrap());
    let wait_for = |file: &str, text: &str| {
        let started = Instant::now();
        while !read_to_string(project.path(file)).is_ok_and(|found| found.contains(text)) {
            assert!(started.elapsed() < Duration::from_secs(60), "{file} never held {text}");
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    wait_for("out.rs", "first");
    project.write("src/main.rs", "mod new;\nfn main() { new::run() }");
    wait_for("log", "is missing");
    wait_for("out.rs", "first");
    project.write("src/new/mod.rs", "pub fn run() { print!(\"second\") }");
    wait_for("out.rs", "second");
}
