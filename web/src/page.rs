//! Puts the styles, the scripts and the engine into one HTML file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;
use base64::prelude::{Engine as _, BASE64_STANDARD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::json;

use crate::wasm::Engine;

/// The referee's replay page draws its cars with the same code.
const SHARED: &str = "local-referee/src/replay";
/// From 0, which only stores, to 10, which is the smallest and the slowest.
const COMPRESSION: u8 = 4;

pub fn assemble(root: &Path, engine: &Engine) -> anyhow::Result<String> {
    let own = root.join("web/page");
    let shared = root.join(SHARED);
    let styles = [
        shared.join("theme.css"),
        shared.join("cars.css"),
        own.join("page.css"),
        own.join("boards.css"),
    ];
    let styles = styles.iter().map(|path| read(path)).collect::<anyhow::Result<String>>()?;
    let wasm = compress_to_vec_zlib(&engine.wasm, COMPRESSION);
    Ok(read(&own.join("page.html"))?
        .replace("/*style*/", &styles)
        .replace("/*cars*/", &read(&shared.join("cars.js"))?)
        .replace("/*glue*/", &engine.glue)
        .replace("/*worker*/", &read(&own.join("worker.js"))?)
        .replace("/*imports*/", &import_map(&own.join("modules"))?)
        .replace("/*maps*/", &json!(read_all(&root.join("examples/maps"))?).to_string())
        .replace("/*ladders*/", &json!(read_all(&root.join("web/ladders"))?).to_string())
        .replace("/*wasm*/", &BASE64_STANDARD.encode(wasm)))
}

/// Gives each module a `data:` address, so that `import "page/dom.js"` works within the one file.
fn import_map(folder: &Path) -> anyhow::Result<String> {
    let address = |(name, source): (String, String)| {
        let name = format!("page/{name}");
        let source = BASE64_STANDARD.encode(format!("{source}//# sourceURL={name}"));
        (name, format!("data:text/javascript;base64,{source}"))
    };
    let imports: BTreeMap<_, _> = read_all(folder)?.into_iter().map(address).collect();
    Ok(json!({ "imports": imports }).to_string())
}

/// Each file in a folder, by its name.
fn read_all(folder: &Path) -> anyhow::Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        files.insert(entry.file_name().display().to_string(), read(&entry.path())?);
    }
    Ok(files)
}

fn read(path: &Path) -> anyhow::Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
