import { minutesAgo } from "@homelab/mcp-core/demo";
import type { KubeObject } from "../api/schemas.js";
import { commitOf, type DemoApp, type DemoSpec, type Release, revisedAs, timestamp } from "./model.js";

export const REPOSITORY = "https://canary-git-token@git.example.com/homelab/apps.git";
export const IN_CLUSTER = "https://kubernetes.default.svc";

export function object(apiVersion: string, kind: string, path: string, fields: object = {}): KubeObject {
  const [name, namespace] = path.split("/").reverse();
  return { apiVersion, kind, metadata: { name, namespace }, ...fields };
}

export function deployment(path: string, image: string, env: Record<string, string> = {}): KubeObject {
  const variables = Object.entries({ TZ: "UTC", ...env }).map(([name, value]) => ({ name, value }));
  const containers = [{ name: path.split("/")[1], image, env: variables }];
  return object("apps/v1", "Deployment", path, { spec: { replicas: 1, template: { spec: { containers } } } });
}

export function service(path: string, port: number): KubeObject {
  return object("v1", "Service", path, { spec: { ports: [{ name: "http", port }] } });
}

export function claim(path: string): KubeObject {
  return object("v1", "PersistentVolumeClaim", path, { spec: { resources: { requests: { storage: "5Gi" } } } });
}

export function release(message: string, objects: KubeObject[], more: Partial<Release> = {}): Release {
  return { revisions: [commitOf(message)], message, objects, ...more };
}

export interface AppStory extends Partial<Omit<DemoSpec, "destination">> {
  releases: Release[];
  /** Minutes since each release was deployed. Later releases are still only in Git. */
  deployed: number[];
  appNamespace?: string;
}

/** An app that deploys to the namespace in `path`, such as `home/nextcloud`. */
export function demoApp(path: string, { releases, deployed, appNamespace = "argocd", ...rest }: AppStory): DemoApp {
  const [namespace = "", name = ""] = path.split("/");
  const source = rest.sources ? undefined : { repoURL: REPOSITORY, path: `apps/${name}`, targetRevision: "main" };
  const spec = { project: "default", destination: { server: IN_CLUSTER, namespace }, source, ...rest };
  const initiatedBy = spec.syncPolicy?.automated ? { automated: true } : { username: "admin" };
  const current = releases[deployed.length - 1] as Release;
  const deployedAt = timestamp(minutesAgo(deployed.at(-1) ?? 0));
  const revised = revisedAs(spec, current);
  return {
    metadata: { name, namespace: appNamespace, uid: commitOf(`${appNamespace}/${name}`) },
    spec,
    releases,
    compared: releases.at(-1) as Release,
    deployed: current,
    live: structuredClone(current.objects),
    history: deployed.map((minutes, id) => ({
      id,
      deployedAt: timestamp(minutesAgo(minutes)),
      initiatedBy,
      ...structuredClone({ source: spec.source, sources: spec.sources }),
      ...revisedAs(spec, releases[id] as Release),
    })),
    conditions: [],
    reconciledAt: timestamp(minutesAgo(1)),
    healthSince: deployedAt,
    operationState: {
      phase: "Succeeded",
      message: "successfully synced (all tasks run)",
      startedAt: deployedAt,
      finishedAt: deployedAt,
      operation: { sync: revised, initiatedBy },
      syncResult: revised,
    },
  };
}
