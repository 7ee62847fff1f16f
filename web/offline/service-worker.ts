// Shows something useful when the server cannot be reached: a lesson that was read before, or
// else a page that lists those.
//
// The server is always asked first, so nothing kept here is seen while it answers. What is kept
// is fetched without cookies, so it is nobody's, and is stripped of its scripts, so it runs nothing.

import type { Visit } from "../src/page/visit";

declare const self: ServiceWorkerGlobalScope & { RELEASE: string };

const CACHE = `academy ${self.RELEASE}`;
const OFFLINE = "/offline";
const MAX_LESSONS = 100;
/** A page that is opened again within this time is not fetched a second time for its copy. */
const FRESH_MS = 60 * 60 * 1000;
const [LANGUAGE, ACCOUNT, KEPT_AT] = ["content-language", "x-kept-for", "x-kept-at"];

async function keep(path: string, language: string, account: string): Promise<void> {
  const cache = await caches.open(CACHE);
  const response = await fetch(`${path}?lang=${language}`, { credentials: "omit", redirect: "manual" });
  if (response.status >= 500) return;
  // It is private, or has become so.
  if (!response.ok) return void (await cache.delete(path));
  const html = (await response.text()).replace(/<script\b[^]*?<\/script>/g, "").replace("<html ", "<html data-offline ");
  for (const file of new Set(html.match(/(?<=href=")\/static\/v[^"]+/g))) {
    if (!(await cache.match(file))) await cache.add(file);
  }
  const headers = new Headers({ "content-type": "text/html; charset=utf-8", [LANGUAGE]: language, [ACCOUNT]: account, [KEPT_AT]: String(Date.now()) });
  for (const name of ["content-security-policy", "x-content-type-options"]) headers.set(name, response.headers.get(name) ?? "");
  await cache.put(path, new Response(html, { headers }));
}

/** Oldest first. */
async function lessons(cache: Cache): Promise<string[]> {
  return (await cache.keys()).map(({ url }) => new URL(url).pathname).filter((path) => path.startsWith("/courses/"));
}

async function visited({ account, language, lesson }: Visit): Promise<void> {
  const cache = await caches.open(CACHE);
  const before = (await cache.match(OFFLINE))?.headers.get(ACCOUNT) ?? "guest";
  // Even which lessons someone has read is their own business.
  if (before !== account && before !== "guest") await caches.delete(CACHE);
  for (const path of lesson ? [OFFLINE, lesson] : [OFFLINE]) {
    const kept = (await caches.match(path, { cacheName: CACHE }))?.headers;
    const isFresh = kept?.get(LANGUAGE) === language && kept.get(ACCOUNT) === account && Date.now() - Number(kept.get(KEPT_AT)) < FRESH_MS;
    if (!isFresh) await keep(path, language, account);
  }
  for (const path of (await lessons(cache)).slice(0, -MAX_LESSONS)) await cache.delete(path);
}

/** After an upgrade, the last release's pages are fetched anew and its files dropped. */
async function inherit(): Promise<void> {
  for (const name of (await caches.keys()).filter((name) => name.startsWith("academy ") && name !== CACHE)) {
    const old = await caches.open(name);
    const paths = [OFFLINE, ...(await lessons(old))];
    const pages = await Promise.all(paths.map(async (path) => ({ path, headers: (await old.match(path))?.headers })));
    await caches.delete(name);
    for (const { path, headers } of pages) if (headers) await keep(path, headers.get(LANGUAGE) ?? "", headers.get(ACCOUNT) ?? "");
  }
}

async function offlinePage(cache: Cache): Promise<Response | undefined> {
  const page = await cache.match(OFFLINE);
  if (!page) return undefined;
  const items = (await lessons(cache)).reverse().map(async (path) => {
    // Both are as the server and the URL parser escaped them.
    const title = /<title>(.*) · [^·]*<\/title>/.exec((await (await cache.match(path))?.text()) ?? "")?.[1];
    return `<li><a href="${path}">${title ?? path}</a></li>`;
  });
  const list = (await Promise.all(items)).join("");
  return new Response((await page.text()).replace('<ul class="kept-lessons">', (start) => start + list), { headers: page.headers });
}

async function navigate(request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  const live = await fetch(request).catch(() => undefined);
  // A proxy answers so for a server that is down.
  const isDown = !live || live.status === 502 || live.status === 504;
  if (!isDown && pathname !== OFFLINE) return live;
  const cache = await caches.open(CACHE);
  const lesson = pathname.startsWith("/courses/") ? await cache.match(pathname) : undefined;
  return lesson ?? (await offlinePage(cache)) ?? live ?? Response.error();
}

/** One at a time, so that a clearing cannot overtake a keeping. Offline, the next visit tries again. */
let work = Promise.resolve();
const inTurn = (task: () => Promise<void>): Promise<void> => (work = work.then(task).catch(() => undefined));

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
// Not while activating, during which every request would wait.
self.addEventListener("message", (event) => event.waitUntil(inTurn(inherit).then(() => inTurn(() => visited(event.data as Visit)))));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET" || pathname.startsWith("/api/")) return;
  if (request.mode === "navigate") event.respondWith(navigate(request));
  else if (/^\/static\/.*\.(css|svg)$/.test(pathname)) event.respondWith(fetch(request).catch(async () => (await caches.match(request)) ?? Response.error()));
});
