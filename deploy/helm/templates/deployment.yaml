{{- $name := include "homelab.name" . }}
{{- $service := printf "%s.%s" $name .Release.Namespace }}
{{- $hosts := list $name $service (printf "%s.svc" $service) (printf "%s.svc.cluster.local" $service) .Values.env.HOMELAB_ALLOWED_HOSTS }}
{{- $env := dict "HOMELAB_CONFIG" "/config/config.yaml" }}
{{- with .Values.ingress.host }}{{ $_ := set $env "HOMELAB_PUBLIC_URL" (printf "https://%s" .) }}{{ end }}
{{- $env = mergeOverwrite $env .Values.env (dict "HOMELAB_ALLOWED_HOSTS" (compact $hosts | join ",")) }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "homelab.metadata" . | nindent 2 }}
spec:
  # Logins and pages of answers live in one process.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "homelab.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "homelab.labels" . | nindent 8 }}
      annotations:
        checksum/config: {{ toYaml .Values.config | sha256sum }}
    spec:
      serviceAccountName: {{ $name }}
      # A Service named prometheus would otherwise add PROMETHEUS_* variables, which are our settings.
      enableServiceLinks: false
      # Time for a running change to finish.
      terminationGracePeriodSeconds: 300
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      containers:
        - name: server
          image: {{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          ports:
            - {name: http, containerPort: 8080}
          envFrom:
            - secretRef: {name: {{ .Values.secretName | quote }}}
          env:
            {{- range $key, $value := $env }}
            - name: {{ $key }}
              value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
            {{- end }}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /state}
            - {name: config, mountPath: /config, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            {{- range .Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: state
          {{- if .Values.persistence.enabled }}
          persistentVolumeClaim: {claimName: {{ .Values.persistence.existingClaim | default $name | quote }}}
          {{- else }}
          emptyDir: {}
          {{- end }}
        - name: config
          secret: {secretName: {{ $name }}-config}
        - name: tmp
          emptyDir: {}
        {{- range .Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
