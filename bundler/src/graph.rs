//! The binary and the crates that it may use, from cargo's metadata.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{bail, Context};
use cargo_metadata::{CargoOpt, Metadata, MetadataCommand, Package, PackageId, Target};

use crate::features;

const JUDGE_TARGET: &str = "x86_64-unknown-linux-gnu";
const JUDGE_CRATES: [&str; 6] = ["chrono", "itertools", "libc", "rand", "regex", "time"];

/// Which binary to bundle.
#[derive(clap::Args)]
pub struct Selection {
    /// The package's Cargo.toml [default: the one here or above]
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// The binary [default: the only one, or `default-run`]
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Features to turn on, separated by commas
    #[arg(long, value_delimiter = ',')]
    features: Vec<String>,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
}

/// An index into `Graph::crates`.
pub type CrateId = usize;
pub const BINARY: CrateId = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Inlined,
    /// The judge has it.
    External,
    ProcMacro,
}

pub struct Crate {
    pub package: Package,
    pub target: Target,
    pub role: Role,
    pub features: BTreeSet<String>,
    /// By the names under which this crate knows them.
    pub externs: BTreeMap<String, CrateId>,
    /// Its module in the bundle. The underscore keeps it clear of the binary's own names.
    pub module: String,
}

impl Crate {
    /// Whether it is the user's code, and not a download.
    pub fn is_own(&self) -> bool {
        self.package.source.is_none()
    }
}

pub struct Graph {
    pub crates: Vec<Crate>,
    pub target_directory: PathBuf,
}

fn library(package: &Package) -> Option<&Target> {
    let is_library = |t: &&Target| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro();
    package.targets.iter().find(is_library)
}

impl Graph {
    pub fn new(selection: &Selection) -> anyhow::Result<Self> {
        let mut command = MetadataCommand::new();
        command.other_options(["--filter-platform".into(), JUDGE_TARGET.into()]);
        if let Some(path) = &selection.manifest_path {
            command.manifest_path(path);
        }
        if !selection.features.is_empty() {
            command.features(CargoOpt::SomeFeatures(selection.features.clone()));
        }
        let metadata = command.exec().context("cannot read the package")?;
        let (package, binary) = choose(&metadata, selection.bin.as_deref())?;
        let mut wanted: BTreeSet<String> = selection.features.iter().cloned().collect();
        wanted.extend((!selection.no_default_features).then(|| "default".into()));
        let resolved = features::resolve(&metadata, &package.id, wanted);

        if let Some(missing) =
            binary.required_features.iter().find(|&f| !resolved[&package.id].features.contains(f))
        {
            bail!("the binary `{}` needs --features {missing}", binary.name);
        }

        let libraries =
            resolved.keys().filter_map(|&id| Some((&metadata[id], library(&metadata[id])?)));
        let mut targets: Vec<_> = libraries.collect();
        // Ids hold local paths, so they must not decide the order.
        targets.sort_by_key(|(package, _)| {
            (package.source.is_some(), &package.name, &package.version)
        });
        targets.insert(BINARY, (package, binary));
        let find = |id: &PackageId| (1..targets.len()).find(|&index| targets[index].0.id == *id);

        let mut crates: Vec<Crate> = Vec::new();
        for &(package, target) in &targets {
            let enabled = &resolved[&package.id];
            let mut externs: BTreeMap<_, _> = enabled
                .externs
                .iter()
                .filter_map(|(name, id)| Some((name.to_string(), find(id)?)))
                .collect();
            if let Some(own) = find(&package.id).filter(|_| crates.is_empty()) {
                externs.insert(targets[own].1.name.replace('-', "_"), own);
            }
            let role =
                match package.source.is_some() && JUDGE_CRATES.contains(&package.name.as_str()) {
                    true => Role::External,
                    false if target.is_proc_macro() => Role::ProcMacro,
                    false => Role::Inlined,
                };
            let mut module = format!("_{}", target.name.replace('-', "_"));
            while crates.iter().skip(1).any(|other| other.module == module) {
                module.push('_');
            }
            let package = package.clone();
            let target = target.clone();
            let features = enabled.features.clone();
            crates.push(Crate { package, target, role, features, externs, module });
        }
        Ok(Self { crates, target_directory: metadata.target_directory.clone().into() })
    }
}

fn choose<'a>(
    metadata: &'a Metadata,
    name: Option<&str>,
) -> anyhow::Result<(&'a Package, &'a Target)> {
    let binaries = |packages: Vec<&'a Package>| -> Vec<_> {
        let targets = packages.into_iter().flat_map(|p| p.targets.iter().map(move |t| (p, t)));
        targets.filter(|(_, target)| target.is_bin()).collect()
    };
    let root = metadata.root_package();
    let own = binaries(root.into_iter().collect());
    let all = binaries(metadata.workspace_packages());
    let name = name.or(root.and_then(|package| package.default_run.as_deref()));
    let found = match (name, if own.is_empty() { &all[..] } else { &own[..] }) {
        (Some(name), _) => own.iter().chain(&all).find(|(_, target)| target.name == name),
        (None, [only]) => Some(only),
        (None, _) => None,
    };
    let names = all.iter().map(|(_, target)| target.name.as_str()).collect::<Vec<_>>().join(", ");
    found.copied().with_context(|| match name {
        _ if all.is_empty() => "the package has no binary".into(),
        Some(name) => format!("no binary is called `{name}`; there are: {names}"),
        None => format!("choose a binary with --bin; there are: {names}"),
    })
}
