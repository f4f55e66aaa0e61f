// The page's own types. Those of the engine's replies are passed on from here too.

import type { EngineFiles, ReaderLimits } from "../workers/messages";
import type {
  Advice,
  Answers,
  Book,
  Change,
  Edit,
  Entry,
  FightView,
  FormView,
  Intent,
  Json,
  Kind,
  Listing,
  Menu,
  Named,
  Odds,
  Offer,
  Outlook,
  Progress,
  Question,
  Select,
  TableView,
  Typed,
} from "./engine/replies";
import type { WatchDialog, WhoWins } from "./odds/types";

export type * from "./engine/replies";

/** What the build tells the page. `limits` and `setUpForms` are the engine's own, by way of web/builder/facts.py. */
export interface Site {
  version: string;
  engine: EngineFiles;
  limits: { largestInput: number; longestName: number; mostKept: number } & ReaderLimits;
  /** The addresses of the workers that open a PDF and a workbook. */
  readers: { pdf: string; workbook: string };
  setUpForms: string[];
}

/** An item of a menu: something that the engine offers, or one of the page's own, which has `run`. */
export interface MenuItem extends Intent {
  run?: () => void;
}

export interface ShownMenu extends Omit<Menu, "groups"> {
  groups: { label: string; items: MenuItem[]; folded?: boolean }[];
}

/** An action under way, or the one just taken: all that it takes to replay it. */
export interface Run {
  step: Json;
  typed: Typed;
  answers: Answers;
  /** How things stood before each answer, for the back arrow. */
  trail: { answers: Answers; typed: Typed }[];
  /** Whether it takes the place of the last action. */
  revises: boolean;
  /** What else its tap does, once the step is finished. */
  errand?: Errand;
  draft?: Json;
}

/** What it takes to change the result of an action that has been taken. */
export interface Revisable {
  run: Run;
  offers: Offer[];
  overrulings: Offer[];
  sequel?: Intent | null;
  /** The fight that it was played on. Set only if its characters had changed since the previous saved state. */
  before?: Json;
  /** What Redo is to do to the characters: the reverse of what Undo last did. */
  undone?: Move[];
  /** What else was done with it, outside its fight. */
  tap?: Tap;
}

/** A played step, ready to be added to a fight. `first` has the records that a new fight starts with. */
export interface Action {
  id: string;
  head: Head;
  done: { fight: Json; view: FightView; entry: Entry };
  revisable: Revisable;
  first?: [string, unknown][];
}

/** What a tap is to do besides its step. */
export interface Errand {
  changes?: Change[];
  /** The `rosterMark` from when the GM began. */
  mark?: number;
  adding?: FightFile[];
  deleting?: string[];
  /** What to say afterwards. */
  done?: string;
  /** The fight that was open, if the tap leads to another fight. */
  from?: string;
  /** Whether that fight is left behind, as a record. */
  leaves?: boolean;
}

/** A character in one state of a fight, and in the next. */
export interface Move {
  was: Named;
  now?: Named;
}

export interface Shelved {
  value: Named;
  deleted: number;
}

/** A record of the roster, before a tap and after it. Null is no record. */
export interface Replaced {
  key: string;
  before: Shelved | null;
  after: Shelved | null;
}

/** A fight that a tap made, deleted or added an action to. `cursor` is the fight's cursor after the tap. */
export interface Touched {
  id: string;
  name: string;
  cursor: number;
  made?: boolean;
  deleted?: boolean;
  acted?: boolean;
}

/** All that one tap did. The fight that it added an action to keeps a copy. */
export interface Tap {
  id: string;
  done: string;
  roster: Replaced[];
  fights: Touched[];
  /** The fight that was open before it, if it led to another. */
  from?: string;
  leaves?: boolean;
}

/** The saved record that says where the fight stands. See docs/formats.md. */
export interface Head {
  format: number;
  revision: number;
  name: string;
  touched: number;
  deleted?: number;
  /** Whether it has been left behind, and is only a record. */
  left?: boolean;
  oldest: number;
  cursor: number;
  newest: number;
  pending: Run | null;
  /** Only in a save from an older release, until it is upgraded. */
  memory?: [string, Json][];
}

export interface OpenFight {
  id: string;
  head: Head;
  /** Its last saved state. This is the same object as `now`, unless a character has changed since. */
  stored: Json;
  /** The fight as it stands, in the engine's JSON. It is replaced, never changed, so `===` tells whether it has moved on. */
  now: Json;
  /** The last action, if it can still be revised. */
  last?: Revisable;
  /** The action that Redo would bring back. */
  next?: Revisable;
}

/** A saved fighter or weapon. */
export interface Kept {
  format: number;
  revision: number;
  value: Named;
  deleted?: number;
}

export interface SavedFight {
  id: string;
  head: Head;
  /** Why its head cannot be read. */
  fault: string;
}

export interface FightFile {
  name: string;
  fight: Json;
  log: unknown[];
  left?: boolean;
}

export interface Backup {
  format: number;
  fighters: Named[];
  weapons: Named[];
  fights: FightFile[];
}

/** Something in a backup that is being imported. */
export type Arriving = {
  name: string;
  hint: string;
  fault: string;
  /** How it compares with its twin here: the one of the same identity, or else of the same name. */
  clash: "" | "same" | "differs";
  replaces?: boolean;
} & ({ kind: Kind; value: Named; twin?: Named } | { kind: "fight"; value: FightFile; twin?: string });

export interface Shelves {
  shelf: string;
  query: string;
  own?: { fighters: (Listing & { value: Named })[]; weapons: Listing[]; deleted: [string, Kept][] };
  book?: Book;
  fights?: (SavedFight & { fighters: string[] })[];
  asides?: { key: string; name: string }[];
}

export interface FormDialog {
  kind: "form";
  draft: Json;
  /** The `rosterMark` from when the form was opened. */
  mark: number;
  form?: FormView;
  /** Whether the GM has tried to submit it, after which its errors are shown. */
  attempted?: boolean;
  /** Whether the next paint should put the focus on its first wrong field. */
  seeksFault?: boolean;
  changed?: boolean;
  /** The fighter's link that it previews, if that was opened and not pasted. */
  link?: string;
  copied?: boolean;
  /** One attack's action under way and its last result, which are saved nowhere. */
  pending?: Run | null;
  last?: Revisable;
}

export interface MenuDialog {
  kind: "menu";
  /** The fighter in the fight whom it is about. */
  name?: string;
  /** Whether it is the page's own menu. */
  main?: boolean;
  mark: number;
  menu?: ShownMenu;
}

export interface PickDialog {
  kind: "pick";
  control: Select;
  query: string;
  edit: (edits: Edit[]) => void;
}

export interface NameDialog {
  kind: "name";
  title: string;
  verb: string;
  text: string;
  save: (name: string) => Promise<void>;
}

export interface ImportDialog {
  kind: "import";
  text: string;
}

/** Asks which pages of a long PDF to read. */
export interface PagesDialog {
  kind: "pages";
  /** All that were chosen together. */
  files: File[];
  book: File;
  count: number;
  text: string;
  /** The pages of the books that were asked about before this one. */
  chosen: Map<File, number[]>;
}

export interface RestoreDialog {
  kind: "restore";
  arriving: Arriving[];
  mark: number;
}

export interface ShareDialog {
  kind: "share";
  name: string;
  /** Whether it has them as they stand in the open fight. */
  standing?: boolean;
  link?: string;
  copied?: boolean;
}

export interface QuestionDialog {
  kind: "question";
  asked?: Progress & { question: Question };
  digits: string;
}

export interface ResultDialog {
  kind: "result";
  entry: Entry;
  /** Whether it is the last action, and can still be revised. */
  fresh: boolean;
}

export interface MapDialog {
  kind: "map";
  /** The fight as it stood when the map was opened. */
  opened: Json;
}

export interface RuleDialog {
  kind: "rule";
  rules: string[];
}

/** A draft that controls can read and change. */
export interface Editing {
  draft: Json;
  faults: string[];
  edit: (edits: Edit[]) => void;
  submit?: () => void;
}

export interface AdviceDialog {
  kind: "advice";
  form: FormDialog;
  goal: string;
  advice?: Advice;
  /** Whether the next paint should scroll to its first line. */
  seeksTop?: boolean;
}

export type Dialog = (
  | (AdviceDialog | FormDialog | MenuDialog | QuestionDialog | ResultDialog | RuleDialog)
  | (PickDialog | NameDialog | ImportDialog | PagesDialog | RestoreDialog | ShareDialog | MapDialog | WatchDialog)
) & { error?: string };

/** What passes between the GM's tab and the players' window. A `view` of null is a covered table. */
export type TableNews = { kind: "watching" | "closed" | "here" } | { kind: "view"; view: TableView | null };

export interface Toast {
  text: string;
  action?: { label: string; run: () => void };
}

export interface State {
  engine: "starting" | "ready" | "failed";
  /** Why the page cannot run a fight. */
  failure: { title: string; reason: string; retry: boolean } | null;
  download: { loaded: number; total: number } | null;
  offline: { ready: boolean; reason: string };
  updateWaiting: boolean;
  saveFailure: string;
  /** A banner that stays until it is dismissed. */
  notice: Toast | null;
  /** Whether the save has been read. */
  opened: boolean;
  /** Why the current fight cannot be shown. */
  unopened: { title: string; reason: string } | null;
  /** Counts changes to fights other than by playing them. */
  fightsChanged: number;
  shelves: Shelves;
  view: FightView | null;
  selected: string | null;
  tab: string;
  dialogs: Dialog[];
  /** The newest entries of the log, newest first. */
  log: Entry[];
  /** Whether a tap has yet to be answered. */
  waiting: boolean;
  toast: Toast | null;
  odds: { draft: Json; odds?: Odds; outlook?: Outlook; stale: boolean; error: string };
  wins: WhoWins;
}
