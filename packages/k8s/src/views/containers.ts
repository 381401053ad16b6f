import { hideKubeSecrets } from "@homelab/kube-api";
import { ago, clip, MASK, quote, type Section, some } from "@homelab/mcp-core";
import { containersOf } from "../model/objects.js";
import type { Container, ContainerStatus, PodSpec } from "../model/types.js";
import { describeExit } from "./pods.js";

type Probe = Container["readinessProbe"];
type Volume = NonNullable<PodSpec["volumes"]>[number];

/** A section for each container: how it is doing, and what it is given. */
export function containerSections(real: PodSpec, statuses: ContainerStatus[] = []): Section[] {
  const spec = hideKubeSecrets(real);
  return containersOf(spec).map((container) => {
    const status = statuses.find(({ name }) => name === container.name);
    const { command = [], args = [], resources = {} } = container;
    const ended = status?.lastState?.terminated;
    return {
      title: `${roleOf(container, spec)} ${container.name}`,
      facts: {
        state: status && describeState(status),
        "last run": ended && `${describeExit(ended)}, ${ago(ended.finishedAt ?? "")}${words(ended.message)}`,
        image: container.image,
        command: clip([...command, ...args].join(" "), 300),
        ports: container.ports
          ?.map(({ name, containerPort }) => (name ? `${containerPort} (${name})` : containerPort))
          .join(", "),
        requests: showResources(resources.requests),
        limits: showResources(resources.limits),
        startup: showProbe(container.startupProbe),
        readiness: showProbe(container.readinessProbe),
        liveness: showProbe(container.livenessProbe),
        ...environmentOf(container),
        mounts: container.volumeMounts
          ?.map(
            ({ name, mountPath }) =>
              `${mountPath} from ${showVolume(spec.volumes?.find((volume) => volume.name === name)) ?? name}`,
          )
          .join(", "),
      },
    };
  });
}

export function describeState({ state = {}, ready }: ContainerStatus): string {
  const { running, waiting, terminated } = state;
  if (running) return `running since ${ago(running.startedAt ?? "")}${ready ? "" : ", not ready"}`;
  if (terminated)
    return `ended ${ago(terminated.finishedAt ?? "")}, ${describeExit(terminated)}${words(terminated.message)}`;
  // The message of a crash loop only repeats the pod's name and the back-off.
  return `${waiting?.reason ?? "waiting"}${waiting?.reason === "CrashLoopBackOff" ? "" : words(waiting?.message)}`;
}

function words(message?: string): string {
  return message ? ` ${quote(message, 300)}` : "";
}

function roleOf(container: Container, spec: PodSpec): string {
  if (spec.containers.includes(container)) return "Container";
  return container.restartPolicy === "Always" ? "Sidecar" : "Init container";
}

function showResources(resources: Record<string, string> = {}): string {
  return Object.entries(resources)
    .map((pair) => pair.join(" "))
    .join(", ");
}

function showProbe(probe: Probe): string | undefined {
  if (!probe) return undefined;
  const { httpGet, tcpSocket, grpc, exec } = probe;
  if (httpGet) return `GET :${httpGet.port}${httpGet.path ?? "/"}`;
  if (exec) return clip(`runs ${exec.command?.join(" ")}`, 120);
  return tcpSocket ? `TCP :${tcpSocket.port}` : `gRPC :${grpc?.port}`;
}

function environmentOf({ env = [], envFrom = [] }: Container): Record<string, string> {
  const shown = env.flatMap(({ name, value = "", valueFrom: from }) => {
    if (from?.secretKeyRef) return `${name} from Secret ${from.secretKeyRef.name}/${from.secretKeyRef.key}`;
    if (from?.configMapKeyRef) return `${name} from ConfigMap ${from.configMapKeyRef.name}/${from.configMapKeyRef.key}`;
    if (from) return `${name} from ${from.fieldRef?.fieldPath ?? from.resourceFieldRef?.resource}`;
    return value === MASK ? [] : `${name}=${value}`;
  });
  const imported = envFrom.map(({ secretRef, configMapRef }) =>
    secretRef ? `all of Secret ${secretRef.name}` : `all of ConfigMap ${configMapRef?.name}`,
  );
  const hidden = env.filter(({ value }) => value === MASK).map(({ name }) => name);
  return { env: some([...imported, ...shown], 30), "env, values hidden": some(hidden, 30) };
}

function showVolume(volume?: Volume): string | undefined {
  if (!volume) return undefined;
  if (volume.persistentVolumeClaim) return `claim ${volume.persistentVolumeClaim.claimName}`;
  if (volume.secret) return `Secret ${volume.secret.secretName}`;
  if (volume.configMap) return `ConfigMap ${volume.configMap.name}`;
  if (volume.hostPath) return `host ${volume.hostPath.path}`;
  if (volume.nfs) return `NFS ${volume.nfs.server}:${volume.nfs.path}`;
  return Object.keys(volume).find((key) => key !== "name");
}
