//! Sending a guest no file twice. A club's welcome changes whenever a pilot comes or goes.

use crate::Welcome;

/// What may be sent as a repeat, which bounds what a false one costs.
const LONGEST_BYTES: usize = 512 * 1024;
const MOST_REPEATS: usize = 600;

impl Welcome {
    /// This, without the text of any file that is in `before`, or earlier in itself.
    #[must_use]
    pub fn abridged(&self, before: &Self) -> Self {
        let (mut short, mut known) = (self.clone(), Vec::from_iter(before.texts()));
        for (index, text) in self.texts().enumerate() {
            let same = known.iter().position(|it| *it == text).filter(|_| text.len() <= LONGEST_BYTES);
            if let Some(same) = same.filter(|_| short.repeats.len() < MOST_REPEATS) {
                short.text_mut(index).into_iter().for_each(String::clear);
                short.repeats.push((index, same));
            }
            known.push(text);
        }
        short
    }

    /// Undoes that, given the same welcome `before`.
    pub fn restore(&mut self, before: &Self) {
        for (index, same) in std::mem::take(&mut self.repeats).into_iter().take(MOST_REPEATS) {
            let text = before
                .texts()
                .chain(self.texts())
                .nth(same)
                .filter(|text| text.len() <= LONGEST_BYTES)
                .cloned();
            self.text_mut(index).into_iter().zip(text).for_each(|(empty, text)| *empty = text);
        }
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.field].into_iter().chain(&self.aircraft).map(|file| &file.text)
    }

    fn text_mut(&mut self, index: usize) -> Option<&mut String> {
        [&mut self.field].into_iter().chain(&mut self.aircraft).nth(index).map(|file| &mut file.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::NamedText;

    #[test]
    fn only_what_is_new_is_sent_and_only_once() {
        let file = |text: &str| NamedText { name: "any".to_owned(), text: text.to_owned() };
        let welcome = |all: &[&str]| Welcome {
            field: file("club"),
            aircraft: all.iter().copied().map(file).collect(),
            ..Welcome::default()
        };
        let (before, now) = (welcome(&["trainer", "sport"]), welcome(&["sport", "wing", "trainer", "wing"]));
        let mut sent = now.abridged(&before);
        assert_eq!(Vec::from_iter(sent.texts()), ["", "", "wing", "", ""]);
        sent.restore(&before);
        assert_eq!(sent, now);
    }
}
