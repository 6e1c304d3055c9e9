// The settings of whole processes and partners.

import { textField } from "./fields.js";

/** @import { Partner } from "../app/types.js" */
/** @import { Action } from "./run.js" */

const CHANGE = { verb: "set", done: "changed" };

/** @returns {Action[]} */
export function processActions() {
  const hint = "Such as 30d or 12h, or forever.";
  return [
    ...pauseAndResume("Its instances take no further step until it is resumed."),
    {
      ...CHANGE,
      label: "Set retention",
      icon: "clock",
      explanation: "Instances that ended longer ago than this are deleted for good. Unfinished ones never are.",
      fields: () => [textField("retention", "Keep ended instances for", { required: true, hint })],
      waitsForInput: true,
      isFinal: true,
    },
    {
      ...CHANGE,
      label: "Set archiving",
      icon: "clock",
      explanation: "Instances that ended longer ago than this move to the archive. It replaces a retention.",
      fields: () => [textField("archive_after", "Archive after", { required: true, hint: "Such as 30d, or never." })],
      waitsForInput: true,
    },
  ];
}

/** @param {Partner} [partner] If it is about one. @returns {Action[]} */
export function partnerActions(partner) {
  const cap = { type: "number", min: 0, required: true, value: partner?.max_calls, hint: "0 removes the cap." };
  return [
    ...pauseAndResume("Calls to it wait until it is resumed."),
    correctAddress(partner?.address),
    {
      ...CHANGE,
      label: "Reset address",
      icon: "replay",
      explanation: "Calls go to the address that was deployed again.",
      body: { address: "" },
    },
    {
      ...CHANGE,
      label: "Cap calls",
      icon: "gauge",
      explanation: "Limits how many calls to it are under way at once. The others wait.",
      fields: () => [textField("max_calls", "Calls at once", cap)],
      waitsForInput: true,
    },
  ];
}

/** @param {string | null} [current] @returns {Action} */
export function correctAddress(current) {
  return {
    ...CHANGE,
    label: "Correct address",
    icon: "edit",
    explanation: "All calls to this partner go there from now on, and so do parked ones when they are replayed.",
    fields: () => [textField("address", "Address", { type: "url", required: true, value: current })],
    waitsForInput: true,
  };
}

/** @param {string} explanation Of pausing. @returns {Action[]} */
function pauseAndResume(explanation) {
  const resumed = "What has waited for the pause to end goes on.";
  return [
    { label: "Pause", icon: "pause", explanation, verb: "set", done: "paused", body: { paused: true } },
    { label: "Resume", icon: "play", explanation: resumed, verb: "set", done: "resumed", body: { paused: false } },
  ];
}
