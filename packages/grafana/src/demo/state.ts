/** Answers a path and query string as the system behind a data source would. */
export type Backend = (path: string, init?: RequestInit) => Response | Promise<Response>;

export interface StoredSource {
  uid: string;
  name: string;
  type: string;
  url: string;
  isDefault?: boolean;
  jsonData?: object;
  /** Without one, the plugin runs in the browser only. A text is why the system cannot be reached. */
  backend?: Backend | string;
}

export interface StoredDashboard {
  uid: string;
  title: string;
  folderTitle?: string;
  tags?: string[];
  /** The classic JSON model, or a v2 resource. */
  body: object;
}

export interface StoredAnnotation {
  id: number;
  time: number;
  timeEnd: number;
  text: string;
  tags: string[];
  login?: string;
  dashboardUID?: string;
  alertId?: number;
  prevState?: string;
  newState?: string;
}

export interface GrafanaState {
  token: string;
  sources: StoredSource[];
  dashboards: StoredDashboard[];
  libraryPanels: Record<string, object>;
  annotations: StoredAnnotation[];
  ruleGroups: object[];
  /** What Grafana's own Alertmanager holds. */
  notified: object[];
}
