import {
  type ConnectContext,
  type HttpRequest,
  type HttpSettings,
  LabError,
  type LogLine,
  type Query,
  splitLines,
  urlPath,
} from "@homelab/mcp-core";
import * as z from "zod";
import { tidy } from "../apps/messages.js";
import * as schemas from "./schemas.js";
import type { Application, Named, ResourceKey } from "./schemas.js";
import { authorize, type Authorized } from "./session.js";
import type { AppStore } from "./store.js";

// A whole Application repeats its Helm values in every history entry. The list's `fields` projection, which
// Argo CD's own web page uses, leaves those out, but cannot give conditions or the operation's message.
const NAME_FIELDS = ["metadata.name", "metadata.namespace"];
const OUTLINE_FIELDS = [
  ...NAME_FIELDS,
  "metadata.deletionTimestamp",
  "spec",
  "status.sync.status",
  "status.health",
  "status.resources",
  "status.summary",
  "status.operationState.phase",
  "status.operationState.startedAt",
  "status.operationState.finishedAt",
];

export interface SyncRequest {
  prune: boolean;
  resources?: ResourceKey[];
  revision?: string;
  revisions?: string[];
  sourcePositions?: number[];
}

/** Argo CD's REST API. */
export class ArgoApi implements AppStore {
  readonly where: string;
  readonly send: Authorized;

  constructor(settings: HttpSettings, context: ConnectContext) {
    const { url, send } = authorize(settings, context);
    this.where = url;
    this.send = send;
  }

  names(): Promise<Named[]> {
    return this.list("applications", schemas.named, projection(NAME_FIELDS));
  }

  outlines(): Promise<Application[]> {
    return this.list("applications", schemas.application, projection(OUTLINE_FIELDS));
  }

  all(): Promise<Application[]> {
    return this.list("applications", schemas.application);
  }

  get(app: Named): Promise<Application> {
    return this.read(app, "", schemas.application);
  }

  projects(): Promise<schemas.Project[]> {
    return this.list("projects", schemas.project);
  }

  clusters(): Promise<schemas.Cluster[]> {
    return this.list("clusters", schemas.cluster);
  }

  applicationSets(): Promise<schemas.ApplicationSet[]> {
    return this.list("applicationsets", schemas.applicationSet);
  }

  managedResources(app: Named): Promise<schemas.ManagedResource[]> {
    return this.read(app, "/managed-resources", schemas.listOf(schemas.managedResource));
  }

  async tree(app: Named): Promise<schemas.TreeNode[]> {
    return (await this.read(app, "/resource-tree", schemas.tree)).nodes;
  }

  async pod(app: Named, { name, namespace }: ResourceKey): Promise<schemas.KubeObject | undefined> {
    const query = { resourceName: name, namespace, kind: "Pod", version: "v1" };
    return (await this.read(app, "/resource", schemas.liveResource, query)).manifest;
  }

  /** What the app's present sources give at other revisions. */
  async manifests(app: Named, revisions: Query): Promise<schemas.KubeObject[]> {
    const { manifests } = await this.read(app, "/manifests", schemas.manifests, revisions);
    return manifests.filter((manifest) => manifest !== undefined);
  }

  commit(app: Named, revision: string, source: { sourceIndex?: number; versionId?: number }): Promise<schemas.Commit> {
    return this.read(app, urlPath`/revisions/${revision}/metadata`, schemas.commit, source);
  }

  async canSync(app: Named): Promise<boolean> {
    return (await this.read(app, "/syncwindows", schemas.syncWindows)).canSync === true;
  }

  async *logs(app: Named, query: Query): AsyncGenerator<LogLine[]> {
    const request = { query: { ...query, appNamespace: app.metadata.namespace } };
    const { body } = await this.send((http) => http.stream(`${pathOf(app)}/logs`, request));
    // Each line is JSON, which cannot be read once it is cut.
    for await (const lines of splitLines(body, Infinity)) yield lines.filter(Boolean).flatMap(parseLogEntry);
  }

  /** Answers once the app has been compared with its sources again. */
  refresh(app: Named, isHard = false): Promise<Application> {
    return this.read(app, "", schemas.application, { refresh: isHard ? "hard" : "normal" });
  }

  sync(app: Named, request: SyncRequest): Promise<Application> {
    return this.write(app, "POST", "/sync", request);
  }

  rollBack(app: Named, id: number): Promise<Application> {
    return this.write(app, "POST", "/rollback", { id });
  }

  patch(app: Named, patch: unknown): Promise<Application> {
    return this.write(app, "PATCH", "", { patch: JSON.stringify(patch), patchType: "merge" });
  }

  async terminate(app: Named): Promise<void> {
    await this.json(`${pathOf(app)}/operation`, z.unknown(), {
      method: "DELETE",
      query: { appNamespace: app.metadata.namespace },
      // Without this, even a request with no body gets 415.
      headers: { "content-type": "application/json" },
    });
  }

  private list<T>(plural: string, item: z.ZodType<T>, query?: Query): Promise<T[]> {
    return this.json(`/api/v1/${plural}`, schemas.listOf(item), { query });
  }

  private read<T>(app: Named, below: string, schema: z.ZodType<T>, query: Query = {}): Promise<T> {
    return this.json(pathOf(app) + below, schema, { query: { ...query, appNamespace: app.metadata.namespace } });
  }

  private write(app: Named, method: "POST" | "PATCH", below: string, body: object): Promise<Application> {
    const json = { ...body, appNamespace: app.metadata.namespace };
    return this.json(pathOf(app) + below, schemas.application, { method, json });
  }

  private json<T>(path: string, schema: z.ZodType<T>, request: HttpRequest): Promise<T> {
    return this.send((http) => http.json(path, { ...request, schema }));
  }
}

function pathOf(app: Named): string {
  return urlPath`/api/v1/applications/${app.metadata.name}`;
}

function projection(fields: string[]): Query {
  return { fields: fields.map((field) => `items.${field}`).join(",") };
}

function parseLogEntry(line: string): LogLine[] {
  const { result, error } = schemas.logEntry.parse(JSON.parse(line));
  if (!result) throw new LabError("upstream", `Argo CD could not read the logs: ${tidy(error?.message)}`);
  if (result.last) return [];
  // Kubernetes' refusal arrives as a line that belongs to no pod.
  if (!result.podName) throw new LabError("upstream", `Argo CD could not read the logs: ${tidy(result.content)}`);
  return [{ text: result.content ?? "", time: Date.parse(result.timeStampStr ?? result.timeStamp ?? "") || undefined }];
}
