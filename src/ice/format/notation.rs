//! Ice for the tools that read and write text.

use super::blocks::{Block, Blocks, LONGEST_MAP};
use super::diagram::diagram;
use super::map::{draw_marked, write_like, MapReader};
use super::picture::picture;
use super::rewrite::rewrite;
use super::settings::{self, is_setting, VOCABULARY};
use super::{answer, facts, rules, table};
use crate::ice::model::{Map, Move, Pick, Robot, Target, MOST_ROBOTS};
use crate::text::claim::{Context, Said};
use crate::text::entry::{Format, Paint};
use crate::text::pack::read_one;
use crate::text::picture::Art;
use crate::text::{
    excerpt, is_padding, plural, reading, Entry, Fault, Input, Notation, Vocabulary,
};

impl Notation for Map {
    type Reader = MapReader;
    const NOUN: &str = "map";
    const SPANS_LINES: bool = true;
    const FIELDS: &[&str] = &["map", "facts"];
    const VOCABULARY: Vocabulary = VOCABULARY;
    const LONGEST_LINE: usize = LONGEST_MAP;
    const LONGEST_ANSWER: usize = LONGEST_MAP;
    const FORMATS: &[Format<Self>] = answer::FORMATS;
    const ART: Option<Art<Self>> =
        Some(Art { rulebook: rules::rulebook, diagram, draw_marked, picture });

    fn read(text: &str) -> Result<Self, String> {
        read_one(&MapReader::default(), text).map_err(|fault| fault.to_string())
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        reading::one_move(self, text)
    }

    fn read_claim(&self, text: &str, context: Context) -> Said<Move> {
        reading::in_words(self, text, context)
    }

    fn is_puzzle_itself(argument: &str) -> bool {
        argument.contains('\n')
            || argument.parse::<Self>().is_ok()
            || facts::is_facts(argument) && argument.contains(").")
    }

    fn read_puzzles<'a>(
        reader: &'a MapReader,
        input: Input<'a>,
    ) -> impl Iterator<Item = Entry<Self>> + Send + 'a {
        let mut blocks = Blocks::new(input.clone(), &reader.legend, reader.edge.is_some());
        std::iter::from_fn(move || {
            let block = blocks.next()?;
            let entry = Entry { is_alone: blocks.is_over(), ..entry(reader, &block) };
            if let Ok(map) = &entry.puzzle {
                let doubts = asides(&block).map(|(line, text)| (line, VOCABULARY.doubt(text)));
                let doubts = doubts.chain([(entry.line, doubt_target(reader, &block.text, map))]);
                for (line, doubt) in doubts.filter_map(|(line, doubt)| Some((line, doubt?))) {
                    input.remark(line, &doubt);
                }
            }
            Some(entry)
        })
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn with_setting(text: &str, name: &str, value: &str) -> Option<String> {
        let setting = settings::of_field(name, value, text, table::is_table(text))?;
        Some(format!("{}\n{setting}\n", text.trim_end_matches(['\r', '\n'])))
    }

    fn rewrite(&self, text: &str, next: &Self) -> Option<String> {
        rewrite(text, next)
    }

    fn new_round(&self) -> Self {
        Self { travelled: [0; MOST_ROBOTS], ..self.clone() }
    }

    fn draw(&self, position: &Self, _: Paint) -> String {
        write_like(position, self)
    }

    fn spell(&self, played: Move) -> String {
        Map::spell(self, played)
    }

    fn mover(&self, played: Move) -> String {
        self.name(played.robot)
    }

    fn tell(&self, played: Move) -> String {
        let way = played.direction.word();
        if self.has_helpers() {
            format!("{} {way}", self.name(played.robot))
        } else {
            way.into()
        }
    }

    fn goal_name(&self) -> Option<String> {
        let target = self.targets.iter().find(|target| target.at == self.goal())?;
        target.symbol.map(|_| format!("the {}", target.name()))
    }

    fn unfinished(&self, moves: usize) -> String {
        let who = match self.rules.any_robot {
            true => "no robot has".into(),
            false => self.name(Robot::R) + " has not",
        };
        let how = if self.rules.must_turn { " with a turn on its way" } else { "" };
        let goal = self.goal_name().unwrap_or("G".into());
        format!("does not win: after {}, {who} reached {goal}{how}", plural(moves, "move"))
    }
}

/// The title and the comments of a map, by line.
fn asides(block: &Block) -> impl Iterator<Item = (usize, &str)> {
    let lines = (block.above + 1..).zip(block.text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !is_padding(line) && !is_setting(line));
    let is_aside = |&(index, (_, line)): &(usize, (usize, &str))| {
        let is_title = index == 0 && !facts::is_directive(line) && !line.starts_with('+');
        is_title || line.starts_with('%')
    };
    lines.enumerate().filter(is_aside).map(|(_, aside)| aside)
}

/// What to say if the target that is played is none that the text lists. It may be a slip.
fn doubt_target(reader: &MapReader, text: &str, map: &Map) -> Option<String> {
    // A new target is put after the map's own.
    let (played, listed) = map.targets().split_last().filter(|(last, _)| last.is(&map.target()))?;
    let as_listed = reader.clone().target(Pick::Number(1)).read(text).ok()?;
    if listed.is_empty() || as_listed.targets().len() > listed.len() {
        return None;
    }
    let mut doubt = format!("the target {played} is none of the map's, so it is added");
    let swapped = Target::new(&played.colour, (played.at.1, played.at.0));
    if let Some(meant) = listed.iter().find(|target| target.is(&swapped)) {
        doubt += &format!("; did you mean {meant}? The column comes before the row");
    }
    Some(doubt)
}

fn entry(reader: &MapReader, block @ Block { above, text }: &Block) -> Entry<Map> {
    let start = above + 1 + text.lines().take_while(|line| line.trim().is_empty()).count();
    match reader.read(text) {
        Ok(map) => match asides(block)
            .find(|(_, aside)| settings::asks_for_other_rules(aside, map.rules))
        {
            Some((line, aside)) => {
                let why = format!("{:?} speaks of a rule that is not played: give it as a flag or on a line `rules:`, or take it out", excerpt(aside));
                Entry::new(line, String::new(), Err(Fault::new(why).on(line)))
            }
            None => Entry::new(start, text.trim_matches('\n').to_owned() + "\n", Ok(map)),
        },
        Err(error @ Fault { line: Some(line), .. }) => {
            let row = text.lines().nth(line - 1).unwrap_or("").into();
            Entry::new(above + line, row, Err(error.on(above + line)))
        }
        Err(error) => Entry::new(start, String::new(), Err(error.on(start))),
    }
}
