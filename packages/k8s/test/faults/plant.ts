import { execFileSync } from "node:child_process";
import { FAULTS, GROUNDWORK, HEALTHY } from "./catalogue.js";
import { claim, clusterObject, inDays, LABEL, type Manifest, mounting, NAMESPACE, REAL_NODE } from "./objects.js";

export function kubectl(command: string, input?: string): string {
  if (!process.env.LAB_STATE) throw new Error("Run this inside the lab: lab/lab run ...");
  return execFileSync("kubectl", command.split(" "), { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export function apply(items: Manifest[]): void {
  kubectl("apply -f -", JSON.stringify({ apiVersion: "v1", kind: "List", items }));
}

export function plant(): void {
  apply(GROUNDWORK);
  kubectl(`wait --for=condition=Established crd -l ${LABEL}`);
  kubectl(`-n ${NAMESPACE} wait --for=create serviceaccount/default`);
  apply([...HEALTHY, ...FAULTS.flatMap(({ objects }) => objects)]);
  kubectl(`-n ${NAMESPACE} rollout status deployment/rollout --timeout=120s`);
  kubectl(`-n ${NAMESPACE} set image deployment/rollout app=localhost:5000/app:2`);
  kubectl(`-n ${NAMESPACE} delete pod terminating --wait=false`);
  const status = { lastScheduleTime: inDays(-800.5), lastSuccessfulTime: inDays(-800.4) };
  kubectl(`-n ${NAMESPACE} patch cronjob late --subresource=status --type=merge -p ${JSON.stringify({ status })}`);
  mountFullVolume();
}

/** The one small filesystem to be had in the lab is a pod's tmpfs, so that is offered as a local volume. */
function mountFullVolume(): void {
  kubectl(`-n ${NAMESPACE} wait --for=condition=Ready pod/filler --timeout=120s`);
  const uid = kubectl(`-n ${NAMESPACE} get pod filler -o jsonpath={.metadata.uid}`);
  const matchExpressions = Object.entries(REAL_NODE).map(([key, value]) => ({ key, operator: "In", values: [value] }));
  const spec = {
    storageClassName: "faults-local",
    accessModes: ["ReadWriteOnce"],
    capacity: { storage: "1Gi" },
    local: { path: `${process.env.LAB_STATE}/kubelet/pods/${uid}/volumes/kubernetes.io~empty-dir/data` },
    nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions }] } },
  };
  apply([
    clusterObject("v1", "PersistentVolume", "faults-full", { spec }),
    claim("full", "faults-local", { volumeName: "faults-full" }),
  ]);
  kubectl(`-n ${NAMESPACE} wait --for=jsonpath={.status.phase}=Bound pvc/full --timeout=60s`);
  apply([mounting("hoarder", { persistentVolumeClaim: { claimName: "full" } })]);
}

export function clear(): void {
  if (kubectl(`-n ${NAMESPACE} get pod terminating --ignore-not-found`))
    kubectl(`-n ${NAMESPACE} patch pod terminating --type=merge -p {"metadata":{"finalizers":null}}`);
  kubectl(`-n ${NAMESPACE} delete deployments,statefulsets,daemonsets,cronjobs,jobs --all --wait=false`);
  kubectl(`-n ${NAMESPACE} delete pods --all --force --wait=false`);
  const kinds = "validatingwebhookconfigurations,nodes,storageclasses,pv,ingressclasses,crd,namespaces";
  kubectl(`delete ${kinds} -l ${LABEL} --timeout=180s`);
}
