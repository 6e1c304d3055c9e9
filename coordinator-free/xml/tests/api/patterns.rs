//! Neither a regular expression nor a validation holds up a worker. The searches that must be stopped here use up their
//! steps in large portions, so that they end soon in a debug build too.

use staffel_limits::VALIDATION_ERRORS_MAX;
use staffel_xml::{Language, NoHost, QName, Tree, XPath};

use crate::schemas::{A, schemas};

fn evaluate(source: &str, text: &str) -> Result<String, String> {
    let context = Tree::element(&QName::new("", "a"), text);
    let value = XPath::in_language(Language::XPath2, source, Vec::new()).evaluate(Some(&context), &NoHost);
    value.map(|it| it.string()).map_err(|error| error.to_string())
}

/// Judges by the type `T`.
fn validate(schema: &str, xml: &str) -> Result<(), String> {
    let schemas = schemas(&[(A, schema)]);
    assert_eq!(schemas.error(), None);
    schemas.validate_as_type(&Tree::parse(xml).unwrap(), &QName::new("urn:a", "T"))
}

fn restriction(name: &str, base: &str, pattern: &str) -> String {
    format!(
        "<x:simpleType name='{name}'><x:restriction base='{base}'><x:pattern value='{pattern}'/></x:restriction></x:simpleType>"
    )
}

#[test]
fn a_search_that_would_take_too_long_faults() {
    let text = "ab".repeat(200_000);
    for source in ["matches(., '(c|de)+f?g')", "replace(., '(ab|c)??b', '')", "tokenize(., '( AB | C )?? B', 'ix')"] {
        let text = format!("{text}g");
        assert!(evaluate(source, &text).is_err_and(|why| why.contains("200 million steps")), "{source}");
        assert!(evaluate(&format!("count({source})"), "ababg").is_ok(), "{source}");
    }
    assert!(evaluate("matches('a', .)", &".".repeat(20_000)).unwrap_err().contains("200 million steps"));
}

#[test]
fn ordinary_searches_give_their_results() {
    let words = "a pear, ".repeat(10_000);
    assert_eq!(evaluate(r"count(tokenize(., ',\s*'))", &words).unwrap(), "10001");
    assert_eq!(evaluate(r"string-length(replace(., '\s+', ''))", &words).unwrap(), "60000");
    assert_eq!(evaluate("matches(., '.*fig.*')", &words).unwrap(), "false");
    assert_eq!(evaluate("matches(., '^(a+)+$')", &format!("{}!", "a".repeat(60))).unwrap(), "false");
    assert!(evaluate("matches(., '(a')", "a").unwrap_err().contains("(a"));
}

#[test]
fn a_pattern_is_weighed_wherever_it_applies_and_only_there() {
    let slow = restriction("Slow", "x:string", "a*(b|cd)?e?");
    let value = format!("{}!", "a".repeat(200_000));
    let complex = |content: &str| format!("<x:complexType name='T'>{content}</x:complexType>");
    let simple = |content: &str| format!("<x:simpleType name='T'>{content}</x:simpleType>");
    let attribute = "<x:attribute name='v' type='a:Slow'/>";
    let global = |content| complex(content) + attribute;
    let cases = [
        (simple("<x:restriction base='a:Slow'/>"), "<e>#</e>"),
        (simple("<x:list itemType='a:Slow'/>"), "<e>a # a</e>"),
        (simple("<x:union memberTypes='x:date a:Slow'/>"), "<e>#</e>"),
        (restriction("T", "x:token", "a*(b|cd)?e?"), "<e> # </e>"),
        (complex("<x:simpleContent><x:extension base='a:Slow'/></x:simpleContent>"), "<e>a<!-- -->#</e>"),
        (complex("<x:sequence><x:element name='v' type='a:Slow' maxOccurs='2'/></x:sequence>"), "<e><v/><v>#</v></e>"),
        (
            complex("<x:sequence><x:element name='v' type='x:string'/></x:sequence>"),
            "<e xmlns:i='http://www.w3.org/2001/XMLSchema-instance' xmlns:a='urn:a'><v i:type='a:Slow'>#</v></e>",
        ),
        (
            complex("<x:sequence><x:element name='v'><x:alternative test='@k' type='a:K'/></x:element></x:sequence>")
                + "<x:complexType name='K'><x:attribute name='k' type='a:Slow'/></x:complexType>",
            "<e><v k='#'/></e>",
        ),
        (complex(attribute), "<e v='#'/>"),
        (
            complex("<x:attribute name='v'><x:simpleType><x:list itemType='a:Slow'/></x:simpleType></x:attribute>"),
            "<e v='#'/>",
        ),
        (complex(&format!("<x:sequence><x:element name='c' minOccurs='0'/></x:sequence>{attribute}")), "<e v='#'/>"),
        (
            complex(&format!(
                "<x:simpleContent><x:extension base='x:string'>{attribute}</x:extension></x:simpleContent>"
            )),
            "<e v='#'/>",
        ),
        (
            complex("<x:complexContent><x:extension base='a:B'/></x:complexContent>")
                + "<x:complexType name='B'><x:attributeGroup ref='a:G'/></x:complexType>"
                + &format!("<x:attributeGroup name='G'>{attribute}</x:attributeGroup>"),
            "<e v='#'/>",
        ),
        (global("<x:attribute ref='a:v'/>"), "<e xmlns:a='urn:a' a:v='#'/>"),
        (global("<x:anyAttribute/>"), "<e xmlns:a='urn:a' a:v='#'/>"),
    ];
    for (types, xml) in cases {
        let schema = types + &slow;
        assert_eq!(validate(&schema, &xml.replace('#', "aab")), Ok(()), "{schema}");
        let why = validate(&schema, &xml.replace('#', &value)).unwrap_err();
        assert!(why.contains("against the pattern `a*(b|cd)?e?` takes too many steps"), "{schema}: {why}");
    }
    assert_eq!(validate(&(global("<x:attribute name='v'/>") + &slow), &format!("<e v='{value}'/>")), Ok(()));
}

#[test]
fn long_values_still_meet_their_patterns() {
    let xml = format!("<e>{}</e>", "QUJD".repeat(50_000));
    for pattern in ["[^&lt;]*", "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"] {
        assert_eq!(validate(&restriction("T", "x:string", pattern), &xml), Ok(()));
    }
    assert!(!validate(&restriction("T", "x:string", r".*@.*\..*"), &xml).unwrap_err().contains("steps"));
}

#[test]
fn an_integer_of_a_million_digits_is_not_read() {
    let integer = "<x:simpleType name='T'><x:restriction base='x:integer'/></x:simpleType>";
    let digits = |count| validate(integer, &format!("<e>{}</e>", "7".repeat(count)));
    assert_eq!(digits(5000), Ok(()));
    assert!(digits(1_000_000).unwrap_err().contains("so many digits takes too many steps"));
}

const NUMBERS: &str = "<x:complexType name='T'><x:sequence>\
    <x:element name='n' type='x:int' maxOccurs='unbounded'/></x:sequence></x:complexType>";

#[test]
fn validation_gives_up_after_many_errors() {
    let errors = |count| validate(NUMBERS, &format!("<e>{}</e>", "<n/>".repeat(count))).unwrap_err();
    assert!(errors(VALIDATION_ERRORS_MAX).ends_with("; and 97 more"));
    assert!(errors(100_000).ends_with("; and many more"));
}
