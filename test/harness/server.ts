import { createServer } from 'node:http';
import { lookup } from 'mrmime';
import sirv from 'sirv';

/**
 * A site of its own on loopback. A route is a text (HTML, unless its path says otherwise),
 * `{ body, headers, status }` or a request handler; `folder` serves what no route does. Routes can
 * be added later.
 */
export async function serve(routes = {}, folder?) {
  const requests = [];
  const files = folder && sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    const route = routes[pathname];
    if (typeof route === 'function') return route(request, response);
    if (route === undefined)
      return files ? files(request, response) : response.writeHead(404).end();
    const {
      body = '',
      headers,
      status = 200,
    } = typeof route === 'string' ? { body: route } : route;
    const type = lookup(pathname) ?? 'text/html';
    response.setHeader('content-type', `${type}; charset=utf-8`);
    const needsDoctype =
      typeof route === 'string' && type === 'text/html' && !/^\s*<!doctype/i.test(body);
    response.writeHead(status, headers).end(needsDoctype ? `<!doctype html>${body}` : body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    routes,
    requests,
    url: (path = '/') => origin + path,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
