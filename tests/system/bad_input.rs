//! Bad input gets a message that names the cause, and changes nothing.

use serde_json::json;

use crate::shop::*;
use crate::support::{Fleet, Request, free_port, staffel};

#[track_caller]
fn assert_mentions(text: &str, causes: &[&str]) {
    assert!(causes.iter().all(|cause| text.contains(cause)), "expected {causes:?} in: {text}");
}

#[test]
fn bad_requests_are_refused() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[OPEN, ADD]));
    let post = |path, content_type, body: &str| Request::post(&worker.url(path), content_type, body);
    let json = |body| post("/services/Shop/open", "application/json", body);
    let cases: Vec<(Request, u16, &[&str])> = vec![
        (post("/services/Shop", "text/xml", "<a><b></a>"), 400, &["malformed XML", "Client"]),
        (post("/services/Shop", "text/xml", "<item xmlns='urn:shop'/>"), 400, &["Envelope"]),
        (post("/services/Shop", "text/xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>"), 400, &["DOCTYPE"]),
        (worker.soap("Shop", "<other/>"), 400, &["no operation for other", "{urn:shop}item"]),
        (worker.soap("Shop", "<item xmlns='urn:shop'/>"), 400, &["SOAPAction"]),
        (worker.soap("Shpo", "<item xmlns='urn:shop'/>"), 404, &["no service Shpo", "one of: Shop"]),
        (post("/services/Shop", "application/json", "{}"), 400, &["/services/Shop/OPERATION"]),
        (json(r#"{"id": 1, "text": "#), 400, &["line 1"]),
        (json(r#"{"id": "one", "text": "x"}"#), 400, &["id"]),
        (json(r#"{"id": 1, "text": "\u0000"}"#), 400, &["text", "U+0000"]),
        (worker.json("Shop", "opne", &item(1, "x")), 404, &["no operation opne", "ask, open, add, close"]),
        (worker.json("Shop", "ask", &item(1, "x")), 400, &["no activity", "receives ask"]),
        (worker.json("Shop", "add", &json!({ "text": "x" })), 400, &["which instance", "property id"]),
        (worker.get("/nowhere"), 404, &["/services/NAME"]),
    ];
    for (request, status, causes) in cases {
        let response = request.send();
        assert_eq!(response.status, status, "{response:?}");
        assert_mentions(&response.body, causes);
    }
    assert_eq!(fleet.count("staffel.instances") + fleet.count("staffel.unmatched"), 0);
}

#[test]
fn a_message_up_to_the_limit_is_processed_and_a_larger_one_refused() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[ASK, ANSWER]));
    let text = "x".repeat((16 << 20) - item(1, "").to_string().len());
    assert!(worker.ask("ask", 1, &text) == text);
    assert_eq!(fleet.column::<i32>("SELECT length(text) FROM staffel.variables"), [text.len() as i32 + 1]);

    // Only announced: the refusal must not wait for the body.
    let mut socket = std::net::TcpStream::connect(worker.url("").trim_start_matches("http://")).unwrap();
    let head = format!("POST /services/Shop/ask HTTP/1.1\r\nHost: x\r\nContent-Length: {}\r\n\r\n", (16 << 20) + 1);
    std::io::Write::write_all(&mut socket, head.as_bytes()).unwrap();
    assert_mentions(&std::io::read_to_string(socket).unwrap(), &["413", "16 MiB"]);
}

#[test]
fn the_management_api_is_closed_without_its_token() {
    let fleet = Fleet::new();
    let worker = fleet.worker_with(&[], &[("STAFFEL_TOKEN", "")]);
    let token = fleet.token();
    assert!(token.len() >= 32);
    for path in ["/", "/api", "/api/instances", "/api/poison", "/api/deployments", "/api/unknown"] {
        assert_eq!(worker.get(path).send().status, 401, "{path}");
        for wrong in ["Bearer ", "Bearer wrong", &format!("Bearer {}", &token[1..]), &format!("Basic {token}")] {
            assert_eq!(worker.get(path).header("Authorization", wrong).send().status, 401, "{path} {wrong}");
        }
    }
    assert_eq!(
        worker.get("/api/instances").header("Authorization", &format!("Bearer {token}")).send().json(),
        json!([])
    );
    let bundle = shop(&[ASK, ANSWER]);
    assert_mentions(
        &worker.staffel(&["deploy", bundle.path(), "--token", "wrong"]).fail(),
        &["token is wrong", "staffel token"],
    );
    assert_eq!(fleet.count("staffel.deployments"), 0);
    assert!(!worker.log().contains(&token));

    let own = fleet.worker_with(&[], &[("STAFFEL_TOKEN", "chosen")]);
    own.staffel(&["instances", "list", "--token", "chosen"]).succeed();
    own.staffel(&["instances", "list", "--token", &token]).fail();
}

#[test]
fn a_server_that_cannot_be_used_is_named_without_its_password() {
    let fleet = Fleet::new();
    let dead = format!("127.0.0.1:{}", free_port());
    let worker = |database: &str, broker: &str, extra: &[&str]| {
        let flags = [
            "worker",
            "--listen",
            "127.0.0.1:0",
            "--startup-timeout",
            "0s",
            "--database-url",
            database,
            "--amqp-url",
            broker,
        ];
        let error = staffel(&[&flags, extra].concat()).fail();
        assert!(!error.contains("hunter2"), "{error}");
        error
    };
    let (database, broker) = (fleet.database_url(), fleet.amqp_url());
    assert_mentions(
        &worker(&format!("postgresql://me:hunter2@{dead}/x"), broker, &[]),
        &["Postgres", &dead, "STAFFEL_DATABASE_URL"],
    );
    assert_mentions(
        &worker(database, &format!("amqp://me:hunter2@{dead}"), &[]),
        &["RabbitMQ", &dead, "STAFFEL_AMQP_URL"],
    );
    assert_mentions(&worker(&database.replace("staffel_test", "missing"), broker, &[]), &["does not exist"]);
    assert_mentions(&worker(database, "http://me:hunter2@host", &[]), &["amqp://"]);
    assert_mentions(&staffel(&["token", "--database-url", database]).fail(), &["start one first"]);
    assert_mentions(
        &staffel(&["instances", "list", "--url", &format!("http://{dead}")]).fail(),
        &[&dead, "STAFFEL_URL"],
    );

    drop(fleet.worker());
    assert_mentions(&worker(database, broker, &["--domain", "other"]), &["belongs to the domain main"]);
    fleet.query(
        "INSERT INTO staffel_private.refinery_schema_history VALUES (999, 'future', '2030-01-01T00:00:00Z', '1')",
        &[],
    );
    assert_mentions(&worker(database, broker, &[]), &["999", "upgrade"]);
}

#[test]
fn wrong_usage_ends_with_status_2() {
    let usages: [&[&str]; 5] =
        [&["worker"], &["token"], &["poison", "replay"], &["instances", "show", "7"], &["frobnicate"]];
    for arguments in usages {
        assert_eq!(staffel(arguments).run().status, Some(2), "{arguments:?}");
    }
}

#[test]
fn check_shows_each_finding_with_its_place() {
    let endless = shop(&[
        ASK,
        "<flow><links><link name='a'/><link name='b'/></links><scope isolated='yes'><flow>",
        "<empty><sources><source linkName='a'/></sources></empty>",
        "<empty><targets><target linkName='b'/></targets></empty></flow></scope>",
        "<empty><targets><target linkName='a'/></targets><sources><source linkName='b'/></sources></empty></flow>",
    ]);
    let outcome = staffel(&["check", "examples/loan-approval", endless.path()]).run();
    assert_eq!(outcome.status, Some(1));
    assert_mentions(&outcome.stdout, &["examples/loan-approval: ok", "sale.bpel:3:54: error", "can never end"]);

    let invalid = shop(&[ASK, "<flow><links><link name='unused'/></links><empty/></flow>"]);
    let outcome = staffel(&["check", "--json", &format!("{}/sale.bpel", invalid.path())]).run();
    let findings: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!((outcome.status, &findings[0]["rule"], &findings[0]["line"]), (Some(1), &json!("SA00066"), &json!(3)));

    std::fs::remove_file(format!("{}/shop.wsdl", invalid.path())).unwrap();
    assert_mentions(&staffel(&["check", invalid.path()]).run().stdout, &["sale.bpel:1:", "shop.wsdl"]);
    assert_mentions(&staffel(&["check", "no/such/bundle"]).fail(), &["no/such/bundle"]);
}

#[test]
fn what_would_silently_give_another_result_is_refused() {
    let check = |bundle: crate::support::Bundle| staffel(&["check", bundle.path()]).run();
    let transforming = |instruction: &str| {
        let call = "b:doXslTransform('a.xsl', $item.body)";
        let assign = set_text(call)
            .replace("<assign", "<assign xmlns:b='http://docs.oasis-open.org/wsbpel/2.0/process/executable'");
        let stylesheet = |content: &str| {
            format!("<stylesheet version='2.0' xmlns='http://www.w3.org/1999/XSL/Transform'>\n{content}</stylesheet>")
        };
        let bundle = shop(&[ASK, &assign, ANSWER]).with("a.xsl", stylesheet("<import href='b.xsl'/>"));
        check(bundle.with("b.xsl", stylesheet(&format!("<template match='/'>{instruction}</template>"))))
    };
    let plain = transforming("<value-of select='.'/>");
    assert!(plain.status == Some(0) && plain.stdout.contains("runs as XSLT 1.0"), "{plain:?}");
    for later in ["<sequence select='.'/>", "<value-of select='*' separator=','/>"] {
        let refused = transforming(later);
        assert_eq!(refused.status, Some(1));
        assert_mentions(&refused.stdout, &["b.xsl:2:", "is XSLT 2.0"]);
    }
    let old_query =
        "<assign><copy><from variable='item' part='body' query='s:id'/><to>$item.body/s:text</to></copy></assign>";
    assert_mentions(&check(shop(&[ASK, old_query, ANSWER])).stdout, &["error: `query` as an attribute"]);
}
