// A field for each param. What is typed in one overrides the file.
import type { Outline } from "../engine/answers";
import { box, button, element } from "../frame/dom";

const MOST_FIELDS = 40;

interface ParamField {
  input: HTMLInputElement;
  reset: HTMLButtonElement;
  shown: HTMLElement;
}

export class ParamFields {
  overrides = new Map<string, string>();
  private defaults = new Map<string, string>();
  private fields = new Map<string, ParamField>();

  constructor(private readonly onChange: () => void) {}

  /** For another game. */
  restart(overrides: Map<string, string>): void {
    this.overrides = new Map(overrides);
    this.defaults = new Map();
    this.fields = new Map();
    box("params").replaceChildren();
  }

  replace(overrides: [string, string][]): void {
    this.overrides = new Map(overrides);
    this.onChange();
  }

  /** Takes the file's own values. An edit to one of them is newer than its field, and so wins. */
  setDefaults(params: Outline["params"]): void {
    const defaults = new Map(params.map(({ name, value }) => [name, value]));
    for (const name of this.overrides.keys()) {
      const now = defaults.get(name);
      const before = this.defaults.get(name) ?? now;
      if (now === undefined || now !== before) this.overrides.delete(name);
    }
    this.defaults = defaults;
    const names = [...defaults.keys()].slice(0, MOST_FIELDS);
    if (names.join() !== [...this.fields.keys()].join()) {
      this.fields = new Map(names.map((name) => [name, this.newField(name)]));
      box("params").replaceChildren(...Array.from(this.fields.values(), ({ shown }) => shown));
    }
    this.showValues(params);
  }

  /** Takes the values in force, since one param may follow another. */
  showValues(params: Outline["params"]): void {
    for (const { name, value } of params) {
      const field = this.fields.get(name);
      if (!field) continue;
      if (document.activeElement !== field.input) {
        field.input.value = this.overrides.get(name) ?? value;
      }
      field.input.placeholder = value;
      field.input.size = Math.min(Math.max(field.input.value.length, 3), 28);
      field.reset.classList.toggle("absent", !this.overrides.has(name));
    }
  }

  /** Even the file's own value is kept: the param may follow another, which has been changed. */
  private set(name: string, value: string): void {
    if (value === "") {
      this.overrides.delete(name);
    } else {
      this.overrides.set(name, value);
    }
    this.onChange();
  }

  private newField(name: string): ParamField {
    const input = element("input");
    input.name = name;
    input.spellcheck = false;
    input.autocapitalize = "off";
    input.setAttribute("aria-label", name);
    input.addEventListener("input", () => {
      this.set(name, input.value.trim());
    });
    input.addEventListener("blur", () => {
      input.value ||= this.overrides.get(name) ?? input.placeholder;
    });
    const reset = button("↺", () => {
      input.value = ""; // the placeholder will have the value in force
      input.focus();
      this.set(name, "");
    });
    reset.title = reset.ariaLabel = `Put ${name} back as the file has it`;
    const label = element("label", "", element("code", "", `${name} =`), input);
    return { input, reset, shown: element("span", "param", label, reset) };
  }
}
