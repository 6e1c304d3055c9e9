//! Reads one process. `grammar` refuses what does not belong in it, one walk then builds the model and resolves every
//! name, and `links` and `start` judge the control flow from the outline that the walk leaves behind.

mod activity;
mod assign;
mod copies;
mod correlation;
mod declarations;
mod event_handlers;
mod exchanges;
mod expression;
mod extensions;
mod failure_handling;
mod fault_handlers;
mod flow;
mod grammar;
mod links;
mod messaging;
mod names;
mod outline;
mod payload;
mod peer_scopes;
mod scope;
mod start;
mod structured;
mod transforms;

use std::collections::{BTreeSet, HashMap, HashSet};

use self::exchanges::Turns;
use self::links::LinkEnds;
use self::names::Frame;
use self::outline::{Outline, Role};
use self::start::Start;
use crate::deployment::{Call, Selected, Services, Settings};
use crate::model::{Declarations, FailureHandling, LinkId, Parameters, PartnerLinkId, Process};
use crate::source::Element;
use crate::wsdl::Definitions;

/// After an error the process has gaps, and is good only for finding further errors.
pub fn read<'a>(
    selected: &Selected<'a>,
    definitions: &Definitions<'a>,
    settings: &Settings,
    services: &mut Services<'a>,
) -> (Process, Vec<Call<'a>>) {
    let root = selected.root;
    grammar::check(root);
    root.required("name");
    root.required("targetNamespace");
    let mut reader = Reader {
        selected,
        definitions,
        settings,
        services,
        declarations: Declarations {
            ode: selected.entry.map(|entry| entry.data()).unwrap_or_default(),
            stylesheets: transforms::stylesheets(root, definitions.catalog.library),
            ..Declarations::default()
        },
        frames: Vec::new(),
        flows: Vec::new(),
        suppress_join_failure: root.is_yes("suppressJoinFailure"),
        failure_handling: failure_handling::of(root),
        event_variables: event_handlers::variables_in(root),
        outline: Outline::default(),
        link_ends: Vec::new(),
        starts: Vec::new(),
        turns: Turns::new(),
        partner_link_elements: Vec::new(),
        invoked: BTreeSet::new(),
        assigned: BTreeSet::new(),
    };
    reader.declarations.ode.headers = definitions.aliased_headers();
    let mut scope = reader.within(root, Role::Scope, |reader| reader.process_scope(root));
    let links = links::check(&reader.outline, &reader.link_ends);
    start::check(root, &reader.outline, &links, &reader.starts, &mut scope);
    exchanges::check(&reader.outline, &reader.turns);

    let calls = reader.calls_without_address();
    let (name, file) = (selected.name.clone(), root.file.path.to_owned());
    let (position, declarations) = (root.position(), reader.declarations);
    (Process { name, file, position, declarations, scope, parameters: Parameters::default() }, calls)
}

struct Reader<'r, 'a> {
    selected: &'r Selected<'a>,
    definitions: &'r Definitions<'a>,
    settings: &'r Settings,
    services: &'r mut Services<'a>,
    declarations: Declarations,

    /// The scopes and handlers around the element being read, outermost first.
    frames: Vec<Frame<'a>>,
    /// The links of each flow around it.
    flows: Vec<HashMap<&'a str, LinkId>>,
    suppress_join_failure: bool,
    failure_handling: Option<FailureHandling>,
    /// The variables that any `onEvent` declares, to explain why one is not visible.
    event_variables: HashSet<&'a str>,

    outline: Outline<'a>,
    /// In the order of `declarations.links`.
    link_ends: Vec<LinkEnds<'a>>,
    starts: Vec<Start<'a>>,
    turns: Turns<'a>,
    /// In the order of `declarations.partner_links`.
    partner_link_elements: Vec<Element<'a>>,
    invoked: BTreeSet<PartnerLinkId>,
    assigned: BTreeSet<PartnerLinkId>,
}

impl<'a> Reader<'_, 'a> {
    /// Reads with `element` as the current node of the outline.
    fn within<T>(&mut self, element: Element<'a>, role: Role, read: impl FnOnce(&mut Self) -> T) -> T {
        self.outline.enter(element, role);
        let result = read(self);
        self.outline.leave();
        result
    }

    fn calls_without_address(&self) -> Vec<Call<'a>> {
        let call = |id: &PartnerLinkId| {
            let partner = self.declarations.partner_links[*id].partner.as_ref()?;
            let link = self.partner_link_elements[id.0 as usize];
            partner.settings.url.is_none().then_some(Call { link, service: partner.service })
        };
        self.invoked.difference(&self.assigned).filter_map(call).collect()
    }
}

/// All the items, or `None` if one is. Unlike `collect` it reads on past a failure, so that each reports its own.
fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    let items: Vec<Option<T>> = items.collect();
    items.into_iter().collect()
}

/// Reads something that may be left out. The outer `None` is a failure.
fn optional<S, T>(source: Option<S>, read: impl FnOnce(S) -> Option<T>) -> Option<Option<T>> {
    source.map_or(Some(None), |source| read(source).map(Some))
}
