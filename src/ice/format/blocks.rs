//! Cuts a pack into the texts of its maps.
//!
//! A blank line ends a map, and so does a title. But one map's text may hold blank lines too: below
//! its title, among its facts, or by a slip. So each paragraph is asked whether it goes on with the last.

use super::facts::{is_directive, is_facts};
use super::settings::is_setting;
use super::symbols::{is_cell, Legend};
use super::table::{is_detail, is_table};
use crate::text::{is_fence, is_padding, Input};

pub(super) const LONGEST_MAP: usize = 64 << 20;

/// Some lines of the input, each with its line ending.
#[derive(Default)]
pub(super) struct Block {
    /// How many lines come before it.
    pub above: usize,
    pub text: String,
}

impl Block {
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text.lines().map(str::trim).filter(|line| !is_padding(line))
    }
}

pub(super) struct Blocks<'a> {
    input: Input<'a>,
    legend: &'a Legend,
    /// Whether the maps have no edge, so that a row may be all spaces.
    is_edgeless: bool,
    /// The start of the next paragraph, if that has been read.
    started: Block,
    /// The first paragraph of the next map.
    next: Option<Block>,
}

impl<'a> Blocks<'a> {
    pub fn new(input: Input<'a>, legend: &'a Legend, is_edgeless: bool) -> Self {
        Self { input, legend, is_edgeless, started: Block::default(), next: None }
    }

    /// Whether nothing follows the last block that was given.
    pub fn is_over(&self) -> bool {
        self.next.is_none()
    }

    fn is_edge(&self, row: &str) -> bool {
        row.len() > 2 && row.chars().all(|symbol| "#W+-~".contains(self.legend.ours(symbol)))
    }

    /// The next lines up to a blank one or a title, with the blank ones before them.
    fn paragraph(&mut self) -> Option<Block> {
        let mut block = std::mem::take(&mut self.started);
        let mut rows = block.rows().count();
        // Where the last two rows start.
        let mut starts = [0; 2];
        while let Some((number, line)) = self.input.next() {
            let start = block.text.len();
            if start == 0 {
                block.above = number - 1;
            }
            block.text.extend([&line, "\n"]);
            self.check_size(&block)?;
            let is_blank = if self.is_edgeless { line.is_empty() } else { line.trim().is_empty() };
            if is_blank || is_fence(&line) {
                if rows > 0 {
                    break;
                }
                continue;
            }
            let [before, title] =
                [starts[0]..starts[1], starts[1]..start].map(|row| block.text[row].trim());
            if rows > 3 && self.is_title_between(before, title, line.trim()) {
                self.started = Block { above: number - 2, text: block.text.split_off(starts[1]) };
                break;
            }
            starts = [starts[1], start];
            rows += !line.trim().is_empty() as usize;
        }
        (rows > 0).then_some(block)
    }

    /// Whether a line is a title between the bottom of one map and the top of the next.
    fn is_title_between(&self, before: &str, line: &str, after: &str) -> bool {
        let is_rim = |symbol| "#W|~+".contains(self.legend.ours(symbol));
        let is_row = line.starts_with(is_rim) && line.ends_with(is_rim);
        !self.is_edgeless
            && !is_row
            && !is_setting(line)
            && self.is_edge(before)
            && self.is_edge(after)
    }

    /// Whether `next` is more of the map that `block` starts.
    fn goes_on(&self, block: &Block, next: &Block) -> bool {
        let has =
            |block: &Block, ours| block.text.chars().any(|symbol| self.legend.ours(symbol) == ours);
        let (Some(last), Some(first)) = (block.rows().next_back(), next.rows().next()) else {
            return true;
        };
        let is_one_row = block.rows().nth(1).is_none();
        if block.rows().all(|row| row.starts_with('%') || is_directive(row) || is_setting(row)) {
            return true;
        }
        if is_table(&block.text) {
            return next.rows().all(is_detail);
        }
        if is_facts(&block.text) {
            let has_side = |block: &Block| {
                let text = block.text.to_lowercase().replace(' ', "");
                text.contains("dim(1)") || text.contains("dim(1..")
            };
            return !(has_side(next) && has_side(block)
                || next.rows().take(2).any(|row| self.is_edge(row)));
        }
        let is_map = self.is_edgeless
            && has(block, 'R')
            && last.chars().all(|symbol| is_cell(self.legend.ours(symbol)));
        let is_cut_in_two = !self.is_edge(last)
            && last.len() == first.len()
            && ['R', 'G'].iter().all(|&ours| !has(block, ours) || !has(next, ours));
        // A paragraph of settings is for the map above it, unless that has its own on top.
        let is_footer = next.rows().all(is_setting) && !block.rows().take(1).any(is_setting);
        is_one_row && !is_map || is_footer || is_cut_in_two
    }

    /// The next paragraph, unless that is a title: then the title and what follows it.
    fn following(&mut self) -> Option<Block> {
        let mut block = self.paragraph()?;
        let is_title = |row: &str| {
            !self.is_edge(row)
                && !is_facts(row)
                && !is_detail(row)
                && row.chars().any(|symbol| !is_cell(self.legend.ours(symbol)))
        };
        if block.rows().nth(1).is_none() && block.rows().all(is_title) {
            block.text += &self.paragraph().unwrap_or_default().text;
        }
        Some(block)
    }

    /// Gives up on the input at a block that is too large.
    fn check_size(&self, block: &Block) -> Option<()> {
        if block.text.len() > LONGEST_MAP {
            let line = block.above + 1;
            self.input.give_up(format_args!(
                "line {line}: the map that starts here is over the limit of 64 MiB"
            ));
            return None;
        }
        Some(())
    }
}

impl Iterator for Blocks<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let mut block = self.next.take().or_else(|| self.following())?;
        loop {
            match self.following() {
                Some(next) if self.goes_on(&block, &next) => block.text += &next.text,
                next => {
                    self.next = next;
                    return Some(block);
                }
            }
            self.check_size(&block)?;
        }
    }
}
