//! Cases are written with `'` for `"`, and XML without the root's tags, which have the default namespace `s`.

use std::sync::LazyLock;

use Case::{Both, In, Out, Refused};
use staffel_xml::{QName, Shapes, Tree, XSI_NAMESPACE, parse_json};

static SHAPES: LazyLock<Shapes> = LazyLock::new(crate::shapes::shop);

enum Case<'a> {
    /// JSON and XML that give each other.
    Both(&'a str, &'a str),
    In(&'a str, &'a str),
    /// XML, then the JSON that it gives.
    Out(&'a str, &'a str),
    Refused(&'a str, &'a str),
}

fn read(element: &str, json: &str) -> Result<Tree, String> {
    let value = parse_json(json.replace('\'', "\"").as_bytes()).map_err(|error| error.to_string())?;
    SHAPES.read_json(&QName::new("s", element), None, &value, "$").map_err(|error| error.to_string().replace('"', "'"))
}

fn write(tree: &Tree) -> String {
    let mut out = Vec::new();
    SHAPES.write_json(tree.root(), None, &mut out);
    String::from_utf8(out).unwrap().replace('"', "'")
}

/// XML that starts with `@` has the root's attributes up to its first `>`.
#[track_caller]
fn check(element: &str, cases: &[Case]) {
    let tree = |xml: &str| {
        let xml = xml.replace("XSI", &format!("xmlns:xsi='{XSI_NAMESPACE}'"));
        let (attributes, content) = xml.strip_prefix('@').map_or(("", &*xml), |rest| rest.split_once('>').unwrap());
        Tree::parse(&format!("<{element} xmlns='s' {attributes}>{content}</{element}>")).unwrap()
    };
    for case in cases {
        if let Both(json, xml) | In(json, xml) = case {
            assert_eq!(read(element, json).map(|it| it.to_xml()), Ok(tree(xml).to_xml()), "{json}");
        }
        if let Both(json, xml) | Out(xml, json) = case {
            assert_eq!(write(&tree(xml)), *json, "{xml}");
        }
        if let Refused(json, error) = case {
            assert_eq!(read(element, json).unwrap_err(), *error);
        }
    }
}

#[test]
fn numbers() {
    let int = |found| format!("at $: expected an integer from -2147483648 to 2147483647 (xsd:int), found {found}");
    check("int", &[Both("-7", "-7"), In("\u{feff}7.0", "7"), In("1.5e3", "1500"), Out(" +007\n", "7")]);
    check("int", &[Out("10.0", "'10.0'"), Out("", "''"), Out(" x", "' x'"), Out("2147483648", "'2147483648'")]);
    check("int", &[Refused("'7'", &int("the string '7'")), Refused("1.5", &int("the number 1.5"))]);
    check("int", &[Refused("2147483648", &int("the number 2147483648")), Refused("null", &int("null"))]);
    let long = "1234567890".repeat(5);
    check("integer", &[Both(&long, &long)]);
    check("decimal", &[Both("0.10000000000000000000010", "0.10000000000000000000010"), In("-12e-4", "-0.0012")]);
    check("decimal", &[Out(".5", "0.5"), Out("5.", "5"), Out("1e3", "'1e3'"), Out(".", "'.'")]);
    check("double", &[Both("'-INF'", "-INF"), Both("1e-300", "1e-300"), In("1.25e1", "12.5"), Out("1.E3", "1e3")]);
    check("count", &[Refused("-1", "at $: expected an integer from 0 to 255 (xsd:unsignedByte), found the number -1")]);
}

#[test]
fn strings_and_booleans() {
    check("boolean", &[Both("true", "true"), Out(" 0 ", "false"), Out("yes", "'yes'")]);
    check("boolean", &[Refused("1", "at $: expected true or false, found the number 1")]);
    check("string", &[Both(r"' 7<\r\n'", " 7&lt;&#13;\n"), Both("''", ""), Out("<b>1</b>", "{'b':'1'}")]);
    check("string", &[Refused("7", "at $: expected a string (xsd:string), found the number 7")]);
    check("string", &[Refused(r"'\u0000'", "at $: expected only characters that XML allows, found U+0000")]);
}

#[test]
fn objects() {
    let price = "<price xmlns:ns1='s' ns1:unit='EUR'>1.50</price>";
    check(
        "order",
        &[
            Both("{'id':7,'price':[]}", "<id>7</id>"),
            Both(
                "{'@rush':true,'id':7,'note':null,'price':[]}",
                "@rush='true'><id>7</id><note xmlns='' XSI xsi:nil='true'/>",
            ),
            Both("{'id':7,'price':[{'@unit':'EUR','#text':1.50}]}", &format!("<id>7</id>{price}")),
            In("{'note':'n','id':7}", "<id>7</id><note xmlns=''>n</note>"),
            Out("\n <x>1</x> <id>7</id><id xmlns=''>8</id>", "{'id':[7,8],'price':[],'x':'1'}"),
            Out("@x='1'>stray", "{'@x':'1','#text':'stray','price':[]}"),
            Refused("{}", "at $: the required key 'id' is missing"),
            Refused("[]", "at $: expected an object with the keys '@rush', 'id', 'note', 'price', found an array"),
            Refused(r"{'i\u0000':1}", r"at $.i\0: unknown key; expected the keys '@rush', 'id', 'note', 'price'"),
            Refused("{'id':7,'price':{}}", "at $.price: expected an array, found an object"),
            Refused("{'id':7,'price':[null,null,null]}", "at $: 'price' has 3 items; expected at most 2"),
            Refused("{'id':7,'price':[{'#text':1}]}", "at $.price[0]: the required key '@unit' is missing"),
            Refused("{'id':7,'price':[{'@unit':''}]}", "at $.price[0]: the required key '#text' is missing"),
        ],
    );
    check("price", &[Both("{'@unit':'EUR','#text':null}", "@xmlns:ns1='s' XSI ns1:unit='EUR' xsi:nil='true'>")]);
}

#[test]
fn derived_types() {
    let xml = "<name>a</name><staff>1</staff><parent><name>b</name><staff>2</staff></parent>";
    check("firm", &[Both("{'name':'a','staff':1,'parent':{'name':'b','staff':2}}", xml)]);
    let json = "{'@xsi:type':'{s}firm','name':'a','staff':1}";
    check("party", &[Out("@XSI xsi:type='firm'><name>a</name><staff>1</staff>", json)]);
    assert_eq!(write(&read("party", json).unwrap()), json);
}

#[test]
fn choices() {
    check(
        "payment",
        &[
            Both("{'cash':[1]}", "<cash>1</cash>"),
            Both("{'card':'c','pin':1}", "<card>c</card><pin>1</pin>"),
            Refused("{}", "at $: expected one of the keys 'cash', 'card'"),
            Refused("{'card':'c'}", "at $: the required key 'pin' is missing"),
            Refused(
                "{'cash':[1],'card':'c'}",
                "at $: 'card' cannot be given together with 'cash'; the schema has a choice here",
            ),
        ],
    );
    check("pets", &[Both("{'cat':[1,2],'dog':[3]}", "<cat>1</cat><cat>2</cat><dog>3</dog>")]);
}

#[test]
fn repeating_groups_take_turns() {
    check(
        "map",
        &[
            Both("{'k':[],'v':[]}", ""),
            Both("{'k':['a','b'],'v':[1,2,3]}", "<k>a</k><v>1</v><v>2</v><k>b</k><v>3</v>"),
            Refused("{'k':['a','b'],'v':[1]}", "at $: 'v' has 1 item; expected at least 2"),
        ],
    );
}

#[test]
fn where_the_schema_says_nothing() {
    for element in ["any", "lost", "undeclared"] {
        check(
            element,
            &[
                Both("'x'", "x"),
                Both("{'@a':'1','#text':'t','b':['1','2']}", "@a='1'>t<b xmlns=''>1</b><b xmlns=''>2</b>"),
                In("{'{u}b':{'c':1.0,'d':[true]}}", "<b xmlns='u'><c xmlns=''>1.0</c><d xmlns=''>true</d></b>"),
                Out("<b>1</b><c/><b>2</b>", "{'b':['1','2'],'c':''}"),
                Out("@XSI xmlns:x='http://www.w3.org/2001/XMLSchema' xsi:type='x:int'>1", "1"),
                Refused("{'a b':1}", "at $.a b: expected a key that can be the name of an XML element"),
                Refused("{'@xmlns':'u'}", "at $.@xmlns: expected a key that can be the name of an XML attribute"),
                Refused("{'b':[[]]}", "at $.b[0]: expected a string, number or boolean, found an array"),
            ],
        );
    }
    let xml = "@a='b'>t<first>1</first><x xmlns=''>y</x><last>2</last>";
    check("open", &[Both("{'@a':'b','#text':'t','first':1,'last':2,'x':'y'}", xml)]);
    check("endless", &[Both("{'x':'y'}", "<x xmlns=''>y</x>")]);
}

#[test]
fn depth_is_bounded() {
    let nested = |depth| {
        format!("{}{{'name':'','staff':1}}{}", "{'name':'','staff':1,'parent':".repeat(depth), "}".repeat(depth))
    };
    assert_eq!(write(&read("firm", &nested(126)).unwrap()), nested(126));
    assert!(read("firm", &nested(10_000)).unwrap_err().starts_with("recursion limit exceeded"));
}

/// Anything quadratic would take minutes here.
#[test]
fn large_documents() {
    let list = |item: fn(usize) -> String| (0..30_000).map(item).collect::<Vec<_>>().join(",");
    let map = format!("{{'k':[{}],'v':[{}]}}", list(|n| format!("'{n}'")), list(|n| n.to_string()));
    for (element, json) in [("map", map), ("any", format!("{{{}}}", list(|n| format!("'k{n}':'v'"))))] {
        assert!(write(&Tree::parse(&read(element, &json).unwrap().to_xml()).unwrap()) == json, "{element}");
    }
}
