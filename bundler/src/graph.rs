//! The binary and the crates that it may use, from cargo's metadata.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::Context;
use cargo_metadata::{BuildScript, Metadata, MetadataCommand, Package, PackageId, Target};

use crate::cargo::{compiler_in, Build, Cargo};
use crate::invocations::{self, Invocation, Invocations};
use crate::judge;
use crate::route::Route;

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
    /// The judge has another version, which is not compatible.
    WrongVersion,
    ProcMacro,
}

pub struct Crate {
    pub package: Package,
    pub target: Target,
    pub role: Role,
    /// Its features on the judge, and whatever else `--cfg` sets.
    pub cfgs: Vec<String>,
    /// How `cargo run` has rustc compile it.
    pub invocation: Invocation,
    /// By the names under which this crate knows them.
    pub externs: BTreeMap<String, CrateId>,
    /// Its module in the bundle. The underscore keeps it clear of the binary's own names.
    pub module: String,
    /// What stands in for its source, if the judge has it within another crate.
    pub stand_in: Option<&'static str>,
    /// Only a download has one.
    pub route: Option<Route>,
}

impl Crate {
    /// Whether it is the user's code, and not a download.
    pub fn is_own(&self) -> bool {
        self.package.source.is_none()
    }

    pub fn build_script(&self) -> Option<&Target> {
        self.package.targets.iter().find(|target| target.is_custom_build())
    }

    /// How a message names one of its files.
    pub fn describe(&self, file: &Path) -> String {
        let Some(route) = &self.route else {
            return format!("crate `{}`: {}", self.package.name, file.display());
        };
        let folder = self.package.manifest_path.with_file_name("");
        format!("{route}, in its {}", file.strip_prefix(folder).unwrap_or(file).display())
    }
}

pub struct Graph {
    pub crates: Vec<Crate>,
    pub cargo: Cargo,
    build: OnceCell<Build>,
}

fn library(package: &Package) -> Option<&Target> {
    let is_library = |t: &&Target| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro();
    package.targets.iter().find(is_library)
}

impl Selection {
    fn features(&self) -> String {
        format!("--features={}", self.features.join(","))
    }

    fn metadata(&self) -> anyhow::Result<Metadata> {
        let mut command = MetadataCommand::new();
        command.other_options([format!("--filter-platform={}", judge::TARGET), self.features()]);
        if let Some(path) = &self.manifest_path {
            let path = std::path::absolute(path)?;
            if let Some(folder) = path.parent().filter(|folder| folder.is_dir()) {
                command.current_dir(folder);
            }
            command.manifest_path(path);
        }
        command.exec().context("cannot read the package")
    }

    /// Cargo, set up to run on this package with these features.
    fn cargo(
        &self,
        metadata: &Metadata,
        (package, binary): (&Package, &Target),
        rustc: Option<&Path>,
    ) -> anyhow::Result<Cargo> {
        let mut choice = vec![format!("--bin={}", binary.name), self.features()];
        if self.no_default_features || package.metadata["cg-bundle"]["default-features"] == false {
            choice.push("--no-default-features".into());
        }
        let folder: PathBuf = package.manifest_path.with_file_name("").into();
        let rustc = match rustc {
            Some(path) if path.is_file() => std::path::absolute(path)?,
            Some(name) => name.into(),
            None => compiler_in(&folder),
        };
        let target_directory = metadata.target_directory.join("cg-bundle").into();
        Ok(Cargo {
            manifest: package.manifest_path.clone().into(),
            choice,
            workspace: metadata.workspace_root.clone().into(),
            folder,
            rustc,
            target_directory,
        })
    }
}

impl Graph {
    pub fn new(selection: &Selection, rustc: Option<&Path>) -> anyhow::Result<Self> {
        let metadata = selection.metadata()?;
        let binary = choose(&metadata, selection.bin.as_deref())?;
        let cargo = selection.cargo(&metadata, binary, rustc)?;
        let (on_judge, here) = std::thread::scope(|scope| {
            let here = scope.spawn(|| invocations::ask(&cargo, "dev", None));
            (invocations::ask(&cargo, "dev", Some(judge::TARGET)), here.join().expect("no panic"))
        });
        let mut crates = crates(&metadata, binary, &on_judge?, &here?)?;
        for id in 0..crates.len() {
            crates[id].route = route_to(id, &crates);
        }
        for (shared, owner, imports) in judge::SHARED {
            let is_owner = |it: &&Crate| it.role == Role::External && *it.package.name == owner;
            if let Some(&id) = crates.iter().find(is_owner).and_then(|it| it.externs.get(shared)) {
                crates[id].stand_in = Some(imports);
            }
        }
        Ok(Self { crates, cargo, build: OnceCell::new() })
    }

    /// What the user's flags set with `--cfg`, in every crate.
    pub fn flag_cfgs(&self) -> Vec<String> {
        self.crates[BINARY].cfgs.iter().filter(|cfg| !is_feature(cfg)).cloned().collect()
    }

    /// What a crate's build script has said, if it has one.
    pub fn script(&self, id: CrateId) -> anyhow::Result<Option<&BuildScript>> {
        let krate = &self.crates[id];
        let Some(target) = krate.build_script() else { return Ok(None) };
        let place = krate.describe(target.src_path.as_ref());
        let failed = || format!("{place}: this build script cannot be run; see `cargo check`");
        self.build()?.scripts.get(&krate.package.id).with_context(failed).map(Some)
    }

    /// The files in which a change may change how cargo builds, as far as they are the user's.
    pub fn settings(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let folders =
            self.cargo.folder.ancestors().flat_map(|above| std::fs::read_dir(above.join(".cargo")));
        let files = folders.flatten().flatten().map(|entry| entry.path());
        let is_settings = |path: &PathBuf| {
            path.ends_with("config") || path.extension().is_some_and(|it| it == "toml")
        };
        files.filter(is_settings).chain([self.cargo.workspace.join("Cargo.toml")])
    }

    /// Has cargo check the binary, the first time. That takes long, so ask only for a crate that
    /// has a build script, an old edition, or an `impl Trait` that may capture a hidden lifetime.
    pub fn build(&self) -> anyhow::Result<&Build> {
        if let Some(build) = self.build.get() {
            return Ok(build);
        }
        let build = self.cargo.build(&self.flag_cfgs())?;
        Ok(self.build.get_or_init(|| build))
    }
}

fn is_feature(cfg: &str) -> bool {
    cfg.starts_with("feature=")
}

/// The binary and each library that goes into it, with the edges between them. The judge's target
/// decides which those are and their features, and the user's own build decides the rest.
fn crates(
    metadata: &Metadata,
    binary: (&Package, &Target),
    on_judge: &Invocations,
    here: &Invocations,
) -> anyhow::Result<Vec<Crate>> {
    let root = |target: &Target| PathBuf::from(target.src_path.clone());
    let libraries =
        metadata.packages.iter().filter_map(|package| Some((package, library(package)?)));
    let mut targets = Vec::from_iter(libraries);
    targets.retain(|(_, target)| target.is_proc_macro() || on_judge.contains_key(&root(target)));
    // Ids hold local paths, so they must not decide the order.
    targets.sort_by_key(|(package, _)| (package.source.is_some(), &package.name, &package.version));
    targets.insert(BINARY, binary);
    let find = |id: &PackageId| (1..targets.len()).find(|&index| targets[index].0.id == *id);

    let mut crates: Vec<Crate> = Vec::new();
    for &(package, target) in &targets {
        let judged = on_judge.get(&root(target));
        // A crate that only the judge's target has is built as the binary is.
        let invocation = here.get(&root(target)).or(here.get(&root(binary.1)));
        let invocation = invocation.context("cargo did not build the binary")?.clone();
        let features = judged.into_iter().flat_map(Invocation::cfgs).filter(|cfg| is_feature(cfg));
        let flags = invocation.cfgs().into_iter().filter(|cfg| !is_feature(cfg));
        let nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let edges = nodes.filter(|node| node.id == package.id).flat_map(|node| &node.deps);
        let edges = edges.filter(|edge| judged.is_some_and(|call| call.has_extern(&edge.name)));
        let mut externs = BTreeMap::from_iter(
            edges.filter_map(|edge| Some((edge.name.clone(), find(&edge.pkg)?))),
        );
        if let (Some(own), true) = (find(&package.id), crates.is_empty()) {
            externs.insert(targets[own].1.name.replace('-', "_"), own);
        }
        let mut module = format!("_{}", target.name.replace('-', "_"));
        while crates.iter().skip(1).any(|other| other.module == module) {
            module.push('_');
        }
        crates.push(Crate {
            role: role(package, target),
            package: package.clone(),
            target: target.clone(),
            cfgs: features.chain(flags).collect(),
            invocation,
            externs,
            module,
            stand_in: None,
            route: None,
        });
    }
    Ok(crates)
}

fn role(package: &Package, target: &Target) -> Role {
    match judge::version_of(package) {
        Some(version) if judge::is_compatible(&version, &package.version) => Role::External,
        Some(_) => Role::WrongVersion,
        None if target.is_proc_macro() => Role::ProcMacro,
        None => Role::Inlined,
    }
}

/// The shortest way to `end` from a crate of the user's. `None` if `end` is one of them.
fn route_to(end: CrateId, crates: &[Crate]) -> Option<Route> {
    let own = (0..crates.len()).filter(|&id| crates[id].is_own());
    let mut seen: BTreeSet<CrateId> = own.clone().collect();
    let mut chains: VecDeque<Vec<CrateId>> = own.map(|id| vec![id]).collect();
    while let Some(chain) = chains.pop_front() {
        let last = *chain.last()?;
        if last == end {
            let mut names = chain[1..].iter().map(|&id| crates[id].package.name.to_string());
            return Some(Route::new(&crates[chain[0]].package, names.next()?, names.collect()));
        }
        // What the judge's own crates use is not in the bundle.
        if crates[last].role == Role::Inlined {
            let next = crates[last].externs.values().filter(|&&id| seen.insert(id));
            chains.extend(next.map(|&id| [&chain[..], &[id]].concat()));
        }
    }
    None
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
