//! The features and dependencies that building one package turns on.
//!
//! The metadata's own list will not do: it also holds what tests and other members turn on.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::{Dependency, DependencyKind, Metadata, NodeDep, PackageId};

#[derive(Clone, Default, PartialEq)]
pub struct Enabled<'a> {
    pub features: BTreeSet<String>,
    pub externs: BTreeMap<&'a str, &'a PackageId>,
}

pub fn resolve<'a>(
    metadata: &'a Metadata,
    root: &'a PackageId,
    features: BTreeSet<String>,
) -> BTreeMap<&'a PackageId, Enabled<'a>> {
    let mut all = BTreeMap::from([(root, Enabled { features, ..Enabled::default() })]);
    loop {
        let before = all.clone();
        for (&id, enabled) in &before {
            let package = &metadata[id];
            let implied = enabled.features.iter().filter_map(|f| package.features.get(f)).flatten();
            let entries: Vec<&String> = implied.chain(&enabled.features).collect();
            let own = entries.iter().map(|entry| entry.split('/').next().unwrap_or(entry));
            let own = own.filter(|&name| package.features.contains_key(name));
            all.entry(id).or_default().features.extend(own.map(String::from));

            for dependency in
                package.dependencies.iter().filter(|d| d.kind == DependencyKind::Normal)
            {
                let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
                let after = |mark: &'static str| {
                    entries
                        .iter()
                        .filter_map(move |entry| entry.strip_prefix(name)?.strip_prefix(mark))
                };
                let is_on = !dependency.optional
                    || entries.iter().any(|entry| entry.strip_prefix("dep:") == Some(name))
                    || after("/").next().is_some();
                let Some(edge) = edge(metadata, id, dependency).filter(|_| is_on) else { continue };
                all.entry(id).or_default().externs.insert(&edge.name, &edge.pkg);
                let asked = after("/")
                    .chain(after("?/"))
                    .chain(dependency.features.iter().map(String::as_str));
                let default = dependency.uses_default_features
                    && metadata[&edge.pkg].features.contains_key("default");
                let asked = asked.chain(default.then_some("default"));
                all.entry(&edge.pkg).or_default().features.extend(asked.map(String::from));
            }
        }
        if all == before {
            return all;
        }
    }
}

/// What cargo resolved a dependency to, unless it is for another platform.
fn edge<'a>(
    metadata: &'a Metadata,
    from: &PackageId,
    dependency: &Dependency,
) -> Option<&'a NodeDep> {
    let node = metadata.resolve.as_ref()?.nodes.iter().find(|node| node.id == *from)?;
    node.deps.iter().find(|edge| {
        let package = &metadata[&edge.pkg];
        *package.name == dependency.name
            && (dependency.req.comparators.is_empty() || dependency.req.matches(&package.version))
            && dependency.rename.as_ref().is_none_or(|name| name.replace('-', "_") == edge.name)
            && edge
                .dep_kinds
                .iter()
                .any(|k| k.kind == DependencyKind::Normal && k.target == dependency.target)
    })
}
