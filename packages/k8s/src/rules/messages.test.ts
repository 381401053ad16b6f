import { expect, test } from "vitest";
import { pullFailure, refusal, setupFailure } from "./messages.js";

const PULL = 'failed to pull and unpack image "example/app:1": failed to resolve reference "example/app:1": ';

test.each([
  ["example/app:1: not found", "no such image or tag"],
  [
    "pull access denied, repository does not exist or may require authorization",
    "no such repository, or it needs a login",
  ],
  [
    "unexpected status code 429 Too Many Requests - Server message: toomanyrequests",
    "the registry's rate limit is reached",
  ],
  ["no match for platform in manifest: not found", "it is not built for this node's architecture"],
  ["dial tcp: lookup registry.example on 192.0.2.1:53: no such host", "cannot resolve registry.example"],
  [
    "tls: failed to verify certificate: x509: certificate signed by unknown authority",
    "certificate signed by unknown authority",
  ],
])("a pull that ends in %s", (ending, said) => {
  expect(pullFailure("example/app:1", PULL + ending)).toBe(`cannot pull example/app:1: ${said}`);
});

test.each([
  [
    'MountVolume.SetUp failed for volume "media" : mount failed: exit status 32\nMounting command: mount\nOutput: mount.nfs: access denied by server',
    'cannot mount media: "mount.nfs: access denied by server"',
  ],
  [
    'Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) a',
    "volume pvc-1 is still attached to another node (Multi-Attach)",
  ],
  [
    'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "ab12": no IP addresses available',
    'no pod network: "no IP addresses available"',
  ],
  ["something new", 'FailedMount: "something new"'],
])("a pod that cannot be set up: %s", (message, said) => {
  expect(setupFailure("FailedMount", message)).toBe(said);
});

test.each([
  [
    'pods "a-1" is forbidden: failed quota: small: must specify limits.cpu for: app; limits.memory for: app',
    "cannot create pods; quota small requires limits.cpu; limits.memory",
  ],
  [
    'pods "a-1" is forbidden: maximum memory usage per Container is 1Gi, but limit is 2Gi',
    'cannot create pods: "maximum memory usage per Container is 1Gi, but limit is 2Gi"',
  ],
])("a pod that is not admitted: %s", (message, said) => {
  expect(refusal(message)).toBe(said);
});
