import type { Command } from "commander";
import { connect, type ServerOptions, withServerOptions } from "../live/options.ts";
import type { Uploaded } from "../live/upload.ts";

/** Not `default`, which is the live branch of most accounts. */
const DEFAULT_BRANCH = "quartermaster";

interface Options extends ServerOptions {
  branch?: string;
  replaceLive?: boolean;
  activate?: boolean;
  from?: string;
}

export function register(program: Command): void {
  const command = program
    .command("upload")
    .description("build the bot and put it on a branch of a server; live code changes only when a flag says so");
  withServerOptions(command)
    .option("--branch <name>", `created if missing (default: the entry's branch, or else ${DEFAULT_BRANCH})`)
    .option("--replace-live", "upload even if the world is running that branch")
    .option("--activate", "make the world run that branch, once the code has been read back")
    .option("--from <folder>", "upload these built modules instead of a fresh build")
    .action(uploadBot);
}

async function uploadBot(options: Options): Promise<void> {
  const { CODE_LIMIT, codeSize, loadCode } = await import("../live/code.ts");
  const { checkUpload, upload } = await import("../live/upload.ts");

  const connection = await connect(options, true);
  const { target } = connection;
  const request = { ...options, branch: options.branch ?? target.branch ?? DEFAULT_BRANCH };
  // A build can take minutes, so a wrong token or a live branch is reported before it.
  if (options.from === undefined) await checkUpload(connection, request);
  const code = await loadCode(options.from);
  const result = await upload(connection, code, request);

  const size = `${codeSize(code).toLocaleString("en")} characters, ${Math.ceil((100 * codeSize(code)) / CODE_LIMIT)}% of the limit`;
  const branch = `${result.created ? "new " : ""}branch "${request.branch}"`;
  console.log(`Uploaded to ${branch} on "${target.name}" and read it back (${size}).`);
  console.log(whatRuns(request.branch, result));
}

function whatRuns(branch: string, { isLive, wasLive }: Uploaded): string {
  const other = wasLive === undefined ? "no branch" : JSON.stringify(wasLive);
  if (!isLive) return `It is not live: the world still runs ${other}. Add --activate to switch.`;
  return wasLive === branch ? "It replaced the live code." : `It is live now, in place of ${other}.`;
}
