//! The bot when its time runs out.

use super::*;

#[test]
fn out_of_time_it_still_plays_a_legal_step() {
    let board = crate::rush::Board::from_line("ooBBCoooDDCEooAACEFGHHooFGIJKKooIJLL").unwrap();
    let lines = board.vehicles().iter().enumerate().map(|(id, v)| {
        format!("{id} {} {} {} {}\n", v.x, v.y, v.length, ["H", "V"][v.axis as usize])
    });
    let text = format!("{}\n{}", board.vehicles().len(), lines.collect::<String>());
    let mut input = Input { reader: text.as_bytes(), line: 0 };
    let mut output = Vec::new();
    assert!(play(&mut input, &mut output, Duration::ZERO).is_ok());
    // Vehicle 1 is B, with two free cells to its left.
    assert_eq!(String::from_utf8(output).unwrap(), "1 LEFT still thinking\n");
}
