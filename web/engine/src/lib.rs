//! The library as the page uses it. The page sends a request in JSON, and gets a reply or a message.
//!
//! Nothing is kept between requests: each names its puzzle as text, with the moves so far. So the
//! page and its worker need not agree on any state, and a link can hold all that there is.
//! `web/page/types.d.ts` lists the requests for the page, and a test writes the shapes of the replies.

mod game;
mod ice;
mod ice_scene;
mod link;
mod open;
mod request;
mod rush;
mod search;
#[cfg(test)]
mod tests;

use wasm_bindgen::prelude::{wasm_bindgen, JsError};

/// The milliseconds between two reports of a search, unless it has a better answer.
const REPORT_MS: f64 = 100.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Tells the page how a search is going. The worker defines it.
    fn report(bound: u32, best: Option<String>);
}

/// Answers one request at once.
///
/// # Errors
///
/// With a message for the player, if the request holds a bad puzzle or an illegal move.
#[wasm_bindgen]
pub fn ask(request: &str) -> Result<String, JsError> {
    answer(request, &mut |_, _| ())
}

/// Answers one request in a worker. A search reports to the page as it goes.
///
/// # Errors
///
/// As [`ask`].
#[wasm_bindgen]
pub fn work(request: &str) -> Result<String, JsError> {
    let mut reported_at = now();
    answer(request, &mut |bound, best| {
        if best.is_some() || now() - reported_at >= REPORT_MS {
            reported_at = now();
            report(bound, best.map(|finding| serde_json::json!(finding).to_string()));
        }
    })
}

fn answer(request: &str, watch: search::Watch) -> Result<String, JsError> {
    let reply = request::answer(request, watch);
    reply.map(|reply| reply.to_string()).map_err(|fault| JsError::new(&fault))
}
