//! What the replay page keeps when it is full.

use super::*;

#[test]
fn a_full_page_keeps_the_text_of_the_lost_game() {
    let frame = |_| Frame {
        played: Default::default(),
        message: String::new(),
        line: None,
        stderr: "x".repeat(2000),
        ms: 0.0,
        fault: None,
        needed: 0,
        best: None,
    };
    let cars = Grid::new(&"ooooooooooooAAoooooooooooooooooooooo".parse().unwrap()).unwrap();
    let mut replay = Replay::default();
    for number in 1..=500 {
        let reason = (number == 500).then(String::new);
        replay.add(Record {
            number,
            board: String::new(),
            verdict: "",
            reason,
            optimal: 0,
            cars: cars.clone(),
            best: None,
            turns: (0..50).map(frame).collect(),
        });
    }
    assert!(replay.text <= MOST_TEXT && replay.games[0].turns[49].stderr == LEFT_OUT);
    assert!(replay.games[499].turns.iter().all(|turn| turn.stderr.len() == 2000));
}
