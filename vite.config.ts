import { defineConfig, type UserConfig } from 'vite';

// The notices of what is bundled, which its licences ask to travel with it.
const license = { fileName: 'licenses.txt' };

// Two builds, since the small page shares nothing with GraphiQL.
const BUILDS: Record<string, UserConfig> = {
  page: {
    root: 'src/web/page',
    publicDir: '../public',
    // The content security policy allows no `data:` URL, so nothing is inlined.
    build: { outDir: '../../../dist/web', emptyOutDir: false, license, assetsInlineLimit: 0 },
  },
  playground: {
    root: 'src/web/playground',
    base: '/playground/',
    build: {
      outDir: '../../../dist/web/playground',
      emptyOutDir: true,
      license,
      reportCompressedSize: false,
    },
    worker: { format: 'es' },
  },
};

export default defineConfig(({ mode }) => BUILDS[mode] ?? BUILDS.page!);
