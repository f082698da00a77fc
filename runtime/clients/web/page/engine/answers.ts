// The library's JSON, as docs/commands.md describes it.

export type Integer = number | bigint;
export type Value = Integer | boolean | string | Value[];

export interface Outline {
  convention: string;
  is_misere: boolean;
  is_scoring: boolean;
  has_start: boolean;
  has_formula: boolean;
  params: { name: string; value: string }[];
  /** The main kind. Its bound is null if its positions cannot be listed. */
  kind?: {
    name: string;
    signature: string;
    sample: string;
    is_sequence: boolean;
    bound: number | null;
  };
}

export interface Grounds {
  basis?: "search" | "period" | "formula";
  symmetry?: boolean;
}

export interface Period extends Grounds {
  status?: "proved" | "conjectured" | "none";
  preperiod: Integer;
  period: Integer;
  saltus: Integer;
  computed: Integer;
  theorem: string | null;
}

const STRING_OR_LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d{16,}/g;

/** JSON.parse would round a long number, so each is handed to it as text. No name has a `$`. */
export function parseAnswer(text: string): unknown {
  const wrapped = text.replace(STRING_OR_LONG_NUMBER, (token) =>
    token.startsWith('"') ? token : `{"$": "${token}"}`,
  );
  try {
    if (wrapped === text) return JSON.parse(text); // many times as quick
    return JSON.parse(wrapped, (_, value: unknown) =>
      typeof value === "object" && value !== null && "$" in value ? BigInt(String(value.$)) : value,
    );
  } catch {
    return {}; // cut short by a failure, which the problems describe
  }
}

/** In the language's notation. */
export function showValue(value: Value): string {
  return Array.isArray(value) ? `[${value.map(showValue).join(", ")}]` : String(value);
}
