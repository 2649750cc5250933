// These tests only read files that they wrote. They send no request.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { shardOf } from "../../deploy/live/game.ts";
import { resolveTarget } from "../../deploy/live/target.ts";
import { TOKEN } from "../support/mock-server.ts";
import { Sandbox } from "../support/sandbox.ts";

const CLEAN = `servers:\n  main:\n    host: screeps.com\n    secure: true\n    token: ${TOKEN}\n`;

function read(context: TestContext, content: string | Uint8Array) {
  return resolveTarget("main", new Sandbox(context).write(".screeps.yaml", content));
}

const entry = (context: TestContext, keys: string) => read(context, `servers:\n  main: { ${keys} }\n`);

test("a file as players save it reads like a clean one", (context) => {
  const saved = {
    "BOM and CRLF": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
    CR: CLEAN.replaceAll("\n", "\r"),
    comments: `# mine\n---\n${CLEAN.replace("true", "true # TLS")}`,
    "other tools' keys": `${CLEAN}    sourceMap: [a, b]\n  broken: 7\nconfigs:\n  terser: { mangle: !env X }\n`,
    "other letter case": CLEAN.replace("servers", "Servers").replace("main", "Main").replace("host", "HOST"),
    "yes for true": CLEAN.replace("true", "Yes"),
    "blank keys": `${CLEAN}    port:\n    branch: ~\n`,
    "a padded token": CLEAN.replace(TOKEN, `' ${TOKEN} '`),
    "the standard's example": CLEAN.replace("servers", "connections"),
    anchors: `base: &base { host: screeps.com, token: ${TOKEN} }\nservers:\n  main:\n    <<: *base\n`,
  };
  for (const [how, content] of Object.entries(saved)) {
    const { url, login, branch } = read(context, content);
    assert.deepEqual([url, login, branch], ["https://screeps.com/", { token: TOKEN }, undefined], how);
  }
});

test("what an entry leaves out is filled in as its server needs", (context) => {
  const addresses = {
    "host: screeps.com": "https://screeps.com/",
    "host: Screeps.com, secure: false, port: 80": "https://screeps.com/",
    "host: screeps.com, ptr: true": "https://screeps.com/ptr/",
    "host: screeps.com, season: true": "https://screeps.com/season/",
    "host: screeps.com, path: /season": "https://screeps.com/season/",
    "host: 'https://screeps.com/season/'": "https://screeps.com/season/",
    "host: 127.0.0.1": "http://127.0.0.1:21025/",
    "host: '::1'": "http://[::1]:21025/",
    "host: 'localhost:8080'": "http://localhost:8080/",
    "host: 'http://game.example:80'": "http://game.example/",
    "host: game.example, port: '443'": "https://game.example/",
    "hostname: game.example, protocol: https": "https://game.example/",
    "host: screeps.com.example": "http://screeps.com.example:21025/",
  };
  for (const [keys, url] of Object.entries(addresses)) assert.equal(entry(context, `${keys}, token: t`).url, url, keys);
});

test("a password that looks like a number stays as typed", (context) => {
  assert.deepEqual(entry(context, "host: localhost, email: bob, password: 007").login, {
    username: "bob",
    password: "007",
  });
});

test("a server password is read under any usual spelling", (context) => {
  for (const key of ["serverPassword", "server_password", "Server-Password"]) {
    assert.equal(entry(context, `host: localhost, token: t, ${key}: 007`).serverPassword, "007", key);
  }
  assert.throws(() => entry(context, "host: localhost, token: t, serverPassword: 🐝"), /no HTTP header can carry/);
});

test("plain HTTP to another machine gets a warning unless the entry asks for it", (context) => {
  assert.match(entry(context, "host: game.example, token: t").warning!, /unencrypted/);
  assert.equal(entry(context, "host: game.example, token: t, secure: false").warning, undefined);
  assert.equal(entry(context, "host: localhost, token: t").warning, undefined);
});

test("the official world's shard is never guessed", (context) => {
  assert.throws(() => shardOf(read(context, CLEAN)), /names no shard/);
  assert.equal(shardOf(read(context, `${CLEAN}    shard: shard3\n`)), "shard3");
  assert.equal(shardOf(read(context, `${CLEAN}    path: /season\n`)), "shardSeason");
});

test("a malformed file gets one line with the cause and without the token", (context) => {
  const malformed: [string | Uint8Array, RegExp][] = [
    [CLEAN.replace(TOKEN, `"${TOKEN}`), /not valid YAML at line \d. Add the missing quote/],
    [CLEAN.replace("    token", "\ttoken"), /line 5. Indent with spaces/],
    [`${CLEAN}    token: ${TOKEN}\n`, /line 6. Remove the repeated key/],
    [CLEAN.replace("token: ", "token:"), /not valid YAML at line 5/],
    [CLEAN.replace(TOKEN, `*${TOKEN}`), /alias/],
    [CLEAN.replace("true", TOKEN), /"secure" must be true or false/],
    [`${CLEAN}    port: ${TOKEN}\n`, /"port" must be a number from 1 to 65535/],
    [CLEAN.replace(TOKEN, `[${TOKEN}]`), /"token" must be one line of text/],
    [CLEAN.replace("screeps.com", `https://me:${TOKEN}@screeps.com`), /"host" must be a host name/],
    [CLEAN.replace("host", "hots"), /"host" is missing/],
    [CLEAN.replace("token", "username: bob\n    password"), /official servers need a "token"/],
    ["servers:\n  main:\n  host: localhost\n", /entry has no keys/],
    ["servers:\n  main: { host: localhost, username: bob }", /login is missing/],
    [`\`\`\`yaml\n${CLEAN}\`\`\`\n`, /Markdown fence .* at line 1/],
    [CLEAN.replace("token: ", "token:\u00a0"), /no-break space at line 5/],
    [CLEAN.replaceAll("  ", "\u00a0 "), /no-break space at line 2/],
    ["", /lists no servers/],
    [Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), /UTF-8/],
  ];
  for (const [content, cause] of malformed) {
    assert.throws(
      () => read(context, content),
      ({ name, message }: Error) => {
        assert.match(message, cause);
        assert.doesNotMatch(message, /35a345b9|\n/);
        return name === "UserError";
      },
    );
  }
});
