// Defining a plugin
export { discoveredPrefixOf } from "./lab/discovered.js";
export type { Check, CheckContext, Checkup, MissingPrivilege } from "./plugin/check.js";
export type {
  Backup,
  ChangeEvent,
  Entity,
  Facets,
  Finding,
  Health,
  Identity,
  Link,
  LogOrigin,
  NamedAddress,
  SshHost,
  Timeline,
} from "./plugin/facets.js";
export type { Listeners, ProblemReport, ReportedProblem, WaitingApproval } from "./plugin/listeners.js";
export type { ApprovedSteps, LabView, Step, StepResult } from "./plugin/steps.js";
export { FULL, NEARLY_FULL } from "./plugin/thresholds.js";
export {
  type ConnectContext,
  definePlugin,
  type Demo,
  type DemoContext,
  type Environment,
  type Plugin,
  type Prompt,
  type Resource,
} from "./plugin/plugin.js";
export {
  type ApplyContext,
  type NothingToDo,
  type Outcome,
  type Plan,
  type Risk,
  RISKS,
  type Target,
  type Tool,
  type ToolContext,
  type ToolHelpers,
  toolsFor,
} from "./plugin/tool.js";
export { httpSettings, type HttpSettings, pathSetting, secretSetting, urlPath } from "./upstream/settings.js";

// Reading arguments
export { type Arguments, coerceArguments, validateArguments } from "./input/arguments.js";
export { didYouMean, findAll, findOne, type Naming, nearest, notFound } from "./input/names.js";
export { durationArgument, parseDuration, timeArgument } from "./input/time.js";

// Talking to an upstream
export { cached, type Cached } from "./cached.js";
export { explain, isLabError, LabError, messageOf } from "./errors.js";
export { currentScope, inBackground, progress, withDeadline } from "./scope.js";
export { versionAt } from "./setup/version.js";
export { KEEP_ALIVE } from "./upstream/agent.js";
export type { Http, HttpOptions, HttpRequest, HttpResponse, Query } from "./upstream/http.js";
export { isLoopback } from "./upstream/loopback.js";
export type { ProgramOptions, ProgramResult, RunProgram } from "./upstream/program.js";
export { waitUntil } from "./wait.js";

// Answering
export { type Answer, callOf, list, type Row, type Section } from "./answer/answer.js";
export { diffFields } from "./answer/diff.js";
export { age, ago, bytes, clip, count, duration, number, percent, quote, some } from "./answer/format.js";
export { describeSeries, type Point } from "./answer/series.js";
export { chartArgument, type Plot } from "./chart/plot.js";
export { groupBy, isRecord, mapValues, sum } from "./collections.js";
export { visibleLines } from "./logs/filter.js";
export { causeIn, levelOf } from "./logs/level.js";
export { type LogLine, splitLines, timestampedLines } from "./logs/lines.js";
export { type LogAnswer, logArguments, type LogQuery, type LogSource, readLogs } from "./logs/read.js";

// Keeping secrets
export { maskSecrets, redact } from "./scope.js";
export { hideSecrets, maskEnvSecrets, shownEnvValue } from "./secrets/data.js";
export { isSecretName, MASK } from "./secrets/shapes.js";

// Running a server
export { runCli } from "./cli/main.js";
export { serveOverHttp } from "./http/lazy.js";
export type { HttpService } from "./http/serve.js";
export type { Reply } from "./lab/call.js";
export { createHomelab, type Homelab } from "./lab/homelab.js";
export type { LabOptions } from "./lab/open.js";
