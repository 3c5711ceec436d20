import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { origin } from '../support/live.ts';

/**
 * A host that serves Gamemaster under `/games/`, has a page of its own at any `about`, and records every
 * request for anything else. `deploy` puts another server behind it.
 */
export async function mount() {
  let { hostname, port } = new URL(origin);
  const strays = [];
  function unprefixed(path) {
    if (!path.startsWith('/games/')) strays.push(path);
    return path.replace('/games', '');
  }
  const host = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    if (url.endsWith('/about'))
      return outgoing
        .setHeader('content-type', 'text/html; charset=utf-8')
        .end('<link rel="icon" href="data:,">The host’s own page');
    const forwarded = request({ hostname, port, method, headers, path: unprefixed(url) });
    forwarded.on('response', (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded);
  });
  host.on('upgrade', ({ url, headers }, socket) => {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const server = connect(port, hostname);
    server.write(`GET ${unprefixed(url)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket.pipe(server).pipe(socket);
    socket.on('error', () => server.destroy());
    server.on('error', () => socket.destroy());
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => host.close().closeAllConnections());
  const deploy = (next) => {
    ({ hostname, port } = new URL(next));
  };
  return { deploy, base: `http://127.0.0.1:${host.address().port}/games/`, strays };
}
