import { AddressBook } from "../answer/addresses.js";
import type { NamedAddress } from "../plugin/facets.js";
import { withDeadline, within } from "../scope.js";
import type { Instance } from "./instance.js";
import type { Lab } from "./lab.js";

/** The operator's aliases first, then the names that each system knows. */
export function addressBookOf({
  instances,
  settings,
  redactor,
  closing,
}: Pick<Lab, "instances" | "settings" | "redactor" | "closing">): AddressBook {
  const aliases = async (): Promise<NamedAddress[]> =>
    Object.entries(settings.aliases).flatMap(([name, others]) => others.map((address) => ({ name, address })));
  const namesFrom = (instance: Instance) => (): Promise<NamedAddress[]> => {
    const load = async (): Promise<NamedAddress[]> =>
      (await instance.plugin.facets?.addresses?.(await instance.context())) ?? [];
    // The book outlives the call that first needs it.
    return within({ signal: closing, deadline: Infinity, redactor }, () =>
      withDeadline(instance.label, settings.timeout * 1000, load),
    );
  };
  return new AddressBook(
    [aliases, ...instances.filter(({ plugin }) => plugin.facets?.addresses).map(namesFrom)],
    redactor,
  );
}
