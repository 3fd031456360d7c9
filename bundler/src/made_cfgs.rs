//! A predicate that a macro puts together, as in `#[cfg($when)]`, is decided by the judge, who has none of our cfgs.
//!
//! A name that the user's flags set, and that is only ever given to macros, can become one that the judge
//! has too. Any other that may end up in such a predicate is refused.

use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;

use crate::bundle::Parts;
use crate::graph::Graph;
use crate::sources::Sources;
use crate::tokens::{has_variable, is_word, map_tokens, opens_definition, says, spots, Spot};

/// It is set on the judge, and like ours it is a bare word.
const TRUE_ON_JUDGE: &str = "unix";

pub fn settle(graph: &Graph, parts: &mut Parts, sources: &Sources) -> anyhow::Result<()> {
    if !parts.iter().flat_map(|(_, file)| spots(file)).any(|spot| is_made_cfg(&spot)) {
        return Ok(());
    }
    let all = |parts: &Parts| Vec::from_iter(parts.iter().flat_map(|(_, file)| spots(file)));
    let written = all(parts);
    let mut cfgs = graph.flag_cfgs();
    let may_print = written.iter().any(|spot| spot.is("stringify"));
    for cfg in cfgs.iter().filter(|cfg| !may_print && !written.iter().any(|spot| pins(spot, cfg))) {
        let rename = |_: &[TokenTree], token: TokenTree| match is_word(Some(&token), cfg) {
            true => Ident::new(TRUE_ON_JUDGE, token.span()).into(),
            false => token,
        };
        for (_, file) in parts.iter_mut() {
            *file = syn::parse2(map_tokens(file.to_token_stream(), &rename))?;
        }
    }
    for (id, _) in parts.iter() {
        cfgs.extend(graph.script(*id)?.into_iter().flat_map(|script| script.cfgs.clone()));
    }
    let is_cfg = |spot: &Spot| {
        let is_set = cfgs.iter().filter_map(|cfg| cfg.split('=').next()).any(|name| spot.is(name));
        spot.is_in_macro && (is_set || spot.is("feature") && spot.precedes('='))
    };
    let Some(first) = all(parts).into_iter().find(is_cfg) else { return Ok(()) };
    let fault =
        "a macro makes a `cfg` of this, which cannot be settled; write `#[cfg(..)]` out in full";
    Err(sources.error(first.token().span(), fault))
}

fn is_made_cfg(spot: &Spot) -> bool {
    let predicate = &spot.after()[..spot.after().len().min(2)];
    (spot.is("cfg") || spot.is("cfg_attr")) && has_variable(predicate)
}

/// Whether a word stands here other than in a macro's input, so that it cannot be renamed. A format may name it too.
fn pins(spot: &Spot, word: &str) -> bool {
    match spot.token() {
        TokenTree::Group(body) => opens_definition(spot.before()) && says(body, word),
        TokenTree::Literal(text) => text.to_string().contains(&format!("{{{word}")),
        _ => spot.is(word) && (!spot.is_in_macro || spot.precedes('=')),
    }
}
