import { ADA, Phone } from "./phone.js";

const melee = (fight) => fight.fighters[0].melee;

/** Ada is in the roster, in the open fight, where she has taken 5 damage, and in a prepared one. */
export async function campaign(phone = new Phone()) {
  const tab = await phone.withFight();
  const { page } = tab;
  await page.carryOutSetUp({ changes: [{ kind: "fighter", identity: "Ada", value: ADA }] }, 0);
  const docks = await tab.addFight({ name: "Docks", fight: { fighters: [ADA] }, log: [] });
  await tab.harm(5);
  const stateOf = (id) => tab.presentOf(id);
  const submit = (draft) => tab.submit(draft);
  const melees = async () => [page.roster.fighters[0].melee, melee(await stateOf("")), melee(await stateOf(docks))];
  const edit = (value) => submit({ do: "edit", kept: "Ada", fighter: { ...page.roster.fighters[0], melee: value } });
  return { tab, page, docks, stateOf, submit, melees, edit };
}
