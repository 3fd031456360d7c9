//! `cg-bundle`, run as a user runs it.

mod command;
mod drops;
mod fixtures;
mod project;
mod rules;
