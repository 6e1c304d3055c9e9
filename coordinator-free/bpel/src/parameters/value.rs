//! One parameter, whichever file it came from, and what it may be said of.

use crate::model::{ActivityKind, LinkId, PartnerLinkId, Pin, Policy, Process, VariableId};
use crate::placement::{Outline, Subject};

/// So that products of them stay finite.
const AMOUNT_MAX: f64 = 1e12;
const ROUNDING: f64 = 1e-6;

#[derive(Clone)]
pub enum Parameter {
    Home(Pin),
    ConfinedTo(Vec<String>),
    Probability(f64),
    Success(f64),
    Branches(Vec<f64>),
    Iterations(f64),
    ExclusiveLinks(bool),
    /// Of the variable with that name, or else of all.
    Bytes(Option<String>, f64),
    OneServiceOnly(bool),
    Requires(Policy),
}

#[derive(Clone, Copy)]
pub enum Target {
    Activity { offset: u32, shape: Shape },
    Variable(VariableId),
    Link(LinkId),
    Partner(PartnerLinkId),
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// With the number of its branches, counting an `else` that is left out.
    Choice(usize),
    Repeated,
    Invoke,
    Other,
}

pub fn probability(number: Option<f64>) -> Result<f64, String> {
    number.filter(|number| (0.0..=1.0).contains(number)).ok_or_else(|| "must be a number from 0 to 1".into())
}

pub fn amount(number: Option<f64>) -> Result<f64, String> {
    number.filter(|number| (0.0..=AMOUNT_MAX).contains(number)).ok_or_else(|| "must be a number from 0 to 10^12".into())
}

/// Everything in a process that takes parameters, as `section`, name and target.
pub fn targets(process: &Process) -> Vec<(&'static str, String, Target)> {
    let outline = Outline::of(process);
    let declarations = &process.declarations;
    let mut all = Vec::new();
    for node in &outline.nodes {
        let section = if node.parent.is_some() { "activities" } else { "processes" };
        all.push((
            section,
            node.key.clone(),
            Target::Activity { offset: node.position.offset, shape: shape(node.subject) },
        ));
    }
    for (id, (key, variable)) in (0..).zip(outline.variables.iter().zip(&declarations.variables)) {
        // The plain name means every variable that has it, so that none escapes a confinement by hiding another.
        let names = [key].into_iter().chain((*key != variable.name).then_some(&variable.name));
        all.extend(names.map(|name| ("variables", name.clone(), Target::Variable(VariableId(id)))));
    }
    all.extend((0..).zip(&declarations.links).map(|(id, link)| ("links", link.name.clone(), Target::Link(LinkId(id)))));
    let partners = (0..).zip(&declarations.partner_links);
    all.extend(partners.map(|(id, link)| ("partners", link.name.clone(), Target::Partner(PartnerLinkId(id)))));
    all
}

fn shape(subject: Subject) -> Shape {
    let activity = match subject {
        Subject::Activity(activity) => activity,
        Subject::OnEvent(_) | Subject::OnAlarm(_) => return Shape::Repeated,
        Subject::Process(_) => return Shape::Other,
    };
    match &activity.kind {
        ActivityKind::If { branches, .. } => Shape::Choice(branches.len() + 1),
        ActivityKind::Pick { on_messages, on_alarms, .. } => Shape::Choice(on_messages.len() + on_alarms.len()),
        ActivityKind::While { .. } | ActivityKind::RepeatUntil { .. } | ActivityKind::ForEach(_) => Shape::Repeated,
        ActivityKind::Invoke(_) => Shape::Invoke,
        ActivityKind::Scope(scope) if scope.body.position == activity.position => Shape::Invoke,
        _ => Shape::Other,
    }
}

/// Fails with what to say after the parameter's name.
pub fn set(process: &mut Process, target: Target, parameter: Parameter) -> Result<(), String> {
    let Process { parameters, declarations, .. } = process;
    match (target, parameter) {
        (Target::Activity { offset, shape }, parameter) => {
            let activity = parameters.activities.entry(offset).or_default();
            match (parameter, shape) {
                (Parameter::Home(pin), _) => fix(&mut activity.home, pin)?,
                (Parameter::Probability(probability), _) => activity.probability = Some(probability),
                (Parameter::Success(success), _) => activity.success = Some(success),
                (Parameter::ExclusiveLinks(are), _) => activity.exclusive_links = are,
                (Parameter::Bytes(None, bytes), _) => activity.bytes = Some(bytes),
                (Parameter::Bytes(Some(name), bytes), shape) => {
                    let is_role = matches!((name.as_str(), shape), ("inputVariable" | "outputVariable", Shape::Invoke));
                    if !is_role && declarations.variables.iter().all(|variable| variable.name != name) {
                        return Err(format!("names the unknown variable `{name}`"));
                    }
                    activity.bytes_of.insert(name, bytes);
                }
                (Parameter::Branches(shares), Shape::Choice(count)) if shares.len() > count => {
                    return Err(format!("has {} probabilities for {count} branches", shares.len()));
                }
                (Parameter::Branches(shares), _) if shares.iter().sum::<f64>() > 1.0 + ROUNDING => {
                    return Err("must add up to 1 at most".into());
                }
                (Parameter::Branches(shares), Shape::Choice(_)) => activity.branches = Some(shares),
                (Parameter::Branches(_), _) => return Err("is only for an `if` or a `pick`".into()),
                (Parameter::Iterations(count), Shape::Repeated) => activity.iterations = Some(count),
                (Parameter::Iterations(_), _) => return Err("is only for a loop or an event handler".into()),
                (Parameter::Requires(policy), Shape::Invoke) => activity.requires = Some(policy),
                (Parameter::Requires(_), _) => return Err("is only for an `invoke` or a partner link".into()),
                _ => return Err("cannot be said of an activity".into()),
            }
        }
        (Target::Variable(id), Parameter::Home(pin)) => {
            fix(&mut parameters.variables.entry(id).or_default().home, pin)?
        }
        (Target::Variable(id), Parameter::Bytes(_, bytes)) => {
            parameters.variables.entry(id).or_default().bytes = Some(bytes)
        }
        (Target::Variable(id), Parameter::ConfinedTo(mut domains)) => {
            let confined_to = &mut declarations.variables[id].confined_to;
            domains.retain(|domain| confined_to.as_ref().is_none_or(|earlier| earlier.contains(domain)));
            if domains.is_empty() {
                return Err("has no domain in common with another confinement of this variable".into());
            }
            *confined_to = Some(domains);
        }
        (Target::Link(id), Parameter::Probability(probability)) => drop(parameters.links.insert(id, probability)),
        (Target::Partner(id), Parameter::Home(pin)) => fix(&mut parameters.partners.entry(id).or_default().home, pin)?,
        (Target::Partner(id), Parameter::OneServiceOnly(is)) => {
            parameters.partners.entry(id).or_default().one_service_only = Some(is);
        }
        (Target::Partner(id), Parameter::Requires(policy)) => {
            parameters.partners.entry(id).or_default().requires = Some(policy)
        }
        (Target::Variable(_), _) => return Err("cannot be said of a variable".into()),
        (Target::Link(_), _) => return Err("cannot be said of a link".into()),
        (Target::Partner(_), _) => return Err("cannot be said of a partner link".into()),
    }
    Ok(())
}

fn fix(home: &mut Option<Pin>, pin: Pin) -> Result<(), String> {
    match home {
        Some(Pin { domain, stated_at }) if *domain != pin.domain => {
            Err(format!("is `{}` here, but `{domain}` at {stated_at}", pin.domain))
        }
        _ => {
            *home = Some(pin);
            Ok(())
        }
    }
}
