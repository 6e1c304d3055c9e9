//! The sources of a deployed process, and its picture.

use std::collections::BTreeMap;

use bytes::Bytes;
use staffel_bpel::model::Sources;
use staffel_bpel::placement::{Homes, Placement};
use staffel_space::Result;

use crate::rollout::Descriptor;
use crate::{Worker, codec};

impl Worker {
    pub(crate) async fn definition(&self, name: &str, version: i32) -> Result<Option<(Sources, Option<Placement>)>> {
        let Some((stored, is_split)) = self.store.sources_of(name, version).await? else { return Ok(None) };
        if is_split {
            let descriptor: Descriptor = codec::decode(&stored, "a deployed bundle")?;
            return Ok(Some((descriptor.sources(), Some(descriptor.placement))));
        }
        let files: BTreeMap<String, Bytes> = codec::decode(&stored, "a deployed bundle")?;
        let files = files.into_iter().map(|(path, it)| (path, it.into())).collect();
        Ok(Some((Sources { name: name.to_owned(), files }, None)))
    }

    /// As SVG. None if there is no such version, or no such process in it.
    pub async fn diagram(&self, name: &str, version: i32, process: &str) -> Result<Option<String>> {
        let Some((sources, placement)) = self.definition(name, version).await? else { return Ok(None) };
        let (domain, process) = (self.settings.domain.clone(), process.to_owned());
        let drawn = self.compute(move || {
            let bundle = staffel_bpel::read(&sources).0?;
            let homes =
                placement.map_or_else(|| Some(Homes::central(&bundle, &domain)), |it| it.resolve(&bundle).ok())?;
            staffel_diagram::draw(&bundle, &homes, Some(&process)).ok()
        });
        Ok(drawn.await)
    }
}
