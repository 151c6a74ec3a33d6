const PASSWORD = 'keep-it-flowing';
const OPERATOR = { username: 'operator', permissions: '*' };
const READER = { username: 'reader', permissions: 'read' };

module.exports = {
  uiHost: '127.0.0.1',
  flowFile: 'flows.json',
  credentialSecret: false,
  adminAuth: {
    type: 'credentials',
    users: async (username) => (username === OPERATOR.username ? OPERATOR : null),
    authenticate: async (username, password) =>
      username === OPERATOR.username && password === PASSWORD ? OPERATOR : null,
    // The errands read the runtime's context with this token.
    tokens: async (token) => (token === process.env.READER_TOKEN ? READER : null),
  },

  // Nothing that would reach beyond this machine, or greet a new user.
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
};
