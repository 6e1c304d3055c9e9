import { checkField, nested, textField, valueField } from "./fields.js";
import { variableFields } from "./instances.js";

/** @import { Call, ParkedMessages, Payload } from "../app/types.js" */
/** @import { Field } from "./fields.js" */
/** @import { Action } from "./run.js" */

/** @type {Action} */
export const REPLAY = {
  label: "Replay",
  icon: "replay",
  explanation: "Tries the parked work again. What fails again is parked again.",
  verb: "replay",
  done: "replayed",
};

/** @type {Action} */
const DISCARD = {
  label: "Discard",
  icon: "trash",
  explanation: "Terminates the instance that the work belongs to. A parked message is deleted. This cannot be undone.",
  verb: "discard",
  done: "discarded",
  isFinal: true,
};

/** @param {Call | null} [call] That of the one item in question, or null if it is no call. @returns {Action[]} */
export function parkedActions(call) {
  const variable = edit("Edit variable", "Changes a variable of the instance.", () =>
    nested("variable", variableFields()),
  );
  if (call === null) return [REPLAY, variable, DISCARD];
  return [
    REPLAY,
    editPayload(call?.document),
    editAddress(call?.address),
    variable,
    answer(call),
    raiseFault(call),
    DISCARD,
  ];
}

/** @param {ParkedMessages} queued @param {string} kind @returns {Action[]} */
export function queuedActions({ document, address }, kind) {
  const ofCalls = [address ? [editAddress(address)] : [], kind === "call" ? [answer()] : []].flat();
  return [REPLAY, editPayload(document), ...ofCalls, DISCARD];
}

/** @param {Payload} [current] */
function editPayload(current) {
  return edit("Edit payload", "Changes the message that is sent.", () =>
    valueField("payload", "Payload", { required: true, current }),
  );
}

/** @param {string | null} [value] */
function editAddress(value) {
  return edit("Edit address", "Redirects only these calls. The Partners page redirects all.", () =>
    textField("address", "Address", { type: "url", required: true, value }),
  );
}

/** @param {string} label @param {string} explanation @param {() => Field} field @returns {Action} */
function edit(label, explanation, field) {
  const fields = () => [field(), checkField("replay", "Replay afterwards")];
  return { label, icon: "edit", explanation, verb: "edit", done: "edited", fields, waitsForInput: true };
}

/** @param {Call} [call] @returns {Action} */
function answer(call) {
  const isOneWay = call?.has_reply === false;
  const reply = () => valueField("payload", "Reply", { required: call?.has_reply, formats: ["json", "xml"] });
  return {
    label: "Answer",
    icon: "answer",
    explanation: "The instance goes on as if the partner had answered. The partner is not called.",
    verb: "answer",
    done: "answered",
    fields: () => (isOneWay ? [] : [reply()]),
    waitsForInput: !isOneWay,
  };
}

/** @param {Call} [call] @returns {Action} */
function raiseFault(call) {
  return {
    label: "Raise fault",
    icon: "bolt",
    explanation: "Turns the failure into a BPEL fault. Unless a handler catches it, the instance ends as faulted.",
    verb: "fault",
    done: "turned into a fault",
    fields: () => [
      textField(
        "name",
        "Fault",
        { placeholder: "staffel:invokeFailure", hint: "name or {namespace}name" },
        call?.faults,
      ),
      textField("message", "Message"),
      textField("data", "Data", { hint: "As JSON, for a fault that the operation declares." }),
    ],
    isFinal: true,
  };
}
