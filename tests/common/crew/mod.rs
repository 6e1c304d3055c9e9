//! Processes around `ts://field/Crew`, which has an operation for each exchange pattern. Every message is an item.

pub const WSDL: &str = include_str!("crew.wsdl");

/// It has the partner links `links`, and the items `in` and `out`.
pub fn process(name: &str, links: &str, body: &str) -> String {
    format!(
        r#"<process name="{name}" targetNamespace="urn:crew" xmlns:c="urn:crew" xmlns:staffel="urn:staffel"
                    xmlns="http://docs.oasis-open.org/wsbpel/2.0/process/executable">
             <import importType="http://schemas.xmlsoap.org/wsdl/" namespace="urn:crew" location="crew.wsdl"/>
             <partnerLinks>{links}</partnerLinks>
             <variables>
               <variable name="in" element="c:item"/><variable name="out" element="c:item"/>
             </variables>
             {body}
           </process>"#
    )
}

/// It is started by `operation` of the service `Front`, and calls the crew by these partner links.
pub fn caller(operation: &str, partners: &[&str], body: &str) -> String {
    let link = |name| format!(r#"<partnerLink name="{name}" partnerLinkType="c:Crewing" partnerRole="crew"/>"#);
    let front = r#"<partnerLink name="front" partnerLinkType="c:Fronting" myRole="front"/>"#;
    let body = format!(
        r#"<sequence>
             <receive partnerLink="front" operation="{operation}" variable="in" createInstance="yes"/>{body}
           </sequence>"#
    );
    process("Caller", &(front.to_owned() + &partners.iter().map(link).collect::<String>()), &body)
}

pub fn invoke(link: &str, operation: &str, input: &str, within: &str) -> String {
    let output = if ["tell", "insist", "announce"].contains(&operation) { "" } else { r#"outputVariable="out""# };
    format!(
        r#"<invoke partnerLink="{link}" operation="{operation}" inputVariable="{input}" {output}>{within}</invoke>"#
    )
}
