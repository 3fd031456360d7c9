//! What cargo passes to rustc, from a real run of cargo in which we stand in for the compiler.
//!
//! Cargo starts this program as its `RUSTC_WRAPPER`. It then reports each call, and compiles nothing. So
//! the run is quick, and whichever file, variable or profile set a flag, we see only the outcome.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{ensure, Context};

use crate::cargo::Cargo;
use crate::tokens::text_of;

/// Set while we stand in for the compiler.
const STANDING_IN: &str = "CG_BUNDLE_STANDS_IN";

/// One call of rustc.
#[derive(Clone)]
pub struct Invocation {
    arguments: Vec<String>,
    pub variables: BTreeMap<String, String>,
}

/// Whether cargo has started this program in place of rustc or of a build script.
pub fn is_standing_in() -> bool {
    std::env::var_os(STANDING_IN).is_some()
}

/// Does that job, and tells whether it went well.
pub fn stand_in() -> anyhow::Result<bool> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(|it| it.display().to_string()));
    let Some((rustc, rest)) = arguments.split_first() else { return Ok(true) };
    let variables = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let call = Invocation { arguments: rest.to_vec(), variables: variables.collect() };
    let Some(folder) = call.values("--out-dir").pop() else {
        // Cargo asks about the compiler itself.
        return Ok(Command::new(rustc).args(rest).status()?.success());
    };
    let name = call.values("--crate-name").concat();
    if name.starts_with("build_script_") {
        // Cargo will run it. What the real one says is asked later, and only if its crate is needed.
        let suffix =
            call.codegen("extra-filename").unwrap_or_default() + std::env::consts::EXE_SUFFIX;
        let (ours, script) = (std::env::current_exe()?, Path::new(&folder).join(name + &suffix));
        std::fs::hard_link(&ours, &script).or_else(|_| std::fs::copy(&ours, &script).map(drop))?;
    } else if !call.values("--emit").concat().contains("link") {
        // What `cargo check` links is only for build scripts and procedural macros.
        println!("{STANDING_IN}{}", serde_json::to_string(&(call.arguments, call.variables))?);
    }
    Ok(true)
}

/// The calls that build the binary, by the root file of each crate.
pub type Invocations = BTreeMap<PathBuf, Invocation>;

/// Without a `target`, it is the one that `cargo run` would take. It need not be installed.
pub fn ask(cargo: &Cargo, profile: &str, target: Option<&str>) -> anyhow::Result<Invocations> {
    let workspace = &cargo.workspace;
    // A new folder, so that cargo takes nothing for fresh, and no real build finds our stand-ins.
    std::fs::create_dir_all(&cargo.target_directory)?;
    let folder =
        tempfile::tempdir_in(&cargo.target_directory).context("cannot make a temporary folder")?;
    let mut command = cargo.command("check");
    // By its own name, the profile `test` would build the tests.
    command.args(["--profile", "cg-bundle", "--ignore-rust-version", "--config"]);
    command.arg(format!("profile.cg-bundle.inherits='{profile}'"));
    command.arg("--target-dir").arg(folder.path());
    command.args(target.map(|target| format!("--target={target}")));
    command.env("CARGO_BUILD_BUILD_DIR", folder.path());
    command.env(STANDING_IN, "1").env("RUSTC_WRAPPER", std::env::current_exe()?);
    let output = command.output().context("cannot run cargo")?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`cargo check` fails: {said}");

    let mut calls = BTreeMap::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        let Some(json) = line.strip_prefix(STANDING_IN) else { continue };
        let (mut arguments, variables): (Vec<String>, _) = serde_json::from_str(json)?;
        // A wrapper of the user's may come before rustc itself.
        arguments.drain(..arguments.iter().position(|it| it == "--crate-name").unwrap_or(0));
        // rustc reads more arguments from a file that is named after `@`.
        for file in Vec::from_iter(arguments.extract_if(.., |argument| argument.starts_with('@'))) {
            let more = std::fs::read_to_string(workspace.join(&file[1..]))
                .with_context(|| format!("cannot read {file}"))?;
            arguments.extend(more.lines().map(String::from));
        }
        let root = arguments.iter().map(|path| workspace.join(path)).find(|path| path.is_file());
        calls.extend(root.map(|root| (root, Invocation { arguments, variables })));
    }
    Ok(calls)
}

impl Invocation {
    /// The values of a flag, in their order, however each is attached to it.
    fn values(&self, flag: &str) -> Vec<String> {
        let mut values = Vec::new();
        let mut arguments = self.arguments.iter().map(|argument| match &**argument {
            "-O" => "-Copt-level=3".into(),
            _ => argument.replacen("--codegen", "-C", 1),
        });
        while let Some(argument) = arguments.next() {
            match argument.strip_prefix(flag) {
                Some("") => values.extend(arguments.next()),
                Some(value) => values.push(value.trim_start_matches('=').into()),
                None => {}
            }
        }
        values
    }

    /// The last value of an option after `-C`. Without one it is empty.
    fn codegen(&self, option: &str) -> Option<String> {
        self.values("-C").into_iter().rev().find_map(|setting| {
            let (name, value) = setting.split_once('=').unwrap_or((&setting, ""));
            (name.replace('_', "-") == option).then(|| value.into())
        })
    }

    /// Whether the crate is given another under this name.
    pub fn has_extern(&self, name: &str) -> bool {
        self.values("--extern").iter().any(|given| given.split('=').next() == Some(name))
    }

    /// What `--cfg` sets, each as `name` or `name="value"`.
    pub fn cfgs(&self) -> Vec<String> {
        let spell = |cfg: &str| {
            let meta: syn::Meta = syn::parse_str(cfg).ok()?;
            Some(format!("{}={:?}", meta.path().get_ident()?, text_of(&meta)?))
        };
        self.values("--cfg").iter().map(|cfg| spell(cfg).unwrap_or(cfg.trim().into())).collect()
    }

    /// Whether overflow panics. Each of rustc's three options is the default of the one before.
    pub fn checks_overflow(&self) -> bool {
        let is_on = |option| {
            self.codegen(option).map(|value| !["n", "no", "off", "false"].contains(&&*value))
        };
        let is_unoptimised = self.codegen("opt-level").is_none_or(|level| level == "0");
        is_on("overflow-checks").or(is_on("debug-assertions")).unwrap_or(is_unoptimised)
    }
}
