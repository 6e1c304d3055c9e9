//! `staffel.toml`: how partners are called. `parameters` reads what it says of placement.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use staffel_rules::{Kind, Queue};
use staffel_xml::{Language, XPath, parse_duration};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::selection::links_with_role;
use crate::finding::listing;
use crate::model::{Choice, Format, PartnerSettings, SpaceAddress};
use crate::parameters::{PARTNER_KEYS, SECTIONS};
use crate::source::{File, Library, is_http_url};

const KEYS: [&str; 12] = [
    "addressing",
    "best",
    "choose",
    "concurrency",
    "format",
    "idempotent",
    "password_env",
    "retry_for",
    "strict_replies",
    "timeout",
    "url",
    "username_env",
];
/// Keeps a bundle from sending the worker's other variables, such as its database URL, to a host of its choosing.
const SECRET_PREFIX: &str = "STAFFEL_SECRET_";
/// Mail servers turn away a client with many connections.
const MAIL_CONCURRENCY: u32 = 16;

pub struct Settings {
    defaults: PartnerSettings,
    /// By partner link name.
    partners: HashMap<String, PartnerSettings>,
}

impl Default for PartnerSettings {
    fn default() -> PartnerSettings {
        PartnerSettings {
            url: None,
            format: Format::Soap,
            idempotent: false,
            timeout: Duration::from_secs(30),
            retry_for: Duration::from_secs(600),
            concurrency: 128,
            strict_replies: false,
            addressing: None,
            username_env: None,
            password_env: None,
            choose: None,
            best: None,
        }
    }
}

impl Settings {
    pub fn read(library: &Library, gateways: Option<&[&Queue]>) -> Settings {
        let mut settings = Settings { defaults: PartnerSettings::default(), partners: HashMap::new() };
        let Some(file) = library.get("staffel.toml").map(|document| document.file) else { return settings };
        let Some(top) = parse(file) else { return settings };
        let is_known = |key: &str| ["invoke", "partners"].contains(&key) || SECTIONS.contains(&key);
        for key in top.keys().filter(|key| !is_known(key.get_ref())) {
            file.span(key.span())
                .error(format!("`{key}` is unknown here"))
                .hint("settings belong under [invoke], or a name under [partners], [activities], [variables], [links] or [processes]");
        }
        if let Some(invoke) = top.get("invoke") {
            overlay(file, invoke, &mut settings.defaults, false);
        }
        let known = partner_names(library).zip(gateways);
        let known =
            known.map(|(links, all)| BTreeSet::from_iter(links.into_iter().chain(all.iter().map(|it| &*it.name))));
        for (name, values) in top.get("partners").and_then(|partners| table(file, partners)).into_iter().flatten() {
            if let Some(known) = known.as_ref().filter(|known| !known.contains(name.get_ref().as_ref())) {
                file.span(name.span())
                    .error(format!("no process has a partner link `{name}` with a `partnerRole`"))
                    .hint(format!("the bundle's partners: {}", listing(known)));
            }
            let is_mail = |it: &&Queue| it.name == *name.get_ref() && matches!(it.kind, Kind::ToMail { .. });
            let looks_like_mail =
                || values.get_ref().get("url").and_then(|it| it.get_ref().as_str()).is_some_and(is_smtp_url);
            let is_mail = gateways.map_or_else(looks_like_mail, |all| all.iter().any(is_mail));
            let mut partner = settings.usual(is_mail);
            overlay(file, values, &mut partner, is_mail);
            settings.partners.insert(name.to_string(), partner);
        }
        settings
    }

    fn usual(&self, is_mail: bool) -> PartnerSettings {
        let most = if is_mail { MAIL_CONCURRENCY } else { u32::MAX };
        PartnerSettings { concurrency: self.defaults.concurrency.min(most), ..self.defaults.clone() }
    }

    pub fn for_gateway(&self, Queue { name, kind, .. }: &Queue) -> PartnerSettings {
        self.partners.get(name).cloned().unwrap_or_else(|| self.usual(matches!(kind, Kind::ToMail { .. })))
    }

    pub fn for_partner(&self, link_name: &str) -> PartnerSettings {
        self.partners.get(link_name).unwrap_or(&self.defaults).clone()
    }
}

/// `None` if a process cannot be read, since it may have any partner.
fn partner_names<'a>(library: &Library<'a>) -> Option<BTreeSet<&'a str>> {
    let mut names = BTreeSet::new();
    for document in library.documents().filter(|document| document.file.has_extension("bpel")) {
        names.extend(links_with_role(document.root().ok()?, "partnerRole"));
    }
    Some(names)
}

fn parse<'a>(file: &'a File) -> Option<DeTable<'a>> {
    let (span, reason) = match file.text().map(DeTable::parse) {
        Ok(Ok(top)) => return Some(top.into_inner()),
        Ok(Err(error)) => (file.span(error.span().unwrap_or_default()), error.message().to_owned()),
        Err(error) => (file.span_of(error), error.message.clone()),
    };
    span.error(format!("this file cannot be read as TOML: {reason}"))
        .hint("write each setting as `key = value`, with text in quotes")
        .none()
}

fn table<'t, 'a>(file: &File, value: &'t Spanned<DeValue<'a>>) -> Option<&'t DeTable<'a>> {
    value.get_ref().as_table().or_else(|| {
        file.span(value.span())
            .error("a table is expected here")
            .hint("settings belong under [invoke] or [partners.NAME]")
            .none()
    })
}

fn overlay(file: &File, values: &Spanned<DeValue>, settings: &mut PartnerSettings, is_mail: bool) {
    let Some(values) = table(file, values) else { return };
    check_login_is_whole(file, values);
    for (key, value) in values.iter().filter(|(key, _)| !PARTNER_KEYS.contains(&key.get_ref().as_ref())) {
        let name = key.get_ref().as_ref();
        if !KEYS.contains(&name) {
            file.span(key.span()).error(format!("`{name}` is no setting")).hint(format!("there are {}", listing(KEYS)));
        } else if name == "url" && value.get_ref().as_str().is_some_and(has_credentials) {
            file.span(value.span()).error("`url` must not hold credentials, since a bundle is stored as it is").hint(
                format!(
                    "put them in the workers' environment, and name the variables: \
                 username_env = \"{SECRET_PREFIX}USER\" and password_env = \"{SECRET_PREFIX}PASSWORD\""
                ),
            );
        } else if let Err(problem) = set(settings, name, value.get_ref(), is_mail) {
            file.span(value.span())
                .error(format!("`{name}` {problem}"))
                .hint("correct it, or leave it out for the default");
        }
    }
}

fn check_login_is_whole(file: &File, values: &DeTable) {
    if let (Some(half), None) | (None, Some(half)) = (values.get("username_env"), values.get("password_env")) {
        file.span(half.span())
            .error("basic authentication needs both `username_env` and `password_env`")
            .hint("add the other, or remove this one");
    }
}

pub fn is_smtp_url(url: &str) -> bool {
    let rest = ["smtp://", "smtps://"].iter().find_map(|scheme| url.strip_prefix(scheme));
    rest.is_some_and(|rest| is_http_url(&format!("http://{rest}")))
}

pub fn has_credentials(url: &str) -> bool {
    let authority = url.split_once("://").and_then(|(_, rest)| rest.split(['/', '?', '#']).next());
    authority.is_some_and(|authority| authority.contains('@'))
}

fn secret_variable(value: &DeValue) -> Result<String, &'static str> {
    let is_name = |rest: &str| !rest.is_empty() && rest.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let name = value.as_str().filter(|name| name.strip_prefix(SECRET_PREFIX).is_some_and(is_name));
    name.map(str::to_owned).ok_or("must be the name of an environment variable that starts with STAFFEL_SECRET_")
}

fn set(settings: &mut PartnerSettings, key: &str, value: &DeValue, is_mail: bool) -> Result<(), &'static str> {
    let boolean = value.as_bool().ok_or("must be true or false");
    let duration = value.as_str().and_then(parse_duration);
    let duration = duration.ok_or(r#"must be a duration such as "500ms", "30s", "10m", "1h30m" or "2d""#);
    match key {
        "addressing" => settings.addressing = Some(boolean?),
        "best" => {
            let is_closed =
                |path: XPath| path.error().is_none() && path.variables().is_empty() && path.calls().is_empty();
            let source = value.as_str().filter(|it| is_closed(XPath::in_language(Language::XPath2, it, Vec::new())));
            let wrong = r#"must be XPath 2.0 with no variable and no prefix, such as "-*:price""#;
            settings.best = Some(source.ok_or(wrong)?.to_owned());
        }
        "choose" => {
            settings.choose = Some(match value.as_str() {
                Some("cost") => Choice::Cost,
                Some("load") => Choice::Load,
                Some("latency") => Choice::Latency,
                Some("all") => Choice::All,
                _ => return Err(r#"must be "cost", "load", "latency" or "all""#),
            })
        }
        "concurrency" => {
            let number = value.as_integer().and_then(|it| u32::from_str_radix(it.as_str(), it.radix()).ok());
            settings.concurrency = number.filter(|number| *number > 0).ok_or("must be a whole number above 0")?;
        }
        "format" => {
            settings.format = match value.as_str() {
                Some("soap") => Format::Soap,
                Some("json") => Format::Json,
                _ => return Err(r#"must be "soap" or "json""#),
            }
        }
        "idempotent" => settings.idempotent = boolean?,
        "retry_for" => settings.retry_for = duration?,
        "strict_replies" => settings.strict_replies = boolean?,
        "username_env" => settings.username_env = Some(secret_variable(value)?),
        "password_env" => settings.password_env = Some(secret_variable(value)?),
        "timeout" if duration?.is_zero() => return Err("must be more than 0"),
        "timeout" => settings.timeout = duration?,
        "url" if is_mail => {
            let url = value.as_str().filter(|url| is_smtp_url(url));
            settings.url = Some(url.ok_or("must be an smtp:// or smtps:// URL")?.to_owned());
        }
        "url" => {
            let url = value.as_str().filter(|url| is_http_url(url) || matches!(SpaceAddress::parse(url), Some(Ok(_))));
            settings.url = Some(url.ok_or("must be an http:// or https:// URL, or ts://SPACE/SERVICE")?.to_owned());
        }
        _ => {}
    }
    Ok(())
}
