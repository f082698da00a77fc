// Finds a graph that is small enough to read.
import { parseAnswer } from "../engine/answers";
import { Status, type Options, type Reply } from "../engine/protocol";
import type { Compiled } from "../panel";
import type { GameGraph } from "./answer";

/** In positions. The library allows five arrows for each. */
const LIMITS = { sample: 12, unasked: 40, asked: 100 };
const SAMPLE_SIZES = [6, 4, 3, 2];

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
  let best = await attempt(ask, position, "1", LIMITS.asked);
  for (let deeper = 2; best.graph?.complete === false && deeper < Number(depth || most); deeper++) {
    const next = await attempt(ask, position, String(deeper), most);
    if (!next.graph) break;
    best = next;
  }
  return best.graph?.complete ? best : { ...best, loweredTo: Number(best.options.depth) };
}

/** The largest of the game's samples whose whole graph is small, or else the smallest. */
export async function smallSample(ask: Ask, game: Compiled): Promise<string> {
  const samples = new Set(await Promise.all(SAMPLE_SIZES.map((size) => game.sample(size))));
  let chosen = "";
  for (const sample of samples) {
    const { graph } = await attempt(ask, sample, "", LIMITS.sample);
    if (graph?.positions.length === 1 && chosen) break; // a lone box shows nothing
    chosen = sample;
    if (graph) break;
  }
  return chosen;
}
