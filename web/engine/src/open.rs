//! Opens what a player has pasted: one puzzle or a pack, of either game.

use std::sync::{mpsc, Arc};

use black_ice::ice::{Map, Pick};
use black_ice::rush::Challenge;
use black_ice::text::pack::Pack;
use black_ice::text::{Fault, FaultKind, Input, Notation};
use serde::Serialize;

use crate::game::{GameName, Reading, Result};
use crate::ice_scene::check_size;
use crate::{ice, rush};

const MOST_LEVELS: usize = 500;
const MOST_REMARKS: usize = 5;

/// Puzzles in our own notation, and what their reader guessed or left out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    game: GameName,
    texts: Vec<String>,
    remarks: Vec<String>,
}

/// If the text is of neither game, the message is that of the one that is `expected`.
pub fn open(expected: GameName, text: &str, reading: &Reading) -> Result<Opened> {
    // As the commands do, this takes any line ending, and a BOM.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let read_maps = |target: Option<Pick>| {
        read(GameName::Ice, &text, &ice::reader(reading)?.target(target), |map: &Map| {
            check_size(map.width(), map.height(), map.boxes().count()).map(|()| ice::write(map))
        })
    };
    let read_boards = || {
        read(GameName::Rush, &text, &rush::reader(reading)?, |game: &Challenge| {
            Ok(rush::write(&game.board))
        })
    };
    // Ice goes first: its one `R` could be no vehicle, but a board's reader passes over much.
    let mut as_ice = read_maps(None);
    let fault = as_ice.as_ref().err().and_then(|error| error.downcast_ref::<Fault>());
    if fault.is_some_and(|fault| fault.kind == FaultKind::Target) {
        as_ice = read_maps(Some(Pick::Number(1)));
    }
    as_ice.or_else(|as_ice| {
        read_boards().map_err(|as_rush| match expected {
            GameName::Rush => format!("not a Rush Hour board: {as_rush}").into(),
            GameName::Ice => format!("not an ice map: {as_ice}").into(),
        })
    })
}

/// `write` gives a puzzle in our own notation, unless it is too large to draw.
fn read<G: Notation>(
    game: GameName,
    text: &str,
    reader: &G::Reader,
    write: fn(&G) -> Result<String>,
) -> Result<Opened> {
    let mut texts = Vec::new();
    let mut faults = Vec::new();
    let (sender, heard) = mpsc::channel();
    let remarks = Arc::new(move |line, text: &str| _ = sender.send(format!("line {line}: {text}")));
    for entry in Pack::new(reader, Input::new(text.lines().map(|line| Ok(line.into())), remarks)) {
        let entry = entry?;
        if texts.len() == MOST_LEVELS {
            let rest =
                format!("all from line {} on: a pack has up to {MOST_LEVELS} levels", entry.line);
            faults.insert(0, Fault::new(rest));
            break;
        }
        match entry.puzzle {
            Ok(puzzle) => texts.push(write(&puzzle)?),
            Err(mut fault) if fault.kind == FaultKind::BadJson => {
                fault.message = "the text is cut short, or damaged".into();
                faults.push(fault);
            }
            Err(fault) => faults.push(fault),
        }
    }
    if texts.is_empty() {
        let empty = || Fault::new(format!("the text holds no {}", G::NOUN));
        return Err(faults.into_iter().next().unwrap_or_else(empty).into());
    }
    let left_out = faults.iter().map(|fault| format!("Left out {fault}"));
    let mut remarks = Vec::from_iter(left_out.chain(heard.try_iter()));
    if let more @ 1.. = remarks.len().saturating_sub(MOST_REMARKS) {
        remarks.splice(MOST_REMARKS.., [format!("And {more} more.")]);
    }
    Ok(Opened { game, texts, remarks: remarks.iter().map(|it| for_players(it)).collect() })
}

/// A message of the library's, with the label of the page's field for each flag that it speaks of.
pub fn for_players(message: &str) -> String {
    const NAMES: [(&str, &str); 3] =
        [("--edge", "“Map edge”"), ("--legend", "“Map letters”"), ("--size", "“Board size”")];
    NAMES.iter().fold(message.to_owned(), |text, (flag, name)| text.replace(flag, name))
}
