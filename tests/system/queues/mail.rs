//! Mail, to a real SMTP server.

use std::fs;
use std::process::{Child, Command};

use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

use super::*;
use crate::support::{certify, free_port};

const PLAIN: &str = "<mail><to>ada@example.org</to></mail>";

struct MailServer(Child, NamedTempFile);

impl MailServer {
    fn start(port: u16, certificates: Option<&TempDir>) -> MailServer {
        let (root, printed) = (env!("CARGO_MANIFEST_DIR"), NamedTempFile::new().unwrap());
        let mut command = Command::new(format!("{root}/tests/python"));
        command.arg(format!("{root}/tests/system/queues/smtp_server.py")).arg(port.to_string());
        MailServer(
            command.args(certificates.map(TempDir::path)).stdout(printed.reopen().unwrap()).spawn().unwrap(),
            printed,
        )
    }

    #[track_caller]
    fn mails(&self, count: usize) -> Vec<Value> {
        let printed = || fs::read_to_string(&self.1).unwrap();
        eventually("the mail has come", || printed().matches('\n').count() >= count);
        printed().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Drop for MailServer {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn mailing(url: &str) -> Bundle {
    bundle(&format!(
        "create queue mail kind outgoing interface smtp url '{url}' from 'Shop <shop@example.org>';
         create rule send for in enqueue message . into mail;"
    ))
}

#[test]
fn mail_waits_for_its_server_and_its_text_stays_text() {
    let port = free_port();
    let office = Office::serving(&mailing(&format!("smtp://127.0.0.1:{port}")));
    office.send(
        "<mail><to>Ada &lt;ada@example.org></to><cc>Müller, Bob (Sales) &lt;bob@example.org></cc><cc/><bcc>eve@example.org</bcc>
           <subject>Grüße&#13;\nBcc: mallory@example.org</subject><body>one\n.\nQUIT\nzwölf</body>
           <html><p>a &lt;b></p></html></mail>",
    );
    office.fleet.await_count("staffel_private.outbox WHERE attempts > 0", 1);
    let mail = MailServer::start(port, None).mails(1).remove(0);
    assert_eq!(mail["recipients"], json!(["ada@example.org", "bob@example.org", "eve@example.org"]));
    assert_eq!(mail["parts"], json!(["one\n.\nQUIT\nzwölf", "<html><p>a &lt;b&gt;</p></html>"]));
    let id =
        office.fleet.column::<String>("SELECT id::text FROM staffel.queue_messages WHERE queue = 'mail'").remove(0);
    let headers = ["Subject", "Bcc", "From", "Message-ID"].map(|name| mail["headers"][name].clone());
    assert_eq!(
        json!(headers),
        json!(["Grüße Bcc: mallory@example.org", null, "Shop <shop@example.org>", format!("<{id}@example.org>")])
    );
}

#[test]
fn mail_that_cannot_be_sent_is_parked_until_it_is_corrected() {
    let port = free_port();
    let (server, office) =
        (MailServer::start(port, None), Office::serving(&mailing(&format!("smtp://127.0.0.1:{port}"))));
    let cases = [
        ("<to>a@example.org\nBcc: b@example.org</to>", "expected one mail address"),
        ("<to>a@example.org, b@example.org</to>", "expected one mail address"),
        ("<to>a@example.org</to><subjekt/>", "a mail has no <subjekt>"),
        ("<subject/>", "missing destination"),
        ("<to>nobody@example.org</to>", "no such user"),
    ];
    for (count, (content, cause)) in (1..).zip(cases) {
        office.send(&format!("<mail>{content}</mail>"));
        assert!(office.parked(count).contains(cause), "{}", office.parked(count));
    }
    office.worker.staffel(&["poison", "edit", "--all", "--payload", "-", "--replay"]).stdin(PLAIN).succeed();
    office.fleet.await_empty_outbox();
    assert_eq!(server.mails(cases.len()).len(), cases.len());
}

#[test]
fn a_login_is_sent_only_to_a_server_that_proves_who_it_is() {
    let (folder, [secure, plain]) = (TempDir::new().unwrap(), [free_port(), free_port()]);
    certify(folder.path(), "IP:127.0.0.1");
    let servers = [MailServer::start(secure, Some(&folder)), MailServer::start(plain, None)];
    let login = "[partners.mail]\nusername_env = 'STAFFEL_SECRET_USER'\npassword_env = 'STAFFEL_SECRET_WORD'";
    let secrets = [("STAFFEL_SECRET_USER", "ada"), ("STAFFEL_SECRET_WORD", "secret")];
    let fleet = Fleet::new();
    let mut office = Office { worker: fleet.worker_with(&[], &secrets), fleet };
    office.worker.deploy(&mailing(&format!("smtp://127.0.0.1:{plain}")).with("staffel.toml", login));
    office.send(PLAIN);
    let await_failure =
        |cause: &str| office.fleet.await_count(&format!("staffel_private.outbox WHERE failures ~ '{cause}'"), 1);
    await_failure("offers no TLS");
    office.worker.staffel(&["partners", "set", "mail", "--address", &format!("smtp://127.0.0.1:{secure}")]).succeed();
    await_failure("certificate");

    office.worker.signal("TERM");
    office.worker.wait();
    let authority = folder.path().join("ca.pem");
    office.worker = office.fleet.worker_with(&["--ca-file", authority.to_str().unwrap()], &secrets);
    assert_eq!(servers[0].mails(1)[0]["recipients"], json!(["ada@example.org"]));
}
