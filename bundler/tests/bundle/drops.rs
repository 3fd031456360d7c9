//! Seeded programs of edition 2024 that log each drop. Their bundles must log the same.

use chacha20::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const PRELUDE: &str = r#"
#![allow(warnings)]
struct Log(u32);
impl Drop for Log { fn drop(&mut self) { print!("-{} ", self.0) } }
fn log(n: u32) -> Log { print!("+{n} "); Log(n) }
impl Log {
    fn get(&self) -> u32 { self.0 }
    fn some(&self, yes: bool) -> Option<u32> { yes.then_some(self.0) }
}
fn either(n: u32, yes: bool) -> Result<Log, Log> { if yes { Ok(log(n)) } else { Err(log(n)) } }
fn option(n: u32, yes: bool) -> Option<Log> { yes.then(|| log(n)) }
fn sum(a: Log, b: u32) -> u32 { a.0 + b }
macro_rules! same { ($e:expr) => { $e }; }
macro_rules! braced { ($e:expr) => {{ $e }}; }
macro_rules! guarded { ($n:expr => $($body:tt)*) => {{ let _guard = log($n); $($body)* }}; }
macro_rules! or_else { ($a:expr, $b:expr) => { if let Some(v) = $a { v } else { $b } }; }
macro_rules! added { ($($e:expr),*) => {{ let _guard = log(0); 0 $(+ $e)* }}; }
macro_rules! declare { ($name:ident) => { let $name = log(1); }; }
"#;

/// Expressions of type `u32`. Each `E` is another, `N` a new number and `B` a random truth.
const FORMS: [&str; 32] = [
    "log(N).get()",
    "(E) + (E)",
    "sum(log(N), E)",
    "{ E }",
    "unsafe { E }",
    "{ let a = log(N); E }",
    "{ let a = E; let b = log(N); (E) + a }",
    "{ declare!(a); E }",
    "{ let (a, _) = { (log(N).get(), log(N)) }; a }",
    "{ let a = { &log(N) }; (E) + a.0 }",
    "{ { log(N); either(log(N).get(), B) }; E }",
    "{ let mut a = log(N); a = if let Some(v) = log(N).some(B) { log(N) } else { log(N) }; E }",
    "{ let a = log(N); #[cfg(unix)] { E } #[cfg(not(unix))] { 0 } }",
    "if B { let a = log(N); E } else { E }",
    "if let Some(v) = log(N).some(B) { E } else { E }",
    "if let Some(v) = log(N).some(B) { E } else { 7 }",
    "if let Some(_) = option(N, B) { E } else { E }",
    "if let Ok(v) = either(N, B) { let a = log(N); E } else if let Err(_) = either(N, B) { E } else { E }",
    "if let Ok(v) = either(N, B) && log(N).get() > 0 && let Some(w) = log(N).some(B) { E } else { E }",
    "match log(N).some(B) { Some(v) => { let a = log(N); E } None => E }",
    "(|| { let a = log(N); sum(log(N), log(N).some(B)?).checked_add(1) })().unwrap_or(1)",
    "(|| { let a = log(N); Some(sum(log(N), { if B { return None } 2 })) })().unwrap_or(1)",
    "loop { let a = log(N); if let Ok(v) = either(N, B) { break (E) } else { log(N); break (E) } }",
    "{ let a: Box<dyn Fn(u32) -> u32> = if let Ok(_) = either(N, B) { Box::new(|n| n) } else { Box::new(|n| n + 1) }; a(E) }",
    "format!(\"{}{}\", E, E).len() as u32",
    "vec![E; 2][0]",
    "matches!(E, n if n > (E)) as u32",
    "same!(E)",
    "braced!(E)",
    "guarded!(N => E)",
    "or_else!(log(N).some(B), E)",
    "added!(E, E)",
];

fn expression(rng: &mut ChaCha8Rng, depth: u32, count: &mut u32) -> String {
    let form = if depth == 0 { FORMS[0] } else { FORMS.choose(rng).unwrap() };
    let mut text = String::new();
    for word in form.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let end = word.trim_start_matches(char::is_alphanumeric);
        *count += 1;
        text += &match &word[..word.len() - end.len()] {
            "E" => expression(rng, depth - 1, count),
            "N" => count.to_string(),
            "B" => rng.random::<bool>().to_string(),
            other => other.into(),
        };
        text += end;
    }
    if rng.random_ratio(1, 4) {
        format!("({text})")
    } else {
        text
    }
}

#[test]
fn values_are_dropped_in_the_same_order() {
    for seed in 0..3 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let cases = (0..130).map(|case| {
            format!(
                "fn case{case}(a: Log) -> u32 {{\n{}\n}}\n",
                expression(rng, 1 + case % 3, &mut 1)
            )
        });
        let cases: String = cases.collect();
        let calls: String = (0..130)
            .map(|case| format!("println!(\"= {{}} in {case}\", case{case}(log(1)));\n"))
            .collect();
        crate::fixtures::check(&format!(
            "\n-- Cargo.toml --\n[package]\nname = \"drops\"\nedition = \"2024\"\n-- src/main.rs --\n{PRELUDE}{cases}fn main() {{\n{calls}}}"
        ));
    }
}
