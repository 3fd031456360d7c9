//! A pack as pages to print. Each page has its puzzles, their rules and a key, so that it can be
//! handed out alone. The answers are on pages of their own.

use std::fmt::Write;

use indexmap::IndexMap;

use super::notation::Notation;
use super::picture::{Art, Diagram, Rulebook, Solved};
use crate::wording::plural;

// Lengths are in millimetres, and must agree with `sheet.css`.
const PAGE: [f32; 2] = [182.0, 250.0];
const GAP: f32 = 3.0;
const CAPTION: f32 = 9.0;
const KEY: f32 = 16.0;
/// A line of the rules, which stand in two columns.
const LINE: f32 = 3.4;
const LETTERS_IN_LINE: usize = 60;
/// 8 points.
const SMALLEST_LABEL: f32 = 2.83;
/// The columns and rows that a page may have, the fullest first.
const GRIDS: [[usize; 2]; 6] = [[2, 3], [2, 2], [1, 3], [2, 1], [1, 2], [1, 1]];

/// A sheet.
pub struct Sheet {
    /// Its HTML.
    pub html: String,
    /// The numbers of the puzzles whose labels are under 8 points, even on a page of their own.
    pub too_large: Vec<usize>,
}

struct Figure {
    number: usize,
    caption: String,
    diagram: Diagram,
    rulebook: Rulebook,
}

/// Lays out puzzles, as many to a page as stay legible.
pub fn sheet<G: Notation>(art: &Art<G>, puzzles: &[Solved<G>]) -> Sheet {
    let mut html = head(&plural(puzzles.len(), "puzzle"));
    let mut too_large = Vec::new();
    let figures: Vec<_> = puzzles.iter().map(|puzzle| figure(art, puzzle)).collect();
    let mut rest = &figures[..];
    while let [first, ..] = rest {
        let held_by = |[columns, rows]: [usize; 2]| rest.len().min(columns * rows);
        let fullest = GRIDS
            .into_iter()
            .find(|&grid| smallest_label(&rest[..held_by(grid)], grid) >= SMALLEST_LABEL);
        too_large.extend(fullest.is_none().then_some(first.number));
        let (figures, others) = rest.split_at(fullest.map_or(1, held_by));
        // The last few may leave room, and are then drawn larger.
        let roomy = GRIDS.into_iter().filter(|[columns, rows]| columns * rows >= figures.len());
        let grid = roomy
            .max_by(|&a, &b| smallest_label(figures, a).total_cmp(&smallest_label(figures, b)));
        html += &page(figures, grid.expect("one of them holds these"));
        rest = others;
    }
    html += "<h1>Answers</h1>\n<ol>\n";
    for puzzle @ Solved { number, game, plan } in puzzles {
        let told = |&played| format!("<li>{}</li>", escaped(&game.tell(played)));
        let moves = String::from_iter(plan.iter().flatten().map(told));
        let _ = writeln!(
            html,
            "<li value=\"{number}\"><b>{}</b><ol class=\"moves\">{moves}</ol></li>",
            length(puzzle)
        );
    }
    Sheet { html: html + "</ol>\n</html>\n", too_large }
}

/// How every sheet starts.
pub(crate) fn head(title: &str) -> String {
    let style = include_str!("sheet.css");
    format!("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{style}</style>\n")
}

fn escaped(text: &str) -> String {
    svg::node::Text::new(text).to_string()
}

fn length<G: Notation>(puzzle: &Solved<G>) -> String {
    puzzle.plan.as_ref().map_or("No solution".into(), |plan| plural(plan.len(), puzzle.game.unit()))
}

fn figure<G: Notation>(art: &Art<G>, puzzle @ Solved { number, game, .. }: &Solved<G>) -> Figure {
    let rulebook = (art.rulebook)(game);
    let caption =
        format!("<b>{number}.</b> {}<small>{}</small>", length(puzzle), escaped(&rulebook.task));
    Figure { number: *number, caption, diagram: (art.diagram)(game), rulebook }
}

/// The size of the smallest label, if these figures share a page in so many columns and rows.
fn smallest_label(figures: &[Figure], [columns, rows]: [usize; 2]) -> f32 {
    let lines: usize = rules(figures).iter().map(|rule| rule.len().div_ceil(LETTERS_IN_LINE)).sum();
    let above = KEY + LINE * (lines / 2 + 2) as f32;
    let width = (PAGE[0] + GAP) / columns as f32 - GAP;
    let height = (PAGE[1] - above) / rows as f32 - GAP - CAPTION;
    let labels = figures.iter().map(|figure| figure.diagram.smallest_label_within(width, height));
    labels.fold(f32::MAX, f32::min)
}

/// Each rule once. One that not all the figures use says which do.
fn rules(figures: &[Figure]) -> Vec<String> {
    let mut users = IndexMap::<&str, Vec<String>>::new();
    for figure in figures {
        for rule in &figure.rulebook.rules {
            users.entry(rule).or_default().push(figure.number.to_string());
        }
    }
    let line = |(rule, numbers): (&str, Vec<String>)| match numbers.len() == figures.len() {
        true => rule.to_owned(),
        false => format!("In {}: {rule}", numbers.join(", ")),
    };
    users.into_iter().map(line).collect()
}

/// Each kind of thing once, as a cut from the first figure that shows it.
fn key(figures: &[Figure]) -> String {
    let mut entries = IndexMap::new();
    for Figure { number, rulebook, .. } in figures {
        for item in &rulebook.key {
            let Some([x, y, width, height]) = item.example else { continue };
            entries.entry(&item.meaning).or_insert_with(|| {
                format!(
                    "<span><svg viewBox=\"{x} {y} {width} {height}\" style=\"--cells:{width};--rows:{height}\">\
                     <use href=\"#puzzle{number}-{}\"/></svg>{}</span>\n",
                    u8::from(item.is_piece),
                    escaped(&item.meaning)
                )
            });
        }
    }
    entries.into_values().collect()
}

fn page(figures: &[Figure], [columns, rows]: [usize; 2]) -> String {
    let rules = String::from_iter(
        rules(figures).iter().map(|rule| format!("<li>{}</li>\n", escaped(rule))),
    );
    let mut html = format!(
        "<section class=\"page\">\n<ul class=\"rules\">\n{rules}</ul>\n<p class=\"key\">\n{}</p>\n\
         <div class=\"puzzles\" style=\"--columns:{columns};--rows:{rows}\">\n",
        key(figures)
    );
    for Figure { number, caption, diagram, .. } in figures {
        let picture = diagram.named(&format!("puzzle{number}")).to_svg();
        let _ = writeln!(html, "<figure><figcaption>{caption}</figcaption>\n{picture}</figure>");
    }
    html + "</div>\n</section>\n"
}
