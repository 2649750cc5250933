// What the harness and the opponent's script tell each other through its Memory.

export interface Order {
  /**
   * - `attack` breaks through to the spawns, then the other structures, and fights what comes in reach.
   * - `hunt` chases creeps.
   * - `kite` shoots creeps, and keeps out of the reach of those that would beat it.
   * - `drain` steps into the room while whole, and back over the border when hurt.
   * - `steal` empties containers and piles, dumps the load next door, and runs from armed creeps.
   * - `stamp` walks over construction sites.
   * - `reserve`, `claim` and `attackController` do that to the controller.
   * - `usurp` wears down another's hold on the controller, and then reserves it.
   * - `stand` only fights what comes in reach.
   */
  task:
    | "attack"
    | "hunt"
    | "kite"
    | "drain"
    | "steal"
    | "stamp"
    | "reserve"
    | "claim"
    | "attackController"
    | "usurp"
    | "stand";
  /** Where to do it. The default is the room in which the creep is staged. */
  room?: string;
  /** An armed creep steps on only while a healer is beside it and none is further than 2 away. */
  together?: boolean;
}

export interface SquadOrder {
  /** Names, the leader first. */
  members: string[];
  room: string;
  /** How often it falls back to heal before it gives up. With 0 it fights to the death. */
  retreats: number;
  /** The script keeps these two. */
  phase: "advance" | "retreat" | "left";
  retreated: number;
}

export interface Orders {
  orders?: Record<string, Order & { room: string }>;
  squads?: Record<string, SquadOrder>;
}
