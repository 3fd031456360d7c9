//! Seeded crates of macros, impls and `Drop`. Nothing in them names an impl, and no bundle may lose one.

use chacha20::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// What changes the output of a case, if it is kept. `TYPE` is the case's type.
const EFFECTS: [&str; 4] = [
    "impl Drop for TYPE { fn drop(&mut self) { print!(\"dropped \") } }",
    "impl ::std::ops::Drop for TYPE where u8: Copy { fn drop(&mut self) { print!(\"gone \") } }",
    "impl TYPE { pub fn weight(&self) -> u8 { 7 } }",
    "impl<'a> crate::Loud for TYPE { fn noise(&self) -> u8 { 9 } }",
];

/// Where items may stand. `ITEMS` are those, and `ID` is new each time.
const PLACES: [&str; 8] = [
    "ITEMS",
    "fn idleID() { ITEMS }",
    "const LAZYID: () = { ITEMS };",
    "const _: () = { ITEMS };",
    "static LAZYID: fn() = || { ITEMS };",
    "struct IdleID; impl IdleID { fn idle() { ITEMS } }",
    "trait IdleID { fn idle() { ITEMS } }",
    "struct IdleID([u8; { ITEMS 1 }]);",
];

/// How the effect comes about. `EFFECT` is for the type `$t`, and `WHOLE` for the type itself.
const MAKERS: [&str; 17] = [
    "WHOLE",
    "macro_rules! mID { ($t:ty) => { EFFECT } } mID!(TYPE);",
    "macro_rules! mID { () => { WHOLE } } mID! {}",
    "macro_rules! mID { ($($t:path),*) => { $(EFFECT)* } } mID!(TYPE);",
    "macro_rules! mID { ($($i:item)*) => { $($i)* } } mID! { WHOLE }",
    "macro_rules! mID { ([$($i:tt)*] $($rest:tt)*) => { $($i)* } } mID! { [WHOLE] Unused }",
    // A type that is passed on is no expression, and `_` is none either.
    "macro_rules! nID { ($e:expr) => {}; ($t:ty) => { EFFECT } } macro_rules! mID { ($t:ty) => { nID!($t); } } mID!(TYPE);",
    "macro_rules! mID { ($t:ty, $e:expr) => {}; ($t:ty, _) => { EFFECT } } mID!(TYPE, _);",
    "macro_rules! mID { ($(a)* a ($t:ty)) => { EFFECT }; ($($x:tt)*) => {} } mID!(a a (TYPE));",
    "macro_rules! mID { ($s:stmt; $t:ty) => { EFFECT } } mID!(let unused = Unused; TYPE);",
    "macro_rules! nID { ($t:ty) => { EFFECT } } macro_rules! mID { ($m:ident $t:ty) => { $m!($t); } } mID!(nID TYPE);",
    "macro_rules! mID { ($m:ident, $t:ty) => { macro_rules! $m { () => { EFFECT } } } } mID!(nID, TYPE); nID!();",
    "macro_rules! mID { ($k:tt $t:ty) => { $k Drop for $t { fn drop(&mut self) { print!(\"loose \") } } } } mID!(impl TYPE);",
    "macro_rules! mID { ($o:path, $t:ty) => { impl $o for $t { fn drop(&mut self) { print!(\"any \") } } } } mID!(Drop, TYPE);",
    "macro_rules! mID { ($t:ident) => { type $t = TYPE; EFFECT } } mID!(AliasID);",
    "macro_rules! mID { ($t:ty) => { EFFECT } } use TYPE as AliasID; mID!(AliasID);",
    "macro_rules! mID { ($t:ty) => { mod innerID { EFFECT } } } mID!(TYPE);",
];

/// How the type is declared. `NAME` is its name.
const DECLARATIONS: [&str; 5] = [
    "pub struct NAME;",
    "macro_rules! dID { ($n:ident) => { pub struct $n; } } dID!(NAME);",
    "macro_rules! dID { ($k:tt) => { pub $k NAME; } } dID!(struct);",
    "macro_rules! dID { ($m:ident) => { pub mod $m { pub struct NAME; } } } dID!(deep); pub use deep::*;",
    "pub mod deep { pub struct NAME; } macro_rules! dID { ($m:ident) => { pub use $m::*; } } dID!(deep);",
];

/// Without an impl of its own, a type weighs 1, and a reference to it makes the noise 2.
const PRELUDE: &str = "#![allow(warnings)]
trait Weight { fn weight(&self) -> u8 { 1 } }
impl<T> Weight for T {}
pub trait Loud { fn noise(&self) -> u8; }
trait Quiet { fn noise(&self) -> u8 { 2 } }
impl<T> Quiet for &T {}
";

fn case(number: usize, rng: &mut ChaCha8Rng) -> String {
    let effect = EFFECTS.choose(rng).unwrap();
    let maker = MAKERS.choose(rng).unwrap().replace("EFFECT", &effect.replace("TYPE", "$t"));
    let mut items = maker.replace("WHOLE", effect).replace("ID", &number.to_string());
    for depth in 1..rng.random_range(1..4) {
        items = PLACES
            .choose(rng)
            .unwrap()
            .replace("ID", &format!("{number}_{depth}"))
            .replace("ITEMS", &items);
    }
    // The module of the impl is never named, so only what it holds can keep it.
    let items = items.replace("TYPE", &format!("crate::types{number}::Guard{number}"));
    let declaration = DECLARATIONS.choose(rng).unwrap().replace("NAME", &format!("Guard{number}"));
    let declaration = declaration.replace("ID", &number.to_string());
    format!(
        "mod types{number} {{ {declaration} }}\nmod hidden{number} {{ struct Unused; {items} }}\n"
    )
}

#[test]
fn no_impl_is_lost_wherever_it_stands_and_whichever_rule_makes_it() {
    const CASES: usize = 150;
    for seed in 0..std::env::var("SEEDS").map_or(2, |count| count.parse().unwrap()) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let cases = String::from_iter((0..CASES).map(|number| case(number, rng)));
        let uses = String::from_iter((0..CASES).map(|n| {
            format!("{{ let g = types{n}::Guard{n}; print!(\"{{}} {{}} \", g.weight(), (&g).noise()); }} println!(\"in {n}\");\n")
        }));
        crate::fixtures::check(&format!(
            "\n-- Cargo.toml --\n[package]\nname = \"rules\"\nedition = \"2021\"\n-- src/main.rs --\n{PRELUDE}{cases}fn main() {{\n{uses}}}"
        ));
    }
}
