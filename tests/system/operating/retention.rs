//! Purging ended instances.

use super::*;

#[test]
fn retention_deletes_all_of_an_old_ended_instance_and_nothing_else() {
    let (fleet, worker) = running(&shop(&[OPEN, CLOSE]));
    worker.deploy(&depot(&[
        r#"<receive partnerLink="client" operation="notify" variable="item" createInstance="yes"/>"#,
    ]));
    worker.json("Supplier", "notify", &item(1, "kept")).send();
    in_parallel(620, 6, |id| {
        _ = worker.json("Shop", "open", &item(id, "a")).header("Idempotency-Key", &id.to_string()).send()
    });
    in_parallel(600, 6, |id| _ = worker.ask("close", id, ""));
    worker.says("instances suspend --key 610");
    fleet.await_count("staffel.instances WHERE ended_at < now() - interval '1 second'", 601);

    assert!(worker.refuses("processes set Sale --retention soon").contains("write it like"));
    assert_eq!(worker.reports("processes set Sale --retention 1h")["purgeable"], 0);
    assert_eq!(worker.reports("processes set Sale --retention 1s --dry-run")["purgeable"], 600);
    assert_eq!(fleet.count("staffel.instances"), 621);
    worker.says("processes set Sale --retention 1s");
    fleet.await_count("staffel.instances", 21);
    for table in ["stored_value", "large_value", "history", "business_key", "request"] {
        let kept = if table == "request" { "AND expires_at IS NULL" } else { "" };
        let orphans =
            format!("staffel_private.{table} WHERE instance_id NOT IN (SELECT id FROM staffel.instances) {kept}");
        assert_eq!(fleet.count(&orphans), 0, "{table}");
    }
    let sale = &worker.reports("processes list")[1];
    assert_eq!([&sale["running"], &sale["suspended"], &sale["completed"], &sale["retention_seconds"]], [19, 1, 0, 1]);
    assert_eq!(worker.ask("close", 619, ""), "a");
}

#[test]
fn the_key_of_an_early_message_goes_with_the_instance_that_took_it() {
    let (fleet, worker) = running(&shop(&[OPEN, ADD]));
    for operation in ["add", "open"] {
        assert_eq!(worker.json("Shop", operation, &item(1, "a")).header("Idempotency-Key", "k").send().status, 202);
    }
    fleet.await_completion(1);
    worker.says("processes set Sale --retention 1s");
    fleet.await_count("staffel_private.request", 0);
}
