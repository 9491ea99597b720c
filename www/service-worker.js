// Keeps one whole build for use without the network. `cargo xtask seal` fills in the blanks.

const BUILD = "%BUILD%";
const FILES = "%FILES%".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
// Other projects on the same origin have caches too.
const prefix = `shaderscope ${home} `;
const cacheName = prefix + BUILD;

async function keepThisBuild() {
  const page = await fetch(home, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(BUILD)) throw new Error("The page is of another build");
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES);
  await cache.put(home, page);
  await worker.skipWaiting();
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * The page comes from the network if it can, and names its files by their hashes.
 * @param {Request} request
 */
async function answer(request) {
  if (request.mode !== "navigate") return (await caches.match(request, { cacheName })) ?? fetch(request);
  const fresh = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const failed = fresh.type === "error" || fresh.status >= 500;
  return (failed && (await caches.match(home, { cacheName }))) || fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(keepThisBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const isOurs = ["", "index.html", ...FILES].some((name) => address === home + name);
  if (isOurs) event.respondWith(answer(event.request));
});
