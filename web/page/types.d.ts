// What the page and the engine say to each other. `cargo test` writes the shapes of the engine's own
// types to web/engine/shapes.d.ts.

type Way = "up" | "down" | "left" | "right";
/** A cell as [x, y], from the top left. Where it is a place on the board, it has fractions. */
type Point = [number, number];

type Puzzle = Omit<Progress, "played">;
/** A move that the engine has yet to allow and spell. */
type Move = Omit<Played, "text">;
type RushScene = rush;
type IceScene = ice;
type Scene = RushScene | IceScene;

interface Reading {
  size?: string;
  legend?: string;
  edge?: string;
}
interface Example extends Puzzle {
  name: string;
}

/** Each request that is answered at once, and its reply. */
interface Requests {
  paint: [{ name: string; robots: string[] }, string];
  outline: [{ symbol: string }, string];
  quarters: [{ first: string[] }, [string, IceScene][]];
  styles: [{ game: Game }, string[]];
  open: [{ game: Game; text: string; reading: Reading }, Opened];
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
  /** A drag that starts on a piece moves that, unless the tool claims the place where it starts. */
  claims?(start: Point): boolean;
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
