//! All the printed quarters, for a player who must find the names of four.

use super::diagram::diagram;
use crate::ice::model::{Map, Quarter, Target};

/// Each is drawn with so many lines, of so many characters.
const LINES: usize = 17;
const WIDTH: usize = 25;
const TELLING: [&str; 3] = [
    "Turn a quarter so that its piece of the centre is at the bottom right.",
    "Its red target then tells its name: the symbol gives the number, and the cell the letter.",
    "List a table's four clockwise from the top left, as in `quarters: 4B 3B 2B 1A`.",
];

/// Each quarter's caption, and a table that has it at the top left.
fn each() -> impl Iterator<Item = (String, Map)> {
    Quarter::all().map(|quarter| {
        let map = Map::showing(&[quarter]);
        let red = own_targets(&map).next().expect("red's targets come first");
        (format!("{quarter}: {} at {},{}", red.name(), red.at.0, red.at.1), map.clone())
    })
}

fn own_targets(map: &Map) -> impl Iterator<Item = &Target> {
    map.targets().iter().filter(|target| target.at.0.max(target.at.1) <= LINES / 2)
}

/// The 16 for a terminal, two abreast.
pub fn draw_quarters() -> String {
    let drawn = |(caption, map): (String, Map)| {
        let mut lines = Vec::from_iter(
            map.to_string().lines().take(LINES).map(|line| line[..WIDTH].to_owned()),
        );
        for Target { colour, at: (x, y), symbol } in own_targets(&map) {
            let letters = format!("{colour:.1}{:.1}", symbol.map_or("", |symbol| symbol.name()));
            lines[2 * y - 1].replace_range(3 * x - 2..3 * x, &letters);
        }
        [vec![caption], lines].concat()
    };
    let mut text = String::new();
    for [left, right] in Vec::from_iter(each().map(drawn)).as_chunks().0 {
        text.extend(
            left.iter().zip(right).map(|(left, right)| format!("{left:32}{}\n", right.trim_end())),
        );
        text.push('\n');
    }
    text + "A target is its colour and its symbol: `rc` is the red circle, and `av` the vortex.\n"
        + &TELLING.join("\n")
        + "\n"
}

/// The 16 as one page of HTML to print.
pub fn quarters_sheet() -> String {
    let figure = |(caption, map)| {
        let picture = diagram(&map).to_svg().set("viewBox", "0.8 0.8 8.3 8.3");
        format!("<figure><figcaption><small>{caption}</small></figcaption>\n{picture}</figure>\n")
    };
    format!(
        "{}<section class=\"page\">\n<h1>The quarters of Ricochet Robots</h1>\n<p class=\"key\">{}</p>\n\
         <div class=\"puzzles quarters\" style=\"--columns:4;--rows:4\">\n{}</div>\n</section>\n</html>\n",
        crate::text::sheet::head("The quarters"),
        TELLING.join(" ").replace('`', ""),
        String::from_iter(each().map(figure))
    )
}
