//! The import rule of `docs/architecture.md`, checked on every path that the source spells.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pathfinding::prelude::strongly_connected_components;
use syn::visit::{self, Visit};
use syn::UseTree;

/// A module or an item, from the crate's root.
type Name = Vec<String>;

const COMMAND_LINE_CRATES: [&str; 9] = [
    "annotate_snippets",
    "anstream",
    "anstyle",
    "anyhow",
    "clap",
    "ctrlc",
    "indicatif",
    "same_file",
    "signal_hook",
];

#[derive(Default)]
struct Paths(Vec<Name>);

impl Paths {
    fn add(&mut self, prefix: Name, tree: &UseTree) {
        let with = |ident: &syn::Ident| [prefix.clone(), vec![ident.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add(with(&path.ident), &path.tree),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(rename) => self.0.push(with(&rename.ident)),
            UseTree::Glob(_) => self.0.push(prefix),
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add(prefix.clone(), tree))
            }
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(Name::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    // Tests may import anything, and a visibility is no import.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn read_modules(path: &Path, mut module: Name, all: &mut BTreeMap<Name, Vec<Name>>) {
    for entry in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let stem = entry.file_stem().unwrap().to_str().unwrap();
        // The referee mounts one of these two as `system`.
        let stem = if ["unix", "portable"].contains(&stem) { "system" } else { stem };
        let depth = module.len();
        module.extend((!["mod", "lib", "main"].contains(&stem)).then(|| stem.into()));
        if entry.is_dir() && stem != "tests" {
            read_modules(&entry, module.clone(), all);
        } else if stem != "tests" && entry.extension().is_some_and(|extension| extension == "rs") {
            let mut paths = Paths::default();
            paths.visit_file(&syn::parse_file(&std::fs::read_to_string(&entry).unwrap()).unwrap());
            all.insert(module.clone(), paths.0);
        }
        module.truncate(depth);
    }
}

/// Each pair of a file and what it imports: another file, or `extern` and a crate.
fn imports(folder: &str) -> BTreeSet<(Name, Name)> {
    let mut modules = BTreeMap::new();
    read_modules(Path::new(folder), Name::new(), &mut modules);
    let resolve = |from: &Name, path: &Name| {
        let ups = path.iter().take_while(|word| *word == "super").count();
        let mut name = match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            word if COMMAND_LINE_CRATES.contains(&word) => {
                return vec!["extern".into(), word.into()]
            }
            _ => [&from[..from.len() - ups], &path[ups..]].concat(),
        };
        while !modules.contains_key(&name) {
            name.pop();
        }
        name
    };
    let pairs = modules
        .iter()
        .flat_map(|(from, paths)| paths.iter().map(|path| (from.clone(), resolve(from, path))));
    pairs.filter(|(from, to)| from != to).collect()
}

fn is_allowed(from: &[&str], to: &[&str]) -> bool {
    match (from, to) {
        (["cli", ..], ["rush" | "ice", ..]) => false,
        ([] | ["cli" | "bin", ..], _) => true,
        (_, [] | ["cli" | "extern", ..]) => false,
        (["game", ..], ["text" | "rush" | "ice", ..]) => false,
        (["text", ..], ["rush" | "ice", ..]) => false,
        (["search", ..], [top, ..]) => *top == "search",
        ([game, ..], [other @ ("rush" | "ice"), ..]) if game != other => false,
        ([_, room @ ("model" | "solver" | "format"), ..], ["rush" | "ice", rest @ ..]) => {
            rest.first().is_some_and(|other| other == room || *other == "model")
        }
        _ => true,
    }
}

#[test]
fn imports_run_one_way() {
    let imports = imports("src");
    assert!(imports.len() > 100, "only {} imports were found", imports.len());
    for (from, to) in &imports {
        let [from, to] = [from, to].map(|name| name.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(is_allowed(&from, &to), "{from:?} imports {to:?}");
    }
    assert!(!is_allowed(&["cli", "solve"], &["rush"]) && !is_allowed(&["game"], &["text"]));
    assert!(!is_allowed(&["ice", "solver", "game"], &["ice", "format"]));
    assert!(
        !is_allowed(&["rush", "model"], &["rush"]) && !is_allowed(&["rush"], &["extern", "clap"])
    );
}

/// Each set of files that import one another, by however long a way round.
fn circles(imports: &BTreeSet<(Name, Name)>) -> Vec<Vec<Name>> {
    let files: Vec<Name> = imports.iter().map(|(from, _)| from.clone()).collect();
    let imported = |file: &Name| {
        Vec::from_iter(imports.iter().filter(|(from, _)| from == file).map(|(_, to)| to.clone()))
    };
    let mut sets = strongly_connected_components(&files, imported);
    sets.retain(|set| set.len() > 1);
    sets
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let folders = [
        "src",
        "src/bin/ice",
        "src/bin/rush-hour",
        "local-referee/src",
        "bundler/src",
        "web/engine/src",
    ];
    for folder in folders {
        let mut imports = imports(folder);
        imports.retain(|(from, _)| from.first().is_none_or(|top| top != "bin"));
        let circles = circles(&imports);
        assert!(circles.is_empty(), "in {folder}: {circles:?}");
    }
    let import = |pair: &str| (vec![pair[..1].into()], vec![pair[1..].into()]);
    assert_eq!(circles(&["ab", "bc", "ca", "cd"].map(import).into())[0].len(), 3);
}

#[test]
fn the_subcommands_speak_of_no_game() {
    for entry in Path::new("src/cli").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap().to_lowercase().replace("black_ice", "");
        let mut words = text.split(|c: char| !c.is_alphabetic());
        let word =
            words.find(|word| ["rush", "ice", "robot", "vehicle", "ricochet"].contains(word));
        assert_eq!(word, None, "in {}", path.display());
    }
}
