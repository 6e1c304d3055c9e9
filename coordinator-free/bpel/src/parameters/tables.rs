//! The parameters in `staffel.toml`.

use std::collections::{BTreeMap, BTreeSet};

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::value::{Parameter, Target, amount, probability, set, targets};
use crate::finding::listing;
use crate::model::{Pin, Policy, Process};
use crate::placement::check_domain_name;
use crate::source::{File, Library};

pub const SECTIONS: [&str; 4] = ["activities", "links", "processes", "variables"];
pub const PARTNER_KEYS: [&str; 3] = ["home", "one_service_only", "requires"];
const ACTIVITY_KEYS: [&str; 8] =
    ["branches", "bytes", "exclusive_links", "home", "iterations", "probability", "requires", "success"];
const PROCESS_KEYS: [&str; 4] = ["activities", "home", "links", "variables"];
const NAMES_IN_A_HINT_MAX: usize = 30;

/// With the index of its process.
type Found = (usize, Target);
type Entry<'t, 'a> = (&'t Spanned<DeString<'a>>, &'t Spanned<DeValue<'a>>);

pub fn read(library: &Library, processes: &mut [Process], gateways: &[&str]) {
    let Some(file) = library.get("staffel.toml").map(|document| document.file) else { return };
    // The reader of its other settings has reported a file that is no TOML.
    let Ok(Ok(top)) = file.text().map(DeTable::parse) else { return };
    let mut named = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for (index, process) in processes.iter().enumerate() {
        for (section, name, target) in targets(process) {
            named.entry(section).or_default().entry(name).or_default().push((index, target));
        }
    }
    for gateway in gateways {
        named.entry("partners").or_default().entry(gateway.to_string()).or_default();
    }
    let mut reader = Reader { file, processes, named };
    let top = top.get_ref();
    if let Some(defaults) = top.get("invoke") {
        let partners: Vec<_> =
            reader.named.get("partners").into_iter().flat_map(BTreeMap::values).flatten().copied().collect();
        reader.entry("partners", defaults, &partners);
    }
    // What is said of one process comes last, and so wins.
    for section in ["partners", "variables", "links", "activities", "processes"] {
        reader.section(section, top, None);
    }
}

struct Reader<'r> {
    file: &'r File<'r>,
    processes: &'r mut [Process],
    /// By section and name. A queue's gateway is a partner of no process.
    named: BTreeMap<&'static str, BTreeMap<String, Vec<Found>>>,
}

impl Reader<'_> {
    fn section(&mut self, section: &str, within: &DeTable, process: Option<usize>) {
        let Some(entries) = within.get(section) else { return };
        for (name, values) in self.table(entries, section) {
            let is_meant = |(index, _): &&Found| process.is_none_or(|process| process == *index);
            let known = self.named.get(section);
            let found = known.and_then(|known| known.get(name.get_ref().as_ref()));
            let is_gateway = found.is_some_and(Vec::is_empty);
            let found: Vec<_> = found.into_iter().flatten().filter(is_meant).copied().collect();
            if is_gateway {
                self.refuse_parameters(values);
            } else if found.is_empty() {
                let known = known.into_iter().flatten().filter(|(_, all)| all.iter().any(|it| is_meant(&it)));
                let known = listing(known.map(|(name, _)| name).take(NAMES_IN_A_HINT_MAX));
                let owner = process.map_or("the bundle".into(), |it| format!("`{}`", self.processes[it].name.local));
                self.file
                    .span(name.span())
                    .error(format!("`{name}` is not among the {section} of {owner}"))
                    .hint(format!("there are, among others: {known}"));
            }
            self.entry(section, values, &found);
            if let ("processes", Some(inner)) = (section, values.get_ref().as_table()) {
                for (index, _) in found {
                    ["variables", "links", "activities"]
                        .into_iter()
                        .for_each(|it| self.section(it, inner, Some(index)));
                }
            }
        }
    }

    fn entry(&mut self, section: &str, values: &Spanned<DeValue>, found: &[Found]) {
        let keys: &[&str] = match section {
            "activities" => &ACTIVITY_KEYS,
            "links" => &["probability"],
            "partners" => &PARTNER_KEYS,
            "processes" => &PROCESS_KEYS,
            _ => &["bytes", "confined_to", "home"],
        };
        for (key, value) in self.table(values, section) {
            let name = key.get_ref().as_ref();
            if keys.contains(&name) {
                let stated_at = format!("{}:{}", self.file.path, self.file.position(key.span().start).line);
                if let Err(problem) = parameters(name, value.get_ref(), stated_at).and_then(|all| self.set(found, &all))
                {
                    self.file
                        .span(value.span())
                        .error(format!("`{name}` {problem}"))
                        .hint("correct it, or leave it out");
                }
            } else if section != "partners" {
                let hint = format!("under [{section}.NAME] there are {}", listing(keys));
                self.file.span(key.span()).error(format!("`{name}` is no setting")).hint(hint);
            }
        }
    }

    fn refuse_parameters(&self, gateway: &Spanned<DeValue>) {
        for (key, _) in
            self.table(gateway, "partners").iter().filter(|(key, _)| PARTNER_KEYS.contains(&&**key.get_ref()))
        {
            self.file
                .span(key.span())
                .error(format!("`{key}` is no setting of a queue's gateway"))
                .hint("give the queue a home under [queues] in a placement file");
        }
    }

    fn set(&mut self, found: &[Found], parameters: &[Parameter]) -> Result<(), String> {
        found.iter().try_for_each(|(index, target)| {
            parameters.iter().try_for_each(|parameter| set(&mut self.processes[*index], *target, parameter.clone()))
        })
    }

    fn table<'t, 'a>(&self, value: &'t Spanned<DeValue<'a>>, section: &str) -> Vec<Entry<'t, 'a>> {
        let table = value.get_ref().as_table();
        if table.is_none() {
            self.file.span(value.span()).error("a table is expected here").hint(format!("write [{section}.NAME]"));
        }
        table.into_iter().flatten().collect()
    }
}

fn parameters(key: &str, value: &DeValue, stated_at: String) -> Result<Vec<Parameter>, String> {
    let boolean = value.as_bool().ok_or("must be true or false");
    let parameter = match key {
        "branches" => {
            let shares = value.as_array().map(|all| all.iter().map(|it| probability(number(it.get_ref())).ok()));
            Parameter::Branches(shares.and_then(Iterator::collect).ok_or("must be a list of numbers from 0 to 1")?)
        }
        "bytes" if let Some(sizes) = value.as_table() => {
            let size =
                |(name, size): Entry| Ok(Parameter::Bytes(Some(name.to_string()), amount(number(size.get_ref()))?));
            return sizes.iter().map(size).collect();
        }
        "bytes" => Parameter::Bytes(None, amount(number(value))?),
        "confined_to" => {
            let domains = texts(value).filter(|all: &Vec<_>| !all.is_empty());
            let domains = domains.ok_or(r#"must be a list of one or more domains, such as ["bank"]"#)?;
            Parameter::ConfinedTo(domains.iter().map(|name| domain(name)).collect::<Result<_, _>>()?)
        }
        "exclusive_links" => Parameter::ExclusiveLinks(boolean?),
        "home" => {
            Parameter::Home(Pin { domain: domain(value.as_str().ok_or("must name a domain, in quotes")?)?, stated_at })
        }
        "iterations" => Parameter::Iterations(amount(number(value))?),
        "one_service_only" => Parameter::OneServiceOnly(boolean?),
        "probability" => Parameter::Probability(probability(number(value))?),
        "requires" => {
            Parameter::Requires(policy(value).ok_or(r#"must be a list such as ["eu"], or a list of such lists"#)?)
        }
        "success" => Parameter::Success(probability(number(value))?),
        _ => return Ok(Vec::new()),
    };
    Ok(vec![parameter])
}

fn domain(name: &str) -> Result<String, String> {
    check_domain_name(name).map(|()| name.to_owned()).map_err(|problem| format!("is wrong: {problem}"))
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64),
        DeValue::Float(fraction) => fraction.as_str().parse().ok(),
        _ => None,
    }
}

fn texts<All: FromIterator<String>>(value: &DeValue) -> Option<All> {
    value.as_array()?.iter().map(|item| item.get_ref().as_str().map(str::to_owned)).collect()
}

fn policy(value: &DeValue) -> Option<Policy> {
    let alternatives = || value.as_array()?.iter().map(|item| texts(item.get_ref())).collect();
    texts::<BTreeSet<_>>(value).map(|only| vec![only]).or_else(alternatives)
}
