//! A run: domains are started, a scenario is played on them, and what is left is checked.

use std::cell::RefCell;
use std::panic;
use std::sync::{Arc, Once};
use std::time::Duration;

use futures_util::future::join_all;
use staffel_bpel::model::Sources;
use tokio::runtime::Builder;
use tokio::time::{sleep, timeout};

use crate::checks::{self, Ending};
use crate::domain::Domain;
use crate::storm::Weather;
use crate::world::{Partner, SimulatedWorld};

/// By the simulated clock, like all that follow.
const RUN_TIME_MAX: Duration = Duration::from_secs(900);
/// Longer than a task can be on its way within a worker.
const QUIET_SPELL: Duration = Duration::from_millis(50);

pub struct Setting<'a> {
    pub seed: u64,
    pub weather: Weather,
    pub domains: &'a [&'static str],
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
    domains: Vec<Domain>,
}

thread_local! {
    /// A worker outlives its panics, so they would go unnoticed.
    static FIRST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn simulate(setting: Setting, scenario: impl AsyncFnOnce(&Simulation) -> Result<(), String>) -> Run {
    watch_for_panics();
    let runtime = Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
    runtime.block_on(async {
        let simulation = Simulation::start(setting).await;
        let play = async {
            scenario(&simulation).await?;
            simulation.settle().await;
            Ok(())
        };
        let played = tokio::select! {
            biased;
            played = timeout(RUN_TIME_MAX, play) => played,
            _ = join_all(simulation.domains.iter().map(Domain::suffer)) => unreachable!("it never ends"),
        };
        let played = played.unwrap_or_else(|_| Err(format!("it had not come to rest after {RUN_TIME_MAX:?}")));
        let checked = checks::aftermath(&simulation.domains, &simulation.world.trace).await;
        let outcome = FIRST_PANIC.take().map_or(played, Err).and(checked);
        Run { outcome, trace: simulation.world.trace.lines() }
    })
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
    async fn start(Setting { seed, weather, domains: names, partner }: Setting<'_>) -> Simulation {
        let world = Arc::new(SimulatedWorld::new(seed, partner));
        let mut domains = Vec::new();
        for name in names {
            domains.push(Domain::start(name, &world).await);
        }
        Simulation { world, weather, domains }
    }

    pub fn domain(&self, name: &str) -> &Domain {
        self.domains.iter().find(|domain| domain.name == name).expect(name)
    }

    /// The storm, if there is to be one, begins after this.
    pub async fn deploy(&self, sources: Sources) -> Result<(), String> {
        let worker = self.domains[self.world.dice.index(self.domains.len())].any_worker();
        worker.deploy(sources).await.map_err(|error| format!("deploy failed: {error:?}"))?;
        if self.weather == Weather::Rough {
            self.world.storm.begin();
        }
        Ok(())
    }

    /// Waits until only a new message can move any instance.
    pub async fn settle(&self) {
        let mut was_quiet = false;
        loop {
            let mut is_quiet = true;
            for domain in &self.domains {
                is_quiet &= domain.store.idle_for().await.is_none_or(|idle| idle > RUN_TIME_MAX);
            }
            if was_quiet && is_quiet {
                return;
            }
            was_quiet = is_quiet;
            sleep(QUIET_SPELL).await;
        }
    }
}
