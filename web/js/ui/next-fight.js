// Opening the form that takes fighters on to another fight.

import { inOrder } from "../base/queue.js";
import { nextFightName, preparedFights } from "../fight/library.js";
import { openForm } from "./forms.js";

export function askForNextFight() {
  inOrder(async () => openForm({ do: "next-fight", name: await nextFightName(), prepared: await preparedFights() }));
}
