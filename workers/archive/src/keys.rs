//! Owners' keys. A secret one is an ordinary age identity, and never reaches a worker.
//!
//! Age cannot sign, so an Ed25519 key for orders to delete is derived from the identity. A public key has both halves.

#![expect(deprecated, reason = "the age that distributions ship knows only X25519 keys")]

use std::fmt::{self, Display};
use std::str::FromStr;

use age::secrecy::ExposeSecret;
use aws_lc_rs::hkdf::{HKDF_SHA256, Salt};
use aws_lc_rs::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use staffel_custody::{Deletion, Label};

const PURPOSE: &[u8] = b"staffel archive deletion";

pub struct SecretKey {
    pub(crate) identity: Box<dyn age::Identity>,
    recipient: String,
    signer: Ed25519KeyPair,
}

pub struct PublicKey {
    recipient: String,
    /// As a label has it.
    pub signer: String,
}

/// The text of a new key file.
pub fn generate(is_post_quantum: bool) -> String {
    let line = match is_post_quantum {
        true => age::pq::Identity::generate().to_string(),
        false => age::x25519::Identity::generate().to_string(),
    };
    let key = SecretKey::of_line(line.expose_secret()).expect("it has just been made");
    format!("# public key: {}\n{}\n", key.recipient, line.expose_secret())
}

impl SecretKey {
    /// All those of a key file.
    pub fn read_all(text: &str) -> Result<Vec<SecretKey>, String> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let keys = lines.map(SecretKey::of_line).collect::<Option<Vec<_>>>().filter(|keys| !keys.is_empty());
        keys.ok_or_else(|| "this is no file of age keys, whose lines begin with AGE-SECRET-KEY-".into())
    }

    fn of_line(line: &str) -> Option<SecretKey> {
        let (recipient, identity): (_, Box<dyn age::Identity>) = match age::pq::Identity::from_str(line) {
            Ok(identity) => (identity.to_public().to_string(), Box::new(identity)),
            Err(_) => {
                age::x25519::Identity::from_str(line).ok().map(|it| (it.to_public().to_string(), Box::new(it) as _))?
            }
        };
        let (secret, mut seed) = (Salt::new(HKDF_SHA256, &[]).extract(line.to_ascii_uppercase().as_bytes()), [0; 32]);
        secret.expand(&[PURPOSE], HKDF_SHA256).and_then(|it| it.fill(&mut seed)).expect("a digest has 32 bytes");
        let signer = Ed25519KeyPair::from_seed_unchecked(&seed).expect("any 32 bytes are a seed");
        Some(SecretKey { identity, recipient, signer })
    }

    pub fn public(&self) -> PublicKey {
        PublicKey { recipient: self.recipient.clone(), signer: BASE64.encode(self.signer.public_key()) }
    }

    pub fn order_deletion(&self, label: &Label) -> Deletion {
        Deletion { owner: self.public().signer, signature: BASE64.encode(self.signer.sign(order(label).as_bytes())) }
    }
}

impl PublicKey {
    pub(crate) fn recipient(&self) -> Box<dyn age::Recipient> {
        recipient(&self.recipient).expect("it has been checked")
    }
}

impl FromStr for PublicKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicKey, &'static str> {
        let is_signer = |text: &str| BASE64.decode(text).is_ok_and(|bytes| bytes.len() == 32);
        match text.trim().split_once(':') {
            Some((first, signer)) if recipient(first).is_some() && is_signer(signer) => {
                Ok(PublicKey { recipient: first.into(), signer: signer.into() })
            }
            // The text is not repeated, in case it is the secret one.
            _ => Err("that is no owner's public key: give the line that `staffel archive public-key FILE` prints"),
        }
    }
}

impl Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.recipient, self.signer)
    }
}

fn recipient(text: &str) -> Option<Box<dyn age::Recipient>> {
    let classic = || Some(Box::new(age::x25519::Recipient::from_str(text).ok()?) as _);
    age::pq::Recipient::from_str(text).ok().map(|it| Box::new(it) as _).or_else(classic)
}

pub(crate) fn is_by_an_owner(Deletion { owner, signature }: &Deletion, label: &Label) -> bool {
    let (Ok(key), Ok(signature)) = (BASE64.decode(owner), BASE64.decode(signature)) else { return false };
    label.owners.contains(owner)
        && UnparsedPublicKey::new(&ED25519, key).verify(order(label).as_bytes(), &signature).is_ok()
}

fn order(label: &Label) -> String {
    format!("staffel archive delete {} {}", label.id, label.sha256)
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn an_order_counts_only_for_its_container_and_from_one_of_its_owners() {
        let [owner, stranger] = [true, false].map(|kind| SecretKey::read_all(&generate(kind)).unwrap().remove(0));
        let (origin, sealed_at, sha256) = Default::default();
        let owners = vec![owner.public().to_string().parse::<PublicKey>().unwrap().signer];
        let label = Label { format: 1, id: Uuid::nil(), origin, sealed_at, bytes: 0, sha256, copies: 1, owners };
        let order = owner.order_deletion(&label);
        assert!(is_by_an_owner(&order, &label));
        assert!(!is_by_an_owner(&order, &Label { id: Uuid::max(), ..label.clone() }));
        assert!(!is_by_an_owner(&stranger.order_deletion(&label), &label));
        assert!(!is_by_an_owner(&Deletion { owner: order.owner, ..stranger.order_deletion(&label) }, &label));
    }
}
