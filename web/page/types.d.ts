// What the page and the engine say to each other. web/engine/src has the same shapes, with more notes.

type Game = "rush" | "ice";
type Way = "up" | "down" | "left" | "right";
/** A cell as [x, y], from the top left. Where it is a place on the board, it has fractions. */
type Point = [number, number];

/** `steps` says that Rush Hour is counted in steps, and not in slides. */
interface Puzzle {
  game: Game;
  text: string;
  steps: boolean;
}
/** A puzzle, and the `text` of each move so far. */
interface Progress extends Puzzle {
  played: string[];
}

interface Move {
  piece: number;
  way: Way;
  distance: number;
}
/** A move that the engine has allowed, and its spelling. */
interface Played extends Move {
  text: string;
}

interface Car {
  label: string;
  x: number;
  y: number;
  length: number;
  horizontal: boolean;
  red: boolean;
}
interface RushScene {
  game: "rush";
  width: number;
  height: number;
  exit: Way;
  cars: Car[];
  walls: Point[];
}

interface Robot {
  piece: number;
  name: string;
  at: Point;
}
interface Target {
  at: Point;
  colour: string;
}
interface IceScene {
  game: "ice";
  width: number;
  height: number;
  /** By rows, in the symbols of a map. */
  ground: string[][];
  walls: [Point, Way][];
  boxes: Point[];
  robots: Robot[];
  /** One that `rises` is `/`. The robot of its colour goes straight through. */
  mirrors: { at: Point; rises: boolean; colour: string }[];
  /** Only a Ricochet Robots map has this. `played` is the index of this round's target. */
  table: { targets: Target[]; played: number } | null;
  stop: boolean;
  drowning: boolean;
  anyRobot: boolean;
  mustTurn: boolean;
}
type Scene = RushScene | IceScene;

type Motion = { kind: "slide"; legs: [Point, Point][]; drowned: boolean } | { kind: "push"; from: Point; to: Point };

interface View {
  scene: Scene;
  won: boolean;
  count: number;
  played: Played[];
  legal: Played[];
  motion: Motion | null;
  position: string;
  /** Two views with the same key have the same way on. */
  key: string;
  transcript: string;
}

interface Reading {
  size?: string;
  legend?: string;
  edge?: string;
}
interface Example extends Puzzle {
  name: string;
}

/** The way on from a position. If it is `proved`, the plan is shortest, or `null` since there is none. */
interface Finding {
  plan: Played[] | null;
  length: number | null;
  proved: boolean;
  bound: number;
}
/** What the editor tells of a draft. What would take too long to know is `null`. */
interface Review {
  unique: boolean | null;
  idle: [string, Point[]][] | null;
  /** `wayIn` is the quickest way into a dead end. From a trap, `R` can never win. */
  reach: { positions: number; deadEnds: number; wayIn: string[]; traps: Point[] } | null;
}

/** Each request that is answered at once, and its reply. */
interface Requests {
  paint: [{ name: string; robots: string[] }, string];
  styles: [{ game: Game }, string[]];
  open: [{ game: Game; text: string; reading: Reading }, { game: Game; texts: string[]; remarks: string[] }];
  build: [{ game: Game; scene: unknown }, { scene: Scene; text?: string; fault?: string }];
  view: [{ progress: Progress; next?: Move }, View];
  rules: [{ progress: Progress }, string[]];
  round: [{ progress: Progress; target?: number }, string];
  squeeze: [{ text: string }, string];
  unsqueeze: [{ text: string }, string];
}
/** Each that a worker answers. */
interface Jobs {
  generate: [{ game: Game; style: number; level: string; seed: number }, string];
  solve: [{ progress: Progress }, Finding];
  review: [{ progress: Progress }, Review];
}

/** What the page tells a worker. Requests are in JSON. */
type WorkerOrder = { kind: "rehearse"; requests: string[] } | { kind: "run"; request: string };

/** What a worker tells the page. `best` is a better answer than the last, as a finding in JSON. */
type WorkerReport =
  | { kind: "progress"; bound: number; best?: string }
  | { kind: "reply"; reply: string; ms: number; bytes: number }
  | { kind: "fault"; message: string };

interface Ladder {
  id: string;
  name: string;
  /** What stands before the number of a level. */
  prefix: string;
  game: Game;
  levels: { text: string; lesson?: string }[];
  pack?: Pack;
}

/** How one game is drawn. `S` is its scene. */
interface Painter<S> {
  /** The cells of margin round the grid. Below 0, the grid is cropped. */
  margin: number;
  /** Draws all that stays in place. */
  ground(scene: S): Node[];
  /** A new element for each piece that can be moved, by its number. */
  pieces(scene: S): Map<number, HTMLElement>;
  /** Puts the pieces where they are in `scene`. */
  place(scene: S, pieces: Map<number, HTMLElement>): void;
  /** A small picture of all of it. */
  thumbnail(scene: S): SVGElement;
  /** What a move looks like before it is made. `after` has it as its last. */
  preview(after: View, scene: S, move: Move): Element;
  /** Shows a move being made, or taken back. */
  animate?(motion: Motion, piece: HTMLElement, backwards: boolean): void;
}

/** One of the editor's tools. A stroke is the places that the pointer went through. It throws if it cannot be used there. */
interface Tool<S> {
  name: string;
  /** Whether it acts along the whole stroke. With any other tool, a drag that starts on a piece moves that. */
  isBrush?: boolean;
  icon(): Element;
  apply(draft: S, stroke: Point[]): void;
}
interface Workshop<S> {
  /** The cells of edge on each side, which the player does not count. */
  rim: number;
  tools(draft: S): Tool<S>[];
  /** Moves the piece at one cell to another, and says whether there was one. */
  carry(draft: S, from: Point, to: Point): boolean;
  resize(draft: S, width: number, height: number): void;
  clear(draft: S): void;
  /** How many things have been put on it. */
  count(draft: S): number;
  /** What New starts from. */
  blank(): S;
}

/** The script that wasm-bindgen makes. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  ask(request: string): string;
  work(request: string): string;
};
