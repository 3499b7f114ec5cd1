//! Lines from home-built switches and levers.

use std::str::FromStr;

use tipstall_protocol::{Command, Function};

use super::{Template, range, share};

/// What one field works.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PanelControl {
    /// The throttle lever.
    Throttle,
    /// A lever or a switch.
    Function(Function),
    /// A button, which gives this command as it is pressed.
    Button(Command),
}

/// A field is `{name}` for 0 to 1, or `{name:0..1023}` for any other travel, which may run backwards.
#[derive(Clone, Debug, PartialEq)]
pub struct PanelTemplate(Template<(PanelControl, [f64; 2])>);

fn controls() -> impl Iterator<Item = (&'static str, PanelControl)> {
    let buttons = [
        ("reset", Command::Reset),
        ("pause", Command::TogglePause),
        ("next_launch", Command::NextLaunch),
        ("levelling", Command::ToggleLevelling),
        ("slow_motion", Command::ToggleSlowMotion),
    ];
    let functions = Function::ALL.iter().map(|function| (function.name(), PanelControl::Function(*function)));
    [("throttle", PanelControl::Throttle)]
        .into_iter()
        .chain(functions)
        .chain(buttons.map(|(name, it)| (name, PanelControl::Button(it))))
}

impl FromStr for PanelTemplate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let field = |name: &str, travel: Option<&str>| {
            let known = || {
                format!(
                    "no control is called `{name}`: use one of {}",
                    Vec::from_iter(controls().map(|it| it.0)).join(", ")
                )
            };
            Ok((
                controls().find(|it| it.0 == name).ok_or_else(known)?.1,
                travel.map_or(Ok([0.0, 1.0]), range)?,
            ))
        };
        let template = Template::parse(text, field)?;
        match template.fields[1..].iter().any(|(before, _)| before.is_empty()) {
            true => {
                Err("two fields touch, so their numbers could not be told apart: put a comma between"
                    .to_owned())
            }
            false => Ok(Self(template)),
        }
    }
}

impl PanelTemplate {
    /// Each control with its position from 0 to 1. None unless the whole line fits, whatever its spaces and case.
    pub fn read(&self, line: &str) -> Option<Vec<(&PanelControl, f64)>> {
        let (mut rest, mut positions) = (line.trim_start_matches('\u{feff}'), Vec::new());
        for (before, (control, travel)) in &self.0.fields {
            rest = after(rest, before)?;
            let in_a_number =
                |(at, c): &(usize, char)| c.is_ascii_digit() || *c == '.' || (*at == 0 && "+-".contains(*c));
            let (number, following) = rest.split_at(rest.char_indices().take_while(in_a_number).count());
            positions.push((control, share(number.parse().ok()?, *travel)));
            rest = following;
        }
        after(rest, &self.0.end)?.is_empty().then_some(positions)
    }
}

fn after<'a>(line: &'a str, text: &str) -> Option<&'a str> {
    let rest = text.split_whitespace().try_fold(line, |line, word| {
        let (start, rest) = line.trim_start().split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    });
    rest.map(str::trim_start)
}
