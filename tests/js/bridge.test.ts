import assert from "node:assert/strict";
import { test } from "node:test";
import { Table } from "../../js/bridge/table.ts";

const table = () => new Table("orders", { move: "a step", drop: "a pile" });

test("a table is numbered in the order in which wasm names it", () => {
  const orders = table();
  orders.bind("drop,move");
  assert.deepEqual(orders.byCode, ["a pile", "a step"]);
});

test("a name that either side lacks is logged and thrown", (context) => {
  const log = context.mock.method(console, "log", () => {});
  const message = "the bridge's orders do not match: js/bridge lacks pull, wasm lacks drop";
  assert.throws(() => table().bind("move,pull"), { message });
  assert.deepEqual(log.mock.calls[0].arguments, [`[error] ${message}`]);
});
