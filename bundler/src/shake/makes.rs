//! What a macro call could make, whichever of its macro's rules matches.
//!
//! No rule is ever matched or run. We read the bodies of all the macros that a call can lead to, and take
//! each variable in them for any word of the arguments. That gives more names and more `impl`s than
//! rustc will, and never fewer.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};

use super::index::{Index, Kind, Target};
use super::resolve::Resolver;
use crate::tokens::*;

/// The keywords that the name of an item follows.
const DECLARERS: [&str; 8] = ["fn", "struct", "enum", "union", "trait", "type", "const", "static"];
/// What these make may bring any name into a module, or change what one means.
const RENAMERS: [&str; 5] = ["use", "mod", "type", "extern", "macro_rules"];

/// The code that a unit may turn into.
pub struct Expansion {
    /// The body of every rule of every macro that it may call, through other macros too.
    pub bodies: Vec<TokenStream>,
    /// What a variable of those may stand for: the words in the input of any of the calls.
    pub arguments: BTreeSet<String>,
    /// Every word of the unit and of the macros.
    pub words: BTreeSet<String>,
    /// The modules that it may make a glob of: any that it names, if it may make an import.
    globs: Vec<usize>,
}

impl Expansion {
    pub fn new(index: &Index, resolver: &Resolver, id: usize) -> Self {
        let unit = &index.units[id];
        let (mut found, _) = resolver.closure(unit.module, &unit.calling, |other| &other.calling);
        if found.units().chain([id]).flat_map(|id| &index.units[id].spots).any(calls_variable) {
            (found, _) = resolver.meanings(unit.module, &unit.words);
        }
        let mut words = unit.words.clone();
        let mut bodies = Vec::new();
        for other in found.units().map(|id| &index.units[id]) {
            match other.kind {
                Kind::Macro => bodies.extend(rule_bodies(&other.tokens)),
                // The rules of a macro that a call defines may be anywhere in that call.
                Kind::Call { defines_macros: true, .. } => bodies.push(other.tokens.clone()),
                _ => continue,
            }
            words.extend(other.words.iter().cloned());
        }
        let is_argument =
            |spot: &Spot| spot.is_in_macro && (!spot.follows('$') || spot.is("crate"));
        let given = bodies.iter().flat_map(spots).chain(unit.spots.clone()).filter(is_argument);
        let arguments = given.filter_map(|spot| spot.word()).collect();
        let mut expansion = Self { bodies, arguments, words, globs: Vec::new() };
        if expansion.may_make("use") {
            expansion.globs.extend(resolver.meanings(unit.module, &unit.words).0.modules());
        }
        expansion
    }

    /// Whether this keyword may come to stand among the items that it makes.
    fn may_make(&self, keyword: &str) -> bool {
        let has_it = |body| top_level(body).iter().any(|token| is_word(Some(token), keyword));
        self.arguments.contains(keyword) || self.bodies.iter().any(has_it)
    }

    /// Whether a keyword among the arguments could end up before any word.
    fn has_loose_keyword(&self) -> bool {
        DECLARERS.iter().any(|&keyword| self.arguments.contains(keyword))
    }

    /// The names that it may declare.
    fn names(&self) -> BTreeSet<String> {
        if self.has_loose_keyword() || RENAMERS.iter().any(|keyword| self.may_make(keyword)) {
            return self.words.clone();
        }
        let mut names = BTreeSet::new();
        for tokens in self.bodies.iter().map(top_level) {
            for pair in tokens.windows(2) {
                if !DECLARERS.iter().chain(&["mut"]).any(|keyword| is_word(pair.first(), keyword)) {
                    continue;
                }
                if is_variable(&pair[1].to_string()) {
                    names.extend(self.arguments.iter().cloned());
                }
                names.extend(words(spots(&pair[1])));
            }
        }
        names
    }
}

/// Whether it is the input of a call such as `$name!(..)` or `$(..)*!(..)`, so that any word may be the name of a macro.
fn calls_variable(spot: &Spot) -> bool {
    let is_input = spot.follows('!') && matches!(spot.token(), TokenTree::Group(_));
    let has_dollar = |count| is_punct(back(spot.before(), count), '$');
    is_input && (has_dollar(3) || (4..=6).any(has_dollar) && !opens_invocation(spot.before()))
}

/// The right side of each rule of a `macro_rules!`.
fn rule_bodies(definition: &TokenStream) -> Vec<TokenStream> {
    let inside =
        |token| if let TokenTree::Group(group) = token { Some(group.stream()) } else { None };
    let rules = definition.clone().into_iter().filter_map(inside).last().unwrap_or_default();
    rules.into_iter().filter_map(inside).skip(1).step_by(2).collect()
}

/// A word that stands for a variable starts with this, so that syn can read a body.
const VARIABLE: &str = "__variable_";

pub fn is_variable(word: &str) -> bool {
    word.starts_with(VARIABLE)
}

/// The tokens of a body that are in no brackets, with a word for each variable. A repetition counts
/// once, and such a word goes before it.
pub fn top_level(body: &TokenStream) -> Vec<TokenTree> {
    let mut tokens: Vec<TokenTree> = Vec::new();
    for token in body.clone() {
        let follows_dollar = tokens.pop_if(|last| is_punct(Some(last), '$')).is_some();
        match token {
            TokenTree::Ident(word) if follows_dollar && word != "crate" => {
                tokens.push(ident(&format!("{VARIABLE}{}", name(&word))).into())
            }
            TokenTree::Group(group) if follows_dollar => {
                tokens.push(ident(VARIABLE).into());
                tokens.extend(top_level(&group.stream()));
            }
            other => tokens.push(other),
        }
    }
    tokens
}

/// Declares the names that each call among items may make. A call may define the macro of another,
/// so it goes on until nothing is new.
pub fn declare(index: &mut Index) {
    let is_call = |&id: &usize| matches!(index.units[id].kind, Kind::Call { .. });
    let calls = Vec::from_iter((0..index.units.len()).filter(is_call));
    loop {
        let resolver = Resolver::new(index);
        let expand = |&id: &usize| (id, Expansion::new(index, &resolver, id));
        let expansions = Vec::from_iter(calls.iter().map(expand));
        let mut is_new = false;
        for (id, expansion) in expansions {
            is_new |= declare_call(index, id, &expansion);
        }
        if !is_new {
            return;
        }
    }
}

/// Tells whether that adds anything.
fn declare_call(index: &mut Index, id: usize, expansion: &Expansion) -> bool {
    let module = index.units[id].module;
    let defines_macros = expansion.may_make("macro_rules");
    // `thread_local!` is not in the bundle either, but its `static` shows what it declares.
    let is_unknown = expansion.bodies.is_empty() && !expansion.has_loose_keyword();
    let is_opaque = is_unknown || RENAMERS.iter().any(|keyword| expansion.may_make(keyword));
    index.units[id].kind =
        Kind::Call { is_opaque, defines_macros, makes_trait: expansion.may_make("trait") };

    let mut is_new = false;
    let mut add = |targets: &mut Vec<Target>, target| {
        if !targets.contains(&target) {
            targets.push(target);
            is_new = true;
        }
    };
    let named = expansion.bodies.iter().flat_map(spots);
    let named =
        named.filter(|spot| spot.follows('!') && is_word(back(spot.before(), 2), "macro_rules"));
    let defined = BTreeSet::from_iter(named.filter_map(|spot| spot.word()));
    let is_name = |word: &String| syn::parse_str::<syn::Ident>(word).is_ok();
    for name in expansion.names().into_iter().filter(is_name) {
        if defines_macros && (expansion.arguments.contains(&name) || defined.contains(&name)) {
            let key = (index.modules[module].krate, name.clone());
            add(index.macros.entry(key).or_default(), Target::Unit(id));
        }
        add(index.modules[module].names.entry(name).or_default(), Target::Unit(id));
    }
    for &source in &expansion.globs {
        add(&mut index.modules[module].made_globs, Target::Module(source));
    }
    is_new
}
