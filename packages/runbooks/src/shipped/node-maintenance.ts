export const NODE_MAINTENANCE = `version: 1
title: Node maintenance
description: "Reboot a Kubernetes node safely: silence, drain, snapshot, reboot, wait, uncordon, unsilence."
keywords: procedure kernel patch service
parameters:
  node:
    description: Kubernetes node
    pattern: '[a-z0-9][a-z0-9.-]*'
  vm:
    description: Its Proxmox guest
    default: "{{ node }}"
  matchers:
    description: Alerts to silence
    default: "node={{ node }}"
  deleteEmptyDirData:
    type: boolean
    default: false
  settle:
    type: duration
    description: Wait after the reboot
    default: 1m
steps:
  - id: silence
    call: alertmanager_silence
    ifConfigured: true
    with:
      matchers: "{{ matchers }}"
      duration: 1h
      comment: "Maintenance of {{ node }}"
  - id: drain
    call: k8s_drain
    with:
      name: "{{ node }}"
      deleteEmptyDirData: "{{ deleteEmptyDirData }}"
  - id: snapshot
    call: proxmox_create_snapshot
    with:
      name: "{{ vm }}"
      snapshot: "maintenance-{{ stamp }}"
  - id: reboot
    call: proxmox_reboot
    with:
      name: "{{ vm }}"
  # Kubernetes goes on calling a silent node ready for up to 50 seconds.
  - id: settle
    wait: "{{ settle }}"
  - id: ready
    check: k8s_describe
    with:
      name: "{{ node }}"
      kind: Node
    contains: "status: Ready"
    within: 10m
cleanup:
  - id: uncordon
    call: k8s_uncordon
    undoes: drain
    with:
      name: "{{ node }}"
  - id: unsilence
    call: alertmanager_unsilence
    undoes: silence
`;
