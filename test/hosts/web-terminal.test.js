import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../src/find-program.ts';
import { squadInTerminal } from '../run/support/programs.js';
import { Sandbox } from '../support/sandbox.js';

const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

test('the page works on a phone: typing, the key bar, and reconnection with replay', async () => {
  const executablePath = findProgram('chromium');
  expect(executablePath, 'This test needs "chromium" on the PATH').toBeDefined();
  const terminal = squadInTerminal(new Sandbox(), ['start', '--command', 'bash --norc'], { PS1: '$ ' });
  await terminal.see('Keep it to yourself');
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage(PHONE);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.goto(/On this computer: (\S+)/.exec(terminal.text)[1]);

  const screen = () => page.locator('.xterm-rows').innerText();
  const see = (text) => expect.poll(screen, { timeout: 60_000 }).toMatch(text);
  const tap = (name) => page.getByRole('button', { name, exact: true }).tap();
  await page.getByText('Connected', { exact: true }).waitFor();
  await page.keyboard.type('echo "<b>$((6 * 7))</b> $COLUMNS"');
  await tap('Enter');
  await see(/<b>42<\/b>\s4\d\b/);
  await tap('Up');
  await tap('Ctrl');
  await page.keyboard.type('aecho again; ');
  await tap('Enter');
  await see(/^again$/m);
  await page.keyboard.type('printf "\\e[c"; echo asleep; sleep 100\n');
  await see(/^asleep$/m);
  await tap('Ctrl+C');
  await see(/\^C/);

  await page.evaluate('socket.close(4000)');
  terminal.type('echo $((7 * 8))\r');
  await see(/^56$/m);
  expect((await screen()).match(/^again$/gm)).toHaveLength(1);
  // The page's answer to the query, live or replayed, would have been typed into the shell.
  expect(terminal.text).not.toContain('1;2c');

  for (const button of await page.getByRole('button').all()) {
    const { x, y, width, height } = await button.boundingBox();
    expect([x + width <= PHONE.viewport.width, y + height <= PHONE.viewport.height]).toEqual([true, true]);
  }
  if (process.env.SQUAD_TEST_SCREENSHOT) await page.screenshot({ path: process.env.SQUAD_TEST_SCREENSHOT });
  await page.keyboard.type('exit\n');
  await page.getByText('Session ended').waitFor();
  expect(problems).toEqual([]);
});
