import { el } from "../lib/dom.js";
import { actionLogPage } from "../pages/action-log.js";
import { archivePage } from "../pages/archive.js";
import { containerPage } from "../pages/container.js";
import { instancePage } from "../pages/instance/page.js";
import { instancesPage } from "../pages/instances.js";
import { messagePage } from "../pages/message.js";
import { messagesPage } from "../pages/messages.js";
import { overviewPage } from "../pages/overview.js";
import { parkedPage } from "../pages/parked.js";
import { parkedItemPage } from "../pages/parked-item.js";
import { partnersPage } from "../pages/partners.js";
import { processesPage } from "../pages/processes.js";
import { queuesPage } from "../pages/queues.js";
import { empty } from "../widgets/basics.js";

/** @import { Page } from "./types.js" */

/**
 * `key` follows `g` as a shortcut. `count` is the fleet's figure that stands beside the title.
 * @type {{path: string, title: string, key: string, list: () => Page, item?: (id: string) => Page,
 *   count?: "parked" | "unmatched"}[]}
 */
export const SECTIONS = [
  { path: "", title: "Overview", key: "o", list: overviewPage },
  { path: "instances", title: "Instances", key: "i", list: instancesPage, item: instancePage },
  { path: "parked", title: "Parked", key: "p", list: parkedPage, item: parkedItemPage, count: "parked" },
  { path: "messages", title: "Messages", key: "m", list: messagesPage, item: messagePage, count: "unmatched" },
  { path: "processes", title: "Processes", key: "r", list: processesPage },
  { path: "queues", title: "Queues", key: "q", list: queuesPage },
  { path: "partners", title: "Partners", key: "a", list: partnersPage },
  { path: "archive", title: "Archive", key: "c", list: archivePage, item: containerPage },
  { path: "log", title: "Log", key: "l", list: actionLogPage },
];

/** @param {{section: string, id: string}} address @returns {Page & {title: string}} */
export function pageAt({ section: path, id }) {
  const section = SECTIONS.find((it) => it.path === path);
  if (section && !id) return { title: section.title, ...section.list() };
  if (section?.item && /^[\w:-]+$/.test(id)) return { title: `${id} · ${section.title}`, ...section.item(id) };
  const content = el("div", { class: "page" }, empty("There is no such page."));
  return { title: "No such page", content, load: async () => () => {} };
}
