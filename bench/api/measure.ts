import {
  answerIn,
  inParallel,
  type Params,
  post,
  type Result,
  times,
} from '../../scripts/client.ts';
import { CONNECTIONS } from './games.ts';
import type { Scenario } from './scenario.ts';
import type { Server } from './servers.ts';
import { socketClient } from './sockets.ts';

export type Transport = 'http' | 'socket';

export interface Sample {
  /** Microseconds for each request. */
  readonly cpu: number;
  readonly perSecond: number;
}

/** One round of a scenario against one server. Answers are checked once the clock has stopped. */
export async function measure(
  server: Server,
  transport: Transport,
  scenario: Scenario,
): Promise<Sample> {
  const calls = await scenario.calls(server.url, scenario.count);
  const sockets = transport === 'socket' ? times(CONNECTIONS, () => socketClient(server.url)) : [];
  const send = async (params: Params, lane: number): Promise<Result<never>> => {
    if (transport === 'http') return post(server.url, params);
    const [result] = await Array.fromAsync(sockets[lane]!.iterate(params));
    return result as Result<never>;
  };

  const [startCpu, start] = [server.cpuMicroseconds(), performance.now()];
  const results = await inParallel(CONNECTIONS, calls, ({ params }, lane) => send(params, lane));
  const seconds = (performance.now() - start) / 1000;
  const cpu = (server.cpuMicroseconds() - startCpu) / calls.length;

  for (const socket of sockets) await socket.dispose();
  const wrong = results.find((result, index) => !calls[index]!.isRight(answerIn(result)));
  if (wrong) throw new Error(`${server.name} got ${scenario.name} wrong: ${JSON.stringify(wrong)}`);
  return { cpu, perSecond: calls.length / seconds };
}
