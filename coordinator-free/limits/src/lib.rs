//! The limits that a user can meet, each with what happens beyond it. A test keeps `docs/limits.md` in step.

use std::time::Duration;

// Messages

/// A larger request is refused with 413, and a larger answer from a partner fails its call.
pub const MESSAGE_BYTES_MAX: usize = 16 << 20;
/// A deeper document is refused, and a copy that would make one faults. Postgres's libxml2 stops at 256, and values are
/// cast to `xml` in views.
pub const XML_DEPTH_MAX: usize = 200;
/// A deeper document is refused. The number is `serde_json`'s own.
pub const JSON_DEPTH_MAX: usize = 127;
/// A document with more is refused. The parser's work for each element grows with this and the next two.
pub const ATTRIBUTES_PER_ELEMENT_MAX: usize = 1024;
/// A document with more is refused.
pub const NAMESPACES_IN_SCOPE_MAX: usize = 512;
/// A document with a longer one is refused.
pub const NAMESPACE_BYTES_MAX: usize = 2048;
/// A message with more is refused, since each entry becomes a value with its own copy of the namespaces in scope.
pub const SOAP_HEADER_ENTRIES_MAX: usize = 100;

// Bundles

/// A bundle that is larger once unpacked is refused.
pub const BUNDLE_BYTES_MAX: usize = 32 << 20;
/// A bundle with more is refused.
pub const BUNDLE_FILES_MAX: usize = 10_000;
/// A placement with more is refused, so that a set of domains is one number.
pub const DOMAINS_MAX: usize = 64;
/// A deeper expression is refused, since the XPath library recurses. A row of operators counts as a few levels,
/// however long it is.
pub const EXPRESSION_DEPTH_MAX: usize = 48;

// Processes

/// An expression or a copy that would make a larger value faults, and a JSON message that would is refused.
pub const VALUE_BYTES_MAX: usize = 64 << 20;
/// An expression or stylesheet that does more work faults. A step is about the work of moving to the next node.
pub const EVALUATION_STEPS_MAX: usize = 200_000_000;
/// An expression or stylesheet that holds more at once, besides its input, faults.
pub const EVALUATION_BYTES_MAX: usize = 512 << 20;
/// A query that nests its own functions deeper faults.
pub const XQUERY_CALL_DEPTH_MAX: usize = 1000;
/// A longer range, as in `1 to $n`, faults.
pub const RANGE_ITEMS_MAX: usize = 1_000_000;
/// XPath 2.0 faults on a longer integer, since the time to read or write one grows with the square of its length.
pub const INTEGER_DIGITS_MAX: usize = 1000;
/// A regular expression with more, such as `\w` or `\p{L}`, faults, since each is compiled to a large set.
pub const PATTERN_CLASSES_MAX: usize = 500;
/// A value whose patterns, long integers and namespaces take more to check counts as invalid.
pub const VALIDATION_STEPS_MAX: usize = 200_000_000;
/// Validation looks no further once it has found more.
pub const VALIDATION_ERRORS_MAX: usize = 100;
/// A parallel `forEach` with more faults before it starts any.
pub const PARALLEL_BRANCHES_MAX: u64 = 1_000_000;
/// A single step that takes longer is refused or parked, since Postgres ends a transaction that idles for 20 s.
pub const STEP_TIME_MAX: Duration = Duration::from_secs(15);

// Tuple spaces

/// A tuple or template with more is refused.
pub const TUPLE_FIELDS_MAX: usize = 64;
/// A value in a later field is matched by looking at every tuple that the earlier ones leave.
pub const INDEXED_FIELDS_MAX: usize = 8;
/// A deeper JSON field is refused, so that there is room for what surrounds it in a request or an answer.
pub const JSON_FIELD_DEPTH_MAX: usize = 100;
/// A request that writes more is refused. `readAll`, `takeAll` and `destroy` stop there, and say where to go on.
pub const TUPLES_AT_ONCE_MAX: usize = 10_000;
/// A transaction with more operations is refused, and so is a `sync` with more templates.
pub const OPERATIONS_AT_ONCE_MAX: usize = 100;
/// A request that has to look at more tuples is refused.
pub const EXAMINED_TUPLES_MAX: usize = 200_000;
/// So is one that has to look at more bytes.
pub const EXAMINED_BYTES_MAX: usize = 128 << 20;
/// So is one whose conditions take longer.
pub const MATCHING_TIME_MAX: Duration = Duration::from_secs(2);
/// A further entry is refused.
pub const BLACKLIST_ENTRIES_MAX: usize = 100;
/// Of one service. A further one is refused.
pub const PROVIDERS_MAX: usize = 1000;
/// A provider that declares more is refused.
pub const CONFLICTS_PER_PROVIDER_MAX: usize = 100;
/// After this long, a request to a space with the same `Idempotency-Key` counts as a new one.
pub const TUPLE_KEY_AGE_MAX: Duration = Duration::from_secs(86_400);

// Queues and rules

/// A longer chain of messages, each enqueued by a rule on the last, has run away, and is parked.
pub const HOPS_MAX: u32 = 1000;
/// So has a message that leads to more in all.
pub const DESCENDANTS_MAX: u32 = 100_000;
/// So has one that leads to more that wait at once.
pub const PENDING_BYTES_MAX: usize = 128 << 20;
/// A message that is delayed for less counts towards those limits. A longer delay starts the counts afresh.
pub const CYCLE_DELAY_MAX: Duration = Duration::from_secs(1);
/// What else a message leads to is processed in further transactions.
pub const STRATUM_MESSAGES_MAX: usize = 4096;
/// A rule that reads more of a slice fails.
pub const SLICE_MESSAGES_MAX: usize = 100_000;
/// So does one that reads more bytes of it.
pub const SLICE_BYTES_MAX: usize = 64 << 20;
/// So does one that reads more bytes of all slices, with the rules that its messages lead to.
pub const READ_SLICES_BYTES_MAX: usize = 256 << 20;
/// A message with a longer key is parked.
pub const SLICE_KEY_BYTES_MAX: usize = 512;
/// After this long, a message to a queue with the same `Idempotency-Key` counts as a new one.
pub const QUEUE_KEY_AGE_MAX: Duration = Duration::from_secs(604_800);

// The archive

/// A larger file is refused. S3 takes 10,000 parts at most.
pub const ARCHIVED_FILE_BYTES_MAX: u64 = 64 << 30;
/// A file with more keys is refused.
pub const ARCHIVED_FILE_KEYS_MAX: usize = 50;
/// So is a longer name or key of a file, or risk of a node.
pub const ARCHIVE_WORD_BYTES_MAX: usize = 512;
/// A setting with more copies is refused.
pub const COPIES_MAX: u32 = 16;
/// So is one with more owners.
pub const OWNERS_MAX: usize = 16;
/// Further instances go into the next container, as they do after 8 MiB.
pub const INSTANCES_PER_CONTAINER_MAX: u32 = 1000;

// Load

/// Further ones get 503. A worker that may open fewer than twice as many files allows half of those.
pub const CONNECTIONS_MAX: usize = 10_000;
/// Of a worker's connections. Further requests that want a reply get 503, so that there is room for the one-way
/// messages that the waiting ones depend on, and for operators.
pub const WAITING_CALLERS_PERCENT_MAX: usize = 80;
/// Of all the messages that a worker's callers have open; further ones get 503. While it is parsed, a message of
/// tiny elements takes nearly thirty times its size.
pub const OPEN_REQUEST_BYTES_MAX: usize = 4 * MESSAGE_BYTES_MAX;
/// Further requests are refused with 503 until some have been committed.
pub const UNCOMMITTED_REQUESTS_MAX: usize = 10_000;
/// Stored in a domain. A caller's message that would have to be stored too gets 503. It is the default of a setting.
pub const UNMATCHED_MESSAGES_MAX: u64 = 1_000_000;
/// A request with a larger line and headers gets 431.
pub const HEAD_BYTES_MAX: usize = 64 << 10;
/// A new connection that has not sent the headers of a request by then is closed.
pub const FIRST_HEAD_TIME_MAX: Duration = Duration::from_secs(20);
/// A connection that has not sent the headers of its next request by then, or takes nothing of its response for this
/// long, is closed. Load balancers commonly keep theirs for 60 s, and should be the ones to close.
pub const IDLE_TIME_MAX: Duration = Duration::from_secs(75);
/// A body that takes longer gets 408, so that a stalled caller does not keep its room.
pub const BODY_TIME_MAX: Duration = Duration::from_secs(120);

// Workers that die

/// A message, answer or timer that this many workers held alone when they died is parked.
pub const DEATHS_MAX: usize = 2;
/// A call that has been in the hands of this many workers when they died is parked, even if it is idempotent.
pub const LAPSES_MAX: u32 = 5;
