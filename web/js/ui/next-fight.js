// Opening the form that takes fighters on to another fight.

import { inOrder } from "../base/queue.js";
import { nextFightName, preparedFights } from "../fight/library.js";
import { openFight } from "../fight/timeline.js";
import { openForm } from "./forms.js";

export function askForNextFight() {
  inOrder(async () => {
    const { name: here, left } = openFight.head;
    openForm({ do: "next-fight", here, left, name: await nextFightName(), prepared: await preparedFights() });
  });
}
