{{- define "homelab.name" -}}
{{- contains "homelab-mcp" .Release.Name | ternary .Release.Name (printf "%s-homelab-mcp" .Release.Name) | trunc 63 | trimSuffix "-" -}}
{{- end }}

{{/* Cluster-wide objects carry the namespace, so that two releases of one name do not collide. */}}
{{- define "homelab.clusterName" -}}
{{ .Release.Namespace }}:{{ include "homelab.name" . }}
{{- end }}

{{- define "homelab.selector" -}}
app.kubernetes.io/name: homelab-mcp
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "homelab.labels" -}}
{{ include "homelab.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "homelab.metadata" -}}
name: {{ include "homelab.name" . }}
namespace: {{ .Release.Namespace }}
labels: {{- include "homelab.labels" . | nindent 2 }}
{{- end }}

{{- define "homelab.subjects" -}}
- kind: ServiceAccount
  name: {{ include "homelab.name" . }}
  namespace: {{ .Release.Namespace }}
{{- end }}
