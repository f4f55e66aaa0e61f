// Written from pyengine/replies by `.venv/bin/python -m web.builder.reply_types`. Do not edit it.

export type Json = Record<string, unknown>;

export type Point = [number, number];

/** What it means to drag a token up to `meters` away, or any distance if that is None.

    The page gives the `step` its `to`. The `words` follow the meters, as in "12 m: a full move".
     */
export type Drop = {
  "meters": number | null;
  "words": string;
  "step": Json;
};

export type Token = {
  "name": string;
  "badge": string;
  "color": string | null;
  "at": Point;
  "current": boolean;
  "out": boolean;
  "hurt": number;
  "holding": string | null;
  "in_cover": boolean;
  "base": number;
  "full": number;
  "drops": Array<Drop>;
};

/** A circle. A live `grenade` and a `blast` that is being aimed do their worst inside it, and hurt out to `fringe`.

    Suppressive `fire` is a triangle instead: from its `apex` to `at`, where it spreads `radius` to either side.
     */
export type Area = {
  "kind": "grenade" | "blast" | "smoke" | "gas" | "glare" | "fire";
  "label": string;
  "at": Point;
  "radius": number;
  "fringe"?: number;
  "apex"?: Point;
};

export type MapView = {
  "tokens": Array<Token>;
  "areas": Array<Area>;
  "summary": string;
};

/** Where a blast came down. After a miss, an answer of `{"at": point}` on its `key` moves it. */
export type Landing = {
  "area": Area;
  "mark": Point;
  "key": string | null;
};

/** One line of arithmetic. `rule` names its entry in the rules reference. */
export type Row = {
  "label": string;
  "value": string;
  "rule": string;
};

/** One roll. `needed` is empty for a roll that was made in an earlier action. */
export type RollSummary = {
  "who": string;
  "name": string;
  "opposed": boolean;
  "skill": string;
  "needed": string;
  "roll": string | null;
  "success": boolean;
  "grade": string;
  "notable"?: boolean;
};

/** The arithmetic of one test or blow. `key` names a roll that can be entered again. */
export type Working = {
  "heading": string;
  "rows": Array<Row>;
  "result": string;
  "key": string | null;
};

/** How far a target was from a blast. A modifier on `key` moves them by that many meters. */
export type Place = {
  "key": string;
  "meters": number;
};

/** One line of an Initiative order. */
export type Count = {
  "who": string;
  "roll": number;
  "count": number;
};

/** What an action did to one target. */
export type Part = {
  "by"?: string;
  "target": string;
  "verdict": string;
  "won": boolean;
  "grade": string;
  "rolls": Array<RollSummary>;
  "line": string;
  "asides": Array<string>;
  "workings": Array<Working>;
  "place"?: Place;
  "harm"?: string;
  "news"?: string;
  "sentences"?: Array<string>;
  "initiative"?: Array<Count>;
};

/** A sentence for the players. `{0}` and `{1}` in its `words` stand for the first of its `names`.

    It is shown only while nobody in `names` is hidden, and those in `players` are still players.
     */
export type Line = {
  "words": string;
  "names": Array<string>;
  "players": Array<string>;
};

/** One action, as the log keeps it. `heading` and `detail` are its title in two parts: who does what, and how. */
export type Entry = {
  "turn": number;
  "action": string;
  "by": string;
  "title": string;
  "heading": string;
  "detail": string;
  "headline": string;
  "eventful": boolean;
  "parts": Array<Part>;
  "text": string;
  "lead"?: string;
  "landing"?: Landing;
  "told"?: Array<Line>;
};

/** An answer that the action can be replayed with. `target` is the target of the `Part` that it would change. */
export type Offer = {
  "key": string;
  "answer": Json;
  "label": string;
  "cost"?: string;
  "target"?: string;
  "part"?: number;
};

export type Kind = "fighter" | "weapon";

export type Typed = "all" | "own" | "none";

export type Answers = Record<string, Json>;

/** A fighter or a weapon. The page reads only these keys. If it has no identity, its name serves as one. */
export type Named = {
  "name": string;
  "identity"?: string;
  "pattern"?: boolean;
};

/** Store `value` in the roster under this identity. A null deletes what is there. */
export type Change = {
  "kind": Kind;
  "identity": string;
  "value": Named | null;
  "in_place"?: boolean;
  "was"?: string;
};

/** Something to do: a step to take at once, a form or a menu to open, a fighter to share, or roster changes. */
export type Intent = {
  "label": string;
  "hint"?: string;
  "step"?: Json;
  "draft"?: Json;
  "menu"?: Json;
  "share"?: Named;
  "standing"?: string;
  "changes"?: Array<Change>;
  "done"?: string;
  "refusal"?: string;
  "mendable"?: boolean;
};

/** A row of the Roster tab. One that cannot be read has a `fault` and no label. */
export type Listing = {
  "label": string;
  "hint"?: string;
  "step"?: Json;
  "draft"?: Json;
  "menu"?: Json;
  "share"?: Named;
  "standing"?: string;
  "changes"?: Array<Change>;
  "done"?: string;
  "refusal"?: string;
  "mendable"?: boolean;
  "group"?: string;
  "hurt"?: string;
  "fault"?: string;
};

export type RosterRows = {
  "fighters": Array<Listing>;
  "weapons": Array<Listing>;
};

/** What restoring a backup does. `fights` are the backup's, in the order that they were given. */
export type Restored = {
  "changes": Array<Change>;
  "fights": Array<Json>;
};

/** The `fight` with its characters updated by the `changes`, and a log `entry` about it. None if nothing changed. */
export type Seated = {
  "fight": Json | null;
  "entry": Entry | null;
  "changes": Array<Change>;
  "left": Array<string>;
  "differing": Array<string>;
};

/** `identities` has the new identity of each fighter who now belongs to this fight alone.

    `left` makes it a record.
     */
export type UpgradedFight = {
  "fight": Json;
  "identities": Record<string, string>;
  "left": boolean;
};

/** `fighters` has the given fighters in order, and then any new ones. `notes` say what the GM should know. */
export type Upgraded = {
  "fighters": Array<Named>;
  "fights": Array<UpgradedFight>;
  "notes": Array<string>;
};

export type Book = {
  "threats": Array<Listing>;
  "morphs": Array<Listing>;
  "gear": Array<Listing>;
};

export type Figure = {
  "label": string;
  "value": string;
};

export type Tag = {
  "text": string;
  "tone": string;
};

export type FighterRow = {
  "name": string;
  "identity": string;
  "side": string | null;
  "color": string | null;
  "initiative": string | null;
  "current": boolean;
  "done": boolean;
  "out": boolean;
  "damage": number;
  "durability": number | null;
  "wounds": number;
  "tags": Array<Tag>;
  "weapons": string;
  "pools"?: Array<Figure>;
  "main": Intent;
  "quick": Array<Intent>;
  "move"?: Intent;
  "has_attacked": boolean;
};

/** A fighter's last attack, or their group's, to take with one tap. */
export type Again = {
  "by": string;
  "label": string;
  "hint": string;
  "odds": Array<Figure>;
  "step": Json;
};

/** A fight that is over. While `clock_runs` is true, passing a turn can still hurt someone. */
export type Ending = {
  "headline": string;
  "toll": Array<Figure>;
  "aid": boolean;
  "clock_runs": boolean;
};

export type Choice = {
  "label": string;
  "hint"?: string;
  "step"?: Json;
  "draft"?: Json;
  "menu"?: Json;
  "share"?: Named;
  "standing"?: string;
  "changes"?: Array<Change>;
  "done"?: string;
  "refusal"?: string;
  "mendable"?: boolean;
  "on": boolean;
};

export type MenuGroup = {
  "label": string;
  "items": Array<Intent>;
  "folded"?: boolean;
};

/** Its `step` spends a point. */
export type PoolView = {
  "label": string;
  "left": number;
  "size": number;
  "step": Json;
};

/** What takes the place of the list, for someone who plays one character. `supplies` are rounds and grenades. */
export type Card = {
  "name": string;
  "facts": Array<Figure>;
  "supplies": Array<Figure>;
  "pools": Array<PoolView>;
  "groups": Array<MenuGroup>;
  "defend": Intent;
  "take_hit": Intent;
  "next_turn": Intent;
};

export type FightView = {
  "turn": number;
  "environment": string;
  "current": string | null;
  "rows": Array<FighterRow>;
  "live": Array<Intent>;
  "map": MapView | null;
  "face_off": Array<Choice>;
  "advance": Intent;
  "up_next": string | null;
  "go_spent": boolean;
  "again": Again | null;
  "ending": Ending | null;
  "settings": Record<string, boolean>;
  "sample": Json | null;
  "card"?: Card;
};

export type Menu = {
  "title": string;
  "subtitle": string;
  "facts": Array<Figure>;
  "tags": Array<Tag>;
  "notes": string;
  "groups": Array<MenuGroup>;
};

export type Asked = {
  "key": string;
  "title": string;
};

export type D100Question = {
  "key": string;
  "title": string;
  "kind": "d100";
  "needed": string;
  "rows": Array<Row>;
  "offers": Array<Offer>;
};

export type SumQuestion = {
  "key": string;
  "title": string;
  "kind": "sum";
  "dice": string;
  "constant": number;
  "lowest": number;
  "highest": number;
  "one_key": boolean;
};

/** A number that only the table can give, for the answer's key `what`. The `offers` can stand in for it. */
export type CallQuestion = {
  "key": string;
  "title": string;
  "kind": "call";
  "what": "roll" | "needs";
  "prompt": string;
  "offers": Array<Offer>;
};

export type PossibleAnswer = {
  "value": string;
  "label": string;
};

export type ChoiceQuestion = {
  "key": string;
  "title": string;
  "kind": "choice";
  "prompt": string;
  "options": Array<PossibleAnswer>;
};

export type Question = D100Question | SumQuestion | CallQuestion | ChoiceQuestion;

/** An action as far as its answers have taken it. */
export type Progress = {
  "answers": Answers;
  "entry": Entry;
  "offers": Array<Offer>;
  "overrulings": Array<Offer>;
};

export type Stopped = {
  "answers": Answers;
  "entry": Entry;
  "offers": Array<Offer>;
  "overrulings": Array<Offer>;
  "question": Question;
};

/** An `idle` step rolled nothing and changed nothing, so there is nothing to log or to undo. */
export type Finished = {
  "answers": Answers;
  "entry": Entry;
  "offers": Array<Offer>;
  "overrulings": Array<Offer>;
  "idle": boolean;
  "fight": Json;
  "view": FightView;
  "sequel": Intent | null;
};

export type Acted = Stopped | Finished;

export type Path = Array<string | number>;

export type Edit = [Path, unknown];

export type Option = {
  "label": string;
  "hint": string;
  "on": boolean;
  "edits": Array<Edit>;
  "color"?: string | null;
  "group"?: string;
  "icon"?: string;
  "refusal"?: string;
};

/** `span` is its width in sixths, and `source` is where a derived figure comes from. */
export type Field = {
  "kind": "number" | "text" | "notes";
  "label": string;
  "path": Path;
  "placeholder": string;
  "span": number;
  "step"?: number;
  "signed"?: boolean;
  "source"?: string;
  "missing"?: boolean;
};

/** A row of options. With `even`, they share a single line.

    `tried` asks the engine to try each option against the rules, and is not sent to the page.
     */
export type Chips = {
  "kind": "chips";
  "label": string;
  "options": Array<Option>;
  "tried"?: boolean;
  "span"?: number;
  "even"?: boolean;
};

export type Select = {
  "kind": "select" | "picker";
  "label": string;
  "options": Array<Option>;
  "span": number;
  "note"?: string;
};

export type Note = {
  "kind": "note";
  "label": string;
  "tone": string;
};

export type Facts = {
  "kind": "facts";
  "label": string;
  "facts": Array<Figure>;
};

/** The fight's map, to choose a place on. A tap on the ground puts that point at `path`, and makes the `also` edits.

    A tap on a token makes the edits under its name in `on_token`. If there are none, it counts as a tap on the ground.
     */
export type MapControl = {
  "kind": "map";
  "label": string;
  "path": Path;
  "also": Array<Edit>;
  "on_token": Record<string, Array<Edit>>;
  "by": string | null;
  "point": Point | null;
  "areas": Array<Area>;
  "marked": Array<string>;
};

export type ListEntry = {
  "kind": "entry";
  "label": string;
  "hint": string;
  "options": Array<Option>;
  "controls": Array<Control>;
};

export type Control = Field | Chips | Select | ListEntry | Note | Facts | MapControl;

export type Section = {
  "label": string;
  "folded": boolean;
  "controls": Array<Control>;
};

export type TestCard = {
  "who": string;
  "own_dice": boolean;
  "needed": string;
  "rows": Array<Row>;
};

/** A `victim` of a blast, or of a shot at several, takes a single line of `figures`. They all share the `dice`. */
export type PlanView = {
  "victim": string;
  "acting": TestCard | null;
  "resisting": TestCard | null;
  "undefended": string;
  "note": string;
  "damage": string;
  "odds": Array<Figure>;
  "dice"?: string;
  "figures"?: Array<Figure>;
  "why"?: string;
};

export type Fault = {
  "path": Path | null;
  "message": string;
};

export type NewFightName = {
  "name": string;
};

export type SavedFightId = {
  "id": string;
};

export type Prepared = {
  "name": string;
  "fight": Json;
};

/** `advice` and `warning` are for an action's form. The keys after them are for a set-up form. */
export type FormView = {
  "title": string;
  "draft": Json;
  "step": Json | null;
  "sections": Array<Section>;
  "plans": Array<PlanView>;
  "errors": Array<Fault>;
  "forbidden": boolean;
  "mendable": boolean;
  "verb": string | null;
  "advice"?: boolean;
  "warning"?: string;
  "changes"?: Array<Change>;
  "done"?: string;
  "into"?: NewFightName | SavedFightId | null;
  "prepared"?: Prepared | null;
  "fight"?: Json;
  "keep"?: Intent;
};

export type ImportedDraft = {
  "draft": Json;
};

export type ImportedBackup = {
  "backup": unknown;
};

export type Link = {
  "fragment": string;
};

export type Goal = {
  "goal": string;
  "label": string;
};

export type Ranked = {
  "label": string;
  "figures": Array<Figure>;
  "cost": string;
  "edits": Array<Edit>;
};

export type Advice = {
  "title": string;
  "goals": Array<Goal>;
  "options": Array<Ranked>;
};

export type Mark = {
  "at": number;
  "label": string;
};

export type DamageChart = {
  "nothing": string;
  "bars": Array<{
  "at": number;
  "chance": number;
  "text": string;
}>;
  "marks": Array<Mark>;
};

export type Odds = {
  "draft": Json;
  "controls": Array<Control>;
  "refusal": string;
  "title": string;
  "figures": Array<Figure>;
  "chart": DamageChart | null;
};

export type Compared = {
  "label": string;
  "values": Array<string>;
  "on": boolean;
  "edits": Array<Edit>;
};

export type Curve = {
  "label": string;
  "points": Array<{
  "at": number;
  "chance": number;
  "text": string;
}>;
  "refusal": string;
};

export type Outlook = {
  "columns": Array<string>;
  "options": Array<Compared>;
  "curves": Array<Curve>;
  "assumptions": string;
};

/** A fight that can be asked for, by its `which`, if one like it was `seen`. */
export type Showing = {
  "which": string;
  "label": string;
  "hint": string;
  "seen": boolean;
};

/** What stays the same about a fighter all through a replay. */
export type Player = {
  "name": string;
  "badge": string;
  "color": string | null;
  "durability": number;
};

/** How a fighter is. `fate` is a word for someone who is out of the fight, such as down or fled. */
export type Standing = {
  "name": string;
  "damage": number;
  "wounds": number;
  "fate": string;
  "token": Token | null;
};

/** One step in the log's words, with the tactics' reason for it. */
export type LogLine = {
  "title": string;
  "why": string;
  "text": string;
  "rolls": Array<RollSummary>;
  "asides": Array<string>;
  "workings": Array<string>;
};

/** A fighter's go, or whatever else happened in one piece, such as the end of a turn. */
export type Beat = {
  "heading": string;
  "by": string | null;
  "targets": Array<string>;
  "tags": Array<Tag>;
  "lines": Array<LogLine>;
  "changed": Array<Standing>;
  "areas": Array<Area>;
  "landing"?: Landing;
};

/** A turn, or the start or the end. It has its `beats` only if it is in the stretch that was asked for. */
export type Chapter = {
  "label": string;
  "length": number;
  "standing": Array<Standing>;
  "beats": Array<Beat>;
};

/** A long fight comes a stretch at a time. To get another, the page asks again with the `chapter` that it wants. */
export type Replay = {
  "title": string;
  "subtitle": string;
  "players": Array<Player>;
  "frame": Array<Point>;
  "chapters": Array<Chapter>;
};

/** A sampled chance. It reads as `word`, `figure` and `margin`, such as about 72% ±3, or as `brief`. */
export type Share = {
  "share": number;
  "low": number;
  "high": number;
  "word": string;
  "figure": string;
  "margin": string;
  "brief": string;
};

export type SideChance = {
  "side": string;
  "color": string | null;
  "wins": Share;
};

export type FighterFate = {
  "name": string;
  "color": string | null;
  "down": Share;
  "dead": Share;
  "left": Share | null;
};

/** The damage that a fighter, or all the copies of one, deals in a fight. `share` is of the most that any deals. */
export type Dealer = {
  "name": string;
  "color": string | null;
  "damage": string;
  "share": number;
};

export type Finding = {
  "label": string;
  "text": string;
};

/** What decided the fights that were played. */
export type Decided = {
  "dealers": Array<Dealer>;
  "findings": Array<Finding>;
};

/** An estimate so far. The page sends `tally` and `until` back with its next request.

    Once it is `done`, sending `further` as `until` sharpens it.
     */
export type Wins = {
  "refusal": string;
  "tally": Json | null;
  "fights": number;
  "until": number;
  "done": boolean;
  "further": number | null;
  "ready": boolean;
  "sides": Array<SideChance>;
  "length": string;
  "played": string;
  "fates": Array<FighterFate>;
  "decided": Decided | null;
  "watch": Array<Showing>;
  "no_map": string;
  "assumptions": string;
};

/** One kind of fighter in a line-up. `count_path` is where their number is in the draft. */
export type Picked = {
  "name": string;
  "hint": string;
  "brings": Array<Tag>;
  "count": number;
  "count_path": Path;
  "most": number;
  "open": boolean;
  "unfold": Array<Edit>;
  "remove": Array<Edit>;
  "controls": Array<Control>;
  "fault": string;
};

export type Camp = {
  "label": string;
  "color": string;
  "picks": Array<Picked>;
  "adder": Select;
};

/** `question` is the request for a balance. It does not change when only the number of the chosen foe changes. */
export type Balancing = {
  "title": string;
  "controls": Array<Control>;
  "question": Json;
  "count_path": Path;
};

/** `question` is the request for suggestions. A suggestion's picks go after those of the `team`. */
export type Suggesting = {
  "question": Json;
  "team": Array<Json>;
};

/** Something that the answer takes as given, in a line, and the controls that change it. */
export type Terms = {
  "line": string;
  "controls": Array<Control>;
};

/** `fight` is the fight to estimate. `charting` is the request for its chart, and does not change with `meters`. */
export type LineUp = {
  "draft": Json;
  "camps": Array<Camp>;
  "errors": Array<Fault>;
  "refusal": string;
  "fight": Json | null;
  "meters": number | null;
  "distance": Terms;
  "orders": Terms | null;
  "charting": Json | null;
  "balancing": Balancing | null;
  "suggesting": Suggesting | null;
};

/** How often the team wins, and of how many fights. */
export type Sampled = {
  "wins": Share;
  "fights": number;
};

/** The page sends `scores` back with its next request. Once it is no longer `rough`, the rest can wait. */
export type Search = {
  "scores": Json;
  "rough": boolean;
  "done": boolean;
};

/** Without a `count`, the `hint` says why. */
export type Grade = {
  "label": string;
  "count": number | null;
  "team": Sampled | null;
  "hint": string;
};

export type Balance = {
  "scores": Json;
  "rough": boolean;
  "done": boolean;
  "grades": Array<Grade>;
  "meaning": string;
};

export type Start = {
  "meters": number;
  "label": string;
  "team": Sampled | null;
};

export type ByDistance = {
  "scores": Json;
  "rough": boolean;
  "done": boolean;
  "starts": Array<Start>;
  "finding": string;
};

/** Until it is `settled`, further fights may put another in its place. */
export type Suggestion = {
  "label": string;
  "foes": string;
  "picks": Array<Json>;
  "team": Sampled | null;
  "settled": boolean;
};

/** To ask for other suggestions, send `others` as `passed`. */
export type Suggestions = {
  "scores": Json;
  "rough": boolean;
  "done": boolean;
  "suggestions": Array<Suggestion>;
  "others": Array<string>;
  "meaning": string;
};

export type OwnFigures = {
  "damage": number;
  "durability": number;
  "wounds": number;
  "pools": Array<Figure>;
  "tags": Array<Tag>;
};

export type TableRow = {
  "name": string;
  "badge": string;
  "color": string | null;
  "current": boolean;
  "done": boolean;
  "health": string;
  "figures": OwnFigures | null;
};

export type TableView = {
  "turn": number;
  "rows": Array<TableRow>;
  "map": MapView | null;
  "result": Array<string>;
};

export type Replies = {
  "view": FightView;
  "table": TableView;
  "menu": Menu;
  "form": FormView;
  "one-attack": FormView;
  "act": Acted;
  "seat": Seated;
  "again": Again | null;
  "advice": Advice;
  "odds": Odds;
  "outlook": Outlook;
  "wins": Wins;
  "watch": Replay;
  "line-up": LineUp;
  "balance": Balance;
  "distances": ByDistance;
  "suggestions": Suggestions;
  "orders": Terms | null;
  "book": Book;
  "roster": RosterRows;
  "roster-menu": Menu;
  "set-up": FormView;
  "import": ImportedDraft | ImportedBackup;
  "restore": Restored;
  "upgrade": Upgraded;
  "link": Link;
};
