import { chromium } from '@playwright/test';
import { ECHO_PAGE, sendTool, writeEchoApp } from '../cli/echo-app';
import { expect, freePort, test } from '../cli/test';
import { callTool } from '../support/agent';

test(
  "a browser that the command line started asks nobody's approval",
  { tag: '@slow' },
  async ({ box, serve }) => {
    const erase = { ...sendTool('erase', [{ name: 'text' }], '{{text}}'), effect: 'destructive' };
    writeEchoApp(box, 'app', await serve({ '/': ECHO_PAGE }), [erase]);
    const port = await freePort();
    await box.sightkick('browser', 'app', '--cdp-port', String(port));
    expect(await box.call('app', 'erase', { text: 'shell' })).toMatchObject({ ok: true, value: '[shell]' });

    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
    const [page] = browser.contexts()[0].pages();
    expect(await callTool(page, 'erase', { text: 'page' })).toEqual({ ok: true, value: '[page]' });
    await browser.close();
    await box.sightkick('stop', 'app');
  },
);
