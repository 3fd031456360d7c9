//! The commands, run as a user runs them.

mod after;
mod answers;
mod anytime;
mod bot;
#[cfg(unix)]
mod console;
mod hints;
mod ice;
mod ice_input;
mod ice_variants;
mod levels;
#[cfg(unix)]
mod limits;
mod manual;
mod misreads;
mod mutation;
#[cfg(unix)]
mod outputs;
mod own;
mod packs;
mod records;
mod ricochet;
mod run;
mod rush_hour;
mod rush_large;
mod rush_notations;
mod scoring;
mod tables;
mod two_meanings;
mod written;
