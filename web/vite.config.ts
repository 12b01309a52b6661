import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

import { precompress } from "./scripts/precompress.ts";

const server = process.env.ASSIZE_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  plugins: [react(), precompress()],
  // The content security policy refuses fonts in `data:` addresses.
  build: { assetsInlineLimit: 0, reportCompressedSize: false, license: { fileName: "licences.txt" } },
  server: { proxy: { "/api": { target: server, changeOrigin: false } } },
});
