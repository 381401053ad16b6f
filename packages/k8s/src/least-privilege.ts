export const leastPrivilege = String.raw`# As an administrator, for reading. It grants neither Secrets nor nodes/proxy, whose get allows exec in any pod.
kubectl apply -f - <<'END'
apiVersion: v1
kind: Namespace
metadata: {name: homelab-mcp}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: mcp, namespace: homelab-mcp}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: homelab-mcp-read}
rules:
  - apiGroups: [""]
    resources: [configmaps, endpoints, events, limitranges, namespaces, nodes, persistentvolumeclaims,
      persistentvolumes, pods, pods/log, replicationcontrollers, resourcequotas, serviceaccounts, services]
    verbs: [get, list, watch]
  - apiGroups: [admissionregistration.k8s.io, apiextensions.k8s.io, apiregistration.k8s.io, apps, autoscaling, batch,
      coordination.k8s.io, discovery.k8s.io, events.k8s.io, metrics.k8s.io, networking.k8s.io, policy,
      rbac.authorization.k8s.io, scheduling.k8s.io, storage.k8s.io, acme.cert-manager.io, bitnami.com, cert-manager.io,
      external-secrets.io, gateway.networking.k8s.io, helm.toolkit.fluxcd.io, kustomize.toolkit.fluxcd.io, longhorn.io,
      postgresql.cnpg.io, source.toolkit.fluxcd.io, traefik.containo.us, traefik.io, velero.io]
    resources: ["*"]
    verbs: [get, list, watch]
END
kubectl create clusterrolebinding homelab-mcp-read --clusterrole homelab-mcp-read --serviceaccount homelab-mcp:mcp

# A kubeconfig for it, good for a year if the cluster allows. Give it as systems.k8s.kubeconfig or KUBECONFIG.
(
  set -e; mkdir -p ~/.kube; file=$(mktemp); trap 'rm -f "$file"' EXIT
  secret=$(kubectl create token mcp --namespace homelab-mcp --duration 8760h)
  kubectl config view --minify --flatten > "$file"
  kubectl --kubeconfig "$file" config unset users
  kubectl --kubeconfig "$file" config set-credentials mcp --token "$secret"
  kubectl --kubeconfig "$file" config set-context --current --user mcp
  mv "$file" ~/.kube/homelab-mcp.yaml
)

# Only for changes: scale, restart, roll back, set an image, run a CronJob, cordon and drain.
# Whoever may patch a workload can read the Secrets of its namespace through it.
kubectl apply -f - <<'END'
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: homelab-mcp-change}
rules:
  - apiGroups: [apps]
    resources: [deployments, deployments/scale, statefulsets, statefulsets/scale, daemonsets]
    verbs: [patch]
  - {apiGroups: [batch], resources: [cronjobs], verbs: [patch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [create, delete]}
  - {apiGroups: [""], resources: [pods], verbs: [delete]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
END
kubectl create clusterrolebinding homelab-mcp-change --clusterrole homelab-mcp-change --serviceaccount homelab-mcp:mcp`;
