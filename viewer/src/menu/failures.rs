//! Causing failures, and finding one that is hidden.

use tipstall_protocol::{Command, Drill, Fault, FaultPlan, FaultsState};

use super::widgets::{Dial, Sheet};
use crate::connection::Session;
use crate::theme::DANGER;
use crate::training::{self, News, Topic};

const DRILLS: [(Drill, &str, &str); 3] = [
    (Drill::Maiden, "Maiden flight", "It was built with one mistake. Find it."),
    (Drill::EngineOut, "Engine out", "The motor stops when you least expect it."),
    (Drill::Emergency, "Emergency", "Something fails, at some point."),
];

/// The failure that is being made up.
pub(super) struct Draft {
    /// With none, it is drawn at random.
    fault: Option<Fault>,
    timing: Timing,
    seconds: f64,
    is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Timing {
    Now,
    After,
    Within,
}

impl Default for Draft {
    fn default() -> Self {
        Self { fault: Some(Fault::DeadStick), timing: Timing::Now, seconds: 30.0, is_hidden: false }
    }
}

impl Draft {
    fn plan(&self) -> FaultPlan {
        let (mut plan, seconds_if) =
            (FaultPlan::default(), |timing| (self.timing == timing).then_some(self.seconds));
        (plan.fault, plan.hidden) = (self.fault, self.is_hidden);
        (plan.after_s, plan.within_s) = (seconds_if(Timing::After), seconds_if(Timing::Within));
        plan
    }
}

pub(super) fn show(sheet: &mut Sheet, faults: &FaultsState, news: &News, draft: &mut Draft) {
    show_standing(sheet, faults, news);
    if sheet.can(Session::is_free_flight) {
        sheet.heading("Drills, which hide one");
        for (drill, title, detail) in DRILLS {
            if sheet.option(title, detail, faults.drill == Some(drill)) {
                sheet.send(Command::SetDrill { drill });
            }
        }
    }
    sheet.heading("Cause one");
    let kinds = Fault::ALL.iter().map(|fault| (Some(*fault), fault.title())).chain([(None, "Any")]);
    sheet.choose(&kinds.collect::<Vec<_>>(), &mut draft.fault);
    sheet.ui.add_space(4.0);
    let timings = [(Timing::Now, "Now"), (Timing::After, "On a timer"), (Timing::Within, "At random")];
    sheet.choose(&timings, &mut draft.timing);
    if draft.timing != Timing::Now {
        let label = if draft.timing == Timing::After { "After" } else { "Within" };
        let dial = Dial { label, range: 5.0..=300.0, step: 5.0 };
        let moved =
            sheet.dial(&dial, draft.seconds, |seconds| format!("{seconds:.0} s in the air, on each flight"));
        draft.seconds = moved.unwrap_or(draft.seconds);
    }
    draft.is_hidden = sheet.toggle("Hide it from the pilot", draft.is_hidden).unwrap_or(draft.is_hidden);
    if sheet.buttons(["Cause it"], None).is_some() {
        sheet.send(Command::Fail(draft.plan()));
    }
}

/// It looks the same whether or not a hidden failure has come.
fn show_standing(sheet: &mut Sheet, faults: &FaultsState, news: &News) {
    if !faults.known.is_empty() {
        let titles: Vec<&str> = faults.known.iter().map(|fault| fault.title()).collect();
        sheet.write([(titles.join(", "), (18.0, DANGER))]);
    }
    let is_being_tested = training::is_being_tested(faults);
    if is_being_tested {
        sheet.note("A failure is hidden, or is yet to come. What do you think is wrong?");
        let guesses: Vec<String> = Fault::ALL.iter().map(|fault| format!("{}?", fault.title())).collect();
        if let Some(index) = sheet.buttons(guesses.iter().map(String::as_str), None) {
            sheet.send(Command::NameFault { fault: Fault::ALL[index] });
        }
        sheet.ui.add_space(4.0);
    }
    let remedies = [
        is_being_tested.then_some(("Tell me", Command::RevealFaults)),
        (is_being_tested || !faults.known.is_empty()).then_some(("Mend it all", Command::Mend)),
    ];
    sheet.commands(remedies.into_iter().flatten());
    if let Some(answer) = news.about(Topic::Fault) {
        sheet.write([(answer.details.first().unwrap_or(&answer.headline).clone(), (15.0, answer.colour))]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::menu::widgets::visit;

    #[test]
    fn a_failure_is_made_up_by_kind_time_and_secrecy() {
        let (faults, news, mut draft) = (FaultsState::default(), News::default(), Draft::default());
        let mut page = visit(|sheet| show(sheet, &faults, &news, &mut draft));
        let mut plan = FaultPlan::default();
        plan.fault = Some(Fault::DeadStick);
        assert_eq!(page.click("Cause it"), [Command::Fail(plan.clone())]);
        ["Any", "At random", "Hide it from the pilot"]
            .into_iter()
            .for_each(|it| assert_eq!(page.click(it), []));
        (plan.fault, plan.within_s, plan.hidden) = (None, Some(30.0), true);
        assert_eq!(page.click("Cause it"), [Command::Fail(plan)]);
        assert!(!page.drawn.says("Tell me") && !page.drawn.says("Mend"));
    }

    #[test]
    fn a_drill_looks_the_same_however_many_failures_are_hidden() {
        let page = |planned| {
            let (mut faults, news, mut draft) = (FaultsState::default(), News::default(), Draft::default());
            (faults.drill, faults.planned) = (Some(Drill::Maiden), planned);
            visit(move |sheet| show(sheet, &faults, &news, &mut draft))
        };
        assert_eq!(page(0).drawn.texts(), page(2).drawn.texts());
        assert_eq!(page(1).click("Tail heavy?"), [Command::NameFault { fault: Fault::TailHeavy }]);
    }
}
