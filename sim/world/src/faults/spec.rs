//! A failure or a drill, as it is typed on a command line.

use std::str::FromStr;

use tipstall_protocol::{Command, Drill, Fault, FaultPlan};

use super::check::{check_times, quoted};
use super::parts::words;

const DRILLS: [(&str, Drill); 3] =
    [("maiden", Drill::Maiden), ("engine_out", Drill::EngineOut), ("emergency", Drill::Emergency)];
const RANDOM: &str = "random";

/// `KIND[:PART][@SECONDS[-SECONDS]][+hidden]`, as in `stuck-servo:elevator@30` or `random@20-90+hidden`;
/// or a drill: `maiden`, `engine-out` or `emergency`.
#[derive(Clone, Debug)]
pub struct FaultSpec(Command);

impl FaultSpec {
    /// The command that causes it.
    pub fn command(&self) -> Command {
        self.0.clone()
    }
}

impl FromStr for FaultSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rest, option) = cut(text, '+');
        let (rest, times) = cut(rest, '@');
        let (kind, part) = cut(rest, ':');
        let name = words(kind).join("_");
        if let Some((_, drill)) = DRILLS.into_iter().find(|(known, _)| *known == name) {
            return match option.or(times).or(part) {
                Some(_) => {
                    Err(format!("a drill draws its own part and time, and hides them: write only {kind}"))
                }
                None => Ok(Self(Command::SetDrill { drill })),
            };
        }

        let mut plan = FaultPlan::default();
        plan.fault = Fault::ALL.iter().copied().find(|fault| fault.name() == name);
        if plan.fault.is_none() && name != RANDOM {
            let kinds = Fault::ALL.iter().map(|fault| fault.name());
            let known: Vec<&str> = kinds.chain([RANDOM]).chain(DRILLS.map(|(name, _)| name)).collect();
            let known = known.join(", ").replace('_', "-");
            return Err(format!("no failure or drill is called `{}`: use one of {known}", quoted(kind)));
        }
        if part == Some("") {
            return Err("there is no part after the colon: name one, as in stuck-servo:elevator".to_owned());
        }
        if let Some(other) = option.filter(|option| !option.eq_ignore_ascii_case("hidden")) {
            return Err(format!(
                "`+{}` is not an option: the only one is +hidden, which comes last",
                quoted(other)
            ));
        }
        (plan.part, plan.hidden) = (part.map(str::to_owned), option.is_some());
        if let Some(times) = times {
            let remedy = "give seconds in the air, as in @30, or the earliest and the latest, as in @20-90";
            let (first_s, last_s) =
                read_times(times).ok_or_else(|| format!("`@{}` is not a time: {remedy}", quoted(times)))?;
            (plan.after_s, plan.within_s) = (Some(first_s), last_s.map(|last_s| last_s - first_s));
        }
        check_times(&plan)?;
        Ok(Self(Command::Fail(plan)))
    }
}

/// What is before `mark`, and what is after it if it is there.
fn cut(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text.trim(), None), |(before, after)| (before.trim(), Some(after.trim())))
}

fn read_times(text: &str) -> Option<(f64, Option<f64>)> {
    let seconds = |text: &str| text.trim_end_matches('s').trim().replace(',', ".").parse::<f64>().ok();
    let (first, last) = cut(text, '-');
    let first_s = seconds(first)?;
    match last {
        Some(last) => Some((first_s, Some(seconds(last).filter(|last_s| *last_s >= first_s)?))),
        None => Some((first_s, None)),
    }
}
