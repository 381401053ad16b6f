import { minutesAgo } from "@homelab/mcp-core/demo";

export interface DemoEntity {
  id: string;
  state: string;
  attributes: Record<string, unknown>;
  changedAt: number;
  area?: string;
  device?: string;
  platform?: string;
  category?: "config" | "diagnostic";
  /** Earlier states, oldest first. */
  past?: [minutesAgo: number, state: string][];
  /** It takes calls and does nothing, as a device out of radio range does. */
  isDeaf?: boolean;
}

export function entity(
  id: string,
  name: string,
  state: string,
  { attributes, ...more }: Partial<DemoEntity> = {},
): DemoEntity {
  return { id, state, changedAt: minutesAgo(200), attributes: { friendly_name: name, ...attributes }, ...more };
}

const BATTERY = { device_class: "battery", unit_of_measurement: "%" };
const CELSIUS = { device_class: "temperature", unit_of_measurement: "°C" };
const AT_HOME = { latitude: 52.520_081, longitude: 13.404_954 };

export function demoEntities(): DemoEntity[] {
  const on = (device: string, area: string, platform: string): Partial<DemoEntity> => ({ device, area, platform });
  // These went when zigbee2mqtt crashed.
  const zigbee = (device: string, area: string): Partial<DemoEntity> => ({
    ...on(device, area, "mqtt"),
    changedAt: minutesAgo(25),
  });
  const [desk, lock] = [on("Desk lamp", "Office", "esphome"), on("Front door lock", "Hall", "zwave_js")];
  const phone = { device: "Phone", platform: "mobile_app" };
  return [
    entity("light.desk_lamp", "Desk lamp", "on", { ...desk, attributes: { brightness: 204 } }),
    entity("light.desk_lamp_status_led", "Desk lamp status LED", "on", { ...desk, category: "config" }),
    entity("light.ceiling", "Ceiling", "on", { ...on("Ceiling", "Office", "hue"), attributes: { brightness: 255 } }),
    entity("light.floor_lamp", "Floor lamp", "off", on("Floor lamp", "Living room", "hue")),
    entity("light.porch", "Porch", "unavailable", zigbee("Porch bulb", "Hall")),
    entity("binary_sensor.hall_motion", "Hall motion", "unavailable", zigbee("Hall motion", "Hall")),
    entity("sensor.hall_motion_illuminance", "Hall motion illuminance", "unavailable", zigbee("Hall motion", "Hall")),
    entity("binary_sensor.cellar_leak", "Cellar leak", "unavailable", zigbee("Cellar leak sensor", "Cellar")),
    entity("switch.nas_plug", "NAS plug", "on", on("NAS plug", "Office", "shelly")),
    entity("lock.front_door", "Front door", "locked", lock),
    entity("sensor.front_door_battery", "Front door battery", "9", {
      ...lock,
      category: "diagnostic",
      attributes: BATTERY,
    }),
    entity("binary_sensor.front_door", "Front door", "off", {
      ...lock,
      attributes: { device_class: "door" },
      past: [
        [3000, "off"],
        [612, "on"],
        [610, "off"],
        [205, "on"],
      ],
    }),
    entity("sensor.office_temperature", "Office temperature", "22.5", {
      ...on("Office sensor", "Office", "esphome"),
      attributes: CELSIUS,
      past: [
        [3000, "19"],
        [800, "18.5"],
        [500, "unavailable"],
        [490, "20.5"],
        [320, "23.1"],
      ],
    }),
    entity("climate.living_room", "Living room thermostat", "heat", {
      ...on("Thermostat", "Living room", "tado"),
      attributes: { temperature: 21, current_temperature: 20.4, hvac_action: "heating", hvac_modes: ["off", "heat"] },
    }),
    entity("media_player.tv", "TV", "unavailable", on("TV", "Living room", "cast")),
    entity("camera.driveway", "Driveway", "idle", {
      ...on("Driveway camera", "Hall", "onvif"),
      attributes: {
        access_token: "canary-camera-91aa",
        entity_picture: "/api/camera_proxy/camera.driveway?t=canary-camera-91aa",
      },
    }),
    entity("device_tracker.phone", "Phone", "home", { ...phone, attributes: { ...AT_HOME, gps_accuracy: 12 } }),
    entity("sensor.phone_battery_level", "Phone battery level", "12", { ...phone, attributes: BATTERY }),
    entity("sensor.phone_geocoded_location", "Phone geocoded location", "1 canary-street", {
      ...phone,
      attributes: { Location: Object.values(AT_HOME), Thoroughfare: "canary-street" },
    }),
    entity("input_text.guest_wifi", "Guest Wi-Fi", "canary-guest-wifi-7c", { attributes: { mode: "password" } }),
    entity("group.workplace", "Workplace", "on", { attributes: { entity_id: ["light.desk_lamp", "switch.nas_plug"] } }),
    entity("scene.movie_night", "Movie night", "unknown", {
      attributes: { entity_id: ["light.floor_lamp", "light.ceiling"] },
    }),
    entity("script.good_night", "Good night", "off"),
  ];
}
