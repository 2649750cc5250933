import { counted, number } from "../../cli/words.ts";
import { box, element, note, panel, setText } from "../../report/page/dom.ts";
import { describeFigure, figuresAt } from "../../report/page/replay/details.ts";
import { terrainAt, type Point } from "../../report/page/replay/scene.ts";
import type { Link } from "./link.ts";
import type { LiveFigure, LiveRoom } from "./motion.ts";

/** What was clicked, with what the game shows of it and what the bot says. It follows a creep that walks. */
export class Selection {
  readonly element: HTMLElement;
  tile: Point | undefined;
  readonly #link: Link;
  readonly #room: LiveRoom;
  readonly #details = box("details");
  readonly #answer = element("pre", { className: "answer" });
  readonly #asked = note("");
  readonly #again = element("button", { onclick: () => void this.#ask() }, "Ask again");
  readonly #told = box("told", box("asked", this.#asked, this.#again), this.#answer);
  #id: string | undefined;
  #asking: string | undefined;

  constructor(link: Link, room: LiveRoom) {
    [this.#link, this.#room] = [link, room];
    this.element = panel("Selected", this.#details, this.#told);
    link.on("status", ({ isRationed }) => (this.#again.hidden = !isRationed));
    link.on("briefing", () => this.#again.hidden && void this.#ask());
    link.on("moved", () => this.pick(undefined));
  }

  pick(tile: Point | undefined): void {
    const here = tile ? figuresAt(this.#room.figures(), tile) : [];
    // A rampart, and a creep that is still in its spawn, lie on top of what the player means.
    const isMeant = ({ thing, gauge }: LiveFigure) =>
      thing.kind !== "rampart" && !(thing.kind === "creep" && gauge("spawning"));
    this.#id = (here.find(isMeant) ?? here[0])?.piece.id;
    this.tile = tile;
    this.#asked.textContent = "Asking the bot ...";
    this.#answer.textContent = "";
    this.show(this.#room.figures());
    void this.#ask();
  }

  show(figures: LiveFigure[]): void {
    const chosen = figures.find(({ piece }) => piece.id === this.#id);
    const [ground, tile] = [this.#room.ground, (this.tile = chosen ? { x: chosen.x, y: chosen.y } : this.tile)];
    this.#told.hidden = !chosen;
    if (!ground || !tile)
      return this.#details.replaceChildren(note("Click a creep or a structure to see what it is doing."));
    const place = note(`${ground.name} ${tile.x},${tile.y} · ${terrainAt(ground, tile)}`);
    if (this.#id && !chosen) return this.#details.replaceChildren(place, "It has left the room, or is no more.");
    const others = figuresAt(figures, tile).filter((figure) => figure !== chosen);
    const described = [...(chosen ? [chosen] : []), ...others].map((figure) =>
      describeFigure(figure, this.#doings(figure)),
    );
    this.#details.replaceChildren(place, ...described);
  }

  #doings({ piece: { doings, timers } }: LiveFigure): string[] {
    const now = this.#room.tick ?? Infinity;
    const coming = timers.filter(([, tick]) => tick > now);
    return [...doings, ...coming.map(([what, tick]) => `${what} in ${counted(tick - now, "tick")}.`)];
  }

  async #ask(): Promise<void> {
    const id = this.#id;
    if (id === undefined || id === this.#asking || this.#told.hidden) return;
    this.#asking = id;
    const text = await this.#link.inspect(id);
    if (this.#asking === id) this.#asking = undefined;
    if (this.#id !== id) return;
    const { tick } = this.#room;
    this.#asked.textContent = `The bot's answer${tick === undefined ? "" : ` at tick ${number(tick)}`}`;
    setText(this.#answer, text);
  }
}
