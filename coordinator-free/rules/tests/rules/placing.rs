//! Fragments, and where they may live.

use std::collections::BTreeMap;

use staffel_rules::Optimisation;

use crate::serial::Serial;

const SHOP: &str = include_str!("../../../../examples/order-rules/shop/shop.rules");

fn homes(rules: &str, named: &[(&str, &[u32])]) -> Result<Vec<Vec<u32>>, String> {
    let named = BTreeMap::from_iter(named.iter().map(|(queue, homes)| ((*queue).into(), homes.to_vec())));
    let application = Serial::new(rules, Optimisation::Full).application;
    application.homes(&named, |_| Some(1)).map_err(|problems| problems.join("; "))
}

#[test]
fn queues_stay_with_the_slices_that_their_rules_read() {
    let application = Serial::new(SHOP, Optimisation::Full).application;
    let names =
        |queues: Vec<usize>| Vec::from_iter(queues.into_iter().map(|it| &*application.queues[it].name)).join(" ");
    let fragments =
        Vec::from_iter(application.fragments().into_iter().map(|it| (names(it.queues), it.obstacle.is_none())));
    let expected = [
        ("customers incomingRequests shipped", true),
        ("deliveries", true),
        ("fulfilment", false),
        ("movements stock", true),
        ("mail", true),
    ];
    assert_eq!(fragments, expected.map(|(queues, can_be_split)| (queues.to_owned(), can_be_split)));

    let placed = homes(SHOP, &[("stock", &[2, 1])]).unwrap();
    assert_eq!([&placed[0], &placed[4], &placed[6]], [&[0][..], &[1], &[2, 1]]);
    assert!(homes(SHOP, &[("stock", &[1]), ("movements", &[2])]).unwrap_err().contains("must live with"));
    assert!(homes(SHOP, &[("fulfilment", &[0])]).unwrap_err().contains("the service `Fulfilment`"));
    assert!(homes(SHOP, &[("stok", &[0])]).unwrap_err().contains("no queue `stok`"));
}

#[test]
fn a_queue_is_split_only_if_its_messages_have_one_key() {
    let split = |key: &str| {
        let rules = format!(
            "create queue q; create queue out; create slicing s on q key zero-or-one(/order/customer);
             create rule r for q let $order := /order for $item in //item return enqueue message qs:slice({key}, 's') into out;"
        );
        homes(&rules, &[("q", &[0, 1])]).err().unwrap_or_default()
    };
    assert_eq!(["/order/customer", "string($order/customer/text())"].map(split), ["", ""]);
    assert!(split("/order/seller").contains("different keys"));
    assert!(split("$item/customer").contains("no plain expression"));

    let is_split = |key| homes(&format!("create queue q; create slicing s on q key {key};"), &[("q", &[0, 1])]).is_ok();
    assert_eq!(["/m/@k", "/*/@k", "string(//k)"].map(is_split), [true; 3]);
    assert_eq!(["/m/k", "//@k", "/m/i/@k", "/m/@*", "zero-or-one(/m)/k/text()"].map(is_split), [false; 5]);
}
