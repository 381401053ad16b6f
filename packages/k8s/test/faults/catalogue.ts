import {
  claim,
  clusterObject,
  condition,
  definition,
  deployment,
  IMAGE,
  inDays,
  ingress,
  jobSpec,
  type Manifest,
  mounting,
  NAMESPACE,
  node,
  object,
  podSpec,
  REAL_NODE,
  service,
  sh,
  workload,
} from "./objects.js";

export interface Fault {
  subject: string;
  /** What its one finding must say. */
  says: RegExp;
  objects: Manifest[];
}

const fault = (subject: string, says: RegExp, ...objects: Manifest[]): Fault => ({
  subject: /\/|\(Node\)|\(APIService\)/.test(subject) ? subject : `${NAMESPACE}/${subject}`,
  says,
  objects,
});
const web = { command: ["httpd", "-f", "-p", "80"], ports: [{ name: "http", containerPort: 80 }] };
const helper = (name: string, script: string, rest = {}) => ({ name, image: IMAGE, ...sh(script), ...rest });
const fromEnv = (valueFrom: Manifest) => ({ env: [{ name: "SETTING", valueFrom }] });
const cronJob = (name: string, schedule: string, script: string, rest = {}) =>
  object("batch/v1", "CronJob", name, { spec: { schedule, jobTemplate: { spec: jobSpec(sh(script)) }, ...rest } });
const autoscaler = (name: string, target: string, kind = "Deployment") =>
  object("autoscaling/v2", "HorizontalPodAutoscaler", name, {
    spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: "apps/v1", kind, name: target } },
  });
const certificate = (name: string, status: Manifest) =>
  object("cert-manager.io/v1", "Certificate", name, {
    spec: { secretName: `${name}-tls`, dnsNames: [`${name}.lab.example`], issuerRef: { name: "letsencrypt" } },
    status,
  });
const longhornVolume = (name: string, status: Manifest) =>
  object("longhorn.io/v1beta2", "Volume", name, { spec: { size: "1073741824", numberOfReplicas: 3 }, status });
const veleroBackup = (name: string, schedule: string, status: Manifest) =>
  object("velero.io/v1", "Backup", name, {
    metadata: { labels: { "velero.io/schedule-name": schedule } },
    spec: { includedNamespaces: [NAMESPACE] },
    status,
  });
const veleroSchedule = (name: string) =>
  object("velero.io/v1", "Schedule", name, {
    spec: { schedule: "0 3 * * *", template: { includedNamespaces: [NAMESPACE] } },
    status: { phase: "Enabled", lastBackup: inDays(0) },
  });
const httpRoute = (name: string, backend: string, status?: Manifest) =>
  object("gateway.networking.k8s.io/v1", "HTTPRoute", name, {
    spec: { hostnames: [`${name}.lab.example`], rules: [{ backendRefs: [{ name: backend, port: 80 }] }] },
    status,
  });
const ingressRoute = (name: string, backend: Manifest, rest = {}) =>
  object("traefik.io/v1alpha1", "IngressRoute", name, {
    spec: { routes: [{ match: `Host(\`${name}.lab.example\`)`, services: [backend], ...rest }] },
  });
const withMiddleware = (name: string, middlewares: string) => ({
  ...ingress(name, "web"),
  metadata: {
    name,
    namespace: NAMESPACE,
    annotations: { "traefik.ingress.kubernetes.io/router.middlewares": middlewares },
  },
});
const namespace = (name: string, labels = {}) => clusterObject("v1", "Namespace", name, { metadata: { labels } });

/** What must exist before the faults do. */
export const GROUNDWORK: Manifest[] = [
  namespace(NAMESPACE),
  namespace("faults-quota"),
  namespace("faults-webhook"),
  namespace("faults-security", { "pod-security.kubernetes.io/enforce": "baseline" }),
  definition("cert-manager.io", "v1", "Certificate"),
  definition("longhorn.io", "v1beta2", "Volume"),
  definition("velero.io", "v1", "Backup"),
  definition("velero.io", "v1", "Schedule"),
  definition("velero.io", "v1", "BackupStorageLocation"),
  definition("gateway.networking.k8s.io", "v1", "HTTPRoute"),
  definition("traefik.io", "v1alpha1", "IngressRoute"),
  definition("traefik.io", "v1alpha1", "Middleware"),
  definition("helm.toolkit.fluxcd.io", "v2", "HelmRelease"),
  object("v1", "ResourceQuota", "faults-quota/small", { spec: { hard: { "requests.memory": "64Mi" } } }),
  object("v1", "ConfigMap", "settings", { data: { log_level: "info" } }),
  object("v1", "Secret", "database", { stringData: { password: "canary-from-secret-4c1d" } }),
  clusterObject("storage.k8s.io/v1", "StorageClass", "faults-nfs", { provisioner: "lab.example/nfs" }),
  clusterObject("storage.k8s.io/v1", "StorageClass", "faults-lazy", {
    provisioner: "lab.example/local",
    volumeBindingMode: "WaitForFirstConsumer",
  }),
  clusterObject("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "faults-policy", {
    webhooks: [
      {
        name: "policy.lab.example",
        admissionReviewVersions: ["v1"],
        sideEffects: "None",
        timeoutSeconds: 1,
        clientConfig: { service: { namespace: "faults-webhook", name: "policy" } },
        namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "faults-webhook" } },
        rules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
      },
    ],
  }),
];

export const FAULTS: Fault[] = [
  // Containers
  fault(
    "crash",
    /crash loop x\d+, exit 2: ".*no such table: users/,
    deployment(
      "crash",
      sh('echo "Error: no such table: users"; echo "    at open (db.js:3)"; echo bye; exit 2'),
      {},
      { replicas: 2 },
    ),
    service("crash", "crash"),
    ingress("crash", "crash"),
  ),
  fault(
    "slow-crash",
    /crash loop x\d+, exit 1: ".*lost the lease/,
    deployment("slow-crash", sh('echo started; sleep 12; echo "fatal: lost the lease"; exit 1')),
  ),
  fault(
    "leaky",
    /crash loop.*rejected \S+ and \S+"/,
    deployment("leaky", {
      ...sh('echo "error: login rejected $DB_PASSWORD and $SETTING"; exit 1'),
      env: [
        { name: "DB_PASSWORD", value: "canary-from-env-77ab" },
        ...fromEnv({ secretKeyRef: { name: "database", key: "password" } }).env,
      ],
    }),
  ),
  fault("quitter", /exit 0.*Usage: serve/, deployment("quitter", sh("echo 'Usage: serve [options]'"))),
  fault(
    "init",
    /init container migrate.*exit 3.*relation accounts does not exist/,
    deployment(
      "init",
      {},
      { initContainers: [helper("migrate", "echo 'ERROR: relation accounts does not exist'; exit 3")] },
    ),
  ),
  fault(
    "waiting",
    /init container wait-db: still running.*no database yet/,
    deployment(
      "waiting",
      {},
      { initContainers: [helper("wait-db", "until false; do echo no database yet; sleep 5; done")] },
    ),
  ),
  fault(
    "probe-name",
    /probe port web is not a port name/,
    deployment("probe-name", { ...web, readinessProbe: { tcpSocket: { port: "web" } } }),
  ),
  fault(
    "sidecar",
    /container vpn.*cannot open \/dev\/net\/tun/,
    deployment("sidecar", {}, { containers: [helper("vpn", "echo 'cannot open /dev/net/tun'; exit 1")] }),
  ),
  fault(
    "native-sidecar",
    /sidecar proxy.*invalid upstream/,
    deployment(
      "native-sidecar",
      {},
      { initContainers: [helper("proxy", "echo 'invalid upstream'; exit 1", { restartPolicy: "Always" })] },
    ),
  ),
  fault(
    "oom",
    /OOM-killed.*limit 20Mi/,
    deployment("oom", { ...sh("sleep 1; exec tail /dev/zero"), resources: { limits: { memory: "20Mi" } } }),
  ),
  fault("no-command", /command .*serve-it.* not found/, deployment("no-command", { command: ["serve-it"] })),
  fault("pull", /cannot pull localhost:5000\/app:9.*refused/, deployment("pull", { image: "localhost:5000/app:9" })),
  fault(
    "never-pull",
    /localhost\/absent:1.*Never/,
    deployment("never-pull", { image: "localhost/absent:1", imagePullPolicy: "Never" }),
  ),
  fault("bad-image", /invalid image name.*App::1/, deployment("bad-image", { image: "localhost/App::1" })),
  fault(
    "liveness",
    /liveness probe.*\/healthz.*404/,
    deployment("liveness", {
      ...web,
      livenessProbe: { httpGet: { path: "/healthz", port: 80 }, periodSeconds: 3, failureThreshold: 2 },
    }),
  ),
  fault(
    "startup",
    /startup probe.*port 81 refused/,
    deployment("startup", { ...web, startupProbe: { tcpSocket: { port: 81 }, periodSeconds: 3, failureThreshold: 2 } }),
  ),
  fault(
    "unready",
    /not ready.*database is warming up/,
    deployment("unready", { readinessProbe: { exec: sh("echo database is warming up; exit 1") } }),
  ),
  fault("root", /runAsNonRoot.*root/, deployment("root", { securityContext: { runAsNonRoot: true } })),
  fault(
    "hook",
    /postStart hook/,
    deployment("hook", { lifecycle: { postStart: { exec: sh("echo no licence; exit 1") } } }),
  ),
  fault(
    "sysctl",
    /SysctlForbidden.*net.core.somaxconn/,
    object("v1", "Pod", "sysctl", {
      spec: podSpec({}, { securityContext: { sysctls: [{ name: "net.core.somaxconn", value: "1024" }] } }),
    }),
  ),
  fault(
    "evicted",
    /evicted.*1Mi/,
    object("v1", "Pod", "evicted", {
      spec: podSpec(
        {
          ...sh("head -c 3000000 /dev/zero >/data/big; exec sleep 9999"),
          volumeMounts: [{ name: "data", mountPath: "/data" }],
        },
        { volumes: [{ name: "data", emptyDir: { sizeLimit: "1Mi" } }] },
      ),
    }),
  ),
  fault(
    "terminating",
    /stuck terminating.*lab.example\/hold/,
    object("v1", "Pod", "terminating", { metadata: { finalizers: ["lab.example/hold"] }, spec: podSpec() }),
  ),

  // Configuration
  fault(
    "no-secret",
    /Secret api-keys.* not exist/,
    deployment("no-secret", { envFrom: [{ secretRef: { name: "api-keys" } }] }),
  ),
  fault("no-map", /ConfigMap nginx-conf.* not exist/, mounting("no-map", { configMap: { name: "nginx-conf" } })),
  fault(
    "no-secret-volume",
    /Secret certs.* not exist/,
    mounting("no-secret-volume", { secret: { secretName: "certs" } }),
  ),
  fault(
    "no-key",
    /ConfigMap settings has no key loglevel/,
    deployment("no-key", fromEnv({ configMapKeyRef: { name: "settings", key: "loglevel" } })),
  ),
  fault(
    "no-account",
    /ServiceAccount robot.* not exist/,
    deployment("no-account", {}, { serviceAccountName: "robot" }),
  ),

  // Scheduling and admission
  fault("memory", /pending.*900Gi memory/, deployment("memory", { resources: { requests: { memory: "900Gi" } } })),
  fault("gpu", /pending.*nvidia.com\/gpu/, deployment("gpu", { resources: { limits: { "nvidia.com/gpu": 1 } } })),
  fault("selector", /pending.*disk=nvme/, deployment("selector", {}, { nodeSelector: { disk: "nvme" } })),
  fault(
    "affinity",
    /pending.*zone in \(attic\)/,
    deployment(
      "affinity",
      {},
      {
        affinity: {
          nodeAffinity: {
            requiredDuringSchedulingIgnoredDuringExecution: {
              nodeSelectorTerms: [{ matchExpressions: [{ key: "zone", operator: "In", values: ["attic"] }] }],
            },
          },
        },
      },
    ),
  ),
  fault(
    "apart",
    /pending.*anti-affinity/,
    deployment(
      "apart",
      {},
      {
        affinity: {
          podAntiAffinity: {
            requiredDuringSchedulingIgnoredDuringExecution: [
              { topologyKey: "kubernetes.io/hostname", labelSelector: { matchLabels: { app: "apart" } } },
            ],
          },
        },
      },
      { replicas: 2 },
    ),
  ),
  fault("taint", /pending.*taint lab\/no-kubelet/, deployment("taint", {}, { nodeSelector: { role: "voter" } })),
  fault(
    "gated",
    /pending.*lab.example\/approval/,
    deployment("gated", {}, { schedulingGates: [{ name: "lab.example/approval" }] }),
  ),
  fault(
    "faults-quota/quota",
    /quota small.*128Mi.*64Mi/,
    deployment("faults-quota/quota", { resources: { requests: { memory: "128Mi" } } }),
  ),
  fault(
    "faults-security/privileged",
    /Pod Security baseline.*privileged/,
    deployment("faults-security/privileged", { securityContext: { privileged: true } }),
  ),
  fault("faults-webhook/hooked", /webhook policy.lab.example.*not found/, deployment("faults-webhook/hooked")),
  fault("priority", /PriorityClass.*urgent/, deployment("priority", {}, { priorityClassName: "urgent" })),

  // Workloads
  fault("rollout", /rollout stuck.*old version.*localhost:5000\/app:2/, deployment("rollout")),
  fault(
    "database",
    /crash loop.*data directory has wrong ownership/,
    workload(
      "StatefulSet",
      "database",
      sh("echo 'FATAL: data directory has wrong ownership'; exit 1"),
      {},
      { replicas: 3 },
    ),
  ),
  fault(
    "set-account",
    /ServiceAccount keeper/,
    workload("StatefulSet", "set-account", {}, { serviceAccountName: "keeper" }),
  ),
  fault(
    "agent",
    /cannot pull localhost:5000\/agent:1/,
    workload("DaemonSet", "agent", { image: "localhost:5000/agent:1" }, { nodeSelector: REAL_NODE }),
  ),
  fault(
    "import (Job)",
    /failed.*exit 4.*checksum mismatch/,
    object("batch/v1", "Job", "import", { spec: jobSpec(sh("echo 'checksum mismatch'; exit 4")) }),
  ),
  fault(
    "overdue (Job)",
    /deadline of 5s/,
    object("batch/v1", "Job", "overdue", { spec: jobSpec({}, { activeDeadlineSeconds: 5 }) }),
  ),
  fault(
    "db-backup (CronJob)",
    /never succeeded.*bucket not found/,
    cronJob("db-backup", "* * * * *", "echo 'error: bucket not found'; exit 1"),
  ),
  fault(
    "late (CronJob)",
    /missed its schedule.*last started 800d ago/,
    cronJob("late", "0 3 1 7 *", "true", { startingDeadlineSeconds: 10 }),
  ),
  fault("no-target (HPA)", /Deployment gone.* not exist/, autoscaler("no-target", "gone")),
  fault("wrong-kind (HPA)", /cannot scale.*Deploymnet/, autoscaler("wrong-kind", "probed", "Deploymnet")),
  fault("no-metrics (HPA)", /cannot scale.*metrics/, autoscaler("no-metrics", "web")),

  // Network
  fault("typo (Service)", /selects app=porbed, nearest pod has app=probed/, service("typo", "porbed")),
  fault(
    "port-name (Service)",
    /targetPort https.*http/,
    service("port-name", "web", { port: 80, targetPort: "https" }),
  ),
  fault(
    "port-number (Service)",
    /targetPort 8080.*80/,
    service("port-number", "probed", { port: 80, targetPort: 8080 }),
  ),
  fault(
    "balancer (Service)",
    /LoadBalancer has no address/,
    service("balancer", "web", { port: 80 }, { type: "LoadBalancer" }),
  ),
  fault("no-service (Ingress)", /Service wep.* not exist/, ingress("no-service", "wep")),
  fault("no-port (Ingress)", /Service web has no port 8443/, ingress("no-port", "web", 8443)),
  fault(
    "no-tls (Ingress)",
    /Secret absent-tls.* not exist/,
    ingress("no-tls", "web", 80, { tls: [{ secretName: "absent-tls" }] }),
  ),
  fault(
    "no-class (Ingress)",
    /IngressClass ngnix/,
    clusterObject("networking.k8s.io/v1", "IngressClass", "faults-nginx", {
      spec: { controller: "lab.example/nginx" },
    }),
    ingress("no-class", "web", 80, { ingressClassName: "ngnix" }),
  ),
  fault(
    "wrong-middleware (Ingress)",
    /Middleware redirect@kubernetescrd.*Did you mean faults-redirect/,
    object("traefik.io/v1alpha1", "Middleware", "redirect"),
    withMiddleware("wrong-middleware", "redirect@kubernetescrd"),
  ),
  fault("lost (HTTPRoute)", /Service nowhere.* not exist/, httpRoute("lost", "nowhere")),
  fault(
    "rejected (HTTPRoute)",
    /NotAllowedByListeners/,
    httpRoute("rejected", "web", {
      parents: [
        { parentRef: { name: "public" }, conditions: [condition("Accepted", "False", "NotAllowedByListeners")] },
      ],
    }),
  ),
  fault("lost (IngressRoute)", /Service nowhere.* not exist/, ingressRoute("lost", { name: "nowhere", port: 80 })),
  fault(
    "no-middleware (IngressRoute)",
    /Middleware auth.* not exist/,
    ingressRoute("no-middleware", { name: "web", port: "http" }, { middlewares: [{ name: "auth" }] }),
  ),
  fault(
    "expired (Certificate)",
    /expired 3d ago/,
    certificate("expired", { notAfter: inDays(-3.5), conditions: [condition("Ready", "False", "Expired")] }),
  ),
  fault(
    "renewal (Certificate)",
    /renewal.*expires in 9d.*rateLimited/,
    certificate("renewal", {
      notAfter: inDays(9.5),
      renewalTime: inDays(-20),
      failedIssuanceAttempts: 4,
      conditions: [condition("Ready", "True", "Ready"), condition("Issuing", "False", "Failed", "429 rateLimited")],
    }),
  ),
  fault(
    "unissued (Certificate)",
    /not issued.*Secret does not exist/,
    certificate("unissued", {
      conditions: [condition("Ready", "False", "DoesNotExist", "Issuing certificate as Secret does not exist")],
    }),
    ingress("unissued", "web", 80, { tls: [{ secretName: "unissued-tls" }] }),
  ),

  // Storage and nodes
  fault(
    "no-claim",
    /claim photos.* not exist/,
    mounting("no-claim", { persistentVolumeClaim: { claimName: "photos" } }),
  ),
  fault(
    "unprovisioned",
    /claim share.*lab.example\/nfs/,
    claim("share", "faults-nfs"),
    mounting("unprovisioned", { persistentVolumeClaim: { claimName: "share" } }),
  ),
  fault("classless (PVC)", /no StorageClass/, claim("classless")),
  fault(
    "full (PVC)",
    /9\d% full.*of 4Mi/,
    object("v1", "Pod", "filler", {
      spec: podSpec(
        {
          ...sh("head -c 3900000 /dev/zero >/data/big; exec sleep 99999"),
          volumeMounts: [{ name: "data", mountPath: "/data" }],
        },
        { volumes: [{ name: "data", emptyDir: { medium: "Memory", sizeLimit: "4Mi" } }] },
      ),
    }),
  ),
  fault(
    "host-path",
    /mount.*\/mnt\/absent/,
    mounting("host-path", { hostPath: { path: "/mnt/absent", type: "Directory" } }),
  ),
  fault("no-driver", /mount.*csi.lab.example/, mounting("no-driver", { csi: { driver: "csi.lab.example" } })),
  fault(
    "degraded (Longhorn volume)",
    /degraded.*insufficient storage/,
    longhornVolume("degraded", {
      state: "attached",
      robustness: "degraded",
      conditions: [condition("Scheduled", "False", "ReplicaSchedulingFailure", "insufficient storage")],
    }),
  ),
  fault(
    "faulted (Longhorn volume)",
    /faulted/,
    longhornVolume("faulted", { state: "detached", robustness: "faulted" }),
  ),
  fault(
    "faults-down (Node)",
    /not ready.*stopped posting/,
    node("faults-down", [condition("Ready", "Unknown", "NodeStatusUnknown", "Kubelet stopped posting node status.")]),
  ),
  fault(
    "stranded",
    /node faults-down.*not ready/,
    deployment("stranded", {}, { nodeName: "faults-down", tolerations: [{ operator: "Exists" }] }, { replicas: 2 }),
  ),
  fault(
    "faults-full (Node)",
    /DiskPressure/,
    node("faults-full", [condition("Ready", "True"), condition("DiskPressure", "True", "KubeletHasDiskPressure")]),
  ),

  // Operators
  fault(
    "nightly (Velero schedule)",
    /PartiallyFailed.*3 errors/,
    veleroSchedule("nightly"),
    veleroBackup("nightly-1", "nightly", {
      phase: "Completed",
      startTimestamp: inDays(-1.1),
      completionTimestamp: inDays(-1.1),
    }),
    veleroBackup("nightly-2", "nightly", { phase: "PartiallyFailed", errors: 3, startTimestamp: inDays(-0.1) }),
  ),
  fault(
    "offsite (BackupStorageLocation)",
    /unavailable.*NoSuchBucket/,
    object("velero.io/v1", "BackupStorageLocation", "offsite", {
      status: { phase: "Unavailable", message: "NoSuchBucket" },
    }),
  ),
  fault(
    "chart (HelmRelease)",
    /UpgradeFailed.*immutable/,
    object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "chart", {
      spec: {},
      status: { conditions: [condition("Ready", "False", "UpgradeFailed", "field is immutable")] },
    }),
  ),
];

const voter = node("faults-voter", [condition("Ready", "True"), condition("EtcdIsVoter", "True", "MemberNotLearner")]);
voter.metadata.labels.role = "voter";

/** None of these may be reported. */
export const HEALTHY: Manifest[] = [
  deployment("web", web),
  service("web", "web", { name: "http", port: 80, targetPort: "http" }),
  ingress("web", "web"),
  withMiddleware("redirected", "faults-redirect@kubernetescrd, headers@file"),
  httpRoute("web", "web"),
  ingressRoute("dashboard", { name: "api@internal", kind: "TraefikService" }),
  deployment("probed", { ...web, readinessProbe: { tcpSocket: { port: 80 } } }),
  // Declaring ports is optional, so a second port may well be open.
  service(
    "undeclared-port",
    "probed",
    { port: 80 },
    {
      ports: [
        { name: "a", port: 80 },
        { name: "b", port: 9090 },
      ],
    },
  ),
  object("batch/v1", "Job", "finished", { spec: jobSpec(sh("echo done")) }),
  object("v1", "Pod", "completed", { spec: podSpec(sh("echo done"), { restartPolicy: "Never" }) }),
  object("batch/v1", "Job", "working", { spec: jobSpec({}) }),
  cronJob("tidy", "* * * * *", "echo done"),
  cronJob("paused", "* * * * *", "exit 1", { suspend: true }),
  deployment("scaled-down", {}, {}, { replicas: 0 }),
  service("scaled-down", "scaled-down"),
  autoscaler("scaled-down", "scaled-down"),
  object("v1", "Service", "external", { spec: { type: "ExternalName", externalName: "localhost" } }),
  ingress("external", "external", 443),
  object("v1", "Service", "selectorless", { spec: { ports: [{ port: 80 }] } }),
  deployment(
    "slow-start",
    { startupProbe: { tcpSocket: { port: 80 }, periodSeconds: 30, failureThreshold: 1000 } },
    {},
    { progressDeadlineSeconds: 86_400 },
  ),
  service("slow-start", "slow-start"),
  deployment(
    "late-probe",
    { readinessProbe: { tcpSocket: { port: 80 }, initialDelaySeconds: 86_400 } },
    {},
    { progressDeadlineSeconds: 86_400 },
  ),
  deployment("optional", { envFrom: [{ secretRef: { name: "absent", optional: true } }] }),
  deployment(
    "one-stumble",
    {
      ...sh("[ -e /data/ran ] && exec sleep 99999; touch /data/ran; exit 1"),
      volumeMounts: [{ name: "data", mountPath: "/data" }],
    },
    { volumes: [{ name: "data", emptyDir: {} }] },
  ),
  workload("DaemonSet", "nowhere-to-run", {}, { nodeSelector: { gpu: "yes" } }),
  claim("unused", "faults-lazy"),
  certificate("valid", {
    notAfter: inDays(60),
    renewalTime: inDays(30),
    conditions: [condition("Ready", "True", "Ready")],
  }),
  longhornVolume("detached", { state: "detached", robustness: "unknown" }),
  veleroSchedule("recovered"),
  veleroBackup("recovered-1", "recovered", { phase: "Failed", startTimestamp: inDays(-1.1) }),
  veleroBackup("recovered-2", "recovered", {
    phase: "Completed",
    startTimestamp: inDays(-0.1),
    completionTimestamp: inDays(-0.1),
  }),
  voter,
];
