//! The column `variables.json` against the mapping in Rust.

use std::time::Instant;

use fastrand::Rng;
use serde_json::{Value, json};
use staffel_xml::{Shapes, Tree, XML_DEPTH_MAX, XSD_NAMESPACE, XSI_NAMESPACE, parse_document};

use crate::starting::forms::{self, ACCEPTED, form};
use crate::support::{Fleet, Worker};

fn office() -> (Fleet, Worker) {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.staffel(&["deploy", forms::PATH]).succeed();
    (fleet, worker)
}

/// Stores them as further runs of a variable `form`, numbered from 1. No request could bring them all.
fn store(fleet: &Fleet, worker: &Worker, documents: &[String]) {
    assert_eq!(worker.json("Forms", "echo", &json!({ "id": 1 })).send().status, 200);
    fleet.query(
        "INSERT INTO staffel_private.large_value (instance_id, frame, slot, value)
         SELECT instance_id, number, slot, document
         FROM staffel_private.stored_value, unnest($1::text[]) WITH ORDINALITY new(document, number)",
        &[&documents],
    );
}

fn stored_json(fleet: &Fleet) -> Vec<Option<Value>> {
    fleet.column("SELECT json FROM staffel.variables WHERE scope_instance > 0 ORDER BY scope_instance")
}

#[test]
fn it_equals_the_reply_that_was_made_of_the_variable() {
    let (fleet, worker) = office();
    for keys in ACCEPTED {
        let reply = worker.json("Forms", "echo", &form(keys)).send();
        let row = &fleet.query(
            "SELECT json = $2::text::jsonb, json::text FROM staffel.variables WHERE instance_id = $1::text::uuid",
            &[&reply.header("staffel-instance"), &reply.body],
        )[0];
        assert!(row.get::<_, bool>(0), "{} is not {}", row.get::<_, &str>(1), reply.body);
    }
    let party = json!({ "@xsi:type": "{urn:forms}firm", "name": "7", "staff": 7 });
    assert_eq!(worker.json("Forms", "pair", &json!({ "number": 5, "party": party })).send().status, 200);
    let of_types = fleet.column::<Value>("SELECT json FROM staffel.variables WHERE name <> 'form' ORDER BY name, part");
    assert_eq!(of_types, [json!(5), party.clone(), party]);
}

#[test]
fn each_instance_follows_the_schema_of_its_own_version() {
    use crate::shop::*;
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[ASK, ANSWER]));
    worker.ask("ask", 1, "2");
    let wsdl = include_str!("../shop/shop.wsdl")
        .replace(r#""text" type="xsd:string""#, r#""text" type="xsd:int" maxOccurs="2""#);
    worker.deploy(&shop(&[ASK, ANSWER]).with("shop.wsdl", wsdl));
    let newer = json!({ "id": 1, "text": [2] });
    assert_eq!(worker.json("Shop", "ask", &newer).send().status, 200);
    assert_eq!(fleet.column::<Value>("SELECT json FROM staffel.variables ORDER BY instance_id"), [item(1, "2"), newer]);
}

/// Anything that is well-formed, from the schema's names, so that it fits in places and not in others.
fn random_element(random: &mut Rng, name: &str, depth: usize) -> String {
    const NAMES: &str = "id count big exact rough flag day note price weight party payment cash card größe first twins \
                         a anything name staff parent stray";
    const ATTRIBUTES: &str = "rush unit a f:a o:a o:unit f:rush other o:other xml:lang xsi:schemaLocation";
    const TYPES: &str =
        "f:firm f:party f:price f:weight firm x:int x:boolean x:anyType x:string f:none none:firm o:firm";
    const TEXTS: &str = "| |7| +007\n|-0|255|256|-1|2147483648|1.50|.5|5.|.|-|1e3|1.E-03|-.5e+2|1e|INF| NaN |+INF|true| 0 |1|TRUE|\
                         123456789012345678901234567890123456789012345|0x10|1_000|٣|a&lt;b&gt;&amp;amp;|&quot;\\'/|&#13;&#9;|é😀|/&gt;";
    let mut pick = |among: &'static str, separator| random.choice(among.split(separator).collect::<Vec<_>>()).unwrap();
    let prefix = pick("||||f:|f:|o:", '|');
    let mut tag = format!("{prefix}{name}{}", pick("|||||| xmlns=''| xmlns='urn:forms'| xmlns:o='urn:forms>2'", '|'));
    let (one, other) = (pick(ATTRIBUTES, ' '), pick(ATTRIBUTES, ' '));
    let attributes = [(one, pick(TEXTS, '|'), 4), (other, pick(TEXTS, '|'), if one == other { 0 } else { 4 })];
    let directions = [("xsi:type", pick(TYPES, ' '), 3), ("xsi:nil", pick("true| 1|false", '|'), 2)];
    let (text, more_text) = (pick(TEXTS, '|'), pick(" |\n|5|.|x|&amp;", '|'));
    let aside = pick("||||<!-- <a b=\"> - -->|<?p <b/> ? >?>|<![CDATA[<c>]]>", '|');
    let children = [(); 6].map(|()| pick(NAMES, ' '));
    for (name, value, sixteenths) in attributes.into_iter().chain(directions) {
        if random.u8(..16) < sixteenths {
            tag += &format!(" {name}=\"{value}\"");
        }
    }
    let mut content = String::new();
    if depth == 0 || (depth < 4 && random.u8(..3) == 0) {
        for child in &children[..random.usize(..=children.len())] {
            content.extend((0..random.u8(1..3)).map(|_| random_element(random, child, depth + 1)));
            content += if random.u8(..8) == 0 { more_text } else { "" };
        }
    } else {
        content = [text, aside, if random.u8(..8) == 0 { more_text } else { "" }].concat();
    }
    format!("<{tag}>{content}</{prefix}{name}>")
}

#[test]
fn it_equals_the_mapping_in_rust_on_random_documents() {
    let schema = parse_document(include_str!("../starting/forms/forms.xsd")).unwrap();
    let (shapes, mut random) = (Shapes::read(&[(schema.root_element(), None)]), Rng::with_seed(1));
    let namespaces = format!(
        "xmlns='urn:forms' xmlns:f='urn:forms' xmlns:o='o' xmlns:x='{XSD_NAMESPACE}' xmlns:xsi='{XSI_NAMESPACE}'"
    );
    let (documents, expected): (Vec<_>, Vec<_>) = (0..3000)
        .map(|_| {
            let outer = Tree::parse(&format!("<outer {namespaces}>{}</outer>", random_element(&mut random, "form", 0)));
            let (tree, mut json) = (outer.unwrap().root().elements().next().unwrap().to_tree(), Vec::new());
            shapes.write_json(tree.root(), None, &mut json);
            (tree.to_xml(), String::from_utf8(json).unwrap())
        })
        .unzip();
    let (fleet, worker) = office();
    store(&fleet, &worker, &documents);
    let rows = fleet.query(
        "SELECT json IS NOT DISTINCT FROM expected::jsonb, json::text, expected::jsonb::text
         FROM staffel.variables JOIN unnest($1::text[]) WITH ORDINALITY wanted(expected, scope_instance) USING (scope_instance)
         ORDER BY scope_instance",
        &[&expected],
    );
    assert_eq!(rows.len(), documents.len());
    for (row, document) in rows.iter().zip(documents) {
        let (in_sql, in_rust) = (row.get::<_, Option<&str>>(1), row.get::<_, &str>(2));
        assert!(row.get::<_, bool>(0), "{document}\nSQL:  {}\nRust: {in_rust}", in_sql.unwrap_or("NULL"));
    }
}

#[test]
fn an_odd_value_fails_no_query() {
    let with = |child: &str, text: &str| format!("<form xmlns=\"urn:forms\"><{child}>{text}</{child}></form>");
    let nested = |depth| "<a>".repeat(depth) + &"</a>".repeat(depth);
    let (digits, long_name) = ("9".repeat(200_000), "n".repeat(60_000));
    let odd = [
        (with("rough", "1e999999"), Some(json!({ "rough": ["1e999999"], "price": [] }))),
        (with("big", &digits), Some(json!({ "big": digits, "rough": [], "price": [] }))),
        (format!("<a><{long_name}/></a>"), Some(json!({ long_name: "" }))),
        (nested(XML_DEPTH_MAX + 1), None),
        (nested(100_000), None),
        (with("note", &"x".repeat(32 << 20)), None),
    ];
    let (fleet, worker) = office();
    let (documents, expected): (Vec<_>, Vec<_>) = odd.into_iter().unzip();
    store(&fleet, &worker, &documents);
    assert!(stored_json(&fleet) == expected);

    let damaged = ["", "<", "text", "<a><b>", "<a b=\">", "<p:a q:b=\"1\"><r:c/></p:a>", "</a>", "<a><>< ></a>"];
    let (fleet, worker) = office();
    store(&fleet, &worker, &Vec::from_iter(damaged.map(String::from).into_iter().chain([nested(XML_DEPTH_MAX)])));
    assert_eq!(fleet.count("staffel.variables WHERE json IS NOT NULL"), damaged.len() as i64 + 2);
}

#[test]
fn it_is_computed_only_when_it_is_used() {
    let (fleet, _worker) = office();
    let plan = |column: &str| {
        fleet.column::<String>(&format!("EXPLAIN VERBOSE SELECT {column} FROM staffel.variables")).concat()
    };
    assert!(plan("json").contains("json_of_value") && !plan("name, value, text").contains("json_of_value"));
}

#[test]
fn it_does_not_keep_a_query_from_running_in_parallel() {
    let (fleet, worker) = office();
    // It is the instances that are shared out.
    store(&fleet, &worker, &[]);
    fleet.execute(
        "INSERT INTO staffel_private.instance (id, started_at, clock, process_id, status, state, small_values)
         SELECT gen_random_uuid(), now(), 0, process_id, 'running', '', concat_ws(chr(31), 0, slot, '<a><b/></a>')
         FROM staffel_private.stored_value, generate_series(1, 1000)",
    );
    let mut client = postgres::Client::connect(fleet.database_url(), postgres::NoTls).unwrap();
    let free = "SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0; SET min_parallel_table_scan_size = 0";
    client.batch_execute(&format!("ANALYZE; {free}; SET parallel_leader_participation = off")).unwrap();
    let query = "SELECT count(json -> 'b') FROM staffel.variables";
    let plan = client.query(&format!("EXPLAIN {query}"), &[]).unwrap();
    assert!(plan.iter().any(|line| line.get::<_, &str>(0).contains("Partial Aggregate")));
    assert_eq!(client.query_one(query, &[]).unwrap().get::<_, i64>(0), 1000);
}

#[test]
#[ignore = "a measurement: run it with --ignored --nocapture"]
fn cost_by_size() {
    let prices = |count| "<price unit=\"EUR\">1.50</price>".repeat(count);
    let names = |count| (0..count).map(|number| format!("<n{number}>é</n{number}><!--c-->t")).collect::<String>();
    let text = |count| format!("<note>{}</note>", "é&amp; some more text ".repeat(count));
    let kinds: [(&str, &dyn Fn(usize) -> String); 3] = [("prices", &prices), ("names", &names), ("text", &text)];
    let (fleet, worker) = office();
    let cases: Vec<_> = kinds.iter().flat_map(|kind| [1_000, 10_000, 100_000].map(|count| (kind, count))).collect();
    let document = |content: String| format!("<form xmlns=\"urn:forms\">{content}</form>");
    let documents: Vec<_> = cases.iter().map(|((_, content), count)| document(content(*count))).collect();
    store(&fleet, &worker, &documents);
    let mut client = postgres::Client::connect(fleet.database_url(), postgres::NoTls).unwrap();
    for (number, (((kind, _), count), document)) in (1_i64..).zip(cases.iter().zip(documents)) {
        let times = [(); 3].map(|()| {
            let start = Instant::now();
            let sql = "SELECT json IS NOT NULL FROM staffel.variables WHERE scope_instance = $1";
            assert!(client.query_one(sql, &[&number]).unwrap().get::<_, bool>(0));
            start.elapsed()
        });
        println!("{kind} x {count}, {} kB: {:.1?}", document.len() / 1000, times.iter().min().unwrap());
    }
}
