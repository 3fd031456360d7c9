//! The puzzles that the page offers. The first of each game is the one that it opens with.

use serde::Serialize;

use crate::game::GameName;

#[derive(Serialize)]
pub struct Example {
    pub game: GameName,
    pub name: &'static str,
    pub text: &'static str,
    /// Whether it is known for its length in steps.
    pub steps: bool,
}

const fn board(name: &'static str, text: &'static str) -> Example {
    Example { game: GameName::Rush, name, text, steps: false }
}

macro_rules! map {
    ($name:literal, $file:literal) => {
        Example {
            game: GameName::Ice,
            name: $name,
            text: include_str!(concat!("../../../examples/maps/", $file, ".txt")),
            steps: false,
        }
    };
}

/// The boards come from `rush-hour generate`, except the record.
pub const EXAMPLES: &[Example] = &[
    board("Morning traffic", "BCoDDDBCoEoFAAoEoFGoHHHoGIIJJoKKoooo"),
    board("Lunch hour", "BBoCDDEEFCGGooFAAHIJFKKHIJooLMoNNoLM"),
    board("Gridlock", "BBBoCDEEFGCDAAFGCooHHIoJKLLIoJKoMMNN"),
    board(
        "Downtown, 9×9",
        "BCDEEFGHIBCDooFGHIoCJKKKLLMNOJPPQQRMNOSAAooRTooSoUoVoTooooUoVWWXoYZabbccXoYZaddoo",
    ),
    board(
        "The whole city, 12×12",
        "BoCCCoooooDDBoEEoFFoGHIJoKooooLLGHIJoKMNoOOPPQQJoRMNSSTUVVWWXRoAAYTUoooZ\
         XooooYoabccZddooeeoabffZggghhiiajjkkllmnopqrrstooomnupqoostvoowwupyyozzv",
    ),
    Example {
        steps: true,
        ..board(
            "The longest 6×6 (Collette, Raskin, Servais)",
            "MMMLKJIHHLKJIoAAKJGGFooooEFoDDoECCBB",
        )
    },
    map!("A friend to stop at", "part3-backstop"),
    map!("Rocks", "part1-a"),
    map!("A box", "part2-box"),
    map!("Doors", "part2-door-twice"),
    map!("A sacrifice", "part3-sacrifice"),
    map!("Three helpers", "part3-three-helpers"),
    map!("Ice cave", "ice-cave"),
    map!("Ricochet Robots", "ricochet"),
    map!("Lunar Lockout", "lunar-lockout"),
];
