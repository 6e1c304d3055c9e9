//! What crosses borders, split and with a central engine. `benches/sites.rs` prints the same counts.

mod counting;
mod workload;

use counting::{count_central, count_split};
use workload::{DOCUMENT_BYTES, Workload};

#[test]
fn a_split_chain_needs_at_most_three_fifths_of_a_central_engine_s_hops_and_bytes() {
    let (split, central) = (count_split(&Workload::chain(), 3), count_central(&Workload::chain(), 3));
    assert_eq!((split.hops, central.messages), (2.0, 4.0));
    assert_eq!((split.predicted.messages, split.predicted_central.messages), (2.0, 4.0));
    assert!(split.messages >= 2.0 * split.hops, "each hop has a receipt: {split:?}");
    assert!(split.bytes > 2.0 * DOCUMENT_BYTES as f64 && split.wire_bytes > split.bytes, "{split:?}");
    assert!(split.wire_bytes <= 0.6 * central.bytes, "{split:?} {central:?}");
    assert!((split.predicted.bytes / split.bytes - 1.0).abs() < 0.02, "{split:?}");
    assert!((split.predicted_central.bytes / central.bytes - 1.0).abs() < 0.02, "{split:?} {central:?}");
}

#[test]
fn the_report_predicts_the_hops_of_both_ways_to_run() {
    let [_, with_reply, _, mixed_loans, linked_loan] = Workload::all();
    for workload in [with_reply, mixed_loans, linked_loan] {
        let (split, central) = (count_split(&workload, 1), count_central(&workload, 1));
        let predicted = (split.predicted.messages, split.predicted_central.messages);
        assert_eq!(predicted, (split.hops, central.messages), "{}", workload.name);
    }
}
