// The archive's nodes, its containers at risk, and a search of its index.

import { href } from "../app/address.js";
import { get } from "../app/api.js";
import { el } from "../lib/dom.js";
import { bytes, capitalised, count } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import {
  age,
  badge,
  brief,
  empty,
  figure,
  heading,
  link,
  muted,
  notice,
  panel,
  subline,
  timestamp,
} from "../widgets/basics.js";
import { filterBar } from "../widgets/filters.js";
import { loadSlice, pager } from "../widgets/paging.js";
import { idLink, keyChips } from "../widgets/subjects.js";
import { table } from "../widgets/table.js";

/** @import { ArchiveEntry, ArchiveNode, ArchiveStatus, Container, Page } from "../app/types.js" */
/** @import { Tone } from "../widgets/basics.js" */
/** @import { Column } from "../widgets/table.js" */

const AT_RISK_SHOWN_MAX = 20;

/** @type {Record<string, Tone>} */
const TONES = {
  present: "good",
  safe: "good",
  sound: "good",
  arriving: "info",
  away: "warn",
  "at risk": "warn",
  unknown: "warn",
  lost: "bad",
  damaged: "bad",
};

/** Of a node, a container or a copy. @param {string} state */
export function archiveBadge(state) {
  return badge(state, TONES[state] ?? "plain");
}

/** @type {Column<ArchiveNode>[]} */
const NODE_COLUMNS = [
  { title: "Node", cell: (it) => it.name },
  {
    title: "State",
    cell: (it) => [
      archiveBadge(it.standing),
      it.silent_since && subline(age(it.silent_since)),
      it.profile.is_retiring && subline(it.totals.copies ? "retiring" : "retired"),
    ],
  },
  {
    title: "Risks",
    cell: ({ profile, trouble }) => [
      [profile.region, profile.operator, ...profile.hazards].join(" · "),
      trouble && subline(brief(trouble)),
    ],
    style: "wide",
  },
  { title: "Copies", cell: (it) => figure(it.totals.copies), style: "number" },
  {
    title: "Used",
    cell: (it) => [bytes(it.totals.bytes), subline(`of ${bytes(it.profile.quota_bytes)}`)],
    style: "number",
  },
  { title: "At risk", cell: (it) => figure(it.totals.at_risk, undefined, "warn"), style: "number" },
  { title: "Arriving", cell: (it) => figure(it.totals.arriving, undefined, "info"), style: "number" },
];

/** @type {Column<Container>[]} */
const RISK_COLUMNS = [
  { title: "Container", cell: (it) => idLink("archive", it.label.id) },
  { title: "State", cell: (it) => archiveBadge(it.state) },
  { title: "Holders", cell: (it) => [it.holders.join(", "), subline(`${it.holders.length} of ${it.label.copies}`)] },
  {
    title: "Why",
    cell: (it) => (it.trouble ? brief(it.trouble) : muted("Its copies are on their way.")),
    style: "wide",
  },
];

/** @type {Column<ArchiveEntry>[]} */
const ENTRY_COLUMNS = [
  { title: "Instance or file", cell: (it) => [it.name, subline(el("span", { class: "id" }, it.id))] },
  { title: "Status", cell: (it) => it.status ?? muted("file") },
  { title: "Business keys", cell: (it) => keyChips(it.keys), style: "wide" },
  { title: "Ended, or put", cell: (it) => timestamp(it.at) },
  { title: "Container", cell: (it) => idLink("archive", it.container) },
];

/** @returns {Page} */
export function archivePage() {
  const filters = filterBar([
    { name: "key", label: "Business key", type: "text", placeholder: "VALUE or NAME=VALUE" },
    { name: "name", label: "Process or file", type: "text" },
    { name: "id", label: "Instance", type: "text", placeholder: "Its whole id" },
    { name: "container", label: "Container", type: "text", placeholder: "Its whole id" },
  ]);
  const [top, found] = [el("div", { class: "stack" }), el("section", { class: "panel listing" })];
  const title = heading("Archive", "Sealed copies at several domains.");
  return {
    content: el("div", { class: "page" }, title, top, filters.node, found),
    async load(query) {
      const [status, atRisk, slice] = await Promise.all([
        get("archive"),
        get("archive/containers", { at_risk: "true", limit: AT_RISK_SHOWN_MAX }),
        loadSlice("archive/entries", filters.pick(query), query.before),
      ]);
      return () => {
        patch(top, overview(status, atRisk));
        filters.show(query, {});
        const rows = table(ENTRY_COLUMNS, slice.rows, (it) => it.id + it.container);
        patch(found, slice.rows.length ? rows : empty("Nothing in this domain's index matches."), pager(slice));
      };
    },
  };
}

/** @param {ArchiveStatus} status @param {Container[]} atRisk */
function overview({ nodes, ownership, trouble }, atRisk) {
  if (!nodes.length) return notice("info", "This domain is no node of the archive. See `staffel archive join`.");
  const policy = ownership && link(href("processes"), `${ownership.copies} copies of each container`);
  const risks = table(RISK_COLUMNS, atRisk, (it) => it.label.id);
  return [
    trouble && notice("bad", capitalised(trouble)),
    panel(
      "Nodes",
      table(NODE_COLUMNS, nodes, (it) => it.name),
      policy,
    ),
    atRisk.length > 0 && panel("Containers at risk", risks, count(nodes[0]?.totals.at_risk ?? 0)),
  ];
}
