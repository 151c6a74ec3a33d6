import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { findBrowser } from '../../src/cli/browser/find';
import { ROOT } from '../support/browser';

export const CLI = join(ROOT, 'dist/cli.js');

const ONLY_LOOPBACK = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1';

/** A user of their own: a home folder, `sightkick` on the PATH, no display, and a browser kept to loopback. */
export function createSandbox() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sk-')));
  const path = (...parts) => join(root, ...parts);

  function write(file, content, options = {}) {
    mkdirSync(dirname(path(file)), { recursive: true });
    writeFileSync(path(file), content, options);
    return path(file);
  }

  const script = (file, line) => write(file, `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  script('bin/sightkick', `exec '${process.execPath}' '${CLI}' "$@"`);
  const env = {
    HOME: root,
    PATH: path('bin') + delimiter + process.env.PATH,
    SIGHTKICK_BROWSER: script('bin/browser', `exec '${findBrowser()}' '${ONLY_LOOPBACK}' "$@"`),
  };

  /** Starts a program. `output` grows as it runs, and `done` adds its exit code. */
  function start(command, args, options = {}) {
    const child = spawn(command, args, { cwd: root, ...options, env: { ...env, ...options.env } });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    }
    return { child, output, done: once(child, 'close').then(([code]) => ({ code, ...output })) };
  }

  const sightkick = (...args) => start('sightkick', args).done;

  /** Every live process whose command line names the sandbox: background processes, browsers, their helpers. */
  const processes = () =>
    execFileSync('ps', ['-ww', '-eo', 'pid=,args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(root))
      .map((line) => ({ pid: parseInt(line), command: line }));

  return {
    root,
    env,
    path,
    write,
    script,
    start,
    sightkick,
    processes,
    read: (file) => readFileSync(path(file), 'utf8'),

    /** The envelope of a call, with the exit code as `code`. */
    async call(dir, tool, params = {}, ...flags) {
      const words = Object.entries(params).flatMap(([name, value]) =>
        [value].flat().flatMap((item) => ['--param', `${name}=${item}`]),
      );
      const { code, stdout, stderr } = await sightkick('call', dir, tool, ...words, ...flags);
      if (!stdout) throw new Error(stderr);
      return { code, ...JSON.parse(stdout) };
    },

    async toolNames(dir) {
      const { stdout, stderr } = await sightkick('list', dir, '--json');
      if (!stdout) throw new Error(stderr);
      return JSON.parse(stdout)
        .tools.map(({ name }) => name)
        .sort();
    },

    /** Copies an example, with its corpus pointed at `origin` in place of the example's usual port. */
    copyExample(name, origin = undefined) {
      cpSync(join(ROOT, 'examples', name), path(name), { recursive: true });
      for (const file of origin ? readdirSync(path(name, '.sightmap')) : []) {
        const text = readFileSync(path(name, '.sightmap', file), 'utf8');
        write(join(name, '.sightmap', file), text.replace(/http:\/\/localhost:\d+/g, origin));
      }
      return path(name);
    },

    /** What sightkick keeps on disk: its sockets and profiles. */
    records: () => ['run', 'profiles'].flatMap((folder) => listIfThere(path('.cache/sightkick', folder))),

    filesHolding: (text) =>
      readdirSync(root, { recursive: true }).filter(
        (file) =>
          statSync(path(file), { throwIfNoEntry: false })?.isFile() &&
          [Buffer.from(text), Buffer.from(text, 'utf16le')].some((bytes) =>
            readFileSync(path(file)).includes(bytes),
          ),
      ),

    remove() {
      // Only a failed test leaves any, and all of them were started by it.
      for (const { pid } of processes()) spawn('kill', ['-9', String(pid)]);
      rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

function listIfThere(folder) {
  return statSync(folder, { throwIfNoEntry: false })
    ? readdirSync(folder).map((name) => join(folder, name))
    : [];
}
