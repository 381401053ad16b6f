import { cached, type Cached, findOne, groupBy, isLabError, LabError } from "@homelab/mcp-core";
import pLimit from "p-limit";
import { ArgoApi } from "./api/api.js";
import type { Application, Named } from "./api/schemas.js";
import type { AppStore } from "./api/store.js";
import type { App } from "./apps/app.js";
import { maskHelmSecrets } from "./apps/helm.js";

/** Beyond this many, and this share of all apps, one request for every app is cheaper than one for each. */
const MOST_READ_SINGLY = 25;
const SHARE_READ_SINGLY = 0.2;
const READS_AT_ONCE = 8;

export class ArgoClient {
  /** Facets that run together share one request; nothing is kept after it. */
  private readonly outlines: Cached<Application[]>;
  private appCount = 0;

  constructor(
    readonly store: AppStore,
    closing: AbortSignal,
  ) {
    this.outlines = cached(closing, 0, () => store.outlines());
  }

  /** Absent when Applications are read from the cluster. */
  get optionalApi(): ArgoApi | undefined {
    return this.store instanceof ArgoApi ? this.store : undefined;
  }

  get api(): ArgoApi {
    if (this.optionalApi) return this.optionalApi;
    throw new LabError("settings", "This needs Argo CD's API; a kubeconfig only lists and describes apps", {
      fix: "Set ARGOCD_URL, with ARGOCD_TOKEN or with ARGOCD_USERNAME and ARGOCD_PASSWORD.",
    });
  }

  /** Names are looked up in the list, because Argo CD answers 403 for an app that does not exist. */
  async findApp(name: string): Promise<App> {
    const found = findOne(name, labelled(await this.store.names()), {
      what: "Argo CD app",
      names: (app) => [name.includes("/") ? qualifiedName(app) : app.metadata.name],
      label: (app) => app.label,
    });
    return prepared(await this.store.get(found), found.label);
  }

  async reread(app: App): Promise<App> {
    return prepared(await this.store.get(app), app.label);
  }

  /** Every app in outline, by name. */
  async apps(): Promise<App[]> {
    const outlines = await this.outlines();
    this.appCount = outlines.length;
    return labelled(outlines).sort((a, b) => a.label.localeCompare(b.label));
  }

  /** The same apps, with the wanted ones in full. One that has been deleted meanwhile stays in outline. */
  async withDetail(apps: App[], isWanted: (app: App) => boolean): Promise<App[]> {
    const wanted = new Set(apps.filter(isWanted));
    const isMany = wanted.size > Math.max(MOST_READ_SINGLY, this.appCount * SHARE_READ_SINGLY);
    const read = isMany ? await this.store.all() : await this.readEach([...wanted]);
    const whole = new Map(read.map((app) => [qualifiedName(app), app]));
    return Promise.all(
      apps.map((app) => (wanted.has(app) ? prepared(whole.get(qualifiedName(app)) ?? app, app.label) : app)),
    );
  }

  private readEach(apps: App[]): Promise<Application[]> {
    const read = (app: App): Promise<Application> =>
      this.store.get(app).catch((error: unknown) => {
        if (isLabError(error, "denied", "not-found")) return app;
        throw error;
      });
    return pLimit(READS_AT_ONCE).map(apps, read);
  }
}

async function prepared(app: Application, label: string): Promise<App> {
  await maskHelmSecrets(app);
  return { ...app, label };
}

function qualifiedName({ metadata }: Named): string {
  return `${metadata.namespace}/${metadata.name}`;
}

function labelled<T extends Named>(apps: T[]): (T & { label: string })[] {
  const namesakes = groupBy(apps, (app) => app.metadata.name);
  return apps.map((app) => {
    const isUnique = namesakes.get(app.metadata.name)?.length === 1;
    return { ...app, label: isUnique ? app.metadata.name : qualifiedName(app) };
  });
}
