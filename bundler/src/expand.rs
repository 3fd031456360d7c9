//! Settles whatever in a file depends on its package: cfgs, included files and cargo's variables.

use std::path::Path;

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{quote, ToTokens};

use crate::cfg::{decide, Truth};
use crate::graph::Crate;
use crate::sources::Sources;
use crate::tokens::*;

const DEEPEST_INCLUDE: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    /// The body of a `macro_rules!`.
    Definition,
    /// A macro's input, where the macro may count on each attribute being there.
    Invocation,
}

pub struct Expander<'a> {
    pub krate: &'a Crate,
    pub sources: &'a mut Sources,
    pub keep_docs: bool,
    /// The text of the crate's build script.
    pub build_script: &'a str,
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
                for meta in self.attribute(group.stream().into_iter().collect(), context) {
                    out.extend(
                        marks
                            .iter()
                            .cloned()
                            .chain([regroup(&group, self.stream(meta, context, files))]),
                    );
                }
            } else if !opens_invocation(&out) {
                let inner = if opens_definition(&out) && context == Context::Code {
                    Context::Definition
                } else {
                    context
                };
                out.push(regroup(&group, self.stream(group.stream(), inner, files)));
            } else if let Some((tokens, is_items)) =
                self.built_in(&out[out.len() - 2], &group, files)
            {
                drop_macro_path(&mut out);
                out.extend(tokens);
                input.next_if(|next| is_items && is_punct(Some(next), ';'));
            } else {
                let inner = if context == Context::Code { Context::Invocation } else { context };
                out.push(regroup(&group, self.stream(group.stream(), inner, files)));
            }
        }
        out.into_iter().collect()
    }

    fn decide(&mut self, predicate: &[TokenTree]) -> Truth {
        let mut scripted = None;
        let truth = decide(predicate, &mut |name, value| {
            if self.build_script.contains(&format!("rustc-cfg={name}")) && name != "feature" {
                scripted = Some(name.to_owned());
            }
            name == "feature" && value.is_some_and(|value| self.krate.features.contains(&value))
        });
        let Some(name) = scripted else { return truth };
        let message =
            format!("`cfg({name})` is set by a build script, whose output cannot be inlined");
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
        let has_variable = meta[1..].iter().any(|token| token.to_string().contains('$'));
        let is_fixed =
            context == Context::Invocation || context == Context::Definition && has_variable;
        match (&*head.to_string(), &parts[..]) {
            ("cfg", [predicate]) => match self.decide(predicate) {
                Truth::Known(true) if context == Context::Code => Vec::new(),
                truth => vec![quote!(cfg(#truth))],
            },
            ("cfg_attr", [predicate, rest @ ..]) => match self.decide(predicate) {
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
            // Another compiler may warn of other things, and that must not fail the build.
            (
                "doc" | "deny" | "forbid" | "warn" | "must_use" | "deprecated" | "rustfmt"
                | "clippy",
                _,
            ) => Vec::new(),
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
        files: &[&Path],
    ) -> Option<(TokenStream, bool)> {
        let argument = split_at_commas(input.stream()).into_iter().next()?;
        let result = match &*name.to_string() {
            "cfg" => {
                let truth = self.decide(&argument);
                Ok((quote!(cfg!(#truth)), false))
            }
            "env" => {
                self.variable(&string(&argument[0])?, false).map(|value| (quote!(#value), false))
            }
            "option_env" => {
                let value = self.variable(&string(&argument[0])?, false).ok()?;
                Ok((quote!(Some(#value)), false))
            }
            kind @ ("include" | "include_str" | "include_bytes") => {
                self.include(kind, &argument, files)
            }
            _ => return None,
        };
        Some(result.unwrap_or_else(|why| {
            let marker =
                self.sources.defer(name.span(), format!("`{name}!` cannot be inlined: {why}"));
            (quote!(#marker!()), false)
        }))
    }

    fn variable(&self, name: &str, in_path: bool) -> Result<String, String> {
        let package = &self.krate.package;
        Ok(match name {
            "CARGO_PKG_NAME" => package.name.to_string(),
            "CARGO_CRATE_NAME" => self.krate.target.name.replace('-', "_"),
            "CARGO_PKG_VERSION" => package.version.to_string(),
            "CARGO_PKG_VERSION_MAJOR" => package.version.major.to_string(),
            "CARGO_PKG_VERSION_MINOR" => package.version.minor.to_string(),
            "CARGO_PKG_VERSION_PATCH" => package.version.patch.to_string(),
            "CARGO_PKG_AUTHORS" => package.authors.join(":"),
            "CARGO_PKG_DESCRIPTION" => package.description.clone().unwrap_or_default(),
            "CARGO_MANIFEST_DIR" if in_path => {
                package.manifest_path.with_file_name("").into_string()
            }
            _ if name == "OUT_DIR" || self.build_script.contains(name) => {
                return Err(format!("{name} is the output of a build script"));
            }
            _ => return Err(format!("the judge has no variable {name}")),
        })
    }

    /// A path made of literals, `concat!` and `env!`.
    fn path(&self, tokens: &[TokenTree]) -> Result<String, String> {
        let unknown = || "its path is not a literal".to_string();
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
        let bytes = self
            .sources
            .read(self.krate, &path)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let literal = match kind {
            "include_bytes" => Literal::byte_string(&bytes),
            _ => Literal::string(
                str::from_utf8(&bytes).map_err(|_| format!("{} is not UTF-8", path.display()))?,
            ),
        };
        Ok((literal.into_token_stream(), false))
    }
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
