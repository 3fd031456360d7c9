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
        ("fn main() {\nenv!(\"HOME\"); }", "", ["src/main.rs:2", "no variable HOME"]),
        ("fn main() {\noption_env!(\"PATH\"); }", "", ["src/main.rs:2", "no variable PATH"]),
        (
            "macro_rules! m { ($f:literal) => {\ninclude_str!($f) } }\nfn main() { m!(\"a\"); }",
            "",
            ["src/main.rs:2", "where its macro is called"],
        ),
        (
            "macro_rules! m { ($c:meta) => { cfg!($c) } }\nfn main() { m!(feature = \"a\"); }",
            "",
            ["src/main.rs:2", "in full"],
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
                 [lib]\nproc-macro = true\n-- magic/src/lib.rs --\n\
                 use proc_macro::TokenStream as T;\n#[proc_macro_derive(Magic)]\npub fn magic(_: T) -> T { T::new() }";
    for import in ["Magic", "*"] {
        let code = format!("\nuse magic::{import};\n#[derive(Magic)]\nstruct S;\n");
        let reached = project(manifest, &format!("{code}fn main() {{ S; }}"), magic);
        assert_refuses(&reached, &[], 2, &["src/main.rs:2", "`magic` is a procedural macro"]);
        let unreached = project(manifest, &format!("{code}fn main() {{}}"), magic);
        assert!(!stdout(&mut unreached.bundler()).contains("Magic"));
    }
}

#[test]
fn a_macro_that_may_expand_to_something_else_gets_a_warning() {
    let project = Project::new(
        "\n-- Cargo.toml --\n[package]\nname = \"bot\"\nedition = \"2024\"\n-- src/lib.rs --\npub const N: u8 = 1;\n-- src/main.rs --\n\
        macro_rules! name { ($e:expr) => { stringify!($e) }; ($($t:tt)*) => { \"\" } }\n\
        macro_rules! show { ($e:expr) => { print!(\"{}{}\", name!($e), $e) } }\n\
        fn main() { show!(1 + 1);\nshow!(bot::N);\nname!(const { 1 }); }",
    );
    let said = String::from_utf8(project.bundler().output().unwrap().stderr).unwrap();
    assert!(
        said.contains("main.rs:4: `show!` may print")
            && said.contains("main.rs:5: in the judge's edition"),
        "{said}"
    );
    assert!(!said.contains("main.rs:3"), "{said}");
}

#[test]
fn the_check_goes_by_the_packages_own_configuration() {
    let version = stdout(std::process::Command::new("rustc").arg("-vV"));
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let config = format!(
        "-- .cargo/config.toml --\n[build]\nbuild-dir = \"elsewhere\"\ntarget = \"{host}\""
    );
    let project = project(
        "[dependencies]\nitertools = \"0.14\"",
        "fn main() { itertools::max([1]); }",
        &config,
    );
    assert!(stdout(&mut project.bundler()).contains("::itertools::max"));

    project.write(".cargo/config.toml", "[profile.dev]\noverflow-checks = false");
    let mut from_outside = project.bundler();
    from_outside
        .current_dir(project.path(".."))
        .arg("--manifest-path")
        .arg(project.path("Cargo.toml"));
    let said = String::from_utf8(from_outside.output().unwrap().stderr).unwrap();
    assert!(said.contains("config.toml:2: overflow wraps in `bot`"), "{said}");
}

#[test]
fn a_fault_in_a_download_is_traced_to_the_users_manifest() {
    let manifest = "[dependencies]\nitertools = \"0.14\"\nindexmap = \"2\"";
    let project = project(manifest, "fn main() { indexmap::IndexMap::new().insert(1, 2); }", "");
    let route = "Cargo.toml:6: the dependency `indexmap` -> `hashbrown`, in its src/";
    assert_refuses(&project, &[], 2, &[route, "; try `indexmap` with fewer features"]);
}

#[test]
fn a_macro_that_never_ends_is_left_to_the_compiler() {
    let main = "macro_rules! m { ($($t:tt)*) => { m!($($t)* $($t)*); } }\nfn main() { m!(a); }";
    assert!(stdout(project("", main, "").bundler().arg("--no-check")).contains("m!(a)"));
}

#[test]
fn a_cfg_among_the_rustflags_is_carried_over() {
    let main = r#"fn main() {
        #[cfg(all(fast, depth = "3"))] print!("configured");
        #[cfg(slow)] print!("environment");
    }"#;
    let config = "-- .cargo/config.toml --\n[target.'cfg(all())']\n\
                  rustflags = ['--cfg', 'fast', '--cfg=depth = \"3\"']";
    let project = project("", main, config);
    let says = |bundle: String| ["configured", "environment"].map(|word| bundle.contains(word));
    assert_eq!(says(stdout(project.bundler().env_remove("RUSTFLAGS"))), [true, false]);
    assert_eq!(says(stdout(project.bundler().env("RUSTFLAGS", "--cfg slow"))), [false, true]);

    for flags in
        ["-C overflow-checks=off", "--codegen=overflow_checks=n", "-O", "-Cdebug-assertions=no"]
    {
        project.write(".cargo/config.toml", &format!("build.rustflags = '{flags}'"));
        assert_refuses(&project, &[], 2, &["config.toml:1: overflow wraps"]);
    }
    project.write(".cargo/config.toml", "build.rustflags = '-O -C overflow-checks'");
    assert_eq!(says(stdout(&mut project.bundler())), [false, false]);
}

/// The script claims to be a Mac's compiler, with the judge's target and then without.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_check_is_for_the_judges_target_or_says_that_it_is_not() {
    use std::os::unix::fs::PermissionsExt;

    let project = project("", "fn main() {\n#[cfg(target_os = \"linux\")] lost(); }", "");
    let script = "#!/bin/sh\ncase \"$*\" in\n\
        -vV) rustc -vV | sed 's/^host.*/host: aarch64-apple-darwin/';;\n\
        *target-libdir*) [ -f installed ] && echo /;;\n\
        *apple*) ;;\n\
        *) exec rustc \"$@\";;\nesac\n";
    project.write("mac", script);
    std::fs::set_permissions(project.path("mac"), PermissionsExt::from_mode(0o755)).unwrap();

    let said = project.bundler().args(["--rustc", "mac"]).output().unwrap().stderr;
    let said = String::from_utf8(said).unwrap();
    assert!(said.contains("checking for aarch64-apple-darwin, so"), "{said}");

    project.write("installed", "");
    assert_refuses(&project, &["--rustc", "mac"], 1, &["src/main.rs:2: cannot find function"]);
}

/// `rustc` is a script here that does what rustup does: it goes by a file in the current folder.
#[cfg(unix)]
#[test]
fn the_check_uses_the_compiler_that_the_package_pins() {
    use std::os::unix::fs::PermissionsExt;

    let root = stdout(std::process::Command::new("rustc").args(["--print", "sysroot"]));
    let real = format!("exec {}/bin/rustc \"$@\"", root.trim());
    let project = project("", "fn main() {}", "-- rust-toolchain.toml --\n# pinned");
    let pinned = project.path("pinned").display().to_string();
    for (name, script) in [
        (
            "rustc",
            format!(
                "[ -f rust-toolchain.toml -a \"$*\" = '--print sysroot' ] && exec echo {pinned}"
            ),
        ),
        ("pinned/bin/rustc", format!("echo \"$*\" >> {pinned}/calls")),
    ] {
        project.write(name, &format!("#!/bin/sh\n{script}\n{real}\n"));
        std::fs::set_permissions(project.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    stdout(project.bundler().env("RUSTC", project.path("rustc")));
    assert!(read_to_string(project.path("pinned/calls")).unwrap().contains("bundle.rs"));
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
    assert_refuses(
        &project,
        &["-o", "out.rs"],
        1,
        &["src/main.rs:1: mismatched types", "does not compile"],
    );
    project.write("src/main.rs", &format!("fn main() {{ print!(\"{}\") }}", "x".repeat(100_000)));
    assert_refuses(&project, &["-o", "out.rs"], 1, &["over the limit", "your own `bot`"]);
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

#[test]
fn what_would_mean_something_else_on_the_judge_is_refused_at_its_line() {
    let drops = "macro_rules! m { ($no:block) => {\nif let Ok(_) = \"\".parse::<u8>() {} else $no } }\nfn main() { m!({}) }";
    let boxed = "fn main() {\nBox::<[u8]>::from([1]).into_iter().count(); }";
    let hidden = "mod lib { pub fn f() {} }\nmod ai { use super::*; pub fn go() { lib::f() } }\nfn main() { ai::go() }";
    let on_lib = "[dependencies]\nlib.path = \"lib\"";
    let captures = "struct D; impl Drop for D { fn drop(&mut self) { print!(\"d\") } }\nfn main() { let p = (D, D); let _f = || { let _a = p.0; }; }";
    let library = "-- lib/Cargo.toml --\n[package]\nname = \"lib\"\nedition = \"2021\"\n-- lib/src/lib.rs --\n\
        #[macro_export] macro_rules! on { () => { cfg!(feature = \"a\") } }\n\
        pub const LOUD: bool = false; #[macro_export] macro_rules! loud { () => { crate::LOUD } } pub fn f() {}";
    for (edition, manifest, main, code, cause) in [
        ("2024", "", drops, 2, "src/main.rs:2: this `if let`"),
        ("2024", "", boxed, 1, "src/main.rs:2: this means something else"),
        ("2024", "", "fn main() {\nlet _: Option<&dyn Future<Output = ()>>; }", 1, "src/main.rs:2: cannot find trait"),
        ("2021", on_lib, hidden, 2, "src/main.rs:2: `lib` is a crate, and a glob"),
        ("2021", on_lib, "const LOUD: bool = true; fn main() { lib::loud!(); }", 2, "lib.rs:2: `crate` in `loud!`"),
        ("2021", "[profile.dev.package.bot]\noverflow-checks = false\n[profile.test]\noverflow-checks = true", "fn main() {}", 2, "Cargo.toml:5: overflow wraps"),
        (
            "2018",
            "",
            "fn main() {\nfor _ in [1].into_iter() {} }",
            1,
            "src/main.rs:2: the judge compiles edition 2021",
        ),
        ("2018", "", captures, 1, "src/main.rs:2: the judge compiles edition 2021"),
        (
            "2021",
            "",
            "fn main() {\n#[cfg(not(debug_assertions))] lost(); }",
            1,
            "(without debug_assertions)",
        ),
        (
            "2021",
            "[lints.rust]\noverflowing_literals = \"allow\"",
            "fn main() {\n256u8; }",
            1,
            "src/main.rs:2: literal out of range",
        ),
        (
            "2021",
            "[profile.dev]\noverflow-checks = false",
            "fn main() {}",
            2,
            "Cargo.toml:5: overflow wraps",
        ),
        (
            "2021",
            "[dependencies]\nitertools = \"0.13\"",
            "fn main() {\nitertools::max([1]); }",
            2,
            "src/main.rs:2: this is itertools 0.13",
        ),
        (
            "2021",
            "[dependencies]\nlib.path = \"lib\"\n[features]\ndefault = [\"a\"]\na = []",
            "fn main() { lib::on!(); }",
            2,
            "lib.rs:1: this `cfg`",
        ),
    ] {
        let package = format!("[package]\nname = \"bot\"\nedition = \"{edition}\"\n{manifest}");
        let project = Project::new(&format!(
            "\n-- Cargo.toml --\n{package}\n-- src/main.rs --\n{main}\n{library}"
        ));
        assert_refuses(&project, &[], code, &[cause]);
    }
}

#[test]
fn minifying_is_suggested_where_it_would_help_and_the_manifest_is_no_output() {
    let project = project("", &format!("// {}\nfn main() {{}}", "x".repeat(100_000)), "");
    assert_refuses(&project, &[], 1, &["--minify brings it to"]);
    assert_refuses(&project, &["--minify", "-o", "Cargo.lock"], 2, &["one of the sources"]);
}

#[test]
fn a_manifest_may_leave_its_default_features_out_of_the_bundle() {
    let features = "[features]\ndefault = [\"help\"]\nhelp = []";
    let main = "fn main() { #[cfg(feature = \"help\")] print!(\"usage\"); }";
    let opt_out = "[package.metadata.cg-bundle]\ndefault-features = false";
    for (metadata, has_help) in [("", true), (opt_out, false)] {
        let project = project(&format!("{features}\n{metadata}"), main, "");
        assert_eq!(stdout(project.bundler().arg("--no-check")).contains("usage"), has_help);
    }
}

#[test]
fn a_trait_that_is_only_passed_on_is_dropped() {
    let shapes = "mod shapes { mod area { pub trait Area { fn len(&self); } } pub use area::Area; pub mod g { pub fn f() {} } }";
    let project =
        project("", &format!("{shapes}\nfn main() {{ shapes::g::f(); \"\".len(); }}"), "");
    assert!(!stdout(&mut project.bundler()).contains("Area"));
}
