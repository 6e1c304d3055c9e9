// Types only: what a page is, and what the management API answers. Times are RFC 3339.

/**
 * A page builds its frame once. `load` fetches, and returns what draws, so that a late answer can be dropped.
 * @typedef {object} Page
 * @property {HTMLElement} content
 * @property {(query: Record<string, string>, fleet: Promise<Fleet>) => Promise<() => void>} load
 */

/**
 * @typedef {{version: string, domain: string, access: "full" | "read-only", now: string, trouble: string | null,
 *   workers: Worker[], backlog: number, oldest_work_seconds: number | null, oldest_timer_seconds: number | null,
 *   parked: number, unmatched: number, minutes: Minute[], other_domains: string[]}} Fleet
 * @typedef {{id: string, started_at: string, renewed_at: string, calls: number, backlog: number,
 *   trouble: string | null}} Worker
 * @typedef {{minute: string, started: number, completed: number, faulted: number, terminated: number}} Minute
 * @typedef {{name: string, reachable: boolean, answers: boolean, trouble: string | null}} Domain
 * @typedef {{bundle: string, process: string, version: number, active: boolean, paused: boolean,
 *   retention_seconds: number | null, archive_after_seconds: number | null, running: number, suspended: number,
 *   completed: number, faulted: number, terminated: number, parked: number, services: string[], activities: string[]}} Process
 * @typedef {{bundle: string, process: string, partner: string, service: string, address: string | null,
 *   address_is_corrected: boolean, is_deployed_process: boolean, state: "up" | "down" | "paused", error: string | null,
 *   down_since: string | null, max_calls: number | null, under_way: number, waiting: number, retrying: number,
 *   parked: number, activities: string[]}} Partner
 * @typedef {{bundle: string, queue: string, kind: string, rules: string[], slicings: string[], domains: string[],
 *   is_ready: boolean, processed: number, has_more: boolean, last_processed_at: string | null, waiting: number,
 *   parked: number}} Queue
 * @typedef {{queue: string, position: number, id: string, cause: string | null, processed_at: string,
 *   message: string}} Queued
 * @typedef {{id: string, at: string, action: string, subject: string, detail: string | null, count: number}} Logged
 */

/**
 * @typedef {{id: string, process: string, bundle: string, version: number, status: string, started_at: string,
 *   ended_at: string | null, fault: string | null, fault_namespace: string | null,
 *   keys: {name: string, value: string}[], waiting_at: string[], parked: number}} InstanceRow
 * @typedef {InstanceRow & {variables: Variable[], tokens: Token[], poisoned: ParkedRow[], history: HistoryRow[],
 *   domains?: string[], unanswered?: string[], reasons?: Record<string, string>}} Instance
 * @typedef {{scope: string, scope_instance: string, name: string, part: string | null, value: string}} Variable
 * @typedef {{activity: string, line: number, waiting_for: string, since: string, domain?: string}} Token
 * @typedef {{domain: string, clock: number, activity: string, kind: string, line: number, event: string,
 *   detail: string | null, at: string}} HistoryRow
 */

/**
 * @typedef {{xml: string, json: string}} Payload
 * @typedef {{id: string, instance_id: string | null, process: string | null, activity: string | null, kind: string,
 *   cause: string, error: string, attempts: number, parked_at: string, domain?: string}} ParkedRow
 * @typedef {ParkedRow & {failures: {at: string, error: string}[], call: Call | null,
 *   queued: ParkedMessages | null}} Parked
 * @typedef {{bundle: string, queue: string, id: string, count: number, document: Payload,
 *   address: string | null}} ParkedMessages
 * @typedef {{bundle: string, partner: string, operation: string, address: string | null, idempotent: boolean,
 *   idempotency_key: string, has_reply: boolean, faults: string[], document: Payload}} Call
 * @typedef {{process: string | null, activity: string | null, kind: string, cause: string, count: number,
 *   oldest: string, newest: string}} Cause
 */

/**
 * @typedef {{id: string, service: string, operation: string, keys: Record<string, string>, received_at: string,
 *   expires_at: string | null}} MessageRow
 * @typedef {MessageRow & {document: Payload | null, summary: string, cause: string, nearest: Near[]}} Message
 * @typedef {{instance: InstanceRow, difference: string, explanation: string,
 *   mismatches: {name: string, message: string, instance: string}[]}} Near
 */

/**
 * @typedef {{nodes: ArchiveNode[], ownership: {owners: string[], copies: number} | null,
 *   trouble: string | null}} ArchiveStatus
 * @typedef {{name: string, standing: string, silent_since: string | null, trouble: string | null,
 *   profile: {region: string, operator: string, hazards: string[], quota_bytes: number, is_retiring: boolean},
 *   totals: {bytes: number, copies: number, at_risk: number, arriving: number}}} ArchiveNode
 * @typedef {{label: {id: string, origin: string, sealed_at: string, bytes: number, copies: number}, state: string,
 *   holders: string[], trouble: string | null}} Container
 * @typedef {{node: string, copy: string, trouble: string | null}} Copy
 * @typedef {{id: string, container: string, name: string, status: string | null, at: string,
 *   keys: {name: string, value: string}[]}} ArchiveEntry
 */

export {};
