//! Wording that both games share.

/// "1 move", "2 moves".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

const FENCES: [&str; 2] = ["```", "~~~"];

/// Whether a line opens or closes a Markdown code fence.
pub(crate) fn is_fence(line: &str) -> bool {
    line.trim_start().get(..3).is_some_and(|start| FENCES.contains(&start))
}

/// A text without the space and the Markdown code fence around it.
#[cfg(feature = "formats")]
pub(crate) fn without_fences(text: &str) -> &str {
    let text = text.trim();
    let Some(fence) = FENCES.into_iter().find(|fence| text.starts_with(fence)) else {
        return text;
    };
    let inside = text.split_once('\n').map_or("", |(_, inside)| inside);
    inside.strip_suffix(fence).unwrap_or(inside).trim()
}

/// As much of a text as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}

/// Whether a line opens or closes a fenced block. A fence that closes on its own line is only a way to quote.
#[cfg(feature = "formats")]
pub(crate) fn is_block_edge(line: &str) -> bool {
    let language = line.trim().trim_start_matches(['`', '~']).trim_start();
    is_fence(line) && !language.contains(['`', '~', ' '])
}

/// Whether a line is blank, or a fence.
pub(crate) fn is_padding(line: &str) -> bool {
    line.trim_start().is_empty() || is_fence(line)
}

/// Escapes whatever a terminal would act on, so that foreign text stays text.
#[cfg(feature = "formats")]
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
