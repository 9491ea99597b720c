// Serves the built site from a sub-path, as GitHub Pages does.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const SUB_PATH = "/some/project/";
const DIST = new URL("../../dist/", import.meta.url);
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function serveSite() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const body = pathname.startsWith(SUB_PATH) && (await readFile(new URL(`./${name}`, DIST)).catch(() => null));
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
