# Prometheus rules for a scrape job named homelab-mcp.
groups:
  - name: homelab-mcp
    rules:
      - alert: HomelabMcpDown
        expr: up{job="homelab-mcp"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The MCP server at {{ $labels.instance }} is down, or refuses the scrape's token.
      - alert: HomelabMcpSystemUnreachable
        expr: homelab_system_up == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The MCP server cannot check {{ $labels.system }}. Its overview says why.
      - alert: HomelabMcpCallsFailing
        # A model's mistyped names count as errors too, so a few mean nothing.
        expr: |
          sum by (instance) (increase(homelab_tool_calls_total{outcome="error"}[15m])) > 10
          and
          sum by (instance) (rate(homelab_tool_calls_total{outcome="error"}[15m]))
            / sum by (instance) (rate(homelab_tool_calls_total[15m])) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Most tool calls fail. The audit trail has each error.
      - alert: HomelabMcpChangeFailed
        expr: increase(homelab_tool_calls_total{tool=~".+_confirm", outcome=~"error|unknown"}[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A confirm call ended as {{ $labels.outcome }}. The audit trail says what to check.
      - alert: HomelabMcpPlanWaiting
        expr: homelab_plans_waiting > 0
        for: 2m
        labels: { severity: info }
        annotations:
          summary: A plan waits for approval. It expires ten minutes after it was made.
