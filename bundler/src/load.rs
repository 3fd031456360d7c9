//! Reads a crate into one syntax tree, with its module files inlined.

use std::path::{Path, PathBuf};

use anyhow::bail;
use cargo_metadata::Edition;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::{self, VisitMut};

use crate::cfg::{is_off, Prune};
use crate::edition;
use crate::expand::Expander;
use crate::graph::{CrateId, Graph};
use crate::sources::Sources;
use crate::tokens::{attributes_before, back, is_punct, is_word, name, regroup, spots, text_of};

pub fn load(
    graph: &Graph,
    id: CrateId,
    sources: &mut Sources,
    keep_docs: bool,
) -> anyhow::Result<syn::File> {
    let krate = &graph.crates[id];
    if let Some(imports) = krate.stand_in {
        return Ok(syn::parse_file(imports)?);
    }
    if let Some(target) = krate.build_script() {
        let _ = sources.read(krate, target.src_path.as_ref());
    }
    let script = graph.script(id)?;
    let users =
        graph.crates.iter().filter(|user| user.externs.values().any(|&used| used == id)).collect();
    let expander = Expander { krate, sources, keep_docs, script, users };
    let mut loader =
        Loader { expander, open: Vec::new(), folders: Folders::default(), failure: None };
    let root = krate.target.src_path.as_std_path();
    let mut file = loader.file(root, root.with_file_name(""))?;
    if krate.target.edition > Edition::E2021 {
        edition::from_2024(&mut file, graph, sources);
    }
    Ok(file)
}

/// The `#[path]` of the item whose attributes and visibility end these tokens.
fn path_before(tokens: &[TokenTree]) -> Option<String> {
    let visibility = (1..=2).find(|&count| is_word(back(tokens, count), "pub")).unwrap_or(0);
    attributes_before(&tokens[..tokens.len() - visibility]).find_map(|brackets| {
        let TokenTree::Group(group) = brackets else { return None };
        let meta: syn::Meta = syn::parse2(group.stream()).ok()?;
        text_of(&meta).filter(|_| meta.path().is_ident("path"))
    })
}

/// Where the modules declared at some place are looked for.
#[derive(Clone, Default)]
struct Folders {
    by_name: PathBuf,
    by_path: PathBuf,
}

struct Loader<'a> {
    expander: Expander<'a>,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    folders: Folders,
    failure: Option<anyhow::Error>,
}

impl Loader<'_> {
    fn file(&mut self, path: &Path, children: PathBuf) -> anyhow::Result<syn::File> {
        let mut stream = self.expander.file(path)?;
        if self.expander.krate.target.edition == Edition::E2015 {
            stream = edition::from_2015(stream);
        }
        if self.expander.krate.target.edition < Edition::E2021 {
            stream = edition::before_2021(stream);
        }
        let canonical = path.canonicalize()?;
        let place = self.expander.krate.describe(path);
        if self.open.contains(&canonical) {
            bail!("{place}: this module contains itself");
        }
        let mut file: syn::File = syn::parse2(stream.clone()).map_err(|error| {
            let last = stream.clone().into_iter().last();
            // An error at the end of the input has no place of its own.
            let span = Some(error.span()).filter(|span| !span.byte_range().is_empty());
            let line = span.or(last.map(|token| token.span())).map_or(1, |span| span.start().line);
            anyhow::anyhow!("{place}:{line}: syntax error: {error}")
        })?;
        if is_off(&file.attrs) {
            file.items.clear();
        }
        // Pruning is slow, and most files have nothing that could be off.
        if spots(&stream).any(|spot| spot.is("cfg") || spot.is("test") || spot.is("bench")) {
            Prune.visit_file_mut(&mut file);
        }

        self.open.push(canonical);
        let folders = Folders { by_name: children, by_path: path.with_file_name("") };
        let outer = std::mem::replace(&mut self.folders, folders);
        self.visit_file_mut(&mut file);
        self.folders = outer;
        self.open.pop();
        self.failure.take().map_or(Ok(file), Err)
    }

    /// The file of `mod ident;`, and the folder of its own modules.
    fn find(&self, ident: &Ident, path: Option<String>) -> anyhow::Result<(PathBuf, PathBuf)> {
        let folder = self.folders.by_name.join(name(ident));
        let candidates = match path.map(|path| self.folders.by_path.join(path)) {
            Some(file) => vec![(file.clone(), file.with_file_name(""))],
            None => {
                vec![(folder.with_extension("rs"), folder.clone()), (folder.join("mod.rs"), folder)]
            }
        };
        let names: Vec<_> = candidates.iter().map(|(file, _)| file.display().to_string()).collect();
        let fault =
            match &candidates.into_iter().filter(|(file, _)| file.exists()).collect::<Vec<_>>()[..]
            {
                [only] => return Ok(only.clone()),
                [] => format!("module `{ident}` is missing: there is no {}", names.join(" or ")),
                _ => format!("module `{ident}` is in both {}", names.join(" and ")),
            };
        Err(self.expander.sources.error(ident.span(), fault))
    }

    fn module(&mut self, module: &mut syn::ItemMod) -> anyhow::Result<()> {
        let path = module.attrs.extract_if(.., |attr| attr.path().is_ident("path")).next();
        let path = path.and_then(|attr| text_of(&attr.meta));
        if module.content.is_some() {
            let folder = match path {
                Some(path) => self.folders.by_path.join(path),
                None => self.folders.by_name.join(name(&module.ident)),
            };
            let inner = Folders { by_name: folder.clone(), by_path: folder };
            let outer = std::mem::replace(&mut self.folders, inner);
            visit_mut::visit_item_mod_mut(self, module);
            self.folders = outer;
            return Ok(());
        }
        let has = |word: &str| module.attrs.iter().any(|attr| attr.path().is_ident(word));
        if has("cfg_attr")
            && module.attrs.iter().any(|attr| quote!(#attr).to_string().contains(", path ="))
        {
            let fault =
                "the module's path depends on the target; declare it once for each, under `cfg`";
            let marker = self.expander.sources.defer(module.ident.span(), fault);
            module.content = Some((Default::default(), vec![syn::parse_quote!(#marker!();)]));
            module.semi = None;
            return Ok(());
        }
        let file = match self.find(&module.ident, path) {
            Ok((file, children)) => self.file(&file, children)?,
            // It may be for another target, which only the judge can tell.
            Err(_) if has("cfg") => {
                syn::parse_quote!(compile_error!("the file of this module is missing");)
            }
            Err(error) => return Err(error),
        };
        module.attrs.extend(file.attrs);
        module.content = Some((Default::default(), file.items));
        module.semi = None;
        Ok(())
    }

    /// Inlines the `mod name;` in a macro's input, as `cfg_if!` takes them.
    fn modules_in(&mut self, stream: TokenStream) -> anyhow::Result<TokenStream> {
        let mut out = Vec::new();
        for token in stream {
            let declared = match back(&out, 1) {
                Some(TokenTree::Ident(ident))
                    if is_word(back(&out, 2), "mod") && is_punct(Some(&token), ';') =>
                {
                    self.find(ident, path_before(&out[..out.len() - 2])).ok()
                }
                _ => None,
            };
            match (declared, token) {
                (Some((file, children)), _) => {
                    let file = self.file(&file, children)?;
                    out.extend(quote!({ #file }));
                }
                (None, TokenTree::Group(group)) => {
                    out.push(regroup(&group, self.modules_in(group.stream())?))
                }
                (None, token) => out.push(token),
            }
        }
        Ok(out.into_iter().collect())
    }
}

impl VisitMut for Loader<'_> {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        if self.failure.is_none() {
            self.failure = self.module(module).err().or(self.failure.take());
        }
    }

    fn visit_item_macro_mut(&mut self, item: &mut syn::ItemMacro) {
        if self.failure.is_none() && item.ident.is_none() {
            match self.modules_in(item.mac.tokens.clone()) {
                Ok(tokens) => item.mac.tokens = tokens,
                Err(error) => self.failure = Some(error),
            }
        }
    }
}
