use expect_test::expect;
use staffel_xml::{QName, Selected, Stylesheets, Tree, Value, XsltError};

fn sheet(content: &str) -> String {
    format!(
        "<x:stylesheet version='1.0' xmlns:x='http://www.w3.org/1999/XSL/Transform' xmlns:p='urn:p' \
         xmlns:e='http://exslt.org/common' xmlns:f='http://exslt.org/functions' \
         extension-element-prefixes='e f' exclude-result-prefixes='p'>{content}</x:stylesheet>"
    )
}

fn template(body: &str) -> String {
    sheet(&format!("<x:template match='/' name='main'>{body}</x:template>"))
}

/// The first file is the stylesheet.
fn run(files: &[(&str, &str)], parameters: &[(QName, Value)]) -> Result<String, XsltError> {
    let texts = files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect();
    let stylesheets = Stylesheets::new([("it".into(), files[0].0.into())].into(), texts);
    let source = Tree::parse("<order><n>2</n><n>1</n></order>").unwrap();
    Ok(match stylesheets.transform("it", source.root(), parameters)? {
        Value::Nodes(nodes) => nodes[0].tree.to_xml(),
        text => text.string(),
    })
}

#[test]
fn imports_and_documents_come_from_the_bundle() {
    let main = sheet(
        "<x:import href='../common%20parts/list.xsl'/><x:output encoding='ISO-8859-1' indent='yes' doctype-system='x'/>
         <x:template match='/'><r a='größe'><x:call-template name='list'>
           <x:with-param name='unit' select='document(\"units.xml\")/*'/></x:call-template></r></x:template>",
    );
    let list = sheet(
        "<x:template name='list'><x:param name='unit'/><x:for-each select='//n'><x:sort select='.'/>
           <x:variable name='n' select='.'/><i>ca. <x:value-of select='concat($n, $unit)'/></i></x:for-each></x:template>",
    );
    let files = [("../xsl/main.xsl", &*main), ("../common parts/list.xsl", &list), ("../xsl/units.xml", "<u>µm</u>")];
    assert_eq!(run(&files, &[]).unwrap(), r#"<r a="größe"><i>ca. 1µm</i><i>ca. 2µm</i></r>"#);
}

#[test]
fn parameters_keep_their_types() {
    let text = sheet(
        r#"<x:output method='text'/><x:param name='s'/><x:param name='p:n'/><x:param name='b'/><x:param name='one'/>
        <x:param name='many'/><x:param name='none'/><x:template match='/'>
        <x:value-of select='concat($s, " ", $p:n + 1, " ", not($b), " ", $one/@k, " ", sum($many), " ", count($none))'/>
        </x:template>"#,
    );
    let nodes = |all: &[&str]| Value::Nodes(all.iter().map(|xml| Selected::root(Tree::parse(xml).unwrap())).collect());
    let parameters = [
        (QName::new("", "s"), Value::String(r#"it's "so" & <ü>"#.into())),
        (QName::new("urn:p", "n"), Value::Number(1.5)),
        (QName::new("", "b"), Value::Boolean(false)),
        (QName::new("", "one"), nodes(&["<a k='v'/>"])),
        (QName::new("", "many"), nodes(&["<a>1</a>", "<b>2</b>"])),
        (QName::new("", "none"), nodes(&[])),
    ];
    assert_eq!(run(&[("a.xsl", &text)], &parameters).unwrap(), r#"it's "so" & <ü> 2.5 true v 3 0"#);
}

#[test]
fn failures_say_why() {
    let why = |text: &str| run(&[("a.xsl", text)], &[]).unwrap_err().to_string();
    let reasons = [
        why(&sheet("<x:import href='gone.xsl'/>")),
        why(&template("<x:call-template name='gone'/>")),
        why(&template("<x:message terminate='yes'>no orders today</x:message>")),
        why(&template("<a/><b/>")),
    ];
    expect![[r#"
        compilation error: file a.xsl line 1 element import; xsl:import : unable to load gone.xsl
        runtime error: file a.xsl line 1 element call-template; The called template 'gone' was not found.
        no orders today
        the result has 2 elements at its top instead of one
    "#]]
    .assert_eq(&reasons.map(|reason| reason + "\n").concat());
    assert!(why("<torn").contains("a.xsl"));
    assert!(why(&template("<x:call-template name='main'/>")).contains("recursion"));
    let function = "<f:function name='p:f'><f:result select='1 + p:f()'/></f:function>";
    assert!(
        why(&sheet(&format!("{function}<x:template match='/'><x:value-of select='p:f()'/></x:template>")))
            .contains("recursion")
    );
}

#[test]
fn files_outside_the_bundle_are_neither_read_nor_written() {
    let folder = tempfile::tempdir().unwrap();
    let [secret, written] = ["secret.xml", "written.xml"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&secret, "<s>hidden</s>").unwrap();
    let attempts = [
        template(&format!("<r><x:value-of select='document(\"{secret}\")'/></r>")),
        format!("<!DOCTYPE s [<!ENTITY s SYSTEM '{secret}'>]>{}", template("<r>&s;</r>")),
        template(&format!("<e:document href='{written}'><w/></e:document>")),
    ];
    for attempt in attempts {
        assert!(!format!("{:?}", run(&[("a.xsl", &attempt)], &[])).contains("hidden"));
    }
    assert!(!std::fs::exists(written).unwrap());
}
