import { defineConfig, type UserConfig } from 'vite';

// Two builds, since the small page shares nothing with GraphiQL.
const BUILDS: Record<string, UserConfig> = {
  page: {
    root: 'src/web/page',
    publicDir: '../public',
    // The content security policy allows no `data:` URL, so nothing is inlined.
    build: { outDir: '../../../dist/web', emptyOutDir: false, assetsInlineLimit: 0 },
  },
  playground: {
    root: 'src/web/playground',
    base: '/playground/',
    build: {
      outDir: '../../../dist/web/playground',
      emptyOutDir: true,
      reportCompressedSize: false,
    },
    worker: { format: 'es' },
  },
};

export default defineConfig(({ mode }) => BUILDS[mode] ?? BUILDS.page!);
