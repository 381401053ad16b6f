apiVersion: v1
kind: Service
metadata: {{- include "homelab.metadata" . | nindent 2 }}
spec:
  selector: {{- include "homelab.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
