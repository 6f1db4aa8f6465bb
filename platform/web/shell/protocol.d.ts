// What a shell and a game say over their MessageChannel. docs/web.md has the order.

export type State = "loading" | "armed" | "playing" | "paused" | "over" | "disposed";
export type Quality = "low" | "medium" | "high" | "ultra";

export interface About {
  title: string;
  instructions: string;
  width: number;
  height: number;
}

/** Posted to the frame's window, with the port that all else goes over. */
export interface Init {
  type: "init";
  version: 1;
  save?: Uint8Array;
}

export type Command =
  | { type: "start" | "restart"; seed?: string }
  | { type: "pause" | "resume" | "dispose" }
  | { type: "mute"; muted: boolean }
  | { type: "quality"; quality: Quality }
  | { type: "recording" | "save"; id: number };

export interface Reports {
  about: About;
  progress: { progress: number; label: string };
  state: { state: State };
  score: { score: number | null };
  over: { score: number | null; summary: string };
  error: { message: string; fatal: boolean };
  file: { id: number; bytes: Uint8Array<ArrayBuffer> | null };
  ack: object;
}

export type Report = { [Type in keyof Reports]: { type: Type } & Reports[Type] }[keyof Reports];

/** What a shell of the same origin leaves on the frame's element, as `repriseAudio`. */
export interface SharedAudio {
  context: AudioContext;
  channel: AudioNode;
}
