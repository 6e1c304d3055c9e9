use std::collections::BTreeMap;

use roxmltree::{Document, Node};
use staffel_bpel::model::{Bundle, Sources};
use staffel_bpel::placement::{Homes, Placement, ProcessPlacement};

/// A process that runs these activities after its start activity, from line 14.
pub fn orders(activities: &str) -> Bundle {
    let process = include_str!("orders.bpel").replace("<!-- activities -->", activities);
    let files = [("orders.bpel", process.as_str()), ("orders.wsdl", include_str!("orders.wsdl"))];
    let files = files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())).into();
    let (bundle, findings) = staffel_bpel::read(&Sources { name: "orders".to_owned(), files });
    bundle.unwrap_or_else(|| panic!("{findings:#?}"))
}

pub fn central(bundle: &Bundle) -> String {
    staffel_diagram::draw(bundle, &Homes::central(bundle, "main"), None).unwrap()
}

/// With these activities away from the domain `shop`.
pub fn placed<'a>(bundle: &Bundle, away: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let activities: BTreeMap<_, _> = away.into_iter().map(|(key, home)| (key.to_owned(), home.to_owned())).collect();
    let mut domains: Vec<_> = activities.values().cloned().chain(["shop".to_owned()]).collect();
    domains.sort();
    domains.dedup();
    let offered = Homes::central(bundle, "shop").services.into_keys();
    let services = offered.map(|id| (bundle.services[id].name.local.clone(), "shop".to_owned())).collect();
    let process = ProcessPlacement { home: "shop".to_owned(), activities, ..ProcessPlacement::default() };
    let placement =
        Placement { queues: Default::default(), domains, services, processes: [("Orders".to_owned(), process)].into() };
    staffel_diagram::draw(bundle, &placement.resolve(bundle).unwrap(), None).unwrap()
}

pub fn of_class<'a>(within: Node<'a, 'a>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    within
        .descendants()
        .filter(move |node| node.attribute("class").is_some_and(|all| all.split(' ').any(|it| it == class)))
}

pub fn node<'a>(svg: &'a Document, key: &str) -> Node<'a, 'a> {
    svg.descendants().find(|node| node.attribute("data-key") == Some(key)).unwrap()
}

pub fn texts<'a>(within: Node<'a, 'a>, tag: &str) -> Vec<&'a str> {
    within.descendants().filter(|node| node.has_tag_name(tag)).filter_map(|node| node.text()).collect()
}
