// Asks the tutor, and reads its answer as it comes.

import { Refusal, apiUrl } from "../api/client";
import { ACCOUNT } from "../page/account";

export interface Question {
  question: string;
  run?: string;
  finding?: number;
  step?: string;
  source?: string;
}

export interface Reply {
  html: string;
  suggestions: string[];
  hint?: number;
  allowance_left?: number;
}

type Refused = { error?: { code: string; message: string } } | undefined;

async function* events(body: ReadableStream<Uint8Array<ArrayBuffer>>): AsyncGenerator<[string, unknown]> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read = await reader.read(); !read.done; read = await reader.read()) {
    const whole = (rest + read.value).split("\n\n");
    rest = whole.pop() ?? "";
    for (const event of whole) {
      const [, name, data] = /^event: (\w+)\ndata: ([^]*)/.exec(event) ?? [];
      if (name && data) yield [name, JSON.parse(data)];
    }
  }
}

/** Gives nothing if the connection is lost or `signal` aborts. */
export async function request(place: Record<string, string>, question: Question, tell: (text: string) => void, signal: AbortSignal): Promise<Reply | Refusal | undefined> {
  const refusal = (answer: Refused): Refusal | undefined => answer?.error && new Refusal(answer.error.code, answer.error.message, false);
  try {
    const response = await fetch(apiUrl("/tutor"), {
      method: "POST",
      headers: { "Academy-Account": ACCOUNT, "Content-Type": "application/json", Accept: "text/event-stream" },
      body: JSON.stringify({ ...place, ...question }),
      signal,
    });
    if (!response.ok || !response.body) return refusal((await response.json()) as Refused);
    for await (const [name, data] of events(response.body)) {
      if (name === "text") tell((data as { text: string }).text);
      else return name === "done" ? (data as Reply) : refusal(data as Refused);
    }
  } catch {
    // Lost or stopped, which the caller can tell apart.
  }
  return undefined;
}
