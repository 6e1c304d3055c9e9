//! The domains to choose from: what each offers, and what it costs to reach.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use staffel_bpel::model::{Policy, both_policies};
use staffel_bpel::placement::{DOMAINS_MAX, check_domain_name, parse_toml};

const COST_MAX: f64 = 1e12;

/// One bit for each domain, in the order of their names.
pub(crate) type DomainSet = u64;

pub(crate) fn members(mut set: DomainSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The file that is given to `--domains`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Domains {
    /// How many bytes are as bad as one more message.
    #[serde(default = "usual_message_cost")]
    pub message_cost: f64,
    #[serde(default)]
    pub domains: BTreeMap<String, Domain>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Domain {
    /// Those that are provided or called from here.
    pub services: BTreeSet<String>,
    /// What holds for all of them.
    policy: Option<Offered>,
    /// What holds for one.
    policies: BTreeMap<String, Offered>,
    /// Weighs all that crosses its border.
    cost: Option<f64>,
    /// The same for what it sends to one domain, and for the way back unless that has a cost of its own.
    cost_to: BTreeMap<String, f64>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = r#"a policy is a list such as ["eu", "encrypted"], or a list of such lists"#)]
enum Offered {
    One(BTreeSet<String>),
    Alternatives(Policy),
}

fn usual_message_cost() -> f64 {
    1000.0
}

impl Domains {
    pub fn parse(text: &str) -> Result<Domains, String> {
        let domains: Domains = parse_toml(text)?;
        domains.check()?;
        Ok(domains)
    }

    /// From what domains say of themselves. They may know of domains that the one who asked does not.
    pub fn published(mut domains: BTreeMap<String, Domain>) -> Result<Domains, String> {
        let names: BTreeSet<_> = domains.keys().cloned().collect();
        for domain in domains.values_mut() {
            domain.cost_to.retain(|other, _| names.contains(other));
            domain.policies.retain(|service, _| domain.services.contains(service));
        }
        let domains = Domains { message_cost: usual_message_cost(), domains };
        domains.check()?;
        Ok(domains)
    }

    fn check(&self) -> Result<(), String> {
        if !(1..=DOMAINS_MAX).contains(&self.domains.len()) {
            let count = self.domains.len();
            return Err(format!("there must be 1 to {DOMAINS_MAX} domains, each under [domains.NAME], not {count}"));
        }
        let check_cost = |cost: &f64, what: &str| match (0.0..=COST_MAX).contains(cost) {
            true => Ok(()),
            false => Err(format!("{what} must be a number from 0 to 10^12, not {cost}")),
        };
        check_cost(&self.message_cost, "`message_cost`")?;
        for (name, domain) in &self.domains {
            check_domain_name(name)?;
            let mut costs = domain.cost.iter().chain(domain.cost_to.values());
            costs.try_for_each(|cost| check_cost(cost, &format!("a cost of the domain `{name}`")))?;
            domain
                .cost_to
                .keys()
                .try_for_each(|other| self.find(other, &format!("`cost_to` of `{name}`")).map(drop))?;
            if let Some(service) = domain.policies.keys().find(|service| !domain.services.contains(*service)) {
                return Err(format!(
                    "the domain `{name}` has a policy for `{service}`, which is not among its `services`"
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.domains.keys().cloned().collect()
    }

    pub(crate) fn all(&self) -> DomainSet {
        self.such_that(|_| true)
    }

    /// `source` is what names it.
    pub(crate) fn find(&self, name: &str, source: &str) -> Result<DomainSet, String> {
        let index = self.domains.keys().position(|known| known == name);
        let unknown =
            || format!("{source} names the unknown domain `{name}`; the domains are {}", self.list(self.all(), ", "));
        index.map(|index| 1 << index).ok_or_else(unknown)
    }

    pub(crate) fn list(&self, set: DomainSet, separator: &str) -> String {
        let names = self.names();
        members(set).map(|index| format!("`{}`", names[index])).collect::<Vec<_>>().join(separator)
    }

    pub(crate) fn offering(&self, service: &str) -> DomainSet {
        self.such_that(|domain| domain.services.contains(service))
    }

    /// Those where some alternative of the service has every assertion of some alternative that is required.
    pub(crate) fn meeting(&self, service: &str, required: &Policy) -> DomainSet {
        let policy = |offered: Option<&Offered>| match offered {
            None => vec![BTreeSet::new()],
            Some(Offered::One(assertions)) => vec![assertions.clone()],
            Some(Offered::Alternatives(alternatives)) => alternatives.clone(),
        };
        self.such_that(|domain| {
            let offered = both_policies(&policy(domain.policy.as_ref()), &policy(domain.policies.get(service)));
            offered.iter().any(|offered| required.iter().any(|required| required.is_subset(offered)))
        })
    }

    /// By sender and receiver, what one byte costs.
    pub(crate) fn tariffs(&self) -> Vec<Vec<f64>> {
        let tariff = |(from, sender): (&String, &Domain), (to, receiver): (&String, &Domain)| {
            let stated = sender.cost_to.get(to).or(receiver.cost_to.get(from)).copied();
            let usual = sender.cost.unwrap_or(1.0) * receiver.cost.unwrap_or(1.0);
            if from == to { 0.0 } else { stated.unwrap_or(usual) }
        };
        self.domains.iter().map(|from| self.domains.iter().map(|to| tariff(from, to)).collect()).collect()
    }

    fn such_that(&self, holds: impl Fn(&Domain) -> bool) -> DomainSet {
        self.domains.values().enumerate().filter(|(_, domain)| holds(domain)).map(|(index, _)| 1 << index).sum()
    }
}
