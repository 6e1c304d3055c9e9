//! Finds what can be slow about checking a value of a given type.

use std::collections::HashMap;
use std::rc::Rc;

use xsd_schema::arenas::ResolvedAttributeUse;
use xsd_schema::ids::{AttributeGroupKey, AttributeKey, TypeKey};
use xsd_schema::parser::frames::{AttributeUseResult, ComplexContentResult, SimpleTypeVariety};
use xsd_schema::types::facets::{FacetSet, WhitespaceMode};
use xsd_schema::{NameId, SchemaSet};

use crate::XSD_NAMESPACE;
use crate::pattern::{Dialect, Pattern};

#[derive(Clone)]
pub enum Cause {
    Pattern(Rc<(String, Pattern)>),
    /// The time to read one grows with the square of its length.
    Integer,
}

pub struct Cost {
    pub cause: Cause,
    pub whitespace: WhitespaceMode,
    /// Whether it arises for each item of a list.
    pub is_per_item: bool,
}

pub type Costs = Rc<[Cost]>;

/// What has been found so far in one set of schemas.
#[derive(Default)]
pub struct Catalog {
    patterns: HashMap<String, Option<Cause>>,
    values: HashMap<TypeKey, Costs>,
    attributes: HashMap<TypeKey, Rc<[AttributeUse]>>,
}

struct AttributeUse {
    namespace: Option<NameId>,
    local: NameId,
    value_type: Option<TypeKey>,
}

impl Catalog {
    pub fn of_value(&mut self, set: &SchemaSet, key: TypeKey) -> Costs {
        if let Some(known) = self.values.get(&key) {
            return known.clone();
        }
        let mut costs = Vec::new();
        self.gather(set, key, None, false, &mut costs);
        self.values.entry(key).or_insert(costs.into()).clone()
    }

    /// One that the type of its element does not declare can come through a wildcard.
    pub fn of_attribute(
        &mut self,
        set: &SchemaSet,
        owner: Option<TypeKey>,
        namespace: &str,
        local: &str,
    ) -> Option<Costs> {
        let local = set.name_table.get(local)?;
        let namespace = if namespace.is_empty() { None } else { Some(set.name_table.get(namespace)?) };
        let uses = owner.map(|owner| self.attributes.entry(owner).or_insert_with(|| attribute_uses(set, owner).into()));
        let declared =
            uses.and_then(|uses| uses.iter().find(|it| (it.namespace, it.local) == (namespace, local))?.value_type);
        let key = declared.or_else(|| type_of(set, set.lookup_attribute(namespace, local)?))?;
        Some(self.of_value(set, key))
    }

    /// Gives the ways in which the value's spaces may be normalised, since a union's patterns see what its member saw.
    fn gather(
        &mut self,
        set: &SchemaSet,
        key: TypeKey,
        whitespace: Option<WhitespaceMode>,
        is_per_item: bool,
        costs: &mut Vec<Cost>,
    ) -> Vec<WhitespaceMode> {
        let (facets, mut sources, mut implied) = match key {
            TypeKey::Simple(key) => {
                let data = &set.arenas.simple_types[key];
                let is_built_in = data.target_namespace.is_some_and(|it| set.name_table.resolve(it) == XSD_NAMESPACE);
                let name = data.name.filter(|_| is_built_in).map(|it| set.name_table.resolve(it));
                if name.as_ref().is_some_and(|it| it == "integer" || it.ends_with("Integer")) {
                    add(costs, Cost { cause: Cause::Integer, whitespace: WhitespaceMode::Preserve, is_per_item });
                }
                if let Some(item) = data.resolved_item_type {
                    self.gather(set, item, None, true, costs);
                }
                let implied = match name.as_deref() {
                    _ if data.variety == SimpleTypeVariety::List => Some(WhitespaceMode::Collapse),
                    Some("string" | "anySimpleType" | "anyAtomicType") => Some(WhitespaceMode::Preserve),
                    Some("normalizedString") => Some(WhitespaceMode::Replace),
                    other => other.map(|_| WhitespaceMode::Collapse),
                };
                let sources = data.resolved_member_types.iter().copied().chain(data.resolved_base_type);
                (&data.facets, Vec::from_iter(sources), implied)
            }
            TypeKey::Complex(key) => {
                let data = &set.arenas.complex_types[key];
                let ComplexContentResult::Simple(content) = &data.content else { return Vec::new() };
                (&content.facets, Vec::from_iter(data.resolved_simple_content_type.or(data.resolved_base_type)), None)
            }
        };
        implied = whitespace.or(facets.whitespace.as_ref().map(|it| it.value)).or(implied);
        sources.retain(|it| *it != key);
        let mut modes = Vec::from_iter(implied);
        for mode in sources.into_iter().flat_map(|it| self.gather(set, it, implied, is_per_item, costs)) {
            if !modes.contains(&mode) {
                modes.push(mode);
            }
        }
        for cause in self.patterns_of(facets) {
            modes.iter().for_each(|&whitespace| add(costs, Cost { cause: cause.clone(), whitespace, is_per_item }));
        }
        modes
    }

    fn patterns_of(&mut self, facets: &FacetSet) -> Vec<Cause> {
        let read =
            |source: &String| Some(Cause::Pattern(Rc::new((source.clone(), Pattern::new(source, Dialect::Schema)?))));
        let facets = facets.patterns.iter().flatten();
        facets.filter_map(|it| self.patterns.entry(it.value.clone()).or_insert_with_key(read).clone()).collect()
    }
}

fn add(costs: &mut Vec<Cost>, new: Cost) {
    let has_cause = |cost: &Cost| match (&cost.cause, &new.cause) {
        (Cause::Pattern(a), Cause::Pattern(b)) => Rc::ptr_eq(a, b),
        (a, b) => matches!((a, b), (Cause::Integer, Cause::Integer)),
    };
    if !costs.iter().any(|it| has_cause(it) && (it.whitespace, it.is_per_item) == (new.whitespace, new.is_per_item)) {
        costs.push(new);
    }
}

fn type_of(set: &SchemaSet, attribute: AttributeKey) -> Option<TypeKey> {
    set.arenas.attributes[attribute].resolved_type
}

/// A type's own come before those of its base, which they may restrict.
fn attribute_uses(set: &SchemaSet, owner: TypeKey) -> Vec<AttributeUse> {
    let (mut uses, mut seen, mut next) = (Vec::new(), Vec::<AttributeGroupKey>::new(), Some(owner));
    while let Some(TypeKey::Complex(key)) = next {
        let data = &set.arenas.complex_types[key];
        let own = match &data.content {
            ComplexContentResult::Simple(content) if !content.attributes.is_empty() => &content.attributes,
            ComplexContentResult::Complex(content) if !content.attributes.is_empty() => &content.attributes,
            _ => &data.attributes,
        };
        uses.extend(resolve(set, own, &data.resolved_attributes, data.target_namespace));
        let mut groups = data.resolved_attribute_groups.clone();
        while let Some(key) = groups.pop() {
            if !seen.contains(&key) {
                seen.push(key);
                let group = &set.arenas.attribute_groups[key];
                uses.extend(resolve(set, &group.attributes, &group.resolved_attributes, group.target_namespace));
                groups.extend(group.resolved_attribute_groups.iter().chain(&group.resolved_ref));
            }
        }
        next = data.resolved_base_type.filter(|base| Some(*base) != next);
    }
    uses
}

fn resolve(
    set: &SchemaSet,
    written: &[AttributeUseResult],
    resolved: &[ResolvedAttributeUse],
    target: Option<NameId>,
) -> Vec<AttributeUse> {
    let one = |(written, resolved): (&AttributeUseResult, &ResolvedAttributeUse)| {
        let it = &written.attribute;
        let (namespace, local) = match &it.ref_name {
            Some(name) => (name.namespace, name.local_name),
            None => {
                let (form, source) = (it.form.as_deref(), it.source.as_ref());
                (set.effective_local_attribute_namespace(it.target_namespace, form, source, target), it.name?)
            }
        };
        let value_type = resolved.resolved_type.or_else(|| type_of(set, resolved.resolved_ref?));
        Some(AttributeUse { namespace, local, value_type })
    };
    written.iter().zip(resolved).filter_map(one).collect()
}
