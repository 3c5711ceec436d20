#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { run } from './toolchain.js';

const cli = fileURLToPath(new URL('../dist/local/cli.js', import.meta.url));
await run('node', [cli, ...process.argv.slice(2)]);
