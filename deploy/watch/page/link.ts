import { type Events, ROOM_NAME } from "../protocol.ts";

/** The events of the server, and the page's own. */
interface PageEvents extends Events {
  /** Another room is in view, of which nothing has arrived yet. */
  moved: string | undefined;
  /** The watch itself is out of reach. The next status ends that. */
  cut: undefined;
}

const NAMES: (keyof Events)[] = ["status", "room", "briefing", "curves", "log"];

/** The page's line to `qm watch`, for the room that the URL's hash names: `#room=W7N3`. */
export class Link {
  room: string | undefined;
  readonly #listeners = new EventTarget();
  #source: EventSource | undefined;

  on<Name extends keyof PageEvents>(name: Name, listener: (data: PageEvents[Name]) => void): void {
    this.#listeners.addEventListener(name, (event) => listener((event as CustomEvent).detail));
  }

  /** Begins, once every section listens. */
  start(): void {
    const readHash = (): void => {
      const wanted = new URLSearchParams(location.hash.slice(1)).get("room")?.trim().toUpperCase() ?? "";
      this.room = ROOM_NAME.test(wanted) ? wanted : undefined;
      this.#emit("moved", this.room);
      this.#open();
    };
    addEventListener("hashchange", readHash);
    // A page that nobody sees should cost the bot no CPU, and the account none of its rate limit.
    document.addEventListener("visibilitychange", () => this.#open());
    this.on("status", ({ colonies: [home] }) => home && !this.room && location.replace(`#room=${home}`));
    readHash();
  }

  show(room: string): void {
    location.hash = `room=${room}`;
  }

  /** What the bot says of an object. */
  inspect(id: string): Promise<string> {
    return fetch(`/inspect?id=${encodeURIComponent(id)}`).then(
      (response) => response.text(),
      () => "The bot cannot be asked while qm watch is not running.",
    );
  }

  #open(): void {
    this.#source?.close();
    if (document.hidden) return;
    this.#source = new EventSource(this.room ? `/events?room=${this.room}` : "/events");
    this.#source.onerror = () => this.#emit("cut", undefined);
    for (const name of NAMES) this.#source.addEventListener(name, ({ data }) => this.#emit(name, JSON.parse(data)));
  }

  #emit<Name extends keyof PageEvents>(name: Name, detail: PageEvents[Name]): void {
    this.#listeners.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
