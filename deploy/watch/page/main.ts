import { box } from "../../report/page/dom.ts";
import { alertsSection, whySection } from "./answers.ts";
import { curvesSection } from "./curves.ts";
import { empireSection } from "./empire.ts";
import { headerSection, noticeSection } from "./header.ts";
import { Link } from "./link.ts";
import { logSection } from "./log.ts";
import { roomSection } from "./room.ts";

/** The page from top to bottom. */
const SECTIONS: ((link: Link) => HTMLElement)[] = [
  headerSection,
  noticeSection,
  roomSection,
  empireSection,
  curvesSection,
  whySection,
  (link) => box("columns", alertsSection(link), logSection(link)),
];

const link = new Link();
document.querySelector("main")!.append(...SECTIONS.map((section) => section(link)));
link.start();
