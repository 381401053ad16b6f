import { didYouMean, explain, parseDuration } from "@homelab/mcp-core";
import { checkDefault, STAMP } from "./parameters.js";
import { placeholdersIn } from "./placeholders.js";
import type { Mistake, Parameter, Runbook, RunbookStep } from "./schema.js";

const KEYS_OF_KIND = {
  call: ["with", "ifConfigured", "after", "undoes", "risk"],
  check: ["with", "ifConfigured", "contains", "lacks", "within"],
  wait: [],
};
const KINDS = ["call", "check", "wait"] as const;
/** n8n adds the first five to every call, so they are dropped. */
const RESERVED = ["action", "tool", "sessionId", "chatInput", "toolCallId", "instance", STAMP];

/** What the schema cannot say: how the parts of a runbook must fit each other, and the tools. */
export function mistakesIn(runbook: Runbook, tools?: Map<string, string[]>): Mistake[] {
  const names = Object.keys(runbook.parameters);
  const inParameters = Object.entries(runbook.parameters).flatMap(([name, parameter], index) =>
    under(
      ["parameters", name],
      [...parameterMistakes(name, parameter), ...unknownPlaceholders(parameter.default, names.slice(0, index))],
    ),
  );
  const all = [...runbook.steps, ...runbook.cleanup];
  const inSteps = all.flatMap((step, index) => {
    const isCleanup = index >= runbook.steps.length;
    return under(isCleanup ? ["cleanup", index - runbook.steps.length] : ["steps", index], [
      ...shapeMistakes(step, isCleanup),
      ...referenceMistakes(step, all.slice(0, index)),
      ...unknownPlaceholders(step, names),
      ...(tools ? toolMistakes(step, tools) : []),
    ]);
  });
  return [...inParameters, ...inSteps];
}

function under(place: PropertyKey[], mistakes: Iterable<Mistake>): Mistake[] {
  return [...mistakes].map(({ path, message }) => ({ path: [...place, ...path], message }));
}

function* parameterMistakes(name: string, parameter: Parameter): Generator<Mistake> {
  if (RESERVED.includes(name)) yield { path: [], message: `a parameter cannot be named ${name}` };
  else if ((parameter.choices || parameter.pattern) && parameter.type !== "string")
    yield { path: ["type"], message: "choices and pattern are for strings" };
  else {
    try {
      checkDefault(name, parameter);
    } catch (error) {
      yield { path: [error instanceof SyntaxError ? "pattern" : "default"], message: explain(error) };
    }
  }
}

function* shapeMistakes(step: RunbookStep, isCleanup: boolean): Generator<Mistake> {
  const [kind, second] = KINDS.filter((key) => key in step);
  if (!kind || second) {
    yield { path: second ? [second] : [], message: "a step has exactly one of call, check and wait" };
    return;
  }
  const allowed = ["id", kind, ...KEYS_OF_KIND[kind], ...(isCleanup ? ["when"] : [])];
  for (const key of Object.keys(step).filter((written) => !allowed.includes(written)))
    yield {
      path: [key],
      message: `${key} is not for ${key === "when" ? "steps, only for cleanup" : `a ${kind} step`}`,
    };
  if (step.risk && !step.after && !step.undoes)
    yield { path: ["risk"], message: "risk is for a step with after or undoes; any other's comes from its preview" };
  for (const key of ["wait", "within"] as const) {
    const value = step[key];
    if (value && placeholdersIn(value).length === 0 && parseDuration(value) === undefined)
      yield { path: [key], message: `${key}: ${value} is not a duration; write 30s, 5m or 1h` };
  }
}

function* referenceMistakes(step: RunbookStep, earlier: RunbookStep[]): Generator<Mistake> {
  if (earlier.some(({ id }) => id === step.id)) yield { path: ["id"], message: `two steps have the id ${step.id}` };
  if (step.after && step.undoes) yield { path: ["after"], message: "undoes already means after, so leave one out" };
  const calls = earlier.filter(({ call }) => call).map(({ id }) => id);
  for (const key of ["after", "undoes"] as const) {
    const id = step[key];
    if (id && !calls.includes(id))
      yield { path: [key], message: `${key}: no earlier call has the id ${id}.${didYouMean(id, calls)}` };
  }
}

function unknownPlaceholders(value: unknown, parameters: string[]): Mistake[] {
  const known = [...parameters, STAMP];
  return placeholdersIn(value)
    .filter(({ name }) => !known.includes(name))
    .map(({ name, path }) => {
      const hint = /^[\w-]+$/.test(name)
        ? didYouMean(name, known)
        : " Nothing is evaluated; write \\{{ to keep braces.";
      return { path, message: `{{ ${name} }} is no parameter.${hint}` };
    });
}

/** A tool that no plugin here has may be another server's, or one that a gateway discovers. */
function* toolMistakes(step: RunbookStep, tools: Map<string, string[]>): Generator<Mistake> {
  const key = step.call ? "call" : "check";
  const tool = step[key];
  if (!tool) return;
  const names = tools.get(tool);
  const suggestion = names ? "" : didYouMean(tool, [...tools.keys()]);
  if (suggestion) yield { path: [key], message: `no tool is named ${tool}.${suggestion}` };
  if (!names) return;
  for (const name of Object.keys(step.with ?? {}).filter((given) => ![...names, "instance"].includes(given))) {
    const hint = didYouMean(name, names) || ` It takes ${names.join(", ") || "none"}.`;
    yield { path: ["with", name], message: `${tool} has no argument ${name}.${hint}` };
  }
}
