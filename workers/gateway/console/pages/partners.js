import { partnerActions } from "../actions/controls.js";
import { PARTNERS, partnerName } from "../actions/targets.js";
import { href } from "../app/address.js";
import { get } from "../app/api.js";
import { el } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { age, badge, brief, figure, heading, link, muted, subline } from "../widgets/basics.js";
import { listing } from "../widgets/listing.js";
import { partnerState } from "../widgets/subjects.js";

/** @import { Page, Partner } from "../app/types.js" */
/** @import { Column } from "../widgets/table.js" */

/** @type {Column<Partner>[]} */
const COLUMNS = [
  {
    title: "Partner",
    cell: (it) => [
      link(
        it.process === ".rules" ? history(it) : href("instances", { status: "unfinished", ...callers(it) }),
        it.partner,
      ),
      subline(`${it.bundle} · ${it.process}`),
    ],
  },
  { title: "State", cell: (it) => [partnerState(it), it.down_since && subline(age(it.down_since))] },
  { title: "Address", cell: address, style: "wide" },
  { title: "Under way", cell: (it) => figure(it.under_way), style: "number" },
  { title: "Cap", cell: (it) => (it.max_calls ? count(it.max_calls) : muted("none")), style: "number" },
  { title: "Waiting", cell: (it) => figure(it.waiting), style: "number" },
  { title: "Retrying", cell: (it) => figure(it.retrying, undefined, "warn"), style: "number" },
  { title: "Parked", cell: (it) => figure(it.parked, href("parked", callers(it)), "bad"), style: "number" },
];

/** @returns {Page} */
export function partnersPage() {
  const list = listing({
    kind: PARTNERS,
    columns: COLUMNS,
    idOf: partnerName,
    actions: (selected) => partnerActions(selected.length === 1 ? selected[0] : undefined),
    nothing: "No process calls a partner.",
  });
  return {
    content: el("div", { class: "page" }, heading("Partners", "The services that processes call."), list.node),
    async load() {
      const rows = await get("partners");
      return () => list.show({ rows, filter: {} });
    },
  };
}

/** @param {Partner} partner */
function address({ address, address_is_corrected, is_deployed_process, service, error }) {
  const instead = is_deployed_process ? `${service}, a deployed process` : "None: the process must assign one";
  const where = address ? el("span", { class: "id" }, brief(address)) : muted(instead);
  return [
    el("div", { class: "chips" }, where, address_is_corrected && badge("corrected", "info")),
    error && subline(brief(error)),
  ];
}

/** The closest filter: listings take one activity, and no partner. @param {Partner} partner */
function callers({ process, activities }) {
  return { process, activity: activities.length === 1 ? activities[0] : null };
}

/** Of a gateway's queue. @param {Partner} gateway */
function history({ bundle, partner }) {
  return href("queues", { bundle, queue: partner });
}
