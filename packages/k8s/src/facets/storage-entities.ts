import { isIP } from "node:net";
import type { Entity, Link } from "@homelab/mcp-core";
import { type Kinds, named, type Observed } from "../rules/observed.js";
import { matchesTerm } from "../rules/scheduling.js";
import { entityOf, linksTo } from "./entities.js";

export function storageEntities(observed: Observed): Entity[] {
  const claims = observed.claims.map((claim) => {
    const isBound = claim.status?.phase === "Bound";
    return entityOf(claim, {
      state: [claim.status?.phase, claim.status?.capacity?.storage].filter(Boolean).join(" "),
      isDown: !isBound,
      holdsData: isBound && !claim.metadata.ownerReferences?.some(({ kind }) => kind === "Pod"),
      needs: linksTo("stored on", [named(observed.volumes, claim.spec?.volumeName)]),
    });
  });
  const longhorn = new Map(observed.longhornVolumes.map((volume) => [volume.metadata.name, volume]));
  const volumes = observed.volumes.map((volume) =>
    entityOf(volume, {
      state: volume.status?.phase,
      needs: [
        ...linksTo("stored on", [longhorn.get(volume.spec?.csi?.volumeHandle ?? ""), onlyNodeOf(observed, volume)]),
        ...serverOf(volume),
      ],
    }),
  );
  const replicated = observed.longhornVolumes.map((volume) =>
    entityOf(volume, { state: volume.status?.robustness, isDown: volume.status?.robustness === "faulted" }),
  );
  return [...claims, ...volumes, ...replicated];
}

/** A local volume can be reached from one node only. */
function onlyNodeOf({ nodes }: Observed, volume: Kinds["volumes"]): Kinds["nodes"] | undefined {
  const terms = volume.spec?.nodeAffinity?.required?.nodeSelectorTerms ?? [];
  const matching = nodes.filter((node) => terms.some((term) => matchesTerm(term, node)));
  return matching.length === 1 ? matching[0] : undefined;
}

/** The NFS, SMB or iSCSI server, in the volume's own fields or in those of the usual CSI drivers. */
function serverOf({ spec }: Kinds["volumes"]): Link[] {
  const { server, portal, source } = spec?.csi?.volumeAttributes ?? {};
  const address =
    spec?.nfs?.server ?? spec?.iscsi?.targetPortal ?? server ?? portal ?? /^\/\/([^/]+)/.exec(source ?? "")?.[1];
  if (!address) return [];
  const host = isIP(address) ? address : address.replace(/:\d+$/, "");
  return [{ relation: "stored on", to: isIP(host) ? { ip: host } : { host } }];
}
