//! A crate in a temporary folder, unpacked from one text in which `-- path --` starts each file.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new(archive: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for file in archive.replace("\r\n", "\n").split("\n-- ").skip(1) {
            let (name, text) = file.split_once(" --\n").unwrap();
            let text = format!("{}\n", text.trim_end());
            match name.split_once(" (") {
                Some((name, "crlf)")) => project.write(name, &text.replace('\n', "\r\n")),
                Some((name, "no last newline)")) => project.write(name, text.trim_end()),
                _ => project.write(name, &text),
            }
        }
        fetch_locked_crates();
        // Our own lock file picks the versions that were fetched.
        let lock = Path::new(env!("CARGO_MANIFEST_DIR"))
            .ancestors()
            .map(|folder| folder.join("Cargo.lock"));
        project.write(
            "Cargo.lock",
            &lock.filter_map(|path| std::fs::read_to_string(path).ok()).next().unwrap(),
        );
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("CARGO_NET_OFFLINE", "true")
            .env_remove("CARGO_TARGET_DIR");
        command
    }

    pub fn cargo(&self) -> Command {
        self.command(env!("CARGO"))
    }

    pub fn bundler(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_cg-bundle"))
    }
}

/// Downloads the crates that the fixtures use, unless cargo has them. The fixtures then build offline.
fn fetch_locked_crates() {
    static FETCH: Once = Once::new();
    FETCH.call_once(|| {
        stdout(Command::new(env!("CARGO")).arg("fetch").current_dir(env!("CARGO_MANIFEST_DIR")));
    });
}

/// The output of a command that must succeed.
pub fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
