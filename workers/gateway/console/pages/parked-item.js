import { correctAddress } from "../actions/controls.js";
import { actionButton } from "../actions/dialog.js";
import { parkedActions, queuedActions } from "../actions/parked.js";
import { byIds, PARKED, PARTNERS, partnerName } from "../actions/targets.js";
import { href } from "../app/address.js";
import { getIfPresent } from "../app/api.js";
import { el } from "../lib/dom.js";
import { clip, count } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { empty, facts, itemHeading, link, notice, panel, timestamp } from "../widgets/basics.js";
import { payloadPanel } from "../widgets/code.js";
import { idLink } from "../widgets/subjects.js";
import { table } from "../widgets/table.js";

/** @import { Call, Page, Parked } from "../app/types.js" */

const ERROR_LENGTH_MAX = 4000;
const ATTEMPTS_SHOWN_MAX = 100;

/** @param {string} id @returns {Page} */
export function parkedItemPage(id) {
  const [top, left] = [el("div", { class: "stack" }), el("div", { class: "stack" })];
  const payload = payloadPanel("Payload");
  const columns = el("div", { class: "columns", hidden: true }, left, payload.node);
  const parent = { text: "Parked", href: href("parked") };
  const title = () => el("span", { class: "id" }, id);
  /** Remembered, so that the page still leads there once the item is repaired. @type {string | null} */
  let instance = null;

  /** @param {Parked | null} item */
  function draw(item) {
    columns.hidden = !item;
    if (!item) {
      const onwards = instance && link(href(`instances/${instance}`), "Open its instance");
      return patch(
        top,
        itemHeading(parent, title(), null),
        notice("info", "This item is not parked any more.", onwards),
      );
    }
    instance = item.instance_id;
    const actions = item.queued ? queuedActions(item.queued, item.kind) : parkedActions(item.call);
    const buttons = actions.map((action) => actionButton(action, byIds(PARKED, [item.id])));
    patch(top, itemHeading(parent, title(), buttons), summary(item), notice("bad", clip(item.error, ERROR_LENGTH_MAX)));
    patch(left, item.call && callPanel(item.call, item.process ?? ""), attemptsPanel(item.failures));
    payload.show((item.call ?? item.queued)?.document ?? null);
  }

  return {
    content: el("div", { class: "page" }, top, columns),
    async load() {
      const item = await getIfPresent(`poison/${id}`);
      return () => draw(item);
    },
  };
}

/** @param {Parked} item */
function summary(item) {
  const { queued } = item;
  const values = facts({
    Kind: item.kind,
    Process: item.process,
    Activity: item.activity,
    Instance: item.instance_id && idLink("instances", item.instance_id),
    Queue: queued && link(href("queues", { bundle: queued.bundle, queue: queued.queue }), queued.queue),
    "Messages behind it": queued && queued.count > 1 && count(queued.count - 1),
    Address: queued?.address,
    Attempts: count(item.attempts),
    Parked: timestamp(item.parked_at),
    Cause: link(href("parked", { cause: item.cause }), "All with this cause"),
  });
  return el("div", { class: "panel" }, values);
}

/** @param {Call} call @param {string} process */
function callPanel(call, process) {
  const values = facts({
    Partner: call.partner,
    Operation: call.operation,
    "Safe to repeat": call.idempotent ? "yes" : "not declared",
    Address: call.address ? el("span", { class: "id" }, call.address) : "a deployed process",
    "Idempotency key": el("span", { class: "id" }, call.idempotency_key),
  });
  const action = { ...correctAddress(call.address), label: "Correct the partner's address" };
  return panel("Call", values, actionButton(action, byIds(PARTNERS, [partnerName({ ...call, process })])));
}

/** @param {Parked["failures"]} failures */
function attemptsPanel(failures) {
  const rows = table(
    [
      { title: "Time", cell: (it) => timestamp(it.at) },
      { title: "Error", cell: (it) => clip(it.error, ERROR_LENGTH_MAX), style: "wide" },
    ],
    failures.slice(-ATTEMPTS_SHOWN_MAX),
    (_, index) => String(index),
  );
  return panel(
    failures.length > ATTEMPTS_SHOWN_MAX ? "Latest attempts" : "Attempts",
    failures.length ? rows : empty("None is recorded.", "info"),
  );
}
