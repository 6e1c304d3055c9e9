//! The namespaces of the languages in a bundle.

pub const BPEL: &str = "http://docs.oasis-open.org/wsbpel/2.0/process/executable";
pub const BPEL_ABSTRACT: &str = "http://docs.oasis-open.org/wsbpel/2.0/process/abstract";
pub const BPEL_1_1: &str = "http://schemas.xmlsoap.org/ws/2003/03/business-process/";
pub const BPEL_DRAFT: &str = "http://schemas.xmlsoap.org/ws/2004/03/business-process/";
pub const LINK_TYPE: &str = "http://docs.oasis-open.org/wsbpel/2.0/plnktype";
/// Those of BPEL4WS 1.1 and of the 2004 draft.
pub const OLDER_LINK_TYPES: [&str; 2] =
    ["http://schemas.xmlsoap.org/ws/2003/05/partner-link/", "http://schemas.xmlsoap.org/ws/2004/03/partner-link/"];
pub const PROPERTY: &str = "http://docs.oasis-open.org/wsbpel/2.0/varprop";
pub const SERVICE_REF: &str = "http://docs.oasis-open.org/wsbpel/2.0/serviceref";
pub const XPATH_1: &str = "urn:oasis:names:tc:wsbpel:2.0:sublang:xpath1.0";

pub const WSDL: &str = "http://schemas.xmlsoap.org/wsdl/";
pub const WSDL_MIME: &str = "http://schemas.xmlsoap.org/wsdl/mime/";
pub const WSDL_SOAP: &str = "http://schemas.xmlsoap.org/wsdl/soap/";
pub const WSDL_SOAP_1_2: &str = "http://schemas.xmlsoap.org/wsdl/soap12/";
pub const SOAP_OVER_HTTP: &str = "http://schemas.xmlsoap.org/soap/http";
/// The transport of services in a space, and the namespace of `pattern`.
pub const TUPLE_SPACE: &str = "urn:staffel:ts";
/// The same transport as the thesis names it.
pub const PROCESS_SPACE: &str = "http://iaas.uni-stuttgart.de/ns/2009/process-space/ts-binding";

pub const XML: &str = "http://www.w3.org/XML/1998/namespace";
pub const XSD: &str = "http://www.w3.org/2001/XMLSchema";
pub const XSLT: &str = "http://www.w3.org/1999/XSL/Transform";

pub const ODE_DEPLOY: [&str; 2] =
    ["http://www.apache.org/ode/schemas/dd/2007/03", "http://ode.fivesight.com/schemas/2006/06/27/dd"];

pub const ODE_RECOVERY: &str = "http://ode.apache.org/activityRecovery";

/// Whether this is one of the namespaces of Apache ODE's extensions.
pub fn is_ode(namespace: &str) -> bool {
    ["http://ode.apache.org/", "http://www.apache.org/ode/"].iter().any(|start| namespace.starts_with(start))
}
/// Of the headers of ODE's implicit correlation: its own, and the older one that its documentation shows.
pub const ODE_SESSION: [&str; 2] = ["http://www.apache.org/ode/type/session", "http://www.intalio.com/type/session"];
