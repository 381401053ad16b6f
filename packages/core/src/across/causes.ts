import { type Edge, isReplica, type Thing } from "./graph.js";

/**
 * Finds the deepest broken thing that explains another's trouble. It is strict, because blaming a
 * bystander would hide the real cause: a failing disk under a running node explains no crash loop.
 */
export class Causes<Fault> {
  private readonly known = new Map<Thing, Thing | undefined>();

  /** `faultOf` gives a thing's own critical fault. */
  constructor(readonly faultOf: (thing: Thing) => Fault | undefined) {}

  behind(thing: Thing): Thing | undefined {
    if (!this.known.has(thing)) {
      // Set first, so that a cycle of links ends here.
      this.known.set(thing, undefined);
      const culprit = this.search(thing);
      this.known.set(thing, culprit === thing ? undefined : culprit);
    }
    return this.known.get(thing);
  }

  /** The thing itself, if it is a machine that is not running. */
  ifStopped(thing: Thing): Thing | undefined {
    return thing.entity.layer && thing.entity.isDown ? thing : undefined;
  }

  private search(thing: Thing): Thing | undefined {
    // A node or engine that works shields what runs on it from whatever is wrong below.
    if (thing.entity.layer === "platform" && !thing.entity.isDown) return undefined;
    const essential = thing.needs.filter(({ relation }) => relation !== "has" && relation !== "routes to");
    const culprits = essential.flatMap((edge) => this.behind(edge.to) ?? (this.explains(edge) ? edge.to : []));
    // Of several views of one dead machine, one with a fault of its own says most, and then the lowest.
    return (
      culprits.find((culprit) => this.faultOf(culprit)) ??
      culprits.find(({ entity }) => entity.layer === "guest") ??
      culprits[0] ??
      this.behindReplicas(thing) ??
      this.behindBackends(thing)
    );
  }

  private explains({ from, to, relation }: Edge): boolean {
    if (to.entity.layer === "os" || to.entity.layer === "device") {
      // These are seen from afar: a dead exporter or a router's stale table does not stop a machine.
      return Boolean(to.entity.isDown && this.faultOf(to));
    }
    if (this.ifStopped(to)) return true;
    if (!this.faultOf(to)) return false;
    return Boolean(to.entity.isDown) || (relation === "stored on" && Boolean(from.entity.isDown && this.faultOf(from)));
  }

  /** A route with nothing wrong of its own passes on the trouble of its backends, once none of them serves. */
  private behindBackends(thing: Thing): Thing | undefined {
    if (this.faultOf(thing)) return undefined;
    const culprits = backendsOf(thing).map((backend) => {
      if (!backend.entity.isDown) return backendsOf(backend).length > 0 ? this.behind(backend) : undefined;
      return this.behind(backend) ?? (this.faultOf(backend) ? backend : undefined);
    });
    return culprits.includes(undefined) ? undefined : culprits[0];
  }

  /** Only if every replica that is down has a cause below it; otherwise the workload has a fault of its own. */
  private behindReplicas(thing: Thing): Thing | undefined {
    const replicas = thing.needs.filter(isReplica).map(({ to }) => to);
    if (replicas.some((replica) => replica.entity.isDown && !this.behind(replica))) return undefined;
    return replicas.map((replica) => this.behind(replica)).find(Boolean);
  }
}

function backendsOf({ needs }: Thing): Thing[] {
  return needs.filter(({ relation }) => relation === "routes to").map(({ to }) => to);
}
