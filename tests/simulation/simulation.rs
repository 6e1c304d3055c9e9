//! A run: domains are started, a bundle is deployed, a scenario is played on them, and what is left is checked.

use std::cell::RefCell;
use std::panic;
use std::sync::{Arc, Once};
use std::time::Duration;

use futures_util::future::join_all;
use staffel_archive::Location;
use staffel_bpel::model::Sources;
use staffel_space::Turn;
use tokio::runtime::Builder;
use tokio::time::{sleep, timeout};

use crate::checks::{self, Ending};
use crate::domain::Domain;
use crate::layout::Layout;
use crate::network::{Network, broker_url};
use crate::operator;
use crate::partners::Partner;
use crate::storm::Weather;
use crate::world::SimulatedWorld;

/// By the simulated clock, like all that follow.
pub const RUN_TIME_MAX: Duration = Duration::from_secs(900);
/// Longer than a task can be on its way within a worker.
const QUIET_SPELL: Duration = Duration::from_millis(50);

pub struct Setting<'a> {
    pub seed: u64,
    pub weather: Weather,
    pub sources: &'a Sources,
    pub layout: &'a Layout,
    pub partner: Partner,
}

pub struct Run {
    /// How the instances ended, in a fixed order, or what went wrong.
    pub outcome: Result<Vec<Ending>, String>,
    pub trace: Vec<String>,
}

pub struct Simulation {
    pub world: Arc<SimulatedWorld>,
    pub weather: Weather,
    pub network: Arc<Network>,
    pub domains: Vec<Domain>,
}

thread_local! {
    /// A worker outlives its panics, so they would go unnoticed.
    static FIRST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn simulate(setting: Setting, scenario: impl AsyncFnOnce(&Simulation) -> Result<(), String>) -> Run {
    on_paused_clock(async {
        let world = Arc::new(SimulatedWorld::new(setting.seed, setting.partner.clone()));
        let simulation = Simulation::of(world, setting.layout.domains(), setting.weather, Location::in_memory()).await;
        let play = async {
            simulation.deploy(&setting).await?;
            scenario(&simulation).await?;
            simulation.settle().await;
            Ok(())
        };
        let played = simulation.attend(play).await;
        let checked = checks::aftermath(&simulation.domains, &simulation.world).await;
        Run { outcome: played.and(checked), trace: simulation.world.trace.lines() }
    })
}

pub fn on_paused_clock(run: impl Future<Output = Run>) -> Run {
    watch_for_panics();
    let Run { outcome, trace } =
        Builder::new_current_thread().enable_time().start_paused(true).build().unwrap().block_on(run);
    Run { outcome: FIRST_PANIC.take().map_or(outcome, Err), trace }
}

fn watch_for_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            FIRST_PANIC.with_borrow_mut(|first| _ = first.get_or_insert_with(|| panic.to_string()));
            report(panic);
        }));
    });
}

impl Simulation {
    pub async fn of(
        world: Arc<SimulatedWorld>,
        names: &[&'static str],
        weather: Weather,
        disks: Location,
    ) -> Simulation {
        let (network, mut domains) = (Network::new(world.clone()), Vec::new());
        for name in names {
            domains.push(Domain::start(name, &world, weather, network.courier(name), disks.clone()).await);
        }
        for domain in &domains {
            for other in domains.iter().filter(|other| other.site.name != domain.site.name) {
                let key = other.any_worker().public_key();
                domain.any_worker().add_peer(other.site.name, &broker_url(other.site.name), &key).await.unwrap();
            }
        }
        Simulation { world, weather, network, domains }
    }

    /// Replaces the workers that die meanwhile, and mends what they have left.
    pub async fn attend(&self, play: impl Future<Output = Result<(), String>>) -> Result<(), String> {
        let played = tokio::select! {
            biased;
            played = timeout(RUN_TIME_MAX, play) => played,
            _ = join_all(self.domains.iter().map(Domain::replace_the_dead)) => unreachable!("it never ends"),
            _ = join_all(self.domains.iter().map(operator::attend)) => unreachable!("it never ends"),
        };
        played.unwrap_or_else(|_| Err(format!("it had not come to rest after {RUN_TIME_MAX:?}")))
    }

    pub fn domain(&self, name: &str) -> &Domain {
        self.domains.iter().find(|domain| domain.site.name == name).expect(name)
    }

    /// The storm, if there is to be one, begins after this.
    async fn deploy(&self, Setting { sources, layout, .. }: &Setting<'_>) -> Result<(), String> {
        let (worker, sources) =
            (self.domains[self.world.dice.index(self.domains.len())].any_worker(), (*sources).clone());
        let deployed = match layout.placement() {
            Some(placement) => worker.deploy_placed(sources, placement.clone()).await,
            None => worker.deploy(sources).await,
        };
        deployed.map_err(|error| format!("deploy failed: {error:?}"))?;
        if self.weather == Weather::Rough {
            self.world.storm.begin();
        }
        Ok(())
    }

    /// Waits until only a new message can move any instance.
    pub async fn settle(&self) {
        let mut was_quiet = false;
        loop {
            let mut is_quiet = self.network.is_idle();
            for domain in &self.domains {
                is_quiet &= domain.has_worker();
                is_quiet &= domain.site.store.idle_for().await.is_none_or(|idle| idle > RUN_TIME_MAX);
                // What was paused is released by a chore.
                is_quiet = is_quiet && !domain.site.store.outbox().await.iter().any(|work| work.turn == Turn::Paused);
                is_quiet = is_quiet && !operator::parked(domain).await.iter().any(operator::is_expected);
            }
            if was_quiet && is_quiet {
                return;
            }
            was_quiet = is_quiet;
            sleep(QUIET_SPELL).await;
        }
    }
}
