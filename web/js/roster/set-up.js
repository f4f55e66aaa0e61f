// Set-up forms: those that can change the roster or another fight, and so are laid out with the roster at hand.

import { site } from "../base/site.js";
import { askEngine } from "../engine/client.js";
import { openFight } from "../fight/timeline.js";
import { roster } from "./roster.js";

/** @import { FormView, Json } from "../types" */

/** @param {Json} draft */
export const isSetUp = (draft) => site.setUpForms.includes(String(draft.do));

/**
 * @param {Json} draft
 * @returns {Promise<FormView>}
 */
export const setUpForm = (draft) => askEngine("set-up", { fight: openFight.now, roster, draft });
