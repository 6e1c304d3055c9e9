//! `docs/limits.md` has a row for each constant, with its value.

use std::collections::BTreeMap;

/// Constants are products of numbers, shifts and earlier constants. A duration is in seconds.
fn constants() -> BTreeMap<&'static str, u64> {
    let mut known = BTreeMap::new();
    for line in include_str!("../src/lib.rs").lines().filter_map(|line| line.strip_prefix("pub const ")) {
        let (name, formula) = (line.split(':').next().unwrap(), line.split(" = ").nth(1).unwrap());
        let formula = formula.trim_start_matches("Duration::from_secs(").trim_end_matches([')', ';']);
        let number =
            |text: &str| known.get(text).copied().unwrap_or_else(|| text.replace('_', "").parse().expect(line));
        let factor = |text: &str| text.split(" << ").map(number).reduce(|base, shift| base << shift).unwrap();
        known.insert(name, formula.split(" * ").map(factor).product());
    }
    known
}

fn rows() -> BTreeMap<&'static str, u64> {
    let rows = include_str!("../../../docs/limits.md").lines().filter(|line| line.ends_with("_MAX` |")).map(|line| {
        let ["", _, limit, _, name, ""] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (number, scale) = match limit.split_once([' ', '%']).unwrap_or((limit, "")) {
            (number, "" | "s") => (number, 1),
            (number, "KiB") => (number, 1 << 10),
            (number, "MiB") => (number, 1 << 20),
            (number, "GiB") => (number, 1 << 30),
            _ => panic!("unknown unit in {line}"),
        };
        (name.trim_matches('`'), number.replace(',', "").parse::<u64>().expect(line) * scale)
    });
    rows.collect()
}

#[test]
fn the_manual_gives_every_limit_its_value() {
    assert_eq!(constants()["MESSAGE_BYTES_MAX"], staffel_limits::MESSAGE_BYTES_MAX as u64);
    assert_eq!(rows(), constants());
}
