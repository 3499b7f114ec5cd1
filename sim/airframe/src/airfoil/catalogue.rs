//! The sections that one aircraft file can name.

use tipstall_store::{Document, Table, Units};

use super::{Airfoil, Outline, THICKNESS, USUAL_CAMBER_AT};

const MOST_AIRFOILS: usize = 64;

/// Those under `[airfoils]`, and those of the coordinate files that have been named so far.
pub(crate) struct Catalogue<'a> {
    document: &'a Document,
    known: Vec<(String, Airfoil)>,
    /// The name and coordinates of each that came from another file.
    fetched: Vec<(String, String)>,
    /// Of all that is under `[airfoils]`.
    pub(crate) fingerprint: u64,
}

impl<'a> Catalogue<'a> {
    pub(crate) fn read(document: &'a Document, top: &mut Table<'_>) -> Self {
        let mut catalogue = Self { document, known: Vec::new(), fetched: Vec::new(), fingerprint: 0 };
        let Some(mut airfoils) = top.table("airfoils").or(None) else { return catalogue };
        catalogue.fingerprint = airfoils.fingerprint_of_the_rest();
        let names = airfoils.keys();
        if names.len() > MOST_AIRFOILS {
            top.reject("airfoils", format!("there are {} airfoils", names.len()), too_many());
            airfoils.ignore_the_rest();
            return catalogue;
        }
        for name in names {
            let Some(mut entry) = airfoils.table(&name).required() else { continue };
            let airfoil = entry.parsed("coordinates", |text| Outline::parse(text)?.airfoil()).required();
            catalogue.known.push((name, airfoil));
        }
        catalogue
    }

    /// The section that the `airfoil` and `thickness` keys after `prefix` give. Without the first
    /// it has the shape of `inherited`; if there is nothing to inherit, the key is required.
    pub(crate) fn section(
        &mut self,
        table: &mut Table<'_>,
        prefix: &str,
        inherited: Option<Airfoil>,
    ) -> Airfoil {
        let key = format!("{prefix}airfoil");
        let airfoil = if table.holds_table(&key) {
            table.table(&key).required().map(|mut values| from_values(&mut values)).unwrap_or_default()
        } else {
            let entry = table.parsed_as_written(&key, |name| self.find(name));
            match inherited {
                Some(inherited) => entry.or(inherited),
                None => entry.required(),
            }
        };
        let thickness = table.measure(&format!("{prefix}thickness"), Units::SHARE, THICKNESS).optional();
        thickness.map_or(airfoil, |thickness| airfoil.with_thickness(thickness))
    }

    /// The aircraft file with every coordinate file that it names written into it.
    pub(crate) fn self_contained_text(&self) -> String {
        self.document.text_with("airfoils", "coordinates", &self.fetched)
    }

    fn find(&mut self, name: &str) -> Result<Airfoil, String> {
        let key = name.to_lowercase();
        if let Some((_, airfoil)) = self.known.iter().find(|(known, _)| *known == key) {
            return Ok(*airfoil);
        }
        if !names_a_file(name) {
            let own: String = self.known.iter().map(|(known, _)| format!(", {known:?}")).collect();
            let own =
                own.strip_prefix(',').map(|own| format!("; this file also has{own}")).unwrap_or_default();
            return Airfoil::named(name).map_err(|remedy| remedy + &own);
        }
        if self.known.len() == MOST_AIRFOILS {
            return Err(too_many());
        }
        let file = self.document.beside(name).map_err(|fault| fault.to_string())?;
        let blame = |fault| format!("{} is not an airfoil: {fault}", file.name());
        let outline = Outline::parse(file.text()).map_err(blame)?;
        let airfoil = outline.airfoil().map_err(blame)?;
        self.fetched.push((key.clone(), outline.to_string()));
        self.known.push((key, airfoil));
        Ok(airfoil)
    }
}

pub(super) fn names_a_file(name: &str) -> bool {
    [".dat", ".txt", ".cor", ".csv"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

fn from_values(table: &mut Table<'_>) -> Airfoil {
    Airfoil::four_digit(
        table.measure("thickness", Units::SHARE, THICKNESS).required(),
        table.measure("camber", Units::SHARE, -0.15..=0.15).or(0.0),
        table.measure("camber_at", Units::SHARE, 0.1..=0.9).or(USUAL_CAMBER_AT),
        table.measure("reflex", Units::SHARE, 0.0..=0.1).or(0.0),
    )
}

fn too_many() -> String {
    format!("use at most {MOST_AIRFOILS} sets of coordinates in one aircraft")
}
