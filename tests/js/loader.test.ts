import assert from "node:assert/strict";
import { test } from "node:test";
import { Loader } from "../support/loader.ts";

function trap(): never {
  throw new WebAssembly.RuntimeError("unreachable");
}

test("after a trap a new instance takes up the tick, knowing where and why, and what was saved stays", () => {
  const loader = new Loader();
  loader.onTick = (bridge, mark) => {
    if (loader.boots.length > 1) return bridge.writeSection("b", "2");
    bridge.writeSection("a", "1");
    mark(7, 42);
    bridge.panicked(`${"x".repeat(299)}🐝`);
    trap();
  };
  loader.tick();
  assert.deepEqual(loader.boots[1], [{ tick: 1, timeout: false, marker: [7, 42], message: `${"x".repeat(299)}?` }]);
  assert.deepEqual(loader.memory, { qm_a: 1, qm_b: 2 });
});

test("a tick that always traps ends after four tries, and no fault goes untold", () => {
  const loader = new Loader();
  loader.once(trap);
  assert.equal(loader.boots.length, 4);
  loader.tick();
  assert.equal(loader.boots.flat().length, 4);
});

test("a tick that was cut off is told to the next as a timeout", () => {
  const loader = new Loader();
  loader.onTick = (bridge, mark) => {
    if (loader.time > 1) return;
    bridge.writeSection("a", "1");
    for (mark(3, 0); ;);
  };
  assert.throws(() => loader.tick([], 1000), /timed out/);
  loader.tick();
  assert.deepEqual(loader.boots.at(-1), [{ tick: 1, timeout: true, marker: [3, 0], message: "ran out of CPU time" }]);
  assert.deepEqual(loader.memory, { qm_a: 1 });
});

test("the wasm is loaded only when the tick can pay, and then runs on any CPU", () => {
  const loader = new Loader();
  const ran: number[] = [];
  loader.onTick = () => ran.push(loader.tickLimit);
  for (loader.tickLimit of [20, 100, 140, 20]) loader.tick();
  assert.deepEqual(ran, [140, 20]);
});

test("a missing wasm module is the player's to hear of, and Memory stays", () => {
  const loader = new Loader('{"qm_a":1}');
  loader.load = () => assert.fail("Unknown module 'quartermaster'");
  assert.throws(() => loader.tick(), /Unknown module/);
  assert.equal(loader.raw, '{"qm_a":1}');
});

test("debug passes plain arguments on, and its replies stay text", () => {
  const loader = new Loader();
  loader.onCommand = (_bridge, name, args) => `${name} ${JSON.stringify(args)}`;
  const replies = {
    'debug.set("<b>&", NaN, null, undefined)': 'set ["&lt;b>&amp;","NaN",null]',
    "`${debug}`": "help []",
    "Object.keys(debug).join()": "help,status",
    "debug.set(global)": "Refused: arguments must be plain values: text, numbers, true, false or null.",
    'debug.set("x".repeat(10000))': "Refused: arguments are limited to 10000 characters.",
  };
  assert.deepEqual(loader.tick(Object.keys(replies)), Object.values(replies));
});

test("a command that traps says so, and the bot goes on", () => {
  const loader = new Loader();
  loader.onCommand = trap;
  const [first, second] = loader.tick(["debug.status()", "debug.status()"]);
  assert.match(String(first), /failed.*unreachable/);
  assert.match(String(second), /Try again in the next tick/);
  loader.tick();
  assert.equal(loader.boots[1].length, 1);
});
