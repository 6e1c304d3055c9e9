import { processActions } from "../actions/controls.js";
import { PROCESSES, processName } from "../actions/targets.js";
import { href } from "../app/address.js";
import { get } from "../app/api.js";
import { el } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { brief, figure, heading, link, muted, subline } from "../widgets/basics.js";
import { listing } from "../widgets/listing.js";
import { processState } from "../widgets/subjects.js";

/** @import { Page, Process } from "../app/types.js" */
/** @import { Column } from "../widgets/table.js" */

/** @type {Column<Process>[]} */
const COLUMNS = [
  {
    title: "Process",
    cell: (it) => [
      link(href("instances", { process: it.process }), it.process),
      subline(brief([`${it.bundle} v${it.version}`, ...it.services].join(" · "))),
    ],
    style: "wide",
  },
  { title: "State", cell: processState },
  { title: "Parked", cell: (it) => figure(it.parked, href("parked", { process: it.process }), "bad"), style: "number" },
  statusColumn("Running", "running"),
  statusColumn("Suspended", "suspended"),
  statusColumn("Completed", "completed"),
  statusColumn("Faulted", "faulted"),
  statusColumn("Terminated", "terminated"),
  {
    title: "Retention",
    cell: ({ retention_seconds: purged, archive_after_seconds: archived }) => {
      if (archived !== null) return `${duration(archived)}, then archived`;
      return purged === null ? muted("forever") : duration(purged);
    },
  },
];

/** @returns {Page} */
export function processesPage() {
  const list = listing({
    kind: PROCESSES,
    columns: COLUMNS,
    idOf: processName,
    actions: processActions,
    nothing: "Nothing is deployed yet.",
  });
  return {
    content: el(
      "div",
      { class: "page" },
      heading("Processes", "What is deployed, and how its instances stand."),
      list.node,
    ),
    async load() {
      const rows = await get("processes");
      return () => list.show({ rows, filter: {} });
    },
  };
}

/**
 * @param {string} title @param {"running" | "suspended" | "completed" | "faulted" | "terminated"} status
 * @returns {Column<Process>}
 */
export function statusColumn(title, status) {
  return {
    title,
    cell: (it) => figure(it[status], href("instances", { process: it.process, status })),
    style: "number",
  };
}
