import { didYouMean, nearest } from "@homelab/mcp-core";
import { isMissing, type Kinds, type Observed, once } from "./observed.js";

type Ingress = Kinds["ingresses"];

function classOf({ spec, metadata }: Ingress): string | undefined {
  return spec?.ingressClassName ?? metadata.annotations?.["kubernetes.io/ingress.class"];
}

/** Some controllers serve a class that has no object. Then an Ingress of it has an address, or a pod's settings name it. */
const servedClasses = once(({ ingresses, ingressClasses, pods }: Observed): string[] => {
  const addressed = ingresses
    .filter(({ status }) => status?.loadBalancer?.ingress?.length)
    .flatMap((one) => classOf(one) ?? []);
  const configured = pods
    .flatMap(({ spec }) => spec?.containers ?? [])
    .flatMap(({ command = [], args = [], env = [] }) => {
      const settings = [...command, ...args, ...env.map(({ name, value }) => `${name}=${value ?? ""}`)].join(" ");
      return [...settings.matchAll(/ingress[._-]?class(?:[_-]?name)?[= ]([\w.-]+)/gi)].map(([, name = ""]) => name);
    });
  return [...new Set([...ingressClasses.map(({ metadata }) => metadata.name), ...addressed, ...configured])];
});

/** Why no controller takes an Ingress, if its class shows that. */
export function classProblem(observed: Observed, ingress: Ingress): string | undefined {
  const name = classOf(ingress);
  if (!name || !isMissing(observed, "ingressClasses", name)) return undefined;
  const served = servedClasses(observed);
  if (served.includes(name)) return undefined;
  // The old annotation never needed an object, and a cluster without any does not use them. There, only a slip is sure.
  const needsObject = ingress.spec?.ingressClassName !== undefined && observed.ingressClasses.length > 0;
  const isSlip = nearest(name, served).some((other) => !name.includes(other) && !other.includes(name));
  if (!needsObject && !isSlip) return undefined;
  const hint = didYouMean(name, served);
  return `IngressClass ${name} does not exist${hint && `.${hint}`}`;
}
