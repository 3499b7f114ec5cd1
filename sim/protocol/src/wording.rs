//! Events in a modeller's words, for the log, the terminal and the screen alike.

use std::fmt::{self, Display, Write, from_fn};

use crate::{Contact, CrashReport, Failure, Happening, Holder, Verdict};

/// Text from a user's file, with no character that a terminal would obey.
pub fn printable(text: &str) -> impl Display {
    from_fn(move |out| text.chars().try_for_each(|c| out.write_char(if c.is_control() { ' ' } else { c })))
}

/// To about three figures, which is as far as any strength is known.
fn rounded(number: f64) -> impl Display {
    let decimals = [100.0, 10.0, 0.1].into_iter().take_while(|least| number.abs() < *least).count();
    from_fn(move |out| write!(out, "{number:.decimals$}"))
}

impl Contact {
    /// As it displays, but with the other aircraft called by its place in `labels`.
    pub fn naming(&self, labels: &[String]) -> impl Display {
        self.naming_at(labels, from_fn(|out| write!(out, "{:.1} m/s", self.closing_m_s)))
    }

    /// The same, with `closing_speed` in the reader's own units.
    pub fn naming_at(&self, labels: &[String], closing_speed: impl Display) -> impl Display {
        from_fn(move |out| {
            let (part, against) = (printable(&self.part), printable(&self.against));
            match self.other_aircraft.map(|other| labels.get(other)) {
                // A blast has no speed to tell of.
                None if self.against == "blast" => return write!(out, "a blast caught the {part}"),
                None => write!(out, "the {part} hit the {against}"),
                Some(None) => write!(out, "the {part} hit another aircraft's {against}"),
                Some(Some(label)) => write!(out, "the {part} hit the {against} of {}", printable(label)),
            }?;
            write!(out, " at {closing_speed}")
        })
    }
}

impl Display for Contact {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.naming(&[]).fmt(out)
    }
}

impl Failure {
    /// What files and JSON call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bending => "bending",
            Self::Torsion => "torsion",
            Self::Shear => "shear",
            Self::Tension => "tension",
            Self::Compression => "compression",
        }
    }
}

impl CrashReport {
    /// Such as "right wing root snapped".
    pub fn what_broke(&self) -> impl Display {
        let verb = match self.failure {
            Failure::Bending => "snapped",
            Failure::Torsion => "twisted off",
            Failure::Shear => "sheared off",
            Failure::Tension => "pulled apart",
            Failure::Compression => "buckled",
        };
        from_fn(move |out| write!(out, "{} {verb}", printable(&self.joint)))
    }

    /// Such as "21.4 N m of bending, against a limit of 18.0".
    pub fn overload(&self) -> impl Display {
        self.overload_in(self.failure.unit(), 1.0)
    }

    /// The same in another `unit`, of which `per_si` make one of [`Failure::unit`].
    pub fn overload_in(&self, unit: &str, per_si: f64) -> impl Display {
        let [load, limit] = [self.load, self.limit].map(|si| rounded(si * per_si));
        from_fn(move |out| {
            write!(out, "{load} {unit} of {}, against a limit of {limit}", self.failure.name())
        })
    }

    /// Such as "at 31 m/s and 14.2 g".
    pub fn moment(&self) -> impl Display {
        from_fn(|out| write!(out, "at {:.1} m/s and {:.1} g", self.speed_m_s, self.load_factor_g))
    }

    /// What hit what, with other aircraft called by their places in `labels`.
    pub fn cause(&self, labels: &[String]) -> impl Display {
        from_fn(move |out| match &self.contact {
            Some(contact) => contact.naming(labels).fmt(out),
            None => out.write_str("nothing hit it"),
        })
    }

    /// As it displays, but with any other aircraft called by its place in `labels`.
    pub fn naming(&self, labels: &[String]) -> impl Display {
        from_fn(move |out| {
            write!(
                out,
                "{} {}: {}; {}",
                self.what_broke(),
                self.moment(),
                self.overload(),
                self.cause(labels)
            )
        })
    }
}

impl Display for CrashReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.naming(&[]).fmt(out)
    }
}

impl Happening {
    /// In words, with any other aircraft called by its place in `labels`.
    pub fn naming(&self, labels: &[String]) -> impl Display {
        from_fn(move |out| match self {
            Self::Contact(contact) => contact.naming(labels).fmt(out),
            Self::Break(report) => report.naming(labels).fmt(out),
            Self::Lost { part } => write!(out, "the {} was let go", printable(part)),
            Self::Moved { by_m } => write!(out, "its start was blocked, so it was moved {by_m:.1} m"),
            Self::Diverged => out.write_str("its motion could not be worked out, so it was reset"),
            Self::Hit { part, by_aircraft } => {
                let by = labels.get(*by_aircraft).map_or("another aircraft", String::as_str);
                write!(out, "the {} was shot by {}", printable(part), printable(by))
            }
            Self::Reached { waypoint } => write!(out, "reached {}", printable(waypoint)),
            Self::CannotReach { waypoint } => {
                write!(
                    out,
                    "cannot reach {}: move it lower, or farther from what is near it",
                    printable(waypoint)
                )
            }
            Self::GoingHome => out.write_str("coming in to land"),
            Self::DeadStick => out.write_str("dead stick"),
            Self::CameToRest => out.write_str("came to rest"),
            Self::Failed { detail, .. } => printable(detail).fmt(out),
            Self::NotAtFault { fault } => write!(out, "{} is not the trouble", fault.title().to_lowercase()),
            Self::HandedOver { to: Holder::Instructor } => out.write_str("the instructor has control"),
            Self::HandedOver { to: Holder::Student } => out.write_str("the student has control"),
            Self::Rewound { by_s } => write!(out, "rewound {by_s:.1} s"),
            Self::Hint { words, .. } => printable(words).fmt(out),
            Self::Judged(Verdict { passed: true, score, .. }) => {
                write!(out, "passed, with {score} out of 100")
            }
            Self::Judged(Verdict { reasons, .. }) => match reasons.first() {
                Some(reason) => write!(out, "not passed: {}", printable(&reason.text)),
                None => out.write_str("not passed"),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_gives_the_joint_the_load_the_moment_and_the_cause() {
        let mut report = CrashReport {
            joint: "right wing root".to_owned(),
            load: 21.44,
            limit: 8.0,
            speed_m_s: 31.0,
            load_factor_g: 14.24,
            ..CrashReport::default()
        };
        assert_eq!(
            report.to_string(),
            "right wing root snapped at 31.0 m/s and 14.2 g: 21.4 N m of bending, against a limit of 8.00; \
             nothing hit it"
        );
        report.contact = Some(Contact {
            part: "right wing".to_owned(),
            against: "fin".to_owned(),
            other_aircraft: Some(0),
            closing_m_s: 12.0,
            ..Contact::default()
        });
        assert!(report.to_string().ends_with("the right wing hit another aircraft's fin at 12.0 m/s"));
        assert_eq!(
            report.cause(&["Red".to_owned()]).to_string(),
            "the right wing hit the fin of Red at 12.0 m/s"
        );
    }

    #[test]
    fn no_name_can_work_the_terminal() {
        let name = || "a\u{1b}[2J\n\u{9b}b".to_owned();
        let contact =
            Contact { part: name(), against: name(), other_aircraft: Some(0), ..Contact::default() };
        let report = CrashReport { joint: name(), contact: Some(contact), ..CrashReport::default() };
        assert!(!report.naming(&[name()]).to_string().contains(char::is_control));
    }
}
