//! HTTPS and basic authentication towards partners.

use tempfile::TempDir;

use crate::shop::*;
use crate::support::{Answer, Fleet, Partner, RawPartner, certify, staffel};

const LOGIN: &str = "username_env = \"STAFFEL_SECRET_USER\"\npassword_env = \"STAFFEL_SECRET_PASSWORD\"";
const SECRETS: [(&str, &str); 2] = [("STAFFEL_SECRET_USER", "ada"), ("STAFFEL_SECRET_PASSWORD", "open:sesame")];
const AUTHORIZATION: &str = "Basic YWRhOm9wZW46c2VzYW1l";

#[test]
fn a_partner_is_called_over_https_only_if_its_certificate_is_trusted_and_its_own() {
    let folder = TempDir::new().unwrap();
    let answer = RawPartner::response(200, "application/json", &item(1, "supplied").to_string());
    let supplier = RawPartner::start(Some(answer), Some(certify(folder.path(), "DNS:supplier.test")));
    let run = |host: &str, ca_file: Option<&str>| {
        let url = format!("https://{host}:{}/orders", supplier.address().port());
        let bundle = supplied(&[ASK, ORDER, ANSWER], &url, &format!("{LOGIN}\nretry_for = \"0s\""))
            .with("request.json", item(1, "x").to_string());
        let mut command = staffel(&["run", bundle.path(), "--resolve", &format!("{host}=127.0.0.1")]);
        if let Some(file) = ca_file {
            command = command.env("STAFFEL_CA_FILE", folder.path().join(file).to_str().unwrap());
        }
        SECRETS.iter().fold(command, |command, (name, value)| command.env(name, value)).run()
    };
    let refusals = [
        (run("supplier.test", None), "UnknownIssuer; a private authority goes in STAFFEL_CA_FILE"),
        (run("impostor.test", Some("ca.pem")), "not valid for name"),
        (run("supplier.test", Some("ca.key")), "(STAFFEL_CA_FILE): it holds no certificate"),
    ];
    for (outcome, cause) in refusals {
        assert!(outcome.status == Some(1) && outcome.stderr.contains(cause), "{outcome:?}");
    }
    assert_eq!(supplier.heads().len(), 0);

    let trusted = run("supplier.test", Some("ca.pem"));
    assert!(trusted.status == Some(0) && trusted.stdout.contains("supplied"), "{trusted:?}");
    assert!(supplier.heads()[0].contains(AUTHORIZATION), "{:?}", supplier.heads());
}

#[test]
fn credentials_go_only_to_the_deployed_origin_and_are_never_stored_or_logged() {
    let named = Partner::start(async |call| match call.path.as_str() {
        "/locked" => Answer { body: format!("wrong: {:?}", call.header("authorization")), ..Answer::empty(401) },
        _ => supply(&call),
    });
    let other = Partner::start(async |call| supply(&call));
    let assign = r#"<scope><variables><variable name="to" element="s:item"/></variables><assign>
        <copy><from><literal><s:item xmlns:a="http://www.w3.org/2005/08/addressing">
            <a:EndpointReference><a:Address/></a:EndpointReference></s:item></literal></from><to variable="to"/></copy>
        <copy><from>string($item.body/s:text)</from><to>$to/*/*</to></copy>
        <copy><from variable="to"/><to partnerLink="supplier"/></copy></assign></scope>"#;
    let fleet = Fleet::new();
    let mut lacking = fleet.worker_with(&[], &SECRETS[..1]);
    lacking.deploy(&supplied(&[OPEN, assign, ORDER], &named.url(), &format!("{LOGIN}\nretry_for = \"0s\"")));
    lacking.tell("open", 1, &named.url());
    fleet.await_count("staffel.poisoned WHERE error LIKE '%STAFFEL_SECRET_PASSWORD, which this worker lacks%'", 1);
    lacking.kill();

    let [log_all, allowed] = [("RUST_LOG", "debug"), ("STAFFEL_ALLOWED_HOSTS", &other.address().to_string())];
    let worker = fleet.worker_with(&[], &[SECRETS[0], SECRETS[1], log_all, allowed]);
    worker.staffel(&["poison", "replay", "--all"]).succeed();
    worker.tell("open", 2, &format!("{}/locked", named.url()));
    worker.tell("open", 3, &other.url());
    fleet.await_count("staffel.instances WHERE status = 'completed'", 2);
    fleet.await_count("staffel.poisoned WHERE error LIKE '%HTTP 401%password_env%'", 1);
    let logins = |partner: &Partner| -> Vec<_> {
        partner.calls().iter().map(|call| call.header("authorization").unwrap_or("none").to_owned()).collect()
    };
    assert_eq!(logins(&named), [AUTHORIZATION; 2]);
    assert_eq!(logins(&other), ["none"]);

    let tables = "SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE schemaname LIKE 'staffel%'";
    let rows = fleet
        .column::<String>(tables)
        .into_iter()
        .flat_map(|it| fleet.column::<String>(&format!("SELECT t::text FROM {it} t")));
    let kept = rows.collect::<String>() + &worker.log();
    let hexadecimal = |text: &str| text.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
    let is_kept = |text: &str| kept.contains(text) || kept.contains(&hexadecimal(text));
    assert_eq!(["STAFFEL_SECRET_USER", "sesame", &AUTHORIZATION[6..]].map(is_kept), [true, false, false]);
}

#[test]
fn a_host_that_is_given_no_address_is_not_looked_up() {
    let bundle = supplied(&[ASK, ORDER, ANSWER], "http://supplier.invalid/", "retry_for = \"0s\"")
        .with("request.json", item(1, "x").to_string());
    let error = staffel(&["run", bundle.path(), "--resolve", "supplier.invalid="]).fail();
    assert!(error.contains("no connection: STAFFEL_RESOLVE gives supplier.invalid no address"), "{error}");
}
