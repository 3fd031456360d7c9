//! Decides whether a line may be passed over as a title, by one rule for every reader.

use crate::wording::excerpt;

/// The words by which a game's settings are known.
pub struct Vocabulary {
    /// What its settings are called.
    pub(crate) keys: &'static [&'static str],
    /// What only a setting would say.
    pub(crate) values: &'static [&'static str],
    /// The flags that change its rules.
    #[cfg(feature = "formats")]
    pub(crate) flags: &'static [&'static str],
}

/// A line with this key is meant to be obeyed, whatever the game.
const RULES: &str = "rules";

fn is_among(list: &[&str], word: &str) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;\"'|`".contains(c)).filter(|word| !word.is_empty())
}

fn is_fact(line: &str) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(char::is_alphabetic);
    line.split_once('(').is_some_and(|(name, rest)| {
        is_name(name.trim_end()) && rest.contains(',') && rest.ends_with(").")
            || is_name(name) && (rest.contains([',', '.']) || !rest.contains(')'))
    })
}

impl Vocabulary {
    pub(crate) fn is_key(&self, word: &str) -> bool {
        word.eq_ignore_ascii_case(RULES) || is_among(self.keys, word)
    }

    fn is_values(&self, text: &str) -> bool {
        let is_value = |word: &str| is_among(self.values, word) || word.find('=') == Some(1);
        words(text).next().is_some() && words(text).all(is_value)
    }

    /// Whether a line has a setting's name, or a setting's value under any name.
    fn is_setting(&self, line: &str) -> bool {
        // As in `exit left`, with no sign between the two.
        let key = words(line).next().filter(|word| self.is_key(word));
        if key.and_then(|key| line.split_once(key)).is_some_and(|(_, rest)| self.is_values(rest)) {
            return true;
        }
        let Some((key, value)) = line.split_once([':', '=']) else { return false };
        match words(key).collect::<Vec<_>>()[..] {
            [key] => self.is_key(key) || self.is_values(value),
            _ => false,
        }
    }

    /// Why a line must not be passed over, if it was surely meant to be obeyed.
    pub(crate) fn refusal(&self, line: &str) -> Option<String> {
        let line = line.trim();
        let kind = if line.contains("\":") {
            "a record that has lost its `{`"
        } else if self.is_setting(line) {
            "a setting that cannot be obeyed here"
        } else if is_fact(line) {
            "a fact that cannot be read here"
        } else {
            return None;
        };
        Some(format!("{:?} is no title: it looks like {kind}", excerpt(line)))
    }

    /// Whether a title or a comment holds a setting or a flag, which it may have been meant to give.
    #[cfg(feature = "formats")]
    pub(crate) fn is_mentioned(&self, line: &str) -> bool {
        self.is_setting(line.trim_start_matches([' ', '#', '/', '%']))
            || words(line).any(|word| self.flags.contains(&word))
    }

    /// What to say of some text that is passed over, if it has an assignment that is no setting of ours.
    #[cfg(feature = "formats")]
    pub(crate) fn doubt(&self, line: &str) -> Option<String> {
        // `moves=12` only describes a puzzle.
        let is_assignment = |(before, after): (&str, &str)| {
            before.trim_end().ends_with(char::is_alphabetic)
                && after.trim_start().starts_with(char::is_alphabetic)
        };
        if !line.split('=').zip(line.split('=').skip(1)).any(is_assignment) {
            return None;
        }
        Some(format!("ignored {:?}, which is no setting of ours", excerpt(line.trim())))
    }

    /// Whether any of these fields is a setting that has gone wrong, as in `exit left` or `exti=left`.
    #[cfg(feature = "formats")]
    pub(crate) fn has_setting(&self, fields: &[&str]) -> bool {
        (1..=3).any(|count| fields.windows(count).any(|some| self.is_setting(&some.join(" "))))
    }
}
