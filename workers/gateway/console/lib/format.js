// Numbers, times and long texts, for people.

/** @typedef {[one: string, many: string]} Noun */

const NUMBERS = new Intl.NumberFormat("en");
/** @type {[string, number][]} */
const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

/** Ages are measured on the server's clock, since the browser's may be wrong. */
let serverAheadMs = 0;

/** @param {string} now */
export function setServerTime(now) {
  serverAheadMs = Date.parse(now) - Date.now();
}

/** @param {string} start @param {string | null} [end] Now, if there is none. */
export function secondsBetween(start, end) {
  return Math.max(0, (end ? Date.parse(end) : Date.now() + serverAheadMs) - Date.parse(start)) / 1000;
}

/** @param {number} number */
export function count(number) {
  return NUMBERS.format(number);
}

/** @param {number} number @param {Noun} noun */
export function counted(number, [one, many]) {
  return `${count(number)} ${number === 1 ? one : many}`;
}

/** @param {number} number */
export function bytes(number) {
  const power = Math.min(Math.floor(Math.log10(Math.max(number, 1)) / 3), 5);
  return `${Number((number / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB", "TB", "PB"][power]}`;
}

/** In the two largest units, such as "2 h 5 min". @param {number} seconds */
export function duration(seconds) {
  const index = UNITS.findIndex(([, size]) => seconds >= size);
  if (index < 0) return `${Math.round(seconds * 1000)} ms`;
  const [[unit, size], smaller] = UNITS.slice(index);
  const rest = smaller ? Math.floor((seconds % size) / smaller[1]) : 0;
  return `${Math.floor(seconds / size)} ${unit}${rest ? ` ${rest} ${smaller[0]}` : ""}`;
}

/** @param {string} time */
export function ago(time) {
  const seconds = secondsBetween(time);
  const [unit, size] = UNITS.find((it) => seconds >= it[1]) ?? [];
  return size ? `${Math.floor(seconds / size)} ${unit} ago` : "just now";
}

/** "2027-01-02T20:15:07.123" in the browser's time zone, or "" for what is no time. @param {string | number} time */
export function localTime(time) {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "";
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, -1);
}

/** Ids begin with their time, so it is the end that tells neighbours apart. @param {string} id */
export function shortId(id) {
  return id.length > 12 ? `…${id.slice(-12)}` : id;
}

/** @param {string} text @param {number} lengthMax */
export function clip(text, lengthMax) {
  return text.length > lengthMax ? `${text.slice(0, lengthMax)}…` : text;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error */
export function messageOf(error) {
  return capitalised(error instanceof Error ? error.message : String(error));
}
