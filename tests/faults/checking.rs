//! The checker must find what is wrong with any of its three accounts.

use crate::rig::*;

/// Conversation 0 is among those that repeat their messages and misuse their keys.
fn first(evidence: &mut Evidence) -> &mut Vec<Sent> {
    &mut evidence.conversations.iter_mut().find(|it| it.id == 0).unwrap().messages
}

#[test]
fn the_checker_notices_a_record_that_was_tampered_with() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let workers = [fleet.worker()];
    let sound = Load::start(&fleet, &workers).check();
    drop(workers);
    let notices = |words: &str, tamper: &dyn Fn(&mut Evidence)| {
        let mut evidence = sound.clone();
        tamper(&mut evidence);
        let found = violations(&evidence);
        assert!(found.iter().any(|violation| violation.contains(words)), "{words:?} is not in {found:?}");
    };

    notices("the accepted messages make", &|it| first(it).swap(2, 4));
    notices("the accepted messages make", &|it| {
        let [add, misuse] = first(it).get_disjoint_mut([2, 3]).unwrap();
        std::mem::swap(&mut add.text, &mut misuse.text);
    });
    notices("too many or too few", &|it| first(it)[1].told = Told::Accepted);
    notices("a repeat got another answer", &|it| first(it)[0].told_again = Some(Told::Refused));
    notices("got 500", &|it| first(it)[1].told = Told::Wrong("500".into()));
    notices("no client held it", &|it| _ = it.conversations.pop());

    notices("under one key each", &|it| it.orders.push(Seen { key: "another".into(), ..it.orders[0].clone() }));
    notices("under one key each", &|it| it.orders.retain(|order| order.id != 0));
    notices("share the key", &|it| it.shipments[0].key = it.shipments[1].key.clone());
    notices("more than once", &|it| it.shipments.push(it.shipments[0].clone()));
    notices("never called", &|it| _ = it.shipments.pop());
    notices("the courier saw", &|it| it.shipments[0].text.push('x'));
    notices("2 instances", &|it| it.stored.instances.push(it.stored.instances[0].clone()));

    // Each of these changes stays, so each is one that the checker looks for before it looks for the last.
    for (words, change) in [
        ("its history is", "INSERT INTO history SELECT instance_id, clock + 1000, at, steps FROM history"),
        ("its variable holds", "UPDATE instance SET small_values = replace(small_values, 'add', 'odd')"),
        ("neither completed nor", "UPDATE instance SET status = 'running', ended_at = NULL"),
        ("0 instances", "DELETE FROM instance"),
        ("left behind", "INSERT INTO outbox (id, kind, not_before, due_at) VALUES ('x', 'timer', now(), now())"),
    ] {
        fleet.execute(&format!("SET search_path = staffel_private; {change}"));
        notices(words, &|it| it.stored = Stored::read(&fleet));
    }
}
