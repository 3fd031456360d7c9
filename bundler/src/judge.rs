//! What CodinGame's judge has, from CodinGame/Contribute-Help, `pages/technical/languages.md`.

use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::Package;

/// The most characters that it takes.
pub const LIMIT: usize = 100_000;
pub const RUSTC: Version = Version::new(1, 90, 0);
pub const TARGET: &str = "x86_64-unknown-linux-gnu";

const CRATES: [(&str, Version); 6] = [
    ("chrono", Version::new(0, 4, 41)),
    ("itertools", Version::new(0, 14, 0)),
    ("libc", Version::new(0, 2, 175)),
    ("rand", Version::new(0, 9, 2)),
    ("regex", Version::new(1, 11, 2)),
    ("time", Version::new(0, 3, 43)),
];

/// Crates whose types appear in the API of one of those, so that a copy would not be the same
/// type. Each has that crate, and the imports that stand in for it.
pub const SHARED: [(&str, &str, &str); 2] = [
    ("rand_core", "rand", "pub use ::rand::rand_core::*;"),
    ("either", "itertools", "pub use ::itertools::Either::{self, Left, Right};"),
];

/// The judge's version of a package, if it has one.
pub fn version_of(package: &Package) -> Option<Version> {
    let known =
        CRATES.into_iter().find(|(name, _)| package.source.is_some() && *package.name == *name);
    known.map(|(_, version)| version)
}

/// Whether code for one version is meant to work with the other. Only the check can tell if it does.
pub fn is_compatible(a: &Version, b: &Version) -> bool {
    VersionReq::parse(&a.min(b).to_string()).is_ok_and(|lesser| lesser.matches(a.max(b)))
}
