export { type Alert, alertFindings, alertName, alertText, isHeartbeat, isNoise } from "./alerts.js";
export { aboutOf, type Address, addressOf, subjectOf } from "./identity.js";
export { commonLabels, formatLabels, type Labels, labelsWithout, shownLabel } from "./labels.js";
export { type Expression, type Matcher, parsePromql, type Selector, selectorsIn, selectorText } from "./promql.js";
export {
  type InstantSeries,
  isEmpty,
  pointsOf,
  type QueryResult,
  type RangeSeries,
  resultAnswer,
  type ResultOptions,
  type Span,
  spanOf,
  stepFor,
} from "./results.js";
export { type Format, formatFor } from "./units.js";
export { type LabelUse, refuseProbes } from "./probes.js";
