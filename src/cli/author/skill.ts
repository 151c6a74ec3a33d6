import text from '../../../skills/sightkick-author/SKILL.md?raw';

export const SKILL_NAME = 'sightkick-author';

const IN_OWN_BROWSER = `
## In the user's own browser

Add \`--attach\` to each command but \`init\`, and do not run \`stop\`. You reach only sites where the user has enabled a layer, and they are asked before each \`try\`. \`call --attach\` runs the tools that the browser has stored, so ask the user to load the folder in the Sightkick panel.
`;

export const skillText = (isAttached = false): string => text + (isAttached ? IN_OWN_BROWSER : '');
