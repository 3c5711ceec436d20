import { printTable } from '../../report.ts';
import { startCommand } from './local-server.ts';
import { measure, type Sample, TRANSPORTS, type Transport, takeTurns } from './measure.ts';
import type { Scenario } from './scenario.ts';
import { type Server, type ServerName, startServer } from './servers.ts';

/** Few rounds are enough, as no ratio is computed from these figures, and their set-up is slow. */
const FEW_ROUNDS = { warmUp: 1, measured: 3 };

export interface Row {
  readonly name: string;
  readonly serverName: ServerName;
  sample(server: Server, transport: Transport): Promise<Sample>;
}

export function rowOf(scenario: Scenario, serverName: ServerName = 'ours'): Row {
  const sample: Row['sample'] = (server, transport) => measure(server, transport, scenario);
  return { name: scenario.name, serverName, sample };
}

const COLUMNS = [
  'CPU µs, HTTP',
  'CPU µs, socket',
  'a second, HTTP',
  'a second, socket',
  'a second, `npm start`',
];

/** Prints the cost of each row's request over HTTP, over a WebSocket, and through `npm start`. */
export async function benchFields(
  title: string,
  rows: readonly Row[],
  secrets: Record<string, string> = {},
): Promise<void> {
  const table = [];
  for (const { name, serverName, sample } of rows) {
    // Each row gets new servers, so that evicting one row's objects is not counted in the next.
    const direct = await startServer(serverName, secrets);
    // `npm start` runs only the product itself, so it cannot serve a row that needs another clock.
    const command = serverName === 'ours' ? await startCommand([], secrets) : null;
    const contenders = TRANSPORTS.map((transport) => () => sample(direct, transport));
    if (command) contenders.push(() => sample(command, 'http'));
    const [http, socket, local] = await takeTurns(contenders, FEW_ROUNDS);
    await Promise.all([direct.stop(), command?.stop()]);
    const rates = [http!.perSecond, socket!.perSecond, local?.perSecond ?? ''];
    table.push([name, http!.cpu, socket!.cpu, ...rates]);
    console.error(`measured ${name}`);
  }
  if (table.length > 0) printTable(title, ['', ...COLUMNS], table);
}
