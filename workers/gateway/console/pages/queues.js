import { href } from "../app/address.js";
import { get } from "../app/api.js";
import { el } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { age, badge, empty, figure, heading, itemHeading, link, panel, subline, timestamp } from "../widgets/basics.js";
import { code } from "../widgets/code.js";
import { pager } from "../widgets/paging.js";
import { table } from "../widgets/table.js";

/** @import { Page, Queue, Queued } from "../app/types.js" */
/** @import { Column } from "../widgets/table.js" */

const MESSAGES_SHOWN_MAX = 20;

/** @type {Column<Queue>[]} */
const COLUMNS = [
  {
    title: "Queue",
    cell: (it) => [link(href("queues", { bundle: it.bundle, queue: it.queue }), it.queue), subline(it.bundle)],
  },
  { title: "Kind", cell: (it) => [it.kind, !it.is_ready && subline(badge("catching up", "warn"))] },
  { title: "Domains", cell: (it) => it.domains.join(", ") },
  { title: "Rules", cell: (it) => it.rules.join(", "), style: "wide" },
  { title: "Slicings", cell: (it) => it.slicings.join(", ") },
  { title: "Processed", cell: (it) => count(it.processed) + (it.has_more ? "+" : ""), style: "number" },
  { title: "Last", cell: (it) => it.last_processed_at && age(it.last_processed_at) },
  { title: "Waiting", cell: (it) => figure(it.waiting), style: "number" },
  { title: "Parked", cell: (it) => figure(it.parked, href("parked", { process: ".rules" }), "bad"), style: "number" },
];

/** With a bundle and a queue in its address, it shows that queue's history. @returns {Page} */
export function queuesPage() {
  const content = el("div", { class: "page" });
  return {
    content,
    async load({ bundle, queue, before }) {
      const shown = bundle && queue ? await history(bundle, queue, before) : await all();
      return () => patch(content, shown);
    },
  };
}

async function all() {
  const rows = await get("queues");
  const body = rows.length
    ? table(COLUMNS, rows, (it) => `${it.bundle}/${it.queue}`)
    : empty("No deployed bundle has queues.", "info");
  return [heading("Queues", "Rules react to their messages."), el("section", { class: "panel" }, body)];
}

/** @param {string} bundle @param {string} queue @param {string | undefined} before */
async function history(bundle, queue, before) {
  const path = `queues/${encodeURIComponent(bundle)}/${encodeURIComponent(queue)}`;
  /** @type {Queued[]} */
  const rows = await get(path, { before, limit: MESSAGES_SHOWN_MAX });
  // A page may be cut short by the size of its messages.
  const last = rows.at(-1)?.position;
  const older = last && (await get(path, { before: last, limit: 1 })).length > 0;
  const messages = rows.map((it) => panel(it.id, code(it.message, "xml", it.id), timestamp(it.processed_at)));
  return [
    itemHeading({ text: "Queues", href: href("queues") }, `${bundle}/${queue}`, null),
    el("div", { class: "stack" }, rows.length ? messages : empty("It has processed no message.", "info")),
    pager({ rows, filter: { bundle, queue }, before, next: older ? String(last) : undefined }),
  ];
}
