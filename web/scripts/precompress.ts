import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import type { Plugin } from "vite";

/** In bytes, gzipped. All scripts count, so the first load is within it too. */
const SCRIPT_BUDGET = 250_000;

/** Writes a `.gz` beside each script and style sheet, and fails a build whose scripts are over budget. */
export function precompress(): Plugin {
  return {
    name: "precompress",
    apply: "build",
    writeBundle({ dir = "dist" }) {
      const assets = join(dir, "assets");
      let scripts = 0;
      for (const name of readdirSync(assets).filter((name) => /\.(js|css)$/.test(name))) {
        const packed = gzipSync(readFileSync(join(assets, name)), { level: 9 });
        writeFileSync(join(assets, `${name}.gz`), packed);
        if (name.endsWith(".js")) scripts += packed.length;
      }
      const account = `${scripts} bytes of gzipped script, of ${SCRIPT_BUDGET} allowed`;
      if (scripts > SCRIPT_BUDGET) this.error(account);
      this.info(account);
    },
  };
}
