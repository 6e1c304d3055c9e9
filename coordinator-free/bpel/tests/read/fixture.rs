use expect_test::Expect;
use staffel_bpel::Finding;
use staffel_bpel::model::{Bundle, Sources};

pub const PROCESS: &str = include_str!("shop.bpel");
pub const START: &str = r#"<receive partnerLink="client" operation="buy" variable="order" createInstance="yes"/>"#;
const CALL: &str = r#"<invoke partnerLink="bank" operation="pay" inputVariable="payment" outputVariable="payment"/>"#;

pub struct Fixture(Sources);

pub fn shop() -> Fixture {
    let empty = Fixture(Sources { name: "shop".to_owned(), ..Sources::default() });
    empty.file("shop.bpel", PROCESS).file("shop.wsdl", include_str!("shop.wsdl"))
}

/// The shop, with these activities after its start activity. They begin on line 18.
pub fn after_start(activities: &str) -> Fixture {
    shop().process(CALL, activities)
}

impl Fixture {
    pub fn file(mut self, path: &str, content: impl AsRef<[u8]>) -> Fixture {
        self.0.files.insert(path.to_owned(), content.as_ref().to_vec());
        self
    }

    pub fn moved(mut self, from: &str, to: &str) -> Fixture {
        let content = self.0.files.remove(from).unwrap();
        self.file(to, content)
    }

    pub fn process(self, old: &str, new: &str) -> Fixture {
        self.edit("shop.bpel", old, new)
    }

    pub fn wsdl(self, old: &str, new: &str) -> Fixture {
        self.edit("shop.wsdl", old, new)
    }

    /// Adds to the end of the WSDL, on line 43.
    pub fn defining(self, definitions: &str) -> Fixture {
        self.wsdl("</definitions>", &format!("{definitions}</definitions>"))
    }

    /// Adds a `deploy.xml` with this inside its entry for the process.
    pub fn deployed(self, entry: &str) -> Fixture {
        let root = r#"<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:s="urn:shop">"#;
        self.file("deploy.xml", format!("{root}\n<process name=\"s:Shop\">\n{entry}</process></deploy>"))
    }

    fn edit(self, path: &str, old: &str, new: &str) -> Fixture {
        let text = String::from_utf8(self.0.files[path].clone()).unwrap();
        assert!(text.contains(old), "{path} has no {old}");
        self.file(path, text.replacen(old, new, 1))
    }

    pub fn read(&self) -> (Option<Bundle>, Vec<Finding>) {
        let (bundle, findings) = staffel_bpel::read(&self.0);
        findings.iter().for_each(|finding| assert!(finding.hint.is_some(), "there is no hint for {finding}"));
        (bundle, findings)
    }

    /// Tests write an element's children in the order that reads best, so the warning about that is left out.
    fn read_in_any_order(&self) -> (Option<Bundle>, Vec<Finding>) {
        let (bundle, mut findings) = self.read();
        findings.retain(|finding| !finding.message.ends_with("is out of order"));
        (bundle, findings)
    }

    /// The model, which must come with no finding at all.
    #[track_caller]
    pub fn bundle(&self) -> Bundle {
        let (bundle, findings) = self.read_in_any_order();
        assert_eq!(findings, []);
        bundle.unwrap()
    }

    #[track_caller]
    pub fn finds(&self, expected: Expect) {
        let (bundle, findings) = self.read_in_any_order();
        let mut report = String::new();
        for finding in findings {
            report += &format!("{finding}\n");
            report.extend(finding.hint.map(|hint| format!("  hint: {hint}\n")));
        }
        report += if bundle.is_some() { "accepted\n" } else { "refused\n" };
        expected.assert_eq(&report);
    }

    /// Asserts that it is accepted, with warnings about these rules and no others.
    #[track_caller]
    pub fn warns(&self, rules: &[&str]) {
        let (bundle, findings) = self.read_in_any_order();
        assert_eq!(Vec::from_iter(findings.iter().filter_map(|finding| finding.rule)), rules, "{findings:#?}");
        assert!(bundle.is_some(), "{findings:#?}");
    }

    /// Asserts that it is refused for these rules, in this order, and nothing else.
    #[track_caller]
    pub fn breaks(&self, rules: &[&str]) {
        let (bundle, findings) = self.read_in_any_order();
        let broken: Vec<&str> = findings.iter().map(|finding| finding.rule.unwrap_or(&finding.message)).collect();
        assert_eq!(broken, rules, "{findings:#?}");
        assert!(bundle.is_none());
    }
}
