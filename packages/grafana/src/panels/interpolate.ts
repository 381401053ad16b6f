export interface Selected {
  values: string[];
  isMulti?: boolean;
  /** A custom "all" value or a macro, which goes into a query as it is. */
  isVerbatim?: boolean;
  /** The caller's own text, and not one of a menu's options. */
  isTyped?: boolean;
}

export type Scope = Map<string, Selected>;
type Format = (values: string[]) => string;

/** `$name`, `[[name:format]]` and `${name:format}`. */
const REFERENCE = /\$(\w+)|\[\[(\w+)(?::(\w+))?\]\]|\$\{(\w+)(?::([^}]+))?\}/g;

const escapeRegex = (value: string): string => value.replace(/[\\^$*+?.()|[\]{}]/g, "\\$&");
const escapeString = (value: string): string => value.replace(/[\\"]/g, "\\$&");
const either: Format = (values) => (values.length === 1 ? values.join("") : `(${values.join("|")})`);
const commas: Format = (values) => values.join(",");
const regex: Format = (values) => either(values.map((value) => escapeRegex(value).replaceAll("/", "\\/")));
const sqlString: Format = (values) => commas(values.map((value) => `'${value.replaceAll("'", "''")}'`));
const glob: Format = (values) => (values.length === 1 ? values.join("") : `{${commas(values)}}`);

const FORMATS: Record<string, Format> = {
  csv: commas,
  raw: commas,
  value: commas,
  glob,
  regex,
  sqlstring: sqlString,
  pipe: (values) => values.join("|"),
  text: (values) => values.join(" + "),
  json: (values) => JSON.stringify(values.length === 1 ? values[0] : values),
  singlequote: (values) => commas(values.map((value) => `'${value.replaceAll("'", "\\'")}'`)),
  doublequote: (values) => commas(values.map((value) => `"${escapeString(value)}"`)),
  percentencode: (values) => encodeURIComponent(glob(values)),
  date: (values) => new Date(Number(values[0])).toJSON(),
  "date:iso": (values) => new Date(Number(values[0])).toJSON(),
  "date:seconds": (values) => String(Math.floor(Number(values[0]) / 1000)),
};

/** Replaces variables as Grafana's browser code does for a data source of this type. Unknown ones, such as `$1`, stay. */
export function interpolate(text: string, scope: Scope, sourceType = ""): string {
  return text.replace(
    REFERENCE,
    (whole, plain?: string, old?: string, oldFormat?: string, braced?: string, format?: string) => {
      const selected = scope.get(plain ?? old ?? braced ?? "");
      if (!selected) return whole;
      const name = format ?? oldFormat ?? "";
      const asked = Object.hasOwn(FORMATS, name) ? FORMATS[name] : undefined;
      if (selected.isVerbatim && !name.startsWith("date")) return commas(selected.values);
      return (asked ?? defaultFormat(sourceType, selected))(selected.values);
    },
  );
}

export function namesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].map(([, plain, old, , braced]) => plain ?? old ?? braced ?? "");
}

function defaultFormat(sourceType: string, { isMulti }: Selected): Format {
  if (/prometheus|loki|victoria/.test(sourceType)) {
    return (values) => escapeString(either(isMulti ? values.map(escapeRegex) : values));
  }
  if (/sql|postgres/.test(sourceType)) return isMulti ? sqlString : (values) => commas(values).replaceAll("'", "''");
  return sourceType === "influxdb" && isMulti ? regex : glob;
}
