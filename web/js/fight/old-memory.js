// An older release kept each fighter's last target and weapon in the fight's head. They now belong to the fight itself.

import { site } from "../base/site.js";
import { isJson, keyOf } from "../storage/records.js";
import { reopen } from "./taps.js";
import { changeHead, openFight } from "./timeline.js";

/** @import { Head, Json } from "../types" */

/** A later one wins. That release's big button was always a blow. */
const ACTIONS = ["shoot", "attack"];

/** @param {unknown} name */
const isName = (name) => typeof name === "string" && name.trim() !== "" && name.length <= site.limits.longestName;

/**
 * The fight with a head's memory among its last attacks.
 * @param {Json} fight
 * @param {NonNullable<Head["memory"]>} memory
 */
function withLastAttacks(fight, memory) {
  const remembered = new Map(memory);
  const names = (Array.isArray(fight.fighters) ? fight.fighters : []).map((each) => each?.name).filter(isName);
  const attacks = ACTIONS.flatMap((action) =>
    names.flatMap((name) => {
      const { target, weapon } = remembered.get(`${action}/${name}`) ?? {};
      // The step has no `do`, since nobody knows how long ago it was: it must not put anyone in melee.
      const last = { step: { targets: [target] }, usual: isName(weapon) ? { do: action, weapon } : {} };
      return isName(target) ? [[name, last]] : [];
    }),
  );
  return {
    ...fight,
    last_attacks: { ...Object.fromEntries(attacks), ...(isJson(fight.last_attacks) && fight.last_attacks) },
  };
}

/** Move the open fight's memory, if it has any, into its present state. */
export async function carryMemoryOver() {
  const { id, head, now } = openFight;
  if (!head.memory?.length) return;
  await changeHead(id, head, { memory: undefined }, [
    [keyOf("state", id, head.cursor), withLastAttacks(now, head.memory)],
  ]);
  await reopen(id);
}
