import react from '@vitejs/plugin-react';
import { defineConfig, type HtmlTagDescriptor, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { catalogue } from './tools/catalogue/vite-plugin.ts';
import { fieldDescriptions } from './tools/schema/descriptions.ts';

/** Nothing loads from, or is sent to, another origin. Monaco needs inline styles. */
const POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "frame-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Only in a build: the development server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    ),
};

/** The browser would otherwise learn of the page's code and styles only by running `main.ts`, a round trip later. */
const preloadStart: Plugin = {
  name: 'preload-start',
  apply: 'build',
  transformIndexHtml(_html, { bundle = {}, chunk: main }) {
    const start = Object.values(bundle).find(({ name }) => name === 'start');
    if (start?.type !== 'chunk') throw new Error('No chunk is named start.');
    const later = [start.fileName, ...start.imports].filter((file) => file !== main?.fileName);
    const link = (rel: string, file: string): HtmlTagDescriptor => ({
      tag: 'link',
      attrs: { rel, crossorigin: true, href: `./${file}` },
      injectTo: 'head',
    });
    return [
      ...later.map((file) => link('modulepreload', file)),
      ...[...(start.viteMetadata?.importedCss ?? [])].map((file) => link('stylesheet', file)),
    ];
  },
};

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'Manifest Designer',
    short_name: 'Manifests',
    theme_color: '#3d5bd9',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
  workbox: {
    globPatterns: ['**/*'],
    maximumFileSizeToCacheInBytes: 16 * 1024 * 1024,
    inlineWorkboxRuntime: true,
    clientsClaim: true,
    // The site has one page, and must not answer for others that share its host.
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
  },
});

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: './',
  plugins: [
    react(),
    fieldDescriptions,
    catalogue({ isPage: true }),
    contentSecurityPolicy,
    preloadStart,
    offline,
  ],
  worker: { format: 'es', plugins: () => [catalogue({ isPage: false })] },
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 4096, reportCompressedSize: false },
});
