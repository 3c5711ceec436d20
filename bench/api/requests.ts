import { median, printTable } from '../report.ts';
import { GAME_SCENARIOS } from './game-scenarios.ts';
import { measure, type Sample, type Transport } from './measure.ts';
import { buildPeers, PEERS, type Server, startServer } from './servers.ts';
import { STATELESS_SCENARIOS } from './stateless-scenarios.ts';

const SCENARIOS = [...STATELESS_SCENARIOS, ...GAME_SCENARIOS];
const WARM_UP_ROUNDS = 2;
const ROUNDS = 7;
const COLUMNS = ['ours', 'ours, socket', 'stock Yoga', 'Apollo', 'floor'];

/** Every field on all four servers, which take turns so that noise falls on each alike. */
export async function benchRequests(only = ''): Promise<void> {
  buildPeers();
  const cpuRows = [];
  const rateRows = [];
  for (const scenario of SCENARIOS.filter(({ name }) => new RegExp(only).test(name))) {
    // New servers for each row, or one row's games would be closed in the next row's time.
    const servers: Server[] = [];
    for (const name of ['ours', 'ours', ...PEERS] as const) {
      if (name !== 'floor' || scenario.hasFloor) servers.push(await startServer(name));
    }
    const samples = servers.map((): Sample[] => []);
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (const [column, server] of servers.entries()) {
        const transport: Transport = column === 1 ? 'socket' : 'http';
        const sample = await measure(server, transport, scenario);
        if (round >= 0) samples[column]!.push(sample);
      }
    }
    await Promise.all(servers.map((server) => server.stop()));

    const medians = (key: keyof Sample): number[] =>
      samples.map((all) => median(all.map((one) => one[key])));
    const [ours = 0, socket = 0, stock = 0, apollo = 0, floor] = medians('cpu');
    const percent = (share: number): string => `${Math.round(100 * share)}%`;
    const aboveFloor =
      floor === undefined
        ? ['', '']
        : [(ours - floor) / (apollo - floor), (ours - floor) / floor].map(percent);
    const costs = [ours, socket, stock, apollo, floor ?? ''];
    cpuRows.push([scenario.name, ...costs, stock / ours, apollo / ours, ...aboveFloor]);
    rateRows.push([scenario.name, ...medians('perSecond'), ...(scenario.hasFloor ? [] : [''])]);
    console.error(`measured ${scenario.name}`);
  }
  const ratios = ['stock ÷ ours', 'Apollo ÷ ours', "above floor ÷ Apollo's", 'above floor ÷ floor'];
  printTable('CPU for each request, in µs', ['', ...COLUMNS, ...ratios], cpuRows);
  printTable('Requests a second', ['', ...COLUMNS], rateRows);
}
