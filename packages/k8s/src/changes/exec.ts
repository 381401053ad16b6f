import { bytes, callOf, findOne, LabError, quote, redact, shownEnvValue } from "@homelab/mcp-core";
import * as z from "zod";
import { pathOf } from "../model/objects.js";
import { containerStatuses, isPodReady } from "../model/pod-status.js";
import type { ContainerStatus, Pod } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import { podsOf } from "../owners.js";
import { nameArgument } from "../tools/shared.js";
import { execute, type Execution, MOST_OUTPUT } from "./exec-stream.js";
import { ROLLING_KINDS } from "./rollout.js";
import { changeTool, exactName, findTarget, labelOf, namespaceOfTarget } from "./shared.js";
import { targetsOf } from "./targets.js";
import { pathTo } from "./write.js";

const VARIABLE = /^((?:export |declare -x )?([A-Z_][A-Z\d_]*)=)(.*)$/gm;

export const exec = changeTool({
  name: "k8s_exec",
  description: "Run one command in a container.",
  keywords: "shell execute inside pod",
  mustBeNamed: true,
  input: {
    name: nameArgument,
    namespace: namespaceOfTarget,
    command: z.array(z.string()).min(1).describe('Program and arguments, such as ["ls","-l"]; no shell reads them'),
    container: z.string().optional().describe("Default the pod's main one"),
    seconds: z.number().int().min(1).max(300).default(30).describe("How long to wait"),
  },
  async plan({ name, namespace, command, container: wanted, seconds }, { client }) {
    if (/^$|\s/.test(command[0] ?? ""))
      throw new LabError("input", "command must start with a program's name alone", { fix: 'Write ["ls","-l"].' });
    const kinds = [...ROLLING_KINDS, "Pod"];
    const object = await findTarget(client, name, { namespace, kinds, what: "workload or pod" });
    const pods = (await podsOf(client, object)).filter(({ metadata }) => !metadata.deletionTimestamp);
    const pod = pods.find(isPodReady) ?? pods.find(({ status }) => status?.phase === "Running") ?? pods[0];
    if (!pod) throw new LabError("not-found", `${labelOf(object)} has no running pod`);
    const container = runningContainer(pod, wanted);
    await maskSecretsOf(client, [pod]);
    const line = command.map((word) => (/^[\w./:=,@%+-]+$/.test(word) ? word : JSON.stringify(word))).join(" ");
    return {
      summary: `Run in ${pathOf(pod)} (${container}): ${line}`,
      risk: "disruptive",
      targets: await targetsOf(client, [pod], { keepsRunning: true }),
      preview: [{ title: "Command, whose effect cannot be previewed", quoted: [line] }],
      fingerprint: [pod.metadata.uid, container],
      subject: { pod, container, command, seconds },
      check: callOf("k8s_logs", { name: exactName(pod) }),
    };
  },
  async apply({ pod, ...run }, { client }) {
    await maskSecretsOf(client, [pod]);
    const { output, ending } = await execute(client, await pathTo(client, pod), run);
    // What `env` prints follows the rule for any environment.
    const shown = redact(output).replace(VARIABLE, (_, lead, name, value) => lead + shownEnvValue(name, value));
    return {
      summary: `${pathOf(pod)}: ${describeEnding(ending, run.seconds)}${"exitCode" in ending && !shown.trim() ? ", no output" : ""}.`,
      sections: [{ title: "Output", quoted: shown.trim() ? shown.trimEnd().split("\n") : [] }],
      failed: !("exitCode" in ending) || ending.exitCode !== 0,
      undo: false,
    };
  },
});

function runningContainer(pod: Pod, wanted?: string): string {
  const main = pod.metadata.annotations?.["kubectl.kubernetes.io/default-container"] ?? pod.spec?.containers[0]?.name;
  const statuses = containerStatuses(pod);
  const naming = { what: `container in ${pathOf(pod)}`, names: ({ name }: ContainerStatus) => [name] };
  const status = statuses.length > 0 ? findOne(wanted ?? main ?? "", statuses, naming) : undefined;
  if (status?.state?.running) return status.name;
  throw new LabError("input", `Container ${status?.name ?? main} of ${pathOf(pod)} is not running`, {
    fix: `${callOf("k8s_diagnose", { name: pathOf(pod) })} says why.`,
  });
}

function describeEnding(ending: Execution["ending"], seconds: number): string {
  if ("exitCode" in ending) return `exit ${ending.exitCode}`;
  // The runtime's own reason comes last, after several layers of wrapping.
  if ("failure" in ending) return `it did not run: ${quote(ending.failure.replace(/^.*(?=exec: ")/s, ""), 300)}`;
  const limit = ending.cutBy === "time" ? `${seconds}s` : `${bytes(MOST_OUTPUT)} of output`;
  return `stopped reading after ${limit}; the command may still be running`;
}
