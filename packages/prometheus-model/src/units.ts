import { ago, bytes, duration, number, percent } from "@homelab/mcp-core";
import type { Expression } from "./promql.js";

export type Format = (value: number) => string;

const FORMATS = {
  bytes,
  "bytes/s": (value) => `${bytes(value)}/s`,
  seconds: (value) =>
    Math.abs(value) < 120 ? `${number(value)}s` : `${value < 0 ? "-" : ""}${duration(value * 1000)}`,
  time: (value) => (value > 1e8 ? ago(value * 1000) : number(value)),
  "/s": (value) => `${number(value)}/s`,
  ratio: (value) => percent(value),
  percent: (value) => `${number(value)}%`,
  celsius: (value) => `${number(value)}°C`,
  watts: (value) => `${number(value)}W`,
  volts: (value) => `${number(value)}V`,
  hertz: (value) => `${number(value / 1e6)}MHz`,
  events: number,
} satisfies Record<string, Format>;

type Unit = keyof typeof FORMATS;

const UNITS_BY_NAME: [RegExp, Unit][] = [
  [/_(?:count|bucket)$/, "events"],
  [/(?:_timestamp|_(?:boot|start|node)_time|^node_time)_seconds$/, "time"],
  [/_bytes(?:_total|_sum)?$/, "bytes"],
  [/_seconds(?:_total|_sum)?$/, "seconds"],
  [/_ratio$/, "ratio"],
  [/_percent$/, "percent"],
  [/_celsius$/, "celsius"],
  [/_watts$/, "watts"],
  [/_volts$/, "volts"],
  [/_hertz$/, "hertz"],
  [/_total$/, "events"],
];

const KEEPS_UNIT =
  /^(?:(?:sum|avg|min|max|last|quantile|stddev)(?:_over_time)?|topk|bottomk|abs|ceil|floor|round|sort(?:_desc)?|clamp(?:_min|_max)?|label_(?:replace|join)|predict_linear)$/;
const DIFFERENCES = /^(?:increase|i?delta)$/;
const RATES = /^(?:i?rate|deriv)$/;
const FILTERS = /^(?:[<>]=?|[=!]=|and|unless)$/;

/** Shows values in the unit that the metric's name tells, if the expression keeps it; else as plain numbers. */
export function formatFor(expression: Expression | undefined): Format {
  const unit = expression && unitOf(expression);
  return (value) => (unit && Number.isFinite(value) ? FORMATS[unit](value) : number(value));
}

export function formatForName(metric: string): Format {
  return formatFor({ kind: "selector", matchers: [{ name: "__name__", operator: "=", value: metric }] });
}

function unitOf(expression: Expression): Unit | undefined {
  switch (expression.kind) {
    case "selector": {
      const metric = expression.matchers.find(({ name, operator }) => name === "__name__" && operator === "=");
      // A recording rule's name ends in the operations applied, which may have changed the unit.
      if (!metric || metric.value.includes(":")) return undefined;
      return UNITS_BY_NAME.find(([pattern]) => pattern.test(metric.value))?.[1];
    }
    case "range":
    case "offset":
      return unitOf(expression.args[0]);
    case "call":
    case "aggregate":
      return unitOfCall(expression.name, expression.args);
    case "binary":
      return expression.isBool ? undefined : unitOfOperation(expression.operator, expression.args);
    default:
      return undefined;
  }
}

function unitOfCall(name: string, args: Expression[]): Unit | undefined {
  if (name === "time" || name === "timestamp") return "time";
  const operand = args.find(({ kind }) => kind !== "number");
  const unit = operand && unitOf(operand);
  if (KEEPS_UNIT.test(name)) return unit;
  if (DIFFERENCES.test(name)) return unit === "time" ? "seconds" : unit;
  if (!RATES.test(name)) return undefined;
  if (unit === "bytes") return "bytes/s";
  return unit === "events" ? "/s" : undefined;
}

function unitOfOperation(operator: string, [left, right]: [Expression, Expression]): Unit | undefined {
  const [leftUnit, rightUnit] = [unitOf(left), unitOf(right)];
  if (FILTERS.test(operator)) return left.kind === "number" ? rightUnit : leftUnit;
  if (leftUnit !== rightUnit || !["+", "-", "or"].includes(operator)) return undefined;
  return leftUnit === "time" && operator === "-" ? "seconds" : leftUnit;
}
