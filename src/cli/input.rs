//! Text as people save it: UTF-8, or UTF-16 with its BOM, with any line ending.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{ensure, Context};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use crate::text::array::Unwrapped;
use crate::text::input::Remarks;
use crate::text::pack::{longest_record, Pack};
use crate::text::{Input, Notation, Record};

pub(super) const LONGEST_INPUT: usize = 64 << 20;
/// The rest of an overlong record is passed over, but an endless one must end the input.
const LONGEST_SKIP: usize = 256 << 20;

const NOT_TEXT: &str = "is not UTF-8; save the file as UTF-8, or as UTF-16 with a BOM";

/// A named input.
pub struct Source {
    /// What to call it in messages.
    pub name: String,
    reader: Box<dyn Read + Send>,
}

impl Source {
    /// Opens a file, or stdin if the path is missing or `-`.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|&path| !is_stdin(path)) else {
            refuse_own_output("stdin", Handle::stdin())?;
            return Ok(Self { name: "stdin".into(), reader: Box::new(io::stdin()) });
        };
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        refuse_own_output(&name, file.try_clone().and_then(Handle::from_file))?;
        Ok(Self { name, reader: Box::new(file) })
    }

    /// Input that is already in memory.
    pub fn of(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), reader: Box::new(Cursor::new(bytes.into())) }
    }

    /// All the bytes as they are.
    pub(super) fn bytes(self) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut reader = self.reader.take(LONGEST_INPUT as u64 + 1);
        reader.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", self.name))?;
        ensure!(bytes.len() <= LONGEST_INPUT, "{} is over the limit of 64 MiB", self.name);
        Ok(bytes)
    }

    /// Its name, and all its text with `\n` between lines.
    pub fn text(self) -> anyhow::Result<(String, String)> {
        let name = self.name.clone();
        let mut bytes = Vec::new();
        decoder(&self.bytes()?[..]).read_to_end(&mut bytes)?;
        let text = to_text(bytes).with_context(|| format!("cannot read {name}: it {NOT_TEXT}"))?;
        Ok((name, text.replace("\r\n", "\n").replace('\r', "\n")))
    }

    /// The puzzles in it. A JSON array gives a line for each record.
    pub fn pack<'a, G: Notation>(self, reader: &'a G::Reader, remarks: Remarks<'a>) -> Pack<'a, G> {
        let bytes = Unwrapped::new(decoder(self.reader));
        let lines = Lines::new(bytes, G::LONGEST_LINE, Some(longest_record::<G>()));
        Pack::new(reader, Input::new(lines.named(self.name), remarks))
    }

    /// The lines of a file of answers.
    pub(super) fn answers(self) -> Input<'static> {
        let lines = Lines::new(decoder(self.reader), LONGEST_INPUT, None);
        Input::new(lines.named(self.name), Arc::new(|_, _| {}))
    }

    /// The file that an argument names, or the puzzle or record that it is.
    pub(super) fn of_argument<G: Notation>(argument: &Path) -> anyhow::Result<Self> {
        let is_itself = |text| Record::is_meant(text) || G::is_puzzle_itself(text);
        match argument.to_str() {
            Some(text) if !argument.exists() && is_itself(text) => {
                Ok(Self::of("the argument", text))
            }
            _ => Self::open(Some(argument)),
        }
    }
}

/// After `>> file`, a command would read what it writes, without end.
fn refuse_own_output(name: &str, input: io::Result<Handle>) -> anyhow::Result<()> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
    let is_output =
        input.is_ok_and(|input| is_file(&input) && Handle::stdout().ok() == Some(input));
    ensure!(!is_output, "{name} is also where the output goes: send that to another file");
    Ok(())
}

/// Strips a BOM and turns UTF-16 into UTF-8.
fn decoder(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// No text has a zero byte. UTF-16 without its BOM would otherwise pass for UTF-8.
fn to_text(bytes: Vec<u8>) -> Option<String> {
    String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}

struct Lines<R> {
    reader: BufReader<R>,
    longest: usize,
    /// A record over this limit is cut off just past it, so that it can be refused while the input goes on.
    longest_record: Option<usize>,
    has_records: bool,
    number: usize,
    after_cr: bool,
}

impl<R: Read> Lines<R> {
    fn new(reader: R, longest: usize, longest_record: Option<usize>) -> Self {
        let reader = BufReader::new(reader);
        Self { reader, longest, longest_record, has_records: false, number: 0, after_cr: false }
    }

    /// Each line, until the first error, which names the input.
    fn named(self, name: String) -> impl Iterator<Item = io::Result<String>> {
        let mut lines = Some(self);
        std::iter::from_fn(move || {
            let line = lines.as_mut()?.read();
            if !matches!(line, Ok(Some(_))) {
                lines = None;
            }
            line.map_err(|error| io::Error::other(format!("cannot read {name}: {error}")))
                .transpose()
        })
    }

    fn read(&mut self) -> io::Result<Option<String>> {
        if std::mem::take(&mut self.after_cr) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        self.number += 1;
        let mut bytes = Vec::new();
        let mut full_length = 0;
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            bytes.extend(&buffer[..length]);
            full_length += length;
            let complete = end.is_some() || buffer.is_empty();
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + end.is_some() as usize);

            self.has_records |= bytes.iter().take(80).find(|byte| **byte > b' ') == Some(&b'{');
            match self.longest_record.filter(|_| self.has_records) {
                Some(longest) if full_length <= LONGEST_SKIP => bytes.truncate(longest + 1),
                Some(longest) => return Err(self.too_long(longest)),
                None if full_length > self.longest => return Err(self.too_long(self.longest)),
                None => {}
            }
            // A record that is cut off will be refused, and may end in half a character.
            if complete && full_length > bytes.len() {
                return Ok(Some(String::from_utf8_lossy(&bytes).into()));
            }
            if complete {
                let fault = || io::Error::other(format!("line {} {NOT_TEXT}", self.number));
                return to_text(bytes).ok_or_else(fault).map(Some);
            }
        }
    }

    fn too_long(&self, limit: usize) -> io::Error {
        let (shift, unit) = if limit < 1 << 20 { (10, "KiB") } else { (20, "MiB") };
        let number = self.number;
        io::Error::other(format!("line {number} is over the limit of {} {unit}", limit >> shift))
    }
}

/// Whether a path stands for stdin.
pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}
