/** A data source as a dashboard names it. `uid` may also be a name, or hold a variable. */
export interface SourceRef {
  uid?: string;
  type?: string;
}

export interface PanelQuery {
  refId: string;
  source: SourceRef;
  /** It is run only for the sake of an expression that refers to it. */
  isHidden: boolean;
  /** The fields that the data source's plugin reads, such as `expr` or `rawSql`. */
  model: Record<string, unknown>;
}

export interface Panel {
  id: number;
  title: string;
  type: string;
  queries: PanelQuery[];
  unit?: string;
  minInterval?: string;
  /** Replaces the dashboard's time range, such as "24h". */
  timeFrom?: string;
  /** Moves the range back, such as by "7d". */
  timeShift?: string;
  hasTransformations?: boolean;
  /** A library panel is only this reference until it is loaded. */
  libraryUid?: string;
}

export interface Variable {
  name: string;
  /** query, custom, constant, textbox, interval, datasource or adhoc. */
  type: string;
  /** What was selected when the dashboard was saved. Provisioned dashboards often have nothing. */
  current: string[];
  options: string[];
  query: string;
  source: SourceRef;
  regex?: string;
  includeAll?: boolean;
  /** It can hold several values, so Grafana writes even one as a regular expression. */
  isMulti: boolean;
  allValue?: string;
}

/** What the three layouts in which Grafana stores a dashboard have in common. */
export interface Dashboard {
  uid: string;
  title: string;
  from: string;
  variables: Variable[];
  panels: Panel[];
}

export const ALL = "$__all";

const TEXT_FIELDS = ["expr", "rawSql", "query", "expression", "target", "queryText"];

/** The query as its author wrote it, if it is text and not a builder's form. */
export function textOf({ model }: PanelQuery): string | undefined {
  return TEXT_FIELDS.map((field) => model[field]).find(
    (text): text is string => typeof text === "string" && text !== "",
  );
}
