//! From a `<mail>` to the message that SMTP carries. No text of it can become a header of its own.

use lettre::Message;
use lettre::message::{Mailbox, MultiPart, SinglePart};
use staffel_rules::Pending;

const FIELDS: [&str; 8] = ["from", "to", "cc", "bcc", "replyTo", "subject", "body", "html"];

/// Its Message-ID is the same for every attempt.
pub fn compose(pending: &Pending, usual_sender: Option<&str>) -> Result<Message, String> {
    let root = pending.message.tree()?.root();
    if let Some(stranger) = root.elements().find(|child| !FIELDS.contains(&child.local())) {
        return Err(format!("a mail has no <{}>, only <{}>", stranger.local(), FIELDS.join(">, <")));
    }
    let all = |name| root.elements().filter(move |child| child.local() == name);
    let single = |name| match (all(name).next(), all(name).nth(1)) {
        (first, None) => Ok(first),
        _ => Err(format!("a mail has one <{name}> at most")),
    };
    let from = single("from")?.map(|from| from.text());
    let from = mailbox(from.as_deref().or(usual_sender).ok_or("the mail has no <from>, and its queue no `from`")?)?;
    let id = format!("<{}@{}>", pending.id, from.email.domain());
    let subject =
        single("subject")?.map(|it| Vec::from_iter(it.text().split_whitespace()).join(" ")).unwrap_or_default();
    let mut builder = Message::builder().message_id(Some(id)).from(from).subject(subject);
    for child in root.elements().filter(|child| !child.text().trim().is_empty()) {
        builder = match child.local() {
            "to" => builder.to(mailbox(&child.text())?),
            "cc" => builder.cc(mailbox(&child.text())?),
            "bcc" => builder.bcc(mailbox(&child.text())?),
            "replyTo" => builder.reply_to(mailbox(&child.text())?),
            _ => builder,
        };
    }
    let text = single("body")?.map(|body| body.text().into_owned()).unwrap_or_default();
    let message = match single("html")? {
        // Written from its tree, so that text in it stays text.
        Some(html) => builder.multipart(MultiPart::alternative_plain_html(text, html.to_tree().to_xml())),
        None => builder.singlepart(SinglePart::plain(text)),
    };
    message.map_err(|error| format!("the mail cannot be sent: {error}"))
}

/// A name comes as people write it, with commas and brackets, and not quoted as a header needs it.
fn mailbox(text: &str) -> Result<Mailbox, String> {
    let named = text.trim().strip_suffix('>').and_then(|it| it.split_once('<'));
    let named = named.and_then(|(name, address)| Some(Mailbox::new(Some(name.trim().into()), address.parse().ok()?)));
    let mailbox = text.trim().parse().ok().or(named).filter(|_| !text.trim().contains(char::is_control));
    mailbox.ok_or_else(|| format!("expected one mail address: {:?}", format!("{text:.100}")))
}
