//! Settles whatever in a file depends on its package: cfgs, included files and cargo's variables.

use std::path::Path;

use cargo_metadata::BuildScript;
use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{quote, ToTokens};

use crate::cfg::{decide, Truth};
use crate::graph::Crate;
use crate::sources::Sources;
use crate::tokens::*;

const DEEPEST_INCLUDE: usize = 32;
/// Another compiler may warn of other things, and that must not fail the build.
const DROPPED: [&str; 8] =
    ["doc", "deny", "forbid", "warn", "must_use", "deprecated", "rustfmt", "clippy"];

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    /// The body of a `macro_rules!`.
    Definition,
    /// The same, if it is exported: `cfg` and `env!` there are about the crate that calls it.
    Exported,
    /// A macro's input, where the macro may count on each attribute being there.
    Invocation,
}

pub struct Expander<'a> {
    pub krate: &'a Crate,
    pub sources: &'a mut Sources,
    pub keep_docs: bool,
    /// What the crate's build script has said.
    pub script: Option<&'a BuildScript>,
    /// The other crates that may call its macros.
    pub users: Vec<&'a Crate>,
}

impl Expander<'_> {
    pub fn file(&mut self, path: &Path) -> anyhow::Result<TokenStream> {
        let stream = self.sources.tokens(self.krate, path)?;
        Ok(self.stream(stream, Context::Code, &[path]))
    }

    /// `files` ends with the one that the tokens are from, after any that included it.
    fn stream(&mut self, stream: TokenStream, context: Context, files: &[&Path]) -> TokenStream {
        let mut input = stream.into_iter().peekable();
        let mut out = Vec::<TokenTree>::new();
        while let Some(token) = input.next() {
            let TokenTree::Group(group) = token else {
                out.push(token);
                continue;
            };
            let marks = if is_punct(back(&out, 1), '!') { 2 } else { 1 };
            if group.delimiter() == Delimiter::Bracket && is_punct(back(&out, marks), '#') {
                let marks = out.split_off(out.len() - marks);
                let meta: Vec<TokenTree> = group.stream().into_iter().collect();
                if context == Context::Code && is_word(meta.first(), "doc") && meta.len() > 3 {
                    drop_docs(&mut out);
                }
                for meta in self.attribute(meta, context) {
                    out.extend_from_slice(&marks);
                    out.push(regroup(&group, self.stream(meta, context, files)));
                }
            } else if !opens_invocation(&out) {
                let inner = match context == Context::Code && opens_definition(&out) {
                    true if is_exported(&out) => Context::Exported,
                    true => Context::Definition,
                    false => context,
                };
                out.push(regroup(&group, self.stream(group.stream(), inner, files)));
            } else if let Some((tokens, is_items)) =
                self.built_in(&out[out.len() - 2], &group, context, files)
            {
                let span = out[out.len() - 2].span();
                drop_macro_path(&mut out);
                out.extend(if is_items { tokens } else { respan(tokens, span) });
                input.next_if(|next| is_items && is_punct(Some(next), ';'));
            } else {
                let inner = if context == Context::Code { Context::Invocation } else { context };
                out.push(regroup(&group, self.stream(group.stream(), inner, files)));
            }
        }
        out.into_iter().collect()
    }

    fn decide(&mut self, predicate: &[TokenTree], context: Context) -> Truth {
        let truth_in = |krate: &Crate, script: Option<&BuildScript>| {
            decide(predicate, &mut |name, value| {
                let setting = value.map_or(name.into(), |value| format!("{name}={value:?}"));
                krate.cfgs.contains(&setting)
                    || script.is_some_and(|script| script.cfgs.contains(&setting))
            })
        };
        let truth = truth_in(self.krate, self.script);
        let differs = |user: &&&Crate| {
            truth_in(user, None).to_token_stream().to_string()
                != truth.to_token_stream().to_string()
        };
        let Some(user) = self.users.iter().find(differs).filter(|_| context == Context::Exported)
        else {
            return truth;
        };
        let message = format!("this `cfg` in an exported macro has another value in `{}`; put it on the macro's definition instead", user.package.name);
        Truth::Open(self.sources.defer(predicate[0].span(), message).into_token_stream())
    }

    /// The attributes that stand for one in the bundle.
    fn attribute(&mut self, meta: Vec<TokenTree>, context: Context) -> Vec<TokenStream> {
        let same = || vec![meta.iter().cloned().collect()];
        let Some(TokenTree::Ident(head)) = meta.first() else { return same() };
        let parts = match &meta[1..] {
            [TokenTree::Group(group)] => split_at_commas(group.stream()),
            _ => Vec::new(),
        };
        let is_fixed = context == Context::Invocation || has_variable(&meta);
        match (&*head.to_string(), &parts[..]) {
            ("cfg", [predicate]) => match self.decide(predicate, context) {
                Truth::Known(true) if context == Context::Code => Vec::new(),
                truth => vec![quote!(cfg(#truth))],
            },
            ("cfg_attr", [predicate, rest @ ..]) => match self.decide(predicate, context) {
                Truth::Known(false) if !is_fixed => Vec::new(),
                Truth::Known(true) if !is_fixed => {
                    rest.iter().flat_map(|meta| self.attribute(meta.clone(), context)).collect()
                }
                truth => {
                    let rest = rest.iter().flat_map(|meta| self.attribute(meta.clone(), context));
                    vec![quote!(cfg_attr(#truth, #(#rest),*))]
                }
            },
            _ if is_fixed => same(),
            ("doc", []) if self.keep_docs && meta.len() == 3 => same(),
            (name, _) if DROPPED.contains(&name) => Vec::new(),
            ("allow" | "expect", _) => {
                let lints = parts.iter().filter(|lint| lint.len() == 1).map(|lint| &lint[0]);
                lints.map(|lint| quote!(allow(#lint))).collect()
            }
            _ => same(),
        }
    }

    /// What one of the compiler's macros stands for, and whether that is a list of items.
    fn built_in(
        &mut self,
        name: &TokenTree,
        input: &Group,
        context: Context,
        files: &[&Path],
    ) -> Option<(TokenStream, bool)> {
        let argument = split_at_commas(input.stream()).into_iter().next()?;
        let value = || self.variable(&self.path(&argument)?, false);
        let result = match &*name.to_string() {
            "cfg" => {
                let truth = self.decide(&argument, context);
                Ok((quote!(cfg!(#truth)), false))
            }
            "env" | "option_env" | "include" | "include_str" | "include_bytes"
                if context == Context::Exported || has_variable(&argument) =>
            {
                Err("what it means depends on where its macro is called; write it there instead"
                    .into())
            }
            "option_env" if self.path(&argument).is_ok_and(|it| self.value_of(&it).is_none()) => {
                return None
            }
            "env" => value().map(|value| (quote!(#value), false)),
            "option_env" => value().map(|value| (quote!(Some(#value)), false)),
            kind @ ("include" | "include_str" | "include_bytes") => {
                self.include(kind, &argument, files)
            }
            _ => return None,
        };
        Some(result.unwrap_or_else(|why| {
            let marker =
                self.sources.defer(name.span(), format!("`{name}!` cannot be inlined: {why}"));
            (quote!(#marker! {}), input.delimiter() == Delimiter::Brace)
        }))
    }

    /// What rustc finds in a variable. The build script that cargo ran for us was only a stand-in.
    fn value_of(&self, name: &str) -> Option<String> {
        let set = self.script.and_then(|script| script.env.iter().rfind(|(set, _)| set == name));
        match (set, self.script) {
            (Some((_, value)), _) => Some(value.clone()),
            (None, Some(script)) if name == "OUT_DIR" => Some(script.out_dir.to_string()),
            _ => self.krate.invocation.variables.get(name).cloned(),
        }
    }

    /// A variable that is the package's, and not this machine's. A path may only lead to a file to include.
    fn variable(&self, name: &str, in_path: bool) -> Result<String, String> {
        let is_ours = |value: &String| {
            // If `cargo run` started us, we have such variables of our own.
            let is_about_package = name.starts_with("CARGO_PKG_") || name == "CARGO_MANIFEST_DIR";
            let is_inherited = std::env::var(name).as_ref() == Ok(value) && !is_about_package;
            let is_local = Path::new(value).is_absolute()
                && Path::new(value).parent().is_some_and(Path::exists);
            !is_inherited && (in_path || !is_local)
        };
        let value = self.value_of(name).filter(is_ours);
        value
            .ok_or_else(|| format!("the judge has no variable {name}; write its value in the code"))
    }

    /// A path made of literals, `concat!` and `env!`.
    fn path(&self, tokens: &[TokenTree]) -> Result<String, String> {
        let unknown = || "its argument is not a literal".to_string();
        match tokens {
            [literal] => string(literal).ok_or_else(unknown),
            [.., name, _, TokenTree::Group(group)] => {
                let parts = split_at_commas(group.stream());
                match (&*name.to_string(), parts.first()) {
                    ("concat", _) => parts.iter().map(|part| self.path(part)).collect(),
                    ("env", Some(variable)) => self.variable(&self.path(variable)?, true),
                    _ => Err(unknown()),
                }
            }
            _ => Err(unknown()),
        }
    }

    fn include(
        &mut self,
        kind: &str,
        argument: &[TokenTree],
        files: &[&Path],
    ) -> Result<(TokenStream, bool), String> {
        let path = files[files.len() - 1].with_file_name("").join(self.path(argument)?);
        if kind == "include" {
            if files.len() > DEEPEST_INCLUDE || files.contains(&&*path) {
                return Err("the file includes itself".into());
            }
            let stream =
                self.sources.tokens(self.krate, &path).map_err(|error| format!("{error:#}"))?;
            let stream = self.stream(stream, Context::Code, &[files, &[&path]].concat());
            let is_items = syn::parse2::<syn::File>(stream.clone()).is_ok();
            return Ok((if is_items { stream } else { quote!((#stream)) }, is_items));
        }
        let shown = path.display();
        let bytes =
            self.sources.read(self.krate, &path).map_err(|why| format!("{shown}: {why}"))?;
        let literal = match kind {
            "include_bytes" => Literal::byte_string(&bytes),
            _ => {
                string_literal(str::from_utf8(&bytes).map_err(|_| format!("{shown} is not UTF-8"))?)
            }
        };
        Ok((literal.into_token_stream(), false))
    }
}

/// Escapes only what a paste or rustc would not take. Bots pack their weights into rare characters, each of
/// which an escape would make eight.
fn string_literal(text: &str) -> Literal {
    let mut literal = String::from('"');
    for c in text.chars() {
        let is_layout = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
        if c.is_control() || is_layout || "\"\\".contains(c) {
            literal.extend(c.escape_default());
        } else {
            literal.push(c);
        }
    }
    (literal + "\"").parse().expect("this is a string literal")
}

/// Takes `name!` off the end, with any `::std::` before it.
fn drop_macro_path(out: &mut Vec<TokenTree>) {
    out.truncate(out.len() - 2);
    while ends_with_colons(out) {
        out.truncate(out.len() - 2);
        if matches!(out.last(), Some(TokenTree::Ident(word)) if !is_keyword(word) || word == "crate")
        {
            out.pop();
            out.pop_if(|token| is_punct(Some(token), '$'));
        }
    }
}

/// Takes the doc comments off the end. They would stop mid-sentence without the computed part that follows.
fn drop_docs(out: &mut Vec<TokenTree>) {
    while out.pop_if(|token| token.to_string().starts_with("[doc =")).is_some() {
        out.pop_if(|token| is_punct(Some(token), '!'));
        out.pop();
    }
}
