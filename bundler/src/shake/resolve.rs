//! What a name or a path may stand for. Namespaces and privacy are ignored, which only finds more.

use std::collections::BTreeSet;

use super::index::{Index, Kind, Module, Target, Unit, ROOT};

#[derive(Clone, Default, PartialEq)]
pub struct Found {
    /// The modules and units at its end.
    pub ends: BTreeSet<Target>,
    /// The modules and imports on the way.
    pub way: BTreeSet<Target>,
}

impl Found {
    pub fn modules(&self) -> impl Iterator<Item = usize> + '_ {
        self.ends.iter().filter_map(|&it| if let Target::Module(id) = it { Some(id) } else { None })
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

    /// The module in which to look for what follows this in a path. What a call may put into a
    /// module of its own making goes by its names in the call's module.
    fn scope(&self, end: &Target) -> Option<usize> {
        match *end {
            Target::Module(id) => Some(id),
            Target::Unit(id) => {
                let unit = &self.index.units[id];
                matches!(unit.kind, Kind::Call { is_opaque: true, .. }).then_some(unit.module)
            }
            Target::Import(_) => None,
        }
    }

    /// A module, and those that its globs bring in.
    pub fn with_globs(&self, module: usize) -> Vec<usize> {
        let mut all = vec![module];
        let mut next = 0;
        while let Some(&module) = all.get(next) {
            let Module { globs, made_globs, .. } = &self.index.modules[module];
            let written = globs.iter().flat_map(|&glob| &self.imports[glob].ends);
            for source in written.chain(made_globs).filter_map(|end| self.scope(end)) {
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
            let modules = Vec::from_iter(found.ends.iter().filter_map(|end| self.scope(end)));
            // An enum on the way is kept like a module.
            found.way.append(&mut found.ends);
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

    /// The types or traits that a path may name, if it surely names one of ours.
    pub fn nominal(&self, module: usize, path: &[String]) -> Option<Vec<usize>> {
        let units = Vec::from_iter(self.path(module, path).units());
        let is = |test: fn(&Kind) -> bool| units.iter().any(|&id| test(&self.index.units[id].kind));
        let is_sure = is(|kind| matches!(kind, Kind::Type | Kind::Trait { .. }));
        let may_be_other = is(|kind| {
            matches!(
                kind,
                Kind::Alias | Kind::Macro | Kind::Opaque | Kind::Call { is_opaque: true, .. }
            )
        });
        (is_sure && !may_be_other).then_some(units)
    }

    /// Everything that some words may stand for in `module`, and all the words, with those of their macros.
    pub fn meanings(
        &self,
        module: usize,
        words: &'a BTreeSet<String>,
    ) -> (Found, BTreeSet<&'a str>) {
        self.closure(module, words, |unit| &unit.words)
    }

    /// The same, where each macro adds only some of its words.
    pub fn closure(
        &self,
        module: usize,
        words: &'a BTreeSet<String>,
        words_of: fn(&Unit) -> &BTreeSet<String>,
    ) -> (Found, BTreeSet<&'a str>) {
        let mut found = Found { ends: [Target::Module(module)].into(), ..Found::default() };
        let (mut scopes, mut said) = (BTreeSet::new(), BTreeSet::new());
        let mut new_words = Vec::from_iter(words.iter().map(String::as_str));
        let mut seen = BTreeSet::new();
        // Each word is looked up in each scope just once.
        loop {
            for word in new_words.drain(..).filter(|word| said.insert(*word)) {
                scopes.iter().for_each(|&scope| self.word(scope, word, &mut found));
                found.ends.extend(self.macros(module, word));
            }
            let new_ends =
                Vec::from_iter(found.ends.iter().copied().filter(|&end| seen.insert(end)));
            if new_ends.is_empty() {
                return (found, said);
            }
            for end in new_ends {
                let sources = self.scope(&end).into_iter().flat_map(|id| self.with_globs(id));
                for scope in sources.filter(|&scope| scopes.insert(scope)) {
                    said.iter().for_each(|word| self.word(scope, word, &mut found));
                }
                let Target::Unit(id) = end else { continue };
                let unit = &self.index.units[id];
                if matches!(unit.kind, Kind::Macro | Kind::Call { defines_macros: true, .. }) {
                    new_words.extend(words_of(unit).iter().map(String::as_str));
                }
            }
        }
    }

    pub fn macros(&self, module: usize, name: &str) -> &'a [Target] {
        let key = (self.index.modules[module].krate, name.into());
        self.index.macros.get(&key).map_or(&[], Vec::as_slice)
    }
}
