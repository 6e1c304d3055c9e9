//! Slices, their retention, and the views.

use super::*;

fn counting(slicing: &str) -> String {
    format!(
        "create queue kept; create slicing s on kept {slicing};
         create rule fill for in for $i in 1 to xs:integer(/fill) return enqueue message <m a='{{$i mod 2}}' b='{{$i mod 3}}'/> into kept;
         create rule count for in if (/count) then enqueue message <n>{{count(qs:slice(/count, 's'))}}</n> into out else ();"
    )
}

#[test]
fn a_slicing_that_is_new_or_changed_covers_the_whole_history() {
    let office = Office::with(&counting("key /m/@a"));
    office.send("<fill>3000</fill>");
    office.fleet.await_empty_outbox();
    office.send("<count>1</count>");
    office.worker.deploy(&bundle(&counting("key /m/@b")));
    office.send("<count>1</count>");
    office.worker.deploy(&bundle(&counting("key 'none'")));
    office.send("<fill>2</fill>");
    office.worker.deploy(&bundle(&counting("key /m/@a")));
    office.send("<count>1</count>");
    assert_eq!(office.fleet.history("out"), ["<n>1500</n>", "<n>1000</n>", "<n>1501</n>"]);
    let view = "staffel.slices WHERE slicing = 's' AND key = '1' AND (xpath('/m/@a', message))[1]::text = '1'";
    assert_eq!([office.fleet.count(view), office.fleet.count("staffel.slices")], [1501, 3002]);
}

#[test]
fn a_message_is_deleted_once_neither_its_queue_nor_a_slice_keeps_it() {
    let office = Office::with(
        "create queue brief retain for '1h'; create rule copy for in enqueue message . into brief;
         create slicing newest on brief, in key /m/@newest retain last 1;
         create slicing recent on brief key /m/@recent retain for '1d';
         create slicing all on brief key /m/@all;
         create rule show for in if (/show) then enqueue message <s>{qs:slice(1, 'recent')}</s> into out else ();",
    );
    let age = |hours| {
        for table in ["queued", "slice_entry"] {
            office.fleet.execute(&format!("UPDATE staffel_private.{table} SET at = at - interval '{hours} hours'"));
        }
    };
    let messages =
        ["<m/>", r#"<m newest="1">1</m>"#, r#"<m newest="1">2</m>"#, r#"<m recent="1"/>"#, r#"<m all="1"/>"#];
    messages.into_iter().for_each(|text| office.send(text));
    age(2);
    office.send("<show/>");
    eventually("two are forgotten", || office.fleet.history("brief") == [&messages[2..], &["<show/>"]].concat());
    age(24);
    office.send("<show/>");
    eventually("two more are forgotten", || office.fleet.history("brief") == [messages[2], messages[4], "<show/>"]);
    assert_eq!(office.fleet.history("out"), [r#"<s><m recent="1"/></s>"#, "<s/>"]);
    assert_eq!([office.fleet.history("in").len() as i64, office.fleet.count("staffel_private.slice_entry")], [7, 4]);
}

#[test]
fn a_slice_that_is_too_large_to_read_parks_only_its_reader() {
    let office = Office::with(
        "create slicing s on in key /m/@k;
         create rule all for in if (/all) then enqueue message <n>{count(qs:slice(/all/k, 's'))}</n> into out else ();
         create rule last for in if (/last) then enqueue message <n>{count(qs:slice('a', 's', 2))}</n> into out else ();",
    );
    let large = |key| office.send(&format!("<m k='{key}'>{}</m>", "x".repeat(14 << 20)));
    ["a", "a", "a", "b", "b"].into_iter().for_each(large);
    office.send("<all><k>a</k><k>b</k></all>");
    ["a", "a"].into_iter().for_each(large);
    ["<all><k>a</k></all>", "<last/>"].into_iter().for_each(|text| office.send(text));
    assert!(office.parked(1).contains("more than 100000 messages or 64 MiB"));
    assert_eq!(office.fleet.history("out"), ["<n>5</n>", "<n>2</n>"]);
}
