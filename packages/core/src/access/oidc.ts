import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from "jose";
import * as z from "zod";
import { cached } from "../cached.js";
import { LabError } from "../errors.js";
import { Http } from "../upstream/http.js";

const DISCOVERY_LIFETIME = 3_600_000;
const discovery = z.object({ issuer: z.string(), jwks_uri: z.url() });

/** Gives an access token's subject, or nothing if it is not valid. It throws if the provider cannot be asked. */
export type VerifyAccessToken = (token: string) => Promise<string | undefined>;

export function oidcVerifier(issuerUrl: string, audience: string, closing: AbortSignal): VerifyAccessToken {
  const http = new Http(
    { url: issuerUrl },
    { title: "The OIDC provider", closing, maskCredentials: () => {}, onAttempt: () => {} },
  );
  const provider = cached(closing, DISCOVERY_LIFETIME, async (): Promise<{ issuer: string; keys: JWTVerifyGetKey }> => {
    const { issuer, jwks_uri: keysUrl } = await http.json("/.well-known/openid-configuration", { schema: discovery });
    // Providers differ on the trailing slash, and people copy it either way.
    if (issuer.replace(/\/$/, "") !== issuerUrl.replace(/\/$/, "")) {
      throw new LabError("settings", `The OIDC provider calls itself ${issuer}, not ${issuerUrl}`);
    }
    return { issuer, keys: createRemoteJWKSet(new URL(keysUrl)) };
  });

  return async (token) => {
    if (token.split(".").length !== 3) return undefined;
    const { issuer, keys } = await provider();
    try {
      const { payload } = await jwtVerify(token, keys, {
        issuer,
        audience,
        requiredClaims: ["exp"],
        clockTolerance: 5,
      });
      // A token of the client-credentials flow may have no subject.
      return payload.sub ?? (typeof payload.client_id === "string" ? payload.client_id : undefined);
    } catch (error) {
      if (error instanceof errors.JOSEError && !(error instanceof errors.JWKSTimeout)) return undefined;
      throw error;
    }
  };
}
