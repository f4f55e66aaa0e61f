// The names and shapes of what is saved. See docs/formats.md. Fights and fighters are the engine's to check.

import * as v from "valibot";

/** @import { Backup, Entry, FightView, Head, Json, Kept, Named, Revisable } from "../types" */

/** The version that is written. fight/upgrading.js brings earlier ones up to it. */
export const FORMAT = 3;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("x");

/**
 * The key of one of a fight's records, such as `state/f12/3`. The first fight's id is empty, and is left out.
 * @param {string} kind
 * @param {string} id
 * @param {number} [index]
 */
export const keyOf = (kind, id, index) =>
  [kind, id, index].filter((part) => part !== "" && part !== undefined).join("/");

/** @param {string} key */
export const indexIn = (key) => Number(key.split("/").at(-1));

/** @param {unknown} record */
export const isNewer = (record) => v.is(v.object({ format: v.pipe(v.number(), v.gtValue(FORMAT)) }), record);

const text = v.string();
const format = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(FORMAT));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const json = v.custom((value) => typeof value === "object" && value !== null && !Array.isArray(value));
/** @param {string} names */
const texts = (names) => Object.fromEntries(names.split(" ").map((name) => [name, text]));
/** @param {v.ObjectEntries} entries */
const listOf = (entries) => v.array(v.object(entries));

const answers = v.record(text, json);
const run = v.object({
  step: json,
  typed: text,
  answers,
  trail: listOf({ answers, typed: text }),
  revises: v.boolean(),
});
const offers = listOf({ ...texts("key label"), answer: json });
const head = v.pipe(
  v.object({
    format,
    revision: count,
    name: v.optional(text),
    touched: v.optional(count),
    deleted: v.optional(count),
    left: v.optional(v.boolean()),
    oldest: count,
    cursor: count,
    newest: count,
    pending: v.nullable(run),
    memory: v.optional(v.array(v.tuple([text, json]))),
  }),
  v.check(({ oldest, cursor, newest }) => oldest <= cursor && cursor <= newest && newest - oldest <= 100_000),
);
const point = v.tuple([v.number(), v.number()]);
const area = v.object({ ...texts("kind label"), at: point, radius: v.number() });
const entry = v.object({
  ...texts("action by title heading detail headline text"),
  turn: count,
  parts: listOf({
    ...texts("target verdict grade line"),
    rolls: listOf({ ...texts("who name needed grade"), roll: v.nullable(text) }),
    asides: v.array(text),
    place: v.optional(v.object({ key: text, meters: count })),
    workings: listOf({ ...texts("heading result"), rows: listOf(texts("label value rule")) }),
  }),
  told: v.optional(listOf({ words: text, names: v.array(text), players: v.array(text) })),
  landing: v.optional(v.object({ area, mark: point, key: v.nullable(text) })),
});
const intent = { label: text };
const view = v.object({
  turn: count,
  settings: json,
  advance: v.object(intent),
  live: listOf(intent),
  face_off: v.optional(listOf(intent)),
  map: v.nullish(v.object({ tokens: listOf({ ...texts("name badge"), at: point }), areas: v.array(area) })),
  rows: listOf({
    name: text,
    damage: count,
    durability: v.nullable(count),
    tags: listOf(texts("text tone")),
    main: v.object(intent),
    quick: listOf(intent),
  }),
});
const named = v.looseObject({ name: text, identity: v.optional(text) });
const onShelf = v.nullable(v.object({ value: named, deleted: count }));
const tap = v.object({
  ...texts("id done"),
  from: v.optional(text),
  roster: listOf({ key: text, before: onShelf, after: onShelf }),
  fights: listOf({ ...texts("id name"), cursor: count }),
});

/**
 * @template T
 * @typedef {(record: unknown) => record is T} Check
 */

/** @param {v.GenericSchema} shape */
const having = (shape) => (/** @type {unknown} */ record) => v.is(shape, record);

export const isJson = /** @type {Check<Json>} */ (having(json));
const isNamed = /** @type {Check<Named>} */ (having(named));
export const isHead = /** @type {Check<Head>} */ (having(head));
export const isEntry = /** @type {Check<Entry>} */ (having(entry));
export const isRevisable = /** @type {Check<Revisable>} */ (
  having(
    v.object({
      run,
      offers,
      overrulings: offers,
      before: v.optional(json),
      undone: v.optional(v.array(v.object({ was: named, now: named }))),
      tap: v.optional(tap),
    }),
  )
);
export const isPainted = /** @type {Check<{ site: string, view: FightView }>} */ (
  having(v.object({ site: text, view }))
);
export const isKept = /** @type {Check<Kept>} */ (
  having(v.object({ format, revision: count, value: named, deleted: v.optional(count) }))
);

/**
 * The fighters of a fight that have a name. The engine finds whatever else is wrong.
 * @param {Json} fight
 * @returns {Named[]}
 */
export const fightersOf = ({ fighters }) => (Array.isArray(fighters) ? fighters.filter(isNamed) : []);

const backup = v.object({
  "ep2-melee": v.literal("backup"),
  format,
  fighters: v.optional(v.array(named), []),
  weapons: v.optional(v.array(named), []),
  fights: v.optional(
    listOf({ name: text, fight: json, log: v.optional(v.array(v.unknown()), []), left: v.optional(v.boolean()) }),
    [],
  ),
});

/**
 * @param {unknown} data
 * @returns {Backup}
 */
export function readBackup(data) {
  if (isNewer(data)) throw new Error("This backup was made by a newer version of EP2 Melee. Update, and try again.");
  const { success, output, issues } = v.safeParse(backup, data, { abortEarly: true });
  if (success) return /** @type {Backup} */ (/** @type {unknown} */ (output));
  const [issue] = issues;
  const wanted = issue.type === "custom" ? "an object" : issue.expected;
  throw new Error(
    `This backup is damaged at ${v.getDotPath(issue)}: expected ${wanted}, found ${issue.received.slice(0, 60)}.`,
  );
}
