image:
  # Build it with deploy/Dockerfile, and push it to a registry that the cluster can reach.
  repository: homelab-mcp
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret of yours whose keys become environment variables: HOMELAB_TOKEN, HOMELAB_PAGE_PASSWORD and
# each system's credentials.
secretName: homelab-mcp

# Settings that are not secret, such as PROMETHEUS_URL or HOMELAB_WRITES.
env: {}

# The settings file, for what variables cannot say, such as several instances of one system.
config: {}

rbac:
  # Further rules for the read-only role, such as for your own custom resources.
  extraRules: []
  changes:
    # Also set HOMELAB_WRITES. Whoever may edit a workload can have it mount any Secret of its namespace.
    enabled: false
    # Empty means the whole cluster, and adds cordoning and draining nodes.
    namespaces: []

ingress:
  # Empty means no Ingress. It also sets HOMELAB_PUBLIC_URL, to https://HOST.
  host: ""
  className: ""
  annotations: {}
  tlsSecretName: ""

networkPolicy:
  enabled: true
  # Who may connect, beside pods of the release's own namespace: the ingress controller and Prometheus.
  from:
    - namespaceSelector:
        matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: In
            values: [traefik, kube-system, ingress-nginx, monitoring]
  # Egress rules. Empty leaves egress open, since only you know where your systems are.
  # Rules must allow DNS and the API server too.
  egress: []

# Holds named tokens, plans and the audit trail. Without it, they go with the pod.
persistence:
  enabled: true
  existingClaim: ""
  storageClass: ""
  size: 1Gi

resources:
  requests: {cpu: 50m, memory: 192Mi}
  limits: {memory: 768Mi}

# For CA certificates, SSH keys and the like.
extraVolumes: []
extraVolumeMounts: []
nodeSelector: {}
tolerations: []
