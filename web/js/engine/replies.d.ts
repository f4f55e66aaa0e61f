// What the engine sends. See pyengine/views and pyengine/wording.

export type Json = Record<string, unknown>;
export type Path = (string | number)[];
export type Edit = [Path, unknown];

export type Ask =
  | ("view" | "menu" | "form" | "act" | "advice" | "odds" | "outlook")
  | ("book" | "roster" | "roster-menu" | "set-up" | "import" | "link");

export type Kind = "fighter" | "weapon";
export type Named = Json & { name: string };

/** Store `value` in the roster under its name, in place of `was`. Either can be null. */
export interface Change {
  kind: Kind;
  was: string | null;
  value: Named | null;
}

/** Something to do: a step to take at once, a form or a menu to open, a fighter to share, or changes to the roster. */
export interface Intent {
  label: string;
  hint?: string;
  step?: Json;
  draft?: Json;
  menu?: Json;
  share?: Named;
  changes?: Change[];
  done?: string;
  refusal?: string | null;
}

/** A row of the Roster tab. */
export interface Listing extends Intent {
  group?: string;
  hurt?: string;
  fault?: string;
}

export type RosterRows = Record<`${Kind}s`, Listing[]>;
export type Book = Record<"threats" | "morphs" | "gear", Listing[]>;

export interface Figure {
  label: string;
  value: string;
}

export interface Tag {
  text: string;
  tone: string;
}

export interface FighterRow {
  name: string;
  side: string | null;
  color: string | null;
  initiative: string | null;
  current: boolean;
  done: boolean;
  out: boolean;
  damage: number;
  durability: number;
  wounds: number;
  tags: Tag[];
  weapons: string;
  main: Intent;
  quick: Intent[];
}

export interface FightView {
  turn: number;
  environment: string;
  current: string | null;
  rows: FighterRow[];
  advance: Intent;
  settings: Record<string, boolean>;
  sample: Json | null;
}

export interface Menu {
  title: string;
  subtitle: string;
  facts: Figure[];
  tags: Tag[];
  notes: string;
  groups: { label: string; items: Intent[] }[];
}

export interface Option {
  label: string;
  hint: string;
  on: boolean;
  edits: Edit[];
  color?: string | null;
  group?: string;
  icon?: string;
  refusal?: string;
}

export interface Field {
  kind: "number" | "text" | "notes";
  label: string;
  path: Path;
  placeholder: string;
  span: number;
  step?: number;
  signed?: boolean;
  /** Where a derived figure comes from. */
  source?: string;
  missing?: boolean;
}

export interface Chips {
  kind: "chips";
  label: string;
  options: Option[];
}

export interface Select {
  kind: "select" | "picker";
  label: string;
  options: Option[];
  span: number;
}

export interface Note {
  kind: "note";
  label: string;
  tone: string;
}

export interface Facts {
  kind: "facts";
  facts: Figure[];
}

export interface ListEntry {
  kind: "entry";
  label: string;
  hint: string;
  options: Option[];
  controls: Control[];
}

export type Control = Field | Chips | Select | ListEntry | Note | Facts;

export interface Row {
  label: string;
  value: string;
  rule: string;
}

export interface TestCard {
  who: string;
  own_dice: boolean;
  needed: string;
  rows: Row[];
}

export interface Plan {
  acting: TestCard | null;
  resisting: TestCard | null;
  undefended: string;
  note: string;
  damage: string;
  odds: Figure[];
}

export interface Recall {
  target?: string;
  weapon?: string;
}

export interface Form {
  title: string;
  draft: Json;
  step: Json | null;
  sections: { label: string; folded: boolean; controls: Control[] }[];
  plans: Plan[];
  errors: { path: Path | null; message: string }[];
  forbidden: boolean;
  verb: string | null;
  // An action's.
  advice?: boolean;
  warning?: string;
  remember?: Recall;
  // A set-up form's.
  changes?: Change[];
  done?: string;
  into?: { name: string } | { id: string } | null;
}

export interface Advice {
  title: string;
  goals: { goal: string; label: string }[];
  options: { label: string; figures: Figure[]; cost: string; edits: Edit[] }[];
}

/** A chance, as a number to draw and as the text to show. */
export interface Point {
  at: number;
  chance: number;
  text: string;
}

export interface DamageChart {
  nothing: string;
  bars: Point[];
  marks: { at: number; label: string }[];
}

export interface Odds {
  draft: Json;
  controls: Control[];
  refusal: string;
  title: string;
  figures: Figure[];
  chart: DamageChart | null;
}

export interface Outlook {
  columns: string[];
  options: { label: string; values: string[]; on: boolean; edits: Edit[] }[];
  curves: { label: string; points: Point[]; refusal: string }[];
  assumptions: string;
}

export interface RollSummary {
  who: string;
  name: string;
  opposed: boolean;
  skill: string;
  needed: string;
  roll: string | null;
  success: boolean;
  grade: string;
}

export interface Working {
  heading: string;
  rows: Row[];
  result: string;
  key: string | null;
}

export interface Part {
  target: string;
  verdict: string;
  won: boolean;
  grade: string;
  rolls: RollSummary[];
  line: string;
  asides: string[];
  workings: Working[];
}

/** One action, as the log keeps it. */
export interface Entry {
  turn: number;
  action: string;
  by: string;
  title: string;
  /** The title in two parts: who does what, and how. */
  heading: string;
  detail: string;
  headline: string;
  eventful: boolean;
  parts: Part[];
  text: string;
}

/** An answer that the action can be replayed with. */
export interface Offer {
  key: string;
  answer: Json;
  label: string;
  cost?: string;
}

export interface D100Question {
  kind: "d100";
  key: string;
  title: string;
  needed: string;
  rows: Row[];
  offers: Offer[];
}

export interface SumQuestion {
  kind: "sum";
  key: string;
  title: string;
  dice: string;
  constant: number;
  lowest: number;
  highest: number;
  one_key: boolean;
}

export interface ChoiceQuestion {
  kind: "choice";
  key: string;
  title: string;
  prompt: string;
  options: { value: string; label: string }[];
}

export type Question = D100Question | SumQuestion | ChoiceQuestion;
export type Answers = Record<string, Json>;
export type Typed = "all" | "own" | "none";

export interface Progress {
  answers: Answers;
  entry: Entry;
  offers: Offer[];
  overrulings: Offer[];
}

export type Acted = Progress & ({ question: Question } | { fight: Json; view: FightView });
