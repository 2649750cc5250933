import { findProgram } from "./programs.ts";
import { eventually } from "./local-server.ts";
import { freePort } from "./mock-server.ts";
import type { Sandbox } from "./sandbox.ts";

const [CARBON, WEB] = [findProgram("carbon-cache"), findProgram("graphite-manage")];
export const HAS_GRAPHITE = Boolean(CARBON && WEB);

/** Runs Debian's Carbon and Graphite on loopback until the test ends, with a point for each second. */
export async function startGraphite(sandbox: Sandbox) {
  const [port, cachePort, webPort] = [await freePort(), await freePort(), await freePort()];
  const folder = sandbox.path("graphite");
  sandbox.write("graphite/storage-schemas.conf", "[all]\npattern = .*\nretentions = 1s:10m\n");
  const config = sandbox.write(
    "graphite/carbon.conf",
    `[cache]
STORAGE_DIR = ${folder}
LOCAL_DATA_DIR = ${folder}/whisper
CONF_DIR = ${folder}
MAX_CREATES_PER_MINUTE = inf
ENABLE_TAGS = False
LINE_RECEIVER_INTERFACE = 127.0.0.1
LINE_RECEIVER_PORT = ${port}
PICKLE_RECEIVER_PORT = 0
CACHE_QUERY_INTERFACE = 127.0.0.1
CACHE_QUERY_PORT = ${cachePort}
`,
  );
  sandbox.write("graphite/whisper/.keep", "");
  sandbox.write(
    "graphite/test_settings.py",
    `SECRET_KEY = "test"
STORAGE_DIR = CONF_DIR = LOG_DIR = "${folder}"
WHISPER_DIR = "${folder}/whisper"
CARBONLINK_HOSTS = ["127.0.0.1:${cachePort}"]
TAGDB = "graphite.tags.base.DummyTagDB"
`,
  );
  const env = { PATH: process.env.PATH!, PYTHONPATH: folder, GRAPHITE_SETTINGS_MODULE: "test_settings" };
  const launch = (command: string, ...args: string[]) => sandbox.launch({ command, args, cwd: folder, env });
  const programs = [
    launch(CARBON!, `--config=${config}`, `--pidfile=${folder}/carbon.pid`, "--debug", "start"),
    launch(WEB!, "runserver", "--noreload", `127.0.0.1:${webPort}`),
  ];

  /** The series of a query that have values. */
  async function render(target: string): Promise<{ target: string; values: number[] }[]> {
    const query = new URLSearchParams({ target, from: "-9min", format: "json", noCache: "1" });
    const response = await fetch(`http://127.0.0.1:${webPort}/render?${query}`);
    if (!response.ok) throw new Error(`Graphite refused ${target}: ${(await response.text()).slice(-500)}`);
    const series: { target: string; datapoints: [number | null][] }[] = await response.json();
    return series
      .map(({ target: name, datapoints }) => ({ target: name, values: datapoints.flatMap(([value]) => value ?? []) }))
      .filter(({ values }) => values.length > 0);
  }
  await eventually("Graphite answers", () => {
    const failed = programs.find(({ child }) => child.exitCode !== null);
    if (failed) throw new Error(failed.outcome.stdout + failed.outcome.stderr);
    return render("nothing").catch(() => false);
  });
  return { port, render };
}
