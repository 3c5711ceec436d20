// The Worker, the browser and Node have different globals, so each has its own tsconfig.
import { spawnSync } from 'node:child_process';

const PROJECTS = [
  '.',
  'src/local',
  'src/web/page',
  'src/web/playground',
  'scripts',
  'bench',
  'bench/servers',
];

const COMMANDS = ['node scripts/page-types.ts', ...PROJECTS.map((project) => `tsc -p ${project}`)];

for (const command of COMMANDS) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
