//! `cg-bundle`, run as a user runs it.

mod command;
mod fixtures;
mod project;
