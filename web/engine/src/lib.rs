//! The library as the page uses it. The page sends a request in JSON, and gets a reply or a message.
//!
//! Nothing is kept between requests: each names its puzzle as text, with the moves so far. So the
//! page and its worker need not agree on any state, and a link can hold all that there is.
//! `web/page/types.d.ts` describes the same messages for the page.

mod game;
mod ice;
mod request;
mod rush;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use wasm_bindgen::prelude::{wasm_bindgen, JsError};

#[wasm_bindgen]
extern "C" {
    /// The worker defines this. Only a search calls it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(bound: u32, positions: f64);
}

/// Answers one request.
///
/// # Errors
///
/// With a message for the player, if the request holds a bad puzzle or an illegal move.
#[wasm_bindgen]
pub fn ask(request: &str) -> Result<String, JsError> {
    let reply = request::answer(request, &mut |stats| {
        report_progress(stats.bound, stats.expanded as f64);
        ControlFlow::Continue(())
    });
    reply.map(|reply| reply.to_string()).map_err(|fault| JsError::new(&fault.to_string()))
}
