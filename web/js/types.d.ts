// What the page keeps.

import type {
  Advice,
  Answers,
  Edit,
  Entry,
  FightView,
  Form,
  Json,
  Menu,
  Odds,
  Offer,
  Outlook,
  Progress,
  Question,
  Recall,
  Typed,
} from "./replies";

export type * from "./replies";

/** An action under way, or the one just taken: all that it takes to replay it. */
export interface Run {
  step: Json;
  typed: Typed;
  answers: Answers;
  /** How things stood before each answer. */
  trail: { answers: Answers; typed: Typed }[];
  /** Whether it takes the place of the last action. */
  revises: boolean;
  draft?: Json;
  remember?: Recall;
}

export interface Revisable {
  run: Run;
  offers: Offer[];
  overrulings: Offer[];
}

/** The saved record that says where the fight stands. See docs/formats.md. */
export interface Head {
  format: number;
  revision: number;
  oldest: number;
  cursor: number;
  newest: number;
  pending: Run | null;
  memory: [string, Recall][];
}

export interface FormSheet {
  kind: "form";
  draft: Json;
  form?: Form;
  attempted?: boolean;
  changed?: boolean;
}

export interface MenuSheet {
  kind: "menu";
  name: string | null;
  menu?: Menu;
}

export interface QuestionSheet {
  kind: "question";
  asked?: Progress & { question: Question };
  digits: string;
}

export interface ResultSheet {
  kind: "result";
  entry: Entry;
  /** Whether it is the last action, and can still be revised. */
  fresh: boolean;
}

export interface RuleSheet {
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

export interface AdviceSheet {
  kind: "advice";
  form: FormSheet;
  goal: string;
  advice?: Advice;
}

export type Sheet = (AdviceSheet | FormSheet | MenuSheet | QuestionSheet | ResultSheet | RuleSheet) & {
  error?: string;
};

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
  opened: boolean;
  view: FightView | null;
  selected: string | null;
  tab: string;
  sheets: Sheet[];
  /** The newest entries of the log, newest first. */
  log: Entry[];
  /** Whether a tap has yet to be answered. */
  waiting: boolean;
  toast: Toast | null;
  odds: { draft: Json; odds?: Odds; outlook?: Outlook; stale: boolean; error: string };
}
