import { type Command, Option } from "commander";
import { integer } from "../cli/options.ts";
import { checkOutput } from "../cli/output.ts";
import { connect, type ServerOptions, withShardOptions } from "../live/options.ts";

interface RecordOptions extends ServerOptions {
  ticks?: number;
  last?: boolean;
  lastFault?: boolean;
  out?: string;
}

export function register(program: Command): void {
  withShardOptions(program.command("record").description("record ticks of the live bot, for 'qm replay'"))
    .option("--ticks <count>", "restart the bot and record this many ticks (default: 100)", integer(1, 5000))
    .addOption(new Option("--last", "only fetch what debug.record() recorded last").conflicts("ticks"))
    .addOption(
      new Option("--last-fault", "only fetch the latest failure that the bot recorded unasked").conflicts([
        "ticks",
        "last",
      ]),
    )
    .option("--out <file>", "the recording (default: recording-TICK.qmr or fault-TICK.qmr)")
    .action(async (options: RecordOptions) => {
      checkOutput(options.out ?? "recording.qmr");
      const { DEFAULT_TICKS, record } = await import("../replay/live.ts");
      const what = options.lastFault ? "fault" : options.last ? "ordered" : (options.ticks ?? DEFAULT_TICKS);
      const connection = await connect(options, typeof what === "number");
      console.log(await record(connection, { what, path: (name) => options.out ?? name, tell: console.error }));
    });
}
