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
interface IceScene {
  game: "ice";
  width: number;
  height: number;
  /** By rows, in the symbols of a map. */
  ground: string[][];
  walls: [Point, Way][];
  boxes: Point[];
  robots: Robot[];
  stop: boolean;
  drowning: boolean;
  anyRobot: boolean;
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

/** Each request, and its reply. */
interface Requests {
  styles: [{ game: Game }, string[]];
  open: [{ game: Game; text: string; reading: Reading }, { game: Game; text: string; remarks: string[] }];
  build: [{ game: Game; scene: unknown }, { scene: Scene; text?: string; fault?: string }];
  view: [{ progress: Progress; next?: Move }, View];
  generate: [{ game: Game; style: number; level: string; seed: number }, string];
  solve: [{ progress: Progress }, { plan: Played[] | null }];
}

/** What the page tells the worker. Requests are in JSON. */
type WorkerOrder =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "rehearse"; requests: string[] }
  | { kind: "run"; request: string };

/** What the worker tells the page. */
type WorkerReport =
  | { kind: "progress"; bound: number; positions: number }
  | { kind: "reply"; reply: string; ms: number; bytes: number }
  | { kind: "fault"; message: string };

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
  /** What a move looks like before it is made. `after` has it as its last. */
  preview(after: View, scene: S, move: Move): Element;
  /** Shows a move being made, or taken back. */
  animate?(motion: Motion, piece: HTMLElement, backwards: boolean): void;
}

/** One of the editor's tools. A stroke is the places that the pointer went through. */
interface Tool<S> {
  name: string;
  icon(): Element;
  apply(draft: S, stroke: Point[]): void;
}
interface Workshop<S> {
  tools: Tool<S>[];
  resize(draft: S, width: number, height: number): void;
  clear(draft: S): void;
}

/** The script that wasm-bindgen makes. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  ask(request: string): string;
};
