import { ADA, Phone } from "./phone.js";

const melee = (fight) => fight.fighters[0].melee;

/** Ada is in the roster, in the open fight, and in a prepared one. */
export async function campaign(phone = new Phone()) {
  const tab = await phone.withFight(5);
  const { page } = tab;
  await page.carryOutSetUp({ changes: [{ kind: "fighter", identity: "Ada", value: ADA }] }, 0);
  const docks = await tab.addFight({ name: "Docks", fight: { fighters: [ADA] }, log: [] });
  const stateOf = async (id) => page.stateAt(id, (await page.headOf(id)).cursor);
  const submit = async (draft) => {
    await page.carryOutSetUp(await page.setUpForm(draft), page.rosterMark());
    await tab.settle();
  };
  const melees = async () => [page.roster.fighters[0].melee, melee(await stateOf("")), melee(await stateOf(docks))];
  const edit = (value) => submit({ do: "edit", kept: "Ada", fighter: { ...ADA, melee: value } });
  return { tab, page, docks, stateOf, submit, melees, edit };
}
