//! What a terminal shows: notes, diagnostics, colours and progress.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{Ansi256Color, AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::text::entry::Ink;
use crate::text::{printable, Fault};

/// Writes a line to stderr. If that fails there is nowhere left to say so.
pub fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// A text in the colours of an ink. They are dropped on output unless a terminal wants them.
pub fn paint(ink: Ink, text: &str) -> String {
    /// Light backgrounds, none of them red.
    const COLOURS: [u8; 17] =
        [117, 150, 222, 183, 116, 216, 147, 187, 79, 225, 75, 228, 108, 180, 159, 141, 250];
    let style = match ink {
        Ink::Hero => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
        Ink::Piece(number) => AnsiColor::Black.on(Ansi256Color(COLOURS[number % COLOURS.len()])),
        Ink::Wall => Style::new().invert(),
        Ink::Empty => Style::new().dimmed(),
    };
    format!("{style}{text}{style:#}")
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

/// An error that has been shown on stderr already.
#[derive(Debug)]
pub(super) struct Reported;

impl Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("bad input")
    }
}

/// Points at a fault in the `text` of the input `name`, and gives the error that says so.
pub(super) fn report(name: &str, text: &str, fault: &Fault) -> anyhow::Error {
    let row = fault.line.and_then(|line| text.lines().nth(line - 1));
    note(diagnose(name, row.unwrap_or(""), fault));
    anyhow::anyhow!(Reported)
}

/// A fault in the input `name`, ready to print. If it has a column, it is pointed at in its `row`.
pub(super) fn diagnose(name: &str, row: &str, fault: &Fault) -> String {
    /// Characters shown on each side of the fault.
    const CONTEXT: usize = 40;
    let title = printable(&format!("{name}: {fault}"));
    let Some((line, column)) = fault.line.zip(fault.column) else {
        return format!("error: {title}");
    };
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
        .primary_title(title)
        .element(Snippet::source(&shown).line_start(line).annotation(marker));
    Renderer::styled().render(&[report])
}
