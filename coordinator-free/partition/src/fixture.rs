//! Bundles for tests: a process that is called at `Front`, and may call `Service0` to `Service9`.

use fastrand::Rng;
use staffel_bpel::model::{Bundle, Sources};

use crate::Domains;

pub const START: &str =
    r#"<receive name="start" partnerLink="client" operation="ask" variable="v0" createInstance="yes"/>"#;
pub const REPLY: &str = r#"<reply name="answer" partnerLink="client" operation="ask" variable="v0"/>"#;

pub fn sources(variables: usize, body: &str, settings: &str) -> Sources {
    let service = |name: String| {
        format!(
            r#"<portType name="{name}"><operation name="ask"><input message="t:Text"/><output message="t:Text"/></operation></portType>
            <plnk:partnerLinkType name="{name}"><plnk:role name="it" portType="t:{name}"/></plnk:partnerLinkType>"#
        )
    };
    let services: String =
        (0..10).map(|index| format!("Service{index}")).chain(["Front".into()]).map(service).collect();
    let wsdl = format!(
        r#"<definitions targetNamespace="urn:t" xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:t="urn:t"
            xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:plnk="http://docs.oasis-open.org/wsbpel/2.0/plnktype">
        <message name="Text"><part name="text" type="xsd:string"/></message>{services}</definitions>"#
    );
    let link = |index| format!(r#"<partnerLink name="p{index}" partnerLinkType="t:Service{index}" partnerRole="it"/>"#);
    let links: String = (0..10).map(link).collect();
    let variables: String =
        (0..variables).map(|index| format!(r#"<variable name="v{index}" messageType="t:Text"/>"#)).collect();
    let process = format!(
        r#"<process name="P" targetNamespace="urn:t" xmlns:t="urn:t" suppressJoinFailure="yes" xmlns="{}">
        <import namespace="urn:t" location="t.wsdl" importType="http://schemas.xmlsoap.org/wsdl/"/>
        <partnerLinks><partnerLink name="client" partnerLinkType="t:Front" myRole="it"/>{links}</partnerLinks>
        <variables>{variables}</variables>
        <sequence name="main">{START}{body}{REPLY}</sequence></process>"#,
        staffel_bpel::BPEL_NAMESPACE
    );
    let files = [("p.bpel", process), ("t.wsdl", wsdl), ("staffel.toml", settings.to_owned())];
    Sources { name: "test".into(), files: files.map(|(path, text)| (path.to_owned(), text.into_bytes())).into() }
}

#[track_caller]
pub fn read(sources: &Sources) -> Bundle {
    let (bundle, findings) = staffel_bpel::read(sources);
    bundle.unwrap_or_else(|| panic!("{findings:#?}"))
}

pub fn call(name: &str, partner: usize, input: usize, output: usize) -> String {
    format!(
        r#"<invoke name="{name}" partnerLink="p{partner}" operation="ask" inputVariable="v{input}" outputVariable="v{output}"/>"#
    )
}

pub fn assign(name: &str, from: usize, to: usize) -> String {
    format!(
        r#"<assign name="{name}"><copy><from>string($v{from}.text)</from><to variable="v{to}" part="text"/></copy></assign>"#
    )
}

/// A random process, with sizes, branch probabilities and loop counts.
pub struct Generator {
    pub random: Rng,
    pub variables: usize,
    pub domains: usize,
}

impl Generator {
    pub fn case(&mut self, activities: usize) -> (Sources, Domains) {
        let sizes = (0..self.variables)
            .map(|index| format!("variables.v{index}.bytes = {}\n", 10u32.pow(self.random.u32(1..6))));
        let mut settings: String = sizes.collect();
        let body = self.activities(0, activities, &mut settings).concat();
        let mut text = String::new();
        for domain in 0..self.domains {
            let mut services = vec![format!("Service{domain}")];
            services.extend((domain == 0).then(|| "Front".to_owned()));
            services.extend(
                (self.random.u8(..3) == 0).then(|| format!("Service{}", self.random.u32(..self.domains as u32))),
            );
            text += &format!("domains.d{domain} = {{ services = {services:?}, cost = {} }}\n", self.random.u8(1..4));
        }
        (sources(self.variables, &body, &settings), Domains::parse(&text).unwrap())
    }

    /// With the numbers from `first` on.
    fn activities(&mut self, first: usize, count: usize, settings: &mut String) -> Vec<String> {
        let (mut all, mut next) = (Vec::new(), first);
        while next < first + count {
            let size =
                if self.random.u8(..3) == 0 { self.random.u32(1..=(first + count - next).min(20) as u32) } else { 1 };
            all.push(self.activity(next, size as usize, settings));
            next += size as usize;
        }
        all
    }

    fn activity(&mut self, number: usize, size: usize, settings: &mut String) -> String {
        // Mostly, an activity uses what those near it use.
        let mut variable = || (number / 4 + self.random.u32(..6) as usize) % self.variables;
        let (name, from, to) = (format!("a{number}"), variable(), variable());
        let mut inner = self.activities(number + 1, size - 1, settings);
        let condition = format!("<condition>$v{from}.text</condition>");
        let single = |inner: Vec<String>| {
            if inner.len() == 1 { inner.concat() } else { format!("<flow>{}</flow>", inner.concat()) }
        };
        match (size, self.random.u8(..4)) {
            (1, 0 | 1) => call(&name, self.random.u32(..self.domains as u32) as usize, from, to),
            (1, _) => assign(&name, from, to),
            (_, 0) => {
                *settings += &format!("activities.{name}.branches = [0.{}]\n", self.random.u8(1..10));
                let otherwise = (inner.len() > 1).then(|| format!("<else>{}</else>", inner.remove(0)));
                format!(r#"<if name="{name}">{condition}{}{}</if>"#, single(inner), otherwise.unwrap_or_default())
            }
            (_, 1) => {
                *settings += &format!("activities.{name}.iterations = {}\n", self.random.u8(1..8));
                format!(r#"<while name="{name}">{condition}{}</while>"#, single(inner))
            }
            (_, 2) => format!(r#"<flow name="{name}">{}</flow>"#, inner.concat()),
            _ => format!(r#"<sequence name="{name}">{}</sequence>"#, inner.concat()),
        }
    }
}
