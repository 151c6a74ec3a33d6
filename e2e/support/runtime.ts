import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './browser';

export const runtimeScript = () => readFileSync(join(ROOT, 'dist/sightkick-runtime.js'), 'utf8');

/** Markup with which a top document offers a layer's tools by the standalone runtime, and leaves no trace in it. */
export function withRuntime({ ir }) {
  const json = JSON.stringify(ir).replaceAll('<', '\\u003c');
  return `<script nonce="test">if (top === self) { window.__sightkick_ir = ${json}; ${runtimeScript()}
    } document.currentScript.remove()</script>`;
}
