//! Keys, and the signed envelope around a dispatch.

use aws_lc_rs::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use staffel_space::{Key, Peer};

use super::Dispatch;
use crate::codec;

pub struct Identity {
    name: String,
    pub key: Key,
    pair: Ed25519KeyPair,
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    from: String,
    to: String,
    body: Bytes,
    signature: Bytes,
}

/// Why a message is not taken.
#[derive(Debug, thiserror::Error)]
pub enum Dropped {
    #[error("it is not from a domain of Staffel")]
    Foreign,
    #[error("it is meant for the domain {0:.63}")]
    Misdirected(String),
    #[error("its sender {0:.63} has not been added")]
    Stranger(String),
    #[error("its signature does not fit the key with which {0} was added")]
    BadlySigned(String),
    #[error("{0} runs another version of Staffel")]
    Unreadable(String),
}

impl Envelope {
    /// The recipient's key is signed too, so that a namesake in another installation does not accept it.
    fn signed_bytes(&self, recipient: &Key) -> Bytes {
        codec::encode(&("staffel dispatch", &self.from, &self.to, recipient, &self.body))
    }
}

impl Identity {
    pub fn new(name: &str, seed: &Key) -> Identity {
        let pair = Ed25519KeyPair::from_seed_unchecked(seed).expect("any 32 bytes are a seed");
        let key = pair.public_key().as_ref().try_into().expect("a public key has 32 bytes");
        Identity { name: name.to_owned(), key, pair }
    }

    pub fn seal(&self, to: &Peer, dispatch: &Dispatch) -> Bytes {
        let (from, body) = (self.name.clone(), codec::encode(dispatch));
        let mut envelope = Envelope { from, to: to.name.clone(), body, signature: Bytes::new() };
        envelope.signature = Bytes::copy_from_slice(self.pair.sign(&envelope.signed_bytes(&to.key)).as_ref());
        codec::encode(&envelope)
    }

    /// The sender and what it says, or why the message is to be dropped.
    pub fn open(&self, bytes: &[u8], key_of: impl Fn(&str) -> Option<Key>) -> Result<(String, Dispatch), Dropped> {
        let envelope: Envelope = codec::decode(bytes, "it").map_err(|_| Dropped::Foreign)?;
        let Envelope { from, to, body, signature } = &envelope;
        if *to != self.name {
            return Err(Dropped::Misdirected(to.clone()));
        }
        let key = key_of(from).ok_or_else(|| Dropped::Stranger(from.clone()))?;
        let verified = UnparsedPublicKey::new(&ED25519, key).verify(&envelope.signed_bytes(&self.key), signature);
        verified.map_err(|_| Dropped::BadlySigned(from.clone()))?;
        let dispatch = codec::decode(body, "it").map_err(|_| Dropped::Unreadable(from.clone()))?;
        Ok((envelope.from, dispatch))
    }
}

pub fn new_seed() -> Key {
    let mut seed = Key::default();
    aws_lc_rs::rand::fill(&mut seed).expect("the system has randomness");
    seed
}

pub fn show_key(key: &Key) -> String {
    BASE64_STANDARD.encode(key)
}

pub fn parse_key(text: &str) -> Option<Key> {
    BASE64_STANDARD.decode(text.trim_start_matches('\u{feff}').trim()).ok()?.try_into().ok()
}

/// The key is part of it, since installations that share a broker may use the same names.
pub fn mailbox(name: &str, key: &Key) -> String {
    format!("{name}.{:016x}", u64::from_be_bytes(*key.first_chunk().expect("a key is longer")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hello(from: &Identity, to: &Identity) -> Bytes {
        from.seal(&Peer { name: to.name.clone(), amqp_url: String::new(), key: to.key }, &Dispatch::Hello)
    }

    #[test]
    fn only_an_added_domain_s_own_words_to_this_domain_are_accepted() {
        let (bank, risk) = (Identity::new("bank", &[1; 32]), Identity::new("risk", &[2; 32]));
        let open = |bytes: &[u8]| risk.open(bytes, |name| (name == "bank").then_some(bank.key));
        let refusal = |bytes: Bytes| open(&bytes).unwrap_err().to_string();

        assert!(matches!(open(&hello(&bank, &risk)), Ok((from, Dispatch::Hello)) if from == "bank"));
        assert!(refusal(hello(&Identity::new("shop", &[3; 32]), &risk)).contains("shop has not been added"));
        assert!(refusal(hello(&Identity::new("bank", &[3; 32]), &risk)).contains("signature"));
        assert!(refusal(hello(&bank, &Identity::new("shop", &[3; 32]))).contains("meant for the domain shop"));
        assert!(refusal(hello(&bank, &Identity::new("risk", &[3; 32]))).contains("signature"));
        for index in 0..hello(&bank, &risk).len() {
            let mut damaged = hello(&bank, &risk).to_vec();
            assert!(open(&damaged[..index]).is_err(), "cut at {index}");
            damaged[index] ^= 1;
            assert!(open(&damaged).is_err(), "changed at {index}");
        }
    }

    #[test]
    fn a_key_is_read_as_it_comes_from_a_file() {
        assert_eq!(parse_key(&format!("\u{feff}{}\r\n", show_key(&[7; 32]))), Some([7; 32]));
        assert_eq!(parse_key(&show_key(&[7; 32])[4..]), None);
    }
}
