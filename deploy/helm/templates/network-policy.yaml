{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "homelab.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "homelab.selector" . | nindent 6 }}
  ingress:
    - ports:
        - port: http
      from:
        - podSelector: {}
        {{- range .Values.networkPolicy.from }}
        - {{ toJson . }}
        {{- end }}
  {{- if .Values.networkPolicy.egress }}
  egress: {{ toJson .Values.networkPolicy.egress }}
  policyTypes: [Ingress, Egress]
  {{- else }}
  policyTypes: [Ingress]
  {{- end }}
{{- end }}
