import { DEMO_MACHINES } from "@homelab/mcp-core/demo";

export type Fields = Record<string, string>;

export interface DemoRouter {
  password: string;
  internet: "Up" | "Down";
  devices: Fields[];
  satellites: Fields[];
  missing: Fields[];
  /** The one session. A new login ends the one before. */
  session?: string;
  /** While it reboots: how many more requests fail. */
  downFor: number;
}

export function demoRouter(): DemoRouter {
  const { router, ...machines } = DEMO_MACHINES;
  const [base, upstairs] = [router.mac.toUpperCase(), "02:00:5E:10:00:02"];
  const wireless = (
    Name: string,
    host: number,
    ConnectionType: string,
    SignalStrength: string,
    ConnAPMAC: string,
  ): Fields => ({
    IP: `192.0.2.${host}`,
    Name,
    MAC: `02:00:5E:20:00:${host.toString(16).toUpperCase()}`,
    ConnectionType,
    Linkspeed: ConnectionType === "5GHz" ? "866" : "72",
    SignalStrength,
    ConnAPMAC,
  });
  const wired = Object.values(machines).map(({ name, ip, mac }) => ({
    IP: ip,
    Name: name,
    MAC: mac.toUpperCase(),
    ConnectionType: "wired",
    SignalStrength: "100",
    ConnAPMAC: base,
  }));
  return {
    password: "canary-orbi-<&>-6a2d",
    internet: "Up",
    devices: [
      ...wired,
      wireless("AT&T TV", 101, "5GHz", "62", base),
      wireless("laptop", 102, "5GHz", "71", upstairs),
      wireless("phone", 103, "5GHz", "48", upstairs),
      wireless("<unknown>", 117, "2.4GHz", "33", base),
    ],
    satellites: [
      {
        IP: "192.0.2.2",
        MAC: upstairs,
        DeviceName: "Upstairs",
        SignalStrength: "36",
        ParentMac: base,
        BHConnType: "5GHz",
      },
    ],
    missing: [],
    downFor: 0,
  };
}
