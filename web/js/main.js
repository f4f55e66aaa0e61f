import { startDevice } from "./device.js";
import { openWhatWaits } from "./dialogs.js";
import { keepOpenForm, prepareLikelyForm } from "./forms.js";
import { receiveWaitingLink } from "./importing.js";
import { startNavigation } from "./navigation.js";
import { startOdds } from "./odds.js";
import { watchForUpdates } from "./offline.js";
import { startRules } from "./rules.js";
import { startShelves } from "./shelves.js";
import { openSaves, startUp } from "./start.js";
import { onChange, update } from "./state.js";
import { keepStill } from "./still.js";
import { startDialogs } from "./views/dialog.js";
import { paintSoon } from "./views/page.js";

onChange(paintSoon);
startDevice();
receiveWaitingLink();
startNavigation();
startRules();
startOdds();
startShelves();
openWhatWaits();
startDialogs();
keepOpenForm();
keepStill();
prepareLikelyForm();
watchForUpdates();

launch.appRuns = true;
const reason = launch.obstacle;
if (reason) {
  update({ engine: "failed", failure: { title: "EP2 Melee cannot run here", reason, retry: false } });
} else {
  openSaves();
  startUp();
}
