//! ODE's `failureHandling`, which holds for the process or activity that it stands in, and for all inside that.

use std::time::Duration;

use crate::model::FailureHandling;
use crate::namespace::ODE_RECOVERY;
use crate::source::Element;

/// The nearest one counts as a whole: it takes no setting from one further out.
pub fn of(activity: Element) -> Option<FailureHandling> {
    activity.child_in(ODE_RECOVERY, "failureHandling").map(read)
}

pub fn read(handling: Element) -> FailureHandling {
    let (mut faults, mut times, mut seconds) = (false, 0, 0);
    for setting in handling.elements() {
        match setting.tag() {
            "faultOnFailure" => faults = truth(setting),
            "retryFor" => times = number(setting),
            "retryDelay" => seconds = number(setting),
            _ => {
                setting
                    .breach(format!("{setting} means nothing in {handling}"))
                    .hint("it takes <faultOnFailure>, <retryFor> and <retryDelay>");
            }
        }
    }
    if faults {
        FailureHandling::Fault
    } else {
        FailureHandling::Retry { times, delay: Duration::from_secs(seconds.into()) }
    }
}

fn truth(setting: Element) -> bool {
    let text = setting.text().trim().to_ascii_lowercase();
    if !["true", "yes", "1", "false", "no", "0"].contains(&text.as_str()) {
        setting.error(format!("{setting} cannot hold `{text}`")).hint("write `true` or `false`");
    }
    matches!(text.as_str(), "true" | "yes" | "1")
}

fn number(setting: Element) -> u32 {
    let text = setting.text();
    text.trim().parse().unwrap_or_else(|_| {
        setting.error(format!("{setting} cannot hold `{}`", text.trim())).hint("write a whole number, 0 or more");
        0
    })
}
