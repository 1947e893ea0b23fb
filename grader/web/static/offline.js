// Gives the page from the cache when there is no network. The page keeps its packs in the same cache.

const PAGE = registration.scope;
const PATIENCE_MS = 4000;

async function fetchAndKeep(address) {
  const response = await fetch(address, { cache: "no-cache", redirect: "manual" });
  if (response.ok) await (await caches.open(PAGE)).put(PAGE, response.clone());
  return response;
}

async function newestPage(address) {
  const kept = await (await caches.open(PAGE)).match(PAGE);
  if (!kept) return fetchAndKeep(address);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetchAndKeep(address).catch(() => kept), late]);
}

oninstall = (event) => {
  skipWaiting();
  event.waitUntil(fetchAndKeep(PAGE).then((response) => response.ok || fetchAndKeep("index.html")));
};

onfetch = (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (event.request.mode === "navigate" && [PAGE, `${PAGE}index.html`].includes(address)) {
    event.respondWith(newestPage(event.request.url));
  }
};
