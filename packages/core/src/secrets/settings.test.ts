import fc from "fast-check";
import { expect, test } from "vitest";
import { hideSecrets, shownEnvValue } from "./data.js";
import { maskConfigFile } from "./files.js";
import { maskShapes } from "./shapes.js";

test.each([
  "auth: basic",
  'request auth="Bearer" user=anna',
  '{"auth":"oidc","pass":2}',
  "SMTP_AUTH=login",
  "auth: Basic authentication failed",
  "auth=basic user=anna1",
  "fsck pass=2 of 5",
  "ffmpeg -pass 1 -i a.mkv",
  "code-server --auth ldap",
  "disconnect from unknown ehlo=1 auth=0/1 quit=1",
  "synced (secrets=12)",
  "credentials: include",
])("%s says no secret, and stays", (text) => {
  expect(maskShapes(text)).toBe(text);
});

test.each([
  ["pass=1234", "1234"],
  ["pass=2x", "2x"],
  ['pass="12"', "12"],
  ["DB_PASS=12", "12"],
  ["password=2", "2"],
  ["password: basic", "basic"],
  ["masterauth: basic", "basic"],
  ["auth: password", "password"],
  ["auth=basic:hunter2", "hunter2"],
  ["pass=2,token=hunter2", "hunter2"],
  ["auth: Basic YW5uYTpodW50ZXIy", "YW5u"],
  ["auth=basic dXNlcjpwYXNz", "dXNl"],
  ["auth=basic YWRtaW46YWRtaW4=", "YWRt"],
  ['{"auth":"Basic dXNlcjpwYXNz"}', "dXNl"],
  ["auth=bearer abcdefghijklmnopqrstuvwx", "abcdef"],
])("%s is masked", (text, secret) => {
  expect(maskShapes(text)).not.toContain(secret);
});

test("a generated value is masked, whatever method or count it starts with", () => {
  const starts = fc.constantFrom("auth=basic", "auth: on", "pass=2", "--auth oidc", "secrets=1/2");
  fc.assert(
    fc.property(starts, fc.stringMatching(/^[A-Za-z0-9_.,;)!-]{4,20}Z7$/), (start, rest) => {
      expect(maskShapes(start + rest)).not.toContain(rest);
    }),
  );
});

test("files, fields and the environment follow the same rule", () => {
  const file = "auth SHA256\nauth on\nrequirepass 12";
  expect(maskConfigFile(file)).toBe(file.replace("12", "[redacted]"));
  expect(
    hideSecrets([
      { auth: "basic", pass: 2 },
      { auth: "dXNlcjpwYXNz", pass: "12" },
    ]),
  ).toEqual([
    { auth: "basic", pass: 2 },
    { auth: "[redacted]", pass: "[redacted]" },
  ]);
  expect([shownEnvValue("SMTP_AUTH", "plain"), shownEnvValue("PASS", "12")]).toEqual(["plain", "[redacted]"]);
});
