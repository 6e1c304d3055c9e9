// Where the copies of one container are.

import { href } from "../app/address.js";
import { getIfPresent } from "../app/api.js";
import { el } from "../lib/dom.js";
import { bytes, capitalised } from "../lib/format.js";
import { patch } from "../lib/patch.js";
import { brief, facts, itemHeading, link, notice, panel, timestamp } from "../widgets/basics.js";
import { table } from "../widgets/table.js";
import { archiveBadge } from "./archive.js";

/** @import { Container, Copy, Page } from "../app/types.js" */
/** @import { Column } from "../widgets/table.js" */

/** @type {Column<Copy>[]} */
const COLUMNS = [
  { title: "Node", cell: (it) => it.node },
  { title: "Copy", cell: (it) => archiveBadge(it.copy) },
  { title: "Trouble", cell: (it) => it.trouble && brief(it.trouble), style: "wide" },
];

/** @param {string} id @returns {Page} */
export function containerPage(id) {
  const content = el("div", { class: "page" });
  const title = itemHeading({ text: "Archive", href: href("archive") }, el("span", { class: "id" }, id), null);
  return {
    content,
    async load() {
      const found = await getIfPresent(`archive/containers/${id}`);
      const missing = notice("info", "This domain knows no such container.");
      return () => patch(content, title, el("div", { class: "stack" }, found ? details(found) : missing));
    },
  };
}

/** @param {{container: Container, copies: Copy[]}} found */
function details({ container: { label, state, trouble }, copies }) {
  return [
    facts({
      State: archiveBadge(state),
      "Sealed by": label.origin,
      Sealed: timestamp(label.sealed_at),
      Size: bytes(label.bytes),
      "Copies wanted": String(label.copies),
      Contents: link(href("archive", { container: label.id }), "In the index"),
    }),
    trouble && notice("warn", capitalised(trouble)),
    panel(
      "Copies",
      table(COLUMNS, copies, (it) => it.node),
    ),
  ];
}
