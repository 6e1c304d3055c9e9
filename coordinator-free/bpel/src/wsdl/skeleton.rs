//! The pieces of WSDL that Staffel writes itself. Each declares the prefixes it uses, so it fits into any document.

use staffel_xml::QName;

use crate::model::{Operation, Service, Style};
use crate::namespace::{SOAP_OVER_HTTP, WSDL, WSDL_SOAP};

/// Stands for the service's public URL. No XML document can hold this character.
pub const URL: char = '\0';

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

pub fn location(attribute: &str, document: usize) -> String {
    format!(r#"{attribute}="{URL}?wsdl={document}""#)
}

pub fn import(namespace: &str, document: usize) -> String {
    format!(r#"<import xmlns="{WSDL}" namespace="{}" {}/>"#, escape(namespace), location("location", document))
}

pub fn service(name: &str, port: &str, binding: &QName, soap_namespace: &str) -> String {
    let (name, port, binding) = (escape(name), escape(port), reference("binding", binding));
    format!(
        r#"<wsdl:service xmlns:wsdl="{WSDL}" name="{name}">
    <wsdl:port name="{port}" {binding}>
      <soap:address xmlns:soap="{soap_namespace}" location="{URL}"/>
    </wsdl:port>
  </wsdl:service>"#
    )
}

/// The main document of a service that no WSDL binds. The port type is in document 1.
pub fn made_up_definitions(made_up: &Service, port_type: &QName) -> String {
    let QName { namespace, local } = &made_up.name;
    let binding = QName::new(namespace, format!("{local}StaffelBinding"));
    let is_rpc = made_up.operations.iter().any(|operation| matches!(operation.soap.style, Style::Rpc { .. }));
    format!(
        r#"<wsdl:definitions xmlns:wsdl="{WSDL}" xmlns:soap="{WSDL_SOAP}" targetNamespace="{namespace}">
  {import}
  <wsdl:binding name="{binding_name}" {port_type}>
    <soap:binding style="{style}" transport="{SOAP_OVER_HTTP}"/>
{operations}  </wsdl:binding>
  {service}
</wsdl:definitions>"#,
        namespace = escape(namespace),
        import = import(&port_type.namespace, 1),
        binding_name = escape(&binding.local),
        port_type = reference("type", port_type),
        style = if is_rpc { "rpc" } else { "document" },
        operations = made_up.operations.iter().map(bound_operation).collect::<String>(),
        service = service(local, &format!("{local}Port"), &binding, WSDL_SOAP),
    )
}

fn bound_operation(operation: &Operation) -> String {
    let body = match &operation.soap.style {
        Style::Document => r#"<soap:body use="literal"/>"#.to_owned(),
        Style::Rpc { input_namespace, .. } => {
            format!(r#"<soap:body use="literal" namespace="{}"/>"#, escape(input_namespace))
        }
    };
    let mut children = vec![
        format!(r#"<soap:operation soapAction="{}"/>"#, escape(&operation.soap.action)),
        format!("<wsdl:input>{body}</wsdl:input>"),
    ];
    if operation.output.is_some() {
        children.push(format!("<wsdl:output>{body}</wsdl:output>"));
    }
    for name in operation.faults.iter().map(|fault| escape(&fault.name.local)) {
        children.push(format!(r#"<wsdl:fault name="{name}"><soap:fault name="{name}" use="literal"/></wsdl:fault>"#));
    }
    let (name, children) = (escape(&operation.name), children.join("\n      "));
    format!("    <wsdl:operation name=\"{name}\">\n      {children}\n    </wsdl:operation>\n")
}

fn reference(attribute: &str, name: &QName) -> String {
    match name.namespace.as_str() {
        "" => format!(r#"xmlns="" {attribute}="{}""#, escape(&name.local)),
        namespace => format!(r#"xmlns:ref="{}" {attribute}="ref:{}""#, escape(namespace), escape(&name.local)),
    }
}
