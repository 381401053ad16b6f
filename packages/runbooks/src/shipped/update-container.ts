export const UPDATE_CONTAINER = `version: 1
title: Update a container safely
description: Update a Docker container safely, and roll it back if it does not stay up.
keywords: procedure upgrade automatic rollback
parameters:
  name:
    description: Container
  image:
    description: Another image or tag, in full
    optional: true
  soak:
    type: duration
    description: How long it must stay up
    default: 1m
steps:
  # One that is broken already would fail the last check, whatever the new image does.
  - id: healthy-before
    check: docker_inspect
    with:
      name: "{{ name }}"
    contains: ": running for"
    lacks: ", unhealthy"
  - id: update
    call: docker_update
    with:
      name: "{{ name }}"
      image: "{{ image }}"
  - id: soak
    wait: "{{ soak }}"
  - id: healthy-after
    check: docker_inspect
    with:
      name: "{{ name }}"
    contains: ": running for"
    lacks: [", unhealthy", "health check pending", "restarts: "]
    within: 1m
cleanup:
  - id: rollback
    call: docker_rollback
    undoes: update
    when: failure
`;
