//! The library as the page uses it. The page sends a request in JSON, and gets a reply or a message.
//!
//! Nothing is kept between requests: each names its puzzle as text, with the moves so far. So the
//! page and its worker need not agree on any state, and a link can hold all that there is.
//! `web/page/types.d.ts` describes the same messages for the page.

// This is how wasm-bindgen marks its support for suspending as new.
#![expect(deprecated)]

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

use std::ops::ControlFlow;

use wasm_bindgen::prelude::{wasm_bindgen, JsError};

// The worker defines these.
#[wasm_bindgen]
extern "C" {
    /// Whether it is time to tell the page how a search is going.
    #[wasm_bindgen(js_name = isReportDue)]
    fn is_report_due() -> bool;

    /// Tells it, and waits for its word to go on. `most` is the length of the best answer so far.
    #[wasm_bindgen(suspending)]
    fn report(bound: u32, most: Option<u32>);
}

/// Answers one request at once.
///
/// # Errors
///
/// With a message for the player, if the request holds a bad puzzle or an illegal move.
#[wasm_bindgen]
pub fn ask(request: &str) -> Result<String, JsError> {
    answer(request, &mut |_| ControlFlow::Continue(()))
}

/// Answers one request in a worker. A search reports to the page, which may keep it waiting.
///
/// # Errors
///
/// As [`ask`].
#[wasm_bindgen(jspi)]
pub fn work(request: &str) -> Result<String, JsError> {
    answer(request, &mut |stats| {
        if is_report_due() {
            report(stats.bound, stats.upper_bound);
        }
        ControlFlow::Continue(())
    })
}

fn answer(request: &str, watch: game::Watch) -> Result<String, JsError> {
    let reply = request::answer(request, watch);
    reply.map(|reply| reply.to_string()).map_err(|fault| JsError::new(&fault))
}
