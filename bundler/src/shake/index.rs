//! What each module declares, and which words each item says.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit::Visit;
use syn::{ImplItem, Item, TraitItem};

use super::imports::{leaves, Leaf};
use crate::tokens::{name, spots, starts_with_colons, words, Spot};

pub const ROOT: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Module(usize),
    Unit(usize),
    Import(usize),
}

#[derive(Default)]
pub struct Module {
    pub parent: usize,
    /// The root module of its crate.
    pub krate: usize,
    pub names: BTreeMap<String, Vec<Target>>,
    pub globs: Vec<usize>,
    /// The modules that a macro call may make a glob of.
    pub made_globs: Vec<Target>,
}

pub struct Import {
    pub module: usize,
    pub leaf: Leaf,
}

pub enum Kind {
    /// A function, a constant or a static.
    Named,
    /// A `type`.
    Alias,
    /// A struct, enum or union.
    Type,
    /// With the names of its members, unless a macro makes some.
    Trait { members: Option<Vec<String>> },
    /// A `macro_rules!`.
    Macro,
    /// A macro call among items. It goes by every name that it could declare. It is opaque if its
    /// macro is not in the bundle, or it may change what names mean.
    Call { is_opaque: bool, defines_macros: bool, makes_trait: bool },
    /// A trait impl, one member of an inherent impl, or a method that a trait provides.
    Impl { header: Header, member: Option<String> },
    /// It has no name to go by: `const _`, or an `extern` block.
    Opaque,
}

/// The least that is kept or dropped.
pub struct Unit {
    pub module: usize,
    pub kind: Kind,
    pub words: BTreeSet<String>,
    /// Those of them that may lead to a macro.
    pub calling: BTreeSet<String>,
    /// An item. A member has its `impl` or its trait around it.
    pub tokens: TokenStream,
    /// Each of those tokens. Every walk over a stream would copy them.
    pub spots: Vec<Spot>,
}

/// Modules, units and imports are each numbered in the order of the text.
#[derive(Default)]
pub struct Index {
    pub modules: Vec<Module>,
    pub units: Vec<Unit>,
    pub imports: Vec<Import>,
    /// `macro_rules!` go by their place in the text, so each is taken to be in sight crate-wide.
    pub macros: BTreeMap<(usize, String), Vec<Target>>,
}

/// The words that may lead to a macro: those before a `!`, and the modules of any path.
fn calling_words(spots: &[Spot]) -> BTreeSet<String> {
    // An import may give a macro any name.
    let has_import = spots.iter().any(|spot| spot.is("use"));
    let leads = |spot: &&Spot| has_import || spot.precedes('!') || starts_with_colons(spot.after());
    spots.iter().filter(leads).filter_map(Spot::word).collect()
}

pub fn is_provided(item: &TraitItem) -> bool {
    matches!(item, TraitItem::Fn(method) if method.default.is_some())
}

fn member_name(item: &TraitItem) -> Option<String> {
    match item {
        TraitItem::Fn(item) => Some(name(&item.sig.ident)),
        TraitItem::Const(item) => Some(name(&item.ident)),
        TraitItem::Type(item) => Some(name(&item.ident)),
        _ => None,
    }
}

/// The paths in `impl Trait<Argument> for Type`.
#[derive(Clone, Default)]
pub struct Header {
    pub types: Vec<Vec<String>>,
    pub of_trait: Option<Vec<String>>,
    pub arguments: Vec<Vec<String>>,
}

impl Header {
    pub fn new(item: &syn::ItemImpl) -> Self {
        let [mut types, mut of_trait, mut arguments] = <[Paths; 3]>::default();
        types.visit_type(&item.self_ty);
        if let Some((_, path, _)) = &item.trait_ {
            of_trait.visit_path(path);
            path.segments.iter().for_each(|it| arguments.visit_path_arguments(&it.arguments));
        }
        let [types, arguments] = [types, arguments].map(|Paths(mut paths)| {
            paths.retain(|path| item.generics.type_params().all(|param| param.ident != path[0]));
            paths
        });
        Self { types, of_trait: of_trait.0.pop(), arguments }
    }
}

/// The outermost paths of types. Those in their arguments may be inferred, and never named.
#[derive(Clone, Default)]
struct Paths(Vec<Vec<String>>);

impl Visit<'_> for Paths {
    fn visit_type_path(&mut self, ty: &syn::TypePath) {
        if ty.qself.is_none() {
            self.visit_path(&ty.path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| name(&segment.ident)).collect());
    }
}

impl Index {
    pub fn new(items: &[Item], libraries: &[&str]) -> Self {
        let mut index = Self { modules: vec![Module::default()], ..Self::default() };
        items.iter().for_each(|item| index.add(ROOT, item, libraries));
        index
    }

    fn add_unit(&mut self, module: usize, kind: Kind, item: &impl ToTokens) {
        let tokens = item.to_token_stream();
        let spots = Vec::from_iter(spots(&tokens));
        let (words, calling) = (words(spots.iter().cloned()), calling_words(&spots));
        self.units.push(Unit { module, kind, words, calling, tokens, spots });
    }

    fn bind(&mut self, module: usize, name: String, target: Target) {
        self.modules[module].names.entry(name).or_default().push(target);
    }

    fn add(&mut self, module: usize, item: &Item, libraries: &[&str]) {
        let id = self.units.len();
        let (kind, ident) = match item {
            Item::Mod(item) => return self.add_module(module, item, libraries),
            Item::Use(item) => return self.add_imports(module, item),
            Item::Impl(item) => return self.add_impl(module, item),
            Item::Fn(item) => (Kind::Named, Some(&item.sig.ident)),
            Item::Static(item) => (Kind::Named, Some(&item.ident)),
            Item::Const(item) if item.ident != "_" => (Kind::Named, Some(&item.ident)),
            Item::Type(item) => (Kind::Alias, Some(&item.ident)),
            Item::Struct(item) => (Kind::Type, Some(&item.ident)),
            Item::Enum(item) => (Kind::Type, Some(&item.ident)),
            Item::Union(item) => (Kind::Type, Some(&item.ident)),
            Item::Trait(item) => return self.add_trait(module, item),
            Item::Macro(syn::ItemMacro { ident: Some(ident), attrs, .. }) => {
                let key = (self.modules[module].krate, name(ident));
                self.macros.entry(key).or_default().push(Target::Unit(id));
                if attrs.iter().any(|attr| attr.path().is_ident("macro_export")) {
                    self.bind(ROOT, name(ident), Target::Unit(id));
                }
                (Kind::Macro, None)
            }
            Item::Macro(_) => {
                (Kind::Call { is_opaque: true, defines_macros: false, makes_trait: false }, None)
            }
            _ => (Kind::Opaque, None),
        };
        if let Some(ident) = ident {
            self.bind(module, name(ident), Target::Unit(id));
        }
        self.add_unit(module, kind, item);
    }

    fn add_module(&mut self, parent: usize, item: &syn::ItemMod, libraries: &[&str]) {
        let id = self.modules.len();
        let is_crate = parent == ROOT && libraries.iter().any(|library| item.ident == library);
        let krate = if is_crate { id } else { self.modules[parent].krate };
        self.modules.push(Module { parent, krate, ..Module::default() });
        self.bind(parent, name(&item.ident), Target::Module(id));
        let items = item.content.iter().flat_map(|(_, items)| items);
        items.for_each(|item| self.add(id, item, libraries));
    }

    fn add_imports(&mut self, module: usize, item: &syn::ItemUse) {
        for leaf in leaves(&item.tree) {
            match &leaf.name {
                Some(name) if name == "_" => {}
                Some(name) => self.bind(module, name.clone(), Target::Import(self.imports.len())),
                None => self.modules[module].globs.push(self.imports.len()),
            }
            self.imports.push(Import { module, leaf });
        }
    }

    /// The trait comes first, and then each method that it provides.
    fn add_trait(&mut self, module: usize, item: &syn::ItemTrait) {
        let kind = Kind::Trait { members: item.items.iter().map(member_name).collect() };
        let mut empty = item.clone();
        let (provided, required) = empty.items.drain(..).partition(is_provided);
        self.bind(module, name(&item.ident), Target::Unit(self.units.len()));
        self.add_unit(module, kind, &syn::ItemTrait { items: required, ..empty.clone() });
        for method in provided {
            let header = Header { types: vec![vec![name(&item.ident)]], ..Header::default() };
            let kind = Kind::Impl { header, member: member_name(&method) };
            self.add_unit(module, kind, &syn::ItemTrait { items: vec![method], ..empty.clone() });
        }
    }

    fn add_impl(&mut self, module: usize, item: &syn::ItemImpl) {
        let header = Header::new(item);
        if item.trait_.is_some() {
            return self.add_unit(module, Kind::Impl { header, member: None }, item);
        }
        let mut empty = item.clone();
        for item in std::mem::take(&mut empty.items) {
            let member = match &item {
                ImplItem::Fn(item) => Some(name(&item.sig.ident)),
                ImplItem::Const(item) => Some(name(&item.ident)),
                _ => None,
            };
            let kind = Kind::Impl { header: header.clone(), member };
            self.add_unit(module, kind, &syn::ItemImpl { items: vec![item], ..empty.clone() });
        }
    }
}
