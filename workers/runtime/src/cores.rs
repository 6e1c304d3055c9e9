//! How busy the cores of this machine are, by Linux's `/proc/stat`.

/// In clock ticks since the machine started.
#[derive(Clone, Copy, Default)]
pub struct CoreTimes {
    idle: u64,
    total: u64,
}

impl CoreTimes {
    pub fn read() -> Option<CoreTimes> {
        CoreTimes::parse(&std::fs::read_to_string("/proc/stat").ok()?)
    }

    fn parse(stat: &str) -> Option<CoreTimes> {
        // The columns after these are for guests, whose time is in the first two as well.
        let ticks = stat.split_ascii_whitespace().skip(1).take(8).map(|ticks| ticks.parse().ok());
        let ticks: Vec<u64> = ticks.collect::<Option<_>>()?;
        let [_user, _nice, _system, idle, waiting_for_disks, ..] = ticks[..] else { return None };
        Some(CoreTimes { idle: idle + waiting_for_disks, total: ticks.iter().sum() })
    }

    pub fn idle_share_since(self, earlier: CoreTimes) -> f64 {
        self.idle.saturating_sub(earlier.idle) as f64 / self.total.saturating_sub(earlier.total).max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_disk_is_idle_and_stolen_time_is_not() {
        let [earlier, later] = ["cpu  10 0 10 500 0 0 0 0 0 0\ncpu0 1", "cpu  50 0 30 515 10 0 5 10 40 0\ncpu0 1"]
            .map(|stat| CoreTimes::parse(stat).unwrap());
        assert_eq!(later.idle_share_since(earlier), 0.25);
    }
}
