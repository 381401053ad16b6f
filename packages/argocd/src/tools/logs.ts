import {
  callOf,
  findAll,
  isLabError,
  LabError,
  logArguments,
  type LogSource,
  maskEnvSecrets,
  readLogs,
  some,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { ArgoApi } from "../api/api.js";
import type { TreeNode } from "../api/schemas.js";
import { type App, describeCall } from "../apps/app.js";
import { isUnhealthy } from "../apps/resources.js";
import { appName, readTool } from "./define.js";

const MOST_PODS = 5;

const containers = z
  .array(
    z.object({
      name: z.string(),
      env: z.array(z.object({ name: z.string(), value: z.string().optional() })).default([]),
    }),
  )
  .default([]);
const statuses = z.array(z.object({ name: z.string(), ready: z.boolean(), restartCount: z.number() })).default([]);
const podSchema = z.object({
  spec: z.object({ containers, initContainers: containers }),
  status: z.object({ containerStatuses: statuses, initContainerStatuses: statuses }).prefault({}),
});

interface Container {
  pod: TreeNode;
  name: string;
  isFinishedInit: boolean;
  hasRestarted: boolean;
}

export const logs = readTool({
  name: "argocd_logs",
  description: "Logs of an app's pods, with errors first and repeats folded.",
  keywords: "gitops output crash container",
  input: {
    name: appName,
    pod: z.string().optional().describe("A pod's name, or its start"),
    container: z.string().optional(),
    previous: z.boolean().optional().describe("From before the last restart"),
    ...logArguments,
  },
  async run({ name, pod, container, previous, ...query }, { client }) {
    const { api } = client;
    const app = await client.findApp(name);
    const all = (await api.tree(app)).filter(({ kind, group }) => kind === "Pod" && !group);
    if (all.length === 0) return { summary: `${app.label} has no pods.`, next: [describeCall(app)] };
    const pods = pod ? findAll(pod, all, { what: `pod in ${app.label}`, names: (node) => [node.name] }) : all;
    pods.sort((a, b) => Number(isUnhealthy(b)) - Number(isUnhealthy(a)) || a.name.localeCompare(b.name));

    // Argo CD needs the container's name whenever a pod has several.
    const found = (await Promise.all(pods.slice(0, MOST_PODS).map((node) => containersOf(api, app, node)))).flat();
    const named = container
      ? findAll(container, found, { what: `container in ${app.label}`, names: (one) => [one.name] })
      : found.filter((one) => !one.isFinishedInit);
    const chosen = named.filter((one) => !previous || one.hasRestarted);
    if (chosen.length === 0) return { summary: `No container of ${app.label} has ${previous ? "restarted" : "logs"}.` };

    const sources = chosen.map((one) => logSource(api, app, one, previous));
    const subject = sources.length === 1 ? `${app.label} (${sources[0]?.label})` : app.label;
    const answer = await readLogs(subject, sources, query).catch(explainDenial);
    const unread = pods.slice(MOST_PODS).map((node) => node.name);
    const isCrashing = !previous && chosen.some((one) => one.hasRestarted && isUnhealthy(one.pod));
    return {
      ...answer,
      sections: [{ facts: { "pods not read": some(unread) } }, ...(answer.sections ?? [])],
      next: isCrashing ? [callOf("argocd_logs", { name: app.label, pod, container, previous: true })] : undefined,
    };
  },
});

async function containersOf(api: ArgoApi, app: App, pod: TreeNode): Promise<Container[]> {
  const manifest = await api.pod(app, pod).catch((error: unknown) => {
    // The tree is cached, and may list a pod that has gone.
    if (!isLabError(error, "not-found")) throw error;
  });
  if (!manifest) return [];
  const { spec, status } = podSchema.parse(manifest);
  return [...spec.initContainers, ...spec.containers].map(({ name, env }) => {
    maskEnvSecrets(env.map((variable) => [variable.name, variable.value]));
    const asInit = status.initContainerStatuses.find((one) => one.name === name);
    const state = asInit ?? status.containerStatuses.find((one) => one.name === name);
    return { pod, name, isFinishedInit: asInit?.ready === true, hasRestarted: Boolean(state?.restartCount) };
  });
}

function logSource(api: ArgoApi, app: App, { pod, name }: Container, previous: boolean | undefined): LogSource {
  return {
    label: pod.name.startsWith(name) ? pod.name : `${pod.name}/${name}`,
    read: ({ since, tail }) =>
      api.logs(app, {
        namespace: pod.namespace,
        podName: pod.name,
        container: name,
        tailLines: tail,
        sinceSeconds: since && Math.max(1, Math.ceil((Date.now() - since.getTime()) / 1000)),
        previous,
      }),
  };
}

function explainDenial(error: unknown): never {
  if (!isLabError(error) || error.status !== 403) throw error;
  throw new LabError("denied", error.message, { fix: 'Since Argo CD 3.0 the account needs "logs, get" as well.' });
}
