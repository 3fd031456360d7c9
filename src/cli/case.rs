//! Settles what `check` judges in each pair: which field, and against which puzzle.

use std::io;

use super::pairing::Answer;
use super::terminal::note;
use crate::text::pack::{puzzle_of, read_one};
use crate::text::{Entry, Fault, Notation, Record};

/// What is to be judged.
pub(super) enum Case {
    /// This field of the entry's record.
    Field(String),
    /// All of the input with this name.
    Text { name: String, text: String },
    /// A record that cannot be read, or a puzzle that has no answer beside it.
    Damaged(Fault),
}

/// What holds for a whole run.
pub(super) struct Clerk<'a, G: Notation> {
    reader: &'a G::Reader,
    /// The field of `--field`.
    asked: Option<&'a str>,
    /// Without that, the field of the first record that has an answer.
    picked: Option<&'static str>,
    has_remarked: bool,
}

impl<'a, G: Notation> Clerk<'a, G> {
    pub fn new(reader: &'a G::Reader, asked: Option<&'a str>) -> Self {
        Self { reader, asked, picked: None, has_remarked: false }
    }

    /// Joins an answer's record to its entry's. If the record cannot be judged, the entry gets the fault.
    ///
    /// # Errors
    ///
    /// If the whole run must stop, since its verdicts would be about the wrong field or puzzle.
    pub fn prepare(&mut self, entry: &mut Entry<G>, answer: Answer) -> io::Result<Case> {
        let own = match answer {
            Answer::Text { name, text } => return Ok(Case::Text { name, text }),
            Answer::Record(Err(fault)) => return Ok(Case::Damaged(fault)),
            Answer::Record(Ok(record)) => Some(record),
            Answer::Own => None,
        };
        let (Ok(_), Some(record)) = (&entry.puzzle, own.as_ref().or(entry.record.as_ref())) else {
            entry.record.get_or_insert_default().extend(own.unwrap_or_default());
            return Ok(Case::Damaged(Fault::new("there is no answer")));
        };
        let field = self.field(record, entry.line)?;
        if let Some(record) = own {
            self.join(entry, record)?;
        } else if field.as_deref() == Ok("moves") {
            self.use_labels_of_moves(entry);
        }
        Ok(field.map_or_else(
            |fault| {
                entry.puzzle = Err(fault.clone().on(entry.line));
                Case::Damaged(fault)
            },
            Case::Field,
        ))
    }

    /// The run's field, or why this record cannot be judged by it.
    fn field(&mut self, record: &Record, line: usize) -> io::Result<Result<String, Fault>> {
        let lacks = |field| Err(format!("the record has no `{field}`").into());
        if let Some(field) = self.asked {
            return Ok(if record.get(field).is_some() { Ok(field.into()) } else { lacks(field) });
        }
        Ok(match (record.answer_field(), self.picked) {
            (Err(fault), None) => return Err(io::Error::other(fault.on(line))),
            (Err(fault), Some(_)) => Err(fault),
            (Ok(None), picked) => lacks(picked.unwrap_or("answer` or `moves")),
            (Ok(Some(own)), None) => {
                note(format_args!("note: judging the field `{own}`; --field names another"));
                self.picked = Some(own);
                Ok(own.into())
            }
            (Ok(Some(own)), Some(picked)) if own == picked => Ok(own.into()),
            (Ok(Some(own)), Some(picked)) => Err(format!(
                "this record's answer is in `{own}`, but the run judges `{picked}`: name one with --field"
            ).into()),
        })
    }

    /// Takes on the record of an answer that came apart from its puzzle.
    fn join(&mut self, entry: &mut Entry<G>, record: Record) -> io::Result<()> {
        if let Ok(game) = &mut entry.puzzle {
            if !self.is_about(game, &record) {
                let (noun, line) = (G::NOUN, entry.line);
                let fault = format!("the answer to the {noun} on line {line} holds another {noun}: are the two inputs in the same order?");
                return Err(io::Error::other(fault));
            }
            match game.obey(self.reader, &record) {
                Ok(Some(remark)) if !self.has_remarked => {
                    note(format_args!("note: {remark}"));
                    self.has_remarked = true;
                }
                Ok(_) => {}
                Err(fault) => entry.puzzle = Err(fault.on(entry.line)),
            }
        }
        entry.record.get_or_insert_default().extend(record);
        Ok(())
    }

    /// Whether a record holds this puzzle, or none.
    fn is_about(&self, game: &G, record: &Record) -> bool {
        let own = record.text(G::LABELLED).map(|text| Ok(text.into_owned()));
        let Some(own) = own.or_else(|| puzzle_of::<G>(record)) else { return true };
        let Ok(text) = own else { return false };
        // `prompt` writes a puzzle so that it needs none of the flags that the pack may need.
        [self.reader, &G::Reader::default()].into_iter().any(|reader| {
            read_one::<G>(reader, &text).is_ok_and(|other| other.write() == game.write())
        })
    }

    /// Where `solve` has renamed a puzzle's pieces, its `moves` still have the input's names.
    fn use_labels_of_moves(&self, entry: &mut Entry<G>) {
        let Some(record) = &entry.record else { return };
        let Some(text) = record.text(G::LABELLED) else { return };
        let read = read_one::<G>(self.reader, &text);
        entry.puzzle = read.and_then(|mut game| game.obey(self.reader, record).map(|_| game));
    }
}
