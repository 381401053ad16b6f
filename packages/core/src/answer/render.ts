import type { Redactor } from "../secrets/redactor.js";
import type { Cell, Row, Section } from "./answer.js";
import { printable } from "./format.js";

/** One line of an answer, redacted only if a page comes to show it. */
export interface Line {
  text(): string;
  /** Quoted lines are shown as they are, without names for their addresses. */
  isQuoted?: boolean;
  /** Repeated at the top of a page that starts at this line. */
  header?: Line;
}

/** Longer lines of ours are cut; longer quoted lines are wrapped, so that paging loses nothing. */
const LONGEST_LINE = 2000;

export function renderLine(text: string, redactor: Redactor): Line {
  return { text: once(() => oneLine(text, redactor)) };
}

/** A page that holds an address is filled twice. */
function once(render: () => string): () => string {
  let text: string | undefined;
  return () => (text ??= render());
}

export function renderSection(section: Section, redactor: Redactor): Line[] {
  const body = renderBody(section, redactor);
  const title = "quoted" in section ? `${section.title ?? "Text"} (quoted data)` : section.title;
  return title && body.length > 0 ? [renderLine(`${title}:`, redactor), ...body] : body;
}

function renderBody(section: Section, redactor: Redactor): Line[] {
  if ("rows" in section) return renderRows(section.rows, redactor);
  if ("quoted" in section) return renderQuoted(section.quoted, redactor);
  if ("lines" in section) return section.lines.map((line) => renderLine(line, redactor));
  return Object.entries(section.facts)
    .filter(([, value]) => isPresent(value))
    .map(([name, value]) => renderLine(`${name}: ${show(value)}`, redactor));
}

function renderRows(rows: Row[], redactor: Redactor): Line[] {
  const [first] = rows;
  if (!first) return [];
  const names = new Set<string>();
  for (const row of rows) for (const name in row) names.add(name);
  const filled = [...names].filter((name) => rows.some((row) => isPresent(row[name])));
  // A value that every row shares is said once.
  const shared = filled.slice(1).filter((name) => rows.length > 2 && rows.every((row) => row[name] === first[name]));
  const columns = filled.filter((name) => !shared.includes(name));
  const note = shared.map((name) => `${name}: ${show(first[name])}`).join(", ");
  const header = renderLine(columns.join(" | ") + (note && ` (in every row, ${note})`), redactor);
  const toLine = (row: Row): Line => ({
    header,
    text: once(() => cut(columns.map((name) => oneLine(show(row[name]), redactor) || "-").join(" | "))),
  });
  return [header, ...rows.map(toLine)];
}

function renderQuoted(texts: string[], redactor: Redactor): Line[] {
  // Redacted as a whole, since a key spans lines.
  const text = redactor.redact(printable(texts.join("\n"))).trimEnd();
  if (text === "") return [];
  return text
    .split("\n")
    .flatMap((line) => line.match(new RegExp(`.{1,${LONGEST_LINE}}`, "g")) ?? [""])
    .map((line) => ({ text: () => `> ${line}`, isQuoted: true }));
}

/** Line breaks go, so that an upstream's text cannot pose as a line of ours. */
function oneLine(text: string, redactor: Redactor): string {
  return cut(
    redactor
      .redact(printable(text))
      .split("\n")
      .map((part, index) => (index ? part.trim() : part))
      .join(" "),
  );
}

function cut(line: string): string {
  return line.length > LONGEST_LINE
    ? `${line.slice(0, LONGEST_LINE)}… (${line.length - LONGEST_LINE} characters cut)`
    : line;
}

function isPresent(cell: Cell): boolean {
  return cell != null && cell !== "";
}

function show(cell: Cell): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return String(cell ?? "");
}
