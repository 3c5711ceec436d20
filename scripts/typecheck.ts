// The Worker, the browser and Node have different globals, so each has its own tsconfig.
import { spawnSync } from 'node:child_process';

const PROJECTS = ['.', 'src/local', 'src/web/page', 'src/web/playground', 'scripts', 'bench'];

for (const project of PROJECTS) {
  const { status } = spawnSync(`tsc -p ${project}`, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
