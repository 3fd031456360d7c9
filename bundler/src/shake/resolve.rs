//! What a name or a path may stand for. Namespaces and privacy are ignored, which only finds more.

use std::collections::HashSet;

use super::index::{Index, Target, ROOT};

#[derive(Clone, Default, PartialEq)]
pub struct Found {
    /// The modules and units at its end.
    pub ends: HashSet<Target>,
    /// The modules and imports on the way.
    pub way: HashSet<Target>,
}

impl Found {
    pub fn modules(&self) -> impl Iterator<Item = usize> + '_ {
        self.ends
            .iter()
            .filter_map(|end| if let Target::Module(id) = end { Some(*id) } else { None })
    }

    pub fn units(&self) -> impl Iterator<Item = usize> + '_ {
        self.ends.iter().filter_map(|end| if let Target::Unit(id) = end { Some(*id) } else { None })
    }
}

pub struct Resolver<'a> {
    index: &'a Index,
    /// What each import's path stands for.
    pub imports: Vec<Found>,
}

impl<'a> Resolver<'a> {
    /// Imports lead through each other, in circles too, so they are resolved until none changes.
    pub fn new(index: &'a Index) -> Self {
        let mut resolver = Self { index, imports: vec![Found::default(); index.imports.len()] };
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, import) in index.imports.iter().enumerate() {
                let mut found = resolver.path(import.module, &import.leaf.path);
                found.ends.extend(&resolver.imports[id].ends);
                found.way.extend(&resolver.imports[id].way);
                changed |= found != resolver.imports[id];
                resolver.imports[id] = found;
            }
        }
        resolver
    }

    /// A module, and those that its globs bring in.
    pub fn with_globs(&self, module: usize) -> Vec<usize> {
        let mut all = vec![module];
        let mut next = 0;
        while let Some(&module) = all.get(next) {
            for source in self.index.modules[module]
                .globs
                .iter()
                .flat_map(|&glob| self.imports[glob].modules())
            {
                if !all.contains(&source) {
                    all.push(source);
                }
            }
            next += 1;
        }
        all
    }

    /// Adds what `word` stands for in `module` itself.
    pub fn word(&self, module: usize, word: &str, found: &mut Found) {
        let scope = &self.index.modules[module];
        let special = match word {
            "crate" => Some(ROOT),
            "self" => Some(module),
            "super" => Some(scope.parent),
            _ => None,
        };
        found.ends.extend(special.map(Target::Module));
        for &target in scope.names.get(word).into_iter().flatten() {
            if let Target::Import(id) = target {
                found.way.insert(target);
                found.ends.extend(&self.imports[id].ends);
            } else {
                found.ends.insert(target);
            }
        }
    }

    pub fn path(&self, module: usize, path: &[String]) -> Found {
        let mut found = Found { ends: [Target::Module(module)].into(), ..Found::default() };
        for segment in path {
            let modules: Vec<usize> = found.modules().collect();
            // An enum on the way is kept like a module.
            found.way.extend(found.ends.drain());
            for module in modules {
                let is_keyword = ["self", "super"].contains(&segment.as_str());
                for scope in if is_keyword { vec![module] } else { self.with_globs(module) } {
                    self.word(scope, segment, &mut found);
                }
            }
        }
        if let [name] = path {
            found.ends.extend(self.macros(module, name));
        }
        found
    }

    pub fn macros(&self, module: usize, name: &str) -> &'a [Target] {
        self.index
            .macros
            .get(&(self.index.modules[module].krate, name.into()))
            .map_or(&[], Vec::as_slice)
    }
}
