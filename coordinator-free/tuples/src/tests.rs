use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::*;

const SPACE: &str = "s";

/// Takes all as far as they can go and then supplies what they lack, as a batch does. Returns outcomes as they came.
fn run_batch(store: &mut Index, base: Position, transactions: &[Vec<Operation>]) -> Vec<(usize, Option<Vec<Outcome>>)> {
    let (mut shelf, mut settled) = (Shelf::new(Timestamp::UNIX_EPOCH, base), Vec::new());
    shelf.open(SPACE.into(), "[]").unwrap();
    let mut open: Vec<_> = transactions.iter().enumerate().collect();
    while !open.is_empty() {
        open.retain(|(index, steps)| {
            match shelf.attempt(|| false, |shelf| steps.iter().map(|step| step.apply(SPACE, shelf)).collect()) {
                Err(Halt::Missing) => return true,
                Err(Halt::Refused(why)) => panic!("{why:?}"),
                result => settled.push((*index, result.ok())),
            }
            false
        });
        let lacking = shelf.lacking();
        let supplied = store.look_up(&lacking);
        shelf.supply(lacking, supplied);
    }
    store.apply(&shelf.changes(), 0);
    settled
}

type Pair = [Option<u8>; 2];

#[derive(Clone, Copy, Debug)]
enum Step {
    Write([u8; 2]),
    Take(Pair),
    TakeAll(Pair),
    /// Two tuples whose second fields agree, by their first.
    Sync([u8; 2]),
}

impl Step {
    fn operation(self) -> Operation {
        let template = |value: Value| Template::read(value).unwrap();
        match self {
            Step::Write(fields) => Operation::Write(vec![Tuple::read(json!(fields)).unwrap()]),
            Step::Take(pair) => Operation::One(vec![template(json!(pair))], Taking::ForGood),
            Step::TakeAll(pair) => {
                Operation::All { template: template(json!(pair)), taking: Taking::ForGood, after: 0, most: 3 }
            }
            Step::Sync(firsts) => {
                Operation::Sync(firsts.map(|it| template(json!([it, { "var": "v" }]))).into(), Taking::ForGood)
            }
        }
    }

    fn apply_to(self, list: &mut Vec<[u8; 2]>) -> Option<Vec<[u8; 2]>> {
        let fits = |pair: Pair, at: &usize| {
            pair.iter().zip(list[*at]).all(|(wanted, it)| wanted.is_none_or(|wanted| wanted == it))
        };
        let matches = |pair| (0..list.len()).filter(move |at| fits(pair, at));
        let taken: Vec<_> = match self {
            Step::Write(fields) => {
                list.push(fields);
                return Some(Vec::new());
            }
            Step::Take(pair) => matches(pair).take(1).collect(),
            Step::TakeAll(pair) => matches(pair).take(3).collect(),
            Step::Sync([a, b]) => matches([Some(a), None]).find_map(|first| {
                Some(vec![first, matches([Some(b), Some(list[first][1])]).find(|it| *it != first)?])
            })?,
        };
        let tuples: Vec<_> = taken.iter().map(|at| list[*at]).collect();
        *list = (0..list.len()).filter(|at| !taken.contains(at)).map(|at| list[at]).collect();
        Some(tuples).filter(|tuples| !tuples.is_empty())
    }
}

#[test]
fn batches_of_transactions_do_what_a_plain_list_does_one_at_a_time() {
    for seed in 0..100 {
        let (mut dice, mut store, mut list) = (fastrand::Rng::with_seed(seed), Index::default(), Vec::new());
        let mut step = || {
            let (fields, pair) =
                ([dice.u8(..3), dice.u8(..9)], [3, 9].map(|most| dice.bool().then(|| dice.u8(..most))));
            let others = [Step::Take(pair), Step::TakeAll(pair), Step::Sync([fields[0], dice.u8(..3)])];
            others.get(dice.usize(..12)).copied().unwrap_or(Step::Write(fields))
        };
        for batch in 1..=12 {
            let plans: Vec<Vec<_>> = (0..8).map(|index| (0..1 + index % 3).map(|_| step()).collect()).collect();
            let transactions: Vec<_> =
                plans.iter().map(|plan| plan.iter().map(|it| it.operation()).collect()).collect();
            for (index, outcomes) in run_batch(&mut store, batch << 20, &transactions) {
                let mut after = list.clone();
                let expected: Option<Vec<_>> = plans[index].iter().map(|step| step.apply_to(&mut after)).collect();
                let found = outcomes.map(|all| Vec::from_iter(all.into_iter().map(|outcome| outcome.tuples)));
                assert_eq!(json!(found), json!(expected), "seed {seed}: {:?} on {list:?}", plans[index]);
                list = if expected.is_some() { after } else { list };
            }
            assert_eq!(json!(Vec::from_iter(store.rows().values().map(|row| &row.tuple))), json!(list), "seed {seed}");
        }
    }
}

#[test]
fn a_lease_that_is_taken_and_released_within_a_batch_is_still_counted() {
    let (mut store, lease) = (Index::default(), NewLease { id: Uuid::max(), time: Duration::from_secs(1) });
    run_batch(&mut store, 1 << 20, &[vec![Step::Write([1, 1]).operation()]]);
    let take = Operation::One(vec![Template::of([None, None])], Taking::Leased(lease));
    run_batch(&mut store, 2 << 20, &[vec![take, Operation::Release(lease.id)]]);
    assert_eq!(Vec::from_iter(store.rows().values().map(|row| (row.lease, row.takes))), [(None, 1)]);
}

#[test]
fn numbers_are_equal_by_their_exact_values() {
    let tuple = |text: &str| Tuple::read(serde_json::from_str(&format!("[{text}]")).unwrap()).unwrap();
    let classes = [
        &["70", "70.0", "7e1", "0.7E+2", "700e-1"][..],
        &["-70", "-7.0e1"],
        &["0", "-0", "0.00", "0e9"],
        &["9007199254740992"],
        &["9007199254740993"],
        &["\"70\""],
    ];
    let all = || classes.iter().enumerate().flat_map(|(class, texts)| texts.iter().map(move |it| (class, tuple(it))));
    for ((class, one), (other_class, other)) in all().flat_map(|one| all().map(move |other| (one.clone(), other))) {
        assert_eq!(one == other, class == other_class, "{one:?} {other:?}");
        assert_eq!(key::of_tuple(SPACE, &one) == key::of_tuple(SPACE, &other), class == other_class);
    }
}

/// Stored tuples are found by these. They are the first 8 bytes of SHA-256, as `key.rs` lays its input out.
#[test]
fn keys_never_change() {
    let keys = key::of_tuple("jobs", &Tuple::read(json!(["job", 70, true, { "xml": "<a/>" }])).unwrap());
    assert_eq!(
        keys[..5],
        [
            Some(-5876914042968733804),
            Some(-4971018632980292772),
            Some(7469233726039996490),
            Some(-4392026310804311750),
            None
        ]
    );
}
