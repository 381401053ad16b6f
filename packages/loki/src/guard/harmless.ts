// Loki may count by itself, over any amount of lines, as long as no secret can alter the result.
import { lineFiltersOf } from "../engine/filters.js";
import { PARSERS } from "../engine/pipeline.js";
import { child, find, first, type Node, stagesOf } from "../engine/syntax.js";
import { APP_LABELS, GROUP_LABELS, MACHINE_LABELS } from "../logs/streams.js";

const COMMON_FIELDS = [
  "__error__ level lvl severity severity_text detected_level logger component stream",
  "status status_code method request_method duration latency request_time bytes size",
  // Traefik's access log.
  "DownstreamStatus OriginStatus RequestMethod RequestHost RouterName ServiceName Duration",
].flatMap((names) => names.split(" "));
const FIELDS = new Set([...APP_LABELS, ...MACHINE_LABELS, ...GROUP_LABELS, ...COMMON_FIELDS]);
const SEVERITY =
  /^(?:level=)?(?:err|error|warn|warning|fatal|panic|critical|exception|fail|failed|timeout|denied|refused|info|debug)$/i;

/** Whether a metric query looks at nothing of a line but words of severity and well-known fields. */
export function isHarmless(node: Node, areFieldsDropped = false): boolean {
  if (node.name === "LabelReplaceExpr" || node.name === "LogExpr") return false;
  if (node.name === "LogRangeExpr") {
    const stages = stagesOf(node);
    const hasFields = stages.some(({ name }) => PARSERS.includes(name));
    const unwraps = find(node, "UnwrapExpr");
    return stages.every(isHarmlessStage) && unwraps.every(namesOnlyFields) && (areFieldsDropped || !hasFields);
  }
  // Whatever else works on the series could tell those with one value of a field from those with another.
  const isTransparent = node.name === "MetricExpr" || node.name === "RangeAggregationExpr";
  return node.children.every((part) => isHarmless(part, dropsFields(node) || (isTransparent && areFieldsDropped)));
}

function dropsFields(node: Node): boolean {
  const grouping = child(node, "Grouping");
  if (node.name === "VectorAggregationExpr" && /topk|bottomk|sort/i.test(first(node).text)) return false;
  if (!grouping) return node.name === "VectorAggregationExpr";
  return first(grouping).name === "By" && namesOnlyFields(grouping);
}

function isHarmlessStage(stage: Node): boolean {
  if (stage.name === "LineFilters")
    return lineFiltersOf(stage).every(({ patterns }) => patterns?.every(isOnlySeverities));
  if (/^(?:Drop|Keep)LabelsExpr$/.test(stage.name)) return find(stage, "Matcher").length === 0;
  if (stage.name === "LabelFilter") return namesOnlyFields(stage);
  return /^(?:json|logfmt|decolorize)$/.test(stage.text);
}

function isOnlySeverities(pattern: string): boolean {
  // Grafana's query builder starts every query with an empty filter.
  if (pattern === "") return true;
  const alternatives = pattern.replace(/^\(\?i\)/, "").replace(/^\((?:\?:)?(.*)\)$/, "$1");
  return alternatives.split("|").every((word) => SEVERITY.test(word));
}

function namesOnlyFields(node: Node): boolean {
  return find(node, "Identifier").every(({ text }) => FIELDS.has(text));
}
