//! Reading and writing one part's numbers in SI units, whichever units its file has them in.

use glam::DVec3;
use tipstall_airframe::Layout;
use tipstall_store::{Revision, Survey, Units};

use crate::{Design, Refusal};

/// As finely as anything is written: finer would only clutter the file.
pub(crate) const FINEST_M: f64 = 0.0001;
const FINEST_DEG: f64 = 0.01;
const FINEST_SHARE: f64 = 0.0001;
/// As a builder measures, each with the direction that it is in the body frame.
pub(crate) const WAYS: [(&str, DVec3); 3] =
    [("aft", DVec3::NEG_X), ("right", DVec3::Y), ("up", DVec3::NEG_Z)];

pub(crate) fn path_of(part: &str) -> [String; 2] {
    ["parts", part].map(str::to_owned)
}

/// The path of a row of one of a part's lists.
pub(crate) fn row(list: &str, index: usize) -> [String; 2] {
    [list.to_owned(), (index + 1).to_string()]
}

/// Every key that one part has or could have.
pub(crate) struct Keys(pub(crate) Survey);

impl Keys {
    pub(crate) fn of(design: &Design, part: &str) -> Result<Self, Refusal> {
        design.index_of(part)?;
        Ok(Self(Layout::survey(design.document(), &[part])?))
    }

    /// The numbers alone of each of `parts`, from one reading of the file.
    pub(crate) fn numbers_of(design: &Design, parts: &[&str]) -> Result<Vec<Self>, Refusal> {
        let mut each: Vec<Self> = parts.iter().map(|_| Self(Survey::default())).collect();
        for number in Layout::survey(design.document(), parts)?.numbers {
            if let Some(index) =
                parts.iter().position(|part| number.table.get(1).is_some_and(|it| it == part))
            {
                each[index].0.numbers.push(number);
            }
        }
        Ok(each)
    }

    /// As written, or else its default, or else zero.
    pub(crate) fn si(&self, within: &[String], stem: &str) -> f64 {
        let number = self.0.numbers.iter().find(|it| it.stem == stem && it.table.get(2..) == Some(within));
        number.and_then(|number| Some(number.value? * number.unit)).unwrap_or_default()
    }

    /// How many rows a list of numbers has.
    pub(crate) fn rows(&self, list: &str) -> usize {
        let numbered = self.0.numbers.iter().filter_map(|number| match number.table.get(2..)? {
            [own, row, ..] if own == list => row.parse().ok(),
            _ => None,
        });
        numbered.max().unwrap_or_default()
    }

    /// The three keys that start with `prefix`, in the body frame.
    pub(crate) fn offset(&self, prefix: &str) -> DVec3 {
        WAYS.into_iter().map(|(stem, way)| way * self.si(&[], &format!("{prefix}{stem}"))).sum()
    }
}

/// Changes to a file, to one table at a time.
#[derive(Default)]
pub(crate) struct Writer {
    pub(crate) revision: Revision,
    table: Vec<String>,
}

impl Writer {
    pub(crate) fn to(part: &str) -> Self {
        Self { table: path_of(part).into(), ..Self::default() }
    }

    /// Goes on to another part.
    pub(crate) fn part(&mut self, part: &str) -> &mut Self {
        self.table = path_of(part).into();
        self
    }

    /// Goes on to a table within the present part.
    pub(crate) fn within(&mut self, path: &[String]) -> &mut Self {
        self.table.splice(2.., path.iter().cloned());
        self
    }

    pub(crate) fn length(&mut self, stem: &str, metres: f64) {
        self.measure(stem, Units::LENGTH, metres, FINEST_M);
    }

    pub(crate) fn angle(&mut self, stem: &str, radians: f64) {
        self.measure(stem, Units::ANGLE, radians, FINEST_DEG.to_radians());
    }

    pub(crate) fn share(&mut self, stem: &str, share: f64) {
        self.measure(stem, Units::SHARE, share, FINEST_SHARE);
    }

    pub(crate) fn measure(&mut self, stem: &str, units: Units, si: f64, finest_si: f64) {
        self.revision.measure(&self.table, stem, units, si, finest_si);
    }

    pub(crate) fn text(&mut self, key: &str, text: Option<&str>) {
        self.revision.text_at(self.path(key), text);
    }

    /// False is written by leaving the key out.
    pub(crate) fn flag(&mut self, key: &str, is_set: bool) {
        if is_set { self.revision.flag_at(self.path(key), true) } else { self.text(key, None) }
    }

    /// Those of the three keys that start with `prefix` which have changed.
    pub(crate) fn offset(&mut self, prefix: &str, before: DVec3, after: DVec3) {
        for (stem, way) in
            WAYS.into_iter().filter(|(_, way)| (after - before).dot(*way).abs() >= FINEST_M / 2.0)
        {
            self.length(&format!("{prefix}{stem}"), after.dot(way));
        }
    }

    fn path(&self, key: &str) -> Vec<String> {
        [&self.table[..], &[key.to_owned()]].concat()
    }
}
