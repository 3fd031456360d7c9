//! Compiles the engine to WebAssembly.

use std::path::Path;
use std::process::Command;

use anyhow::{ensure, Context};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// The module, and the script through which JavaScript calls it.
pub struct Engine {
    pub wasm: Vec<u8>,
    pub glue: String,
}

pub fn compile(root: &Path, rustc: &Path) -> anyhow::Result<Engine> {
    ensure!(
        has_target(rustc)?,
        "{} cannot compile to WebAssembly. Add the target, and run this again:\n\n    \
        rustup target add {TARGET}\n\n\
        Without rustup, install conda-forge's `rust` and `rust-std-{TARGET}`, and pass that \
        compiler:\n\n    cargo run -p web -- --rustc PREFIX/bin/rustc",
        rustc.display()
    );
    // A folder of its own, so that another compiler does not make cargo build all else again.
    let folder = root.join("target/web");
    let mut flags = vec!["-Ctarget-feature=+simd128".to_string()];
    // Panic messages hold paths, and a page that is published should not name its builder's home.
    flags.extend(
        std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())),
    );
    let status = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["rustc", "--package", "web-engine", "--crate-type", "cdylib", "--locked"])
        .args(["--profile", "page", "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .arg("--manifest-path")
        .arg(root.join("Cargo.toml"))
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the engine did not compile");

    // A plain script, unlike a module, also starts a worker on a page that is opened from disk.
    let mut output = Bindgen::new()
        .input_path(folder.join(TARGET).join("page/web_engine.wasm"))
        .no_modules(true)?
        .remove_name_section(true)
        .generate_output()?;
    Ok(Engine { glue: output.js().into(), wasm: output.wasm_mut().emit_wasm() })
}

fn has_target(rustc: &Path) -> anyhow::Result<bool> {
    let output = Command::new(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .with_context(|| format!("cannot run {}", rustc.display()))?;
    Ok(Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
