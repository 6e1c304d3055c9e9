//! Fixed nodes, which a person has placed, and heavy nodes, which go where a fitting service is offered.

use std::collections::BTreeMap;

use staffel_bpel::model::{PartnerLinkId, Pin, Policy, both_policies};

use crate::rules::Rules;
use crate::things::Numbered;

impl Rules<'_> {
    pub fn fix(&mut self, process: &Numbered) {
        let (tree, parameters) = (&process.tree, &process.tree.process.parameters);
        for node in tree.nodes() {
            self.pin(process.node(node), &tree.parameters(node).home, || tree.describe(node));
            let link = tree.invoke(node).and_then(|invoke| parameters.partners.get(&invoke.partner_link));
            link.inspect(|link| {
                self.pin(process.node(node), &link.home, || format!("the partner link of {}", tree.describe(node)))
            });
        }
        for (id, variable) in &parameters.variables {
            let describe = || format!("the variable `{}`", tree.outline.variables[id.0 as usize]);
            self.pin(process.variable(*id), &variable.home, describe);
        }
        for (id, partner) in &parameters.partners {
            let link = &tree.process.declarations.partner_links[*id];
            if let (Some(service), None) = (link.provides, &link.partner) {
                self.pin(self.things.service(service), &partner.home, || format!("the partner link `{}`", link.name));
            }
        }
    }

    fn pin(&mut self, thing: usize, pin: &Option<Pin>, describe: impl Fn() -> String) {
        let Some(Pin { domain, stated_at }) = pin else { return };
        match self.domains.find(domain, stated_at) {
            Ok(only) => self.constraints.limit(thing, only, format!("{stated_at} fixes {} in `{domain}`", describe())),
            Err(problem) => self.problems.push(problem),
        }
    }

    pub fn discover(&mut self, process: &Numbered) {
        let tree = &process.tree;
        let mut by_link = BTreeMap::<_, Vec<_>>::new();
        for (node, invoke) in tree.nodes().filter_map(|node| Some((node, tree.invoke(node)?))) {
            by_link.entry(invoke.partner_link).or_default().push(node);
        }
        for (link, calls) in by_link {
            let is_one = tree.process.parameters.partners.get(&link).and_then(|it| it.one_service_only).unwrap_or(true);
            calls
                .chunks(if is_one { calls.len() } else { 1 })
                .for_each(|calls| self.find_provider(process, link, calls));
        }
    }

    /// For calls that all go to one provider.
    fn find_provider(&mut self, process: &Numbered, id: PartnerLinkId, calls: &[usize]) {
        let (things, tree, first) = (self.things, &process.tree, process.node(calls[0]));
        let (link, parameters) =
            (&tree.process.declarations.partner_links[id], tree.process.parameters.partners.get(&id));
        let Some(partner) = &link.partner else { return };
        let (service, caller) = (things.name(partner.service), tree.describe(calls[0]));
        for call in &calls[1..] {
            let reason = format!(
                "{caller} and {} share the partner link `{}`, which has one home unless `one_service_only = false`",
                tree.describe(*call),
                link.name
            );
            self.constraints.tie(first, process.node(*call), reason);
        }
        let is_fixed = parameters.is_some_and(|it| it.home.is_some())
            || calls.iter().any(|it| tree.parameters(*it).home.is_some());
        let mut way_out = String::new();
        if things.called_directly(tree, calls[0]).is_some() {
            let reason = format!("{caller} is made where `{service}` is offered, since the bundle provides that");
            self.constraints.tie(first, things.service(partner.service), reason);
        } else if is_fixed {
            // A person's choice needs no discovery. If the service is elsewhere, it is called from afar.
            return;
        } else {
            way_out = format!(", or give the partner link `{}` a `home`", link.name);
        }
        self.keep_with(first, service, &format!("{caller} calls"), &way_out);
        for call in calls {
            let policies = [parameters.and_then(|it| it.requires.clone()), tree.parameters(*call).requires.clone()];
            if let Some(required) = policies.into_iter().flatten().reduce(|one, other| both_policies(&one, &other)) {
                self.require(first, service, &required, &tree.describe(*call));
            }
        }
    }

    fn require(&mut self, thing: usize, service: &str, required: &Policy, caller: &str) {
        let offering = self.domains.offering(service);
        let alternatives = required.iter().map(|all| format!("[{}]", Vec::from_iter(all.iter().cloned()).join(", ")));
        let demand = format!("{caller} requires {} of `{service}`", alternatives.collect::<Vec<_>>().join(" or "));
        match offering & self.domains.meeting(service, required) {
            0 if offering == 0 => {}
            0 => self.problems.push(format!("{demand}, which it lacks in {}", self.domains.list(offering, " and "))),
            fit => self.constraints.limit(
                thing,
                fit,
                format!("{demand}, which it has only in {}", self.domains.list(fit, " and ")),
            ),
        }
    }
}
