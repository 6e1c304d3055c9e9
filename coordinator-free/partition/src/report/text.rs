//! The report for people.

use std::fmt::{Display, Formatter, Result};

use super::{ChosenProvider, Forecast, Load, Report};

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let mut sections: Vec<_> = self.processes.iter().map(Forecast::to_string).collect();
        sections.extend(self.chosen_providers.iter().map(|ChosenProvider { service, listed_in, offered_in }| {
            format!("{service} is listed in {}, but only {offered_in} will offer it.", listed_in.join(" and "))
        }));
        sections.extend(self.queues.iter().map(ToString::to_string));
        f.write_str(sections.join("\n").trim_end())
    }
}

impl Display for Forecast {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if self.borders.is_empty() {
            writeln!(f, "{} runs in {}, and nothing crosses a border.", self.process, self.central_domain)?;
        } else {
            let (process, engine) = (&self.process, &self.central_domain);
            writeln!(f, "{process}: expected for one instance, split and with one central engine in {engine}")?;
            let row = |name: String, split: Load, central: Load| {
                let [messages, central_messages] = [split, central].map(|load| format!("{:.2}", load.messages));
                [name, messages, split.bytes.to_string(), central_messages, central.bytes.to_string()]
            };
            let mut rows = vec![["border", "messages", "bytes", "central messages", "central bytes"].map(String::from)];
            rows.extend(self.borders.iter().map(|it| row(format!("{} -> {}", it.from, it.to), it.split, it.central)));
            rows.push(row("total".into(), self.split, self.central));
            let widths = [0, 1, 2, 3, 4].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
            for row in &rows {
                write!(f, "  {:1$}", row[0], widths[0])?;
                row.iter().zip(widths).skip(1).try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))?;
                writeln!(f)?;
            }
            writeln!(f, "  Split, it also sends {:.2} small notices of its end.", self.end_notices)?;
        }
        for (domain, variables) in &self.sees {
            let names = Vec::from_iter(variables.iter().map(String::as_str)).join(", ");
            writeln!(f, "  {domain} sees {}", if names.is_empty() { "no variable" } else { &names })?;
        }
        if !self.exact_probabilities {
            writeln!(f, "  Its links are too entangled for exact probabilities, so these were sampled.")?;
        }
        Ok(())
    }
}
