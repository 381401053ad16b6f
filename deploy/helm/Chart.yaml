apiVersion: v2
name: homelab-mcp
description: One MCP server for the whole homelab
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
