// Builds Grafana's provisioning files from boards.ts, with Grafana's SDK.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { QueryBuilder, RuleBuilder } from "@grafana/grafana-foundation-sdk/alerting";
import { ReduceDataOptionsBuilder, StackingConfigBuilder, StackingMode } from "@grafana/grafana-foundation-sdk/common";
import {
  DashboardBuilder,
  MappingType,
  QueryVariableBuilder,
  VariableRefresh,
} from "@grafana/grafana-foundation-sdk/dashboard";
import { TypeReduceBuilder, TypeThresholdBuilder } from "@grafana/grafana-foundation-sdk/expr";
import { PanelBuilder as Figure } from "@grafana/grafana-foundation-sdk/stat";
import { PanelBuilder as Timeline } from "@grafana/grafana-foundation-sdk/statetimeline";
import { PanelBuilder as Graph } from "@grafana/grafana-foundation-sdk/timeseries";
import { type Alert, ALERTS, type Board, BOARDS, type Panel } from "./boards.ts";
import { DATASOURCE, graphiteQuery } from "./queries.ts";

export const PROVISIONING: string = join(import.meta.dirname, "provisioning");

const STATE_COLOURS = ["green", "yellow", "orange", "red"];
const ALERT_WINDOW_SECONDS = 1800;
const EXPRESSIONS = "__expr__";

function frame({ look, states, rising }: Panel): Figure | Timeline | Graph {
  if (states) {
    const colours = rising ? STATE_COLOURS.toReversed() : STATE_COLOURS;
    const colour = (state: number) => colours[Math.round((state * (colours.length - 1)) / (states.length - 1))];
    const options = Object.fromEntries(states.map((text, state) => [state, { text, color: colour(state) }]));
    return new Timeline()
      .span(12)
      .height(4)
      .mappings([{ type: MappingType.ValueToText, options }]);
  }
  if (look === "figure") {
    // Graphite's newest interval is null until its sample has come.
    const latest = new ReduceDataOptionsBuilder().calcs(["lastNotNull"]);
    return new Figure().span(6).height(4).noValue("no data").reduceOptions(latest);
  }
  const graph = new Graph().span(12).height(8).min(0);
  return look === "stacked"
    ? graph.fillOpacity(40).stacking(new StackingConfigBuilder().mode(StackingMode.Normal))
    : graph;
}

function variable(name: string, query: string): QueryVariableBuilder {
  return new QueryVariableBuilder(name).datasource(DATASOURCE).query(query).refresh(VariableRefresh.OnDashboardLoad);
}

function dashboard({ id, title, perColony, panels }: Board): object {
  const board = new DashboardBuilder(title)
    .uid(`quartermaster-${id}`)
    .refresh("1m")
    .time({ from: "now-24h", to: "now" })
    .withVariable(variable("server", "screeps.*"));
  if (perColony) board.withVariable(variable("room", "screeps.$server.rooms.*"));
  for (const [index, panel] of panels.entries()) {
    const targets = panel.queries.map(({ target }, place) => graphiteQuery(String.fromCharCode(65 + place), target));
    board.withPanel(
      frame(panel)
        .id(index + 1)
        .title(panel.title)
        .datasource(DATASOURCE)
        .targets(targets),
    );
  }
  return board.build();
}

function rule({ id, title, key, when: [kind, limit], remedy, onGap }: Alert): object {
  const series = `screeps.*.${key}`;
  const data = graphiteQuery("A", kind === "rise" ? `nonNegativeDerivative(keepLastValue(${series}))` : series);
  const reduced = new TypeReduceBuilder()
    .expression("A")
    .reducer(kind === "rise" ? "sum" : "last")
    .settings({ mode: "dropNN" });
  const evaluator = { type: kind === "below" ? ("lt" as const) : ("gt" as const), params: [limit] };
  const built = new RuleBuilder(title)
    .uid(`quartermaster-${id}`)
    .annotations({ summary: `${title}. See ${remedy}.` })
    .forDuration("10m")
    .noDataState(onGap ? "Alerting" : "OK")
    .condition("C")
    .queries([
      new QueryBuilder("A")
        .datasourceUid(DATASOURCE.uid)
        .relativeTimeRange({ from: ALERT_WINDOW_SECONDS, to: 0 })
        .model(data),
      new QueryBuilder("B").datasourceUid(EXPRESSIONS).model(reduced),
      new QueryBuilder("C")
        .datasourceUid(EXPRESSIONS)
        .model(new TypeThresholdBuilder().expression("B").conditions([{ evaluator }])),
    ])
    .build();
  // In a provisioning file these belong to the group.
  const { folderUID: _folder, orgID: _organisation, ruleGroup: _group, ...own } = built;
  return own;
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The text of each generated file, by its path under provisioning/. */
export function provisionedFiles(): Map<string, string> {
  const group = { orgId: 1, name: "Quartermaster", folder: "Quartermaster", interval: "1m", rules: ALERTS.map(rule) };
  const files = new Map(BOARDS.map((board) => [`dashboards/${board.id}.json`, json(dashboard(board))]));
  return files.set("alerting/rules.json", json({ apiVersion: 1, groups: [group] }));
}

export default function write(): void {
  for (const [file, text] of provisionedFiles()) writeFileSync(join(PROVISIONING, file), text);
}
