apiVersion: v1
kind: ServiceAccount
metadata: {{- include "homelab.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "homelab.clusterName" . }}:read
  labels: {{- include "homelab.labels" . | nindent 4 }}
rules:
  # Named one by one: a wildcard would take in Secrets, and nodes/proxy, whose get allows exec in any pod.
  - apiGroups: [""]
    resources:
      - configmaps
      - endpoints
      - events
      - limitranges
      - namespaces
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - pods/log
      - replicationcontrollers
      - resourcequotas
      - serviceaccounts
      - services
    verbs: [get, list, watch]
  - apiGroups:
      - admissionregistration.k8s.io
      - apiextensions.k8s.io
      - apiregistration.k8s.io
      - apps
      - autoscaling
      - batch
      - coordination.k8s.io
      - discovery.k8s.io
      - events.k8s.io
      - metrics.k8s.io
      - networking.k8s.io
      - policy
      - rbac.authorization.k8s.io
      - scheduling.k8s.io
      - storage.k8s.io
      # The add-ons whose health the overview reports.
      - acme.cert-manager.io
      - bitnami.com
      - cert-manager.io
      - external-secrets.io
      - gateway.networking.k8s.io
      - helm.toolkit.fluxcd.io
      - kustomize.toolkit.fluxcd.io
      - longhorn.io
      - postgresql.cnpg.io
      - source.toolkit.fluxcd.io
      - traefik.containo.us
      - traefik.io
      - velero.io
    resources: ["*"]
    verbs: [get, list, watch]
  {{- range .Values.rbac.extraRules }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "homelab.clusterName" . }}:read
  labels: {{- include "homelab.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "homelab.clusterName" . }}:read
subjects: {{- include "homelab.subjects" . | nindent 2 }}
