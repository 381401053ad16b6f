import type { Application, Named } from "./schemas.js";

/** Where Applications are read from: Argo CD's API, or the cluster that holds them. */
export interface AppStore {
  where: string;
  /** Why the last listing may lack apps. */
  gap?: string;
  names(): Promise<Named[]>;
  /** Every app, perhaps without its conditions, history, revisions and messages. */
  outlines(): Promise<Application[]>;
  all(): Promise<Application[]>;
  get(app: Named): Promise<Application>;
}
