//! Puts the styles, the scripts and the engine into one HTML file.

use std::path::Path;

use anyhow::Context;
use base64::prelude::{Engine as _, BASE64_STANDARD};
use serde_json::{json, Map};

use crate::wasm::Engine;

/// The referee's replay page draws its cars with the same code.
const SHARED: &str = "local-referee/src/replay";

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
    Ok(read(&own.join("page.html"))?
        .replace("/*style*/", &styles)
        .replace("/*cars*/", &read(&shared.join("cars.js"))?)
        .replace("/*glue*/", &engine.glue)
        .replace("/*worker*/", &read(&own.join("worker.js"))?)
        .replace("/*imports*/", &import_map(&own.join("modules"))?)
        .replace("/*wasm*/", &BASE64_STANDARD.encode(&engine.wasm)))
}

/// Gives each module a `data:` address, so that `import "page/dom.js"` works within the one file.
fn import_map(folder: &Path) -> anyhow::Result<String> {
    let mut imports = Map::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = format!("page/{}", entry.file_name().display());
        let source = format!("{}//# sourceURL={name}", read(&entry.path())?);
        imports.insert(
            name,
            json!(format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source))),
        );
    }
    imports.sort_keys();
    Ok(json!({ "imports": imports }).to_string())
}

fn read(path: &Path) -> anyhow::Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
