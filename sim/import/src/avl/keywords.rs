//! The keywords that follow a geometry file's header.

use std::f64::consts::PI;

use glam::DVec3;
use tipstall_airframe::Outline;
use tipstall_store::{Document, FindError};

use super::lines::{Line, Lines};
use super::{Body, Hinge, Model, Section, Shape, Surface};
use crate::ImportError;

const MOST_SURFACES_AND_BODIES: usize = 40;
const MOST_SECTIONS: usize = 200;
const MOST_CONTROLS_A_SECTION: usize = 20;
const BODY_STATIONS: u32 = 20;

/// Each keyword, how many lines follow it, and what happens in its place.
const UNMODELLED: [(&str, usize, &str); 7] = [
    ("NOWAKE", 0, "the surface lifts and sheds a wake like any other"),
    ("NOALBE", 0, "the surface moves with the aircraft like any other"),
    ("NOLOAD", 0, "the surface's loads are counted like any other's"),
    ("CLAF", 1, "lift slope comes from the section's shape"),
    ("CDCL", 1, "profile drag comes from the section's shape"),
    ("DESIGN", 1, "every design variable is zero"),
    ("CORE", 1, "vortex cores follow from the geometry"),
];

/// A SURFACE or a BODY, as far as it has been read.
struct Block {
    surface: Surface,
    is_body: bool,
    outline: Option<Outline>,
    scale: DVec3,
    shift: DVec3,
    angle_rad: f64,
}

struct Reader<'a> {
    file: &'a Document,
    lines: Lines<'a>,
    model: &'a mut Model,
    blocks: Vec<Block>,
    /// Each warning, with the first line that earned it.
    notes: Vec<(String, Line<'a>)>,
}

/// Adds the surfaces and bodies in `lines` to `model`.
pub(super) fn read<'a>(
    file: &'a Document,
    lines: Lines<'a>,
    model: &'a mut Model,
    warnings: &mut Vec<String>,
) -> Result<(), ImportError> {
    let mut reader = Reader { file, lines, model, blocks: Vec::new(), notes: Vec::new() };
    while let Some(line) = reader.lines.next() {
        reader.keyword(line)?;
    }
    warnings.extend(reader.notes.iter().map(|(note, line)| format!("{}: {note}", line.place())));
    for block in reader.blocks {
        block.finish(reader.model, warnings);
    }
    Ok(())
}

impl<'a> Reader<'a> {
    fn keyword(&mut self, line: Line<'a>) -> Result<(), ImportError> {
        let (word, rest) = line.split(&[' ', '\t']);
        let keyword = word.chars().take(4).collect::<String>().to_uppercase();
        match keyword.as_str() {
            "SURF" | "BODY" => self.start(line, keyword == "BODY")?,
            // Which surfaces touch is found from their geometry.
            "COMP" | "INDE" => _ = self.lines.next_if_numeric(),
            "YDUP" => {
                self.block(line)?.surface.mirror_at = Some(self.lines.numbers::<1>("the mirror's y")?[0])
            }
            "SCAL" => self.block(line)?.scale = self.lines.numbers("the x, y and z scales")?.into(),
            "TRAN" => self.block(line)?.shift = self.lines.numbers("the x, y and z offsets")?.into(),
            "ANGL" | "AINC" => {
                self.block(line)?.angle_rad = self.lines.numbers::<1>("an angle")?[0].to_radians()
            }
            "SECT" => self.add_section(line)?,
            "CONT" => self.add_hinge(line)?,
            "BFIL" => self.block(line)?.outline = self.body_outline()?,
            "NACA" | "AIRF" | "AFIL" => {
                if matches!(rest.numbers()[..], [from, to, ..] if (from, to) != (0.0, 1.0)) {
                    self.note(
                        line,
                        format!("the chord range of {keyword} is not modelled: all of it is used"),
                    );
                }
                self.section(line)?.shape = self.shape(&keyword, line)?;
            }
            "END" | "EOF" => self.lines.by_ref().for_each(drop),
            _ => self.pass_over(&keyword, line),
        }
        Ok(())
    }

    fn start(&mut self, line: Line<'a>, is_body: bool) -> Result<(), ImportError> {
        if self.blocks.len() == MOST_SURFACES_AND_BODIES {
            let fault = format!("this is past the limit of {MOST_SURFACES_AND_BODIES} surfaces and bodies");
            return Err(line.refuse(format!("{fault}: leave some out")));
        }
        let name = self.lines.expect("the name of a surface or body")?.quoted();
        // The lattice is ours to choose.
        self.lines.next_if_numeric();
        let surface = Surface { name, place: line.place(), mirror_at: None, sections: Vec::new() };
        let (scale, shift) = (DVec3::ONE, DVec3::ZERO);
        self.blocks.push(Block { surface, is_body, outline: None, scale, shift, angle_rad: 0.0 });
        Ok(())
    }

    fn add_section(&mut self, line: Line<'a>) -> Result<(), ImportError> {
        let [x, y, z, chord, incidence] = self.lines.numbers("Xle, Yle, Zle, chord and incidence")?;
        let Block { surface, is_body, .. } = self.block(line)?;
        if *is_body {
            return Err(line.refuse("a BODY has no SECTION: put this under a SURFACE"));
        }
        if surface.sections.len() == MOST_SECTIONS {
            return Err(line.refuse(format!("this is past the limit of {MOST_SECTIONS} sections: use fewer")));
        }
        let (leading_edge, incidence_rad) = (DVec3::new(x, y, z), incidence.to_radians());
        let shape = Shape::flat_plate();
        surface.sections.push(Section { leading_edge, chord, incidence_rad, shape, hinges: Vec::new() });
        Ok(())
    }

    fn add_hinge(&mut self, line: Line<'a>) -> Result<(), ImportError> {
        let (control, data) = self.lines.expect("a control's name")?.split(&[' ', '\t']);
        let [gain, at] = data.first("the control's gain and Xhinge")?;
        let numbers = data.numbers();
        let axis = numbers.get(2..5).map_or(DVec3::ZERO, DVec3::from_slice);
        let mirror_sign = numbers.get(5).copied().unwrap_or(1.0);
        let control = control.trim_end_matches(',').replace(char::is_control, "");
        if at < 0.0 {
            self.note(
                line,
                format!("CONTROL `{control}` is on a leading edge, which is not modelled: it is fixed"),
            );
            return Ok(());
        }
        let hinges = &mut self.section(line)?.hinges;
        if hinges.len() == MOST_CONTROLS_A_SECTION {
            let fault = format!("this is past the limit of {MOST_CONTROLS_A_SECTION} controls to a section");
            return Err(line.refuse(format!("{fault}: use fewer")));
        }
        hinges.push(Hinge { control, gain, at, axis, mirror_sign });
        Ok(())
    }

    fn shape(&mut self, keyword: &str, line: Line<'a>) -> Result<Shape, ImportError> {
        if keyword == "NACA" {
            let [number] = self.lines.numbers("a NACA section's digits")?;
            return Shape::naca(number)
                .map_err(|remedy| line.refuse(format!("NACA {number} is unknown: {remedy}")));
        }
        let (name, coordinates) = if keyword == "AIRF" {
            let rows = std::iter::from_fn(|| self.lines.next_if_numeric());
            ("AIRFOIL".to_owned(), rows.map(|row| format!("{}\n", row.text)).collect())
        } else if let Some(file) = self.named_file("the section is a flat plate")? {
            (file.name().to_owned(), file.text().to_owned())
        } else {
            return Ok(Shape::flat_plate());
        };
        let stem = std::path::Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
        let shape = self.model.airfoils.add(&stem, &coordinates);
        shape.map_err(|fault| line.refuse(format!("{name} is not an airfoil: {fault}")))
    }

    fn body_outline(&mut self) -> Result<Option<Outline>, ImportError> {
        let Some(file) = self.named_file("its body has no shape")? else { return Ok(None) };
        let refuse =
            |fault| ImportError::Refused(format!("{} is not a body's side view: {fault}", file.name()));
        Outline::parse(file.text()).map(Some).map_err(refuse)
    }

    /// The file that the next line names. AVL carries on without one that is missing.
    fn named_file(&mut self, otherwise: &str) -> Result<Option<Document>, ImportError> {
        let line = self.lines.expect("a file's name")?;
        let quoted = line.text.strip_prefix(['"', '\'']).and_then(|rest| rest.split(['"', '\'']).next());
        let first_word = line.split(&[' ', '\t']).0;
        for name in [quoted.unwrap_or(line.text), first_word] {
            match self.file.beside(name) {
                Err(FindError::NotBeside { .. }) => {}
                found => return Ok(Some(found?)),
            }
        }
        self.note(line, format!("there is no `{}` beside this file, so {otherwise}", line.quoted()));
        Ok(None)
    }

    fn pass_over(&mut self, keyword: &str, line: Line<'a>) {
        if let Some((name, lines, instead)) = UNMODELLED.iter().find(|known| known.0[..4] == *keyword) {
            self.note(line, format!("{name} is not modelled: {instead}"));
            self.lines.by_ref().take(*lines).for_each(drop);
        } else {
            if line.text.contains(char::is_alphanumeric) {
                self.note(line, format!("`{}` is not a known keyword, and is passed over", line.quoted()));
            }
            while self.lines.next_if_numeric().is_some() {}
        }
    }

    fn note(&mut self, line: Line<'a>, note: String) {
        if self.notes.iter().all(|(known, _)| *known != note) {
            self.notes.push((note, line));
        }
    }

    fn block(&mut self, line: Line<'_>) -> Result<&mut Block, ImportError> {
        let fault =
            || line.refuse(format!("`{}` belongs to nothing: put it under a SURFACE or BODY", line.quoted()));
        self.blocks.last_mut().ok_or_else(fault)
    }

    fn section(&mut self, line: Line<'_>) -> Result<&mut Section, ImportError> {
        let fault = || line.refuse(format!("`{}` belongs to nothing: put it under a SECTION", line.quoted()));
        self.block(line)?.surface.sections.last_mut().ok_or_else(fault)
    }
}

impl Block {
    fn finish(self, model: &mut Model, warnings: &mut Vec<String>) {
        let Self { mut surface, is_body, outline, scale, shift, angle_rad } = self;
        if !is_body {
            for section in &mut surface.sections {
                section.leading_edge = section.leading_edge * scale + shift;
                section.chord *= scale.x;
                section.incidence_rad += angle_rad;
                section.hinges.iter_mut().for_each(|hinge| hinge.axis *= scale);
            }
            model.surfaces.push(surface);
            return;
        }
        let Some(outline) = outline else {
            warnings.push(format!(
                "{}: BODY `{}` has no BFILE to shape it, and is left out",
                surface.place, surface.name
            ));
            return;
        };
        let [nose, tail] = outline.ends();
        let station = |step: u32| {
            let share = (1.0 - libm::cos(PI * f64::from(step) / f64::from(BODY_STATIONS))) / 2.0;
            let [top, bottom] = outline.heights(share);
            let centre = DVec3::new(nose + (tail - nose) * share, 0.0, top.midpoint(bottom));
            // AVL keeps a body round, and of the area that the two scales would give it.
            (centre * scale + shift, (top - bottom) * (scale.y * scale.z).abs().sqrt())
        };
        let mut stations: Vec<_> = (0..=BODY_STATIONS).map(station).collect();
        stations.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let mirror_at =
            surface.mirror_at.or(model.symmetric.then_some(0.0)).filter(|plane| *plane != shift.y);
        model.bodies.push(Body { mirror_at, stations });
    }
}
