import fitScript from '@xterm/addon-fit/lib/addon-fit.js?raw';
import xtermStyle from '@xterm/xterm/css/xterm.css?raw';
import xtermScript from '@xterm/xterm/lib/xterm.js?raw';
import { hash } from 'node:crypto';
import pageStyle from './page/page.css?raw';
import markup from './page/page.html?raw';
import pageScript from './page/page.js?raw';

/** The web terminal as one document that loads nothing else, and the headers that hold it to that. */
export function renderPage(): { html: string; headers: Record<string, string> } {
  const scripts = [xtermScript, fitScript, pageScript];
  const hashes = scripts.map((script) => `'sha256-${hash('sha256', script, 'base64')}'`);
  const assets = [
    `<style>${xtermStyle}${pageStyle}</style>`,
    ...scripts.map((script) => `<script>${script}</script>`),
  ];
  return {
    html: markup.replace('<!-- assets -->', () => assets.join('')),
    headers: {
      'Content-Type': 'text/html; charset=utf-8',
      'Content-Security-Policy': `default-src 'none'; script-src ${hashes.join(' ')}; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'`,
      'Referrer-Policy': 'no-referrer',
      'Cache-Control': 'no-store',
    },
  };
}
