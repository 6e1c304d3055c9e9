//! What the views offer: JSON, comments, the read-only role, and the queries of `docs/sql.md`.

mod json;
mod manual;
mod queries;
mod reader;

use crate::shop::*;
use crate::support::Fleet;

#[test]
fn a_variable_has_one_row_while_it_grows_and_shrinks() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[OPEN, ADD, &set_text("substring($item.body/s:text, 1, 3)"), ADD, ADD]));
    let item = || fleet.column::<String>("SELECT json ->> 'text' FROM staffel.variables WHERE name = 'item'");
    worker.tell("open", 1, &large());
    assert_eq!(item(), [large()]);
    worker.tell("add", 1, "");
    assert_eq!(item(), ["xxx"]);
    worker.tell("add", 1, &large());
    assert_eq!(item(), [large() + "xxx"]);
}

#[test]
fn a_join_from_a_business_key_reads_only_its_own_instance() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[OPEN]));
    in_parallel(500, 16, |id| _ = worker.tell("open", id, "x"));
    fleet.execute("ANALYZE");
    let join = "staffel.business_keys k JOIN staffel.variables v USING (instance_id) WHERE k.value = '7'";
    assert_eq!(fleet.count(join), 1);
    let plan = fleet.column::<String>(&format!("EXPLAIN (ANALYZE) SELECT v.text FROM {join}"));
    let unpacking = plan.iter().find(|line| line.contains("Function Scan on unnest")).unwrap();
    assert!(unpacking.ends_with("loops=1)"), "{plan:#?}");
}
