//! What goes to stderr: notes, diagnostics and progress.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Writes a line to stderr. If that fails there is nowhere left to say so.
pub fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// Escapes whatever a terminal would act on, so that foreign text stays text.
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

/// What a reader guessed or passed over on a line of `source`, ready to print.
pub fn remark(source: &str, line: usize, text: &str) -> String {
    printable(&format!("note: {source}: line {line}: {text}"))
}

/// A progress line that is drawn only on a terminal and clears itself; a bar if `total` is known.
pub fn progress(total: Option<usize>, unit: &str) -> ProgressBar {
    let template = match (total, unit) {
        (_, "") => "{elapsed} {wide_msg}".into(),
        (Some(_), _) => format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{elapsed}} {{wide_msg}}"),
        (None, _) => format!("{{human_pos}} {unit}, {{elapsed}} {{wide_msg}}"),
    };
    let style = ProgressStyle::with_template(&template).expect("the templates above are valid");
    ProgressBar::with_draw_target(total.map(|n| n as u64), ProgressDrawTarget::stderr_with_hz(10))
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// Reports a fault in `text`, pointing at its line and column (both from 1) if it has them.
pub fn show_fault(name: &str, text: &str, place: Option<(usize, usize)>, message: &str) {
    /// Characters shown on each side of the fault.
    const CONTEXT: usize = 40;
    let name = printable(name);
    let message = printable(message);
    let Some((line, column)) = place else {
        return note(format_args!("error: {name}: {message}"));
    };
    let row = text.lines().nth(line - 1).unwrap_or("");
    let skipped = (column - 1).saturating_sub(CONTEXT);
    let mut chars = row.chars().skip(skipped);
    let mut take = |count| printable(&chars.by_ref().take(count).collect::<String>());
    let before = take(column - 1 - skipped);
    let fault = take(1);
    let after = take(CONTEXT);
    let before = if skipped > 0 { format!("...{before}") } else { before };
    let shown = format!("{before}{fault}{after}");
    let marker = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
    let report = Level::ERROR
        .primary_title(format!("{name}: line {line}, column {column}: {message}"))
        .element(Snippet::source(&shown).line_start(line).annotation(marker));
    note(Renderer::styled().render(&[report]));
}
