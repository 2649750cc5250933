import { gunzipSync, strFromU8, strToU8 } from "fflate";
import type { Report } from "../data.ts";
import { consoleSection } from "./sections/console.ts";
import { controlsSection } from "./sections/controls.ts";
import { curvesSection } from "./sections/curves.ts";
import { empireSection } from "./sections/empire.ts";
import { governorSection } from "./sections/governor.ts";
import { replaySection } from "./sections/replay.ts";
import { summarySection } from "./sections/summary.ts";
import { View } from "./view.ts";

/** The page from top to bottom. */
const SECTIONS: ((view: View) => HTMLElement)[] = [
  summarySection,
  controlsSection,
  replaySection,
  curvesSection,
  empireSection,
  governorSection,
  consoleSection,
];

// Unpacked synchronously, so that a screenshot taken on load shows the finished page.
const packed = strToU8(atob(document.getElementById("report")!.textContent), true);
const report: Report = JSON.parse(strFromU8(gunzipSync(packed)));

document.title = report.title;
const view = new View(report);
document.querySelector("main")!.append(...SECTIONS.map((section) => section(view)));
