// Whose page this is, and news that they are no longer the one who is signed in.

/** An account's id, or `guest`. */
export const ACCOUNT = document.documentElement.dataset.account ?? "guest";

/** `expired`: probably still the same person. `replaced`: they have signed out, or another is here. */
export type Presence = "present" | "expired" | "replaced";

const SIGN_OUT = "sign-out";
const listeners: ((presence: Presence) => void)[] = [];

export function onPresence(listener: (presence: Presence) => void): void {
  listeners.push(listener);
  new BroadcastChannel(SIGN_OUT).onmessage = () => listener("replaced");
}

export function tellPresence(presence: Presence): void {
  for (const listener of listeners) listener(presence);
}

/** To this browser's other tabs. */
export function announceSignOut(): void {
  new BroadcastChannel(SIGN_OUT).postMessage(null);
}

export function signInAddress(): string {
  return `/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`;
}
