export default {
  // Excalidraw fetches its fonts from here, and otherwise from a third party.
  publicDir: '../node_modules/@excalidraw/excalidraw/dist/prod',
  // Its diagram importer is most of the build time, and loads only from a menu.
  build: { rolldownOptions: { external: ['@excalidraw/mermaid-to-excalidraw'] } },
};
