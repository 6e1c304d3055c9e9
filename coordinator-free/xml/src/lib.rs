//! XML values, XPath and the JSON mapping of Staffel.
