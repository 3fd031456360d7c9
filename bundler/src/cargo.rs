//! What cargo is asked, so that its rules need not be written here again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{BuildScript, Message, PackageId};

use crate::judge::{RUSTC, TARGET};

/// rustc's lints for code that compiles as 2021 too, but means something else there.
pub const LINTS_BEFORE_2021: [&str; 3] =
    ["array_into_iter", "rust_2021_incompatible_closure_captures", "rust_2021_prelude_collisions"];

/// Its lint for a type that is written without its lifetimes.
pub const HIDDEN_LIFETIMES: &str = "elided_lifetimes_in_paths";

/// Runs cargo on one manifest.
#[derive(Clone)]
pub struct Cargo {
    pub manifest: PathBuf,
    /// The flags that choose the binary and its features.
    pub choice: Vec<String>,
    /// The paths that cargo gives to rustc start here.
    pub workspace: PathBuf,
    /// Where cargo runs, and so finds the user's toolchain and configuration.
    pub folder: PathBuf,
    pub rustc: PathBuf,
    pub target_directory: PathBuf,
}

/// What a build tells, and the metadata does not.
#[derive(Default)]
pub struct Build {
    pub scripts: BTreeMap<PackageId, BuildScript>,
    warnings: Vec<Diagnostic>,
}

impl Build {
    pub fn warnings<'a>(&'a self, lints: &'a [&str]) -> impl Iterator<Item = &'a Diagnostic> {
        let is_lint = |it: &&Diagnostic| it.code.iter().any(|it| lints.contains(&&*it.code));
        self.warnings.iter().filter(is_lint)
    }
}

impl Cargo {
    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.args([subcommand, "--color", "never", "--manifest-path"]).arg(&self.manifest);
        command.args(&self.choice).current_dir(&self.folder);
        command
    }

    /// One field of what the checking compiler says of itself: `host`, or `release`.
    pub fn about_rustc(&self, field: &str) -> anyhow::Result<String> {
        let cannot = || format!("cannot run {} (--no-check skips the check)", self.rustc.display());
        let output = Command::new(&self.rustc).arg("-vV").output().with_context(cannot)?;
        let said = String::from_utf8_lossy(&output.stdout);
        let value = said.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(": "));
        value.map(String::from).with_context(cannot)
    }

    /// The judge's target if the checking compiler has it, and otherwise this machine's.
    pub fn checked_target(&self) -> anyhow::Result<String> {
        let host = self.about_rustc("host")?;
        let mut command = Command::new(&self.rustc);
        let output = command.args(["--print", "target-libdir", "--target", TARGET]).output()?;
        let is_installed = Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir();
        Ok(if is_installed { TARGET.into() } else { host })
    }

    /// Writes an empty library of our own, to be built under the user's configuration.
    pub fn for_scratch_package(&self, name: &str, dependencies: &str) -> anyhow::Result<Self> {
        let folder = self.target_directory.join(name);
        let manifest = folder.join("Cargo.toml");
        let package = format!(
            "[package]\nname = \"{name}\"\nedition = \"2021\"\nrust-version = \"{RUSTC}\"\n\
             [workspace]\nresolver = \"3\"\n[dependencies]\n{dependencies}"
        );
        let write = || {
            std::fs::create_dir_all(folder.join("src"))?;
            std::fs::write(folder.join("src/lib.rs"), "")?;
            std::fs::write(&manifest, package)
        };
        write().with_context(|| format!("cannot write in {}", folder.display()))?;
        Ok(Self { manifest, choice: Vec::new(), ..self.clone() })
    }

    /// Builds with the checking compiler, apart from the user's own builds. Errors are left to the caller.
    pub fn messages(
        &self,
        subcommand: &str,
        flags: &[&str],
        rustflags: &str,
    ) -> anyhow::Result<(Vec<Message>, Option<String>)> {
        let mut command = self.command(subcommand);
        command.args(["--target", &self.checked_target()?]).args(flags);
        command.args(["--message-format", "json", "--target-dir"]).arg(&self.target_directory);
        command.env("RUSTC", &self.rustc).env("CARGO_ENCODED_RUSTFLAGS", rustflags);
        let output = command.output().context("cannot run cargo")?;
        let said = String::from_utf8_lossy(&output.stderr);
        let failure = (!output.status.success()).then(|| {
            said.find("error").map_or(&*said, |at| &said[at..]).chars().take(2000).collect()
        });
        Ok((Message::parse_stream(&output.stdout[..]).flatten().collect(), failure))
    }

    /// Checks the binary, which runs every build script.
    pub fn build(&self, cfgs: &[String]) -> anyhow::Result<Build> {
        let lints = LINTS_BEFORE_2021.iter().chain([&HIDDEN_LIFETIMES]);
        let lints = lints.map(|lint| format!("--force-warn={lint}"));
        let cfgs = cfgs.iter().map(|cfg| format!("--cfg={cfg}"));
        let rustflags = Vec::from_iter(lints.chain(cfgs)).join("\x1f");
        // Only a very verbose cargo passes on the warnings of downloaded crates.
        let (messages, _) = self.messages("check", &["-vv", "--keep-going"], &rustflags)?;
        let mut build = Build::default();
        for message in messages {
            match message {
                Message::BuildScriptExecuted(script) => {
                    _ = build.scripts.insert(script.package_id.clone(), script)
                }
                Message::CompilerMessage(said) => build.warnings.push(said.message),
                _ => {}
            }
        }
        Ok(build)
    }
}

/// The compiler that `cargo run` would use in `folder`, by a path that means the same anywhere.
pub fn compiler_in(folder: &Path) -> PathBuf {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    // If `cargo run` started us, it has put its own toolchain before the package's.
    if std::env::var_os("CARGO").is_some() {
        command.env_remove("RUSTUP_TOOLCHAIN");
    }
    let output = command.args(["--print", "sysroot"]).current_dir(folder).output();
    let root =
        output.ok().and_then(|output| String::from_utf8(output.stdout).ok()).unwrap_or_default();
    let name = format!("rustc{}", std::env::consts::EXE_SUFFIX);
    let compiler = Some(Path::new(root.trim()).join("bin").join(name));
    compiler.filter(|it| it.is_absolute() && it.is_file()).unwrap_or(command.get_program().into())
}
