//! The lines of an AVL or mass file, and the numbers on them.

use std::iter::Peekable;
use std::vec;

use tipstall_store::Document;

use crate::ImportError;

/// No length, angle or mass in any unit comes near this, and products of such stay finite.
const LARGEST_NUMBER: f64 = 1e15;
const LONGEST_QUOTE: usize = 60;

/// The lines that are not blank or comments.
pub(super) struct Lines<'a> {
    rest: Peekable<vec::IntoIter<Line<'a>>>,
    file: &'a str,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) comment: &'a str,
    file: &'a str,
    number: usize,
    decimal_commas: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn of(document: &'a Document) -> Self {
        let file = document.name();
        let line = |(index, whole): (usize, &'a str)| {
            let (text, comment) = whole.split_once(['#', '!', '|']).unwrap_or((whole, ""));
            let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter.is_control());
            Line { text, comment, file, number: index + 1, decimal_commas: false }
        };
        let mut lines: Vec<Line<'a>> =
            document.text().lines().enumerate().map(line).filter(|line| !line.text.is_empty()).collect();
        // Commas part numbers, unless no number has a point and none runs on to a second comma.
        let mut words = lines.iter().flat_map(|line| line.text.split([' ', '\t', ';']));
        let is_list = |word: &str| word.split(',').count() > 2 || word.ends_with(',');
        let decimal_commas = !words.any(|word| {
            word.split(',').next().and_then(number).is_some() && (word.contains('.') || is_list(word))
        });
        lines.iter_mut().for_each(|line| line.decimal_commas = decimal_commas);
        Self { rest: lines.into_iter().peekable(), file }
    }

    /// The next line, which must be there to give `what`.
    pub(super) fn expect(&mut self, what: &str) -> Result<Line<'a>, ImportError> {
        let fault = || format!("{} ends before {what}: check that it is a whole AVL file", self.file);
        self.rest.next().ok_or_else(|| ImportError::Refused(fault()))
    }

    /// The `N` numbers, called `what`, that the next line must start with.
    pub(super) fn numbers<const N: usize>(&mut self, what: &str) -> Result<[f64; N], ImportError> {
        self.expect(what)?.first(what)
    }

    /// The next line, if it starts with a number.
    pub(super) fn next_if_numeric(&mut self) -> Option<Line<'a>> {
        self.rest.next_if(|line| !line.numbers().is_empty())
    }

    /// How many numbers each of the next lines starts with.
    pub(super) fn counts(&self) -> impl Iterator<Item = usize> {
        self.rest.clone().map(|line| line.numbers().len())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        self.rest.next()
    }
}

impl<'a> Line<'a> {
    /// The numbers that it starts with.
    pub(super) fn numbers(&self) -> Vec<f64> {
        let text = self.text.replace(',', if self.decimal_commas { "." } else { " " }).replace(';', " ");
        text.split_whitespace().map_while(number).collect()
    }

    pub(super) fn first<const N: usize>(&self, what: &str) -> Result<[f64; N], ImportError> {
        let remedy = if N == 1 { "a number".to_owned() } else { format!("{N} numbers") };
        let refuse = || self.refuse(format!("`{}` is not {what}: write {remedy} here", self.quoted()));
        self.numbers().first_chunk().copied().ok_or_else(refuse)
    }

    /// What comes before the first of `marks`, and the line from after it.
    pub(super) fn split(&self, marks: &[char]) -> (&'a str, Self) {
        let (word, text) = self.text.split_once(marks).unwrap_or((self.text, ""));
        (word.trim(), Self { text: text.trim(), ..*self })
    }

    /// Its start, fit to be shown on a terminal.
    pub(super) fn quoted(&self) -> String {
        self.text.chars().take(LONGEST_QUOTE).map(|it| if it.is_control() { ' ' } else { it }).collect()
    }

    pub(super) fn place(&self) -> String {
        format!("{}:{}", self.file, self.number)
    }

    pub(super) fn refuse(&self, fault: impl std::fmt::Display) -> ImportError {
        ImportError::Refused(format!("{}: {fault}", self.place()))
    }
}

fn number(word: &str) -> Option<f64> {
    let plain = word.replace(['d', 'D'], "e").replace('−', "-");
    plain.parse().ok().filter(|number: &f64| number.abs() < LARGEST_NUMBER)
}
