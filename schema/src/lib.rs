//! Staffel's SQL: migrations, public views and queries.

mod embedded {
    refinery::embed_migrations!("migrations");
}

pub use embedded::migrations::runner as migrations;

/// One module for each folder of `queries/`, with one constant for each file.
macro_rules! queries {
    ($($folder:ident { $($name:ident: $file:literal,)* })*) => {$(
        pub mod $folder {
            $(pub const $name: &str = include_str!(concat!("../queries/", stringify!($folder), "/", $file, ".sql"));)*
        }
    )*};
}

queries! {
    archive {
        ACTIVITIES: "activities",
        ADD_ENTRIES: "add_entries",
        ADD_SEALED: "add_sealed",
        CLAIM: "claim",
        CONTAINERS: "containers",
        ENTRIES: "entries",
        EXPORT: "export",
        FORGET: "forget",
        HASTEN: "hasten",
        LOAD: "load",
        RELEASE: "release",
        SET_MEMBERSHIP: "set_membership",
        SET_NODE: "set_node",
        SET_OWNERSHIP: "set_ownership",
        SET_TROUBLE: "set_trouble",
        STATE: "state",
        SWAP: "swap",
        TAKE_TURN: "take_turn",
        WEIGHTS: "weights",
    }
    border {
        ADD_PEER: "add_peer",
        COUNT_INSTANCES: "count_instances",
        FRAGMENT: "fragment",
        FRAGMENT_OF: "fragment_of",
        IS_BUSY: "is_busy",
        LATEST_VERSION: "latest_version",
        NEEDED_BY: "needed_by",
        PEERS: "peers",
        PROGRAM: "program",
        PUBLISH: "publish",
        PUBLISHED: "published",
        REMOVE_PEER: "remove_peer",
        SEED: "seed",
        SOURCES: "sources",
        TOLD: "told",
        UNFINISHED: "unfinished",
        UNSETTLED: "unsettled",
    }
    catalog {
        ADD_DEPLOYMENT: "add_deployment",
        ADD_PROCESS: "add_process",
        DRAIN: "drain",
        HOLDER: "holder",
        LOAD: "load",
        LOCK: "lock",
        NEXT_GENERATION: "next_generation",
        SET_STATUS: "set_status",
        VERSIONS: "versions",
    }
    listing {
        ACTIONS: "actions",
        BY_ACTIVITY: "by_activity",
        BY_KEY: "by_key",
        BY_STATUS: "by_status",
        CAUSES: "causes",
        INSTANCE: "instance",
        INSTANCES: "instances",
        MESSAGES: "messages",
        POISONED: "poisoned",
        PULSE: "pulse",
        RECENT: "recent",
        SOURCES: "sources",
        TALLY: "tally",
        UNMATCHED: "unmatched",
    }
    operating {
        ADD_ACTION: "add_action",
        EXPIRED: "expired",
        PURGE: "purge",
        RELEASE_PAUSED: "release_paused",
        SET_CONTROL: "set_control",
    }
    outbox {
        ADD: "add",
        ADD_CALLS: "add_calls",
        CLAIM: "claim",
        CONFIRM: "confirm",
        HASTEN: "hasten",
        HASTEN_PARCELS: "hasten_parcels",
        LOAD: "load",
        NEXT_DUE: "next_due",
        PARKED: "parked",
        REMOVE: "remove",
        ROUTING: "routing",
        SWEEP: "sweep",
    }
    queues {
        ACTIVATE: "activate",
        ADD: "add",
        ADVANCE_MOVE: "advance_move",
        BACKLOG: "backlog",
        CATCHING_UP: "catching_up",
        COUNTS: "counts",
        DECLARE: "declare",
        END_MOVE: "end_move",
        FORGET: "forget",
        INDEX: "index",
        LATEST_PROGRAM: "latest_program",
        LOCK_ROWS: "lock_rows",
        LOCK_SLICES: "lock_slices",
        MOVING_FROM: "moving_from",
        NEWEST: "newest",
        NEWEST_OF_SLICE: "newest_of_slice",
        OLDEST_SHOWN: "oldest_shown",
        PAGE: "page",
        READ_SLICES: "read_slices",
        REMOVE: "remove",
        REQUIRE_ENDS: "require_ends",
        TRAFFIC: "traffic",
    }
    session {
        ADMIT_READER: "admit_reader",
        COMMON: "common",
        ENCODING: "encoding",
        FOUND_DOMAIN: "found_domain",
        KEYED: "keyed",
        LEASE: "lease",
        PREPARE_MIGRATION: "prepare_migration",
        TOKEN: "token",
    }
    stratum {
        ABANDON_CONVERSATIONS: "abandon_conversations",
        ADD_BUSINESS_KEYS: "add_business_keys",
        ADD_HISTORY: "add_history",
        ADD_INSTANCES: "add_instances",
        ADD_MESSAGES: "add_messages",
        ADD_REQUESTS: "add_requests",
        ADD_SUBSCRIPTIONS: "add_subscriptions",
        CLEAR_INSTANCES: "clear_instances",
        CLEAR_ROUTES: "clear_routes",
        COUNT: "count",
        HELD_CONVERSATIONS: "held_conversations",
        HOLD_CONVERSATIONS: "hold_conversations",
        HOLD_INSTANCE: "hold_instance",
        LOCK_INSTANCES: "lock_instances",
        LOCK_KEYS: "lock_keys",
        LOCK_MESSAGES: "lock_messages",
        LOOK_AGAIN: "look_again",
        NOW: "now",
        OLDEST_MESSAGES: "oldest_messages",
        PAGES: "pages",
        POSITIONS: "positions",
        PUT_PAGES: "put_pages",
        PUT_VALUES: "put_values",
        RELEASE_CONVERSATIONS: "release_conversations",
        RELEASE_INSTANCE: "release_instance",
        REMOVE_MESSAGES: "remove_messages",
        REMOVE_PAGES: "remove_pages",
        REMOVE_SUBSCRIPTIONS: "remove_subscriptions",
        REMOVE_VALUES: "remove_values",
        REQUESTS: "requests",
        SET_LIFETIMES: "set_lifetimes",
        SHARE_CATALOG: "share_catalog",
        SUBSCRIPTIONS: "subscriptions",
        UPDATE_INSTANCES: "update_instances",
        UPDATE_REQUESTS: "update_requests",
        VALUES: "values",
    }
    tuples {
        ADD: "add",
        CREATE: "create",
        LAPSED: "lapsed",
        LEASED: "leased",
        LINKED: "linked",
        LIST: "list",
        LOCK: "lock",
        OPEN: "open",
        RELET: "relet",
        REMOVE: "remove",
        REMOVE_SPACE: "remove_space",
        SCAN: "scan",
        SET_BLACKLIST: "set_blacklist",
        WITHDRAW: "withdraw",
    }
    worker {
        COUNT_MESSAGES: "count_messages",
        END_TRANSACTIONS: "end_transactions",
        EXPIRE_MESSAGE_KEYS: "expire_message_keys",
        EXPIRE_REQUESTS: "expire_requests",
        FOLD_CENSUS: "fold_census",
        FORGET_HANDS: "forget_hands",
        NOTE_HAND: "note_hand",
        RENEW: "renew",
        RESIGN: "resign",
    }
}
