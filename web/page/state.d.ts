// The page's state, which store.js holds. docs/page.md describes the part that the browser keeps.

/** What every kept item has. */
interface Stamp {
  id: string;
  /** The id of this version, and then of those that it grew from. */
  lineage?: string[];
  changedAt?: number;
  deletedAt?: number;
  /** Never stored: whether the browser lacks this version, and the one that it then has. */
  isUnsaved?: boolean;
  storedVersion?: string;
}
interface KeptGame extends Stamp {
  kind: "game";
  puzzle: Puzzle;
  played: string[];
  /** The moves that each Restart gave up, which Undo brings back. */
  restarted: string[][];
  /** The stars that help has cost. */
  help?: number;
  /** That of the draft or the example that it was opened from. */
  name?: string;
  /** One puzzle may be in several ladders, so this is the id of the one that it was chosen from, and its index there. */
  level?: [string, number];
}
interface Draft extends Stamp {
  kind: "draft";
  name: string;
  scene: Scene;
  /** For Undo, the latest last. */
  earlier: Scene[];
}
interface Pack extends Stamp {
  kind: "pack";
  name: string;
  game: Game;
  texts: string[];
}
/** The best win of a puzzle. A daily puzzle has its `day`. `help` is for games that have none of their own. */
interface Score {
  stars?: number;
  best?: number;
  help?: number;
  day?: number;
}
interface Standing extends Stamp, Score {
  kind: "standing";
}
/** Where the player was last, in one of the two games. */
interface Place extends Stamp {
  kind: "place";
  puzzle: Puzzle;
  gameId?: string;
  draftId?: string;
}
interface Kinds {
  game: KeptGame;
  draft: Draft;
  pack: Pack;
  standing: Standing;
  place: Place;
}
type Kind = keyof Kinds;
type Item = Kinds[Kind];
/** What a person makes. */
type Work = KeptGame | Draft | Pack;

type News = "puzzle" | "position" | "finding" | "selection" | "draft" | "job" | "items" | "keeping";
type Asker = "hint" | "answer";

/** `key` is the owner's name for a job, and `isQuiet` keeps it off the screen. */
interface Label {
  key: string;
  title: string;
  isQuiet?: boolean;
  onBest?: (best: Finding) => void;
}
interface Job extends Label {
  bound: number;
  since: number;
  timer?: number;
  end: (reply: any, keepsWorker: boolean) => void;
}
/** A worker, which does one job at a time. */
interface Lane {
  worker?: Worker;
  job?: Job;
}

interface Editor {
  draft: Draft;
  /** The draft as text, if it is a puzzle. */
  text?: string;
  /** What was open before Clear or New. */
  cameFrom?: Editor;
  tool?: Tool<Scene>;
  /** The cell at which the keyboard edits. */
  cursor: Point;
  /** The places that the pointer has gone through since it went down. */
  stroke: Point[];
  /** What that stroke would make of the scene. */
  preview?: Scene;
  /** The field that is being typed in, and the draft as it was before. */
  typing?: { id: string; before: Draft };
}

/** How far a printed table has been entered. */
interface EntryStep {
  quarters: string[];
  scene: IceScene;
}

interface State {
  /** All that is kept, by id. */
  items: Map<string, Item>;
  /** The versions that this tab has written. */
  written: Set<string>;
  /** Whether every change has reached the browser's storage. */
  isKept: boolean;
  /** Whether something there could not be read. */
  isDamaged: boolean;
  events: EventTarget;
  engine: WebAssembly.Module;

  /** The game on the board. */
  kept: KeptGame;
  puzzle: Puzzle;
  /** The puzzle before any move, and now. */
  start: View;
  view: View;
  selected: number;
  /** Whether the player made the last move here. A win that came in a link earns nothing. */
  isOwnMove: boolean;
  /** How much the hints have given away in this position. */
  hintsGiven: number;

  plans: {
    /** By the key of a view. */
    known: Map<string, Finding>;
    /** The best answers of searches that have not ended, or were stopped. */
    best: Map<string, Finding>;
    /** What is proved of the optimum, over all its searches. */
    bound: number;
    waiting?: { who: Asker; key: string; onFound: (finding: Finding) => void };
    /** The position that was shown before this one. */
    before?: View;
  };
  lanes: { opening: Lane; aside: Lane };

  /** What the board is being used for. The styles show the controls that go with it. */
  mode: "play" | "replay" | "edit";
  /** The element of each piece that can be moved, by its number. */
  pieces: Map<number, HTMLElement>;
  replay: { plan: Played[]; isProved: boolean; view: View; timer?: number };
  editor: Editor;
  entry: EntryStep[];
  /** Counts the reviews, so that a reply about an earlier draft is known for that. */
  reviews: number;
  input: {
    /** Whether the last input was a key, and not a pointer. */
    isTyping: boolean;
    /** The cell of a robot that is being dragged to where it stands on a real table. */
    carried?: Point;
    /** The press on the board that is under way. `car` is set if it drags one. */
    press?: { id: number; pixels: Point; place: Point; isOnPiece: boolean; car?: Car };
    /** The last press that was let through, and whether the one after it was the second half of a double tap. */
    lastPress?: { control: Element | null; x: number; y: number; time: number };
    isSwallowed: boolean;
  };
}
