//! Staffel's HTTP front: SOAP, JSON and the management API.
