//! Tells which vehicle of a drawn board is the red car.
//!
//! Three things point to it, and the first that a board has decides:
//!
//! 1. In a line, the label `A`, if that car lies where a red car can.
//! 2. At 6x6, the third row. Of several cars there, it is the one with a red car's label.
//! 3. The label alone.
//!
//! Where a label points to one vehicle and the row to another, the board is refused.

use crate::rush::model::{Axis, Layout, Vehicle, RED_ROW};
use crate::text::Fault;

/// What people call the red car, the likeliest first. Where cars are numbers, it is `1`.
const RED_LABELS: [&str; 5] = ["X", "R", "r", "A", "1"];

/// The red car's label, and whether we should say that we took it for that.
pub(super) fn find(
    vehicles: &[Vehicle],
    layout: Layout,
    is_line: bool,
) -> Result<(String, bool), Fault> {
    let called = |label: &str| vehicles.iter().find(|vehicle| vehicle.label == label);
    let faces_exit = |vehicle: &Vehicle| vehicle.axis == layout.exit.to_axis();
    let is_classic = layout == Layout::CLASSIC;
    let is_on_row =
        |vehicle: &&Vehicle| is_classic && (vehicle.axis, vehicle.y) == (Axis::Horizontal, RED_ROW);
    let on_row = Vec::from_iter(vehicles.iter().filter(is_on_row));
    let labelled_on_row =
        Vec::from_iter(on_row.iter().filter(|vehicle| RED_LABELS.contains(&&*vehicle.label)));
    // A letter that does not follow on from the one before it was chosen for its meaning.
    let is_chosen = |vehicle: &&Vehicle| {
        called(&char::from(vehicle.label.as_bytes()[0] - 1).to_string()).is_none()
    };
    let chosen = RED_LABELS[..3].iter().filter_map(|label| called(label)).find(is_chosen);

    if let (true, Some(a)) = (is_line, called("A")) {
        if is_on_row(&a) || faces_exit(a) && labelled_on_row.is_empty() {
            let is_in_doubt = !is_on_row(&a) && (is_classic || chosen.is_some());
            return Ok(("A".into(), is_in_doubt));
        }
    }
    if let [red] = labelled_on_row[..] {
        return Ok((red.label.clone(), is_line || red.label == "1"));
    }
    let by_row = if is_line { &[] } else { &on_row[..] };
    let red = match (by_row, chosen) {
        ([_, _, ..], _) => {
            return Err(fault("it is unclear which car along the third row is the red car"))
        }
        ([other], Some(red)) if faces_exit(red) => {
            return Err(fault(&format!(
                "{} has a red car's label, but {} is on its row",
                red.label, other.label
            )))
        }
        (_, Some(red)) | (&[red], None) => red,
        ([], None) => {
            let red = ["X", "A", "1"].into_iter().find_map(called);
            red.ok_or_else(|| fault("the red car is missing: no vehicle is called A, X or R"))?
        }
    };
    if !faces_exit(red) {
        let axis = if red.axis == Axis::Vertical { "vertical" } else { "horizontal" };
        let why = format!("{} is {axis}, and cannot go {} to the exit", red.label, layout.exit);
        return Err(fault(&format!(
            "{why}: are rows and columns swapped? If not, exit=SIDE moves the exit"
        )));
    }
    Ok((red.label.clone(), true))
}

fn fault(why: &str) -> Fault {
    format!("{why}; red=LABEL names the red car").into()
}
