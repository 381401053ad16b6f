import { indexers, indexerStatuses } from "./arr-schemas.js";
import { Servarr } from "./arr.js";

export interface Indexer {
  name: string;
  /** Set while Prowlarr leaves it alone after failures. */
  failingSince?: number;
}

export class Prowlarr extends Servarr {
  protected readonly base = "/api/v1";

  async enabledIndexers(): Promise<Indexer[]> {
    // The status list holds only the blocked ones.
    const [all, blocked] = await Promise.all([
      this.get("/indexer", indexers),
      this.get("/indexerstatus", indexerStatuses),
    ]);
    return all
      .filter(({ enable }) => enable)
      .map(({ id, name }) => {
        const status = blocked.find(({ indexerId }) => indexerId === id);
        return { name, failingSince: status && new Date(status.initialFailure ?? Date.now()).getTime() };
      });
  }
}
