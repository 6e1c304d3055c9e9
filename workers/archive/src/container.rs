//! The format of a container: a tar file, compressed with gzip, encrypted with age. docs/archive.md describes it.

use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use age::DecryptError;
use age::stream::StreamWriter;
use bytes::Bytes;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_custody::{Entry, FORMAT};
use uuid::Uuid;

use crate::keys::{PublicKey, SecretKey};

/// The first member.
pub const MANIFEST: &str = "manifest.json";
const BLOCK_BYTES: u64 = 512;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub id: Uuid,
    pub origin: String,
    pub sealed_at: Timestamp,
    pub entries: Vec<Entry>,
}

/// Holds no more than has been written since the last `take`.
pub struct Sealer {
    tar: tar::Builder<GzEncoder<StreamWriter<Outlet>>>,
    sealed: Receiver<Vec<u8>>,
    seconds: u64,
    padding: u64,
}

struct Outlet(Sender<Vec<u8>>);

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        _ = self.0.send(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn path_of(entry: &Entry) -> String {
    if entry.is_file() { format!("files/{}", entry.name) } else { format!("instances/{}.json", entry.id) }
}

pub(crate) fn encryptor(owners: &[PublicKey]) -> io::Result<age::Encryptor> {
    let recipients = Vec::from_iter(owners.iter().map(PublicKey::recipient));
    age::Encryptor::with_recipients(recipients.iter().map(|it| &**it)).map_err(io::Error::other)
}

impl Sealer {
    pub fn new(owners: &[PublicKey], manifest: &Manifest) -> io::Result<Sealer> {
        let ((outlet, sealed), encryptor) = (channel(), encryptor(owners)?);
        let tar = tar::Builder::new(GzEncoder::new(encryptor.wrap_output(Outlet(outlet))?, Compression::fast()));
        let mut sealer = Sealer { tar, sealed, seconds: manifest.sealed_at.as_second().max(0) as u64, padding: 0 };
        sealer.add(MANIFEST, &serde_json::to_vec(manifest)?)?;
        Ok(sealer)
    }

    pub fn add(&mut self, path: &str, content: &[u8]) -> io::Result<()> {
        self.begin(path, content.len() as u64)?;
        self.write(content)
    }

    /// Exactly so many bytes must be written next.
    pub fn begin(&mut self, path: &str, bytes: u64) -> io::Result<()> {
        self.pad()?;
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes);
        header.set_mode(0o600);
        header.set_mtime(self.seconds);
        header.set_uid(0);
        header.set_gid(0);
        self.padding = bytes.next_multiple_of(BLOCK_BYTES) - bytes;
        self.tar.append_data(&mut header, path, io::empty())
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.tar.get_mut().write_all(bytes)
    }

    pub fn take(&mut self) -> Bytes {
        Vec::from_iter(self.sealed.try_iter()).concat().into()
    }

    /// Gives the rest.
    pub fn finish(mut self) -> io::Result<Bytes> {
        self.pad()?;
        self.tar.into_inner()?.finish()?.finish()?;
        Ok(Vec::from_iter(self.sealed.try_iter()).concat().into())
    }

    fn pad(&mut self) -> io::Result<()> {
        let padding = std::mem::take(&mut self.padding) as usize;
        self.write(&[0; BLOCK_BYTES as usize][..padding])
    }
}

/// All that can be read of it is authentic, but only its end shows that nothing has been cut off.
pub fn open(sealed: impl Read, keys: &[SecretKey]) -> io::Result<tar::Archive<impl Read>> {
    let identities = keys.iter().map(|key| &*key.identity);
    match age::Decryptor::new(sealed).and_then(|decryptor| decryptor.decrypt(identities)) {
        Ok(plain) => Ok(tar::Archive::new(GzDecoder::new(plain))),
        Err(DecryptError::NoMatchingKeys) => Err(io::Error::other("it is not sealed to this key")),
        Err(DecryptError::Io(error)) => Err(error),
        Err(error) => Err(io::Error::other(format!("it is damaged: {error}"))),
    }
}

pub fn read_manifest(members: &mut tar::Entries<impl Read>) -> io::Result<Manifest> {
    let first = members.next().transpose()?.filter(|first| *first.path_bytes() == *MANIFEST.as_bytes());
    let first = first.ok_or_else(|| io::Error::other("it has no manifest"))?;
    match serde_json::from_reader(io::BufReader::new(first))? {
        manifest @ Manifest { format: ..=FORMAT, .. } => Ok(manifest),
        _ => Err(io::Error::other("a newer Staffel has sealed it")),
    }
}
