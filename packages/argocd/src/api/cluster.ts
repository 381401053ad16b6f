import type { KubeConnection } from "@homelab/kube-api";
import { isLabError, LabError, urlPath } from "@homelab/mcp-core";
import { application, type Application, listOf, type Named } from "./schemas.js";
import type { AppStore } from "./store.js";

const API = "/apis/argoproj.io/v1alpha1";

/** Applications as Kubernetes holds them. It needs no Argo CD account. */
export class ClusterApps implements AppStore {
  readonly where: string;
  gap?: string;

  constructor(private readonly kube: KubeConnection) {
    this.where = `context ${kube.context}`;
  }

  names(): Promise<Named[]> {
    return this.all();
  }

  outlines(): Promise<Application[]> {
    return this.all();
  }

  async all(): Promise<Application[]> {
    try {
      const apps = await this.list("/applications");
      this.gap = undefined;
      return apps;
    } catch (error) {
      if (isLabError(error, "not-found")) {
        throw new LabError("settings", `Argo CD is not installed in ${this.where}`, {
          fix: "Set ARGOCD_CONTEXT to its cluster, or ARGOCD_URL to its address.",
        });
      }
      if (!isLabError(error) || error.status !== 403) throw error;
      // A Role grants one namespace only.
      const namespace = this.kube.namespace === "default" ? "argocd" : this.kube.namespace;
      this.gap = `apps outside namespace ${namespace}, which this kubeconfig may not list`;
      return this.list(urlPath`/namespaces/${namespace}/applications`);
    }
  }

  get({ metadata: { namespace, name } }: Named): Promise<Application> {
    return this.kube.http.json(API + urlPath`/namespaces/${namespace}/applications/${name}`, { schema: application });
  }

  private list(path: string): Promise<Application[]> {
    return this.kube.http.json(API + path, { schema: listOf(application) });
  }
}
