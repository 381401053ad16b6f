export { chartVariablesOf, hideChartValues } from "./chart-values.js";
export { connectKube, type KubeConnection } from "./connect.js";
export { detectKubeconfig, kubeSettings, type KubeSettings } from "./discover.js";
export { hideKubeSecrets, LAST_APPLIED } from "./secrets.js";
