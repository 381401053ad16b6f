import type { Instance } from "../lab/instance.js";
import type { Backup } from "../plugin/facets.js";
import { type Graph, otherViewsOf, reach, type Thing } from "./graph.js";

/** Which things have a backup that has ever succeeded. */
export class Coverage {
  private readonly lastSuccess = new Map<Thing, number>();

  constructor(backups: { instance: Instance; value: Backup[] }[], graph: Graph) {
    for (const { instance, value } of backups) {
      for (const { covers, lastSuccess } of value) {
        if (lastSuccess === undefined) continue;
        for (const thing of covers.flatMap((identity) => graph.resolve(identity, instance))) {
          this.lastSuccess.set(thing, Math.max(lastSuccess, this.lastSuccess.get(thing) ?? 0));
        }
      }
    }
  }

  /** Of the thing itself, or of the virtual machine whose disk holds it. */
  lastSuccessOf(thing: Thing): number | undefined {
    const holders = reach([thing], (held) => {
      if (held.entity.layer) return otherViewsOf(held);
      return held.needs
        .filter(({ relation }) => relation === "stored on" || relation === "runs on")
        .map(({ to }) => to);
    });
    const times = [...holders]
      .filter((holder) => holder === thing || !holder.entity.layer || holder.entity.layer === "guest")
      .flatMap((holder) => this.lastSuccess.get(holder) ?? []);
    return times.length > 0 ? Math.max(...times) : undefined;
  }
}
