import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clip } from "../answer/format.js";
import { currentScope, within } from "../scope.js";
import { hideSecrets, maskEnvSecrets, shownEnvValue } from "./data.js";
import { Redactor } from "./redactor.js";

const knowing = (...secrets: string[]) => {
  const redactor = new Redactor();
  redactor.add(secrets);
  return redactor;
};
const S = "Zq7-canary-41x";

describe("credential shapes", () => {
  test.each([
    `postgres://app:${S}@db:5432/app`,
    `redis://:${S}@cache`,
    `amqp://app:p@ss/${S}@broker/vhost`,
    `app:${S}@tcp(db:3306)/app`,
    `DB_PASSWORD=${S}`,
    `DB_PASSWORD="two ${S}"`,
    `PGPASSWORD='${S}' psql`,
    `password: ${S}`,
    `  adminPassword: two words ${S}`,
    `{"apiKey":"${S}","x":1}`,
    `msg="{\\"token\\":\\"${S}\\"}"`,
    `Server=db;User Id=sa;Password=${S};`,
    `GET /api?apikey=${S}&page=2`,
    `GET /api?token=abc123&passkey=${S}`,
    `GET /x?X-Plex-Token=${S}`,
    `server --password ${S}`,
    `server --db-password=${S}`,
    `redis-server --requirepass ${S}`,
    `["--token","${S}"]`,
    `mysql -uroot -p${S} db`,
    `curl -s -u admin:${S} http://x`,
    `Authorization: Bearer ${S}`,
    `"Authorization":["Basic ${S}"]`,
    `Cookie: a=1; session=${S}`,
    `PVEAPIToken=root@pam!x=${S}`,
    `<ApiKey>${S}</ApiKey>`,
    `https://hooks.slack.com/services/T0/B0/${S}`,
    `WIREGUARD_PRIVATE_KEY=${S}`,
    `secret_key_base: ${S}`,
    `  password: |\n    first\n    ${S}\n  next: 1`,
    `-----BEGIN RSA PRIVATE KEY-----\n${S}\n-----END RSA PRIVATE KEY-----`,
    `-----BEGIN PRIVATE KEY-----\n${S}`,
    `CREATE USER a IDENTIFIED BY '${S}'`,
    `url=postgres%3A%2F%2Fapp%3A${S}%40db`,
    `Generated admin password is ${S}`,
    `A temporary password is provided for this session: canaryZqx`,
    `A temporary password is generated for root@localhost: ${S}`,
    `Unseal Key 1: ${S}`,
    `login with username admin and password ${S}`,
    `rtsp://me@example.com:${S}@camera/1`,
    `rtsps://192.0.2.1:7441/canaryZq7?enableSrtp`,
    `pover://${S}@${S}`,
    `gotify://gotify.lan/${S}`,
    `POST /api/webhook/${S}`,
    `{"network_key":[1,3,"${S}"],"pan_id":1}`,
    `$cfg['blowfish_secret'] = '${S}';`,
    `'passwordsalt' => '${S}',`,
    `password = """${S}"""`,
    `password                  = ${S}`,
    `WebUI\\Password_PBKDF2="@ByteArray(${S})"`,
    `JWT_SECRET_PROD=${S}`,
    `<password encrypted="no">${S}</password>`,
    `admin:{SHA}${S}=`,
    "admin:$$apr1$$canary12$$abcdefghijklmnopqrstuv",
    `proxy_set_header Authorization "Basic ${S}";`,
    `curl -fsSu admin:${S} http://x`,
    `ipmitool -H bmc -U admin -P ${S}`,
    `mc alias set s3 http://minio admin ${S}`,
    `htpasswd -bc users admin ${S}`,
    `samba.sh -u "bob;${S}"`,
    `echo "root:${S}" | chpasswd`,
    `ALTER USER app PASSWORD '${S}'`,
  ])("%j is masked, and only once", (text) => {
    const masked = new Redactor().redact(text);
    expect(masked).not.toContain("canary");
    expect(new Redactor().redact(masked)).toBe(masked);
  });

  test.each([
    'secret "sonarr-api" not found',
    "secretName: tls-cert",
    "automountServiceAccountToken: false",
    "cannot read token: permission denied",
    "password authentication failed for user postgres",
    "the password is incorrect",
    "topology_key: zone",
    "http://nas:9090/graph?x=a@b",
    "ghcr.io/acme/auth:1.2.3",
    "image@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
    "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
    "--password-file /run/secrets/db",
    "bypass=lan compass: north",
    "tokens=512",
    "- apps/auth: crash loop x3",
    "- auth (Docker): restarting",
    "- dev/db-secret: pending; no node",
    "- oauth2-auth: OOM-killed x3",
    "Access denied for user 'a'@'b' (using password: YES)",
    "dial tcp auth:9091: connection refused",
    "failed to get token: 401 Unauthorized",
    "invalid token: expired",
    "open /run/secrets/token: EACCES",
    "could not read secret: /run/secrets/db: no such file",
    "failed to load credentials: NoCredentialProviders: no valid providers",
    'MountVolume.SetUp failed for volume "auth-token" : secret "x" not found',
    "could not reset the password for user bob: timeout",
    "DB_PASSWORD: variable is not set",
    "the --password option is required",
    "--no-auth serve",
    "existingSecret: db-creds",
    "private_key: /etc/ssl/key.pem",
    "  password: !secret mqtt_password",
    "rtsp://admin:{FRIGATE_RTSP_PASSWORD}@camera",
    "postgres://app:$(DB_PASSWORD)@db",
  ])("%j is left alone", (text) => {
    expect(new Redactor().redact(text)).toBe(text);
  });

  test("what follows a secret in a query is kept", () => {
    expect(new Redactor().redact(`/a?apikey=${S}&page=2`)).toBe("/a?apikey=[redacted]&page=2");
  });

  test.each([
    ['{"token":48151623,"level":"error"}', '{"token":[redacted],"level":"error"}'],
    ['{"a":[{"passcode": -1.5e3}],"b":1}', '{"a":[{"passcode": [redacted]}],"b":1}'],
    ['[{"token":4815},{"token":1623}]', '[{"token":[redacted]},{"token":[redacted]}]'],
    [String.raw`msg="{\"token\":4815}" n=1`, String.raw`msg="{\"token\":[redacted]}" n=1`],
    ['[{"auth":true}]', '[{"auth":true}]'],
    ['[{"secrets":[]}]', '[{"secrets":[]}]'],
    ['{"credentials":[{"name":"nas"}]}', '{"credentials":[{"name":"nas"}]}'],
    // Not JSON, so these are part of the secret.
    ['"password": 4815,x}z', '"password": [redacted]'],
    ["password=4815},", "password=[redacted]"],
  ])("the brackets and commas of %s stay, however often it is masked", (text, masked) => {
    expect(new Redactor().redact(text)).toBe(masked);
    expect(new Redactor().redact(masked)).toBe(masked);
  });

  test("masked JSON has the same fields in the same places", () => {
    const secret = fc.oneof(fc.integer({ min: 1000 }), fc.constant(S));
    const { object } = fc.letrec((tie) => ({
      object: fc.record(
        { token: secret, n: fc.nat(), auth: fc.constantFrom(true, null, [], {}), in: tie("inner"), password: secret },
        { requiredKeys: [] },
      ),
      inner: fc.oneof({ maxDepth: 4 }, fc.nat(), tie("object"), fc.array(tie("object"), { maxLength: 2 })),
    }));
    fc.assert(
      fc.property(object, fc.constantFrom(0, 2), (data, indent) => {
        const masked = new Redactor().redact(JSON.stringify(data, null, indent));
        const expected = JSON.stringify(data, (name, value) => (/token|password/.test(name) ? "[redacted]" : value));
        expect(JSON.stringify(JSON.parse(masked.replace(/"?\[redacted\]"?/g, '"[redacted]"')))).toBe(expected);
      }),
      { seed: 20_270_104, numRuns: 500 },
    );
  });

  // Quadratic time on a megabyte would take minutes, and so end the test.
  test.each([
    "a",
    "password",
    "password=",
    'token: "',
    "://a:",
    "a:",
    "--",
    "-a",
    "eyJ",
    "curl ",
    "mysql -",
    " ",
    "\n ",
    "?token=a",
    "-----BEGIN PRIVATE KEY-----",
    "secret: |\n ",
    '\\"',
    "Bearer a",
    "password a ",
    "token: [1",
    '"token":1}',
    "mc alias set ",
    "echo a",
    "<pass ",
    "<pass>",
  ])("a megabyte of %j is got through", (unit) => {
    expect(knowing(S, "admin").redact(`${S} ${unit.repeat(1_000_000 / unit.length)}`)).toMatch(/^\[redacted\] /);
  });
});

describe("known values", () => {
  const secrets = fc.string({ minLength: 10, maxLength: 40 }).map((text) => `9${text}Q`);
  const around = fc.string({ maxLength: 30 });
  const options = { seed: 20_270_102, numRuns: 500 };

  test("none survives in plain, URL or JSON form", () => {
    fc.assert(
      fc.property(secrets, around, around, (secret, before, after) => {
        for (const spelling of [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]) {
          expect(knowing(secret).redact(before + spelling + after)).not.toContain(spelling);
        }
      }),
      options,
    );
  });

  test("none survives inside base64, at any alignment", () => {
    fc.assert(
      fc.property(secrets, around, around, (secret, before, after) => {
        const encoded = Buffer.from(before + secret + after).toString("base64");
        const [head = "", tail = ""] = knowing(secret).redact(encoded).split("[redacted]");
        expect(encoded.length - head.length - tail.length).toBeGreaterThanOrEqual(((secret.length - 4) * 4) / 3);
      }),
      options,
    );
  });

  test("no cut leaves the start of one", () => {
    fc.assert(
      fc.property(secrets, fc.integer({ min: 2, max: 70 }), (secret, most) => {
        expect(within({ redactor: knowing(secret) }, () => clip(`value is ${secret} here`, most))).not.toContain("9");
      }),
      options,
    );
  });

  test("overlapping secrets leave no remainder", () => {
    expect(knowing("abc123def", "def456ghi").redact("x abc123def456ghi y")).toBe("x [redacted] y");
  });

  test("an ordinary word is masked only where a credential stands", () => {
    expect(knowing("postgres").redact("postgres is up; postgres://app:postgres@db; login -p postgres")).toBe(
      "postgres is up; postgres://app:[redacted]@db; login -p [redacted]",
    );
  });
});

describe("environment values", () => {
  test.each([
    ["TZ", "Europe/Oslo"],
    ["PUID", "1000"],
    ["DB_HOST", "db.home.svc"],
    ["LOG_LEVEL", "debug"],
    ["AUTH_ENABLED", "true"],
    ["DB_PASSWORD_FILE", "/run/secrets/db"],
    ["DB_TYPE", "postgres"],
    ["traefik_http_routers_wiki_middlewares", "authelia@docker,gzip@file"],
    ["API_URL", "http://api:8080/v"],
  ])("%s=%s is shown", (name, value) => expect(shownEnvValue(name, value)).toBe(value));

  test.each([
    ["WEBPASSWORD", "hunter"],
    ["ANYTHING", "something"],
    ["ADMIN_PASSWORD", "yes"],
    ["HOOK_URL", "https://example.com/hook/a81f09b2"],
    ["TOPIC_URL", "https://ntfy.example/my-private-topic"],
    ["DB_HOST", "user:pw@db"],
    ["WEBHOOK_PATH", "/a81f09b2c3d4e5f60718293a4b"],
  ])("%s=%s is hidden", (name, value) => expect(shownEnvValue(name, value)).toBe("[redacted]"));

  test("a workload's secrets are masked in its logs, and its plain settings are not", () => {
    within({ redactor: new Redactor() }, () => {
      maskEnvSecrets(Object.entries({ API_KEY: S, DB: "pg://a:other-77x@db", APP_NAME: "wiki-prod-2" }));
      expect(currentScope().redactor.redact(`${S} other-77x wiki-prod-2`)).toBe("[redacted] [redacted] wiki-prod-2");
    });
  });
});

test("hideSecrets keeps the shape of data and drops its secrets", () => {
  const data = {
    replicas: 2,
    auth: { password: 1234, user: "a" },
    tokens: { apiKeys: [S], token: [S] },
    env: [
      { name: "X", value: S },
      { name: "TZ", value: "UTC" },
      { name: "Y", valueFrom: { secretKeyRef: { name: "s", key: "k" } } },
    ],
    Env: [`X=${S}`, "PORT=80"],
    args: ["serve", "--token", `${S} two`, "--port", "80"],
    httpHeaders: [{ name: "Authorization", value: S }],
  };
  expect(hideSecrets(data)).toEqual({
    replicas: 2,
    auth: { password: "[redacted]", user: "a" },
    tokens: { apiKeys: ["[redacted]"], token: ["[redacted]"] },
    env: [{ name: "X", value: "[redacted]" }, data.env[1], data.env[2]],
    Env: ["X=[redacted]", "PORT=80"],
    args: ["serve", "--token", "[redacted]", "--port", "80"],
    httpHeaders: [{ name: "Authorization", value: "[redacted]" }],
  });
});

test.each([
  [{ command: ["mosquitto_sub"], args: ["-P", S] }],
  [{ command: ["sh", "-c", "run"], args: ["mysql", `-p${S}`] }],
  [{ command: ["mc", "alias", "set", "s3", "http://minio", "admin", S] }],
  [{ password: { value: S } }],
  [{ annotations: { "gethomepage.dev/widget.key": S } }],
])("hideSecrets masks only the secret of %j", (data) => {
  expect(JSON.stringify(hideSecrets(data))).toBe(JSON.stringify(data).replace(S, "[redacted]"));
});

test("a map of secrets, a user list and a password that looks like a port are masked", () => {
  const data = {
    secrets: { db: "canary", existingName: "db-secret" },
    file: "secrets:\n  db: canary\n  fileName: db.txt\nother:\n  db: postgres",
    userlist: '"app" "canary"',
    url: "postgres://app:12/canary@db/app",
  };
  expect(hideSecrets(data)).toEqual(JSON.parse(JSON.stringify(data).replace(/(?:12\/)?canary/g, "[redacted]")));
});
