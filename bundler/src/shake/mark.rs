//! Works out what is kept, from `main` outwards.

use std::collections::BTreeSet;

use super::impls::{conditions, Condition};
use super::index::{Header, Index, Kind, Target, ROOT};
use super::resolve::Resolver;
use crate::sources::MARKER;

pub struct Marks {
    /// The units and imports that stay, and the modules that they can see.
    pub kept: BTreeSet<Target>,
    /// The modules that must be there even if empty: crates, and what an import may name.
    pub named: BTreeSet<usize>,
}

struct Marker<'a> {
    index: &'a Index,
    resolver: &'a Resolver<'a>,
    /// For each unit, when each `impl` inside it could matter.
    inner_impls: Vec<Vec<Condition>>,
    marks: Marks,
    /// Every word that kept code says.
    said: BTreeSet<&'a str>,
    /// The modules whose traits kept code can call without naming them: its own, and those of its globs.
    in_scope: BTreeSet<usize>,
    queue: Vec<Target>,
}

impl Marks {
    pub fn has_unit(&self, id: usize) -> bool {
        self.kept.contains(&Target::Unit(id))
    }

    pub fn new(index: &Index, resolver: &Resolver) -> Self {
        let crates = index.modules.iter().map(|module| module.krate).collect();
        let main = ["main".into()].into();
        let mut marker = Marker {
            index,
            resolver,
            inner_impls: (0..index.units.len()).map(|id| conditions(index, resolver, id)).collect(),
            marks: Self { kept: BTreeSet::new(), named: crates },
            said: BTreeSet::new(),
            in_scope: BTreeSet::new(),
            queue: Vec::new(),
        };
        marker.say(ROOT, &main);
        while !marker.queue.is_empty() {
            while let Some(target) = marker.queue.pop() {
                marker.keep(target);
            }
            let is_new = |target| !marker.marks.kept.contains(&target);
            let units = (0..index.units.len())
                .filter(|&id| is_new(Target::Unit(id)) && marker.is_implied(id));
            let imports = (0..index.imports.len())
                .filter(|&id| is_new(Target::Import(id)) && marker.acts_unnamed(id));
            marker.queue = units.map(Target::Unit).chain(imports.map(Target::Import)).collect();
        }
        marker.marks
    }
}

impl<'a> Marker<'a> {
    fn keep(&mut self, target: Target) {
        if !self.marks.kept.insert(target) {
            return;
        }
        match target {
            Target::Module(id) => self.queue.push(Target::Module(self.index.modules[id].krate)),
            Target::Unit(id) => {
                let unit = &self.index.units[id];
                self.say(unit.module, &unit.words);
            }
            Target::Import(id) => {
                let found = &self.resolver.imports[id];
                self.queue.extend(found.ends.iter().chain(&found.way));
                self.marks.named.extend(found.modules());
            }
        }
    }

    fn say(&mut self, module: usize, words: &'a BTreeSet<String>) {
        let (found, words) = self.resolver.meanings(module, words);
        // A `use` inside a body may be a glob of any module that the body names.
        for id in found.modules().filter(|_| words.contains("use")) {
            self.marks.named.insert(id);
            self.in_scope.extend(self.resolver.with_globs(id));
        }
        self.in_scope.extend(self.resolver.with_globs(module));
        self.queue.extend(found.ends.into_iter().chain(found.way));
        self.said.extend(words);
    }

    /// Whether a trait that is in scope may be used through a method, without being named.
    fn is_called(&self, id: usize) -> bool {
        match &self.index.units[id].kind {
            Kind::Trait { members: Some(names) } => {
                names.iter().any(|name| self.said.contains(name.as_str()))
            }
            Kind::Trait { members: None } => true,
            Kind::Call { makes_trait, .. } => *makes_trait,
            _ => false,
        }
    }

    fn sees(&self, module: usize) -> bool {
        self.marks.kept.contains(&Target::Module(module))
    }

    fn is_any_kept(&self, units: &[usize]) -> bool {
        units.iter().any(|&id| self.marks.has_unit(id))
    }

    /// Whether a unit takes effect although nothing names it.
    fn is_implied(&self, id: usize) -> bool {
        let unit = &self.index.units[id];
        if !self.sees(self.index.modules[unit.module].krate) {
            return false;
        }
        let matters = |condition: &Condition| condition.iter().all(|units| self.is_any_kept(units));
        if self.inner_impls[id].iter().any(matters) {
            return true;
        }
        match &unit.kind {
            Kind::Opaque | Kind::Call { is_opaque: true, .. } => self.sees(unit.module),
            Kind::Trait { .. } | Kind::Call { .. } => {
                self.in_scope.contains(&unit.module) && self.is_called(id)
            }
            Kind::Impl { header, member } => {
                let is_said = member.as_deref().is_none_or(|name| self.said.contains(name));
                is_said && self.is_for_kept(unit.module, header)
            }
            Kind::Named | Kind::Alias | Kind::Type | Kind::Macro => false,
        }
    }

    /// Whether the type and the trait of an `impl` are kept, as far as they are ours.
    fn is_for_kept(&self, module: usize, header: &Header) -> bool {
        let exists = |path: &Vec<String>| {
            self.resolver.nominal(module, path).is_none_or(|units| self.is_any_kept(&units))
        };
        // Inference can pick an argument of our own trait, if it has just one impl.
        let is_foreign = |path: &Vec<String>| self.resolver.path(module, path).ends.is_empty();
        let arguments = header.arguments.iter().filter(|_| header.of_trait.iter().all(is_foreign));
        header.types.iter().chain(&header.of_trait).chain(arguments).all(exists)
    }

    /// Whether an import takes effect although nothing says its name: a glob, or maybe a trait.
    fn acts_unnamed(&self, id: usize) -> bool {
        let import = &self.index.imports[id];
        let found = &self.resolver.imports[id];
        let first = import.leaf.path.first();
        let last = import.leaf.path.last();
        // A call goes by names that it may not declare after all.
        let is_call = |end: &Target| matches!(end, Target::Unit(id) if matches!(self.index.units[*id].kind, Kind::Call { .. }));
        let may_be_foreign_trait = found.ends.iter().all(is_call)
            && last.is_some_and(|name| name.starts_with(char::is_uppercase))
            && first.is_some_and(|name| !name.starts_with(MARKER));
        self.sees(import.module)
            && (import.leaf.name.as_deref().is_none_or(|name| name == "_")
                || may_be_foreign_trait
                || self.in_scope.contains(&import.module)
                    && found.units().any(|id| self.is_called(id)))
    }
}
