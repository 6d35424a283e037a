import type {Rows} from "./calls.ts";
import {store, stored} from "./storage.ts";

/** The defaults. Each has a control in the page, whose `data-setting` names it. */
export const settings = {
  level: 3,
  moveMs: 2000,
  hints: false,
  lines: 5,
  reviewPositions: 5000,
  numbers: false,
  tapsTwice: false,
  rows: "bottom" as Rows,
  theme: "system",
  megabytes: 64,
};

export type Setting = keyof typeof settings;
type Control = HTMLInputElement | HTMLSelectElement;

function storedSettings(): Record<string, unknown> {
  try {
    return {...stored("settings") as object};
  } catch {
    return {};
  }
}

function offers(control: Control, value: unknown): boolean {
  return control instanceof HTMLSelectElement
    ? [...control.options].some((option) => option.value === String(value))
    : typeof value === "boolean";
}

function read(control: Control, name: Setting): void {
  const value = control instanceof HTMLInputElement ? control.checked
    : typeof settings[name] === "number" ? Number(control.value) : control.value;
  Object.assign(settings, {[name]: value});
}

/** Takes the stored values that the controls offer, and follows the controls from then on. */
export function bindSettings(onChange: (name: Setting) => void): void {
  const values = storedSettings();
  for (const control of document.querySelectorAll<Control>("[data-setting]")) {
    const name = control.dataset.setting as Setting;
    const value = offers(control, values[name]) ? values[name] : settings[name];
    if (control instanceof HTMLInputElement) control.checked = value === true;
    else control.value = String(value);
    read(control, name);
    control.addEventListener("change", () => {
      read(control, name);
      store("settings", settings);
      onChange(name);
    });
  }
}
