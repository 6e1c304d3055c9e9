//! A node's files, in a folder or in S3.

use std::path::PathBuf;
use std::pin::pin;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::BoxStream;
use futures_util::{Stream, StreamExt, TryStreamExt};
use object_store::aws::AmazonS3Builder;
use object_store::buffered::BufWriter;
use object_store::local::LocalFileSystem;
use object_store::memory::InMemory;
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt, RetryConfig};
use serde::{Deserialize, Serialize};
use staffel_custody::{FileId, Label};
use staffel_space::with_causes;
use tokio::io::AsyncWriteExt;
use uuid::Uuid;

use crate::node::{Result, refusal};
use crate::transfer::Fingerprint;

/// S3 wants at least 5 MiB.
const PART_BYTES: usize = 8 << 20;
const PARTS_AT_ONCE: usize = 2;
const RETRY_TIME: Duration = Duration::from_secs(20);
const MARKER: &str = "incarnation";
const SEALED: &str = "tar.gz.age";
const LABEL: &str = "json";

#[derive(Clone, Debug)]
pub enum Location {
    Folder(PathBuf),
    S3 { bucket: String, prefix: String },
    Given(Arc<dyn ObjectStore>),
}

pub(crate) struct Vault {
    pub location: Location,
    domain: String,
    /// With this domain's folder. Opening S3 loads certificates, which most workers never need.
    opened: OnceLock<(Arc<dyn ObjectStore>, Path)>,
}

#[derive(Serialize, Deserialize)]
struct LabelFile {
    #[serde(flatten)]
    label: Label,
    /// A label that has rotted could make a node trim too far, or ignore an owner.
    check: String,
}

fn check_of(label: &Label) -> String {
    let mut seen = Fingerprint::new();
    seen.add(&serde_json::to_vec(label).expect("it has no map"));
    seen.sha256()
}

impl Location {
    pub fn in_memory() -> Location {
        Location::Given(Arc::new(InMemory::new()))
    }
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Location, &'static str> {
        match text.split_once("://").map(|(scheme, rest)| (scheme, rest.split_once('/').unwrap_or((rest, "")))) {
            Some(("s3", (bucket, prefix))) if !bucket.is_empty() => {
                Ok(Location::S3 { bucket: bucket.into(), prefix: prefix.into() })
            }
            None if let Ok(folder) = std::path::absolute(text) => Ok(Location::Folder(folder)),
            _ => Err("write a folder, or s3://BUCKET/PREFIX"),
        }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Location::Folder(folder) => folder.display().fmt(f),
            Location::S3 { bucket, prefix } => write!(f, "s3://{bucket}/{prefix}"),
            Location::Given(store) => store.fmt(f),
        }
    }
}

impl Vault {
    pub fn new(location: Location, domain: &str) -> Vault {
        Vault { location, domain: domain.to_owned(), opened: OnceLock::new() }
    }

    fn open(&self) -> Result<&(Arc<dyn ObjectStore>, Path)> {
        let open = || -> std::result::Result<(Arc<dyn ObjectStore>, Path), Box<dyn std::error::Error>> {
            Ok(match &self.location {
                Location::Folder(folder) => {
                    std::fs::create_dir_all(folder)?;
                    (Arc::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true)), Path::default())
                }
                Location::S3 { bucket, prefix } => {
                    let retry = RetryConfig { retry_timeout: RETRY_TIME, ..RetryConfig::default() };
                    let store = AmazonS3Builder::from_env().with_bucket_name(bucket).with_retry(retry).build()?;
                    (Arc::new(store), Path::parse(prefix)?)
                }
                Location::Given(store) => (store.clone(), Path::default()),
            })
        };
        if let Some(opened) = self.opened.get() {
            return Ok(opened);
        }
        let (store, prefix) = open().map_err(|error| self.failure(&*error))?;
        Ok(self.opened.get_or_init(|| (store, prefix.join(&*self.domain))))
    }

    fn failure(&self, error: &(dyn std::error::Error + 'static)) -> crate::ArchiveError {
        refusal(format!("its store {} has failed: {}", self.location, with_causes(error)))
    }

    fn file(&self, id: Uuid, file: FileId, extension: &str) -> Result<(&Arc<dyn ObjectStore>, Path)> {
        let (store, folder) = self.open()?;
        Ok((store, folder.clone().join(format!("{id}.{file:08x}.{extension}"))))
    }

    async fn read_small(&self, path: &Path) -> Result<Option<Bytes>> {
        let (store, _) = self.open()?;
        match async { store.get(path).await?.bytes().await }.await {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            read => read.map(Some).map_err(|error| self.failure(&error)),
        }
    }

    pub async fn is_marked(&self, incarnation: Uuid) -> Result<bool> {
        let marker = self.read_small(&self.open()?.1.clone().join(MARKER)).await?;
        Ok(marker.is_some_and(|marker| marker == incarnation.to_string()))
    }

    pub async fn mark(&self, incarnation: Uuid) -> Result<()> {
        let (store, folder) = self.open()?;
        let put = store.put(&folder.clone().join(MARKER), incarnation.to_string().into()).await;
        put.map(drop).map_err(|error| self.failure(&error))
    }

    /// The file appears whole and synced, or not at all.
    pub async fn write(&self, id: Uuid, file: FileId, pieces: impl Stream<Item = Result<Bytes>>) -> Result<()> {
        let ((store, path), mut pieces) = (self.file(id, file, SEALED)?, pin!(pieces));
        let mut writer = BufWriter::with_capacity(store.clone(), path, PART_BYTES).with_max_concurrency(PARTS_AT_ONCE);
        while let Some(piece) = pieces.next().await {
            if let Err(error) = async { writer.put(piece?).await.map_err(|error| self.failure(&error)) }.await {
                _ = writer.abort().await;
                return Err(error);
            }
        }
        writer.shutdown().await.map_err(|error| self.failure(&error))
    }

    pub async fn read(&self, id: Uuid, file: FileId, range: std::ops::Range<u64>) -> Result<Bytes> {
        let (store, path) = self.file(id, file, SEALED)?;
        store.get_range(&path, range).await.map_err(|error| self.failure(&error))
    }

    pub async fn size(&self, id: Uuid, file: FileId) -> Result<u64> {
        let (store, path) = self.file(id, file, SEALED)?;
        Ok(store.head(&path).await.map_err(|error| self.failure(&error))?.size)
    }

    /// None if it is missing or damaged.
    pub async fn label(&self, id: Uuid, file: FileId) -> Result<Option<Label>> {
        let text = self.read_small(&self.file(id, file, LABEL)?.1).await?;
        let found = text.and_then(|text| serde_json::from_slice::<LabelFile>(&text).ok());
        Ok(found.filter(|it| it.label.id == id && it.check == check_of(&it.label)).map(|it| it.label))
    }

    pub async fn write_label(&self, label: &Label, file: FileId) -> Result<()> {
        let (store, path) = self.file(label.id, file, LABEL)?;
        let text = serde_json::to_vec_pretty(&LabelFile { label: label.clone(), check: check_of(label) });
        store.put(&path, text.expect("it has no map").into()).await.map(drop).map_err(|error| self.failure(&error))
    }

    pub async fn remove(&self, id: Uuid, file: FileId) -> Result<()> {
        for extension in [SEALED, LABEL] {
            let (store, path) = self.file(id, file, extension)?;
            match store.delete(&path).await {
                Ok(()) | Err(object_store::Error::NotFound { .. }) => {}
                Err(error) => return Err(self.failure(&error)),
            }
        }
        Ok(())
    }

    pub fn inventory(&self) -> Result<BoxStream<'_, Result<(Uuid, FileId)>>> {
        let (store, folder) = self.open()?;
        let named = |name: &str| {
            let (id, file) = name.strip_suffix(SEALED)?.strip_suffix('.')?.split_once('.')?;
            Some((id.parse().ok()?, FileId::from_str_radix(file, 16).ok()?))
        };
        let files = store.list(Some(folder)).map_err(|error| self.failure(&error));
        Ok(files.try_filter_map(move |it| std::future::ready(Ok(it.location.filename().and_then(named)))).boxed())
    }
}
