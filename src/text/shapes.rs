//! The few shapes that all our pictures are made of. Lengths are in cells.

use svg::node::element::{Circle, Path, Rectangle, Text};

use crate::direction::Direction;

/// A place in a picture.
pub(crate) type Spot = (f32, f32);

pub(crate) const INK: &str = "#1c2530";

pub(crate) fn filled(outline: &str, colour: &str) -> Path {
    Path::new().set("d", outline).set("fill", colour)
}

pub(crate) fn stroked(line: &str, colour: &str, width: f32) -> Path {
    let path = filled(line, "none").set("stroke-linecap", "round");
    path.set("stroke", colour).set("stroke-width", width)
}

pub(crate) fn rectangle([x, y, width, height]: [f32; 4], fill: &str) -> Rectangle {
    let corner = Rectangle::new().set("x", x).set("y", y);
    corner.set("width", width).set("height", height).set("fill", fill)
}

pub(crate) fn disc((x, y): Spot, radius: f32, fill: &str, rim: &str) -> Circle {
    let circle = Circle::new().set("cx", x).set("cy", y).set("r", radius);
    circle.set("fill", fill).set("stroke", rim).set("stroke-width", 0.05)
}

/// The lines between the cells of a grid.
pub(crate) fn grid_lines((width, height): (usize, usize), colour: &str) -> Path {
    let columns = (1..width).map(|x| format!("M{x} 0v{height}"));
    let rows = (1..height).map(|y| format!("M0 {y}h{width}"));
    stroked(&String::from_iter(columns.chain(rows)), colour, 0.025)
}

/// An arrowhead with its tip on a spot.
pub(crate) fn arrowhead((x, y): Spot, way: Direction, colour: &str) -> Path {
    let (dx, dy) = way.offset();
    let turned = format!("matrix({dx} {dy} {} {dx} {x} {y})", -dy);
    filled("M0 0l-.3 .17v-.34z", colour).set("transform", turned)
}

/// A line of text that starts on a spot. It is set large and scaled down, since renderers round tiny font sizes.
pub(crate) fn caption((x, y): Spot, text: &str, size: f32) -> Text {
    let text = Text::new(text).set("transform", format!("translate({x} {y}) scale(.01)"));
    text.set("font-family", "sans-serif").set("font-size", (100.0 * size).round()).set("fill", INK)
}

/// A few bold letters round a spot.
pub(crate) fn label(centre: Spot, text: &str, size: f32, colour: &str) -> Text {
    let text = caption(centre, text, size).set("text-anchor", "middle").set("dy", ".35em");
    text.set("font-weight", 700).set("fill", colour)
}
