//! One instance, and then one with ten times the work.

use std::time::Instant;

use crate::common::envelope;
use crate::lab::{Lab, median};
use crate::shop::*;

const ROUNDS: usize = 5;
const COUNT_DOWN: &str = "<copy><from>$item.body/s:id - 1</from><to>$item.body/s:id</to></copy>";
const KEEP: &str = r#"<assign><copy><from variable="item"/><to variable="extra"/></copy></assign>"#;
const APPEND: &str = r#"<copy xmlns:ode="http://www.apache.org/ode/type/extension">
    <from>ode:insert-as-last-into($extra.body, $item.body/s:id)</from><to>$extra.body</to></copy>"#;

pub fn all(lab: &Lab) {
    let branches = format!(
        r#"<forEach parallel="yes" counterName="n"><startCounterValue>1</startCounterValue>
        <finalCounterValue>$item.body/s:id</finalCounterValue>
        <scope><variables><variable name="answer" messageType="s:Item"/></variables>{}</scope></forEach>"#,
        ORDER.replace(r#"outputVariable="item""#, r#"outputVariable="answer""#)
    );
    let rounds = |copies| {
        format!("<while><condition>$item.body/s:id > 0</condition><assign>{copies}{COUNT_DOWN}</assign></while>")
    };
    let counted = |count| item(count, "").to_string();
    let children = set_text("count($extra.body/*) - 2");

    grow(lab, "a parallel forEach of calls", &[&branches], 2000, counted, |count| format!(":{count},"));
    grow(lab, "rounds of a loop", &[&rounds("")], 10_000, counted, |_| ":0,".into());
    grow(lab, "appended children", &[KEEP, &rounds(APPEND), &children], 1000, counted, |count| format!("\"{count}\""));
    let steps = [ORDER, &set_text("count($item.body/s:line)")];
    grow(lab, "lines of 100 bytes, sent to a partner and counted", &steps, 10_000, document, |count| {
        format!(">{count}<")
    });
}

fn document(lines: i64) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |number| {
        let name: String = (0..42).map(|_| random.alphabetic()).collect();
        format!("<line number='{number:06}'><name>{name}</name><price>{}</price></line>", random.u32(10..100))
    };
    envelope(&format!("<item xmlns='urn:shop'><text/>{}</item>", (0..lines).map(line).collect::<String>()))
}

fn grow(lab: &Lab, what: &str, steps: &[&str], size: i64, request: impl Fn(i64) -> String, reply: fn(i64) -> String) {
    let worker = lab.fleet().worker();
    let settings = format!("[partners.supplier]\nurl = '{}'", lab.echo);
    worker.deploy(&shop(&[&[ASK], steps, &[ANSWER]].concat()).with("staffel.toml", settings));
    let cases = [size, 10 * size].map(|size| (request(size), reply(size)));
    let time = |(request, expected): &(String, String)| {
        let start = Instant::now();
        let reply = lab.ask(&worker, request);
        assert!(reply.contains(expected), "{reply:.2000}");
        start.elapsed().as_secs_f64() * 1e3
    };
    let runs = [(); ROUNDS].map(|()| cases.each_ref().map(time));
    let [small, large] = [0, 1].map(|case| median(runs.iter().map(|run| run[case]).collect()));
    println!("{what}, {size} and {}: {small:.0} and {large:.0} ms, {:.1} times", 10 * size, large / small);
}
