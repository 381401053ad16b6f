import { X509Certificate } from "node:crypto";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generate } from "selfsigned";

const DAY = 86_400_000;
type Options = NonNullable<Parameters<typeof generate>[1]>;

async function issue(name: string, options: Options = {}) {
  const { private: key, cert } = await generate([{ name: "commonName", value: name }], {
    keyType: "ec",
    algorithm: "sha256",
    notBeforeDate: new Date(Date.now() - 2 * DAY),
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
    ...options,
  });
  return { key, cert, fingerprint: new X509Certificate(cert).fingerprint256 };
}

const ca = await issue("Test CA", { extensions: [{ name: "basicConstraints", cA: true }] });

export const caFile = join(mkdtempSync(join(tmpdir(), "ca-")), "ca.pem");
writeFileSync(caFile, ca.cert);

export const certificates = {
  signed: await issue("upstream", { ca }),
  expired: await issue("upstream", { ca, notAfterDate: new Date(Date.now() - DAY) }),
  ofAnotherHost: await issue("other", {
    ca,
    extensions: [{ name: "subjectAltName", altNames: [{ type: 2, value: "other.example" }] }],
  }),
  selfSigned: await issue("upstream"),
};
