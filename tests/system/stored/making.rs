//! Bringing instances into every kind of waiting, and dumping their databases.

use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use crate::shop::*;
use crate::support::{Answer, Bundle, Domains, Fleet, Partner, Site, eventually};

pub const DOMAINS: [&str; 2] = ["bank", "risk"];
/// The id of the instance whose caller waits for a reply.
pub const ASKED: i64 = 100;

/// An instance's id is its place in the list, and its text at the start is its name.
pub struct Case {
    name: &'static str,
    /// With the abbreviations of `expand`.
    activity: &'static str,
    pub wants_add: bool,
    pub result: &'static str,
}

const fn case(name: &'static str, activity: &'static str, wants_add: bool, result: &'static str) -> Case {
    Case { name, activity, wants_add, result }
}

const PICK: &str = "<pick><onMessage partnerLink='client' operation='add' variable='extra'>CORRELATE MARK</onMessage>
    <onAlarm><for>'P500Y'</for><exit/></onAlarm></pick>";
const LINK: &str =
    "<flow><links><link name='l'/></links><sequence><sources><source linkName='l'/></sources>ADD</sequence>
    <sequence><targets><target linkName='l'/></targets>MARK</sequence></flow>";
const LOCK: &str = "<flow><scope isolated='yes'>ADD</scope>
    <sequence><wait><for>'PT0.1S'</for></wait><scope isolated='yes'>MARK</scope></sequence></flow>";
const EVENT: &str =
    "<scope><eventHandlers><onEvent partnerLink='client' operation='add' variable='event' element='s:item'>
    CORRELATE<scope>MARK</scope></onEvent></eventHandlers><while><condition>$item.body/s:text = 'event'</condition>
    <sequence><invoke partnerLink='supplier' operation='order' inputVariable='item' outputVariable='extra'/>
    <wait><for>'PT0.1S'</for></wait></sequence></while></scope>";
const UNDO: &str = "<scope><faultHandlers><catchAll><compensate/></catchAll></faultHandlers><sequence>
    <scope><compensationHandler>MARK</compensationHandler><empty/></scope>ADD<throw faultName='s:refused'/></sequence></scope>";
const PAGES: &str = "<forEach counterName='i' parallel='yes'><startCounterValue>1</startCounterValue>
    <finalCounterValue>40</finalCounterValue><scope><sequence><wait><for>'PT30S'</for></wait>MARK</sequence></scope></forEach>";
const DOUBTFUL: &str = "<invoke partnerLink='courier' operation='order' inputVariable='item' outputVariable='item'/>";
const LOCAL: &str = "<invoke partnerLink='depot' operation='order' inputVariable='item' outputVariable='item'/>";

pub const CASES: [Case; 15] = [
    case("message", "ADD", true, "message&"),
    case("timer", "<wait><for>'PT30S'</for></wait>MARK", false, "timer!"),
    case("pick", PICK, true, "pick!"),
    case("link", LINK, true, "link&!"),
    case("lock", LOCK, true, "lock&!"),
    case("event", EVENT, true, "event!"),
    case("undo", UNDO, true, "undo&!"),
    case("pages", PAGES, false, "pages!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!"),
    case("early", "ORDER ADD", false, "early+ message"),
    case("doubtful", DOUBTFUL, false, "doubtful+"),
    case("retrying", "ORDER", false, "retrying+"),
    case("parked", "ORDER", false, "parked+"),
    case("suspended", "ORDER", false, "suspended+"),
    case("local", LOCAL, false, "local!"),
    case("paused", LOCAL, false, "paused!"),
];
/// Of the next version, whose call is made at the other domain: one has got there, and one is on its way.
pub const SPLIT_CASES: [Case; 2] = [case("abroad", "", false, "abroad+"), case("parcel", "", false, "parcel+")];

fn expand(activity: &str) -> String {
    let mark = set_text("concat($item.body/s:text, '!')");
    let correlate = "<correlations><correlation set='order'/></correlations>";
    let words = [("ADD", ADD), ("ORDER", ORDER), ("MARK", &mark), ("CORRELATE", correlate)];
    words.iter().fold(activity.to_owned(), |text, (word, long)| text.replace(word, long))
}

fn bundle(activities: &[&str], url: &str) -> Bundle {
    let partner = |name| format!("[partners.{name}]\nurl = '{url}'\nformat = 'json'\ntimeout = '1h'\n");
    let settings = format!("{}idempotent = true\n{}", partner("supplier"), partner("courier"));
    let bundle = shop(activities).with("staffel.toml", settings);
    let process = fs::read_to_string(Path::new(bundle.path()).join("sale.bpel")).unwrap();
    let link = "<partnerLink name='depot' partnerLinkType='s:Supplier' partnerRole='supplier'/></partnerLinks>";
    bundle.with("sale.bpel", process.replace("</partnerLinks>", link))
}

pub fn write_dumps(folder: &Path) {
    let gate = tokio::sync::watch::Sender::new(false);
    let opened = gate.subscribe();
    let supplier = Partner::start(move |call| {
        let mut opened = opened.clone();
        async move {
            match call.json()["text"].as_str().unwrap() {
                "retrying" => Answer::empty(503),
                "parked" => Answer::empty(400),
                "suspended" => opened.wait_for(|open| *open).await.map(|_| supply(&call)).unwrap(),
                _ => std::future::pending().await,
            }
        }
    });
    let mut domains = Domains::connected(&DOMAINS);
    let bank = &domains["bank"];
    let mut lasting = bank.start_worker(&["--message-lifetime", "800000h"]);
    let run = |site: &Site, line: &str| site.worker.staffel(&line.split(' ').collect::<Vec<_>>()).succeed();
    let serve = "<receive partnerLink='client' operation='order' variable='item' createInstance='yes'/>
        <wait><for>'PT30S'</for></wait>MARK<reply partnerLink='client' operation='order' variable='item'/>";
    bank.worker.deploy(&depot(&[&expand(serve)]));

    bank.worker.deploy(&bundle(&[ASK, ORDER, ANSWER], &supplier.url()));
    let asking = bank.worker.json("Shop", "ask", &item(ASKED, "asked")).header("Idempotency-Key", "first");
    thread::spawn(move || asking.try_send().is_ok());
    eventually("its call is under way", || !supplier.calls().is_empty());

    let branch = |Case { name, activity, .. }: &Case| {
        format!("<condition>$item.body/s:text = '{name}'</condition><sequence>{}</sequence>", expand(activity))
    };
    let others: String = CASES[1..].iter().map(|case| format!("<elseif>{}</elseif>", branch(case))).collect();
    bank.worker.deploy(&bundle(&[OPEN, &format!("<if>{}{others}</if>", branch(&CASES[0])), CLOSE], &supplier.url()));
    for (id, Case { name, .. }) in (0..).zip(&CASES) {
        if *name == "paused" {
            bank.fleet.await_count("staffel.instances WHERE process = 'Depot'", 1);
            run(bank, "processes pause Depot");
        }
        bank.worker.tell("open", id, name);
        match *name {
            "early" => _ = lasting.tell("add", id, " message"),
            "suspended" => {
                eventually("its call is under way", || supplier.calls().iter().any(|call| id_of(call) == id));
                run(bank, &format!("instances suspend --key {id}"));
                gate.send_replace(true);
            }
            _ => {}
        }
    }
    for rows in
        ["held = 'suspended'", "held = 'paused'", "parked_id IS NOT NULL", "due_at IS NOT NULL AND attempts > 0"]
    {
        bank.fleet.await_count(&format!("staffel_private.outbox WHERE {rows}"), 1);
    }
    bank.fleet.await_count("staffel.tokens WHERE waiting_for = 'lock'", 1);

    let placement = "domains = ['bank', 'risk']\n[services]\nShop = 'bank'\n\
                     [processes.Sale]\nhome = 'bank'\n[processes.Sale.activities]\norder = 'risk'";
    bank.deploy_placed(&bundle(&[OPEN, ORDER, CLOSE], &supplier.url()), placement).unwrap();
    let first = CASES.len() as i64;
    bank.worker.tell("open", first, SPLIT_CASES[0].name);
    eventually("the other domain calls", || supplier.calls().iter().any(|call| id_of(call) == first));
    // Or the calls would be made again, to the old address, before a test can give them a new one.
    domains.0.iter().for_each(|site| _ = run(site, "partners pause supplier courier"));
    domains.site_mut("risk").worker.kill();
    domains["bank"].worker.tell("open", first + 1, SPLIT_CASES[1].name);

    lasting.kill();
    domains.site_mut("bank").worker.kill();
    fs::create_dir_all(folder).unwrap();
    domains.0.iter().for_each(|site| fs::write(folder.join(format!("{}.sql", site.name)), dump(site)).unwrap());
}

fn dump(site: &Site) -> String {
    site.fleet.query("UPDATE staffel_private.peer SET amqp_url = 'amqp://127.0.0.1:1/%2f'", &[]);
    dump_of(&site.fleet)
}

pub fn dump_of(fleet: &Fleet) -> String {
    let flags = ["--inserts", "--no-owner", "--no-privileges", "--no-comments", fleet.database_url()];
    let output = Command::new("pg_dump").args(flags).output().expect("pg_dump should be installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    // The first kind of line is a command for psql.
    let is_sql = |line: &&str| !line.starts_with('\\') && !line.starts_with("--") && !line.is_empty();
    String::from_utf8(output.stdout).unwrap().lines().filter(is_sql).map(|line| format!("{line}\n")).collect()
}
