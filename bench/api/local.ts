// Compares the throughput of `npm start` with that of the bare Worker, which the other sections
// use.
import { printTable } from '../report.ts';
import { startCommand } from './harness/local-server.ts';
import { measure, takeTurns } from './harness/measure.ts';
import { startServer } from './harness/servers.ts';
import { STATELESS_SCENARIOS } from './scenarios/stateless.ts';

/**
 * A small query, where the server's overhead shows most. It must count against no rate limit,
 * because with `--ip` all of the benchmark's clients have one address.
 */
const SCENARIO = STATELESS_SCENARIOS.find(({ name }) => name === 'rollCharacter')!;

export async function benchLocal(): Promise<void> {
  const servers = Object.entries({
    'the Worker, reached directly': await startServer('ours'),
    '`npm start`': await startCommand(),
    '`npm start -- --ip 127.0.0.2`': await startCommand(['--ip', '127.0.0.2']),
  });
  try {
    const samples = await takeTurns(
      servers.map(([, server]) => measure.bind(null, server, 'http', SCENARIO)),
    );
    const rates = samples.map(({ perSecond }) => perSecond);
    printTable(
      `The local server, on ${SCENARIO.name}`,
      ['', 'requests a second', '÷ direct'],
      servers.map(([label], index) => [label, rates[index]!, rates[index]! / rates[0]!]),
    );
  } finally {
    await Promise.all(servers.map(([, server]) => server.stop()));
  }
}
