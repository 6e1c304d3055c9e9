//! The stores of all nodes, and the truth about which sound copies are in them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_trait::async_trait;
use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use object_store::memory::InMemory;
use object_store::path::Path;
use object_store::*;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use crate::world::SimulatedWorld;

/// A copy that is struck after it has been verified may be counted on for so long.
const RELIANCE_TIME_MAX: Duration = Duration::from_secs(40);

/// Each node has a folder in it. Clones are the same.
#[derive(Clone)]
pub struct Disks {
    files: Arc<InMemory>,
    truth: Arc<Mutex<Truth>>,
    world: Arc<SimulatedWorld>,
}

#[derive(Default)]
pub struct Truth {
    pub copies: usize,
    pub containers: BTreeMap<Uuid, Fate>,
    pub trimmed: usize,
    pub problems: Vec<String>,
}

#[derive(Default)]
pub struct Fate {
    pub sound: BTreeSet<Path>,
    pub most_holders: usize,
    pub may_be_deleted: bool,
    /// Its last copy has been struck.
    pub is_lost: bool,
    strikes: Vec<Instant>,
}

impl Fate {
    pub fn holders(&self) -> usize {
        BTreeSet::from_iter(self.sound.iter().filter_map(|path| path.parts().next())).len()
    }
}

fn container_of(path: &Path) -> Option<Uuid> {
    path.filename().filter(|name| name.ends_with(".age"))?.split('.').next()?.parse().ok()
}

impl Disks {
    pub fn new(world: &Arc<SimulatedWorld>, copies: usize) -> Disks {
        Disks {
            files: Arc::default(),
            truth: Arc::new(Mutex::new(Truth { copies, ..Truth::default() })),
            world: world.clone(),
        }
    }

    pub fn truth(&self) -> MutexGuard<'_, Truth> {
        self.truth.lock().unwrap()
    }

    pub async fn files_in(&self, folder: &str) -> Vec<Path> {
        self.files.list(Some(&folder.into())).map_ok(|it| it.location).try_collect().await.unwrap()
    }

    pub async fn wipe(&self, node: &str) {
        for path in self.files_in(node).await {
            self.strike(&path);
            self.files.delete(&path).await.unwrap();
        }
    }

    pub async fn corrupt(&self, path: &Path) {
        let mut bytes = self.files.get(path).await.unwrap().bytes().await.unwrap().to_vec();
        bytes[0] = bytes[0].wrapping_add(1);
        self.strike(path);
        self.files.put(path, bytes.into()).await.unwrap();
    }

    fn strike(&self, path: &Path) {
        let mut truth = self.truth();
        if let Some(fate) = container_of(path).and_then(|id| truth.containers.get_mut(&id))
            && fate.sound.remove(path)
        {
            fate.strikes.push(Instant::now());
            fate.is_lost |= fate.sound.is_empty();
        }
    }

    fn note_removal(&self, path: &Path) {
        let Truth { copies, containers, trimmed, problems } = &mut *self.truth();
        let Some(fate) = container_of(path).and_then(|id| containers.get_mut(&id)) else { return };
        // One that has never been copied is removed if another worker has sealed the same instances.
        if !fate.sound.remove(path) || fate.may_be_deleted || fate.most_holders == 1 {
            return;
        }
        self.world.trace.note(format_args!("{path} is trimmed, which leaves {:?}", fate.sound));
        *trimmed += 1;
        fate.is_lost |= fate.sound.is_empty();
        if fate.holders() + fate.strikes.iter().filter(|at| at.elapsed() < RELIANCE_TIME_MAX).count() < *copies {
            problems.push(format!("{path} was trimmed, which left only {:?}", fate.sound));
        }
    }

    async fn take_time(&self) {
        sleep(self.world.dice.milliseconds(0..=if self.world.dice.one_in(8) { 300 } else { 5 })).await;
    }
}

#[async_trait]
impl ObjectStore for Disks {
    async fn put_opts(&self, path: &Path, payload: PutPayload, options: PutOptions) -> Result<PutResult> {
        self.take_time().await;
        if let Some(id) = container_of(path) {
            self.world.trace.note(format_args!("{path} is written"));
            let mut truth = self.truth();
            let fate = truth.containers.entry(id).or_default();
            fate.sound.insert(path.clone());
            fate.most_holders = fate.most_holders.max(fate.holders());
        }
        self.files.put_opts(path, payload, options).await
    }

    async fn get_opts(&self, path: &Path, options: GetOptions) -> Result<GetResult> {
        self.take_time().await;
        self.files.get_opts(path, options).await
    }

    fn delete_stream(&self, paths: BoxStream<'static, Result<Path>>) -> BoxStream<'static, Result<Path>> {
        let disks = self.clone();
        let noted = paths.and_then(move |path| {
            let disks = disks.clone();
            async move {
                disks.take_time().await;
                disks.note_removal(&path);
                Ok(path)
            }
        });
        self.files.delete_stream(noted.boxed())
    }

    fn list(&self, prefix: Option<&Path>) -> BoxStream<'static, Result<ObjectMeta>> {
        self.files.list(prefix)
    }

    async fn put_multipart_opts(&self, _: &Path, _: PutMultipartOptions) -> Result<Box<dyn MultipartUpload>> {
        unreachable!("simulated containers are small")
    }

    async fn list_with_delimiter(&self, _: Option<&Path>) -> Result<ListResult> {
        unreachable!("a vault is listed whole")
    }

    async fn copy_opts(&self, _: &Path, _: &Path, _: CopyOptions) -> Result<()> {
        unreachable!("a vault copies nothing")
    }
}

impl fmt::Display for Disks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the simulated disk")
    }
}

impl fmt::Debug for Disks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
