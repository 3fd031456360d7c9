//! Runs the `console` blocks of a page. In their output, `[..]` is any text and `...` any lines.
//!
//! A command must exit with 0, unless the next one is `echo $?` and so shows its exit code.

use std::path::Path;
use std::process::Command;

/// Stands in for `cargo run -q --bin NAME [-- ARGUMENTS]`, since the binaries are built already.
const CARGO: &str = r#"cargo() {
    if [ "$1" != run ]; then command cargo "$@"; return; fi
    name=$4; shift 4; [ $# = 0 ] || shift
    "$name" "$@"
}"#;

/// The commands run in an empty folder with `examples/` in it, and with `binary` on the path.
pub fn check(root: &str, page: &str, binary: &str) {
    let root = Path::new(root);
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root.join("examples"), folder.path().join("examples")).unwrap();
    let binaries = Path::new(binary).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let text = std::fs::read_to_string(root.join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!examples.is_empty(), "{page} has no example");
    let mut code = 0;
    for (index, example) in examples.iter().enumerate() {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("{CARGO}; exec 2>&1; (exit {code}); {command}")])
            .current_dir(&folder)
            .env("PATH", &path);
        let output = shell.output().unwrap();
        code = output.status.code().unwrap();
        let is_shown = examples.get(index + 1).is_some_and(|next| next.starts_with("echo $?"));
        assert!(code == 0 || is_shown, "in {page}, `{command}` exits with {code}");
        let output = String::from_utf8(output.stdout).unwrap();
        // Left to itself, it takes a mirror `\` for part of a path.
        let assert = snapbox::Assert::new().normalize_paths(false);
        assert.eq(output.trim_end(), expected.trim_end());
    }
}
