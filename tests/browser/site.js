// Serves the built site from a sub-path, as GitHub Pages does.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const SUB_PATH = "/some/project/";
export const DIST = new URL("../../dist/", import.meta.url);
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/** `folder` is asked at each request, so that a test can deploy another build. */
export async function serveSite(folder = () => DIST) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const body = pathname.startsWith(SUB_PATH) && (await readFile(new URL(`./${name}`, folder())).catch(() => null));
    response.setHeader("cache-control", "max-age=600");
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "text/plain" });
    response.end(body || "Not found");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
