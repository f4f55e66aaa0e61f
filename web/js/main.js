// Starts each part of the page. docs/architecture.md says what the folders are for.

import { onChange, update } from "./base/state.js";
import { watchForUpdates } from "./boot/offline.js";
import { openSaves, startUp } from "./boot/start.js";
import { keepOpenForm } from "./fight/kept-form.js";
import { openWhatWaits } from "./fight/waiting.js";
import { startOdds } from "./odds/start.js";
import { receiveWaitingLink } from "./roster/importing.js";
import { catchFiles } from "./roster/pasting.js";
import { startShelves } from "./roster/shelves.js";
import { startKeys } from "./screen/keys.js";
import { startDialogs } from "./screen/modal.js";
import { paintSoon } from "./screen/paint.js";
import { startShortcuts } from "./screen/shortcuts.js";
import { keepStill } from "./screen/still.js";
import { startDevice } from "./ui/device.js";
import { prepareLikelyForm } from "./ui/forms.js";
import { closeEmptyMap } from "./ui/map.js";
import { startNavigation } from "./ui/navigation.js";
import { rememberOneAttack } from "./ui/one-attack.js";
import { startRules } from "./ui/rules.js";
import { serveTheTable } from "./ui/table.js";

onChange(paintSoon);
startDevice();
receiveWaitingLink();
startNavigation();
startRules();
startOdds();
startShelves();
catchFiles();
openWhatWaits();
startDialogs();
startKeys();
startShortcuts();
closeEmptyMap();
keepOpenForm();
rememberOneAttack();
keepStill();
prepareLikelyForm();
serveTheTable();
watchForUpdates();

launch.appRuns = true;
const reason = launch.obstacle;
if (reason) {
  update({ engine: "failed", failure: { title: "EP2 Melee cannot run here", reason, retry: false } });
} else {
  openSaves();
  startUp();
}
