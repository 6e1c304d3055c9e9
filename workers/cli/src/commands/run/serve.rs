//! `staffel run --serve`.

use anyhow::Result;
use staffel_rules::Kind;
use uuid::Uuid;

use super::reload::Reloader;
use crate::arguments::{Run, Settings};
use crate::bundle::Packed;
use crate::{output, server};

pub async fn serve(settings: &Settings, options: &Run, packed: Packed) -> Result<()> {
    server::start_logging(&options.engine);
    let listener = server::listen(&settings.listen).await?;
    let served = packed.sources.clone();
    let (_, running) = super::start(server::engine_settings(settings, &options.engine), packed).await?;
    let (worker, origin) = (running.worker.clone(), format!("http://{}", listener.local_addr()?));
    let services_url = &format!("{origin}/services");
    for offer in worker.catalog().services() {
        output::note(format_args!("{services_url}/{}", offer.service().name.local));
    }
    for served in worker.catalog().applications.all() {
        let gateways = served.application().queues.iter().filter(|queue| queue.kind == Kind::FromHttp);
        gateways
            .for_each(|queue| output::note(format_args!("{origin}/queues/{}/{}", served.program().name, queue.name)));
    }
    let token = announce_console(settings, &origin);
    output::note(format_args!("Watching {} for changes.", options.bundle.display()));
    let reloading = async {
        let error = Reloader { worker: &worker, path: &options.bundle, services_url, served }.follow_saves().await;
        tracing::warn!("saves are not reloaded, since files cannot be watched: {error}");
        std::future::pending().await
    };
    tokio::select! {
        stopped = server::serve(listener, running, token, &options.engine) => stopped,
        never = reloading => never,
    }
}

/// Returns the token. One that the user gave is never printed.
fn announce_console(settings: &Settings, origin: &str) -> String {
    if let Some(token) = settings.token() {
        output::note(format_args!("Console: {origin}/"));
        return token.to_owned();
    }
    let token = Uuid::new_v4().simple().to_string();
    output::note(format_args!("Console: {origin}/#token={token}"));
    output::note(format_args!("For other commands: export STAFFEL_TOKEN={token}"));
    token
}
