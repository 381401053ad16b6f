import { expect, test } from "vitest";
import { hideSecrets } from "./data.js";

const S = "Zq7-canary-41x";
const shown = (text: string) => hideSecrets({ "app.conf": text })["app.conf"];

test.each([
  `port 6379\nrequirepass ${S}\nsave 60 1`,
  `user default on >${S} ~* +@all`,
  `connection bridge\nremote_password ${S}`,
  `proxy_pass http://app:80;\nproxy_set_header X-Api-Key "${S}";`,
  `machine nas login bob password ${S}`,
  `rocommunity ${S}`,
  `[b2]\ntype = b2\nkey = ${S}`,
  `[Peer]\nPresharedKey = ${S}\nAllowedIPs = 10.0.0.2/32`,
  `api:\n  encryption:\n    key: "${S}"`,
  `env:\n- name: DB_PASSWORD\n  value: ${S}\n- name: TZ\n  value: UTC`,
  `[{"name":"API_KEY","value":"${S}"}]`,
  `<add key="ApiKey" value="${S}"/>`,
  `<entry key='database.password'>${S}</entry>`,
  `define('DB_PASSWORD', '${S}');`,
])("only the secret of %j is masked", (text) => {
  expect(shown(text)).toBe(text.replace(S, "[redacted]"));
});

test.each([
  ["network_key:\n  - 12\n  - 201\npan_id: 6754", "network_key: [redacted]\npan_id: 6754"],
  ["secret: two words", "secret: [redacted]"],
  ["tls {\n  dns cloudflare canaryZq7x41kP0wL9mB3vT8\n}", "tls {\n  dns cloudflare [redacted]\n}"],
])("%j becomes %j", (text, expected) => expect(shown(text)).toBe(expected));

test.each([
  "auth:\n  enabled: true\n  users:\n    - bob",
  "password_file /mosquitto/passwd",
  "# the token expires",
  "- key: app.kubernetes.io/name\n- key: tls.crt\n- key: zone",
  "devices:\n  '0x00158d0001a2b3c4d5':\n    friendly_name: lamp",
  "port: /dev/serial/by-id/usb-ITead_Sonoff_9f86d081884c7d659a2f-if00-port0",
  "image: app@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
  "tunnel: 5f1c2a9e-1b1c-4d2e-8f3a-0c55ad015a3b",
  "host: kube-prometheus-stack-k8s-grafana-v2",
  "PublicKey = xTIBA5rboUvnH4htodjb6e697QjLERt1NAB4mZqp8Dg=",
])("%j is left alone", (text) => expect(shown(text)).toBe(text));

// Quadratic time would take minutes, and so end the test.
test.each(["a1", "a1-", "a1/", "a1+", "name: a ", "a:\n", "- a\n", "a b", " ", "user a "])(
  "half a megabyte of %j is got through",
  (unit) => expect(shown(`pin: 1234\n${unit.repeat(500_000 / unit.length)}.`)).toMatch(/^pin: \[redacted\]\n/),
);
