import { startLocalServer } from '../../src/local/server.ts';
import { findChromium } from './chromium.ts';

export default async function setup({ provide }) {
  const chromium = findChromium();
  if (chromium === null) {
    const advice = 'Put Chromium on PATH, or set CHROMIUM_PATH.';
    if (process.env.CI) throw new Error(`CI never skips the browser tests. ${advice}`);
    console.warn(`\nSKIPPED: the browser tests, because no Chromium was found. ${advice}\n`);
  }
  const server = startLocalServer();
  provide('origin', (await server.ready).origin);
  provide('chromium', chromium);
  return () => server.dispose();
}
