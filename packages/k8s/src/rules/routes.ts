import { didYouMean, some } from "@homelab/mcp-core";
import { pathOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import type { HttpRoute, IngressRoute, Reference } from "./custom-kinds.js";
import { absent, critical, saying, type Suspicion, warning } from "./finding.js";
import { classProblem } from "./ingress-class.js";
import { isMissing, type Kinds, named, type Observed, once, within } from "./observed.js";

/** An Ingress, an HTTPRoute or a Traefik IngressRoute. */
export interface Route {
  object: KubeObject;
  /** Without a scheme. */
  urls: string[];
  backends: Reference[];
  tlsSecrets: string[];
  middlewares: Reference[];
  /** Why its controller does not serve it. */
  rejection?: string;
}

export const routesOf = once((observed: Observed): Route[] => [
  ...observed.ingresses.map((ingress) => fromIngress(observed, ingress)),
  ...observed.httpRoutes.map(fromHttpRoute),
  ...observed.ingressRoutes.map(fromIngressRoute),
]);

/** The Secrets that routes serve and no Certificate writes, as `namespace/name`. */
export function unmanagedTlsSecrets(observed: Observed): string[] {
  const paths = routesOf(observed).flatMap(({ object: { metadata }, tlsSecrets }) =>
    tlsSecrets
      .filter((name) => !certificateFor(observed, name, metadata.namespace))
      .map((name) => `${metadata.namespace}/${name}`),
  );
  return [...new Set(paths)];
}

export function certificateFor(
  observed: Observed,
  secret: string,
  namespace?: string,
): Kinds["certificates"] | undefined {
  return within(observed.certificates, namespace).find(({ spec }) => spec?.secretName === secret);
}

export function routeFindings(observed: Observed): Suspicion[] {
  return routesOf(observed).flatMap((route) => {
    const { namespace } = route.object.metadata;
    const problems = route.backends.map((backend) => backendProblem(observed, backend, backend.namespace ?? namespace));
    const lost = route.middlewares.find((used) =>
      isMissing(observed, "middlewares", used.name, used.namespace ?? namespace),
    );
    const whole = lost
      ? absent("Middleware", lost.name, within(observed.middlewares, lost.namespace ?? namespace))
      : route.rejection;
    const problem = problems.find(Boolean) ?? whole;
    if (!problem) return [];
    return whole || problems.every(Boolean) ? critical(route.object, problem) : warning(route.object, problem);
  });
}

function backendProblem(observed: Observed, { name, port }: Reference, namespace?: string): string | undefined {
  if (isMissing(observed, "services", name, namespace))
    return absent("Service", name, within(observed.services, namespace));
  const { type, ports = [] } = named(observed.services, name, namespace)?.spec ?? {};
  if (!port || type === "ExternalName" || ports.length === 0) return undefined;
  if (ports.some((offered) => String(offered.port) === String(port) || offered.name === port)) return undefined;
  const offers = ports.map((offered) => [offered.name, offered.port].filter(Boolean).join(" "));
  return `Service ${name} has no port ${port}, only ${some(offers, 4)}`;
}

function urlsOf(hosts: (string | undefined)[], paths: (string | undefined)[]): string[] {
  const plain = paths.map((path = "") => /^[\w/.~-]*/.exec(path)?.[0].replace(/[/.]+$/, "") ?? "");
  const exact = hosts.filter((host) => host && !host.includes("*"));
  return exact.flatMap((host) => (plain.length > 0 ? plain : [""]).map((path) => `${host}${path}`));
}

function fromIngress(observed: Observed, object: Kinds["ingresses"]): Route {
  const { rules = [], defaultBackend, tls = [] } = object.spec ?? {};
  const backends = [defaultBackend, ...rules.flatMap(({ http }) => http?.paths ?? []).map(({ backend }) => backend)];
  return {
    object,
    urls: rules.flatMap(({ host, http }) => urlsOf([host], http?.paths.map(({ path }) => path) ?? [])),
    backends: backends.flatMap((backend) => {
      const { name, port } = backend?.service ?? {};
      return name && port?.name !== "use-annotation" ? { name, port: port?.number ?? port?.name } : [];
    }),
    tlsSecrets: tls.flatMap(({ secretName }) => secretName ?? []),
    middlewares: [],
    rejection: classProblem(observed, object) ?? lostMiddlewareOf(observed, object),
  };
}

/** Traefik drops a route whose annotation names a Middleware wrongly. It wants `namespace-name@kubernetescrd`. */
function lostMiddlewareOf({ middlewares, sees }: Observed, { metadata }: KubeObject): string | undefined {
  if (middlewares.length === 0 || !sees("middlewares")) return undefined;
  const normalise = (name: string): string => name.replace(/[^a-z0-9]+/gi, "-");
  const known = middlewares.map((middleware) => normalise(pathOf(middleware)));
  const annotation = metadata.annotations?.["traefik.ingress.kubernetes.io/router.middlewares"] ?? "";
  const lost = annotation.match(/[^\s,@]+(?=@kubernetescrd)/g)?.find((name) => !known.includes(normalise(name)));
  return lost && `Middleware ${lost}@kubernetescrd does not exist.${didYouMean(lost, known)}`;
}

function isService({ kind = "Service" }: Reference): boolean {
  return kind === "Service";
}

function fromHttpRoute(object: HttpRoute): Route {
  const { hostnames = [], rules = [] } = object.spec ?? {};
  const rejections = (object.status?.parents ?? []).flatMap(({ parentRef, conditions = [] }) =>
    conditions
      .filter(({ type, status }) => status === "False" && (type === "Accepted" || type === "ResolvedRefs"))
      .map(({ reason, message }) => saying(`Gateway ${parentRef.name} says ${reason}`, message)),
  );
  const paths = rules.flatMap(({ matches = [{}] }) => matches.map(({ path }) => path?.value));
  return {
    object,
    urls: urlsOf(hostnames, paths),
    backends: rules.flatMap(({ backendRefs = [] }) => backendRefs).filter(isService),
    tlsSecrets: [],
    middlewares: [],
    rejection: rejections[0],
  };
}

function fromIngressRoute(object: IngressRoute): Route {
  const { routes = [], tls } = object.spec ?? {};
  const argumentsOf = (match: string, matcher: RegExp): string[] =>
    [...match.matchAll(matcher)].flatMap(([, list = ""]) => list.match(/[^`"',\s]+/g) ?? []);
  // A name with @ belongs to another of Traefik's providers.
  const isObject = ({ name }: Reference): boolean => !name.includes("@");
  return {
    object,
    urls: routes.flatMap(({ match = "" }) =>
      urlsOf(argumentsOf(match, /(?<![!\w])Host\((.*?)\)/g), argumentsOf(match, /(?<![!\w])Path(?:Prefix)?\((.*?)\)/g)),
    ),
    backends: routes
      .flatMap(({ services = [] }) => services)
      .filter((backend) => isService(backend) && isObject(backend)),
    tlsSecrets: tls?.secretName ? [tls.secretName] : [],
    middlewares: routes.flatMap(({ middlewares = [] }) => middlewares).filter(isObject),
  };
}
