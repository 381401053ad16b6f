import { age, type Answer, explain, list, type Row, type Section } from "@homelab/mcp-core";
import * as z from "zod";
import { type Kind, pluralOf } from "../api/kinds.js";
import { type Cluster, isForbidden } from "../client.js";
import { createdAt, pathOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import { hasView, viewOf } from "../views/kinds.js";
import { serverColumns } from "../views/server-columns.js";
import { eventList } from "./events.js";
import { nodeList } from "./nodes.js";
import { podList } from "./pods.js";
import {
  describeScope,
  filterOf,
  namespaceArgument,
  namespaceIn,
  readTool,
  type Scope,
  selectorArgument,
} from "./shared.js";

const EVERYTHING = ["deploy", "sts", "ds", "cronjob", "job", "pod", "svc", "ingress", "pvc"];

export const listKind = readTool({
  name: "k8s_list",
  description: "Kubernetes objects of any kind, custom resources included, problems first.",
  keywords:
    "get namespaces deployments services ingresses pvc volumes secrets configmaps cronjobs crd everything running jobs statefulsets daemonsets claims certificates helm releases",
  input: {
    kind: z.string().describe("As kubectl takes it: deploy, svc, certificates.cert-manager.io, a,b or all"),
    namespace: namespaceArgument,
    selector: selectorArgument,
  },
  async run({ kind, namespace, selector }, { client }) {
    const scope = { namespace: await namespaceIn(client, namespace), selector };
    const spellings = kind.toLowerCase() === "all" ? EVERYTHING : kind.split(",");
    const kinds = await Promise.all(spellings.map((spelling) => client.kindOf(spelling)));
    return kinds.length === 1 ? listOne(client, kinds[0] as Kind, scope) : listSeveral(client, kinds, scope);
  },
});

async function listOne(client: Cluster, kind: Kind, asked: Scope): Promise<Answer> {
  const scope = kind.isNamespaced ? asked : { selector: asked.selector };
  if (kind.apiVersion === "v1" && kind.kind === "Pod") return podList(client, scope);
  if (kind.apiVersion === "v1" && kind.kind === "Node") return nodeList(client, scope);
  if (kind.kind === "Event") return eventList(client, { namespace: scope.namespace });

  const objects = await client.list(kind, filterOf(scope));
  const what = pluralOf(kind.kind) + describeScope(client, kind.kind, scope);
  const [sample] = objects;
  if (!sample) {
    await client.checkNamespace(scope.namespace);
    return { summary: `No ${what}.` };
  }
  const [view, columns] = await Promise.all([
    viewOf(client, sample, scope.namespace),
    hasView(sample) ? undefined : serverColumns(client, kind, scope.namespace ?? client.limitedTo(kind.kind)),
  ]);
  const toRow = (object: KubeObject): Row => ({
    name: scope.namespace ? object.metadata.name : pathOf(object),
    ...view(object).row,
    ...columns?.get(pathOf(object)),
    age: createdAt(object) ? age(createdAt(object)) : undefined,
  });
  const isSpread = kind.isNamespaced && !scope.namespace;
  return list(what, objects, toRow, {
    isProblem: (object) => view(object).isProblem ?? false,
    group: isSpread ? { by: "namespace", of: ({ metadata }) => metadata.namespace ?? "" } : undefined,
    few: 60,
  });
}

async function listSeveral(client: Cluster, kinds: Kind[], scope: Scope): Promise<Answer> {
  const answers = await Promise.all(
    kinds.map((kind) =>
      listOne(client, kind, scope).catch((error: unknown): Answer => {
        if (!isForbidden(error)) throw error;
        return { summary: `Not checked: ${kind.plural}. ${explain(error)}` };
      }),
    ),
  );
  const absent = kinds.filter((_, index) => answers[index]?.summary.startsWith("No ")).map(({ plural }) => plural);
  const present = answers.filter(({ summary }) => !summary.startsWith("No "));
  const longer = present.filter(({ more }) => more);
  const headed = (summary: string, sections: Section[] = []): Section[] => [{ lines: [summary] }, ...sections];
  return {
    summary: `${kinds.length} kinds${describeScope(client, "Pod", scope)}${absent.length > 0 ? `; no ${absent.join(", ")}` : ""}.`,
    sections: present.flatMap(({ summary, sections }) => headed(summary, sections)),
    more:
      longer.length === 0
        ? undefined
        : {
            what: "the rest by name",
            sections: () => longer.flatMap(({ summary, more }) => headed(summary, more?.sections())),
          },
  };
}
