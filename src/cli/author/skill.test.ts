import { Command } from 'commander';
import { expect, test } from 'vitest';
import { compile } from '../../compiler/compile';
import { addAuthoringCommands } from './commands';
import { skillText } from './skill';
import { readSteps } from './step-words';

const text = skillText();

test("the skill's examples compile together", () => {
  const examples = Array.from(text.matchAll(/^```yaml\n(# (\S+).*?)^```/gms), ([, yaml, path]) => [
    path,
    yaml,
  ]);
  const { ir, diagnostics } = compile(Object.fromEntries(examples), 'app');
  expect(diagnostics).toEqual([]);
  expect(ir.tools).toHaveLength(3);
});

test('its steps can be read, and its flags exist', () => {
  const steps = Array.from(text.matchAll(/'((?:click|fill)\b.*?)'/g), ([, step]) => step);
  expect(readSteps(steps).length).toBeGreaterThan(3);
  const program = new Command();
  addAuthoringCommands(program);
  const flags = program.commands.flatMap(({ options }) => options.map(({ long }) => long));
  expect(text.match(/--[a-z][\w-]+/g).filter((flag) => !flags.includes(flag))).toEqual(['--param']);
});
