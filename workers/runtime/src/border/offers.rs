//! What domains publish about themselves, for the partitioner's discovery.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use staffel_bpel::model::SpaceAddress;
use staffel_space::{Error, Result};

use super::{Answer, Question};
use crate::{Worker, ad_hoc};

/// As it crosses the border.
#[derive(Debug, Serialize, Deserialize)]
pub struct Publication {
    provided: BTreeSet<String>,
    /// JSON.
    description: Option<String>,
    #[serde(default)]
    admits_ad_hoc: bool,
}

#[derive(Debug, Default, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Offers {
    pub domains: Vec<DomainOffer>,
    pub unanswered: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, utoipa::ToSchema)]
pub struct DomainOffer {
    pub name: String,
    /// Those that its active versions provide or its description lists, and the `ts://` addresses that have a provider.
    pub services: BTreeSet<String>,
    /// Its entry for a domains file, or null.
    pub description: Value,
    /// From the domain that has asked.
    pub admits_ad_hoc: bool,
}

impl DomainOffer {
    fn new(
        name: String,
        Publication { provided: mut services, description, admits_ad_hoc }: Publication,
    ) -> DomainOffer {
        let description: Value = description.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let declared = description["services"].as_array().into_iter().flatten();
        services.extend(declared.filter_map(Value::as_str).map(str::to_owned));
        DomainOffer { name, services, description, admits_ad_hoc }
    }
}

pub async fn own(worker: &Worker, asker: &str) -> Result<Publication> {
    let catalog = worker.refresh_catalog().await?;
    let deployed = catalog.services().filter(|offer| offer.active && ad_hoc::id_of(&offer.program().name).is_none());
    let providers = worker.providers().await.map_err(|error| Error::Unavailable(error.to_string()))?;
    let registered = providers.into_iter().map(|it| SpaceAddress { space: it.space, service: it.service });
    let in_spaces = registered.chain(catalog.spaces.provided()).map(|address| address.to_string());
    Ok(Publication {
        provided: deployed.map(|offer| offer.service().name.local.clone()).chain(in_spaces).collect(),
        description: worker.store.border().published().await?,
        admits_ad_hoc: asker == worker.settings.domain || worker.admits_ad_hoc(asker),
    })
}

impl Worker {
    /// Of this domain and of all that it has added, by name.
    pub async fn offers(&self) -> Result<Offers> {
        self.refresh_peers().await?;
        let mut offers = Offers::default();
        offers.domains.push(DomainOffer::new(self.settings.domain.clone(), own(self, &self.settings.domain).await?));
        let peers = self.peer_names();
        let answers = join_all(peers.iter().map(|peer| self.ask(peer, Question::Offers))).await;
        for (peer, answer) in peers.into_iter().zip(answers) {
            match answer {
                Ok(Answer::Offers(publication)) => offers.domains.push(DomainOffer::new(peer, publication)),
                _ => offers.unanswered.push(peer),
            }
        }
        offers.domains.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(offers)
    }
}
