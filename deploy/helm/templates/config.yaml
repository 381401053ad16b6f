# A Secret, because the file may hold credentials and the server's own role reads every ConfigMap.
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "homelab.name" . }}-config
  namespace: {{ .Release.Namespace }}
  labels: {{- include "homelab.labels" . | nindent 4 }}
data:
  config.yaml: {{ toYaml .Values.config | b64enc }}
