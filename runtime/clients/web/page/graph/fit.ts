// Finds a graph that is small enough to read.
import { parseAnswer } from "../engine/answers";
import { Status, type Options, type Reply } from "../engine/protocol";
import type { GameGraph } from "./answer";

/**
 * In positions; the library allows five arrows for each. The layout runs on the page's thread, and
 * its time grows with the arrows times their length. Those of a single move are all short.
 */
const LIMITS = { unasked: 40, asked: 60, oneMove: 100 };
/** So many positions and moves, together, show what a game is like. */
const ENOUGH = 15;

export type Ask = (options: Options) => Promise<Reply>;

export interface Attempt {
  options: { position: string; depth: string; limit: string };
  reply: Reply;
  graph?: GameGraph;
  /** The depth that it has, if that is less than was asked for. */
  loweredTo?: number;
}

async function attempt(ask: Ask, position: string, depth: string, most: number): Promise<Attempt> {
  const options = { position, depth, limit: String(most) };
  const reply = await ask(options);
  const isDrawn = reply.status === Status.answered;
  return { options, reply, graph: isDrawn ? (parseAnswer(reply.out) as GameGraph) : undefined };
}

/** As deep as was asked, or else as deep as fits. */
export async function fitDepth(ask: Ask, position: string, depth: string): Promise<Attempt> {
  const whole = await attempt(ask, position, depth, depth ? LIMITS.asked : LIMITS.unasked);
  if (whole.reply.status !== Status.limit) return whole;
  const most = Number(whole.options.limit);
  let best = await attempt(ask, position, "1", LIMITS.oneMove);
  for (let deeper = 2; best.graph?.complete === false && deeper < Number(depth || most); deeper++) {
    const next = await attempt(ask, position, String(deeper), most);
    if (!next.graph) break;
    best = next;
  }
  return best.graph?.complete ? best : { ...best, loweredTo: Number(best.options.depth) };
}

/** The first of the game's samples whose graph has enough in it, or the last that fits. */
export async function smallSample(ask: Ask, all: string[]): Promise<string> {
  const samples = [...new Set(all)];
  let [chosen = "", most] = [samples[0], 0];
  for (const sample of samples.length > 1 ? samples : []) {
    const { graph } = await attempt(ask, sample, "", LIMITS.unasked);
    const count = graph?.positions.reduce((sum, { moves }) => sum + 1 + moves.length, 0);
    if (!count) return most === 1 ? sample : chosen; // a lone box shows nothing
    if (count > most) [chosen, most] = [sample, count];
    if (count >= ENOUGH) break;
  }
  return chosen;
}
